//! What a group of fields holds, beside what each was typed over.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::gui::screen::Place;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub title: String,
    /// Not a `Place`, so that a version of Annals that lacks this place still reads the words.
    place: Value,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub kind: Kind,
    /// What the field held before the GM came to it.
    pub base: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    /// Text that waits for a button.
    Words,
    /// Text that goes into the campaign on a pause.
    SelfSaving,
    /// A pick or a tick, as JSON. It is kept only along with words.
    Choice,
}

pub(super) fn same(a: &str, b: &str) -> bool {
    a.trim() == b.trim()
}

impl Entry {
    pub fn is_changed(&self) -> bool {
        !same(&self.base, &self.text)
    }

    pub fn is_typing(&self) -> bool {
        self.kind != Kind::Choice && self.is_changed() && !self.text.trim().is_empty()
    }
}

impl Draft {
    pub(super) fn new(title: String, place: Option<&Place>) -> Self {
        Self { title, place: json!(place), entries: Vec::new() }
    }

    /// Where its fields are, unless it can no longer go back to them.
    pub fn place(&self) -> Option<Place> {
        Place::deserialize(&self.place).ok()
    }

    pub(super) fn set_place(&mut self, place: &Place) {
        self.place = json!(place);
    }

    /// The name and the text of each field that holds typing.
    pub fn words(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().filter(|entry| entry.is_typing()).map(|entry| (&*entry.name, &*entry.text))
    }

    /// Whether a field of this kind has been changed.
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.entries.iter().any(|entry| entry.kind == kind && entry.is_changed())
    }

    /// What is worth keeping, if any of it is words.
    pub(super) fn typed(&self) -> Option<Self> {
        self.words().next()?;
        let entries = self.entries.iter().filter(|entry| entry.kind == Kind::Choice || entry.is_changed());
        Some(Self { title: self.title.clone(), place: self.place.clone(), entries: entries.cloned().collect() })
    }

    pub(super) fn mark_saved(&mut self) {
        for entry in self.entries.iter_mut().filter(|entry| entry.kind == Kind::SelfSaving) {
            entry.base.clone_from(&entry.text);
        }
    }
}
