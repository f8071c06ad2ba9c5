//! Dated facts about a society or person, of which the latest of each kind holds.

use serde::{Deserialize, Serialize};

use super::{Army, Cause, Id, Orientation, PlayerId, Round, Secrecy, SocietyId, Strength, Subject, Troops, World};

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
    /// The main army's, in place of the table's.
    Strength(Option<Strength>),
    Player(Option<PlayerId>),
    Fallen(bool),
    /// The society that a person belongs to.
    Home(Option<SocietyId>),
}

impl Detail {
    /// What it changes to, as in "Varn · ruled by the Council".
    pub fn describe(&self, world: &World) -> String {
        match self {
            Self::Name(name) => format!("renamed {name}"),
            Self::Style(style) => format!("styled {style}"),
            Self::Agency(agency) => format!("ruled by {agency}"),
            Self::Orientation(orientation) => format!("turns to {orientation}"),
            Self::Passive(passive) => if *passive { "turns passive" } else { "turns active" }.into(),
            Self::Army(army) => format!("{army} army"),
            Self::Troops(troops) => format!("{troops} troops"),
            Self::Strength(Some(strength)) => format!("main army at {strength}"),
            Self::Strength(None) => "main army as the table has it".into(),
            Self::Player(player) => match player.and_then(|id| world.player(id)) {
                Some(player) => format!("played by {}", player.name),
                None => "played by nobody".into(),
            },
            Self::Fallen(fallen) => if *fallen { "falls" } else { "revives" }.into(),
            Self::Home(home) => home.map_or("goes into exile".into(), |home| format!("moves to {}", world.name(home))),
        }
    }

    pub fn same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DatedDetail {
    pub id: Id<DatedDetail>,
    pub subject: Subject,
    pub first_round: Round,
    pub detail: Detail,
    pub cause: Cause,
    pub secrecy: Secrecy,
}
