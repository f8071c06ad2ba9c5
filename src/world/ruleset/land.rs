//! The rules of land. They count only in a campaign that has a map.

use serde::{Deserialize, Serialize};

use super::Ruleset;
use crate::fudge::Level;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct LandRules {
    /// Offered to whoever attacks beyond their reach.
    pub far_strike: i32,
    /// The totals from which a war wins one province, and two.
    pub one_from: i32,
    pub two_from: i32,
    /// The total at or below which the defender wins land instead.
    pub defender_from: i32,
    pub claim_rounds: u32,
    /// How many times likelier a claim makes a war on the holder.
    pub claim_weight: u32,
    /// How many times likelier an attack over a border is than one over the sea.
    pub border_weight: u32,
    /// By what factor land must grow or shrink for a step of Scope.
    pub scope_times: u32,
    /// The per cent of a society's land that a split takes.
    pub split_percent: u32,
    /// A colony starts no larger than this.
    pub colony_scope: Level,
    /// A non-player society settles free land 1 round in this many.
    pub settle_one_in: u32,
    /// A realm is overgrown at this per cent of an even share of the land that is held.
    pub overgrown_percent: u32,
    /// An overgrown non-player realm has a civil war 1 round in this many.
    pub revolt_one_in: u32,
}

impl LandRules {
    /// For a ruleset that was saved before there was land.
    pub(super) fn standard() -> Self {
        Ruleset::standard().land.clone()
    }
}
