//! Presets, which fill in an action's roll and stakes, and the abilities that help with them.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::fudge::Level;
use crate::words::words;
use crate::world::{AttrKey, Orientation, Phase, TreatyKind};

words! {
    /// The phase in which an action is declared.
    pub enum Reach {
        Internal = "internal", "Internal";
        External = "external", "External";
        /// External if it has a target.
        Either = "either", "Either";
    }
}

impl Reach {
    pub fn phase(self, has_target: bool) -> Phase {
        if self == Self::External || self == Self::Either && has_target { Phase::External } else { Phase::Internal }
    }

    pub fn suits(self, phase: Phase) -> bool {
        self.phase(phase == Phase::External) == phase
    }
}

words! {
    /// An action that is rolled with prowess.
    pub enum Conflict {
        /// A raid or a block: the result table is read within a cap.
        Raid = "raid", "Raid or block";
        War = "war", "War";
        CivilWar = "civil-war", "Civil war";
    }
}

/// The steps by which relations with the target move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shift {
    pub success: i32,
    pub failure: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub key: String,
    #[serde(rename = "name")]
    pub label: String,
    pub phase: Reach,
    /// Abilities of this class help.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: String,
    /// If set, prowess is both skill and task.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conflict: Option<Conflict>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Vec<AttrKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub task: Level,
    /// The target's attribute, which takes the place of `task` when there is a target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<AttrKey>,
    /// Like `costs` and `risks`, it may hold entries such as `*.tolerance`: see [`super::Ruleset::expand`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub improves: Vec<AttrKey>,
    /// One of these regresses even on a success.
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: Vec<AttrKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub risks: Vec<AttrKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub relations: Shift,
    /// What a success begins with the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub treaty: Option<TreatyKind>,
    /// What a success ends with the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<TreatyKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// A success may reveal a secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reveals: bool,
    /// A success may change the orientation or the army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reforms: bool,
    /// A success takes a province that nobody holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settles: bool,
    /// A success raises the following of a faith.
    #[serde(default, skip_serializing_if = "is_default")]
    pub converts: bool,
    /// How readily a simulation picks it.
    #[serde(default = "one")]
    pub weight: u32,
    /// The orientations that favour it in a simulation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suits: Vec<Orientation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retired: bool,
}

impl Preset {
    /// The key of the one for what fits no other.
    pub const FREEFORM: &str = "other";

    pub fn wins_land(&self) -> bool {
        self.settles || self.conflict == Some(Conflict::War)
    }
}

fn one() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub key: String,
    pub name: String,
    /// The class of presets that it helps.
    pub class: String,
    pub bonus: i32,
}
