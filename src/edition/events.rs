//! Events as the audience knows them: faces and results, never sums, drafts or unknown consequences.

use std::ops::RangeInclusive;

use super::{Cover, Edition};
use crate::store::{Record, Result};
use crate::world::*;

impl Edition<'_> {
    pub fn event(&self, id: EventId) -> Result<Option<Event>> {
        Ok(self.filter_events(self.store.find(id)?.into_iter().collect())?.pop())
    }

    /// In the order of play. Only the GM gets drafts and voided events.
    pub fn events(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        self.filter_events(self.store.events(rounds)?)
    }

    /// The secrets of earlier rounds that come out in this one.
    pub fn events_come_out(&self, round: Round) -> Result<Vec<Event>> {
        self.filter_events(self.store.events_revealed(round..=round)?)
    }

    /// The cover stories of the round in play.
    pub fn covers(&self) -> Result<Vec<Cover>> {
        Ok(Cover::of(&self.store.events(self.today()..=self.today())?))
    }

    /// Those of any round that still wait for the GM.
    pub fn pending_events(&self) -> Result<Vec<Event>> {
        self.filter_events(self.store.pending_events()?)
    }

    pub(super) fn filter_events(&self, mut events: Vec<Event>) -> Result<Vec<Event>> {
        if self.is_gm() {
            return Ok(events);
        }
        self.known_events.borrow_mut().extend(events.iter().map(|event| (event.id, self.knows(event))));
        events.retain(|event| !matches!(event.status, Status::Draft | Status::Void));
        let mut events = self.filter(events)?;
        for event in &mut events {
            (event.check, event.attempt, event.amendments) = (None, 0, Vec::new());
            if let Some(verdict) = &mut event.verdict {
                (verdict.sum, verdict.overridden) = (None, false);
            }
            let changes = std::mem::take(&mut event.changes);
            if event.status != Status::Accepted {
                event.prose.clear();
                event.incidentals.clear();
                continue;
            }
            for mut change in changes {
                if let Change::Effect { may_last, .. } = &mut change {
                    *may_last = false;
                }
                if self.knows_change(event.id, &change)? {
                    event.changes.push(change);
                }
            }
        }
        Ok(events)
    }

    /// A change is known by what it left behind, which the GM may have made secret, or removed, since.
    fn knows_change(&self, cause: EventId, change: &Change) -> Result<bool> {
        if change.subjects().iter().any(|subject| self.unknown.contains(subject)) {
            return Ok(false);
        }
        match change {
            Change::Effect { subject, attribute, by, .. } => self.left(cause, |effect: &Effect| {
                (effect.subject, &effect.attribute, effect.by) == (*subject, attribute, *by)
            }),
            Change::Relation { society, other, .. } | Change::SetRelation { society, other, .. } => {
                self.left(cause, |relation: &Relation| relation.pair == Pair::new(*society, *other))
            }
            Change::Begin { kind, .. } => self.left(cause, |treaty: &Treaty| treaty.kind == *kind),
            Change::End { kind, .. } => {
                Ok(self.store.ended::<Treaty>(cause)?.iter().any(|treaty| treaty.kind == *kind && self.knows(treaty)))
            }
            Change::Detail { detail, .. } => self.left(cause, |fact: &Fact| fact.detail == *detail),
            Change::Flag { kind, .. } => self.left(cause, |flag: &Flag| flag.kind == *kind),
            Change::Split { .. } => Ok(self.store.caused::<Society>(cause)?.iter().all(|society| self.knows(society))),
            Change::Death { .. } => Ok(true),
            Change::Discover { event, .. } => self.knows_event(*event),
        }
    }

    fn left<T: Record + Known>(&self, cause: EventId, fits: impl Fn(&T) -> bool) -> Result<bool> {
        Ok(self.store.caused::<T>(cause)?.iter().any(|fact| fits(fact) && self.knows(fact)))
    }
}
