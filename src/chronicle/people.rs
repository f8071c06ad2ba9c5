//! The lists of rulers, and the who's who.

use super::book::Sources;
use super::cast::inverted;
use super::closing::marked;
use super::document::{Block, Column, Part, Span, Style, Table, Text};
use super::prose::{self, curled, escaped, sentence};
use super::setting::Setting;
use super::voice::Cues;
use crate::words::Words;
use crate::world::text::running;
use crate::world::*;

pub fn rulers(sources: &mut Sources) -> Option<Part> {
    let (record, world, only, mut rows) = (sources.record, sources.world, sources.only, Vec::new());
    for society in world.societies.iter().filter(|society| only.is_none_or(|id| id == society.id)) {
        let mut head = vec![Span::styled(curled(&society.name), Style::SMALL_CAPS)];
        for reign in record.reigns(society.id) {
            if reign.last_round.is_some_and(|last| last < sources.first) && sources.first > Round::FIRST {
                continue;
            }
            let then = record.private(reign.last_round.unwrap_or(world.round).clamp(Round::FIRST, world.round));
            let subject = reign.person.into();
            let mut name = vec![Span::plain(curled(then.name(subject))).naming(sources.cast.heading(subject))];
            prose::append(&mut name, Span::plain(epithet(then.style(subject))));
            let title = marked(&mut sources.voice, world, &reign.secrecy, escaped(&reign.title));
            rows.push(vec![std::mem::take(&mut head), vec![Span::plain(tenure(sources, reign))], name, title]);
        }
    }
    let table = (!rows.is_empty()).then(|| Block::Table(Table { columns: vec![Column::default(); 4], rows }));
    let blocks = table.into_iter().collect();
    let title = sources.voice.word("rulers");
    sources.back_matter(title, blocks)
}

fn tenure(sources: &mut Sources, office: &Office) -> String {
    let (world, calendar) = (sources.world, &sources.world.calendar);
    match office.last_year.filter(|_| office.last_round <= Some(world.round)) {
        Some(last) => calendar.span(office.first_year, last),
        None => sources.voice.label("since", &Cues::default().naming("year", &calendar.year(office.first_year))),
    }
}

/// " the Bold", or ", Terror of the Straits".
fn epithet(style: &str) -> String {
    match running(style) {
        style if style.is_empty() => style,
        style if style.starts_with("the ") || !style.contains(' ') => format!(" {}", curled(&style)),
        style => format!(", {}", curled(&style)),
    }
}

pub fn whos_who(sources: &mut Sources) -> Option<Part> {
    let (record, world) = (sources.record, sources.world);
    let now = record.private(world.round);
    let is_told = |person: &&Person| {
        let served = |society| record.offices(person.id).iter().any(|office| office.society == society);
        (sources.first == Round::FIRST || person.last_round.is_none_or(|last| last >= sources.first))
            && sources.only.is_none_or(|society| now.home(person.id) == Some(society) || served(society))
    };
    let mut persons: Vec<&Person> = record.history.persons.iter().filter(is_told).collect();
    persons.sort_by_cached_key(|person| (text::fold(&inverted(now.name(person.id.into()))), person.born));
    let traits = super::record::grouped(record.history.traits.iter().map(|held| (held.person, held)));
    let entries = persons.into_iter().map(|person| Block::Entry {
        name: sources.cast.heading(person.id),
        text: entry(sources, person, traits.get(&person.id).map_or(&[], Vec::as_slice)),
    });
    let entries = entries.collect();
    let title = sources.voice.word("persons");
    sources.back_matter(title, entries)
}

fn entry(sources: &mut Sources, person: &Person, traits: &[&Trait]) -> Text {
    let (record, world, subject) = (sources.record, sources.world, Subject::from(person.id));
    let (known, calendar) = (record.private(world.round), &world.calendar);
    let at: &dyn Setting = &known;
    let name = Span::styled(curled(at.name(subject)), Style::SMALL_CAPS).naming(sources.cast.heading(subject));
    let died = person.died.filter(|_| person.last_round <= Some(world.round));
    let year = |year: Year| Cues::default().naming("year", &calendar.year(year));
    let years = match (person.born, died) {
        (Some(born), Some(died)) => calendar.span(born, died),
        (Some(born), None) => sources.voice.label("born", &year(born)),
        (None, Some(died)) => sources.voice.label("dead", &year(died)),
        (None, None) => String::new(),
    };
    let years = if years.is_empty() { ".".into() } else { format!(" ({years}).") };
    let mut text = vec![name, Span::plain(epithet(known.style(subject)) + &years)];
    let mut lines: Vec<(String, &Secrecy)> = Vec::new();
    for office in record.offices(person.id) {
        let then = record.private(office.first_round.max(Round::FIRST));
        let society = (&then as &dyn Setting).called(office.society);
        let key = if office.title.contains(&society) { "who.office.bare" } else { "who.office" };
        let cues = Cues::default().naming("office", &office.title).with("society", society);
        let cues = cues.naming("years", &tenure(sources, office));
        lines.extend(sources.voice.attempt(&[key], &cues).map(|line| (line, &office.secrecy)));
    }
    let mut said = |key: &str, cues: Cues| sources.voice.attempt(&[key], &cues).map(|line| (line, &Secrecy::PUBLIC));
    if lines.is_empty() {
        lines.extend(said(&format!("who.{}", person.kind.key()), at.cues(at.home(person.id), None, None)));
    }
    let mut former = vec![person.name.as_str()];
    former.extend(
        record
            .facts(subject)
            .iter()
            .filter_map(|it| if let Detail::Name(name) = &it.detail { Some(name.as_str()) } else { None }),
    );
    former.retain(|name| *name != at.name(subject));
    lines.extend(said("who.former", Cues::default().naming("names", &text::list(former))));
    for (kind, key) in
        [(KinKind::Parent, format!("who.child.{}", person.pronoun.key())), (KinKind::Spouse, "who.spouse".into())]
    {
        let names = text::list(at.kin(person.id, kind).into_iter().map(|relative| running(at.name(relative.into()))));
        lines.extend(said(&key, Cues::default().naming("names", &names)));
    }
    let is_told = |held: &&&Trait| {
        !matches!(held.kind, TraitKind::Ability | TraitKind::Virtue | TraitKind::Skill | TraitKind::Special)
    };
    lines.extend(traits.iter().filter(is_told).map(|held| (escaped(&held.name), &held.secrecy)));
    let is_secret = person.secrecy != Secrecy::PUBLIC;
    for (line, secrecy) in lines {
        let secrecy = if is_secret && *secrecy == person.secrecy { &Secrecy::PUBLIC } else { secrecy };
        prose::append(&mut text, Span::plain(" "));
        marked(&mut sources.voice, world, secrecy, sentence(&line))
            .into_iter()
            .for_each(|span| prose::append(&mut text, span));
    }
    text.extend(marked(&mut sources.voice, world, &person.secrecy, String::new()));
    text
}
