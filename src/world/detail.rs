//! Dated facts about a society or person, of which the latest of each kind holds.

use serde::{Deserialize, Serialize};

use super::{Army, EventId, Id, Orientation, PlayerId, Round, Secrecy, SocietyId, Subject, Troops};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "key", content = "value", rename_all = "lowercase")]
pub enum Detail {
    Name(String),
    /// A society's full name, or a person's epithet.
    Style(String),
    Agency(String),
    Orientation(Orientation),
    Passive(bool),
    Army(Army),
    Troops(Troops),
    Player(Option<PlayerId>),
    Fallen(bool),
    /// The society that a person belongs to.
    Home(Option<SocietyId>),
}

impl Detail {
    pub fn same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub id: Id<Fact>,
    pub subject: Subject,
    pub first_round: Round,
    pub detail: Detail,
    pub cause: Option<EventId>,
    pub secrecy: Secrecy,
}
