//! The queries that make up a round's world. Each costs what the round holds, not what the campaign does.
//! They know no audience: where the latest fact holds, they give the latest public one, and the hidden ones that may override it.

use std::ops::RangeInclusive;

use rusqlite::params;

use super::{Record, Result, Store};
use crate::world::{
    Cause, Chapter, DatedDetail, Event, EventId, EventKind, Fact, Flag, Header, Id, Office, Pair, PersonId, Phase,
    Relation, Round, Society, SocietyId, Subject, Topic, Treaty,
};

pub(super) const HIDDEN: &str = "(known_to <> 'all' OR prepared)";
pub(super) const PUBLIC: &str = "known_to = 'all' AND prepared = 0";
pub(super) const ABOUT: &str = "society IS ?1 AND person IS ?2";

/// A subject's two columns.
pub(super) fn about(subject: Subject) -> (Option<i64>, Option<i64>) {
    (subject.society().map(Id::number), subject.person().map(Id::number))
}

impl Store {
    pub fn header(&self) -> Result<Header> {
        self.get(Header::ID)
    }

    /// In the order of play.
    pub fn events(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        self.select("WHERE round BETWEEN ? AND ? ORDER BY round, position, id", [rounds.start().0, rounds.end().0])
    }

    /// Those of them that were accepted, without their checks, which take long to read and are of no use once rolled.
    pub fn past_events(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        let clause = "WHERE round BETWEEN ? AND ? AND +status = 'accepted' ORDER BY round, position, id";
        let sql = super::record::selecting::<Event>(clause).replace("\"check\"", "NULL");
        let mut events = self.rows(&sql, [rounds.start().0, rounds.end().0], Event::from_cells)?;
        self.read_consequences(&mut events).map(|()| events)
    }

