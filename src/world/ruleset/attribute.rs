//! The attributes on a sheet, and the roles by which the rules find them.

use serde::{Deserialize, Serialize};

use super::{Ruleset, find, is_default, label_of};
use crate::fudge::Ladder;
use crate::words::{Words, words};
use crate::world::{AttrKey, Refusal, text};

words! {
    /// What the rules use an attribute for, whatever it is called.
    pub enum Role {
        Power = "power", "Power";
        Authority = "authority", "Authority";
        Consent = "consent", "Consent";
        Scope = "scope", "Scope";
        Economy = "economy", "Economy";
        /// The one role that many attributes may share.
        Tolerance = "tolerance", "Tolerance";
    }
}

words! {
    pub enum Group {
        /// Key persons and organisations have these too.
        Political = "political", "Political";
        Cultural = "cultural", "Cultural";
        Societal = "societal", "Societal";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attribute {
    pub key: AttrKey,
    pub name: String,
    pub group: Group,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    /// Off the sheets, though the past still names it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retired: bool,
}

words! {
    /// What is rated of each humanity.
    pub enum Aspect {
        Prevalence = "prevalence", "Prevalence";
        Diversity = "diversity", "Diversity";
        Tolerance = "tolerance", "Tolerance";
    }
}

/// A side of culture, such as Religion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Humanity {
    pub key: String,
    pub name: String,
    pub retired: bool,
    /// One for each [`Aspect`], in that order. They follow from the other fields.
    pub aspects: Vec<Attribute>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    key: String,
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    retired: bool,
}

impl From<Written> for Humanity {
    fn from(Written { key, name, retired }: Written) -> Self {
        let attribute = |aspect: &Aspect| Attribute {
            key: AttrKey::new(format!("{key}.{}", aspect.key())),
            name: format!("{name} {}", aspect.key()),
            group: Group::Cultural,
            role: (*aspect == Aspect::Tolerance).then_some(Role::Tolerance),
            retired,
        };
        let aspects = Aspect::ALL.iter().map(attribute).collect();
        Self { key, name, retired, aspects }
    }
}

impl Humanity {
    /// With its aspects made anew from its other fields.
    pub(super) fn derived(self) -> Self {
        Written::from(self).into()
    }
}

impl From<Humanity> for Written {
    fn from(Humanity { key, name, retired, .. }: Humanity) -> Self {
        Self { key, name, retired }
    }
}

impl Ruleset {
    pub(super) fn every_attribute(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.attributes.iter().chain(self.humanities.iter().flat_map(|humanity| &humanity.aspects))
    }

    /// The attributes in use, those of the humanities last.
    pub fn sheet(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.every_attribute().filter(|attribute| !attribute.retired)
    }

    pub fn group(&self, group: Group) -> impl Iterator<Item = &Attribute> + Clone {
        self.sheet().filter(move |attribute| attribute.group == group)
    }

    /// The keys of the attributes in use, in the order of the sheet.
    pub fn keys(&self) -> impl Iterator<Item = &AttrKey> {
        self.sheet().map(|attribute| &attribute.key)
    }

    /// By its key, even if it is retired.
    pub fn attribute(&self, key: &AttrKey) -> Option<&Attribute> {
        self.every_attribute().find(|attribute| attribute.key == *key)
    }

    /// The attribute in use that has a role.
    pub fn key_of(&self, role: Role) -> Option<&AttrKey> {
        self.keys_of(role).next()
    }

    pub fn keys_of(&self, role: Role) -> impl Iterator<Item = &AttrKey> {
        self.sheet().filter(move |attribute| attribute.role == Some(role)).map(|attribute| &attribute.key)
    }

    /// An attribute's name, Force and Size too.
    pub fn name_of(&self, key: &AttrKey) -> String {
        match (self.attribute(key), any_humanity(key)) {
            (Some(attribute), _) => attribute.name.clone(),
            (None, Some(aspect)) => format!("any {aspect}"),
            (None, None) => label_of(key.as_str()),
        }
    }

    pub fn ladder_of(&self, key: &AttrKey) -> Ladder {
        if self.key_of(Role::Scope) == Some(key) { Ladder::Scope } else { Ladder::Level }
    }

    /// An attribute in use, or Force or Size, by its key or name in any letter case.
    pub fn find_key(&self, typed: &str) -> Result<AttrKey, Refusal> {
        if let Some(key) = [AttrKey::FORCE, AttrKey::SIZE].into_iter().find(|key| text::same_name(key.as_str(), typed))
        {
            return Ok(key);
        }
        find("an attribute", typed, self.sheet(), |attribute| [attribute.key.as_str(), &attribute.name])
            .map(|attribute| attribute.key.clone())
    }

    /// What an entry in a table's list stands for: one attribute, none if it is retired, or several for `*.tolerance`.
    pub fn expand(&self, entry: &AttrKey) -> Vec<AttrKey> {
        match any_humanity(entry) {
            Some(aspect) => {
                let in_use = self.humanities.iter().filter(|humanity| !humanity.retired);
                in_use.map(|humanity| humanity.aspects[aspect as usize].key.clone()).collect()
            }
            None if is_military(entry) || self.keys().any(|key| key == entry) => vec![entry.clone()],
            None => Vec::new(),
        }
    }
}

pub fn is_military(key: &AttrKey) -> bool {
    *key == AttrKey::FORCE || *key == AttrKey::SIZE
}

/// The aspect that an entry such as `*.tolerance` names.
pub(super) fn any_humanity(entry: &AttrKey) -> Option<Aspect> {
    Aspect::from_word(entry.as_str().strip_prefix("*.")?)
}
