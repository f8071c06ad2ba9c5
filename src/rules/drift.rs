//! The slow drift, which keeps a long campaign from freezing or running to the ends of the ladder.

use super::has_room;
use crate::chance::{Chance, pick};
use crate::world::*;

const RELATIONS: &str = "relations";
const STEP: &str = "step";
const WEAR: &str = "wear";

pub(super) fn drafts(world: &World, society: SocietyId, chance: &mut impl Chance) -> Vec<Event> {
    let (table, mut drafts) = (&world.rules.drift, Vec::new());
    let Some(sheet) = world.society(society) else { return drafts };
    for key in world.rules.keys() {
        let lasting = sheet.values.lasting(key);
        let past = (lasting.unsigned_abs().min(4) + 1).saturating_sub(table.wear_from.max(1));
        let set = sheet.values.ratings.get(key).map_or(Round::FIRST, |rating| rating.first_round);
        if past > 0
            && set + table.wear_after as i32 <= world.round
            && chance.happens(table.wear_percent.saturating_mul(past), 100)
        {
            let change = Change::effect(society, key.clone(), -lasting.signum(), Duration::Permanent);
            drafts.push(draft(world, WEAR, society, None, change));
        }
    }
    if !world.is_played(society) && chance.happens(1, table.step_one_in) {
        drafts.extend(step(world, society, chance));
    }
    // Each pair is looked at once, from its first member's side.
    for (pair, relation) in &world.relations {
        let ([first, other], by) = (pair.both(), -relation.level.value().signum());
        let alive = || world.society(other).is_some_and(|other| !other.fallen);
        let at_peace = || world.treaty(TreatyKind::War, society, Some(other)).is_none();
        if first == society && by != 0 && chance.happens(1, table.relations_one_in) && alive() && at_peace() {
            let mut event = draft(world, RELATIONS, society, Some(other), Change::Relation { society, other, by });
            event.secrecy = relation.secrecy.clone();
            drafts.push(event);
        }
    }
    drafts
}

/// Only a step has anything to reroll.
pub(super) fn again(world: &World, old: &Event, chance: &mut impl Chance) -> Option<Event> {
    step(world, old.society.filter(|_| old.topic == STEP)?, chance)
}

fn step(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
    let by = if chance.happens(1, 2) { 1 } else { -1 };
    let keys: Vec<_> = world.rules.keys().filter(|key| has_room(world, society.into(), key, by)).collect();
    let change = Change::effect(society, (*pick(chance, &keys)?).clone(), by, Duration::Permanent);
    Some(draft(world, STEP, society, None, change))
}

fn draft(world: &World, topic: &str, society: SocietyId, target: Option<SocietyId>, change: Change) -> Event {
    let event = Event::new(EventKind::Drift, topic, world.round, Phase::Events);
    Event { society: Some(society), target, changes: vec![change], ..event }
}
