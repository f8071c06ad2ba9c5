//! The sample campaign, played through the same commands as any other.

mod articles;
mod cast;
mod country;
mod early_rounds;
mod faiths;
mod later_rounds;
mod own_fields;
mod pictures;
mod script;

use std::path::Path;

use super::{Campaign, Founding, Result};
use crate::world::{Calendar, Year};
use script::Script;

impl Campaign {
    /// Six rounds of The Long Water, and a seventh with its actions waiting for the dice. It is kept in memory.
    pub fn sample() -> Result<Self> {
        let title = "The Long Water".into();
        let calendar = Calendar::new(Year(701), 10, true);
        let mut script = Script(Self::in_memory(Founding { title, calendar, seed: Some(701) })?);
        let cast = cast::assemble(&mut script)?;
        country::lay_out(&mut script, &cast)?;
        let legacy = early_rounds::play(&mut script, &cast)?;
        later_rounds::play(&mut script, &cast, legacy)?;
        faiths::record(&mut script, &cast)?;
        articles::write(&mut script)?;
        own_fields::record(&mut script, &cast)?;
        Ok(script.0)
    }

    /// Never over an existing file.
    pub fn create_sample(path: &Path) -> Result<Self> {
        Self::sample()?.store.save_new(path)?;
        Self::open(path)
    }
}
