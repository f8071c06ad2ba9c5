//! One order of a message, with all that was read from it or guessed.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::world::{
    AttrKey, EventId, FaithId, Label, Modifier, ProjectId, ProvinceId, Skill, SocietyId, Subject, Task,
};

/// What is None or empty was not given, and comes from the preset.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// Among the reading's.
    pub lines: Range<usize>,
    /// Those lines, exactly.
    pub text: String,
    /// The one that the player gave it.
    pub number: Option<u32>,
    pub actor: Subject,
    /// A preset's key.
    pub preset: String,
    pub title: String,
    pub target: Option<SocietyId>,
    pub place: Option<ProvinceId>,
    /// The name of an army or fleet other than the main one.
    pub army: Option<String>,
    pub faith: Option<FaithId>,
    pub skill: Option<Skill>,
    pub task: Option<Task>,
    pub improves: Vec<AttrKey>,
    pub risks: Vec<AttrKey>,
    pub modifiers: Vec<Modifier>,
    pub slots: u32,
    pub secret: Option<bool>,
    pub secret_result: bool,
    /// The rounds of the project that it begins, and which of them this is.
    pub over: u32,
    pub part: u32,
    pub continues: Option<ProjectId>,
    pub supports: Option<Link>,
    pub condition: Option<Wait>,
    /// What the player did not plainly say.
    pub guesses: BTreeSet<Label>,
    /// Each with the field that it is about.
    pub warnings: Vec<(Label, String)>,
    pub unknown_labels: Vec<String>,
    pub is_left_out: bool,
}

/// Another action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// Of the same message, by its first line.
    Order(usize),
    Event(EventId),
}

/// A condition, which may be on an order that is not declared yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    Succeeds(Link),
    Fails(Link),
    Words(String),
}

impl Order {
    pub(super) fn new(lines: Range<usize>, text: &str, actor: Subject) -> Self {
        Self {
            lines,
            text: text.into(),
            number: None,
            actor,
            preset: String::new(),
            title: String::new(),
            target: None,
            place: None,
            army: None,
            faith: None,
            skill: None,
            task: None,
            improves: Vec::new(),
            risks: Vec::new(),
            modifiers: Vec::new(),
            slots: 1,
            secret: None,
            secret_result: false,
            over: 1,
            part: 1,
            continues: None,
            supports: None,
            condition: None,
            guesses: BTreeSet::new(),
            warnings: Vec::new(),
            unknown_labels: Vec::new(),
            is_left_out: false,
        }
    }
}
