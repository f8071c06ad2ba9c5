//! The footnotes of an article. A mark may stand in one section and its note in another, though each is parsed alone.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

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
        Self { written: sections.flat_map(notes).map(|(label, _)| label).collect(), ..Self::default() }
    }

    /// An empty note for each of a section's marks that has one somewhere, since the parser knows no mark without its note.
    pub(super) fn blanks_for(&self, section: &str) -> String {
        let written = marks(section).filter(|label| self.written.contains(&label.to_lowercase()));
        written.map(|label| format!("[^{label}]:\n")).collect()
    }

    pub(super) fn mark(&mut self, label: &str) -> String {
        let next = self.numbers.len() + 1;
        let number = self.numbers.entry(label.to_lowercase()).or_insert(next).to_string();
        number.bytes().filter_map(|digit| RAISED_DIGITS.chars().nth(usize::from(digit - b'0'))).collect()
    }
}

/// Takes out the notes that no mark leads to. Among the sections that a player knows, these belong to secret ones.
pub fn drop_unmarked(sections: &mut [&mut String]) {
    let found: Vec<_> = sections.iter().map(|text| notes(text)).collect();
    let mut unmarked: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut read = Vec::new();
    for (text, notes) in sections.iter().zip(&found) {
        notes.iter().for_each(|(label, place)| unmarked.entry(label).or_default().push(&text[place.clone()]));
        read.extend(between(text, notes.iter()));
    }
    while let Some(text) = read.pop() {
        read.extend(marks(text).filter_map(|label| unmarked.remove(&*label.to_lowercase())).flatten());
    }
    let unmarked: HashSet<String> = unmarked.into_keys().map(String::from).collect();
    for (text, notes) in sections.iter_mut().zip(&found) {
        let rest: String = between(text, notes.iter().filter(|(label, _)| unmarked.contains(label))).concat();
        **text = rest.trim_end().into();
    }
}

/// With its label, and its place in the text.
type Note = (String, Range<usize>);

/// None is within another.
fn notes(text: &str) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    if text.contains("[^") {
        for (event, place) in Parser::new_ext(text, Options::ENABLE_FOOTNOTES).into_offset_iter() {
            if let Event::Start(Tag::FootnoteDefinition(label)) = event
                && notes.last().is_none_or(|(_, last)| last.end <= place.start)
            {
                notes.push((label.to_lowercase(), place));
            }
        }
    }
    notes
}

fn marks(text: &str) -> impl Iterator<Item = &str> {
    text.split("[^").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0))
}

fn between<'t, 'n>(text: &'t str, notes: impl Iterator<Item = &'n Note>) -> Vec<&'t str> {
    let mut from = 0;
    let mut pieces: Vec<_> =
        notes.map(|(_, place)| &text[std::mem::replace(&mut from, place.end)..place.start]).collect();
    pieces.push(&text[from..]);
    pieces
}
