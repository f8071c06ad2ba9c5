//! The names that the tables give to a new faith, movement or sect.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::lore::first_free;
use super::{FaithKind, Pronoun, SocietySheet, World, text};
use crate::chance::{Chance, shuffle};

/// In each, `{name}` stands for a founder and `{society}` for where it arises.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FaithNames {
    pub faiths: Vec<String>,
    pub movements: Vec<String>,
    /// For a faith that splits from another.
    pub sects: Vec<String>,
}

static OURS: LazyLock<FaithNames> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/faiths.toml")).expect("the embedded names are sound"));

impl Default for FaithNames {
    fn default() -> Self {
        OURS.clone()
    }
}

impl FaithNames {
    pub fn are_ours(&self) -> bool {
        *self == *OURS
    }
}

impl World {
    /// One that no faith has, and that is not `taken` either. It is worded from public names alone.
    pub fn name_for_faith(
        &self,
        kind: FaithKind,
        is_sect: bool,
        cradle: &SocietySheet,
        taken: impl Fn(&str) -> bool,
        chance: &mut impl Chance,
    ) -> String {
        let lore = &self.rules.lore;
        let mut patterns = match kind {
            FaithKind::Movement => lore.faiths.movements.clone(),
            FaithKind::Faith if is_sect => lore.faiths.sects.clone(),
            FaithKind::Faith => lore.faiths.faiths.clone(),
        };
        shuffle(chance, &mut patterns);
        let founder = lore.names.person(&cradle.record.name, Pronoun::They, |_| false, chance);
        let home = text::running(&self.society_in_public(cradle).name);
        let names = patterns.iter().map(|it| it.replace("{name}", &founder).replace("{society}", &home));
        let is_taken = |name: &str| taken(name) || self.faiths.iter().any(|it| text::same_name(&it.name, name));
        first_free(names, &format!("The New {kind}"), is_taken)
    }
}
