//! The slow drift, which keeps a long campaign from freezing or running to the ends of the ladder.

use super::has_room;
use crate::chance::{Chance, pick};
use crate::world::{Change, Drift, Duration, Event, Pair, Phase, Round, SocietyId, Topic, TreatyKind, World};

pub(super) fn drafts(world: &World, society: SocietyId, chance: &mut impl Chance) -> Vec<Event> {
    let table = &world.rules.drift;
    let mut drafts = Vec::new();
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
            let secrecy = sheet.values.secrecy_of(key, world.today, |effect| effect.last_round.is_none());
            drafts.push(Event { secrecy, ..draft(world, Drift::Wear, society, None, change) });
        }
    }
    if !world.is_played(society) && chance.happens(1, table.step_one_in) {
        drafts.extend(step(world, society, chance));
    }
    // Each pair is looked at once, from its first member's side.
    let own = world.relations.range(Pair::new(society, society)..).take_while(|(pair, _)| pair.both()[0] == society);
    for (pair, relation) in own {
        let [_, other] = pair.both();
        let by = -relation.level.value().signum();
        let alive = || world.society(other).is_some_and(|other| !other.fallen);
        let at_peace = || world.treaty(TreatyKind::War, society, Some(other)).is_none();
        if by != 0 && chance.happens(1, table.relations_one_in) && alive() && at_peace() {
            let mut event =
                draft(world, Drift::Relations, society, Some(other), Change::Relation { society, other, by });
            event.secrecy = relation.secrecy.clone();
            drafts.push(event);
        }
    }
    drafts
}

/// Only a step has anything to reroll.
pub(super) fn again(world: &World, old: &Event, chance: &mut impl Chance) -> Option<Event> {
    step(world, old.society.filter(|_| old.topic == Topic::Drift(Drift::Step))?, chance)
}

fn step(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
    let by = if chance.happens(1, 2) { 1 } else { -1 };
    let keys: Vec<_> = world.rules.keys().filter(|key| has_room(world, society.into(), key, by)).collect();
    let change = Change::effect(society, (*pick(chance, &keys)?).clone(), by, Duration::Permanent);
    Some(draft(world, Drift::Step, society, None, change))
}

fn draft(world: &World, drift: Drift, society: SocietyId, target: Option<SocietyId>, change: Change) -> Event {
    let event = Event::new(Topic::Drift(drift), world.round, Phase::Events);
    Event { society: Some(society), target, consequences: vec![change.into()], ..event }
}
