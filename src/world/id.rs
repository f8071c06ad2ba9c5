//! Typed row ids, and the choice between a society's and a person's.

use std::{cmp::Ordering, fmt, hash, marker::PhantomData, num::NonZeroU64};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Event, Person, Player, Society, Treaty};

/// The key of a record of type `T`. Ids betray how many secrets came before, so nothing shown may depend on one.
///
/// It is counted from the least number that there is, so that it is never 0 and an `Option` of it takes no more room.
pub struct Id<T>(NonZeroU64, PhantomData<fn() -> T>);

pub type EventId = Id<Event>;
pub type PersonId = Id<Person>;
pub type PlayerId = Id<Player>;
pub type SocietyId = Id<Society>;
pub type TreatyId = Id<Treaty>;

impl<T> Id<T> {
    /// The id of a record that is not stored yet.
    pub const NEW: Self = Self::new(0);

    pub const fn new(number: i64) -> Self {
        match NonZeroU64::new(number.abs_diff(i64::MIN)) {
            Some(count) => Self(count, PhantomData),
            None => Self(NonZeroU64::MIN, PhantomData),
        }
    }

    pub const fn number(self) -> i64 {
        i64::MIN.wrapping_add_unsigned(self.0.get())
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
        write!(f, "#{}", self.number())
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.number(), f)
    }
}

impl<T> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.number())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_keeps_its_number_and_its_order() {
        let numbers = [i64::MIN + 1, -1, 0, 1, i64::MAX];
        let ids = numbers.map(EventId::new);
        assert_eq!(ids.map(Id::number), numbers);
        assert!(ids.is_sorted());
    }
}
