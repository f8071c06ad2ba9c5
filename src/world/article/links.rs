//! `[[Name]]` and `[[Name|words]]` in the source of a text. They are found wherever they stand, even where Markdown
//! would not take them for links, so that no secret name is left behind in a table, in code or in raw HTML.

use std::borrow::Cow;
use std::ops::Range;

use crate::world::text;

/// In bytes: room for a name and as many words.
const LONGEST_LINK: usize = 8 * text::LONGEST_NAME;
const PICTURE_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "svg", "bmp"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WikiLink<'a> {
    /// In bytes, with the brackets.
    pub range: Range<usize>,
    pub name: &'a str,
    pub words: Option<&'a str>,
}

impl<'a> WikiLink<'a> {
    /// From what stands between the brackets. In a table, people write the bar as `\|`.
    pub(super) fn of(inner: &'a str, bar: char, range: Range<usize>) -> Self {
        let (name, words) = inner.split_once(bar).unwrap_or((inner, ""));
        Self { range, name: name.trim_end_matches('\\').trim(), words: Some(words.trim()).filter(|it| !it.is_empty()) }
    }

    /// What the reader sees.
    pub fn shown(&self) -> &'a str {
        self.words.unwrap_or(without_heading(self.name))
    }

    pub(super) fn names_a_picture(&self) -> bool {
        let ending = self.name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
        ending.is_some_and(|ending| PICTURE_ENDINGS.contains(&ending.as_str()))
    }
}

/// From left to right. `![[harbour.png]]` is a picture, and no link.
pub fn scan(text: &str) -> Vec<WikiLink<'_>> {
    let mut links = with_pictures(text);
    links.retain(|link| !(link.names_a_picture() && text[..link.range.start].ends_with('!')));
    links
}

pub(super) fn with_pictures(text: &str) -> Vec<WikiLink<'_>> {
    let mut links = Vec::new();
    let mut reached = 0;
    for (close, _) in text.match_indices("]]") {
        let open = text[reached..close].rfind("[[").map(|at| reached + at);
        reached = close + 2;
        let Some(open) = open.filter(|open| !text[..*open].ends_with('\\')) else { continue };
        let inner = &text[open + 2..close];
        let link = WikiLink::of(inner, '|', open..reached);
        if !link.name.is_empty() && inner.len() <= LONGEST_LINK && !inner.contains("\n\n") {
            links.push(link);
        }
    }
    links
}

/// The text with each link that `change` has something else for replaced by that.
pub fn rewrite(text: &str, change: impl FnMut(&WikiLink) -> Option<String>) -> String {
    replace(text, scan(text), change)
}

pub(super) fn replace(text: &str, links: Vec<WikiLink>, mut change: impl FnMut(&WikiLink) -> Option<String>) -> String {
    let mut changed = String::with_capacity(text.len());
    let mut reached = 0;
    for link in links {
        if let Some(instead) = change(&link) {
            changed.extend([&text[reached..link.range.start], &instead]);
            reached = link.range.end;
        }
    }
    changed + &text[reached..]
}

/// A link as one types it.
pub fn typed(name: &str, words: Option<&str>) -> String {
    let name = without_marks(name);
    match words.filter(|words| *words != name) {
        Some(words) => format!("[[{name}|{words}]]"),
        None => format!("[[{name}]]"),
    }
}

/// What a name is looked up by. "the drowned god" and "Drowned God#Rites" both find The Drowned God.
pub fn key(name: &str) -> String {
    let key = accented_key(name);
    if key.is_ascii() { key } else { text::fold(&key) }
}

/// The same, but that it tells Sél from Sel.
pub fn accented_key(name: &str) -> String {
    let mut key = text::name_key(&without_marks(without_heading(name)));
    if key.starts_with("the ") {
        key.drain(.."the ".len());
    }
    key
}

/// Without what a link cannot hold.
fn without_marks(name: &str) -> Cow<'_, str> {
    const MARKS: [char; 3] = ['[', ']', '|'];
    if name.contains(MARKS) { name.replace(MARKS, "").into() } else { name.into() }
}

/// "Legion #5" and "C#" are whole names.
fn without_heading(name: &str) -> &str {
    match name.split_once('#') {
        Some((page, heading)) if !page.is_empty() && !page.ends_with(' ') && !heading.is_empty() => page,
        _ => name,
    }
}
