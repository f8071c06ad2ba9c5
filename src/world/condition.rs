//! What an action waits on: its condition, and the aid that is resolved before it.

use super::{Event, EventId};

/// What must come about for an action to be taken. If it does not, the action lapses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Succeeds(EventId),
    Fails(EventId),
    /// The GM judges them.
    Words(String),
}

impl Condition {
    /// The event whose result decides it.
    pub fn event(&self) -> Option<EventId> {
        match self {
            Self::Succeeds(id) | Self::Fails(id) => Some(*id),
            Self::Words(_) => None,
        }
    }
}

impl Event {
    /// Whether this is to be resolved after another: that one supports it, or decides its condition.
    pub fn waits_on(&self, other: &Event) -> bool {
        other.supports == Some(self.id) || self.condition.as_ref().and_then(Condition::event) == Some(other.id)
    }
}
