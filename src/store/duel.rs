//! Duels in the file.

use rusqlite::types::Value;

use super::field::{Cells, Field, json_fields, one_column, word_fields};
use super::record::table;
use super::{Error, Result, Store};
use crate::clio::{Face, Game, Illegal, Move, Outcome, Pool, Seat, Setup};
use crate::world::EventId;
use crate::world::duel::{Duel, DuelMove, Sitter};

table!(
    Duel,
    "duel",
    [event, linked, against, antagonist, antagonist_name, sitters, strengths, stakes, opening, setup, game, outcome]
);
table!(DuelMove, "duel_move", [event, number, seat, play, rolled, detail]);
word_fields!(Seat, Outcome);
json_fields!(Setup, Game, [Sitter; 3]);
one_column!(Pool, |pool| pool.to_string(), |cells| {
    cells.text()?.parse().map_err(|error: Illegal| Error::Damaged(error.to_string()))
});

impl Field for Move {
    const COLUMNS: &'static [&'static str] = &["move", "dice", "loser", "face"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        let (dice, loser) = match *self {
            Self::Take { with, from, .. } => (Some(with), Some(from)),
            Self::Concede(seat) => (None, Some(seat)),
            _ => (None, None),
        };
        self.verb().to_owned().write(row)?;
        dice.write(row)?;
        loser.write(row)?;
        self.face().map(u32::from).write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        let verb = cells.text()?;
        let dice = cells.take()?;
        let loser = cells.take()?;
        let face = cells.take::<Option<u32>>()?.and_then(|face| Face::try_from(face).ok());
        Ok(match (verb, dice, loser, face) {
            ("take", Some(with), Some(from), Some(face)) => Self::Take { with, from, face },
            ("reroll", .., Some(face)) => Self::Reroll(face),
            ("offer", .., Some(face)) => Self::Offer(face),
            ("accept", .., Some(face)) => Self::Accept(face),
            ("decline", .., Some(face)) => Self::Decline(face),
            ("pass", ..) => Self::Pass,
            ("concede", _, Some(seat), _) => Self::Concede(seat),
            _ => return Err(Error::Damaged(format!("a duel's move “{verb}” cannot be read"))),
        })
    }
}

impl Store {
    pub fn duel(&self, event: EventId) -> Result<Option<Duel>> {
        Ok(self.select("WHERE event = ?", [event.number()])?.pop())
    }

    pub fn duels_linked_to(&self, event: EventId) -> Result<Vec<Duel>> {
        self.select("WHERE linked = ? ORDER BY id", [event.number()])
    }

    /// The duels' events, newest first.
    pub fn duel_events(&self) -> Result<Vec<EventId>> {
        self.rows("SELECT event FROM duel ORDER BY id DESC ", [], |cells| cells.take())
    }

    pub fn duel_moves(&self, event: EventId) -> Result<Vec<DuelMove>> {
        self.select("WHERE event = ? ORDER BY number", [event.number()])
    }
}
