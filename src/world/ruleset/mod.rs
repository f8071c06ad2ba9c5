//! A campaign's own copy of the rule tables.

use serde::{Deserialize, Serialize};

use super::{AttrKey, EventKind, Refusal};
use crate::fudge::Ladder;

/// What the rules use an attribute for, whatever it is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Power,
    Authority,
    Consent,
    Scope,
    Economy,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ruleset {}

impl Ruleset {
    /// The attribute in use that has a role.
    pub fn key_of(&self, _role: Role) -> Option<&AttrKey> {
        None
    }

    /// The keys of the attributes in use, in the order of the sheet.
    pub fn keys(&self) -> impl Iterator<Item = &AttrKey> {
        [].iter()
    }

    /// An attribute's name, Force and Size too.
    pub fn name_of(&self, key: &AttrKey) -> String {
        key.to_string()
    }

    pub fn ladder_of(&self, _key: &AttrKey) -> Ladder {
        Ladder::Level
    }

    /// An attribute in use, or Force or Size, by its key or name in any letter case.
    pub fn find_key(&self, typed: &str) -> Result<AttrKey, Refusal> {
        Ok(typed.into())
    }

    /// The label of a preset, disaster or non-player event.
    pub fn topic_label(&self, _kind: EventKind, topic: &str) -> String {
        topic.into()
    }

    /// The rounds of respite after a juncture.
    pub fn respite(&self) -> u32 {
        3
    }
}
