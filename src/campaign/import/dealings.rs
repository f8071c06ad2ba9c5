//! Rows of relations and orders, entered in the round in play.

use super::Tally;
use crate::campaign::play::{self, Declaration};
use crate::campaign::{Result, Tx};
use crate::fudge::Level;
use crate::import::{OrderRow, RelationRow};
use crate::world::*;

impl Tx<'_> {
    /// It opens treaties and wars, and never ends one.
    pub(super) fn import_relations(&mut self, rows: Vec<RelationRow>) -> Result<Tally> {
        let (world, mut tally) = (self.world()?, Tally::default());
        let (open, secret) = (self.decree(None, Secrecy::PUBLIC)?, self.decree(None, Secrecy::GM)?);
        let mut treaties = std::collections::BTreeMap::<_, Vec<_>>::new();
        for treaty in world.open_treaties() {
            treaties.entry(treaty.other.map(|other| Pair::new(treaty.society, other))).or_default().push(treaty);
        }
        for row in rows {
            let (before, pair) = (self.store.revision(), Pair::new(row.society, row.other));
            let origin = if row.secret { &secret } else { &open };
            let (set, standing) = (self.store.relation(pair, world.round)?, treaties.get(&Some(pair)));
            if let Some(level) = row.level.filter(|level| *level != set.as_ref().map_or(Level::FAIR, |set| set.level)) {
                self.set_relation(row.society, row.other, level, origin)?;
            }
            let name = format!("{} and {}", world.name(row.society), world.name(row.other));
            for (kind, society) in row.treaties {
                // Only sanctions can run both ways at once.
                let is_same = |treaty: &&&Treaty| {
                    treaty.kind == kind && (kind != TreatyKind::Sanctions || treaty.society == society)
                };
                match standing.into_iter().flatten().find(is_same) {
                    Some(treaty) if kind == TreatyKind::Vassalage && treaty.society != society => {
                        self.warn(format!("The vassalage of {name} runs the other way in the campaign, and stays so."));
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
        Ok(tally)
    }

    /// An order is one that is there already if its actor, type, title and target are the same.
    pub(super) fn import_orders(&mut self, rows: Vec<OrderRow>) -> Result<Tally> {
        let (world, mut tally) = (self.world()?, Tally::default());
        let mut actions: Vec<_> = world.events.iter().filter(|event| event.kind() == EventKind::Action).collect();
        actions.sort_by_key(|action| action.status == Status::Void);
        for row in rows {
            let before = self.store.revision();
            let is_same = |action: &&Event| {
                (action.actor(), action.topic.key(), action.target)
                    == (Some(row.actor), row.preset.as_str(), row.target)
                    && text::same_name(&action.title, &row.title)
            };
            let found = actions.iter().position(is_same).map(|at| actions.remove(at));
            let action = match found {
                Some(action) => action.clone(),
                None => self.declare(Declaration {
                    target: row.target,
                    title: row.title.clone(),
                    slots: row.slots.unwrap_or(1),
                    secret: row.secret,
                    ..Declaration::new(row.actor, &row.preset)
                })?,
            };
            let name = format!("{}: {}", world.name(row.actor), world.headline(&action));
            self.add_notes(row.actor, &row.notes)?;
            // What has been rolled or voided is the GM's by now.
            if action.status == Status::Declared {
                self.fill_in(action, row, &world)?;
            }
            tally.count(name, found.is_none(), before, self);
        }
        Ok(tally)
    }

    fn fill_in(&mut self, mut action: Event, row: OrderRow, world: &World) -> Result<()> {
        if row.secret == Some(true) && !action.secrecy.is_secret(world.today) {
            let secrecy = self.stamp(world.secret_of(row.actor), world.round)?;
            self.set_event_secrecy(&mut action, secrecy)?;
        }
        if !row.passage.is_empty() {
            action.prose = row.passage;
            self.save(&action)?;
        }
        let Some(mut check) = action.check.clone() else { return Ok(()) };
        let given = |keys: Vec<AttrKey>| Some(keys).filter(|keys| !keys.is_empty());
        check.skill = given(row.using).map_or(check.skill, Skill::Attributes);
        check.task = row.task.map_or(check.task, Task::Level);
        check.improves = given(row.improves).unwrap_or(check.improves);
        check.risks = given(row.risks).unwrap_or(check.risks);
        let own: i32 =
            check.modifiers.iter().filter(|modifier| modifier.source == Source::Gm).map(|modifier| modifier.by).sum();
        if row.modifier != 0 && row.modifier != own {
            check.modifiers.retain(|modifier| modifier.source != Source::Gm);
            check.modifiers.push(Modifier { name: String::new(), by: row.modifier, source: Source::Gm });
        }
        let slots = row.slots.unwrap_or(action.slots);
        if Some(&check) == action.check.as_ref() && slots == action.slots {
            return Ok(());
        }
        play::Command::Amend { id: action.id, check, slots, target: action.target }.run(self)
    }
}
