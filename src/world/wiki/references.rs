//! The links and pictures in the source of a text, found so that they can be pointed elsewhere.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::inert;
use crate::world::article::links;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `[[Name]]`
    Name,
    /// `[words](folder/note.md)`
    Path,
    /// `![words](harbour.png)` or `![[harbour.png]]`
    Picture,
}

#[derive(Clone, Debug)]
pub struct Reference<'a> {
    pub form: Form,
    /// As it was typed.
    pub source: &'a str,
    pub target: String,
    /// What a reader sees of a link, or a picture's caption.
    pub words: String,
}

pub enum Piece<'a> {
    Text(&'a str),
    Reference(Reference<'a>),
}

/// The whole text, from left to right.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let named = links::scan(text).into_iter().map(|link| {
        let (target, words) = (link.name.into(), link.shown().into());
        (link.range.clone(), Reference { form: Form::Name, source: &text[link.range], target, words })
    });
    let mut found: Vec<_> = named.collect();
    let starts: Vec<usize> = found.iter().map(|(range, _)| range.start).collect();
    // `![[Varn]]` is a link after an exclamation mark.
    let is_named =
        |range: &Range<usize>| text[range.clone()].starts_with('!') && starts.binary_search(&(range.start + 1)).is_ok();
    found.extend(paths_and_pictures(text).into_iter().filter(|(range, _)| !is_named(range)));
    found.sort_by_key(|(range, _)| range.start);
    let mut pieces = Vec::new();
    let mut reached = 0;
    for (range, reference) in found {
        if range.start >= reached {
            pieces.extend([Piece::Text(&text[reached..range.start]), Piece::Reference(reference)]);
            reached = range.end;
        }
    }
    pieces.push(Piece::Text(&text[reached..]));
    pieces
}

/// The text with each reference that `change` has something else for replaced by that.
pub fn rewrite(text: &str, mut change: impl FnMut(&Reference) -> Option<String>) -> String {
    let written = |piece| match piece {
        Piece::Text(text) => String::from(text),
        Piece::Reference(it) => change(&it).unwrap_or_else(|| it.source.into()),
    };
    pieces(text).into_iter().map(written).collect()
}

/// A picture as one types it. Its address must hold no angle brackets.
pub fn picture(caption: &str, address: &str) -> String {
    let caption = inert::literal(caption);
    if address.contains([' ', '(', ')']) {
        format!("![{caption}](<{address}>)")
    } else {
        format!("![{caption}]({address})")
    }
}

impl Reference<'_> {
    /// "Varn" and "#Rites", from "Varn#Rites". "Legion #5" is a whole name.
    pub fn page_and_heading(&self) -> (&str, &str) {
        let at = self.target.find('#').filter(|at| !self.target[..*at].ends_with(' ') && at + 1 < self.target.len());
        self.target.split_at(at.unwrap_or(self.target.len()))
    }
}

fn paths_and_pictures(text: &str) -> Vec<(Range<usize>, Reference<'_>)> {
    let mut events = Parser::new_ext(text, Options::ENABLE_WIKILINKS | Options::ENABLE_FOOTNOTES).into_offset_iter();
    let mut found = Vec::new();
    while let Some((event, range)) = events.next() {
        let (form, link_type, target) = match event {
            Event::Start(Tag::Image { link_type, dest_url, .. }) => (Form::Picture, link_type, dest_url),
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. } | LinkType::Email, .. }) => continue,
            Event::Start(Tag::Link { link_type, dest_url, .. }) if !dest_url.contains(':') => {
                (Form::Path, link_type, dest_url)
            }
            _ => continue,
        };
        let mut words = String::new();
        let mut depth = 0_usize;
        for (inner, _) in events.by_ref() {
            match inner {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => words += &text,
                _ => words.push(' '),
            }
        }
        let Some(source) = text.get(range.clone()) else { continue };
        let words = match (form, link_type) {
            (_, LinkType::WikiLink { has_pothole: false }) => "",
            (Form::Picture, LinkType::WikiLink { .. }) if is_size(&words) => "",
            (Form::Picture, _) => words.rsplit_once('|').filter(|(_, last)| is_size(last)).map_or(&*words, |it| it.0),
            _ => &words,
        };
        let target = target.trim_end_matches('\\').trim().into();
        found.push((range, Reference { form, source, target, words: words.trim().into() }));
    }
    found
}

/// Obsidian keeps a picture's size with its caption, as in 300x200.
fn is_size(words: &str) -> bool {
    words.trim().chars().all(|it| it.is_ascii_digit() || it == 'x')
}
