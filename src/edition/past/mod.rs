//! The past of one society or person, and search.

mod course;
mod family;
mod partial_world;
mod places;
mod search;
mod thrones;
mod wars;

pub use course::Course;
pub use family::Family;
pub use search::excerpt;
pub use search::{Found, Hit};
pub use thrones::EmptyThrone;
pub use wars::{WarCourse, WarStep};

use super::Edition;
use crate::fudge::Level;
pub use crate::store::EventFilter;
use crate::store::Result;
use crate::world::{DatedDetail, Event, Office, Pair, PersonId, Relation, Round, SocietyId, Subject, Treaty};

impl Edition<'_> {
    /// A run of the history that the audience knows, newest first. It reads no further back than it must.
    pub fn filtered_events(&self, filter: &EventFilter, skip: usize, take: usize) -> Result<Vec<Event>> {
        if self.is_gm() {
            return self.store.filtered_events(filter, skip, take);
        }
        let mut known = Vec::new();
        let mut read = 0;
        let batch = (skip + take).clamp(50, 2000);
        while known.len() < skip + take {
            let events = self.store.filtered_events(filter, read, batch)?;
            let exhausted = events.len() < batch;
            known.extend(self.filter_events(events)?);
            if exhausted {
                break;
            }
            read += batch;
        }
        Ok(known.into_iter().skip(skip).take(take).collect())
    }

    /// What a society did and what befell it in some rounds, in order, without the changes.
    pub fn deeds(&self, society: SocietyId, rounds: std::ops::RangeInclusive<Round>) -> Result<Vec<Event>> {
        self.filter_events(self.store.deeds(society, rounds)?)
    }

    /// Every treaty and war that a society has been party to, oldest first.
    pub fn treaties_of(&self, society: SocietyId) -> Result<Vec<Treaty>> {
        let mut treaties =
            self.filter([self.store.involving(society)?, self.store.wars_joined_by(society)?].concat())?;
        treaties.retain(|treaty| treaty.has_involved(society));
        treaties.sort_by_key(|treaty| treaty.first_round);
        Ok(treaties)
    }

    /// How two societies stood in a round, for all that everybody knew.
    pub fn public_relation(&self, pair: Pair, round: Round) -> Result<Level> {
        let rows = self.store.relations_since_public(pair, round, round)?;
        Ok(rows.iter().rfind(|it| it.secrecy.is_public(round)).map_or(Level::FAIR, |it| it.level))
    }

    pub fn relations_of(&self, pair: Pair) -> Result<Vec<Relation>> {
        let mut relations = self.filter(self.store.relations_of(pair)?)?;
        // An echo is the same step as the row before it, at the level that this audience knows.
        relations.dedup_by(|later, earlier| {
            later.echo && {
                std::mem::swap(later, earlier);
                true
            }
        });
        Ok(relations)
    }

    /// Earliest first, past ones too.
    pub fn offices_in(&self, society: SocietyId) -> Result<Vec<Office>> {
        self.filter(self.store.offices_in(society)?)
    }

    pub fn offices_of(&self, person: PersonId) -> Result<Vec<Office>> {
        self.filter(self.store.of_person(person)?)
    }

    /// The details of a sheet that not everybody knows yet.
    pub fn secret_facts(&self, subject: Subject) -> Result<Vec<DatedDetail>> {
        let mut facts = self.store.hidden::<DatedDetail>()?;
        facts.retain(|it| it.subject == subject && !it.secrecy.is_public(self.today()));
        self.filter(facts)
    }
}
