//! The queries that make up a round's world. Each costs what the round holds, not what the campaign does.
//! They know no audience: where the latest fact holds, they give the latest public one, and the hidden ones that may override it.

use std::ops::RangeInclusive;

use rusqlite::params;

use super::{Record, Result, Store};
use crate::world::*;

const HIDDEN: &str = "(known_to <> 'all' OR prepared)";
const PUBLIC: &str = "known_to = 'all' AND prepared = 0";
const ABOUT: &str = "society IS ?1 AND person IS ?2";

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

    pub fn events_of_kind(&self, kind: EventKind, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        let params = params![rounds.start().0, rounds.end().0, crate::words::Words::key(kind)];
        self.select("WHERE round BETWEEN ? AND ? AND kind = ? ORDER BY round, position, id", params)
    }

    /// Those that wait for the GM, of any round.
    pub fn pending_events(&self) -> Result<Vec<Event>> {
        self.select("WHERE status IN ('draft', 'declared', 'rolled') ORDER BY round, position, id", [])
    }

    pub fn amended_events(&self) -> Result<Vec<Event>> {
        self.select("WHERE amendments <> '[]'", [])
    }

    /// Secrets from before these rounds that come out in them.
    pub fn events_revealed(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        let clause =
            format!("WHERE {HIDDEN} AND round < ?1 AND revealed BETWEEN ?1 AND ?2 ORDER BY round, position, id");
        self.select(&clause, [rounds.start().0, rounds.end().0])
    }

    pub fn next_position(&self, round: Round) -> Result<i32> {
        let sql = "SELECT coalesce(max(position), 0) + 1 FROM event WHERE round = ?";
        Ok(self.rows(sql, [round.0], |cells| cells.take())?.pop().unwrap_or(1))
    }

    /// How many events of the same kind and actor came into the round before this one.
    pub fn ordinal(&self, event: &Event) -> Result<i64> {
        let sql =
            "SELECT count(*) FROM event WHERE round = ? AND kind = ? AND +society IS ? AND +person IS ? AND id < ?";
        let (society, person) = (event.society.map(Id::number), event.person.map(Id::number));
        let params = params![event.round.0, crate::words::Words::key(event.kind), society, person, event.id.number()];
        Ok(self.rows(sql, params, |cells| cells.take())?.pop().unwrap_or(0))
    }

    /// The records that are secret or prepared, whether or not they have come out since.
    pub fn hidden<T: Record + Known>(&self) -> Result<Vec<T>> {
        self.select(&format!("WHERE {HIDDEN}"), [])
    }

    pub fn prepared<T: Record + Known>(&self) -> Result<Vec<T>> {
        self.select(&format!("WHERE {HIDDEN} AND prepared"), [])
    }

    pub fn caused<T: Record>(&self, event: EventId) -> Result<Vec<T>> {
        self.select("WHERE cause = ? ORDER BY id", [event.number()])
    }

    pub fn ended<T: Record>(&self, event: EventId) -> Result<Vec<T>> {
        self.select("WHERE ended_by = ? ORDER BY id", [event.number()])
    }

    /// What ended before a round through a hidden event, or through any event if `all`.
    pub fn endings_before<T: Record>(&self, round: Round, all: bool) -> Result<Vec<(Id<T>, EventId)>> {
        let hidden = if all { String::new() } else { format!("AND ended_by IN (SELECT id FROM event WHERE {HIDDEN})") };
        let sql =
            format!("SELECT id, ended_by FROM {} WHERE +last_round < ? AND ended_by IS NOT NULL {hidden}", T::TABLE);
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
    pub fn society_facts(&self, round: Round) -> Result<Vec<Fact>> {
        let clause = format!(
            "WHERE id IN (
                SELECT (SELECT id FROM fact WHERE person IS NULL AND society = s.id AND key = k.column1
                        AND first_round <= ?1 AND {PUBLIC} ORDER BY first_round DESC, id DESC LIMIT 1)
                FROM society s, (VALUES ('name'), ('style'), ('agency'), ('orientation'), ('passive'), ('army'),
                                        ('troops'), ('player'), ('fallen')) k
                UNION ALL SELECT id FROM fact WHERE {HIDDEN} AND first_round <= ?1 AND society IS NOT NULL
            ) ORDER BY first_round, id"
        );
        self.select(&clause, [round.0])
    }

    pub fn society_facts_after(&self, round: Round) -> Result<Vec<Fact>> {
        self.select("WHERE person IS NULL AND first_round > ?", [round.0])
    }

    /// A subject's ratings that may hold in a round, in the order in which they take hold.
    pub fn ratings(&self, subject: Subject, round: Round) -> Result<Vec<Rating>> {
        let clause = format!(
            "WHERE id IN (
                SELECT max(first_round << 32 | id) & 0xffffffff FROM rating INDEXED BY rating_public
                WHERE {ABOUT} AND {PUBLIC} AND first_round <= ?3 GROUP BY attribute
                UNION ALL SELECT id FROM rating INDEXED BY rating_hidden WHERE {HIDDEN} AND {ABOUT} AND first_round <= ?3
            ) ORDER BY first_round, id"
        );
        let (society, person) = about(subject);
        self.select(&clause, params![society, person, round.0])
    }

    /// The relations that may hold in a round, in the order in which they take hold.
    pub fn relations(&self, round: Round) -> Result<Vec<Relation>> {
        let clause = format!(
            "WHERE id IN (
                SELECT r.id FROM society a CROSS JOIN society b CROSS JOIN relation r INDEXED BY relation_pair
                WHERE a.id < b.id AND r.society = a.id AND r.other = b.id AND r.first_round <= ?1
                AND r.first_round >= coalesce(
                    (SELECT first_round FROM relation WHERE society = a.id AND other = b.id
                     AND first_round <= ?1 AND {PUBLIC} ORDER BY first_round DESC LIMIT 1), 0)
            ) ORDER BY first_round, id"
        );
        self.select(&clause, [round.0])
    }

    /// The latest for one pair, whoever knows it.
    pub fn relation(&self, pair: Pair, round: Round) -> Result<Option<Relation>> {
        let [a, b] = pair.both().map(Id::number);
        let clause = "WHERE society = ? AND other = ? AND first_round <= ? ORDER BY first_round DESC, id DESC LIMIT 1";
        Ok(self.select(clause, params![a, b, round.0])?.pop())
    }

    /// Timed effects of this round and the next, and the permanent steps that are hidden or started `since`.
    pub fn effects(&self, round: Round, since: Round) -> Result<Vec<Effect>> {
        let clause = format!(
            "WHERE id IN (
                SELECT id FROM effect WHERE last_round >= ?1 AND first_round <= ?1 + 1
                UNION ALL SELECT id FROM effect WHERE last_round IS NULL AND first_round BETWEEN ?2 AND ?1 + 1
                UNION ALL SELECT id FROM effect INDEXED BY effect_hidden
                          WHERE {HIDDEN} AND last_round IS NULL AND first_round < ?2
            ) ORDER BY first_round, id"
        );
        self.select(&clause, [round.0, since.0])
    }

    /// The permanent steps, and the timed effects that last into a round or beyond.
    pub fn effects_from(&self, round: Round) -> Result<Vec<Effect>> {
        let mut effects = self.select::<Effect>("WHERE last_round IS NULL OR last_round >= ?", [round.0])?;
        effects.sort_by_key(|effect| effect.id);
        Ok(effects)
    }

    /// For each attribute, the sum of a subject's public permanent steps from before a round, and the first one's round.
    pub fn old_steps(&self, subject: Subject, before: Round) -> Result<Vec<(AttrKey, i32, Round)>> {
        let steps = format!(
            "FROM effect INDEXED BY effect_steps
             WHERE {ABOUT} AND attribute = t.attribute AND last_round IS NULL AND {PUBLIC}"
        );
        let sql = format!(
            "SELECT attribute, total - (SELECT coalesce(sum(\"by\"), 0) {steps} AND first_round >= ?3),
                    coalesce((SELECT min(first_round) {steps}), ?3)
             FROM effect_total t WHERE subject = coalesce(?1, -?2)"
        );
        let (society, person) = about(subject);
        self.rows(&sql, params![society, person, before.0], |cells| Ok((cells.take()?, cells.take()?, cells.take()?)))
    }

    /// The same sum for one attribute, without the steps that a rating supersedes.
    pub fn old_steps_over(&self, rating: &Rating, before: Round) -> Result<i32> {
        let sql = format!(
            "SELECT coalesce(sum(\"by\"), 0) FROM effect INDEXED BY effect_steps
             WHERE {ABOUT} AND last_round IS NULL AND {PUBLIC} AND attribute = ?3
             AND first_round >= ?4 AND first_round < ?5 AND NOT (first_round = ?4 AND under_rating)"
        );
        let (society, person) = about(rating.subject);
        let params = params![society, person, rating.attribute.as_str(), rating.first_round.0, before.0];
        Ok(self.rows(&sql, params, |cells| cells.take())?.pop().unwrap_or(0))
    }

    /// The effects on one attribute that start in these rounds.
    pub fn effects_on(&self, subject: Subject, key: &AttrKey, rounds: RangeInclusive<Round>) -> Result<Vec<Effect>> {
        let (society, person) = about(subject);
        let clause =
            format!("WHERE {ABOUT} AND attribute = ?3 AND first_round BETWEEN ?4 AND ?5 ORDER BY first_round, id");
        self.select(&clause, params![society, person, key.as_str(), rounds.start().0, rounds.end().0])
    }

    /// Every later name of any society or person, in the order in which they take hold.
    pub fn renamings(&self) -> Result<Vec<Fact>> {
        self.select("WHERE key = 'name' ORDER BY first_round, id", [])
    }
}
