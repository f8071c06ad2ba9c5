//! The footnotes of an article. A mark may stand in one section and its note in another, though each is parsed alone.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{Event, Options, Parser, Tag};

pub(super) const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// By their labels, in lower case.
#[derive(Default)]
pub struct Footnotes {
    written: HashSet<String>,
    /// In the order in which they were met.
    numbers: HashMap<String, usize>,
}

impl Footnotes {
    pub fn among<'a>(sections: impl Iterator<Item = &'a str>) -> Self {
        let events =
            sections.filter(|it| it.contains("[^")).flat_map(|it| Parser::new_ext(it, Options::ENABLE_FOOTNOTES));
        let written = events.filter_map(|event| match event {
            Event::Start(Tag::FootnoteDefinition(label)) => Some(label.to_lowercase()),
            _ => None,
        });
        Self { written: written.collect(), ..Self::default() }
    }

    /// An empty note for each of a section's marks that has one somewhere, since the parser knows no mark without its note.
    pub(super) fn blanks_for(&self, section: &str) -> String {
        let labels = section.split("[^").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        labels
            .filter(|label| self.written.contains(&label.to_lowercase()))
            .map(|label| format!("[^{label}]:\n"))
            .collect()
    }

    pub(super) fn mark(&mut self, label: &str) -> String {
        let next = self.numbers.len() + 1;
        let number = self.numbers.entry(label.to_lowercase()).or_insert(next).to_string();
        number.bytes().filter_map(|digit| RAISED_DIGITS.chars().nth(usize::from(digit - b'0'))).collect()
    }
}
