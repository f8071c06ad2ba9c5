//! Moves as they are typed: `take 4 with 2+2`, `reroll 3`, `offer 2`, `accept`, `decline`, `pass`, `concede`.

use super::{Game, Illegal, Move, Seat};
use crate::words::Words;

impl Game {
    /// A capture may end in `from nemesis`, and a concession in a seat. Whether the move is legal is another question.
    pub fn read_move(&self, typed: &str) -> Result<Move, Illegal> {
        let unreadable = || Illegal::NotAMove(typed.trim().to_owned());
        let lower = typed.to_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        let face = |word: &str| word.parse().map_err(|_| unreadable());
        let seat = |word| Seat::from_word(word).ok_or_else(unreadable);
        let take = |target, with: &[&str], from: Option<Seat>| {
            let with = with.join(" ").parse()?;
            let face = face(target)?;
            let [first, second] = self.likeliest_victims();
            let only_second = self.pool(first).count(face) == 0 && self.pool(second).count(face) > 0;
            Ok(Move::Take { with, from: from.unwrap_or(if only_second { second } else { first }), face })
        };
        match words[..] {
            ["take", target, "with", ref with @ .., "from", from] => take(target, with, Some(seat(from)?)),
            ["take", target, "with", ref with @ ..] => take(target, with, None),
            ["reroll", die] => face(die).map(Move::Reroll),
            ["offer", die] => face(die).map(Move::Offer),
            ["accept"] => self.offer.map(Move::Accept).ok_or(Illegal::NoOffer),
            ["decline"] => self.offer.map(Move::Decline).ok_or(Illegal::NoOffer),
            ["pass"] => Ok(Move::Pass),
            ["concede"] => Ok(Move::Concede(self.to_act())),
            ["concede", who] => seat(who).map(Move::Concede),
            _ => Err(unreadable()),
        }
    }

    /// What [`Self::read_move`] reads as this move.
    pub fn spell(&self, play: Move) -> String {
        match play {
            Move::Take { with, from, face } => {
                let choice = self.turn.rivals().into_iter().all(|rival| self.stands(rival));
                let from = if choice { format!(" from {}", from.key()) } else { String::new() };
                format!("take {face} with {}{from}", with.joined("+"))
            }
            Move::Reroll(face) => format!("reroll {face}"),
            Move::Offer(face) => format!("offer {face}"),
            Move::Concede(seat) => format!("concede {}", seat.key()),
            Move::Accept(_) | Move::Decline(_) | Move::Pass => play.verb().into(),
        }
    }

    fn likeliest_victims(&self) -> [Seat; 2] {
        let mut rivals = self.turn.rivals();
        rivals.sort_by_key(|&seat| (!self.stands(seat), seat));
        rivals
    }
}
