//! The lists of rulers, and the who's who.

use super::Sources;
use super::cast::inverted;
use super::closing::marked;
use super::rolls::table;
use crate::chronicle::document::{Block, Part, Span, Style, Text};
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::word::prose::{self, curled, escaped, sentence};
use crate::chronicle::word::secrets::who_knows;
use crate::chronicle::word::voice::Cues;
use crate::words::Words;
use crate::world::text::running;
use crate::world::{Detail, KinKind, Office, Person, Round, Secrecy, Subject, Trait, TraitKind, Year, text};

/// A table for each society, whose heads carry its name over a page break.
pub fn rulers(sources: &mut Sources) -> Option<Part> {
    let record = sources.record;
    let world = sources.world;
    let only = sources.only;
    let mut blocks = Vec::new();
    for society in world.societies.iter().filter(|society| only.is_none_or(|id| id == society.id)) {
        let mut rows = Vec::new();
        for reign in record.reigns(society.id) {
            if reign.last_round.is_some_and(|last| last < sources.first) && sources.first > Round::FIRST {
                continue;
            }
            let then = record.private(reign.last_round.unwrap_or(world.round).clamp(Round::FIRST, world.round));
            let subject = reign.person.into();
            let mut name = vec![Span::plain(curled(then.name(subject))).naming(sources.cast.heading(subject))];
            prose::append(&mut name, Span::plain(epithet(then.style(subject))));
            let is_partner = |it: &&&Office| {
                let reigns_then =
                    it.first_year <= reign.first_year && it.last_year.is_none_or(|last| last > reign.first_year);
                reign.beside
                    && it.person != reign.person
                    && reigns_then
                    && it.secrecy.covers(&reign.secrecy, world.today)
            };
            let partners =
                record.reigns(society.id).iter().filter(is_partner).map(|it| running(then.name(it.person.into())));
            let cues = Cues::default().naming("office", &reign.title).naming("names", &text::list(partners));
            let title = sources.voice.attempt(&["label.reign.beside"], &cues).unwrap_or_else(|| escaped(&reign.title));
            let title = marked(&mut sources.voice, world, *reign, title);
            rows.push(vec![vec![Span::plain(tenure(sources, reign))], name, title]);
        }
        if !rows.is_empty() {
            // A bar would part the heads.
            let cues = Cues::default().naming("society", &running(&society.name).replace('|', "/"));
            blocks.push(table(&mut sources.voice, "rulers", &cues, rows));
        }
    }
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
    persons.sort_by_cached_key(|person| (text::sort_key(&inverted(now.name(person.id.into()))), person.born));
    let traits = crate::chronicle::sift::record::grouped(record.history.traits.iter().map(|held| (held.person, held)));
    let entries = persons.into_iter().map(|person| Block::Entry {
        name: sources.cast.heading(person.id),
        text: entry(sources, person, traits.get(&person.id).map_or(&[], Vec::as_slice)),
    });
    let entries = entries.collect();
    let title = sources.voice.word("persons");
    sources.back_matter(title, entries)
}

fn entry(sources: &mut Sources, person: &Person, traits: &[&Trait]) -> Text {
    let record = sources.record;
    let world = sources.world;
    let subject = Subject::from(person.id);
    let known = record.private(world.round);
    let calendar = &world.calendar;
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
        let first_heard = Cues::default().naming("years", &calendar.years(person.first_round.max(Round::FIRST)));
        let home = said(&format!("who.{}", person.kind.key()), at.cues(at.home(person.id), None, None));
        lines.extend(home.or_else(|| said("who.bare", first_heard).filter(|_| person.born.or(died).is_none())));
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
    // Each secret follows the words that say who knows it, and comes after all that is as open as the person is.
    let is_apart = |secrecy: &Secrecy| *secrecy != person.secrecy && !secrecy.is_public(world.today);
    let mut lines: Vec<(Option<String>, String)> = (lines.into_iter())
        .map(|(line, secrecy)| {
            (is_apart(secrecy).then(|| who_knows(&mut sources.voice, world, secrecy)), sentence(&line))
        })
        .collect();
    lines.sort_by(|a, b| a.0.cmp(&b.0));
    let mut markup = Vec::new();
    let known = world.who_knows_name(person.id).narrowed(&person.secrecy);
    if !known.is_public(world.today) {
        markup.push(format!("*{}*", escaped(&sentence(&who_knows(&mut sources.voice, world, &known)))));
    }
    for run in lines.chunk_by(|a, b| a.0 == b.0) {
        markup.extend(run[0].0.as_ref().map(|label| format!("*{}:*", escaped(&prose::capitalised(label)))));
        markup.extend(run.iter().map(|(_, line)| line.clone()));
    }
    for words in markup {
        prose::append(&mut text, Span::plain(" "));
        prose::spans(&words).into_iter().for_each(|span| prose::append(&mut text, span));
    }
    text
}
