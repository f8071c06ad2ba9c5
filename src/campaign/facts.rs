//! Writing dated facts, so that every command keeps the same invariants.

use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::*;

/// When a fact takes hold, why, and who knows it.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub round: Round,
    pub cause: Option<EventId>,
    pub secrecy: Secrecy,
}

impl Origin {
    pub fn of(event: &Event) -> Self {
        Self { round: event.round, cause: Some(event.id), secrecy: event.secrecy.clone() }
    }

    /// A second fact of the same round and audience, with no event behind either, is a correction of the first.
    fn corrects(&self, round: Round, cause: Option<EventId>, secrecy: &Secrecy) -> bool {
        (self.round, self.cause, cause, &self.secrecy) == (round, None, None, secrecy)
    }
}

impl Tx<'_> {
    /// The GM's own word, in a round or in the one in play.
    pub fn decree(&self, round: Option<Round>, secrecy: Secrecy) -> Result<Origin> {
        let round = round.map_or_else(|| self.today(), Ok)?;
        if !(Round::FIRST..=Round::LAST).contains(&round) {
            return refuse(format!("There is no round {round}."), "Rounds count from 1.");
        }
        Ok(Origin { round, cause: None, secrecy: self.stamp(secrecy, round)? })
    }

    pub fn set_detail(&mut self, subject: Subject, detail: Detail, origin: &Origin) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let fact = Fact { id: Id::NEW, subject, first_round, detail, cause, secrecy };
        let earlier = if cause.is_none() { self.store.about::<Fact>(subject)? } else { Vec::new() };
        let latest = earlier.iter().rfind(|old| old.first_round == first_round && old.detail.same_kind(&fact.detail));
        match latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            Some(old) => self.store.update(&Fact { id: old.id, ..fact })?,
            None => self.store.insert(&fact).map(drop)?,
        }
        Ok(())
    }

    /// Supersedes the permanent steps made so far, so that the GM gets the number typed.
    pub fn set_rating(&mut self, subject: Subject, attribute: AttrKey, level: Level, origin: &Origin) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        for step in self.store.effects_on(subject, &attribute, first_round..=first_round)? {
            self.store.update(&Effect { under_rating: step.last_round.is_none(), ..step })?;
        }
        let earlier = self.store.about::<Rating>(subject)?;
        let latest = earlier.iter().rfind(|old| old.first_round == first_round && old.attribute == attribute);
        let rating = Rating { id: Id::NEW, subject, attribute, first_round, level, cause, secrecy };
        match latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            Some(old) => self.store.update(&Rating { id: old.id, ..rating })?,
            None => self.store.insert(&rating).map(drop)?,
        }
        Ok(())
    }

    /// From the origin's round on. `label` names the cause.
    pub fn add_effect(
        &mut self,
        on: (Subject, AttrKey),
        by: i32,
        duration: Duration,
        label: &str,
        origin: &Origin,
    ) -> Result<()> {
        if by == 0 {
            self.warn("An effect of 0 steps changes no value.");
        }
        if by.unsigned_abs() > 100 {
            return refuse(format!("An effect of {by} steps is too large."), "The whole ladder has 8.");
        }
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let ((subject, attribute), last_round, label) = (on, duration.last_round(first_round), text::line(label)?);
        let mut effect = Effect {
            id: Id::NEW,
            subject,
            attribute,
            by,
            first_round,
            last_round,
            label,
            under_rating: false,
            cause,
            secrecy,
        };
        effect.id = self.store.insert(&effect)?;
        self.receipt.effects.push(effect);
        Ok(())
    }

    pub fn set_relation(&mut self, a: SocietyId, b: SocietyId, level: Level, origin: &Origin) -> Result<()> {
        if a == b {
            return refuse("A society has no relations with itself.", "Name two different societies.");
        }
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let phase = match cause {
            Some(event) => self.phase_of(&self.store.get(event)?),
            None => self.phase_in(first_round)?,
        };
        let relation = Relation { id: Id::NEW, pair: Pair::new(a, b), first_round, phase, level, cause, secrecy };
        let latest = self.store.relation(relation.pair, first_round)?;
        match latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            Some(old) => self.store.update(&Relation { id: old.id, ..relation })?,
            None => self.store.insert(&relation).map(drop)?,
        }
        Ok(())
    }

    /// The phase in which a round stands: past rounds are over, and later ones have not begun.
    pub fn phase_in(&self, round: Round) -> Result<Phase> {
        let header = self.header()?;
        Ok(match round.cmp(&header.round) {
            std::cmp::Ordering::Less => Phase::Resolution,
            std::cmp::Ordering::Equal => header.phase,
            std::cmp::Ordering::Greater => Phase::Events,
        })
    }

    /// The phase in which an event takes effect.
    pub fn phase_of(&self, event: &Event) -> Phase {
        if event.kind == EventKind::Action { Phase::Resolution } else { event.phase }
    }
}
