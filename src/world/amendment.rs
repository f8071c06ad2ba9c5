//! What the GM has made of an event's consequences by hand. The event keeps it while it is reopened or void, so that
//! accepting it again neither tells a secret nor forgets a name.

use serde::{Deserialize, Serialize};

use super::{Change, EventId, PersonId, Round, Secrecy};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "amendment", rename_all = "kebab-case")]
pub enum Amendment {
    /// What a change left behind had an audience of its own.
    Audience { of: Change, secrecy: Secrecy },
    /// The treaty or war that a change began had a name, a term or an end.
    Terms { of: Change, name: String, last_round: Option<Round>, ended_by: Option<EventId> },
    /// A duel had left this on its hero.
    Mark { person: PersonId, name: String, secrecy: Secrecy },
}

impl Amendment {
    pub fn secrecy_mut(&mut self) -> Option<&mut Secrecy> {
        match self {
            Self::Audience { secrecy, .. } | Self::Mark { secrecy, .. } => Some(secrecy),
            Self::Terms { .. } => None,
        }
    }
}
