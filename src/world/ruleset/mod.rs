//! A campaign's own copy of the rule tables. The standard ones are in `data/rules.toml`.

mod attribute;
mod faiths;
mod field;
mod file;
mod land;
mod orders;
mod preset;
mod reference;
mod setting;
mod tables;
mod wording;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use attribute::*;
pub use faiths::FaithRules;
pub use land::LandRules;
pub use orders::{AidRules, ProjectRules};
pub use preset::*;
pub use reference::{Field, Kind, Origin, ReferenceTable, Section, reference};
use serde::{Deserialize, Serialize};
pub use setting::{Edit, Row, Setting};
pub use tables::*;
pub use wording::WordGroup;

use super::lore::Lore;
use super::{Refusal, Topic, reading, text};
use crate::clamp;
use crate::fudge::Outcome;

const STANDARD_TEXT: &str = include_str!("../../../data/rules.toml");

static STANDARD: LazyLock<Ruleset> =
    LazyLock::new(|| toml::from_str(STANDARD_TEXT).expect("the tests read the embedded rules"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Ruleset {
    pub expected_result: bool,
    /// Without those of the humanities. [`Self::sheet`] gives them all.
    pub attributes: Vec<Attribute>,
    pub humanities: Vec<Humanity>,
    pub abilities: Vec<Ability>,
    pub results: BTreeMap<Outcome, ResultRow>,
    pub allowance: Allowances,
    pub rolls: Rolls,
    pub military: Military,
    pub disasters: Disasters,
    pub junctures: Junctures,
    pub non_player: NonPlayer,
    pub drift: Drift,
    pub lives: Lives,
    #[serde(default = "LandRules::standard")]
    pub land: LandRules,
    #[serde(default = "ProjectRules::standard")]
    pub projects: ProjectRules,
    #[serde(default = "AidRules::standard")]
    pub aid: AidRules,
    #[serde(default = "FaithRules::standard")]
    pub faiths: FaithRules,
    pub presets: Vec<Preset>,
    #[serde(default)]
    pub scenes: clamp::Tables,
    /// Many times the size of the rest, so it is written out only once the GM has changed it.
    #[serde(default = "Lore::ours", skip_serializing_if = "is_our_lore")]
    pub lore: Arc<Lore>,
}

fn is_our_lore(lore: &Arc<Lore>) -> bool {
    *lore == Lore::ours()
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::standard().clone()
    }
}

impl Ruleset {
    pub fn standard() -> &'static Self {
        &STANDARD
    }

    pub fn row(&self, outcome: Outcome) -> ResultRow {
        self.results.get(&outcome).copied().unwrap_or_default()
    }

    /// By its key, even if it is retired.
    pub fn preset(&self, key: &str) -> Option<&Preset> {
        self.presets.iter().find(|preset| preset.key == key)
    }

    pub fn presets_in_use(&self) -> impl Iterator<Item = &Preset> + Clone {
        self.presets.iter().filter(|preset| !preset.retired)
    }

    /// A preset in use, by its key or label in any letter case.
    pub fn find_preset(&self, typed: &str) -> Result<&Preset, Refusal> {
        find("a kind of action", typed, self.presets_in_use(), |preset| [&preset.key, &preset.label])
    }

    pub fn find_ability(&self, typed: &str) -> Result<&Ability, Refusal> {
        find("an ability", typed, self.abilities.iter(), |ability| [&ability.key, &ability.name])
    }

    pub fn find_disaster(&self, typed: &str) -> Result<&Disaster, Refusal> {
        find("a kind of disaster", typed, self.disasters.kinds.iter(), |kind| [&kind.key, &kind.label])
    }

    pub fn find_happening(&self, typed: &str) -> Result<&Happening, Refusal> {
        find("a non-player event", typed, self.non_player.events.iter(), |event| [&event.key, &event.label])
    }

    /// The label of a preset, disaster or non-player event.
    pub fn topic_label(&self, topic: &Topic) -> String {
        let label = match topic {
            Topic::Disaster(key) => self.disasters.kinds.iter().find(|kind| kind.key == *key).map(|kind| &kind.label),
            Topic::Happening(key) => self.non_player.events.iter().find(|row| row.key == *key).map(|row| &row.label),
            _ => self.preset_of(topic).map(|preset| &preset.label),
        };
        label.cloned().unwrap_or_else(|| label_of(&topic.words()))
    }

    /// None for anything but an action.
    pub fn preset_of(&self, topic: &Topic) -> Option<&Preset> {
        self.preset(topic.preset()?)
    }

    /// Whether it is an action that settles free land.
    pub fn settles(&self, topic: &Topic) -> bool {
        self.preset_of(topic).is_some_and(|preset| preset.settles)
    }

    /// The rounds of respite after a juncture.
    pub fn respite(&self) -> u32 {
        self.junctures.respite
    }
}

/// The item whose key or name was typed. A key wins, since names can be swapped about.
fn find<'a, T>(
    what: &str,
    typed: &str,
    items: impl Iterator<Item = &'a T> + Clone,
    words: impl Fn(&'a T) -> [&'a str; 2],
) -> Result<&'a T, Refusal> {
    let by = |which: usize| items.clone().find(|item| text::same_name(words(item)[which], typed));
    by(0).or_else(|| by(1)).ok_or_else(|| reading::unknown(what, typed, items.clone().map(|item| words(item)[0])))
}

/// "Civil war" from `civil-war`, for what the tables no longer hold.
fn label_of(key: &str) -> String {
    text::capitalised(&key.replace(['-', '.'], " "))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests;
