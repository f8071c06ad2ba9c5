//! The rules of projects and of aid. They count only where an action is declared as one or the other.

use serde::{Deserialize, Serialize};

use super::Ruleset;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct ProjectRules {
    /// A project of so many rounds, which ends on such a sum, leaves something that lasts.
    pub lasting_rounds: u32,
    pub lasting_from: i32,
    /// In a simulation, 1 in this many of a played society's actions at home that roll its economy begins a project.
    pub one_in: u32,
    pub simulated_rounds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct AidRules {
    /// What aid adds from a total of `helps_from`, and from one of `great_from`.
    pub helps: i32,
    pub helps_from: i32,
    pub great: i32,
    pub great_from: i32,
    /// What it adds at a total of `harms_from` or less.
    pub harms: i32,
    pub harms_from: i32,
    /// The most that all aid counts for, either way.
    pub cap: i32,
    /// In a simulation, a played society aids 1 in this many of an ally's actions.
    pub one_in: u32,
}

impl ProjectRules {
    /// For a ruleset that was saved before there were projects.
    pub(super) fn standard() -> Self {
        Ruleset::standard().projects.clone()
    }
}

impl AidRules {
    pub(super) fn standard() -> Self {
        Ruleset::standard().aid.clone()
    }
}
