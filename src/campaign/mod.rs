//! Commands and queries: the only door to a campaign. [`Campaign::execute`], `undo` and `redo` are the only writes.

#[cfg(test)]
mod clash_tests;
#[cfg(test)]
mod consequence_tests;

mod clashes;
mod command;
mod error;
mod event;
mod facts;
mod interpreter;
mod lookup;
mod prepared;
mod relation_steps;
mod resting;
mod secrecy;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod turns_of_land;
mod tx;
#[cfg(test)]
mod undo_tests;

pub mod advice;
pub mod article;
pub mod duel;
pub mod faith;
pub mod forces;
pub mod house;
pub mod import;
pub mod land;
pub mod orders;
pub mod own_field;
pub mod person;
pub mod picture;
pub mod play;
pub mod relation;
pub mod safety;
pub mod sample;
pub mod scene;
pub mod setup;
pub mod simulate;
pub mod society;
pub mod telling;
pub mod war;
pub mod wiki;

use std::cell::{Cell, RefCell};
use std::{path::Path, sync::Arc};

pub use clashes::Remedy;
pub use command::{Command, Receipt};
pub use error::{Error, Result, refuse};
use tx::Tx;

use crate::edition::{Edition, map::KeptLand};
use crate::store::Store;
pub use crate::store::{Revision, Steps};
use crate::world::{Audience, Calendar, Effect, Event, Header, Phase, Round, Subject, World, text};

/// What a campaign starts from.
#[derive(Clone, Debug)]
pub struct Founding {
    pub title: String,
    pub calendar: Calendar,
    /// A fresh one if None.
    pub seed: Option<u64>,
}

pub struct Campaign {
    store: Store,
    /// The GM's world of the round in play, which nearly every command and screen asks for.
    world: RefCell<Option<(Revision, Arc<World>)>>,
    land: KeptLand,
    /// By which [`Self::backup_after_round`] knows that a round has been closed.
    last_round_seen: Cell<Option<Round>>,
}

impl Campaign {
    /// Never over an existing file.
    pub fn create(path: &Path, founding: Founding) -> Result<Self> {
        Self::in_memory(founding)?.store.save_new(path)?;
        Self::open(path)
    }

    fn in_memory(Founding { title, calendar, seed }: Founding) -> Result<Self> {
        calendar.check()?;
        let store = Store::blank()?;
        let writing = store.write()?;
        store.insert(&Header {
            id: Header::ID,
            title: text::name("A campaign", &title)?,
            subtitle: String::new(),
            seed: seed.unwrap_or_else(crate::chance::fresh_seed),
            round: Round::FIRST,
            phase: Phase::Events,
            drafted: None,
            preparing: false,
            calendar,
            templates: String::new(),
        })?;
        store.set_rules(Round::FIRST, Arc::default())?;
        writing.finish()?;
        Ok(Self::of(store))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let campaign = Self::of(Store::open(path)?);
        campaign.last_round_seen.set(campaign.header().ok().map(|header| header.round));
        Ok(campaign)
    }

    /// Holds nothing, and keeps a campaign's place while that is on another thread.
    #[cfg(feature = "gui")]
    pub fn stand_in() -> Result<Self> {
        Ok(Self::of(Store::blank()?))
    }

    fn of(store: Store) -> Self {
        Self { store, world: RefCell::default(), land: KeptLand::default(), last_round_seen: Cell::default() }
    }

    /// Begins on other threads to read what the first map will need.
    #[cfg(feature = "gui")]
    pub fn read_land_ahead(&self) {
        self.store.read_land_ahead();
    }

    /// A copy in memory, to send to another thread for an export, a simulation or a forecast.
    pub fn copy(&self) -> Result<Self> {
        Ok(Self::of(self.store.copy()?))
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    /// One transaction and one named undo step. A command that fails changes nothing.
    pub fn execute(&mut self, command: impl Into<Command>) -> Result<Receipt> {
        self.transact(|tx| command.into().run(tx))
    }

    fn transact(&mut self, work: impl FnOnce(&mut Tx) -> Result<()>) -> Result<Receipt> {
        let writing = self.store.write()?;
        let mut tx = Tx::new(self);
        work(&mut tx)?;
        tx.warn_of_clashes()?;
        let (mut receipt, merge) = tx.finish();
        receipt.changed = writing.commit(&receipt.name, merge.as_deref())?;
        Ok(receipt)
    }

    /// Gives the name of the step undone.
    pub fn undo(&mut self) -> Result<String> {
        self.store.undo()?.map_or_else(|| refuse("There is nothing to undo.", ""), Ok)
    }

    pub fn redo(&mut self) -> Result<String> {
        self.store.redo()?.map_or_else(|| refuse("There is nothing to redo.", ""), Ok)
    }

    pub fn steps(&self) -> Result<Steps> {
        Ok(self.store.steps()?)
    }

    /// Whether another program has written since the last call. Until then, writes are refused as stale.
    pub fn refresh(&self) -> Result<bool> {
        Ok(self.store.refresh()?)
    }

    pub fn revision(&self) -> Revision {
        self.store.revision()
    }

    pub fn header(&self) -> Result<Header> {
        Ok(self.store.header()?)
    }

    pub fn edition(&self, audience: Audience) -> Result<Edition<'_>> {
        Ok(Edition::new(&self.store, &self.land, audience)?)
    }

    /// The same for a screen, which will ask for the world of the round in play.
    pub fn edition_to_show(&self, audience: Audience) -> Result<Edition<'_>> {
        let edition = self.edition(audience)?;
        Ok(if audience == Audience::Gm { edition.with_present(self.world()?) } else { edition })
    }

    /// The GM's world of the round in play.
    pub fn world(&self) -> Result<Arc<World>> {
        let world = match self.world.take() {
            Some((revision, world)) if revision == self.revision() => world,
            // Declaring, rolling and typing write only events, and need not wait for every sheet to be read again.
            Some((revision, mut world)) if revision.differs_only_in_events(self.revision()) => {
                self.edition(Audience::Gm)?.read_events(Arc::make_mut(&mut world))?;
                world
            }
            _ => {
                let edition = self.edition(Audience::Gm)?;
                Arc::new(edition.world(edition.today())?)
            }
        };
        self.world.replace(Some((self.revision(), world.clone())));
        Ok(world)
    }

    /// Any audience's world of any round, or of the round in play.
    pub fn world_for(&self, audience: Audience, round: Option<Round>) -> Result<Arc<World>> {
        let edition = self.edition(audience)?;
        match round.unwrap_or(edition.today()) {
            round if round == edition.today() && audience == Audience::Gm => self.world(),
            round => Ok(Arc::new(edition.world(round)?)),
        }
    }
}
