//! The societies whose last reign ended with no successor.

use crate::edition::Edition;
use crate::store::Result;
use crate::world::{Office, World};

pub struct EmptyThrone {
    /// The last one.
    pub reign: Office,
    /// The name of whoever held it.
    pub ruler: String,
    /// An heir takes over only the offices that a death left empty.
    pub by_death: bool,
}

impl Edition<'_> {
    /// Only the GM is told.
    pub fn empty_thrones(&self, world: &World) -> Result<Vec<EmptyThrone>> {
        let mut thrones = Vec::new();
        for society in world.living().filter(|society| self.is_gm() && world.ruler(society.id).is_none()) {
            let is_promised = !self.store.reigns_from(society.id, self.today() + 1)?.is_empty();
            let Some(reign) = self.store.last_ended_reign(society.id)?.filter(|it| !is_promised && !it.left_vacant)
            else {
                continue;
            };
            let last = self.store.get(reign.person)?;
            let by_death = (last.ended_by, last.last_round) == (reign.ended_by, reign.last_round);
            let ruler = self.name_in(last.id.into(), self.today())?.unwrap_or(last.name);
            thrones.push(EmptyThrone { reign, ruler, by_death });
        }
        Ok(thrones)
    }
}
