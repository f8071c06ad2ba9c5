//! The rules reference of `data/reference.toml`: each rule in words, each setting, and whose it is.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::words::words;

words! {
    #[derive(Default)]
    pub enum Origin {
        Game = "game", "The game";
        #[default]
        Ruling = "ruling", "Our ruling";
        House = "house", "House rule";
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub key: String,
    pub title: String,
    pub rules: Vec<Rule>,
    #[serde(default)]
    pub settings: Vec<Field>,
    #[serde(default)]
    pub tables: Vec<ReferenceTable>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(default)]
    pub origin: Origin,
    pub text: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReferenceTable {
    pub key: String,
    pub title: String,
    #[serde(default)]
    pub origin: Origin,
    /// What a row is called, if rows can be added. The first field is then its name.
    pub noun: Option<String>,
    /// The past names its rows, so they are retired and never removed.
    #[serde(default)]
    pub retires: bool,
    /// What a new row starts with.
    #[serde(default)]
    pub(super) blank: Map<String, Value>,
    pub fields: Vec<Field>,
}

/// A setting, or a column of a table.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub key: String,
    pub label: String,
    pub kind: Kind,
    #[serde(default)]
    pub(super) origin: Origin,
    /// The bounds of a number.
    #[serde(default)]
    pub(super) min: i64,
    #[serde(default)]
    pub(super) max: i64,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Switch,
    Number,
    Span,
    Name,
    Text,
    Level,
    Task,
    Scope,
    Attribute,
    Attributes,
    Orientations,
    Group,
    Role,
    Reach,
    Conflict,
    Treaty,
    Deed,
    Check,
}

pub fn reference() -> &'static [Section] {
    #[derive(Deserialize)]
    struct Reference {
        sections: Vec<Section>,
    }
    static REFERENCE: LazyLock<Reference> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../data/reference.toml")).expect("the tests read the embedded reference")
    });
    &REFERENCE.sections
}

pub(super) fn tables() -> impl Iterator<Item = &'static ReferenceTable> + Clone {
    reference().iter().flat_map(|section| &section.tables)
}
