//! Aid and conditions: what one action adds to another, and what is to be said of the order that they are resolved in.

use std::collections::HashSet;

use crate::world::{Decision, Event, Modifier, Source, Status, World, text};

/// What a rolled action adds to the one that it supports.
pub fn aid_given(world: &World, aid: &Event) -> Option<i32> {
    let table = &world.rules.aid;
    let total = aid.verdict.as_ref()?.outcome.value();
    aid.supports.map(|_| match total {
        _ if total >= table.great_from => table.great,
        _ if total >= table.helps_from => table.helps,
        _ if total <= table.harms_from => table.harms,
        _ => 0,
    })
}

/// The same as a modifier, once the aid is settled.
pub fn aid_modifier(world: &World, aid: &Event) -> Option<Modifier> {
    let by = aid_given(world, aid).filter(|by| *by != 0 && aid.status == Status::Accepted)?;
    let name = format!("Aid from {}", text::running(world.name(aid.actor()?)));
    Some(Modifier { name, by, source: Source::Aid(aid.id) })
}

/// What speaks against resolving an event now.
pub fn out_of_order(world: &World, event: &Event) -> Vec<String> {
    let mut found = Vec::from_iter(circle(world, event));
    let aid: Vec<_> = world.awaited_by(event).filter(|other| other.supports == Some(event.id)).collect();
    if !aid.is_empty() {
        let names = text::list(aid.iter().map(|aid| world.mention(aid.id)));
        found.push(format!("Aid is still to be resolved, and does not count yet: {names}."));
    }
    if let Some((condition, awaited)) = event.condition.as_ref().zip(event.awaited().and_then(|id| world.event(id))) {
        if awaited.decision() == Decision::Open {
            found.push(format!("It waits on {}, which is still to be resolved.", world.mention(awaited.id)));
        } else if condition.is_met(awaited.decision()) == Some(false) {
            found.push(format!("It was to be done only if {}, and that did not come.", condition.describe(world)));
        }
    }
    found
}

/// Names the unresolved actions that wait on one another, if an event is among them. It need not be in the world yet.
pub fn circle(world: &World, event: &Event) -> Option<String> {
    let mut path = vec![event];
    let mut seen = HashSet::from([event.id]);
    while let Some(&last) = path.last().filter(|_| event.is_pending()) {
        if path.len() > 1 && last.waits_on(event) {
            let own = event.actor().map(|actor| format!("{} ({})", world.headline(event), world.name(actor)));
            let mut names: Vec<_> = path[1..].iter().map(|other| world.mention(other.id)).chain(own).collect();
            // So that the circle reads the same from each of its actions.
            names.sort();
            return Some(format!("{} wait on one another in a circle. Choose which goes first.", text::list(names)));
        }
        match world.awaited_by(last).find(|earlier| !seen.contains(&earlier.id)) {
            Some(earlier) => {
                seen.insert(earlier.id);
                path.push(earlier);
            }
            None => drop(path.pop()),
        }
    }
    None
}

/// Each circle of the round, once.
pub fn circles(world: &World) -> Vec<String> {
    let linked = world.events.iter().filter(|event| event.supports.or(event.awaited()).is_some());
    let mut found: Vec<_> = linked.filter_map(|event| circle(world, event)).collect();
    found.sort();
    found.dedup();
    found
}
