//! The end of a society's line of rulers.

use super::{Result, Store};
use crate::world::{Office, SocietyId};

impl Store {
    pub fn last_ended_reign(&self, society: SocietyId) -> Result<Option<Office>> {
        let clause = "WHERE society = ? AND rules AND last_round IS NOT NULL
                      ORDER BY last_round DESC, last_year DESC, id DESC LIMIT 1";
        Ok(self.select(clause, [society.number()])?.pop())
    }
}
