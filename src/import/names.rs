//! Finds what a name in a table means, in a time that does not grow with the campaign.

use std::cell::Cell;
use std::collections::HashMap;

use crate::world::reading::{self, bare};
use crate::world::{Refusal, SocietyId, World, text};

/// A suggestion compares a name with every other, and a report shows only the first few.
const MOST_SUGGESTIONS: usize = 20;

pub struct NameIndex<'a, T> {
    /// "a player", and so on.
    what: &'static str,
    names: Vec<&'a str>,
    /// Tried in turn: the names as they are compared everywhere, and then without accents and punctuation.
    by_key: HashMap<String, Vec<T>>,
    by_letters: HashMap<String, Vec<T>>,
    suggested: Cell<usize>,
}

impl<'a, T: Copy> NameIndex<'a, T> {
    pub fn new(what: &'static str, known: impl Iterator<Item = (&'a str, T)>) -> Self {
        let mut index = Self {
            what,
            names: Vec::new(),
            by_key: HashMap::new(),
            by_letters: HashMap::new(),
            suggested: Cell::new(0),
        };
        for (name, bearer) in known {
            index.names.push(name);
            index.by_key.entry(text::name_key(name)).or_default().push(bearer);
            index.by_letters.entry(bare(name)).or_default().push(bearer);
        }
        index.by_letters.remove("");
        index
    }

    /// Adds other names, each of which counts only where no present name is like it.
    fn or_by(mut self, others: impl Iterator<Item = (&'a str, T)>) -> Self {
        let others = Self::new(self.what, others.filter(|(name, _)| !name.is_empty()));
        for (own, other) in [(&mut self.by_key, others.by_key), (&mut self.by_letters, others.by_letters)] {
            for (key, bearers) in other {
                own.entry(key).or_insert(bearers);
            }
        }
        self
    }

    pub fn bearers(&self, typed: &str) -> &[T] {
        self.by_key.get(&text::name_key(typed)).or_else(|| self.by_letters.get(&bare(typed))).map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, typed: &str) -> Result<T, Refusal> {
        match self.bearers(&text::line(typed)?) {
            [one] => Ok(*one),
            [] => {
                let suggests = self.suggested.replace(self.suggested.get() + 1) < MOST_SUGGESTIONS;
                Err(reading::unknown(self.what, typed, self.names.iter().copied().take_while(|_| suggests)))
            }
            _ => Err(Refusal::new(format!("More than one is called {}.", text::quoted(typed)), "Rename one of them.")),
        }
    }
}

/// The campaign's societies, by their present, full or first names.
pub fn societies(world: &World) -> NameIndex<'_, SocietyId> {
    let all = || world.societies.iter();
    NameIndex::new("a society of this campaign", all().map(|society| (society.name.as_str(), society.id)))
        .or_by(all().map(|society| (society.style.as_str(), society.id)))
        .or_by(all().map(|society| (society.record.name.as_str(), society.id)))
}
