//! The picture of a society, a person, an event or an article, with its caption and credit.

use serde::{Deserialize, Serialize};

use super::{ArticleId, EventId, Id, PersonId, Round, Secrecy, SocietyId, Subject};
use crate::picture::Digest;

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pictured {
    /// Its picture takes the place of its drawn arms.
    Society(SocietyId),
    Person(PersonId),
    Event(EventId),
    Article(ArticleId),
}

impl Pictured {
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Society(id) => Some(id.into()),
            Self::Person(id) => Some(id.into()),
            _ => None,
        }
    }

    pub fn article(self) -> Option<ArticleId> {
        if let Self::Article(id) = self { Some(id) } else { None }
    }

    pub fn event(self) -> Option<EventId> {
        if let Self::Event(id) = self { Some(id) } else { None }
    }
}

impl<T: Into<Subject>> From<T> for Pictured {
    fn from(subject: T) -> Self {
        match subject.into() {
            Subject::Society(id) => Self::Society(id),
            Subject::Person(id) => Self::Person(id),
        }
    }
}

impl From<EventId> for Pictured {
    fn from(id: EventId) -> Self {
        Self::Event(id)
    }
}

/// Of those with one `of` and `name`, the latest holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Illustration {
    pub id: Id<Illustration>,
    pub of: Pictured,
    /// What an article's text calls it, as in `![](harbour.png)`. Empty for a thing's own picture.
    pub name: String,
    pub full: Digest,
    pub small: Digest,
    pub caption: String,
    pub credit: String,
    /// An event's picture is as old as the event, wherever that is moved, and has the first round here.
    pub first_round: Round,
    pub secrecy: Secrecy,
}

impl Illustration {
    /// With the caption that a text gives it, if that gives one.
    pub fn captioned(&self, caption: &str) -> Self {
        Self { caption: if caption.is_empty() { &self.caption } else { caption }.into(), ..self.clone() }
    }
}
