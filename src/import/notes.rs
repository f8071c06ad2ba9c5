//! What an entry of a table adds to the GM's notes.

use std::collections::{HashMap, HashSet};

use super::cell::clean;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub text: String,
    /// The heading and value of each cell that has no place of its own.
    pub extras: Vec<(String, String)>,
}

impl Notes {
    /// Adds to the notes that there are. An extra takes the place of the line that an earlier import left.
    pub fn added_to(&self, old: &str) -> String {
        let mut lines: Vec<String> = old.lines().map(Into::into).collect();
        let cleaned = clean(old);
        let known: HashSet<_> = cleaned.lines().map(str::trim).collect();
        lines.extend(self.text.lines().filter(|line| !known.contains(line.trim())).map(Into::into));
        let mut labelled = HashMap::new();
        for (at, line) in lines.iter().enumerate().rev() {
            // A heading may hold a colon of its own, as with an order's title.
            labelled.extend(line.match_indices(": ").take(4).map(|(end, _)| (line[..end].to_owned(), at)));
        }
        for (heading, value) in self.joined() {
            let line = format!("{heading}: {}", value.replace('\n', " / "));
            match labelled.get(heading) {
                Some(&at) => lines[at] = line,
                None => lines.push(line),
            }
        }
        if lines.iter().map(String::as_str).eq(old.lines()) { old.into() } else { lines.join("\n") }
    }

    /// The extras with one line to a heading, in the order in which the headings first come.
    fn joined(&self) -> Vec<(&String, String)> {
        let mut joined: Vec<(&String, String)> = Vec::new();
        let mut places = HashMap::new();
        for (heading, value) in &self.extras {
            let at = *places.entry(heading).or_insert(joined.len());
            match joined.get_mut(at) {
                Some((_, values)) => values.extend(["; ", value]),
                None => joined.push((heading, value.clone())),
            }
        }
        joined
    }
}
