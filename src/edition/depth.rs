//! How far back a history reads: all of the past, or just enough of it to tell a few chapters.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::store::{Record, Result, Store};
use crate::world::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryDepth {
    /// From the campaign's start, as an index and lists of rulers need.
    Whole,
    /// Without what was over before the rounds and is not named in them, and with older public steps as one effect.
    /// It costs about the same however long the campaign is.
    Recent,
}

/// The tables that grow with a campaign, before the audience is thought of.
#[derive(Default)]
pub(super) struct Rows {
    pub persons: Vec<Person>,
    pub facts: Vec<DatedDetail>,
    pub ratings: Vec<Rating>,
    pub effects: Vec<Effect>,
    pub treaties: Vec<Treaty>,
    pub offices: Vec<Office>,
    pub kin: Vec<Kin>,
    pub traits: Vec<Trait>,
}

impl Rows {
    pub fn all(store: &Store, rounds: RangeInclusive<Round>) -> Result<Self> {
        Ok(Self {
            persons: store.all()?,
            facts: store.all()?,
            ratings: store.all()?,
            effects: by_id(store.effects(*rounds.start() - 1..=*rounds.end(), Round(0))?),
            treaties: store.all()?,
            offices: store.all()?,
            kin: store.all()?,
            traits: store.all()?,
        })
    }

    pub fn recent(store: &Store, events: &[Event], rounds: RangeInclusive<Round>) -> Result<Self> {
        let since = events.iter().map(|event| event.round).fold(*rounds.start(), Round::min) - 1;
        let (span, mut rows) = (since..=*rounds.end(), Self::default());
        rows.facts = [store.society_facts(since)?, store.of_societies_after(since)?].concat();
        rows.ratings = store.of_societies_after(since)?;
        rows.effects = by_id(store.effects(*rounds.start() - 1..=*rounds.end(), since)?);
        for society in store.all::<Society>()? {
            rows.add_values(store, society.id.into(), since)?;
        }
        let named = events.iter().flat_map(|it| it.subjects().chain(it.changes().flat_map(Change::subjects)));
        let persons = store.during::<Person>(span.clone())?.into_iter().chain(store.hidden()?);
        rows.add_lives(store, persons.map(|it| it.id).chain(named.filter_map(Subject::person)).collect())?;
        Ok(Self {
            facts: by_id(rows.facts),
            ratings: by_id(rows.ratings),
            treaties: by_id(store.during(span)?),
            offices: by_id(rows.offices),
            kin: by_id(rows.kin),
            traits: by_id(rows.traits),
            ..rows
        })
    }

    /// Where a subject's values stand as a round starts.
    fn add_values(&mut self, store: &Store, subject: Subject, round: Round) -> Result<()> {
        let ratings = store.ratings(subject, round)?;
        let public = ratings.iter().filter(|it| it.secrecy.known_to == KnownTo::All && !it.secrecy.prepared);
        let public: BTreeMap<_, _> = public.map(|it| (it.attribute.clone(), it.clone())).collect();
        let summed = |(attribute, by)| Effect {
            id: Id::NEW,
            subject,
            attribute,
            by,
            first_round: round - 1,
            last_round: None,
            label: String::new(),
            under_rating: Id::NEW,
            cause: Cause::NONE,
            secrecy: Secrecy::PUBLIC,
        };
        self.effects.extend(store.steps_before(subject, &public, round)?.into_iter().map(summed));
        self.ratings.extend(ratings);
        Ok(())
    }

    /// With their next of kin.
    fn add_lives(&mut self, store: &Store, mut persons: BTreeSet<PersonId>) -> Result<()> {
        for &id in &persons {
            self.kin.extend(store.kin_of(id)?);
        }
        persons.extend(self.kin.iter().flat_map(|tie| [tie.person, tie.relative]));
        for id in persons {
            self.persons.extend(store.find(id)?);
            self.facts.extend(store.about(id.into())?);
            self.offices.extend(store.of_person(id)?);
            self.traits.extend(store.of_person(id)?);
        }
        Ok(())
    }
}

/// Once each, in the order of the table.
fn by_id<T: Record>(mut records: Vec<T>) -> Vec<T> {
    records.sort_by_key(|record| record.id().number());
    records.dedup_by_key(|record| record.id().number());
    records
}
