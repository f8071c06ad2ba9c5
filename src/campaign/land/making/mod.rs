//! Bringing a map into the campaign. A [`Roster`] turns a survey into a [`MapPlan`], which is both what a preview shows
//! and what `Command::Make` stores.

mod plan;
mod roster;
mod sharing;
mod states;
#[cfg(test)]
mod tests;

pub use plan::{Holder, MapPlan, Share};
pub use roster::Roster;

use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx, refuse};
use crate::world::land::{Landmark, Map, Province};
use crate::world::{Id, Secrecy};

impl Tx<'_> {
    pub(super) fn make_map(&mut self, plan: &MapPlan, replace: bool) -> Result<()> {
        let has_map = !self.store.all::<Map>()?.is_empty();
        if has_map && !replace {
            return refuse(
                "This campaign has a map already.",
                "To put another in its place, and lose who held what, add --replace. Undo brings it back.",
            );
        }
        if has_map {
            self.remove_map()?;
        }
        let origin = self.decree(None, Secrecy::PUBLIC)?;
        let Origin { round: first_round, secrecy, .. } = origin.clone();
        let survey = &plan.survey;
        let societies = self.found_states(plan, &origin)?;

        let terrain = self.store.keep_blob(&survey.terrain.to_bytes()?)?;
        let picture = survey.picture.as_ref().map(|picture| self.store.keep_blob(&picture.jpeg)).transpose()?;
        self.add_fact(Map { id: Id::NEW, terrain, picture, first_round, secrecy: secrecy.clone() })?;
        let mut provinces = Vec::new();
        for it in &survey.provinces {
            provinces.push(self.store.insert(&Province {
                id: Id::NEW,
                name: it.name.clone(),
                cells: it.cells.clone(),
            })?);
        }
        for landmark in plan.landmarks() {
            self.add_fact(Landmark { id: Id::NEW, secrecy: secrecy.clone(), ..landmark })?;
        }
        for (share, society) in plan.shares.iter().zip(societies) {
            let secrecy = self.stamp(share.secrecy.clone(), first_round)?;
            for holding in plan.holdings(share, society, |region| provinces[region.0], secrecy) {
                self.add_fact(holding)?;
            }
        }
        self.allow_preset(|preset| preset.settles, "takes unheld land")?;
        self.receipt.warnings.splice(..0, plan.warnings.iter().cloned());
        self.name(if has_map { "replace the map" } else { "make the map" });
        Ok(())
    }
}