    /// The accepted events before a round that a long story may rest on: those of some topics, the disasters, junctures
    /// and projects, and all that changed a treaty, the land or a society's state.
    pub fn lasting_events(&self, before: Round, topics: &[&str]) -> Result<Vec<Event>> {
        let clause = "WHERE round < ? AND status = 'accepted' AND (
                kind IN ('disaster', 'juncture') OR project IS NOT NULL OR topic IN (SELECT value FROM json_each(?))
                OR id IN (SELECT event FROM consequence
                          WHERE change ->> 'change' IN ('begin', 'end', 'stance', 'land', 'split', 'detail'))
            ) ORDER BY round, position, id";
        self.select(clause, params![before.0, serde_json::to_string(topics)?])
    }

    pub fn events_of_kind(&self, kind: EventKind, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        let params = params![rounds.start().0, rounds.end().0, crate::words::Words::key(kind)];
        self.select("WHERE round BETWEEN ? AND ? AND kind = ? ORDER BY round, position, id", params)
    }

    /// An event's date, parties, status and secrecy, and nothing else of it.
    pub fn bare_event(&self, id: EventId) -> Result<Option<Event>> {
        let sql = "SELECT round, society, person, target, faith, status, known_to, revealed, prepared FROM event WHERE id = ?";
        let mut found = self.rows(sql, [id.number()], |cells| {
            let blank = Event::new(Topic::Note, cells.take()?, Phase::Events);
            Ok(Event {
                society: cells.take()?,
                person: cells.take()?,
                target: cells.take()?,
                faith: cells.take()?,
                status: cells.take()?,
                secrecy: cells.take()?,
                ..blank
            })
        })?;
        Ok(found.pop())
    }

    /// Those that wait for the GM, of any round.
    pub fn pending_events(&self) -> Result<Vec<Event>> {
        self.select("WHERE status IN ('draft', 'declared', 'rolled') ORDER BY round, position, id", [])
    }

    /// Secrets from before these rounds that come out in them.
    pub fn events_revealed(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        let clause = format!(
            "INDEXED BY event_revealed WHERE {HIDDEN} AND round < ?1 AND revealed BETWEEN ?1 AND ?2
                     ORDER BY round, position, id"
        );
        self.select(&clause, [rounds.start().0, rounds.end().0])
    }

    pub fn next_position(&self, round: Round) -> Result<i32> {
        let sql = "SELECT 1 - coalesce(min(-position), 0) FROM event WHERE round = ?";
        Ok(self.rows(sql, [round.0], |cells| cells.take())?.pop().unwrap_or(1))
    }

    /// How many events of the same kind and actor came into the round before this one.
    pub fn ordinal(&self, event: &Event) -> Result<i64> {
        let sql =
            "SELECT count(*) FROM event WHERE round = ? AND kind = ? AND +society IS ? AND +person IS ? AND id < ?";
        let (society, person) = (event.society.map(Id::number), event.person.map(Id::number));
        let params = params![event.round.0, crate::words::Words::key(event.kind()), society, person, event.id.number()];
        Ok(self.rows(sql, params, |cells| cells.take())?.pop().unwrap_or(0))
    }

    /// The records that are secret or prepared, whether or not they have come out since.
    pub fn hidden<T: Record + Fact>(&self) -> Result<Vec<T>> {
        self.select(&format!("WHERE {HIDDEN}"), [])
    }

    /// Those that are hidden, or not founded by a round.
    pub fn societies_hidden_in(&self, round: Round) -> Result<Vec<Society>> {
        self.select(&format!("WHERE {HIDDEN} OR first_round > ?"), [round.0])
    }

    pub fn prepared<T: Record + Fact>(&self) -> Result<Vec<T>> {
        self.select("WHERE prepared", [])
    }

    /// What ended before a round through a hidden event or change, or through any event if `all`.
    pub fn endings_before<T: Record>(&self, round: Round, all: bool) -> Result<Vec<(Id<T>, Cause)>> {
        let table = T::TABLE;
        // Each half starts from the few hidden rows, where an OR would go through all that has ever ended.
        let hidden = format!(
            "id IN (SELECT t.id FROM event e INDEXED BY event_hidden CROSS JOIN {table} t ON t.ended_by = e.id
                    WHERE (e.known_to <> 'all' OR e.prepared)
                    UNION ALL SELECT t.id FROM consequence c INDEXED BY consequence_apart
                    CROSS JOIN {table} t ON t.ended_by_consequence = c.id WHERE c.known_to IS NOT NULL)"
        );
        let which = if all { "ended_by IS NOT NULL" } else { &hidden };
        let sql = format!("SELECT id, ended_by, ended_by_consequence FROM {table} WHERE +last_round < ? AND {which}");
        self.rows(&sql, [round.0], |cells| Ok((cells.take()?, cells.take()?)))
    }

    /// All facts, ratings, effects or threads of one subject, in the order in which they take hold.
    pub fn about<T: Record>(&self, subject: Subject) -> Result<Vec<T>> {
        self.select(&format!("WHERE {ABOUT} ORDER BY first_round, id"), about(subject))
    }

    /// All offices, traits or kin of one person.
    pub fn of_person<T: Record>(&self, person: PersonId) -> Result<Vec<T>> {
        self.select("WHERE person = ? ORDER BY first_round, id", [person.number()])
    }

    /// The persons, treaties or threads that last into a round.
    pub fn lasting<T: Record>(&self, round: Round) -> Result<Vec<T>> {
        self.select("WHERE (last_round IS NULL OR last_round >= ?1) AND first_round <= ?1", [round.0])
    }

    /// Those of them that a society may have a part in.
    pub fn lasting_treaties_of(&self, society: SocietyId, round: Round) -> Result<Vec<Treaty>> {
        let clause = "WHERE (last_round IS NULL OR last_round >= ?1) AND first_round <= ?1
                      AND (+society = ?2 OR +other = ?2 OR +first_round IN (SELECT war_round FROM stance WHERE society = ?2))";
        self.select(clause, params![round.0, society.number()])
    }

    /// The first name of each society.
    pub fn society_names(&self) -> Result<Vec<(SocietyId, String)>> {
        self.rows("SELECT id, name FROM society", [], |cells| Ok((cells.take()?, cells.take()?)))
    }

    pub fn count_events(&self, rounds: &RangeInclusive<Round>) -> Result<usize> {
        let sql = "SELECT count(*) FROM event WHERE round BETWEEN ? AND ?";
        let counts = self.rows(sql, [rounds.start().0, rounds.end().0], |cells| cells.take::<u32>())?;
        Ok(counts.into_iter().sum::<u32>() as usize)
    }

    pub fn offices_held_in(&self, society: SocietyId) -> Result<Vec<Office>> {
        self.select("WHERE society = ? AND last_round IS NULL ORDER BY id", [society.number()])
    }

    /// Whether any row of any table refers to a record.
    pub fn is_referred_to<T: Record>(&self, id: Id<T>) -> Result<bool> {
        let keys = "SELECT t.name, k.\"from\" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
                    WHERE t.type = 'table' AND k.\"table\" = ?";
        for (table, column) in
            self.rows(keys, [T::TABLE], |cells| Ok((cells.take::<String>()?, cells.take::<String>()?)))?
        {
            let sql = format!("SELECT 1 FROM \"{table}\" WHERE \"{column}\" = ? LIMIT 1");
            if !self.rows(&sql, [id.number()], |_| Ok(()))?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn flags(&self, round: Round) -> Result<Vec<Flag>> {
        self.select("WHERE round BETWEEN ?1 AND ?1 + 1 ORDER BY id", [round.0])
    }

    pub fn chapter(&self, round: Round) -> Result<Option<Chapter>> {
        Ok(self.select("WHERE round = ?", [round.0])?.pop())
    }

    /// The facts about societies that may hold in a round, in the order in which they take hold.
    pub fn society_facts(&self, round: Round) -> Result<Vec<DatedDetail>> {
        let clause = format!(
            "WHERE id IN (
                SELECT (SELECT id FROM fact WHERE person IS NULL AND society = s.id AND key = k.column1
                        AND first_round <= ?1 AND {PUBLIC} ORDER BY first_round DESC, id DESC LIMIT 1)
                FROM society s, (VALUES ('name'), ('style'), ('agency'), ('orientation'), ('passive'), ('army'),
                                        ('troops'), ('strength'), ('player'), ('fallen')) k
                UNION ALL SELECT id FROM fact WHERE {HIDDEN} AND first_round <= ?1 AND society IS NOT NULL
            ) ORDER BY first_round, id"
        );
        self.select(&clause, [round.0])
    }

    /// Each pair's latest row in a round, whoever knows it.
    pub(super) fn read_relations(&self, round: Round) -> Result<Vec<Relation>> {
        let latest = "WHERE id IN (
            WITH RECURSIVE pair (a, b) AS (
                SELECT id, (SELECT min(other) FROM relation WHERE society = s.id) FROM society s
                UNION ALL SELECT a, (SELECT min(other) FROM relation WHERE society = a AND other > b) FROM pair WHERE b NOTNULL
            )
            SELECT (SELECT id FROM relation WHERE society = a AND other = b AND first_round <= ?1
                    ORDER BY first_round DESC, id DESC LIMIT 1) FROM pair WHERE b NOTNULL)";
        self.select(latest, [round.0])
    }

    /// A pair's rows up to the round `last`, from the last round up to `before` in which one was public.
    pub fn relations_since_public(&self, pair: Pair, before: Round, last: Round) -> Result<Vec<Relation>> {
        const PAIR: &str = "society = ?1 AND other = ?2";
        let clause = format!(
            "WHERE {PAIR} AND first_round <= ?4 AND first_round >= coalesce(
                (SELECT first_round FROM relation WHERE {PAIR} AND first_round <= ?3 AND {PUBLIC}
                ORDER BY first_round DESC LIMIT 1), 0
            ) ORDER BY first_round, id"
        );
        let [a, b] = pair.both().map(Id::number);
        self.select(&clause, params![a, b, before.0, last.0])
    }

    /// The latest for one pair, whoever knows it.
    pub fn relation(&self, pair: Pair, round: Round) -> Result<Option<Relation>> {
        let [a, b] = pair.both().map(Id::number);
        let clause = "WHERE society = ? AND other = ? AND first_round <= ? ORDER BY first_round DESC, id DESC LIMIT 1";
        Ok(self.select(clause, params![a, b, round.0])?.pop())
    }

    /// Every later name of any society or person, in the order in which they take hold.
    pub fn renamings(&self) -> Result<Vec<DatedDetail>> {
        self.select("WHERE key = 'name' ORDER BY first_round, id", [])
    }
}
