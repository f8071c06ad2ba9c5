//! The past of one society or person, and search.

mod course;
mod family;
mod glimpse;
mod search;
mod traces;

pub use course::Course;
pub use family::Family;
pub use search::{Found, Hit};

use super::Edition;
use crate::store::Result;
pub use crate::store::Sieve;
use crate::world::*;

impl Edition<'_> {
    /// A run of the history that the audience knows, newest first. It reads no further back than it must.
    pub fn sift(&self, sieve: &Sieve, skip: usize, take: usize) -> Result<Vec<Event>> {
        if self.is_gm() {
            return self.store.sifted(sieve, skip, take);
        }
        let (mut known, mut read, batch) = (Vec::new(), 0, (skip + take).clamp(50, 2000));
        while known.len() < skip + take {
            let events = self.store.sifted(sieve, read, batch)?;
            let exhausted = events.len() < batch;
            known.extend(self.filter_events(events)?);
            if exhausted {
                break;
            }
            read += batch;
        }
        Ok(known.into_iter().skip(skip).take(take).collect())
    }

    /// Every treaty and war that a society has been party to, oldest first.
    pub fn treaties_of(&self, society: SocietyId) -> Result<Vec<Treaty>> {
        let mut treaties = self.filter_treaties(self.store.involving(society)?)?;
        treaties.sort_by_key(|treaty| treaty.first_round);
        Ok(treaties)
    }

    pub fn relations_of(&self, pair: Pair) -> Result<Vec<Relation>> {
        self.filter(self.store.relations_of(pair)?)
    }

    /// Earliest first, past ones too.
    pub fn offices_in(&self, society: SocietyId) -> Result<Vec<Office>> {
        self.filter_offices(self.store.offices_in(society)?)
    }

    pub fn offices_of(&self, person: PersonId) -> Result<Vec<Office>> {
        self.filter_offices(self.store.of_person(person)?)
    }

    /// The details of a sheet that not everybody knows yet.
    pub fn secret_facts(&self, subject: Subject) -> Result<Vec<Fact>> {
        let mut facts = self.store.hidden::<Fact>()?;
        facts.retain(|it| it.subject == subject && it.secrecy.is_secret(self.today()));
        self.filter(facts)
    }
}
