//! Typed row ids, and the choice between a society's and a person's.

use std::{cmp::Ordering, fmt, hash, marker::PhantomData};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Event, Person, Player, Society, Treaty};

/// The key of a record of type `T`. Ids betray how many secrets came before, so nothing shown may depend on one.
pub struct Id<T>(i64, PhantomData<fn() -> T>);

pub type EventId = Id<Event>;
pub type PersonId = Id<Person>;
pub type PlayerId = Id<Player>;
pub type SocietyId = Id<Society>;
pub type TreatyId = Id<Treaty>;

impl<T> Id<T> {
    /// The id of a record that is not stored yet.
    pub const NEW: Self = Self::new(0);

    pub const fn new(number: i64) -> Self {
        Self(number, PhantomData)
    }

    pub const fn number(self) -> i64 {
        self.0
    }
}

// Deriving these would demand them of `T` too.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::NEW
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> hash::Hash for Id<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl<T> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.0)
    }
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self::new)
    }
}

/// Whoever has a name and attributes, and can act. An organisation is a kind of person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Society(SocietyId),
    Person(PersonId),
}

impl Subject {
    pub fn society(self) -> Option<SocietyId> {
        if let Self::Society(id) = self { Some(id) } else { None }
    }

    pub fn person(self) -> Option<PersonId> {
        if let Self::Person(id) = self { Some(id) } else { None }
    }

    /// A number that no other subject has, for keying dice.
    pub fn dice_key(self) -> i64 {
        match self {
            Self::Society(id) => id.number(),
            Self::Person(id) => -id.number(),
        }
    }
}

impl From<SocietyId> for Subject {
    fn from(id: SocietyId) -> Self {
        Self::Society(id)
    }
}

impl From<PersonId> for Subject {
    fn from(id: PersonId) -> Self {
        Self::Person(id)
    }
}
