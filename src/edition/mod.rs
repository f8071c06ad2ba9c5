//! The history as one audience may know it. Everything that a player sees is made from what this gives out:
//! owned copies of permitted facts, with no way back to the rest.

mod events;
mod history;
mod names;
mod reach;
mod sheets;
mod world;

// Each area's own views.
pub mod briefing;
pub mod duel;
pub mod past;
pub mod scene;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

pub use history::{Cover, History};
pub use reach::Reach;

pub use crate::store::Error;
use crate::store::{Reading, Record, Result, Store};
use crate::world::*;

/// Holds a read lock on the file: take what you need and drop it.
pub struct Edition<'a> {
    store: &'a Store,
    audience: Audience,
    header: Header,
    /// The societies and persons that the audience has never heard of.
    unknown: HashSet<Subject>,
    known_events: RefCell<HashMap<EventId, bool>>,
    _reading: Reading<'a>,
}

impl<'a> Edition<'a> {
    pub fn new(store: &'a Store, audience: Audience) -> Result<Self> {
        let _reading = store.read()?;
        let (header, unknown, known_events) = (store.header()?, HashSet::new(), RefCell::default());
        let mut edition = Self { store, audience, header, unknown, known_events, _reading };
        if !edition.is_gm() {
            let societies = store.all::<Society>()?.into_iter().filter(|society| !edition.knows(society));
            let societies: Vec<_> = societies.map(|society| society.id).collect();
            edition.unknown.extend(societies.iter().map(|&id| Subject::from(id)));
            let persons = if societies.is_empty() { store.hidden::<Person>()? } else { store.all()? };
            let persons: Vec<_> = persons.into_iter().filter(|person| !edition.knows(person)).collect();
            edition.unknown.extend(persons.iter().map(|person| Subject::from(person.id)));
        }
        Ok(edition)
    }

    /// The round in play.
    pub fn today(&self) -> Round {
        self.header.round
    }

    pub fn calendar(&self) -> &Calendar {
        &self.header.calendar
    }

    /// One fact, if it exists and the audience knows it. Events and whatever can end have functions of their own.
    pub fn fact<T: Record + Known>(&self, id: Id<T>) -> Result<Option<T>> {
        Ok(self.filter(self.store.find(id)?.into_iter().collect())?.pop())
    }

    fn is_gm(&self) -> bool {
        self.audience == Audience::Gm
    }

    fn knows(&self, fact: &impl Known) -> bool {
        self.is_gm()
            || fact.dated() <= self.today()
                && fact.secrecy().admits(self.audience, self.today())
                && fact.subjects().iter().flatten().all(|subject| !self.unknown.contains(subject))
    }

    fn knows_event(&self, id: EventId) -> Result<bool> {
        if self.is_gm() {
            return Ok(true);
        }
        if let Some(&known) = self.known_events.borrow().get(&id) {
            return Ok(known);
        }
        let known = self.store.find(id)?.is_some_and(|event| self.knows(&event));
        self.known_events.borrow_mut().insert(id, known);
        Ok(known)
    }

    /// The facts that the audience knows, without the causes that it does not, or who else is in on a secret.
    fn filter<T: Known>(&self, mut facts: Vec<T>) -> Result<Vec<T>> {
        if self.is_gm() {
            return Ok(facts);
        }
        facts.retain(|fact| self.knows(fact));
        for fact in &mut facts {
            self.mask(fact.secrecy_mut());
            if let Some(cause) = fact.cause_mut()
                && !cause.map_or(Ok(true), |event| self.knows_event(event))?
            {
                *cause = None;
            }
        }
        Ok(facts)
    }

    fn mask(&self, secrecy: &mut Secrecy) {
        secrecy.revealed = secrecy.revealed.filter(|round| *round <= self.today() && secrecy.circle != Circle::All);
        if let Circle::Players(players) = &secrecy.circle {
            secrecy.circle = Circle::of(players.iter().copied().filter(|id| self.audience == Audience::Player(*id)));
        }
    }

    /// Whether the audience knows of a fall that an event brought about, and so that the society's ties ended with it.
    fn knows_fall(&self, event: Option<EventId>) -> Result<bool> {
        let facts = event.map(|event| self.store.caused::<Fact>(event)).transpose()?.unwrap_or_default();
        Ok(facts.iter().any(|fact| fact.detail == Detail::Fallen(true) && self.knows(fact)))
    }

    /// Whether something that ended in this round, by this event, still goes on for all that the audience knows.
    fn end_is_unknown(&self, last_round: Option<Round>, ended_by: Option<EventId>) -> Result<bool> {
        match ended_by {
            Some(event) => Ok(!self.knows_event(event)?),
            None => Ok(!self.is_gm() && last_round.is_some_and(|round| round > self.today())),
        }
    }
}
