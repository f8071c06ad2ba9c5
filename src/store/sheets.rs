//! Queries behind the sheets of societies and persons, and removal that leaves no key dangling.

use rusqlite::params;

use super::record::selecting;
use super::{Record, Result, Store};
use crate::world::{
    DatedDetail, Event, EventKind, Id, Illustration, Kin, Office, OwnField, Pair, Person, PersonId, Relation, Round,
    SocietyId, Subject,
};

/// Which part of the history to list.
#[derive(Clone, Debug, PartialEq)]
pub struct EventFilter {
    /// As actor or target.
    pub society: Option<SocietyId>,
    pub person: Option<PersonId>,
    /// None for all but the slow drift.
    pub kind: Option<EventKind>,
    pub rounds: std::ops::RangeInclusive<Round>,
}

impl Default for EventFilter {
    fn default() -> Self {
        Self { society: None, person: None, kind: None, rounds: Round::FIRST..=Round::LAST }
    }
}

impl Store {
    /// A run of the accepted events that pass a filter, newest first.
    pub fn filtered_events(&self, filter: &EventFilter, skip: usize, take: usize) -> Result<Vec<Event>> {
        let order = "ORDER BY round DESC, year DESC, position DESC, id DESC";
        let person = if filter.person.is_some() { "person = ?2" } else { "?2 IS NULL" };
        let newest = |side: &str| {
            format!(
                "SELECT id FROM (SELECT id FROM event WHERE {side} AND {person} AND round BETWEEN ?4 AND ?5
                 AND status = 'accepted' AND coalesce(kind = ?3, kind <> 'drift') {order} LIMIT ?6 + ?7)"
            )
        };
        // Each side stops early on its own index, where an OR would sort all of a society's events.
        let ids = match filter.society {
            Some(_) => format!("{} UNION ALL {}", newest("society = ?1"), newest("target = ?1")),
            None => newest("?1 IS NULL"),
        };
        let clause = format!("WHERE id IN ({ids}) {order} LIMIT ?6 OFFSET ?7");
        let (society, person) = (filter.society.map(Id::number), filter.person.map(Id::number));
        let kind = filter.kind.map(crate::words::Words::key);
        let rounds = &filter.rounds;
        self.select(&clause, params![society, person, kind, rounds.start().0, rounds.end().0, take as i64, skip as i64])
    }

    /// What a society did and what befell it in some rounds, in order, without the changes.
    pub fn deeds(&self, society: SocietyId, rounds: std::ops::RangeInclusive<Round>) -> Result<Vec<Event>> {
        let clause =
            "WHERE society = ? AND round BETWEEN ? AND ? AND status = 'accepted' ORDER BY round, year, position, id";
        let params = params![society.number(), rounds.start().0, rounds.end().0];
        self.rows(&selecting::<Event>(clause), params, Event::from_cells)
    }

    /// One kind of detail of one subject, oldest first.
    pub fn facts_of(&self, subject: Subject, key: &str) -> Result<Vec<DatedDetail>> {
        let (society, person) = super::queries::about(subject);
        self.select(
            "WHERE society IS ? AND person IS ? AND key = ? ORDER BY first_round, id",
            params![society, person, key],
        )
    }

    /// The persons or treaties that last into any of some rounds.
    pub fn during<T: Record>(&self, rounds: std::ops::RangeInclusive<Round>) -> Result<Vec<T>> {
        self.select(
            "WHERE (last_round IS NULL OR last_round >= ?) AND first_round <= ?",
            [rounds.start().0, rounds.end().0],
        )
    }

    pub fn natives(&self, society: SocietyId) -> Result<Vec<Person>> {
        self.select("WHERE society = ? ORDER BY id", [society.number()])
    }

    /// Every change in the relations of a pair, oldest first.
    pub fn relations_of(&self, pair: Pair) -> Result<Vec<Relation>> {
        self.select("WHERE society = ? AND other = ? ORDER BY first_round, id", pair.both().map(Id::number))
    }

    /// The rolls from a round on that used one of a subject's values.
    pub fn rolls_using(&self, subject: Subject, since: Round) -> Result<Vec<Event>> {
        let clause = "WHERE round >= ? AND status <> 'void' AND instr(verdict, ?) ORDER BY round, position, id";
        self.select(clause, params![since.0, format!("\"subject\":{}", serde_json::to_string(&subject)?)])
    }

    /// The events that may have these very words in their title, prose or incidentals.
    pub fn events_saying(&self, words: &str) -> Result<Vec<Event>> {
        let quoted = serde_json::to_string(words)?;
        let clause = "WHERE instr(title, ?1) OR instr(prose, ?1)  OR instr(incidentals, ?2)";
        self.select(clause, [words, &quoted[1..quoted.len() - 1]])
    }

    /// Every tie of a person, whichever side of it they are on.
    pub fn kin_of(&self, person: PersonId) -> Result<Vec<Kin>> {
        self.select("WHERE person = ?1 OR relative = ?1 ORDER BY id", [person.number()])
    }

    /// Every office that there has been in a society, earliest first.
    pub fn offices_in(&self, society: SocietyId) -> Result<Vec<Office>> {
        self.select("WHERE society = ? ORDER BY first_round, first_year, id", [society.number()])
    }

    /// The reigns in a society that last into a round or start after it, earliest first.
    pub fn reigns_from(&self, society: SocietyId, round: Round) -> Result<Vec<Office>> {
        let clause = "WHERE society = ? AND rules AND (last_round IS NULL OR last_round >= ?) ORDER BY first_year, id";
        self.select(clause, params![society.number(), round.0])
    }

    /// The treaties or flags that a society is on either side of.
    pub fn involving<T: Record>(&self, society: SocietyId) -> Result<Vec<T>> {
        self.select("WHERE society = ?1 OR other = ?1 ORDER BY id", [society.number()])
    }

    /// Deletes records. A row of any table that cannot stand without one goes too, and an optional key is blanked.
    pub fn purge<T: Record>(&self, ids: impl IntoIterator<Item = Id<T>>) -> Result<()> {
        self.purge_rows(T::TABLE, &ids.into_iter().map(Id::number).collect::<Vec<_>>())
    }

    fn purge_rows(&self, table: &str, ids: &[i64]) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        let keys = "SELECT t.name, c.name, c.\"notnull\"
                    FROM sqlite_schema t, pragma_foreign_key_list(t.name) k, pragma_table_info(t.name) c
                    WHERE t.type = 'table' AND k.\"table\" = ? AND c.name = k.\"from\"";
        let keys: Vec<(String, String, bool)> =
            self.rows(keys, [table], |cells| Ok((cells.take()?, cells.take()?, cells.take()?)))?;
        for (child, column, required) in keys {
            let sql = format!("SELECT id FROM \"{child}\" WHERE \"{column}\" IN (SELECT value FROM json_each(?))");
            let rows = self.rows(&sql, [serde_json::to_string(ids)?], |cells| cells.take::<i64>())?;
            // A picture or a field has one owner, of several kinds, and goes with it.
            if required || child == Illustration::TABLE || child == OwnField::TABLE {
                self.purge_rows(&child, &rows)?;
            } else {
                rows.into_iter().try_for_each(|id| self.blank_key(&child, id, &column))?;
            }
        }
        ids.iter().try_for_each(|&id| self.put(table, id, None))
    }

    fn blank_key(&self, table: &str, id: i64, column: &str) -> Result<()> {
        self.put(table, id, Some(&serde_json::json!({column: null}).to_string()))
    }
}
