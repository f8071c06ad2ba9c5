//! Gaining, changing and losing assets.

use super::check_number;
use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx};
use crate::world::{Asset, Benefit, Id, Round, SocietyId, text};

impl Tx<'_> {
    pub(in crate::campaign) fn grant_asset(
        &mut self,
        society: SocietyId,
        benefit: Benefit,
        last_round: Option<Round>,
        origin: &Origin,
    ) -> Result<Asset> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let benefit = self.vet_benefit(benefit)?;
        self.add_fact(Asset { id: Id::NEW, society, benefit, first_round, last_round, cause, secrecy })
    }

    fn vet_benefit(&mut self, benefit: Benefit) -> Result<Benefit> {
        check_number("A bonus", benefit.by)?;
        benefit.province.map(|id| self.store.get(id)).transpose()?;
        if benefit.by == 0 {
            self.warn("An asset with a bonus of 0 changes no roll.");
        }
        Ok(Benefit { name: text::name("An asset", &benefit.name)?, ..benefit })
    }
}
