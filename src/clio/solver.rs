//! Best play for two seats with small pools, by expectiminimax over every position.
//!
//! The recursion ends: a seat passes only when the other holds the highest die, and the one reroll that can change
//! that is spent by doing so.

use super::hands::{Hand, Hands};
use super::{Game, Move, Pool, Seat, Setup, Sides};

/// The most different hands of one seat: twelve d4, seven d6, five d8, four d10 or d12, and three d20. Time and memory
/// grow with its square.
const MOST_HANDS: usize = 2_000;

/// Whose turn it is, and whether the antagonist still holds her reroll.
#[derive(Clone, Copy)]
enum Turn {
    Hero,
    HeroUnderReroll,
    Foe,
    FoeWithReroll,
}

/// A point in play, to go with the two hands.
#[derive(Clone, Copy)]
enum Stage {
    Choice(Turn),
    /// One of the antagonist's dice is in the air, and then comes this turn.
    FoeRolls(Turn),
    /// So many of the protagonist's dice are in the air after a capture.
    HeroRolls(u8),
}

impl Stage {
    fn index(self) -> usize {
        match self {
            Self::Choice(turn) => turn as usize,
            Self::FoeRolls(turn) => 4 + turn as usize,
            Self::HeroRolls(dice) => 7 + usize::from(dice),
        }
    }
}

/// Remembers every position that it has valued, so that the odds after a move cost nothing more.
pub struct Solver {
    most_hands: usize,
    /// For the size of dice that was last asked about.
    hands: Hands,
    /// A chance in fixed point, plus one; zero where it is not known yet. Pages that stay zero take no memory.
    known: Vec<u32>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::within(MOST_HANDS)
    }
}

impl Solver {
    pub(super) fn within(most_hands: usize) -> Self {
        Self { most_hands, hands: Hands::default(), known: Vec::new() }
    }

    /// None if these pools cannot be solved.
    fn search(&mut self, dice: [u8; 3], sides: Sides) -> Option<Search<'_>> {
        let [hero, foe, nemesis] = dice;
        let most_dice = Hands::dice_within(self.most_hands, sides);
        if nemesis > 0 || hero.max(foe) > most_dice {
            return None;
        }
        if self.known.is_empty() || self.hands.sides != sides {
            self.hands = Hands::new(sides, most_dice);
            let stages = Stage::HeroRolls(most_dice.min(sides.get())).index() + 1;
            self.known = vec![0; stages * self.hands.count().pow(2)];
        }
        Some(Search { hands: &self.hands, known: &mut self.known })
    }

    /// The protagonist's chance before the opening roll.
    pub(super) fn opening(&mut self, setup: Setup) -> Option<f64> {
        let mut search = self.search(setup.dice, setup.sides)?;
        let [heroes, foes] = [Seat::Protagonist, Seat::Antagonist].map(|seat| search.hands.rolls(setup.of(seat)));
        let mut chance = 0.0;
        for &(hero, hero_share) in &heroes {
            for &(foe, foe_share) in &foes {
                chance += hero_share * foe_share * search.value(Stage::Choice(Turn::HeroUnderReroll), hero, foe);
            }
        }
        Some(chance)
    }

    /// The protagonist's chance from here.
    pub(super) fn chance(&mut self, game: &Game) -> Option<f64> {
        self.search(game.pools.map(Pool::len), game.sides)?.value_of(Stage::Choice(turn(game)), game)
    }

    /// The protagonist's chance once this legal move is chosen, and before its dice fall.
    pub(super) fn chance_after(&mut self, game: &Game, play: Move) -> Option<f64> {
        let unrolled = game.after(play, Pool::EMPTY);
        let mut dice = unrolled.pools.map(Pool::len);
        dice[game.mover(play) as usize] += play.rolls();
        let mut search = self.search(dice, game.sides)?;
        // The antagonist's only die may be in the air, so the turn is not read from who has dice.
        let stage = match (play, game.turn) {
            (Move::Take { with, .. }, Seat::Protagonist) => Stage::HeroRolls(with.len()),
            (Move::Take { .. }, _) => Stage::FoeRolls(if game.reroll { Turn::HeroUnderReroll } else { Turn::Hero }),
            (Move::Reroll(_), _) => Stage::FoeRolls(turn(&unrolled)),
            _ => Stage::Choice(turn(&unrolled)),
        };
        search.value_of(stage, &unrolled)
    }
}

