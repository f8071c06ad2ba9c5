//! The later events that rest on one, which the GM should hear of before taking it back.

use super::{Campaign, Result};
use crate::world::{Effect, Event, EventId, Society, Status, Subject, Treaty, TreatyKind};

/// How many rounds are looked through.
const LOOKED_AHEAD: i32 = 30;

impl Campaign {
    /// Those that used its effects, fought or ended what it began, moved its land, waited on it, went on with it,
    /// or are about a society that it founded.
    pub fn resting_on(&self, id: EventId) -> Result<Vec<Event>> {
        let (store, event) = (&self.store, self.store.get(id)?);
        let (effects, treaties) = (store.caused::<Effect>(id)?, store.caused::<Treaty>(id)?);
        let founded: Vec<Subject> = store.caused::<Society>(id)?.iter().map(|it| it.id.into()).collect();
        let provinces: Vec<_> = event.changes().flat_map(|it| it.provinces()).collect();
        let used_an_effect = |later: &Event| {
            let mut inputs = later.verdict.iter().flat_map(|verdict| &verdict.sum).flat_map(|sum| &sum.inputs);
            inputs.any(|used| {
                effects.iter().any(|it| {
                    (it.subject, &it.attribute) == (used.subject, &used.attribute) && it.counts(later.round, None)
                })
            })
        };
        let follows = |later: &Event, treaty: &Treaty| {
            let is_fought = treaty.kind == TreatyKind::War
                && treaty.last_round.is_none_or(|last| later.round <= last)
                && later.society.is_some_and(|one| treaty.bound_in(later.round, one, later.target, |_| true));
            is_fought || treaty.ended_by.is(later.id)
        };
        let rests = |later: &Event| {
            used_an_effect(later)
                || treaties.iter().any(|treaty| follows(later, treaty))
                || later.changes().flat_map(|it| it.provinces()).any(|it| provinces.contains(&it))
                || later.waits_on(&event)
                || later.project.zip(event.project).is_some_and(|(one, other)| one.id == other.id)
                || later.subjects().any(|it| founded.contains(&it))
        };
        let mut later = store.events(event.round..=event.round + LOOKED_AHEAD)?;
        let is_later = |it: &Event| (it.round, it.position) > (event.round, event.position) || it.waits_on(&event);
        later.retain(|it| it.status == Status::Accepted && is_later(it) && rests(it));
        Ok(later)
    }
}
