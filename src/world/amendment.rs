//! What the GM has made of an event's consequences by hand. The event keeps it, so that reopening, rerolling or hiding
//! the event neither tells a secret nor forgets an edit.

use serde::{Deserialize, Serialize};

use super::{Change, EventId, PersonId, Round, Secrecy};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "amendment", rename_all = "kebab-case")]
pub enum Amendment {
    /// The GM added this change, so it stays whatever the result.
    Added { change: Change },
    /// A row that the event caused has an audience of its own, even while that is the same as the event's.
    Apart { table: String, row: i64, secrecy: Secrecy },
    /// When it was last taken back, what a change had left behind had an audience of its own.
    Audience { of: Change, secrecy: Secrecy },
    /// Likewise, its effect had a cause in the GM's words.
    Label { of: Change, label: String },
    /// Likewise, the treaty or war that it began had a name, a term or an end.
    Terms { of: Change, name: String, last_round: Option<Round>, ended_by: Option<EventId> },
    /// A duel that is void had left this on its hero.
    Mark { person: PersonId, name: String, secrecy: Secrecy },
}

impl Amendment {
    /// Whether it is about what such a change left behind.
    pub fn follows(&self, change: &Change) -> bool {
        match self {
            Self::Audience { of, .. } | Self::Label { of, .. } | Self::Terms { of, .. } => of.is_like(change),
            Self::Added { .. } | Self::Apart { .. } | Self::Mark { .. } => false,
        }
    }

    pub fn added(&self) -> Option<&Change> {
        if let Self::Added { change } = self { Some(change) } else { None }
    }

    pub fn secrecy_mut(&mut self) -> Option<&mut Secrecy> {
        match self {
            Self::Apart { secrecy, .. } | Self::Audience { secrecy, .. } | Self::Mark { secrecy, .. } => Some(secrecy),
            Self::Added { .. } | Self::Label { .. } | Self::Terms { .. } => None,
        }
    }
}
