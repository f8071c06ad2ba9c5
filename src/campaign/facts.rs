//! Writing dated facts, so that every command keeps the same invariants.

use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::{
    AttrKey, Cause, Consequence, DatedDetail, Detail, Duration, Effect, Event, EventKind, Id, Phase, Rating, Round,
    Secrecy, Subject, text,
};

/// When a fact takes hold, why, and who knows it.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub round: Round,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Origin {
    pub fn of(event: &Event, consequence: &Consequence) -> Self {
        Self { round: event.round, cause: consequence.cause(), secrecy: consequence.secrecy_in(event) }
    }

    /// A second fact of the same round and audience, with no event behind either, is a correction of the first.
    pub fn corrects(&self, round: Round, cause: Cause, secrecy: &Secrecy) -> bool {
        (self.round, self.cause, cause, &self.secrecy) == (round, Cause::NONE, Cause::NONE, secrecy)
    }
}

impl Tx<'_> {
    /// The GM's own word, in a round or in the one in play.
    pub fn decree(&self, round: Option<Round>, secrecy: Secrecy) -> Result<Origin> {
        let round = round.map_or_else(|| self.today(), Ok)?;
        if !(Round::FIRST..=Round::LAST).contains(&round) {
            return refuse(format!("There is no round {round}."), "Rounds count from 1.");
        }
        Ok(Origin { round, cause: Cause::NONE, secrecy: self.stamp(secrecy, round)? })
    }

    pub fn set_detail(&mut self, subject: Subject, detail: Detail, origin: &Origin) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let fact = DatedDetail { id: Id::NEW, subject, first_round, detail, cause, secrecy };
        let earlier = if cause.is_none() { self.store.about::<DatedDetail>(subject)? } else { Vec::new() };
        let latest = earlier.iter().rfind(|old| old.first_round == first_round && old.detail.same_kind(&fact.detail));
        match latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            Some(old) => self.update_fact(DatedDetail { id: old.id, ..fact }),
            None => self.add_fact(fact).map(drop),
        }
    }

    /// Supersedes the permanent steps made so far, so that the GM gets the number typed.
    pub fn set_rating(&mut self, subject: Subject, attribute: AttrKey, level: Level, origin: &Origin) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let earlier = self.store.about::<Rating>(subject)?;
        let latest = earlier.iter().rfind(|old| old.first_round == first_round && old.attribute == attribute);
        let steps = self.store.effects_on(subject, &attribute, first_round..=first_round)?;
        let rating = Rating { id: Id::NEW, subject, attribute, first_round, level, cause, secrecy };
        let under_rating = match latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            Some(old) => self.update_fact(Rating { id: old.id, ..rating }).map(|()| old.id)?,
            None => self.add_fact(rating)?.id,
        };
        for step in steps.into_iter().filter(|step| step.last_round.is_none()) {
            let first = Some(step.under_rating).filter(|first| (Id::new(1)..under_rating).contains(first));
            self.store.update(&Effect { under_rating: first.unwrap_or(under_rating), ..step })?;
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
        check_effect_size(by)?;
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let (subject, attribute) = on;
        let last_round = duration.last_round(first_round);
        let label = text::line(label)?;
        let effect = Effect {
            id: Id::NEW,
            subject,
            attribute,
            by,
            first_round,
            last_round,
            label,
            under_rating: Id::NEW,
            cause,
            secrecy,
        };
        let effect = self.add_fact(effect)?;
        self.receipt.effects.push(effect);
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
        if event.kind() == EventKind::Action { Phase::Resolution } else { event.phase }
    }
}

pub(super) fn check_effect_size(by: i32) -> Result<()> {
    if by.unsigned_abs() > 100 {
        return refuse(format!("An effect of {by} steps is too large."), "The whole ladder has 8.");
    }
    Ok(())
}
