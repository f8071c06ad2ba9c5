//! The long stories of one edition, found in a single pass through it.
//!
//! Whatever is known of a story in some round follows from the record up to that round, so no chapter changes for what
//! comes after it. Causes, counts and records rest only on what everybody knew at the time.

use std::collections::HashMap;

use super::faiths;
use super::realms::Realms;
use super::record::Record;
use super::remarks::{self, Remark};
use super::wars::Wars;
use crate::edition::hostile_topics;
use crate::world::{Change, Event, EventId, EventKind, Prominence};

#[derive(Default)]
pub struct Stories<'h> {
    /// The events that stories are made of, in order of play.
    pub events: Vec<&'h Event>,
    pub wars: Wars<'h>,
    pub realms: Realms,
    remarks: HashMap<EventId, Vec<Remark>>,
}

impl<'h> Stories<'h> {
    pub fn sift(record: &Record<'h>) -> Self {
        let events = lasting(record);
        let (realms, of_land) = Realms::of(record.history);
        let wars = Wars::of(record, &events);
        let mut remarks: HashMap<EventId, Vec<Remark>> = HashMap::new();
        let found = remarks::find(record, &events, &wars, &realms).into_iter();
        for (event, remark) in found.chain(of_land).chain(faiths::remarks(record)) {
            // Most events have one, where a list would make room for four.
            remarks.entry(event).or_insert_with(|| Vec::with_capacity(1)).push(remark);
        }
        remarks.values_mut().for_each(|own| own.sort_by_key(|remark| remark.kind));
        Self { events, wars, realms, remarks }
    }

    /// The most telling first.
    pub fn remarks(&self, event: &Event) -> &[Remark] {
        self.remarks.get(&event.id).map_or(&[], Vec::as_slice)
    }
}

/// Whether a later chapter may hark back to an event.
pub fn is_common_knowledge(event: &Event) -> bool {
    event.secrecy.is_public(event.round) && event.prominence != Prominence::Omitted
}

/// No more than a history keeps of its earlier rounds, so that a story is the same whichever rounds are told.
fn lasting<'h>(record: &Record<'h>) -> Vec<&'h Event> {
    let Record { history, doings, .. } = record;
    let topics = hostile_topics(&history.world.rules);
    let lasts = |change: &Change| {
        matches!(
            change,
            Change::Begin { .. }
                | Change::End { .. }
                | Change::Stance { .. }
                | Change::Land { .. }
                | Change::Split { .. }
                | Change::Detail { .. }
        )
    };
    let own = doings.events.iter().filter(|event| event.round >= *history.rounds.start());
    let mut events: Vec<&Event> = doings.earlier.iter().chain(own).copied().collect();
    events.retain(|event| {
        matches!(event.kind(), EventKind::Disaster | EventKind::Juncture)
            || event.project.is_some()
            || topics.contains(&event.topic.key())
            || event.changes().any(lasts)
    });
    events.sort_by_key(|event| (event.round, event.position));
    events
}
