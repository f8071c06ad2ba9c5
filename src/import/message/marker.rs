//! What stands at the head of an item in a list: "2.", "(b)", "Action II", "Thirdly," or a bullet.

use super::lexicon::{letter, number, ordinal, roman, words};
use super::line::Line;
use super::mail::take_speaker;
use super::pattern;
use super::vocabulary::Vocabulary;
use crate::world::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// "Action 2", "Second order".
    Named,
    Digits,
    Roman,
    Letter,
    Ordinal,
    Bullet,
}

#[derive(Clone, Debug)]
pub struct Marker<'a> {
    pub style: Style,
    /// None for a bullet, or for "Finally".
    pub number: Option<u32>,
    /// The second number of "Actions 1 and 2".
    pub through: Option<u32>,
    /// The mark after the number, or the bullet. It tells a list from one within it.
    pub mark: Option<char>,
    /// The "Secret" of "Secret action 2".
    pub before: &'a str,
    pub rest: &'a str,
}

pattern!(BULLET, r"^(?:[-–—*+o]\s+|[•·▪▫◦‣●○■□►▶→➤➜✦★☐🔹🔸]\x{fe0f}?\s*|->\s*)(?:\[[ xX]\]\s*)?");
pattern!(
    NUMBERED,
    r"^(#\s?|[(\[])?(\d{1,3})(?:(?:[-–]|\s?[&+]\s?)(\d)\b)?(\.\)|\.-|[.):\]/,]|\s*[-–—](?:\s|$)|\s|$)\s*"
);
pattern!(TAG, r"^(?:[(\[][^()\[\]\d]{1,30}[)\]]|[A-Za-z]+\b)[\s:–—-]*");
pattern!(LETTERED, r"^[(\[]?([A-Za-z]{1,4})(\.\)|[)\]]|[.:](?:\s|$))\s*");
pattern!(
    NAMED,
    r"(?i)^([a-z]+)\.?\s*(?:#\s*|no\.?\s+|nr\.?\s*|number\s+)?(?:(\d{1,3})|\b([a-z]{1,6}))\b(?:(?:[-–]|\s*(?:and|[&+])\s*)(\d)\b|\s*(?:of|/)\s*\d+)?"
);
pattern!(
    RANKED,
    r"(?i)^(?:and\s+)?(?:(?:for|as)\s+)?(?:(?:my|our|the)\s+)?([a-z0-9]+)((?:\s+(?:of all|off|up)\b)?)(?:\s+([a-z]+))?"
);

pub fn without_bullet(line: &str) -> Option<&str> {
    BULLET.find(line).map(|bullet| &line[bullet.end()..])
}

pub fn number_at_start(line: &str) -> Option<u32> {
    numbered(line)?.number
}

/// Also without a bullet.
pub fn without_number(line: &str) -> &str {
    numbered(line).or_else(|| lettered(line)).map(|marker| marker.rest).or(without_bullet(line)).unwrap_or(line)
}

impl Vocabulary {
    /// The number at the head of a declared order's text.
    pub fn number_of(&self, order: &str) -> Option<u32> {
        let mut first = Line::new(order, 0..order.find('\n').unwrap_or(order.len()));
        take_speaker(&mut first, self);
        self.marker(&first.plain)?.number
    }

