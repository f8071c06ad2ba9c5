//! The move that is being put together, die by die, and the dice that light up for it.

use crate::clio::{Face, Game, Move, Pool, Seat};
use crate::gui::widget::Ring;

/// Dice go by their place in a pool, highest first.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    Capture {
        with: Vec<usize>,
        target: Option<(Seat, usize)>,
    },
    Reroll(Option<usize>),
    Offer(Option<usize>),
    /// A move with no dice to choose.
    Plain(Move),
}

impl Default for Aim {
    fn default() -> Self {
        Self::Capture { with: Vec::new(), target: None }
    }
}

fn face(game: &Game, seat: Seat, place: usize) -> Option<Face> {
    game.pool(seat).faces().nth(place)
}

fn place(game: &Game, seat: Seat, face: Face) -> Option<usize> {
    game.pool(seat).faces().position(|other| other == face)
}

fn chosen(game: &Game, places: &[usize]) -> Pool {
    places.iter().filter_map(|&place| face(game, game.turn, place)).fold(Pool::EMPTY, Pool::with)
}

/// Whether some capture that is open passes a test of its dice and its prize.
fn any(captures: &[Move], fits: impl Fn(Pool, (Seat, Face)) -> bool) -> bool {
    captures.iter().any(|play| matches!(*play, Move::Take { with, from, face } if fits(with, (from, face))))
}

impl Aim {
    /// How a turn starts: with its move chosen only where the dice leave no choice.
    pub fn opening(game: &Game) -> Self {
        match *game.moves() {
            [play] | [play @ (Move::Pass | Move::Accept(_)), ..] => Self::at(game, play),
            _ => Self::default(),
        }
    }

    pub fn at(game: &Game, play: Move) -> Self {
        match play {
            Move::Take { with, from, face } => {
                let places = |die| {
                    let first = place(game, game.turn, die).unwrap_or_default();
                    first..first + usize::from(with.count(die))
                };
                let target = place(game, from, face).map(|place| (from, place));
                Self::Capture { with: with.distinct().flat_map(places).collect(), target }
            }
            Move::Reroll(face) => Self::Reroll(place(game, Seat::Antagonist, face)),
            Move::Offer(face) => Self::Offer(place(game, Seat::Nemesis, face)),
            _ => Self::Plain(play),
        }
    }

    /// The move, once it is whole. It may still be illegal.
    pub fn play(&self, game: &Game) -> Option<Move> {
        match *self {
            Self::Capture { ref with, target } => {
                let (from, place) = target.filter(|_| !with.is_empty())?;
                Some(Move::Take { with: chosen(game, with), from, face: face(game, from, place)? })
            }
            Self::Reroll(place) => face(game, Seat::Antagonist, place?).map(Move::Reroll),
            Self::Offer(place) => face(game, Seat::Nemesis, place?).map(Move::Offer),
            Self::Plain(play) => Some(play),
        }
    }

    pub fn click(&mut self, game: &Game, seat: Seat, place: usize) {
        let Some(die) = face(game, seat, place) else { return };
        let (mut with, mut target) = match (&mut *self, seat) {
            (Self::Reroll(chosen), Seat::Antagonist) | (Self::Offer(chosen), Seat::Nemesis) => {
                return *chosen = Some(place);
            }
            _ if game.offer.is_some() => return,
            (Self::Capture { with, target }, _) => (std::mem::take(with), *target),
            _ => (Vec::new(), None),
        };
        let captures = game.captures();
        if seat != game.turn {
            target = Some((seat, place)).filter(|clicked| target != Some(*clicked));
            // The prize alone is enough: the lowest dice that take it are chosen.
            // If none does, the highest is, so that the screen can say why it fails.
            if with.is_empty() && target.is_some() {
                let takes = captures.iter().find(|play| any(&[**play], |_, prize| prize == (seat, die)));
                with = match takes.map(|&play| Self::at(game, play)) {
                    Some(Self::Capture { with: lowest, .. }) => lowest,
                    _ => vec![0],
                };
            }
        } else if with.contains(&place) {
            with.retain(|other| *other != place);
        } else if any(&captures, |dice, _| dice.holds(chosen(game, &with).with(die))) {
            with.push(place);
        } else {
            with = vec![place];
        }
        *self = Self::Capture { with, target };
    }

    /// The ring of each die of a seat.
    pub fn rings(&self, game: &Game, seat: Seat) -> Vec<Ring> {
        let captures = game.captures();
        let ring = |(place, die): (usize, Face)| {
            let (is_chosen, is_lit) = match *self {
                Self::Reroll(chosen) if seat == Seat::Antagonist => (chosen == Some(place), chosen.is_none()),
                Self::Offer(chosen) if seat == Seat::Nemesis => (chosen == Some(place), chosen.is_none()),
                Self::Capture { ref with, target } if seat == game.turn => {
                    let more = chosen(game, with).with(die);
                    let aimed = target.and_then(|(from, place)| Some((from, face(game, from, place)?)));
                    let adds_up = any(&captures, |dice, prize| dice.holds(more) && aimed.is_none_or(|it| it == prize));
                    (with.contains(&place), (!with.is_empty() || aimed.is_some()) && adds_up)
                }
                Self::Capture { ref with, target } => {
                    let held = chosen(game, with);
                    let open = any(&captures, |dice, prize| prize == (seat, die) && (held.is_empty() || dice == held));
                    (target == Some((seat, place)), open && target.is_none())
                }
                _ => (false, false),
            };
            let held_out =
                seat == Seat::Nemesis && game.offer.and_then(|die| self::place(game, seat, die)) == Some(place);
            match (is_chosen, is_lit || held_out) {
                (true, _) => Ring::Chosen,
                (_, true) => Ring::Lit,
                _ => Ring::None,
            }
        };
        game.pool(seat).faces().enumerate().map(ring).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clio::Setup;
    use Ring::{Chosen, Lit, None as Dark};

    #[test]
    fn legal_captures_and_exact_sums_light_up() {
        let pools = ["5 2 2 1", "6 4 1", ""].map(|faces| faces.parse().unwrap());
        let game = Setup::usual(4, false).open(pools).unwrap();
        let mut aim = Aim::opening(&game);
        let rings = |aim: &Aim| [Seat::Protagonist, Seat::Antagonist].map(|seat| aim.rings(&game, seat));
        assert_eq!(rings(&aim), [vec![Dark; 4], vec![Lit; 3]]);

        aim.click(&game, Seat::Protagonist, 1);
        assert_eq!(rings(&aim), [vec![Dark, Chosen, Lit, Dark], vec![Dark, Dark, Lit]]);
        aim.click(&game, Seat::Protagonist, 2);
        assert_eq!(rings(&aim), [vec![Dark, Chosen, Chosen, Dark], vec![Dark, Lit, Dark]]);
        aim.click(&game, Seat::Antagonist, 1);
        assert_eq!(aim.play(&game), game.read_move("take 4 with 2+2").ok());

        // No sum holds 5, 2 and 2, so the 5 takes their place.
        aim.click(&game, Seat::Protagonist, 0);
        assert_eq!(aim.play(&game), game.read_move("take 4 with 5").ok());
        assert!(game.moves().into_iter().all(|play| Aim::at(&game, play).play(&game) == Some(play)));
    }
}
