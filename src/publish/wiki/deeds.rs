//! The events that touched a page's subject, in the chronicle's words.

use std::collections::HashMap;

use super::Wiki;
use super::markdown::marked;
use crate::campaign::Result;
use crate::chronicle;
use crate::edition::article::{ArticlePage, Directory};
use crate::edition::marks::past_words;
use crate::press::paragraphs;
use crate::world::wiki::inert::{disarm, literal};
use crate::world::{Bearer, Event, EventId, Mention, Mentions, PageId, World, text};

/// A page tells the latest so many.
const MOST_EVENTS: usize = 1_000;

pub struct Deeds {
    names: Mentions<PageId>,
    /// Most events are on several pages.
    told: HashMap<EventId, Telling>,
}

#[derive(Clone)]
struct Telling {
    /// The GM's own passage was written to follow another, and may not say whom it is about.
    head: Option<String>,
    passage: String,
}

impl Telling {
    fn of(event: &Event, world: &World) -> Self {
        let passage = Some(chronicle::sentence(world, event)).filter(|it| !it.trim().is_empty());
        let person = event.person.map(|person| world.name(person)).filter(|name| !event.prose.contains(name));
        let about = person.map(String::from).into_iter().chain(Some(event.title.clone()).filter(|it| !it.is_empty()));
        let about = about.collect::<Vec<_>>().join(": ");
        let stop = if about.ends_with(['.', '?', '!']) { "" } else { "." };
        let head = (!event.prose.trim().is_empty() && !about.is_empty()).then(|| format!("{about}{stop}"));
        Self { head, passage: passage.unwrap_or_else(|| world.headline(event)) }
    }
}

impl Deeds {
    pub fn new(directory: &Directory) -> Self {
        let names = directory.all().flat_map(|head| directory.names_of(head.id).iter().map(move |it| (head.id, it)));
        let bearers = names.flat_map(|(subject, it)| {
            [it.name.clone(), text::running(&it.name)].map(|name| Bearer { subject, name, since: it.since })
        });
        Self { names: Mentions::new(bearers), told: HashMap::new() }
    }
}

impl Wiki<'_> {
    /// Oldest first.
    pub(super) fn history(&mut self, page: &ArticlePage) -> Result<String> {
        let mut events = self.edition.page_events(page, self.world, MOST_EVENTS + 1)?;
        let mut parts = vec![String::from("## In the history")];
        if events.len() > MOST_EVENTS {
            events.pop();
            parts.push("*The chronicle tells of earlier events.*".into());
        }
        let mut last_round = None;
        for event in events.iter().rev() {
            if last_round.replace(event.round) != Some(event.round) {
                parts.push(disarm(&format!("### {}", literal(&self.world.calendar.years(event.round)))));
            }
            let told = self.told(event, page.head.id)?;
            parts.push(disarm(&marked(&told, past_words(event, self.world))));
            if let Some(picture) = self.edition.picture(event.id, self.world.round)? {
                parts.push(self.figure(&self.world.headline(event), &picture)?);
            }
        }
        Ok(if events.is_empty() { String::new() } else { paragraphs(parts) })
    }

    /// With the first mention of each other page as a link.
    fn told(&mut self, event: &Event, page: PageId) -> Result<String> {
        let told = match self.deeds.told.get(&event.id) {
            Some(told) => told.clone(),
            None => Telling::of(event, &self.edition.world_around(event)?),
        };
        let mut linked = vec![page];
        let paragraph = |words: &str| {
            let mut out = String::new();
            let mut reached = 0;
            for Mention { range, subject } in self.deeds.names.find(words, event.round) {
                if !linked.contains(&subject) {
                    linked.push(subject);
                    out.extend([
                        literal(&words[reached..range.start]),
                        self.link(subject, Some(&words[range.clone()])),
                    ]);
                    reached = range.end;
                }
            }
            out + &literal(&words[reached..])
        };
        let passage = paragraphs(told.passage.split("\n\n").map(paragraph));
        let whole = told.head.as_ref().map(|head| format!("**{}** ", literal(head))).unwrap_or_default() + &passage;
        self.deeds.told.insert(event.id, told);
        Ok(whole)
    }
}
