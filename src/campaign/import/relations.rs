//! Rows of relations, entered in the round in play.

use std::collections::BTreeMap;

use super::Tally;
use crate::campaign::{Result, Tx};
use crate::fudge::Level;
use crate::import::RelationRow;
use crate::world::{Pair, Secrecy, Treaty, TreatyKind};

impl Tx<'_> {
    /// It opens treaties and wars, and never ends one.
    pub(super) fn import_relations(&mut self, rows: Vec<RelationRow>) -> Result<Tally> {
        let world = self.world()?;
        let mut tally = Tally::default();
        let open = self.decree(None, Secrecy::PUBLIC)?;
        let secret = self.decree(None, Secrecy::GM)?;
        let mut treaties = BTreeMap::<_, Vec<_>>::new();
        for treaty in world.open_treaties() {
            treaties.entry(treaty.other.map(|other| Pair::new(treaty.society, other))).or_default().push(treaty);
        }
        let names: BTreeMap<_, _> = world.societies.iter().map(|society| (society.id, &society.name)).collect();
        let mut reversed = Vec::new();
        for row in rows {
            let before = self.store.revision();
            let pair = Pair::new(row.society, row.other);
            let origin = if row.secret { &secret } else { &open };
            let set = self.store.relation(pair, world.round)?;
            let standing = treaties.get(&Some(pair));
            if let Some(level) = row.level.filter(|level| *level != set.as_ref().map_or(Level::FAIR, |set| set.level)) {
                self.set_relation(row.society, row.other, level, origin)?;
            }
            let name = format!("{} and {}", names[&row.society], names[&row.other]);
            for (kind, society) in row.treaties {
                // Only sanctions can run both ways at once.
                let is_same = |treaty: &&&Treaty| {
                    treaty.kind == kind && (kind != TreatyKind::Sanctions || treaty.society == society)
                };
                match standing.into_iter().flatten().find(is_same) {
                    Some(treaty) if kind == TreatyKind::Vassalage && treaty.society != society => {
                        reversed.push(name.clone());
                    }
                    Some(_) => {}
                    None => drop(self.store.insert(&Treaty {
                        secrecy: origin.secrecy.clone(),
                        ..Treaty::new(kind, society, pair.other(society), origin.round)
                    })?),
                }
            }

            let is_new = set.is_none() && standing.is_none() && self.store.revision() != before;
            tally.count(name, is_new, before, self);
        }
        self.warn_of(reversed, |pairs| {
            format!("The vassalage runs the other way in the campaign, and stays so: {pairs}.")
        });
        Ok(tally)
    }
}
