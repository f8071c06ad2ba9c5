//! Finds the names of societies and persons in the text, for the index, the links and the small capitals.

use std::collections::{BTreeMap, HashMap, HashSet};

use aho_corasick::{AhoCorasick, MatchKind};

use super::document::{Block, Name, Span, Style, Text};
use super::prose::{self, capitalised, curled};
use super::record::{Record, grouped, is_open};
use super::setting::running;
use crate::world::*;

/// Somebody who has borne a name.
#[derive(Clone)]
struct Bearer {
    subject: Subject,
    since: Round,
    secrecy: Secrecy,
    heading: Name,
}

pub struct Cast {
    finder: Option<AhoCorasick>,
    /// For each of the finder's patterns, earliest first.
    bearers: Vec<Vec<Bearer>>,
    headings: HashMap<Subject, Name>,
}

impl Cast {
    pub fn of(record: &Record) -> Self {
        let history = record.history;
        let societies =
            history.societies.iter().map(|it| (it.id.into(), it.name.as_str(), it.first_round, &it.secrecy));
        let persons = history.persons.iter().map(|it| (it.id.into(), it.name.as_str(), it.first_round, &it.secrecy));
        let renamed = history.facts.iter().filter_map(|fact| match &fact.detail {
            Detail::Name(name) => Some((fact.subject, name.as_str(), fact.first_round, &fact.secrecy)),
            _ => None,
        });
        let mut names: Vec<(Subject, &str, Round, &Secrecy)> = societies.chain(persons).chain(renamed).collect();
        names.sort_by_key(|(_, _, since, _)| *since);
        let sharers = grouped(names.iter().map(|(subject, name, ..)| (*name, *subject)));
        let (mut patterns, mut headings): (BTreeMap<String, Vec<Bearer>>, _) = (BTreeMap::new(), HashMap::new());
        for &(subject, name, since, secrecy) in &names {
            let is_shared = sharers[name].iter().any(|other| *other != subject);
            let mark = subject.person().filter(|_| is_shared).map(|person| distinction(record, person));
            let heading = Name(format!("{}{}", inverted(&curled(name)), mark.unwrap_or_default()).into());
            headings.insert(subject, heading.clone());
            let forms: HashSet<String> =
                [name.into(), running(name), capitalised(name)].map(|form: String| curled(&form)).into();
            for form in forms.into_iter().filter(|form| form.len() > 1) {
                let bearer = Bearer { subject, since, secrecy: secrecy.clone(), heading: heading.clone() };
                patterns.entry(form).or_default().push(bearer);
            }
        }
        let finder = AhoCorasick::builder().match_kind(MatchKind::Standard).build(patterns.keys()).ok();
        Self { finder, bearers: patterns.into_values().collect(), headings }
    }

    /// The index heading of a subject's latest name.
    pub fn heading(&self, subject: impl Into<Subject>) -> Name {
        self.headings.get(&subject.into()).cloned().unwrap_or_else(|| Name("".into()))
    }

    /// A society's first mention in the running text of a chapter is set in small capitals.
    pub fn mark(&self, blocks: &mut [Block], round: Round) {
        self.mark_within(blocks, round, &mut Some(HashSet::new()));
    }

    fn mark_within(&self, blocks: &mut [Block], round: Round, met: &mut Option<HashSet<Subject>>) {
        for block in blocks {
            match block {
                Block::Paragraph(text) | Block::Opening(text) | Block::Passage { text, .. } => {
                    *text = self.marked(text, round, met);
                }
                Block::Motto(text) | Block::Entry { text, .. } => *text = self.marked(text, round, &mut None),
                Block::List(items) => items.iter_mut().for_each(|text| *text = self.marked(text, round, &mut None)),
                Block::Legend { blocks, .. } | Block::Vignette { blocks, .. } | Block::Aside { blocks, .. } => {
                    self.mark_within(blocks, round, &mut None);
                }
                _ => {}
            }
        }
    }

    fn marked(&self, text: &[Span], round: Round, met: &mut Option<HashSet<Subject>>) -> Text {
        let mut marked = Text::new();
        for span in text {
            let mut done = 0;
            for (start, end, bearer) in self.find(span, round) {
                prose::append(&mut marked, Span::styled(&span.text[done..start], span.style));
                let is_public = bearer.subject.society().is_some() && is_open(&bearer.secrecy, round);
                let small_caps = is_public && met.as_mut().is_some_and(|met| met.insert(bearer.subject));
                let style = Style { small_caps: small_caps || span.style.small_caps, ..span.style };
                marked.push(Span::styled(&span.text[start..end], style).naming(bearer.heading.clone()));
                done = end;
            }
            prose::append(&mut marked, Span { text: span.text[done..].into(), ..span.clone() });
        }
        marked
    }

    /// Whole words only, and the longest name where two overlap.
    fn find(&self, span: &Span, round: Round) -> Vec<(usize, usize, &Bearer)> {
        let (Some(finder), None, text) = (&self.finder, &span.name, &span.text) else { return Vec::new() };
        // Chinese and Japanese, from U+2E80 on, put no spaces between words.
        let is_letter = |letter: Option<char>| letter.is_some_and(|c| c.is_alphanumeric() && c < '\u{2E80}');
        let is_edge = |at: usize| !(is_letter(text[..at].chars().next_back()) && is_letter(text[at..].chars().next()));
        let mut found: Vec<_> = (finder.find_overlapping_iter(text))
            .filter(|hit| is_edge(hit.start()) && is_edge(hit.end()))
            .filter_map(|hit| {
                let bearers = &self.bearers[hit.pattern()];
                let bearer = bearers.iter().rfind(|bearer| bearer.since <= round).or(bearers.first())?;
                Some((hit.start(), hit.end(), bearer))
            })
            .collect();
        found.sort_by_key(|(start, end, _)| (*start, std::cmp::Reverse(*end)));
        found.dedup_by(|next, kept| next.0 < kept.1);
        found
    }
}

/// "Reed Clans, the", so that it is indexed under R.
pub fn inverted(name: &str) -> String {
    running(name).strip_prefix("the ").map_or_else(|| name.into(), |rest| format!("{rest}, the"))
}

/// What tells namesakes apart: " (of Ash, born 401)".
fn distinction(record: &Record, id: PersonId) -> String {
    let (calendar, Some(person)) = (&record.history.world.calendar, record.persons.get(&id)) else {
        return String::new();
    };
    let home = person.society.map(|society| format!("of {}, ", running(record.first_name(society.into()))));
    let time =
        person.born.map_or_else(|| calendar.years(person.first_round), |born| format!("born {}", calendar.year(born)));
    format!(" ({}{time})", home.unwrap_or_default())
}