    pub fn marker<'a>(&self, line: &'a str) -> Option<Marker<'a>> {
        let unbulleted = without_bullet(line);
        let line_proper =
            unbulleted.unwrap_or(line).trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric());
        let line_proper = line_proper.trim_start();
        let counted = match numbered(line_proper) {
            // "- 2 ships" is a bullet.
            Some(marker) if unbulleted.is_some() && marker.mark.is_none() => None,
            Some(marker) => Some(self.named(marker.rest).filter(|it| it.number == marker.number).unwrap_or(marker)),
            None => (self.named(line_proper).or_else(|| lettered(line_proper)))
                .or_else(|| self.ranked(line_proper))
                .or_else(|| self.numbered_secret(line_proper)),
        };
        counted.or_else(|| Some(Marker { mark: line.chars().next(), ..Marker::new(Style::Bullet, None, unbulleted?) }))
    }

    fn named<'a>(&self, line: &'a str) -> Option<Marker<'a>> {
        let line = line.strip_prefix('[').unwrap_or(line);
        let starts = [0].into_iter().chain(line.match_indices(' ').take(3).map(|(at, _)| at + 1));
        starts.into_iter().find_map(|start| {
            let (before, named) = line.split_at(start);
            let found = NAMED.captures(named).filter(|it| self.is(Phrase::Order, &words(&it[1])))?;
            let count = found.get(2).or(found.get(3))?.as_str();
            let capital = Some(count).filter(|it| it.starts_with(char::is_uppercase));
            let is_word = found.get(3).is_some() && ordinal(count).is_none() && !found[1].eq_ignore_ascii_case("no");
            let cardinal = number(count).filter(|_| is_word || found.get(2).is_some());
            let number = cardinal.or_else(|| roman(count)).or_else(|| letter(capital?))?;
            let rest = &named[found[0].len()..];
            let told = [" is to ", " will be to "].iter().find_map(|it| rest.strip_prefix(it));
            let is_set_off = told.is_some()
                || rest.trim_start_matches(' ').chars().next().is_none_or(|c| ":.)]-–—(=[,\t".contains(c));
            // "Move 2 armies" is no second move.
            let is_counted =
                found[1].eq_ignore_ascii_case("action") || rest.trim_start().starts_with(char::is_uppercase);
            let goes_on = found.get(2).is_some() && before.is_empty() && is_counted && !is_about_an_order(rest);
            let is_heading = before.is_empty() || self.is_heading(before);
            let through = found.get(4).and_then(|it| it.as_str().parse().ok());
            let marker = Marker {
                before,
                through,
                ..Marker::new(Style::Named, Some(number), after_marks(told.unwrap_or(rest)))
            };
            (is_heading && (is_set_off || goes_on)).then_some(marker)
        })
    }

    /// "(secret) 3. Bribe the pilots".
    fn numbered_secret<'a>(&self, line: &'a str) -> Option<Marker<'a>> {
        let before = TAG.find(line)?.as_str();
        let marker = numbered(&line[before.len()..]).filter(|it| matches!(it.mark, Some('.' | ')' | ':')))?;
        (!marker.rest.is_empty() && self.speaks_of_secrecy(&words(before))).then_some(Marker { before, ..marker })
    }

    fn ranked<'a>(&self, line: &'a str) -> Option<Marker<'a>> {
        let found = RANKED.captures(line)?;
        let rank = found[1].to_lowercase();
        let end = found.get(2)?.end();
        let number = ordinal(&rank);
        if number.is_none() && !["next", "finally", "lastly", "last", "final", "also"].contains(&rank.as_str()) {
            return None;
        }
        if found.get(3).is_some_and(|noun| self.is(Phrase::Order, &words(noun.as_str()))) {
            let rest = after_marks(&line[found[0].len()..]);
            let rest = ["is to ", "is ", "will be to "].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest);
            return Some(Marker::new(Style::Named, number, after_marks(rest)));
        }
        let rest = &line[end..];
        let has_subject = found.get(3).is_some_and(|it| ["we", "i"].contains(&it.as_str().to_lowercase().as_str()));
        let is_set_off = rest.trim_start_matches(' ').starts_with([',', ':', '-', '–', '—', '.', ')', '\t']);
        let counts = is_set_off || has_subject || rank.ends_with("ly");
        let rest = after_marks(rest);
        (counts && !self.opens_with(Phrase::Talk, &words(rest))).then(|| Marker::new(Style::Ordinal, number, rest))
    }
}

impl<'a> Marker<'a> {
    fn new(style: Style, number: Option<u32>, rest: &'a str) -> Self {
        Self { style, number, through: None, mark: None, before: "", rest }
    }
}

/// "Action 1 is secret" speaks of an order, and does not start one.
fn is_about_an_order(rest: &str) -> bool {
    const VERBS: [&str; 14] = [
        "is", "was", "are", "should", "will", "must", "has", "can", "and", "succeeds", "fails", "works", "needs",
        "stays",
    ];
    !rest.starts_with(' ')
        || rest.split_whitespace().next().is_some_and(|word| VERBS.contains(&word.trim_matches([',', '.'])))
}

fn after_marks(rest: &str) -> &str {
    rest.trim_start_matches([':', '.', ')', ']', '-', '–', '—', '=', ',', ' ', '\t'])
}

fn numbered(line: &str) -> Option<Marker<'_>> {
    let found = NUMBERED.captures(line)?;
    let rest = &line[found[0].len()..];
    let mark = found[4].trim().chars().next().or(found.get(1).and_then(|it| it.as_str().chars().next()));
    // "1.5", "10:30" and "2/4" are numbers of other sorts.
    if rest.starts_with(|c: char| c.is_ascii_digit()) && !found[0].ends_with(char::is_whitespace) {
        return None;
    }
    let through = found.get(3).and_then(|it| it.as_str().parse().ok());
    Some(Marker { mark, through, ..Marker::new(Style::Digits, found[2].parse().ok(), after_marks(rest)) })
}

fn lettered(line: &str) -> Option<Marker<'_>> {
    let found = LETTERED.captures(line)?;
    let count = &found[1];
    let rest = &line[found[0].len()..];
    let (style, number) = roman(count).map(|it| (Style::Roman, it)).or(letter(count).map(|it| (Style::Letter, it)))?;
    Some(Marker { mark: found[2].chars().next(), ..Marker::new(style, Some(number), rest) })
}
