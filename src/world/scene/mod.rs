//! Scenes: their records, and a whole scene as one audience knows it.

use super::{Event, EventId, Id, PersonId, Refusal, Round, Status, Trait};
use crate::clamp::{Account, Character, Deck, Illegal, Points, Rank, Seat, Together, Turn};

/// What a scene has besides its event.
#[derive(Clone, Debug, PartialEq)]
pub struct Staging {
    pub id: Id<Staging>,
    pub event: EventId,
    pub action: Option<EventId>,
    pub deck: Deck,
    pub together: Option<Together>,
}

/// A person's part in a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub id: Id<Part>,
    pub event: EventId,
    /// None once the person has been removed from the campaign. The seat stays, since turns refer to it.
    pub person: Option<PersonId>,
    /// How many turns had been played before.
    pub entered: u32,
    /// The place at that time.
    pub opening: String,
    pub aim: String,
    pub place: String,
    pub present: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurnRecord {
    pub id: Id<TurnRecord>,
    pub event: EventId,
    pub turn: Turn,
}

/// A person's ranks from a round on. Special abilities are traits.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranks {
    pub id: Id<Ranks>,
    pub person: PersonId,
    pub first_round: Round,
    pub intelligence: Rank,
    pub strength: Rank,
    pub luck: Rank,
    pub standing: String,
}

/// Points gained or lost. Totals are not stored, since each audience has its own: a secret scene counts only for
/// those who know of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub id: Id<Tally>,
    pub person: PersonId,
    pub first_round: Round,
    pub cause: Option<EventId>,
    /// Tells the GM's own edit from the points of a scene that has been removed, which must not become public.
    pub by_gm: bool,
    pub redraws: i32,
    pub misfortune: i32,
    pub fortune: i32,
}

impl Tally {
    pub fn between(before: Points, after: Points, person: PersonId, round: Round, cause: Option<EventId>) -> Self {
        let gain = |before: u8, after: u8| i32::from(after) - i32::from(before);
        Self {
            id: Id::NEW,
            person,
            first_round: round,
            cause,
            by_gm: cause.is_none(),
            redraws: gain(before.redraws, after.redraws),
            misfortune: gain(before.misfortune, after.misfortune),
            fortune: gain(before.fortune, after.fortune),
        }
    }

    /// Never below zero: points may be spent in public that were gained in secret.
    pub fn added_to(&self, points: Points) -> Points {
        let add = |had: u8, gain: i32| gain.saturating_add(had.into()).clamp(0, u8::MAX.into()) as u8;
        Points {
            redraws: add(points.redraws, self.redraws),
            misfortune: add(points.misfortune, self.misfortune),
            fortune: add(points.fortune, self.fortune),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    /// None for somebody whom the audience does not know.
    pub person: Option<PersonId>,
    pub character: Character,
    pub entered: usize,
    pub opening: String,
    pub aim: String,
}

/// A scene as one audience knows it. It has no room for the order of the deck.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub event: Event,
    /// The action that it is linked to, if the audience knows that.
    pub action: Option<Event>,
    /// In the order of play: a [`Seat`] is an index here.
    pub cast: Vec<Participant>,
    /// Those that are over.
    pub turns: Vec<Turn>,
    /// The one in play, which is blank once the scene has ended.
    pub turn: Turn,
    pub cards_left: usize,
    /// The lasting changes, each with its bearer's name.
    pub marks: Vec<(String, Trait)>,
}

impl Scene {
    pub fn name(&self, seat: Seat) -> String {
        self.cast.get(seat.0).map_or(STRANGER, |who| &who.character.name).into()
    }

    pub fn seat_of(&self, person: PersonId) -> Option<Seat> {
        self.cast.iter().position(|who| who.person == Some(person)).map(Seat)
    }

    pub fn is_in_play(&self) -> bool {
        self.event.status == Status::Declared
    }

    /// Where the turn in play stands. None before its Destiny draw.
    pub fn account(&self) -> Option<Account> {
        self.turn.account(|seat| self.name(seat))
    }
}

/// What a character is called by those who do not know the person.
pub const STRANGER: &str = "a stranger";

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        Self::new(illegal.to_string(), illegal.hint())
    }
}
