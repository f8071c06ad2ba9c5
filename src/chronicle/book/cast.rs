//! Finds the names of societies, persons, places and faiths in the text, for the index, the links and the small capitals.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::chronicle::document::{Article, Block, Chapter, Name, Span, Style, Text};
use crate::chronicle::sift::record::{Record, grouped};
use crate::chronicle::word::prose::{self, capitalised, curled};
use crate::edition::map::LandHistory;
use crate::world::text::running;
use crate::world::{Bearer, Detail, Mention, Mentions, Named, PersonId, Round, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Indexed {
    Subject(Subject),
    /// Any province, town, faith or article. Those of one name share a heading.
    Other,
}

impl Named for Indexed {
    fn is_person(self) -> bool {
        matches!(self, Self::Subject(Subject::Person(_)))
    }
}

pub struct Cast {
    mentions: Mentions<Indexed>,
    /// The index heading for each form of each name that a subject has borne.
    forms: HashMap<(Indexed, String), Name>,
    /// The heading of each subject's latest name.
    headings: HashMap<Subject, Name>,
}

impl Cast {
    pub fn of(record: &Record) -> Self {
        let history = record.history;
        let societies = history.societies.iter().map(|it| (it.id.into(), it.name.as_str(), it.first_round));
        let persons = history.persons.iter().map(|it| (it.id.into(), it.name.as_str(), it.first_round));
        let renamed = history.facts.iter().filter_map(|fact| match &fact.detail {
            Detail::Name(name) => Some((fact.subject, name.as_str(), fact.first_round)),
            _ => None,
        });
        let names: Vec<(Subject, &str, Round)> = societies.chain(persons).chain(renamed).collect();
        let sharers = grouped(names.iter().map(|(subject, name, _)| (*name, *subject)));
        let mut bearers = Vec::new();
        let mut forms = HashMap::new();
        let mut headings = HashMap::new();
        for &(subject, name, since) in &names {
            let is_shared = sharers[name].iter().any(|other| *other != subject);
            let mark = subject.person().filter(|_| is_shared).map(|person| distinction(record, person));
            let heading = Name(format!("{}{}", inverted(&curled(name)), mark.unwrap_or_default()).into());
            for form in [name.into(), running(name), capitalised(name)].map(|form: String| curled(&form)) {
                if form.len() > 1 && forms.insert((Indexed::Subject(subject), form.clone()), heading.clone()).is_none()
                {
                    bearers.push(Bearer { subject: Indexed::Subject(subject), name: form, since });
                }
            }
            headings.insert(subject, heading);
        }
        let taken: HashSet<String> = bearers.iter().map(|bearer| bearer.name.clone()).collect();
        let places = history.land.as_deref().into_iter().flat_map(place_names);
        let faiths = history.world.faiths_founded().map(|faith| faith.name.as_str());
        for name in places.chain(faiths).map(curled).filter(|name| name.len() > 1 && !taken.contains(name)) {
            let heading = Name(inverted(&name).into());
            for form in [running(&name), name] {
                forms.insert((Indexed::Other, form.clone()), heading.clone());
                bearers.push(Bearer { subject: Indexed::Other, name: form, since: Round::FIRST });
            }
        }
        Self { mentions: Mentions::new(bearers), forms, headings }
    }

    /// For the titles of articles, each with its index heading.
    pub fn of_titles(titles: impl Iterator<Item = (String, Name)>) -> Self {
        let forms = titles.flat_map(|(title, heading)| {
            [running(&title), title].map(|form| ((Indexed::Other, curled(&form)), heading.clone()))
        });
        let forms: HashMap<_, _> = forms.filter(|((_, form), _)| form.len() > 1).collect();
        let bearer =
            |(subject, name): &(Indexed, String)| Bearer { subject: *subject, name: name.clone(), since: Round::FIRST };
        Self { mentions: Mentions::new(forms.keys().map(bearer)), forms, headings: HashMap::new() }
    }

    /// The index heading of a subject's latest name.
    pub fn heading(&self, subject: impl Into<Subject>) -> Name {
        self.headings.get(&subject.into()).cloned().unwrap_or_else(|| Name("".into()))
    }

    /// A society's first mention in the running text of a chapter is set in small capitals.
    pub fn mark(&self, blocks: &mut [Block], round: Round) {
        self.mark_within(blocks, round, &mut Some(HashSet::new()));
    }

    /// Those of them that tell a round.
    pub fn mark_chapters<'c>(&self, chapters: impl Iterator<Item = &'c mut Chapter>) {
        let told: Vec<_> = chapters.filter_map(|chapter| Some((chapter.round?, &mut chapter.blocks))).collect();
        told.into_par_iter().for_each(|(round, blocks)| self.mark(blocks, round));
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
                Block::Article(Article { blocks, .. }) | Block::Beside { blocks, .. } | Block::Quotation(blocks) => {
                    self.mark_within(blocks, round, &mut None);
                }
                Block::Items { items, .. } => {
                    items.iter_mut().for_each(|item| self.mark_within(item, round, &mut None))
                }
                _ => {}
            }
        }
    }

    fn marked(&self, text: &[Span], round: Round, met: &mut Option<HashSet<Subject>>) -> Text {
        let mut marked = Text::new();
        for span in text {
            let mut done = 0;
            for Mention { range, subject } in self
                .mentions
                .find(&span.text, round)
                .into_iter()
                .filter(|_| span.name.is_none() && span.address.is_none())
            {
                prose::append(&mut marked, Span::styled(&span.text[done..range.start], span.style));
                let small_caps = match subject {
                    Indexed::Subject(it @ Subject::Society(_)) => met.as_mut().is_some_and(|met| met.insert(it)),
                    _ => false,
                };
                let style = Style { small_caps: small_caps || span.style.small_caps, ..span.style };
                let text = span.text[range.clone()].to_owned();
                marked.push(Span {
                    name: self.forms.get(&(subject, text.clone())).cloned(),
                    ..Span::styled(&text, style)
                });
                done = range.end;
            }
            prose::append(&mut marked, Span { text: span.text[done..].into(), ..span.clone() });
        }
        marked.shrink_to_fit();
        marked
    }
}

fn place_names(land: &LandHistory) -> impl Iterator<Item = &str> {
    let first = land.ground.provinces.iter().map(|province| province.name.as_str());
    first.chain(land.names.iter().map(|it| it.name.as_str())).chain(land.landmarks.iter().map(|it| it.name.as_str()))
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
