//! The rules of faiths and movements. They count only in a campaign that has one.

use serde::{Deserialize, Serialize};

use super::Ruleset;
use crate::fudge::Level;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct FaithRules {
    /// A faith arrives at this level, and is gone when it falls below it.
    pub foothold: Level,
    /// A step up to this level or more costs the largest rival one.
    pub rivals_from: Level,
    /// The total at or below which a Convert costs its faith a step.
    pub backfires_from: i32,
    /// Each society rolls on the table of the next four weights 1 round in this many.
    pub one_in: u32,
    pub spread: u32,
    pub decline: u32,
    pub schism: u32,
    pub founding: u32,
    /// For this long a faith is `zeal` times likelier to spread, and as much less likely to decline.
    pub young_rounds: u32,
    pub zeal: u32,
    /// The table brings no further faith to a society that has this many, and one of them is likelier to decline.
    pub crowded_from: u32,
    /// A faith is overgrown once this per cent of the societies follow it.
    pub overgrown_percent: u32,
    /// The table brings forth none while there are this many for each hundred societies.
    pub most_percent: u32,
}

impl FaithRules {
    /// For a ruleset that was saved before there were faiths.
    pub(super) fn standard() -> Self {
        Ruleset::standard().faiths.clone()
    }
}