struct Search<'a> {
    hands: &'a Hands,
    known: &'a mut [u32],
}

impl Search<'_> {
    const SCALE: f64 = (u32::MAX - 1) as f64;

    fn value_of(&mut self, stage: Stage, game: &Game) -> Option<f64> {
        let [hero, foe] = [Seat::Protagonist, Seat::Antagonist].map(|seat| self.hands.index.get(&game.pool(seat)));
        Some(self.value(stage, *hero?, *foe?))
    }

    #[inline]
    fn value(&mut self, stage: Stage, hero: Hand, foe: Hand) -> f64 {
        let slot = (stage.index() * self.hands.count() + hero) * self.hands.count() + foe;
        if self.known[slot] == 0 {
            self.known[slot] = (self.work_out(stage, hero, foe) * Self::SCALE + 0.5) as u32 + 1;
        }
        f64::from(self.known[slot] - 1) / Self::SCALE
    }

    fn work_out(&mut self, stage: Stage, hero: Hand, foe: Hand) -> f64 {
        let hands = self.hands;
        let sides = f64::from(hands.sides.get());
        match stage {
            Stage::Choice(_) | Stage::HeroRolls(_) if foe == 0 => 1.0,
            Stage::Choice(_) | Stage::FoeRolls(_) if hero == 0 => 0.0,
            Stage::HeroRolls(dice) => {
                let next = if dice > 1 { Stage::HeroRolls(dice - 1) } else { Stage::Choice(Turn::FoeWithReroll) };
                hands.with[hero].iter().map(|&hero| self.value(next, hero, foe)).sum::<f64>() / sides
            }
            Stage::FoeRolls(next) => {
                hands.with[foe].iter().map(|&foe| self.value(Stage::Choice(next), hero, foe)).sum::<f64>() / sides
            }
            Stage::Choice(Turn::Hero) => self.hero_captures(hero, foe),
            Stage::Choice(Turn::Foe) => self.foe_captures(Turn::Hero, hero, foe),
            Stage::Choice(Turn::HeroUnderReroll) => {
                self.value(Stage::Choice(Turn::Hero), hero, foe).min(self.foe_rerolls(Turn::Hero, hero, foe))
            }
            Stage::Choice(Turn::FoeWithReroll) => {
                self.foe_captures(Turn::HeroUnderReroll, hero, foe).min(self.foe_rerolls(Turn::Foe, hero, foe))
            }
        }
    }

    fn hero_captures(&mut self, hero: Hand, foe: Hand) -> f64 {
        let hands = self.hands;
        let mut best = -1.0_f64;
        for &(face, foe) in &hands.singles[foe] {
            for &(_, hero) in hands.singles[hero].iter().take_while(|(die, _)| *die >= face) {
                best = best.max(self.value(Stage::HeroRolls(1), hero, foe));
            }
            for &(dice, hero) in &hands.sums[hero][usize::from(face) - 1] {
                best = best.max(self.value(Stage::HeroRolls(dice), hero, foe));
            }
        }
        if best < 0.0 { self.value(Stage::Choice(Turn::FoeWithReroll), hero, foe) } else { best }
    }

    fn foe_captures(&mut self, next: Turn, hero: Hand, foe: Hand) -> f64 {
        let hands = self.hands;
        let mut best = 2.0_f64;
        for &(face, hero) in &hands.singles[hero] {
            for &(_, foe) in hands.singles[foe].iter().take_while(|(die, _)| *die >= face) {
                best = best.min(self.value(Stage::FoeRolls(next), hero, foe));
            }
        }
        if best > 1.0 { self.value(Stage::Choice(next), hero, foe) } else { best }
    }

    fn foe_rerolls(&mut self, next: Turn, hero: Hand, foe: Hand) -> f64 {
        let hands = self.hands;
        hands.singles[foe].iter().map(|&(_, foe)| self.value(Stage::FoeRolls(next), hero, foe)).fold(1.0, f64::min)
    }
}

fn turn(game: &Game) -> Turn {
    match (game.turn, game.reroll) {
        (Seat::Protagonist, false) => Turn::Hero,
        (Seat::Protagonist, true) => Turn::HeroUnderReroll,
        (_, false) => Turn::Foe,
        (_, true) => Turn::FoeWithReroll,
    }
}
