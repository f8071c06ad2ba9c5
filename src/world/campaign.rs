//! The records that frame a campaign: where play stands, who plays, when they met, and how the book is divided.

use chrono::NaiveDate;

use super::{Calendar, Id, Phase, PlayerId, Round};

/// The one row that says what the campaign is and where play stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub id: Id<Header>,
    pub title: String,
    /// For the title page.
    pub subtitle: String,
    pub seed: u64,
    pub round: Round,
    pub phase: Phase,
    /// The latest round whose events have been drafted.
    pub drafted: Option<Round>,
    /// While set, whatever is added is marked as prepared, and hidden from the players.
    pub preparing: bool,
    pub calendar: Calendar,
    /// A folder of templates that override ours. Empty for none.
    pub templates: String,
}

impl Header {
    pub const ID: Id<Header> = Id::new(1);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
}

/// A game night.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub id: Id<Session>,
    pub date: NaiveDate,
    /// The round in which it started.
    pub round: Round,
    /// The GM's own.
    pub notes: String,
}

/// A named run of rounds, which lasts until the next age starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Age {
    pub id: Id<Age>,
    pub name: String,
    pub first_round: Round,
}

/// What the GM wrote at the head of a round's chapter, for all to read. Either text may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    pub id: Id<Chapter>,
    pub round: Round,
    pub title: String,
    pub opening: String,
}
