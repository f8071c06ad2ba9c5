//! Bringing a map into the campaign. A [`Roster`] turns a survey into a [`MapPlan`], which is both what a preview shows
//! and what `Command::Make` stores.

mod plan;
mod roster;
mod sharing;
mod states;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use plan::{Holder, MapPlan, Share};
pub use roster::Roster;

use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx, refuse};
use crate::world::land::{Landmark, Map, Province};
use crate::world::{Id, Ruleset, Secrecy, text};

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
        self.allow_settling()?;
        self.receipt.warnings.splice(..0, plan.warnings.iter().cloned());
        self.name(if has_map { "replace the map" } else { "make the map" });
        Ok(())
    }

    /// Rules that were saved before there was land have no way to take what nobody holds.
    fn allow_settling(&mut self) -> Result<()> {
        let today = self.today()?;
        let mut rules = Ruleset::clone(&*self.store.rules(today)?);
        let standard = Ruleset::standard().presets.iter().find(|preset| preset.settles);
        let Some(settle) = standard.filter(|_| !rules.presets.iter().any(|preset| preset.settles)) else {
            return Ok(());
        };
        let clashes = rules.presets.iter().any(|it| it.key == settle.key || text::same_name(&it.label, &settle.label));
        rules.presets.push(settle.clone());
        if clashes || rules.check().is_err() {
            self.warn("No action of the house rules settles unheld land. Under Rules, let one of the presets do so.");
        } else {
            self.store.set_rules(today, Arc::new(rules))?;
            self.warn(format!("The rules gain the action {}, which takes unheld land.", settle.label));
        }
        Ok(())
    }
}
