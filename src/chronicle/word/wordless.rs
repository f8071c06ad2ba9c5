//! A history as it would be if nobody had written, named or omitted anything.

use crate::chronicle::sift::record::{Doings, Record};
use crate::edition::History;
use crate::world::{Event, EventKind, Prominence, Treaty};

/// Copies of only those events that have words, in the history's order, since the events are most of its memory.
pub struct Wordless {
    events: Vec<Event>,
    earlier: Vec<Event>,
    treaties: Vec<Treaty>,
}

impl Wordless {
    /// None if the history has no words.
    pub fn of(history: &History) -> Option<Self> {
        let is_named = history.treaties.iter().any(|treaty| !(treaty.name.is_empty() && treaty.grounds.is_empty()));
        let mut all = history.events.iter().chain(&history.earlier);
        if !is_named && !all.any(|event| is_all_words(event) || has_words(event)) {
            return None;
        }
        let stripped = |event: &Event| {
            let mut bare = event.clone();
            (bare.title, bare.prose, bare.prominence, bare.told_at) = Default::default();
            bare
        };
        let copies = |events: &[Event]| deeds(events).filter(|event| has_words(event)).map(stripped).collect();
        let unnamed = |treaty: &Treaty| Treaty { name: String::new(), grounds: String::new(), ..treaty.clone() };
        Some(Self {
            events: copies(&history.events),
            earlier: copies(&history.earlier),
            treaties: history.treaties.iter().map(unnamed).collect(),
        })
    }

    pub fn record<'h>(&'h self, history: &'h History) -> Record<'h> {
        let merged = |events: &'h [Event], copies: &'h [Event]| {
            let mut copies = copies.iter();
            deeds(events).filter_map(|event| if has_words(event) { copies.next() } else { Some(event) }).collect()
        };
        let (events, earlier) = (merged(&history.events, &self.events), merged(&history.earlier, &self.earlier));
        Record::of(history, Doings { events, earlier, treaties: &self.treaties })
    }
}

fn deeds(events: &[Event]) -> impl Iterator<Item = &Event> {
    events.iter().filter(|event| !is_all_words(event))
}

fn is_all_words(event: &Event) -> bool {
    matches!(event.kind(), EventKind::Note | EventKind::Duel | EventKind::Scene)
}

fn has_words(event: &Event) -> bool {
    !(event.title.is_empty() && event.prose.is_empty()) || (event.prominence, event.told_at) != (Prominence::Auto, None)
}
