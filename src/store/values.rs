//! The queries that add up to a subject's values. Like those of `queries`, they cost what a round holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rusqlite::params;

use super::queries::{ABOUT, HIDDEN, PUBLIC, about};
use super::{Record, Result, Store};
use crate::world::{AttrKey, Effect, Rating, Round, Subject};

const BARE_EFFECTS: &str = "SELECT id, society, person, attribute, \"by\", first_round, last_round, '', under_rating,
                            NULL, NULL, known_to, revealed, prepared FROM effect";

impl Store {
    pub(super) fn read_ratings(&self, subject: Subject, round: Round) -> Result<Vec<Rating>> {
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

    /// The timed effects that count in a round or start in the next, and the permanent steps up to then that are
    /// hidden or started `since`.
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

    /// For each attribute, the sum of a subject's public permanent steps from before a round that its rating leaves.
    pub fn steps_before(
        &self,
        subject: Subject,
        ratings: &BTreeMap<AttrKey, Rating>,
        before: Round,
    ) -> Result<BTreeMap<AttrKey, i32>> {
        let mut sums = BTreeMap::new();
        if before <= Round::FIRST {
            return Ok(sums);
        }
        for (key, all, first) in self.old_steps(subject, before)? {
            let sum = match ratings.get(&key) {
                Some(rating) if rating.first_round >= before => 0,
                Some(rating) if rating.first_round >= first => self.old_steps_over(rating, before)?,
                _ => all,
            };
            sums.extend((sum != 0).then_some((key, sum)));
        }
        Ok(sums)
    }

    /// Whatever the ratings, and with the round of the first step.
    fn old_steps(&self, subject: Subject, before: Round) -> Result<Vec<(AttrKey, i32, Round)>> {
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

    fn old_steps_over(&self, rating: &Rating, before: Round) -> Result<i32> {
        let sql = format!(
            "SELECT coalesce(sum(\"by\"), 0) FROM effect INDEXED BY effect_steps
             WHERE {ABOUT} AND last_round IS NULL AND {PUBLIC} AND attribute = ?3
             AND first_round >= ?4 AND first_round < ?5 AND NOT (first_round = ?4 AND under_rating BETWEEN 1 AND ?6)"
        );
        let (society, person) = about(rating.subject);
        let params =
            params![society, person, rating.attribute.as_str(), rating.first_round.0, before.0, rating.id.number()];
        Ok(self.rows(&sql, params, |cells| cells.take())?.pop().unwrap_or(0))
    }

    /// Every effect on one attribute, without labels or causes.
    pub fn bare_effects_on(&self, subject: Subject, key: &AttrKey) -> Result<Vec<Effect>> {
        let sql = format!("{BARE_EFFECTS} INDEXED BY effect_subject WHERE {ABOUT} AND attribute = ?3");
        let (society, person) = about(subject);
        self.rows(&sql, params![society, person, key.as_str()], Effect::from_cells)
    }

    /// Likewise those on any society that count in some rounds or start in the next, oldest row first.
    pub fn bare_effects_in(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Effect>> {
        let sql = format!(
            "{BARE_EFFECTS} NOT INDEXED WHERE person IS NULL AND coalesce(last_round >= ?, TRUE) AND first_round <= ? + 1"
        );
        self.rows(&sql, [rounds.start().0, rounds.end().0], Effect::from_cells)
    }

    /// The last of the permanent steps of one attribute that count, up to those that start in a round.
    pub fn last_step(
        &self,
        subject: Subject,
        key: &AttrKey,
        last: Round,
        counts: &dyn Fn(&Effect) -> bool,
    ) -> Result<Option<Effect>> {
        let (society, person) = about(subject);
        let clause = format!(
            "INDEXED BY effect_subject WHERE {ABOUT} AND attribute = ?3 AND first_round <= ?4 AND last_round IS NULL
             ORDER BY first_round DESC, id DESC"
        );
        self.first_that(&clause, params![society, person, key.as_str(), last.0], counts)
    }

    /// The effects on one attribute that start in these rounds.
    pub fn effects_on(&self, subject: Subject, key: &AttrKey, rounds: RangeInclusive<Round>) -> Result<Vec<Effect>> {
        let (society, person) = about(subject);
        let clause =
            format!("WHERE {ABOUT} AND attribute = ?3 AND first_round BETWEEN ?4 AND ?5 ORDER BY first_round, id");
        self.select(&clause, params![society, person, key.as_str(), rounds.start().0, rounds.end().0])
    }
}
