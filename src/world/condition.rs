//! What an action waits on: its condition, and the aid that is resolved before it.

use std::collections::HashSet;

use super::{Event, EventId, Status, World};

/// What must come about for an action to be taken. If it does not, the action lapses.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Succeeds(EventId),
    Fails(EventId),
    /// The GM judges them.
    Words(String),
}

/// How an event stands, for the conditions that name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Open,
    Succeeded,
    Failed,
    /// It is void or has lapsed, which is neither a success nor a failure.
    Dropped,
}

impl Condition {
    /// The event whose result decides it.
    pub fn event(&self) -> Option<EventId> {
        match self {
            Self::Succeeds(id) | Self::Fails(id) => Some(*id),
            Self::Words(_) => None,
        }
    }

    /// None while its event is open, and for words.
    pub fn is_met(&self, by: Decision) -> Option<bool> {
        match self {
            _ if by == Decision::Open => None,
            Self::Succeeds(_) => Some(by == Decision::Succeeded),
            Self::Fails(_) => Some(by == Decision::Failed),
            Self::Words(_) => None,
        }
    }

    /// To follow "if": "Drain the fens (Varn) succeeds".
    pub fn describe(&self, world: &World) -> String {
        match self {
            Self::Succeeds(id) => format!("{} succeeds", world.mention(*id)),
            Self::Fails(id) => format!("{} fails", world.mention(*id)),
            Self::Words(words) => words.clone(),
        }
    }
}

impl Event {
    /// Whether this is to be resolved after another: that one supports it, or decides its condition.
    pub fn waits_on(&self, other: &Event) -> bool {
        other.supports == Some(self.id) || self.awaited() == Some(other.id)
    }

    /// The event that its condition names.
    pub fn awaited(&self) -> Option<EventId> {
        self.condition.as_ref()?.event()
    }

    pub fn decision(&self) -> Decision {
        match (self.status, &self.verdict) {
            (Status::Void | Status::Lapsed, _) => Decision::Dropped,
            (Status::Accepted, Some(verdict)) if verdict.outcome.is_success() => Decision::Succeeded,
            (Status::Accepted, Some(_)) => Decision::Failed,
            _ => Decision::Open,
        }
    }
}

impl World {
    /// An event as another one names it: "Drain the fens (Varn)".
    pub fn mention(&self, id: EventId) -> String {
        match self.event(id).map(|event| (self.headline(event), event.actor())) {
            Some((headline, Some(actor))) => format!("{headline} ({})", self.name(actor)),
            Some((headline, None)) => headline,
            None => "an action of another round".into(),
        }
    }

    /// What is still to be resolved before an event.
    pub fn awaited_by<'a>(&'a self, event: &'a Event) -> impl Iterator<Item = &'a Event> {
        self.events.iter().filter(|other| other.is_pending() && event.waits_on(other))
    }

    /// The event itself, or else the first of those that it waits on that is ready. In a circle, any of them.
    pub fn first_to_resolve<'a>(&'a self, mut event: &'a Event) -> &'a Event {
        let mut seen = HashSet::from([event.id]);
        while let Some(earlier) = self.awaited_by(event).find(|earlier| !seen.contains(&earlier.id)) {
            seen.insert(earlier.id);
            event = earlier;
        }
        event
    }
}

/// Brings whatever an event waits on before it, and leaves the rest as it stands. No such order is stored, since a secret
/// condition would then move the events that others see.
pub fn in_workable_order(events: Vec<Event>) -> Vec<Event> {
    let linked: Vec<_> =
        (0..events.len()).filter(|at| events[*at].supports.or(events[*at].awaited()).is_some()).collect();
    if linked.is_empty() {
        return events;
    }
    let mut places = vec![None; events.len()];
    let mut seen = vec![false; events.len()];
    let mut next_place = 0;
    for first in 0..events.len() {
        let mut path = Vec::from_iter((!std::mem::replace(&mut seen[first], true)).then_some(first));
        while let Some(&at) = path.last() {
            let awaited = events[at].awaited().and_then(|id| events.iter().position(|other| other.id == id));
            let mut before = awaited.into_iter().chain(linked.iter().copied());
            match before.find(|other| !seen[*other] && events[at].waits_on(&events[*other])) {
                Some(other) => {
                    seen[other] = true;
                    path.push(other);
                }
                None => {
                    places[at] = Some(next_place);
                    next_place += 1;
                    path.pop();
                }
            }
        }
    }
    let mut placed: Vec<_> = places.into_iter().zip(events).collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, event)| event).collect()
}
