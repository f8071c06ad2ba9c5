//! A run of rounds with all that the audience knows of them: what a chronicle is told from.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Edition;
use super::reach::{Reach, Rows};
use crate::store::Result;
use crate::world::*;

/// What everybody was told in place of a secret. It is a public fact, and does not say which secret it covers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cover {
    pub round: Round,
    pub text: String,
}

impl Cover {
    /// In an order that says nothing of the events.
    pub(super) fn of(events: &[Event]) -> Vec<Self> {
        let told = |it: &&Event| it.status == Status::Accepted && !it.secrecy.prepared && !it.cover.trim().is_empty();
        let mut covers: Vec<_> =
            events.iter().filter(told).map(|it| Self { round: it.round, text: it.cover.clone() }).collect();
        covers.sort();
        covers
    }
}

/// The dated tables run up to the last round asked for, oldest first, and back as far as the [`Reach`] says.
/// Each fact's secrecy is narrowed by that of its subjects, so a secret society's deeds count as secrets.
#[derive(Clone, Debug)]
pub struct History {
    /// Within the rounds played so far.
    pub rounds: RangeInclusive<Round>,
    /// As it stands in the last of those rounds. It has the audience, title, calendar, rules and players,
    /// and with [`Reach::Whole`] the sheets too.
    pub world: World,
    pub subtitle: String,
    /// Accepted events: the earlier secrets that came out in these rounds, then those of these rounds in order of play.
    pub events: Vec<Event>,
    /// The record of each duel among those events.
    pub duels: Vec<super::duel::DuelSheet>,
    /// The record of each scene among those events.
    pub scenes: Vec<scene::Scene>,
    pub covers: Vec<Cover>,
    pub societies: Vec<Society>,
    pub persons: Vec<Person>,
    pub facts: Vec<Fact>,
    pub ratings: Vec<Rating>,
    /// Also those that start in the round after the last, but no timed ones that were over before the first.
    pub effects: Vec<Effect>,
    pub treaties: Vec<Treaty>,
    pub offices: Vec<Office>,
    pub kin: Vec<Kin>,
    pub traits: Vec<Trait>,
    pub threads: Vec<Thread>,
    pub chapters: Vec<Chapter>,
    pub ages: Vec<Age>,
    pub sessions: Vec<Session>,
}

impl History {
    /// The first of its rounds, or of the secrets that came out in them.
    pub fn earliest(&self) -> Round {
        self.events.iter().map(|event| event.round).fold(*self.rounds.start(), Round::min)
    }
}

impl Edition<'_> {
    pub fn history(&self, rounds: RangeInclusive<Round>, reach: Reach) -> Result<History> {
        let last = (*rounds.end()).min(self.today());
        let rounds = (*rounds.start()).clamp(Round::FIRST, last.max(Round::FIRST))..=last;
        let told = self.store.events(rounds.clone())?;
        let covers = Cover::of(&told);
        let mut events = self.store.events_revealed(rounds.clone())?;
        events.extend(told);
        events.retain(|event| event.status == Status::Accepted);

        // A player may believe that a life or a treaty goes on long after its secret end.
        let rows = match reach {
            Reach::Recent if self.is_gm() => Rows::recent(self.store, &events, rounds.clone())?,
            _ => Rows::all(self.store, rounds.clone())?,
        };
        let mut frame = Frame { last, secret_subjects: HashMap::new() };
        let societies = frame.fit(self.societies()?);
        frame.learn(societies.iter().map(|society| (society.id.into(), &society.secrecy)));
        let persons = frame.fit(self.filter_persons(rows.persons)?);
        frame.learn(persons.iter().map(|person| (person.id.into(), &person.secrecy)));
        let mut events = self.filter_events(events)?;
        events.iter_mut().for_each(|event| frame.narrow(event));
        let mut chapters = self.store.all::<Chapter>()?;
        chapters.retain(|chapter| rounds.contains(&chapter.round));
        let mut ages = self.store.all::<Age>()?;
        ages.retain(|age| age.first_round <= last);
        ages.sort_by_key(|age| age.first_round);
        Ok(History {
            world: if reach == Reach::Whole { self.world(last)? } else { self.empty_world(last)? },
            subtitle: self.header.subtitle.clone(),
            duels: self.duels(&events)?,
            scenes: self.scenes(&events)?,
            events,
            covers,
            societies,
            persons,
            facts: frame.fit(self.filter(rows.facts)?),
            ratings: frame.fit(self.filter(rows.ratings)?),
            effects: frame.fit(self.filter_effects(rows.effects)?),
            treaties: frame.fit(self.filter_treaties(rows.treaties)?),
            offices: frame.fit(self.filter_offices(rows.offices)?),
            kin: frame.fit(self.filter(rows.kin)?),
            traits: frame.fit(self.filter(rows.traits)?),
            threads: frame.fit(self.filter(self.store.all()?)?),
            chapters,
            ages,
            sessions: self.sessions()?,
            rounds,
        })
    }

    /// Oldest first. Their notes are the GM's own.
    pub fn sessions(&self) -> Result<Vec<Session>> {
        let mut sessions = self.store.all::<Session>()?;
        sessions.sort_by_key(|session| (session.date, session.id));
        sessions.iter_mut().filter(|_| !self.is_gm()).for_each(|session| session.notes.clear());
        Ok(sessions)
    }
}

struct Frame {
    last: Round,
    secret_subjects: HashMap<Subject, Secrecy>,
}

impl Frame {
    fn learn<'a>(&mut self, subjects: impl Iterator<Item = (Subject, &'a Secrecy)>) {
        let secret = subjects.filter(|(_, secrecy)| **secrecy != Secrecy::PUBLIC);
        self.secret_subjects.extend(secret.map(|(subject, secrecy)| (subject, secrecy.clone())));
    }

    fn narrow(&self, fact: &mut impl Known) {
        for secrecy in fact.subjects().iter().flatten().filter_map(|subject| self.secret_subjects.get(subject)) {
            *fact.secrecy_mut() = fact.secrecy().narrowed(secrecy);
        }
    }

    fn fit<T: Known>(&self, mut facts: Vec<T>) -> Vec<T> {
        facts.retain(|fact| fact.dated() <= self.last);
        facts.sort_by_key(Known::dated);
        facts.iter_mut().for_each(|fact| self.narrow(fact));
        facts
    }
}
