//! The tables and queries of faiths and their followings.

use rusqlite::types::Value;

use super::field::{Cells, Field, word_fields};
use super::queries::PUBLIC;
use super::record::table;
use super::{Error, Result, Store};
use crate::world::{Consequence, Event, Faith, FaithId, FaithKind, Following, Round, Sway};

word_fields!(FaithKind);

table!(Faith, "faith", [name, kind, cradle, parent, first_round, cause, secrecy]);
table!(Following, "following", [faith, society, sway, first_round, cause, secrecy]);

impl Field for Sway {
    const COLUMNS: &'static [&'static str] = &["{}", "amount"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        let (word, amount) = match *self {
            Self::To(level) => ("to", level.map(i32::from)),
            Self::Arrives(level) => ("arrives", Some(level.value())),
            Self::By(steps) => ("by", Some(steps)),
        };
        row.push(Value::Text(word.into()));
        amount.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match cells.text()? {
            "to" => cells.take().map(Self::To),
            "arrives" => cells.take().map(Self::Arrives),
            "by" => cells.take().map(Self::By),
            word => Err(Error::Damaged(format!("“{word}” is an unknown word"))),
        }
    }
}

impl Store {
    /// All that may count in a round, oldest first: each following's rows since it was last set in public.
    pub fn followings(&self, round: Round) -> Result<Vec<Following>> {
        let clause = format!(
            "WHERE id IN (
                WITH RECURSIVE pair (f, s) AS (
                    SELECT id, (SELECT min(society) FROM following WHERE following.faith = it.id) FROM faith it
                    UNION ALL SELECT f, (SELECT min(society) FROM following WHERE faith = f AND society > s)
                    FROM pair WHERE s NOTNULL
                )
                SELECT later.id FROM pair CROSS JOIN following later
                ON later.faith = f AND later.society = s AND later.first_round <= ?1 AND later.first_round >= coalesce(
                    (SELECT first_round FROM following WHERE faith = f AND society = s AND first_round <= ?1
                     AND sway = 'to' AND {PUBLIC} ORDER BY first_round DESC LIMIT 1), 0)
            ) ORDER BY first_round, id"
        );
        self.select(&clause, [round.0])
    }

    /// Oldest first.
    pub fn followings_of(&self, faith: FaithId) -> Result<Vec<Following>> {
        self.select("WHERE faith = ? ORDER BY first_round, id", [faith.number()])
    }

    /// In the order of play.
    pub fn events_of_faith(&self, faith: FaithId) -> Result<Vec<Event>> {
        self.select("WHERE faith = ? ORDER BY round, position, id", [faith.number()])
    }

    /// Those that move its following or split from it, whether or not they have been carried out.
    pub fn changes_of_faith(&self, faith: FaithId) -> Result<Vec<Consequence>> {
        self.select("WHERE ?1 IN (change ->> 'faith', change ->> 'parent')", [faith.number()])
    }
}
