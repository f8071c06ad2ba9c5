//! Searching the sentences that the templates give to unwritten events. They are stored nowhere, so they are told anew, newest first.

use super::sentence;
use crate::edition::past::{Found, Hit, excerpt};
use crate::edition::{Edition, Error};
use crate::world::{Round, Status, text};

/// The sentences of the rounds that have been read so far.
pub struct Sentences {
    /// Each with its whole sentence as the excerpt, and that folded.
    told: Vec<(Hit, String)>,
    unread: Round,
}

impl Sentences {
    pub fn new(edition: &Edition) -> Self {
        Self { told: Vec::new(), unread: edition.today() }
    }

    /// The latest round that has not been read.
    pub fn unread(&self) -> Option<Round> {
        (self.unread >= Round::FIRST).then_some(self.unread)
    }

    /// Reads whole rounds, until it has so many more sentences.
    pub fn read_on(&mut self, edition: &Edition, more: usize) -> Result<(), Error> {
        let enough = self.told.len() + more;
        while let Some(round) = self.unread().filter(|_| self.told.len() < enough) {
            let events = edition.events(round..=round)?;
            for event in events.iter().rev().filter(|it| it.status == Status::Accepted && it.prose.trim().is_empty()) {
                let world = edition.world_around(event)?;
                let words = sentence(&world, event);
                let folded = text::fold(&words);
                let title = world.headline_with_actor(event);
                let secrecy = edition.who_knows_result(event)?;
                self.told.push((Hit { found: Found::Event(event.id), round, title, excerpt: words, secrecy }, folded));
            }
            self.unread = round - 1;
        }
        Ok(())
    }

    /// Adds those that hold every word typed, unless their events are among the hits already, up to a limit.
    pub fn add_to(&self, hits: &mut Vec<Hit>, typed: &str, limit: usize) {
        let typed = text::fold(typed);
        let known: Vec<_> = hits.iter().map(|hit| hit.found).collect();
        let fitting = self.told.iter().filter_map(|(hit, folded)| {
            let first = folded.find(typed.split_whitespace().next()?)?;
            let fits = typed.split_whitespace().all(|term| folded.contains(term)) && !known.contains(&hit.found);
            fits.then(|| Hit { excerpt: excerpt(&hit.excerpt, folded[..first].chars().count()), ..hit.clone() })
        });
        hits.extend(fitting.take(limit.saturating_sub(known.len())));
    }
}

/// What the edition finds, and then what the templates say, however far back that is.
pub fn search(edition: &Edition, typed: &str, limit: usize) -> Result<Vec<Hit>, Error> {
    let mut hits = edition.search(typed, limit)?;
    let mut sentences = Sentences::new(edition);
    while hits.len() < limit && sentences.unread().is_some() {
        sentences.told.clear();
        sentences.read_on(edition, 1)?;
        sentences.add_to(&mut hits, typed, limit);
    }
    Ok(hits)
}
