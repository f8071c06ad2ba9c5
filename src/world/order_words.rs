//! The words by which a player's message is read: labels, words that suggest a preset, and everyday phrases.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::words::words;

words! {
    /// What a labelled line of an order gives.
    pub enum Label {
        Title = "title", "Title";
        Type = "type", "Type";
        Actor = "actor", "Actor";
        Target = "target", "Target";
        Place = "place", "Place";
        Skill = "skill", "Skill";
        Task = "task", "Task";
        Slots = "slots", "Slots";
        Secrecy = "secrecy", "Secret";
        /// The same question, asked the other way round.
        Openness = "openness", "Public";
        Modifiers = "modifiers", "Modifiers";
        Project = "project", "Project";
        Supports = "supports", "Supports";
        Condition = "condition", "Condition";
        Army = "army", "Army";
        Asset = "asset", "Asset";
        Faith = "faith", "Faith";
        Improves = "improves", "Improves";
        Risks = "risks", "Risks";
        Description = "description", "Description";
        Player = "player", "Player";
        /// Kept in the order's text, and not read.
        Remark = "remark", "Remark";
    }
}

words! {
    pub enum Phrase {
        Order = "order", "Words for an order, before its number";
        Heading = "heading", "Words of headings";
        Greeting = "greeting", "Greetings";
        Farewell = "farewell", "Farewells";
        Talk = "talk", "Openings of talk that is no order";
        Secret = "secret", "Words for a secret";
        Open = "open", "Words for no secret";
        Nothing = "nothing", "Answers that say nothing";
        Correction = "correction", "Words of a corrected message";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrderWords {
    #[serde(default)]
    pub labels: BTreeMap<Label, Vec<String>>,
    /// By the preset's key.
    #[serde(default)]
    pub presets: BTreeMap<String, Vec<String>>,
    /// By the attribute's key.
    #[serde(default)]
    pub attributes: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub phrases: BTreeMap<Phrase, Vec<String>>,
}

static OURS: LazyLock<OrderWords> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/orders.toml")).expect("the embedded words are sound"));

impl Default for OrderWords {
    fn default() -> Self {
        OURS.clone()
    }
}

impl OrderWords {
    pub fn are_ours(&self) -> bool {
        *self == *OURS
    }
}

impl Label {
    /// The key of its synonyms among the ruleset's lists of words.
    pub fn list_key(self) -> String {
        format!("lore.orders.labels.{}", crate::words::Words::key(self))
    }
}
