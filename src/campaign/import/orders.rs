//! Rows of orders, declared in the round in play.

use std::collections::{BTreeMap, VecDeque};

use super::Tally;
use crate::campaign::play::blank_action;
use crate::campaign::{Result, Tx};
use crate::import::OrderRow;
use crate::rules;
use crate::world::{AttrKey, Event, EventKind, Modifier, Skill, Source, Status, Task, World, text};

/// Beyond this many objections of the rules, the rest are only counted.
const MOST_OBJECTIONS: usize = 20;

// Actions are written here and not through the commands that declare and amend one, which load the round each time.
impl Tx<'_> {
    /// An order is one that is there already if its actor, type, title and target are the same.
    pub(super) fn import_orders(&mut self, mut rows: Vec<OrderRow>) -> Result<Tally> {
        let world = self.world()?;
        let mut actions: Vec<_> = world.events.iter().filter(|event| event.kind() == EventKind::Action).collect();
        actions.sort_by_key(|action| action.status == Status::Void);
        let mut standing: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
        for action in actions {
            let identity =
                (action.actor(), action.topic.key().to_owned(), text::name_key(&action.title), action.target);
            standing.entry(identity).or_default().push_back(action);
        }
        self.add_all_notes(rows.iter_mut().map(|row| (row.actor, std::mem::take(&mut row.notes))))?;
        let mut tally = Tally::default();
        let mut written = Vec::new();
        for row in rows {
            let before = self.store.revision();
            let identity = (Some(row.actor), row.preset.clone(), text::name_key(&row.title), row.target);
            let found = standing.get_mut(&identity).and_then(VecDeque::pop_front);
            let actor = world.name(row.actor);
            let action = match found {
                Some(action) => self.amend_from_table(action.clone(), row, &world)?,
                None => self.declare_from_table(row, &world)?,
            };
            let name = format!("{actor}: {}", world.headline(&action));
            written.extend((self.store.revision() != before).then_some(action));
            tally.count(name, found.is_none(), before, self);
        }
        self.object_to(&written)?;
        Ok(tally)
    }

    fn declare_from_table(&mut self, row: OrderRow, world: &World) -> Result<Event> {
        let mut action = blank_action(world, row.actor, &row.preset, row.target, row.secret)?;
        action.title.clone_from(&row.title);
        fill_in(&mut action, row);
        self.add_event(action)
    }

    fn amend_from_table(&mut self, mut action: Event, row: OrderRow, world: &World) -> Result<Event> {
        // What has been rolled or voided is the GM's by now.
        if action.status != Status::Declared {
            return Ok(action);
        }
        if row.secret == Some(true) && !action.secrecy.is_secret(world.today) {
            let secrecy = self.stamp(world.secret_of(row.actor), world.round)?;
            self.set_event_secrecy(&mut action, secrecy)?;
        }
        fill_in(&mut action, row);
        self.save(&action).map(|()| action)
    }

    /// Judged when all are in, so that an actor who is over the allowance is named once.
    fn object_to(&mut self, actions: &[Event]) -> Result<()> {
        let world = self.world()?;
        let mut objections = Vec::new();
        for action in actions {
            for objection in rules::objections(&world, action) {
                if !objections.contains(&objection) {
                    objections.push(objection);
                }
            }
        }
        let more = objections.len().saturating_sub(MOST_OBJECTIONS);
        objections.into_iter().take(MOST_OBJECTIONS).for_each(|objection| self.warn(objection));
        if more > 0 {
            self.warn(format!("The rules have {}.", text::count(more, "more objection")));
        }
        Ok(())
    }
}

fn fill_in(action: &mut Event, row: OrderRow) {
    if !row.passage.is_empty() {
        action.prose = row.passage;
    }
    action.slots = row.slots.unwrap_or(action.slots);
    let Some(check) = &mut action.check else { return };
    let given = |keys: Vec<AttrKey>| Some(keys).filter(|keys| !keys.is_empty());
    if let Some(keys) = given(row.using) {
        check.skill = Skill::Attributes(keys);
    }
    if let Some(level) = row.task {
        check.task = Task::Level(level);
    }
    if let Some(keys) = given(row.improves) {
        check.improves = keys;
    }
    if let Some(keys) = given(row.risks) {
        check.risks = keys;
    }
    let own: i32 = check.modifiers.iter().filter(|it| it.source == Source::Gm).map(|it| it.by).sum();
    if row.modifier != 0 && row.modifier != own {
        check.modifiers.retain(|modifier| modifier.source != Source::Gm);
        check.modifiers.push(Modifier { name: "Circumstances".into(), by: row.modifier, source: Source::Gm });
    }
}
