//! Societies: the record, and the sheet as it stands in one round.

use super::{Arms, Cause, DatedDetail, Detail, Id, PlayerId, Round, Secrecy, SocietyId, Strength, Values};
use crate::words::words;

words! {
    #[derive(Default)]
    pub enum Orientation {
        Survival = "survival", "Survival";
        War = "war", "War";
        Conquest = "conquest", "Conquest";
        #[default]
        Equilibrium = "equilibrium", "Equilibrium";
        Peace = "peace", "Peace";
        Knowledge = "knowledge", "Knowledge";
    }
}

words! {
    #[derive(Default)]
    pub enum Army {
        Standing = "standing", "Standing";
        #[default]
        Provisional = "provisional", "Provisional";
    }
}

words! {
    #[derive(Default)]
    pub enum Troops {
        Professional = "professional", "Professional";
        Mercenary = "mercenary", "Mercenary";
        Feudal = "feudal", "Feudal";
        Conscript = "conscript", "Conscript";
        Volunteer = "volunteer", "Volunteer";
        #[default]
        Militia = "militia", "Militia";
        AllInclusive = "all-inclusive", "All-inclusive";
    }
}

/// What never changes with the rounds. The rest is in dated facts, ratings and effects.
#[derive(Clone, Debug, PartialEq)]
pub struct Society {
    pub id: SocietyId,
    /// Its first name. Later ones are facts.
    pub name: String,
    pub first_round: Round,
    pub arms: Arms,
    /// The GM's own.
    pub notes: String,
    /// The split that it came from.
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Society {
    pub fn new(name: &str, first_round: Round) -> Self {
        let arms = Arms::for_name(name);
        Self {
            id: Id::NEW,
            name: name.into(),
            first_round,
            arms,
            notes: String::new(),
            cause: Cause::NONE,
            secrecy: Secrecy::PUBLIC,
        }
    }
}

/// A society in one round, as one audience knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct SocietySheet {
    pub id: SocietyId,
    pub name: String,
    /// The full name, such as "The Free City of Sele". May be empty.
    pub style: String,
    /// Who rules, such as "the Doge and Council". May be empty.
    pub agency: String,
    pub orientation: Orientation,
    pub passive: bool,
    pub army: Army,
    pub troops: Troops,
    /// The main army's, if the GM has set it outright.
    pub strength: Option<Strength>,
    pub player: Option<PlayerId>,
    /// The fallen stop rolling, and stay in the history.
    pub fallen: bool,
    pub values: Values,
    /// The facts that the sheet was filled in from, oldest first.
    pub details: Vec<DatedDetail>,
    pub record: Society,
}

impl SocietySheet {
    /// The sheet before any fact: a name alone makes a playable society.
    pub fn new(record: Society) -> Self {
        Self {
            id: record.id,
            name: record.name.clone(),
            style: String::new(),
            agency: String::new(),
            orientation: Orientation::default(),
            passive: false,
            army: Army::default(),
            troops: Troops::default(),
            strength: None,
            player: None,
            fallen: false,
            values: Values::default(),
            details: Vec::new(),
            record,
        }
    }

    pub fn learn(&mut self, fact: DatedDetail) {
        self.set(fact.detail.clone());
        self.details.push(fact);
    }

    /// False if it has fallen since a round, whether or not it has revived.
    pub fn has_stood_since(&self, round: Round) -> bool {
        !self.fallen && !self.details.iter().any(|it| matches!(it.detail, Detail::Fallen(_)) && it.first_round > round)
    }

    pub fn set(&mut self, detail: Detail) {
        match detail {
            Detail::Name(name) => self.name = name,
            Detail::Style(style) => self.style = style,
            Detail::Agency(agency) => self.agency = agency,
            Detail::Orientation(orientation) => self.orientation = orientation,
            Detail::Passive(passive) => self.passive = passive,
            Detail::Army(army) => self.army = army,
            Detail::Troops(troops) => self.troops = troops,
            Detail::Strength(strength) => self.strength = strength,
            Detail::Player(player) => self.player = player,
            Detail::Fallen(fallen) => self.fallen = fallen,
            Detail::Home(_) => {}
        }
    }
}
