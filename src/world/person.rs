//! Persons and organisations, with their offices, kin and traits.

use super::{Calendar, Cause, DatedDetail, Detail, Id, PersonId, PlayerId, Round, Secrecy, SocietyId, Values, Year};
use crate::words::words;

words! {
    #[derive(Default)]
    pub enum PersonKind {
        #[default]
        KeyPerson = "key-person", "Key person";
        Hero = "hero", "Hero";
        Saint = "saint", "Saint";
        Organisation = "organisation", "Organisation";
    }
}

words! {
    /// How the chronicle refers to a person.
    #[derive(Default)]
    pub enum Pronoun {
        #[default]
        They = "they", "They";
        She = "she", "She";
        He = "he", "He";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub id: PersonId,
    /// The first name borne. Later ones are facts.
    pub name: String,
    pub kind: PersonKind,
    pub pronoun: Pronoun,
    /// The first home. Later ones are facts.
    pub society: Option<SocietyId>,
    /// The round in which the person enters the history.
    pub first_round: Round,
    pub born: Option<Year>,
    pub died: Option<Year>,
    /// The round that holds `died`, or round 0 for a death before the campaign.
    pub last_round: Option<Round>,
    /// The event of the death. Whoever does not know of it takes the person to be alive.
    pub ended_by: Cause,
    /// The GM's own.
    pub notes: String,
    pub secrecy: Secrecy,
}

impl Person {
    pub fn new(name: &str, society: Option<SocietyId>, first_round: Round) -> Self {
        Self {
            id: Id::NEW,
            name: name.into(),
            kind: PersonKind::default(),
            pronoun: Pronoun::default(),
            society,
            first_round,
            born: None,
            died: None,
            last_round: None,
            ended_by: Cause::NONE,
            notes: String::new(),
            secrecy: Secrecy::PUBLIC,
        }
    }

    /// The age in a round's first year, or at death if that came sooner. None before birth.
    pub fn age(&self, calendar: &Calendar, round: Round) -> Option<i32> {
        let year = calendar.first_year(round);
        Some(calendar.between(self.born?, self.died.map_or(year, |died| died.min(year)))).filter(|age| *age >= 0)
    }
}

/// A post that a person holds. One that `rules` is a reign.
#[derive(Clone, Debug, PartialEq)]
pub struct Office {
    pub id: Id<Office>,
    pub person: PersonId,
    pub society: SocietyId,
    pub title: String,
    pub rules: bool,
    /// A reign that began beside the one before, and did not end it.
    pub beside: bool,
    /// A reign that has ended, after which the GM means the throne to stay empty.
    pub left_vacant: bool,
    pub first_round: Round,
    pub first_year: Year,
    /// The round in which it was given up.
    pub last_round: Option<Round>,
    pub last_year: Option<Year>,
    pub cause: Cause,
    pub ended_by: Cause,
    pub secrecy: Secrecy,
}

impl Office {
    pub fn ended(self, round: Round, year: Year, by: Cause) -> Self {
        Self {
            last_round: Some(round),
            last_year: Some(year.max(self.first_year)),
            ended_by: by,
            left_vacant: false,
            ..self
        }
    }
}

words! {
    pub enum KinKind {
        Parent = "parent", "Parent";
        Spouse = "spouse", "Spouse";
        Heir = "heir", "Heir";
    }
}

/// `relative` is the parent, spouse or heir of `person`.
#[derive(Clone, Debug, PartialEq)]
pub struct Kin {
    pub id: Id<Kin>,
    pub person: PersonId,
    pub kind: KinKind,
    pub relative: PersonId,
    pub first_round: Round,
    pub secrecy: Secrecy,
}

impl Kin {
    /// Who is on the other side of the tie from `one`, and what they are to them.
    pub fn seen_from(&self, one: PersonId) -> Option<(&'static str, PersonId)> {
        let (theirs, converse) = match self.kind {
            KinKind::Parent => ("Parent", "Child"),
            KinKind::Spouse => ("Spouse", "Spouse"),
            KinKind::Heir => ("Heir", "Heir to"),
        };
        if self.person == one {
            Some((theirs, self.relative))
        } else {
            (self.relative == one).then_some((converse, self.person))
        }
    }
}

words! {
    pub enum TraitKind {
        /// Gives a modifier to a class of actions. Its name is an ability of the ruleset.
        Ability = "ability", "Ability";
        Virtue = "virtue", "Virtue";
        Skill = "skill", "Skill";
        /// A special ability in scenes.
        Special = "special", "Special ability";
        /// Left by a duel.
        Mark = "mark", "Mark";
        Trait = "trait", "Trait";
        Bond = "bond", "Bond";
        Wound = "wound", "Wound";
        Secret = "secret", "Secret";
    }
}

/// Something lasting on a person's sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Trait {
    pub id: Id<Trait>,
    pub person: PersonId,
    pub kind: TraitKind,
    pub name: String,
    /// From 1 to 5 for a Virtue or Skill, otherwise 0.
    pub dots: u32,
    pub first_round: Round,
    /// The round in which it was lost.
    pub last_round: Option<Round>,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

/// A person in one round, as one audience knows them.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonSheet {
    pub id: PersonId,
    pub name: String,
    /// An epithet. May be empty.
    pub style: String,
    pub society: Option<SocietyId>,
    pub player: Option<PlayerId>,
    /// False from the round of the death on.
    pub alive: bool,
    pub values: Values,
    /// Those held now.
    pub offices: Vec<Office>,
    pub traits: Vec<Trait>,
    /// The facts that the sheet was filled in from, oldest first.
    pub details: Vec<DatedDetail>,
    pub record: Person,
}

impl PersonSheet {
    pub fn new(record: Person, round: Round) -> Self {
        Self {
            id: record.id,
            name: record.name.clone(),
            style: String::new(),
            society: record.society,
            player: None,
            alive: record.last_round.is_none_or(|last| last > round),
            values: Values::default(),
            offices: Vec::new(),
            traits: Vec::new(),
            details: Vec::new(),
            record,
        }
    }

    pub fn learn(&mut self, fact: DatedDetail) {
        match fact.detail.clone() {
            Detail::Name(name) => self.name = name,
            Detail::Style(style) => self.style = style,
            Detail::Player(player) => self.player = player,
            Detail::Home(society) => self.society = society,
            _ => {}
        }
        self.details.push(fact);
    }

    pub fn reign_in(&self, society: SocietyId) -> Option<&Office> {
        self.offices.iter().find(|office| office.rules && office.society == society)
    }

    pub fn traits_of(&self, kind: TraitKind) -> impl Iterator<Item = &Trait> {
        self.traits.iter().filter(move |held| held.kind == kind)
    }
}
