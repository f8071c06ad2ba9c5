//! The tables of scenes, and of characters' ranks and points.

use rusqlite::types::Value;

use super::field::{Cells, Field, json_fields, one_column, word_fields};
use super::record::table;
use super::{Error, Record, Result, Store};
use crate::clamp::{Cards, Check, Deck, Draw, Outcome, Rank, Seat, Together, Turn};
use crate::world::scene::{Part, Ranks, Staging, Tally, TurnRecord};
use crate::world::{EventId, PersonId};

table!(Staging, "scene", [event, action, deck, together]);
table!(Part, "scene_part", [event, person, entered, opening, aim, place, present]);
table!(TurnRecord, "scene_turn", [event, turn]);
table!(Ranks, "scene_ranks", [person, first_round, intelligence, strength, luck, standing]);
table!(Tally, "scene_points", [person, first_round, cause, by_gm, redraws, misfortune, fortune]);

word_fields!(Rank, Outcome);
json_fields!(Together, Check, Vec<Draw>);
one_column!(Seat, |seat| seat.0 as i64, |cells| cells.take().map(|seat: u32| Seat(seat as usize)));
one_column!(Cards, |cards| cards.to_string(), |cells| {
    cells.text()?.parse::<Cards>().map_err(|fault| Error::Damaged(fault.to_string()))
});

/// A struct whose fields lie side by side, in columns of their own names.
macro_rules! columns {
    ($type:ty, [$($field:ident),+]) => {
        impl Field for $type {
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),+];

            fn write(&self, row: &mut Vec<Value>) -> Result<()> {
                $(Field::write(&self.$field, row)?;)+
                Ok(())
            }

            fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
                Ok(Self { $($field: cells.take()?),+ })
            }
        }
    };
}

columns!(Deck, [pile, in_play, discards]);
columns!(
    Turn,
    [
        seat,
        place,
        together,
        intent,
        check,
        draws,
        keywords,
        outcome,
        victim,
        resisted_by,
        favoured_by,
        overruled,
        telling
    ]
);

/// All the rows of one scene, found to fit each other.
pub struct SceneRows {
    pub staging: Staging,
    pub parts: Vec<Part>,
    pub closed: Vec<TurnRecord>,
    pub open: TurnRecord,
}

impl Store {
    /// None if the event is no scene.
    pub fn scene(&self, event: EventId) -> Result<Option<SceneRows>> {
        let Some(staging) = self.of_scene::<Staging>(event)?.pop() else { return Ok(None) };
        let parts = self.of_scene::<Part>(event)?;
        let mut closed = self.of_scene::<TurnRecord>(event)?;
        let damaged = |fault| Error::Damaged(format!("scene {event} {fault}"));
        let open = closed.pop().ok_or_else(|| damaged("has no turns"))?;
        let together =
            staging.together.iter().flat_map(|together| together.order.iter().chain([&together.interrupted]));
        if !together.chain([&open.turn.seat]).chain(&open.turn.victim).all(|seat| seat.0 < parts.len()) {
            return Err(damaged("names a seat that it does not have"));
        }
        if !staging.deck.is_whole() {
            return Err(damaged("does not have each of the 54 cards once"));
        }
        Ok(Some(SceneRows { staging, parts, closed, open }))
    }

    /// The scenes in which a person has a part, or else all, oldest first.
    pub fn scene_events(&self, person: Option<PersonId>) -> Result<Vec<EventId>> {
        let sql = "SELECT DISTINCT event FROM scene_part WHERE ?1 IS NULL OR person = ?1 ORDER BY event";
        self.rows(sql, [person.map(PersonId::number)], |cells| cells.take())
    }

    /// Oldest first, without those of scenes that have been voided or removed.
    pub fn tallies(&self, person: PersonId) -> Result<Vec<Tally>> {
        let stands = "SELECT 1 FROM event WHERE event.id = scene_points.cause AND status <> 'void'";
        self.select(&format!("WHERE person = ? AND (by_gm OR EXISTS ({stands})) ORDER BY id"), [person.number()])
    }

    pub fn tallies_with_redraws(&self) -> Result<Vec<Tally>> {
        self.select("WHERE redraws <> 0", [])
    }

    fn of_scene<T: Record>(&self, event: EventId) -> Result<Vec<T>> {
        self.select("WHERE event = ? ORDER BY id", [event.number()])
    }
}
