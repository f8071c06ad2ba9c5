//! Names from an export: tidied, made up where there is none, and told apart where they repeat.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::chance::Seeded;
use crate::geography::{Point, invent_name};

/// In letters. The rest of a longer name is dropped.
const LONGEST: usize = 100;

/// The names of one kind of thing.
pub struct Names {
    /// Those that the export gives to anything, and those given out since, by their keys.
    taken: HashSet<String>,
    /// Where the first of each name lies, and how many bear it so far.
    bearers: HashMap<String, (Point, usize)>,
    changed: Vec<String>,
    /// The latest from the export, which a new one is to sound like.
    latest: String,
    chance: Seeded,
}

/// On one line. Empty if it has no letter or digit.
pub fn tidied(name: &Value) -> String {
    let name = name.as_str().map_or_else(|| name.as_number().map(ToString::to_string).unwrap_or_default(), Into::into);
    let words: Vec<_> =
        name.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty()).collect();
    let name: String = words.join(" ").nfc().take(LONGEST).collect();
    if key(&name).is_empty() { String::new() } else { name.trim_end().into() }
}

/// Two names with the same letters are too alike to be typed apart.
fn key(name: &str) -> String {
    name.nfkc().filter(|it| it.is_alphanumeric()).flat_map(char::to_uppercase).collect()
}

impl Names {
    pub fn new<'a>(given: impl Iterator<Item = &'a Value>) -> Self {
        let taken = given.map(|name| key(&tidied(name))).collect();
        Self { taken, bearers: HashMap::new(), changed: Vec::new(), latest: String::new(), chance: Seeded::new(0) }
    }

    /// The first to bear a name keeps it. The next is called for the way that it lies from there, or is numbered.
    pub fn give(&mut self, given: &Value, at: Point) -> String {
        let name = tidied(given);
        if name.is_empty() {
            return self.invent(&self.latest.clone());
        }
        self.latest.clone_from(&name);
        let (first, count) = self.bearers.entry(key(&name)).or_insert((at, 0));
        *count += 1;
        if *count == 1 {
            return name;
        }
        let (east, south) = (at[0] - first[0], at[1] - first[1]);
        let side = match (east.abs() > south.abs(), east > 0.0, south > 0.0) {
            (true, true, _) => "East",
            (true, false, _) => "West",
            (false, _, true) => "South",
            (false, _, false) => "North",
        };
        let mut other = format!("{side} {name}");
        if self.taken.contains(&key(&other)) {
            other = format!("{name} {count}");
        }
        while !self.taken.insert(key(&other)) {
            *count += 1;
            other = format!("{name} {count}");
        }
        self.changed.push(other.clone());
        other
    }

    pub fn invent(&mut self, like: &str) -> String {
        let name = invent_name(like, |name| self.taken.contains(&key(name)), &mut self.chance);
        self.taken.insert(key(&name));
        name
    }

    /// `kind` is "towns", and so on.
    pub fn warning(&self, kind: &str) -> Option<String> {
        let (first, more) = self.changed.split_at(self.changed.len().min(4));
        let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
        (!first.is_empty())
            .then(|| format!("Some {kind} had the name of another, and are now {}{more}.", first.join(", ")))
    }
}
