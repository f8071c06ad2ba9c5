//! The tables and thresholds of Interactive History.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::chance::Chance;
use crate::fudge::Level;
use crate::words::words;
use crate::world::{Army, AttrKey, Orientation, Troops};

/// A range that the app rolls within, written "2" or "2-3".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Span {
    pub low: u32,
    pub high: u32,
}

impl Span {
    const HIGHEST: u32 = 100;

    pub fn roll(self, chance: &mut impl Chance) -> u32 {
        chance.between(self.low, self.high)
    }

    pub fn contains(self, number: u32) -> bool {
        (self.low..=self.high).contains(&number)
    }
}

impl Default for Span {
    fn default() -> Self {
        Self { low: 1, high: 1 }
    }
}

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let (low, high) = typed.split_once(['-', '–', '−']).unwrap_or((&typed, &typed));
        match (low.trim().parse(), high.trim().parse()) {
            (Ok(low), Ok(high)) if low <= high && high <= Self::HIGHEST => Ok(Self { low, high }),
            _ => Err(format!("“{typed}” is not a number or a range such as 2-3, within 0 to {}", Self::HIGHEST)),
        }
    }
}

impl From<Span> for String {
    fn from(span: Span) -> Self {
        span.to_string().replace('–', "-")
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high { write!(f, "{}", self.low) } else { write!(f, "{}–{}", self.low, self.high) }
    }
}

/// What a result changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResultRow {
    pub attributes: Span,
    pub rounds: Span,
    /// Incidentals and reactions together.
    pub incidentals: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Allowances {
    /// A society's actions at the smallest Scope.
    pub base: u32,
    /// How many fewer a passive society has.
    pub passive: u32,
    pub person: u32,
    pub organisation: u32,
    pub large_organisation: u32,
    /// The Scope from which an organisation is large.
    pub large_from: Level,
    /// The modifier for each slot past the first.
    pub extra_slot: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Rolls {
    pub permanent_steps: bool,
    /// What the dice themselves must show, either way, for a permanent step.
    pub permanent_dice: i32,
    /// The edge, either way, from which a result is the expected one.
    pub expected_edge: i32,
    /// The modifier offered for a folly that was chosen.
    pub stupidity: i32,
    /// The most that duels and scenes together count for.
    pub story_cap: i32,
    /// The distance from Fair at which an attribute grows harder, or easier, to improve. Zero for never.
    pub returns_from: u32,
}

/// What one choice adds to an army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    pub force: i32,
    pub size: i32,
    /// The troops' zeal times the orientation's is added to Force.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zeal: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Military {
    /// Raids and blocks read the result table within this, either way.
    pub raid_cap: i32,
    pub ally: i32,
    pub ally_cap: i32,
    /// Added to the Size of all a society's armies during a civil war. Rules saved before there was this have 0.
    #[serde(default)]
    pub civil_war_size: i32,
    /// The bonus of the asset that a long project offers.
    #[serde(default = "standard_asset_bonus")]
    pub asset_bonus: i32,
    /// At this total or worse the rebels in a civil war take over. After a narrower win they split off.
    pub takeover: Level,
    /// A standing or mercenary army strains an economy at this level or less.
    pub upkeep_wealth: Level,
    /// The chance in each round that a war among non-player societies is fought out.
    pub settle_one_in: u32,
    pub armies: BTreeMap<Army, Muster>,
    pub troops: BTreeMap<Troops, Muster>,
    pub orientations: BTreeMap<Orientation, Muster>,
}

fn standard_asset_bonus() -> i32 {
    super::Ruleset::standard().military.asset_bonus
}

words! {
    pub enum DisasterCheck {
        Dice = "dice", "−2 on two dice (1 in 9)";
        Flat = "flat", "A flat 10%";
        Never = "never", "Never";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disasters {
    pub check: DisasterCheck,
    /// Added to Scope.
    pub skill: i32,
    pub task: Level,
    pub kinds: Vec<Disaster>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disaster {
    pub key: String,
    #[serde(rename = "name")]
    pub label: String,
    pub weight: u32,
    #[serde(default)]
    pub risks: Vec<AttrKey>,
}

/// The first three fields are thresholds: that level or less is a cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Junctures {
    pub relations: Level,
    /// For Consent, Power and each Tolerance.
    pub very_low: Level,
    pub depression: Level,
    pub task: Level,
    pub respite: u32,
    pub relations_after: Level,
    pub internal_improves: Vec<AttrKey>,
    pub internal_risks: Vec<AttrKey>,
    pub external_improves: Vec<AttrKey>,
    pub external_risks: Vec<AttrKey>,
}

words! {
    /// What a non-player event does.
    pub enum Deed {
        Nothing = "nothing", "Nothing";
        Regression = "regression", "A regression";
        Improvement = "improvement", "An improvement";
        Raid = "raid", "Raids a neighbour";
        War = "war", "Opens a war";
        CivilWar = "civil-war", "Opens a civil war";
        Revolution = "revolution", "New ruling agency";
        Orientation = "orientation", "New orientation";
    }
}

/// A non-player event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Happening {
    pub key: String,
    #[serde(rename = "name")]
    pub label: String,
    pub weight: u32,
    pub does: Deed,
    /// A regression, an improvement or a raid falls on one of these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attributes: Vec<AttrKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NonPlayer {
    pub events: Vec<Happening>,
}

/// A chance of zero switches its part off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Drift {
    pub relations_one_in: u32,
    pub step_one_in: u32,
    /// The distance from Fair at which a rating starts to wear.
    pub wear_from: u32,
    /// A rating is left as it was set for this many rounds.
    pub wear_after: u32,
    /// The chance at that distance, and what each further step adds.
    pub wear_percent: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Lives {
    /// The age from which the app asks about death and heirs.
    pub old_age: u32,
}
