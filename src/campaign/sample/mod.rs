//! The sample campaign, played through the same commands as any other.

mod cast;
mod reckoning;
mod table;
mod weir;

use std::path::Path;

use super::{Campaign, Founding, Result};
use crate::world::{Calendar, Year};
use table::Table;

impl Campaign {
    /// Six rounds of The Long Water, and a seventh with its actions waiting for the dice. It is kept in memory.
    pub fn sample() -> Result<Self> {
        let (title, calendar) = ("The Long Water".into(), Calendar::new(Year(701), 10, true));
        let mut table = Table(Self::in_memory(Founding { title, calendar, seed: Some(701) })?);
        let cast = cast::assemble(&mut table)?;
        let legacy = weir::play(&mut table, &cast)?;
        reckoning::play(&mut table, &cast, legacy)?;
        Ok(table.0)
    }

    /// Never over an existing file.
    pub fn create_sample(path: &Path) -> Result<Self> {
        Self::sample()?.store.save_new(path)?;
        Self::open(path)
    }
}
