//! Convert: which faith it preaches, what comes of it, and where a simulation sends it.

use super::Beliefs;
use super::table::nearness;
use crate::chance::Chance;
use crate::fudge::{Level, Outcome};
use crate::rules::roll::preset_of;
use crate::world::{Change, Event, FaithId, SocietyId, World, text};

/// The one that a society is known to follow most.
pub fn own_faith(world: &World, society: SocietyId) -> Option<FaithId> {
    Beliefs::around(world, society).within(society).next().map(|it| it.faith.id)
}

/// A success is one step up in the target, or with no target at home. A bad enough failure is one step down.
pub(in crate::rules) fn conversion(world: &World, event: &Event, row: Outcome) -> Vec<Change> {
    let faith = event.faith.and_then(|id| world.faith(id));
    let Some((faith, society)) = faith.zip(event.target.or(event.society)) else { return Vec::new() };
    let beliefs = Beliefs::of(world, &world.who_knows(event));
    if row.is_success() {
        return beliefs.gain(faith, society);
    }
    Vec::from_iter(beliefs.loss(faith.id, society).filter(|_| row.value() <= world.rules.faiths.backfires_from))
}

pub(in crate::rules) fn objections(world: &World, event: &Event) -> Vec<String> {
    let converts = preset_of(world, event).is_some_and(|preset| preset.converts);
    let Some(faith) = event.faith.and_then(|id| world.faith(id)) else {
        let is_idle = converts && event.supports.is_none();
        return Vec::from_iter(is_idle.then(|| "This names no faith, so it moves no following.".into()));
    };
    let name = text::running(&faith.name);
    if !converts {
        return vec![format!("This kind of action converts nobody, so it moves no following of {name}.")];
    }
    let followers = world.followers();
    let level =
        |society| followers.iter().find(|it| it.faith.id == faith.id && it.society == society).map(|it| it.level);
    let mut found = Vec::new();
    if let Some(home) = event.society.filter(|home| event.target.is_some() && level(*home).is_none()) {
        found.push(format!("Nobody in {} follows {name}.", text::running(world.name(home))));
    }
    if let Some(full) = event.target.or(event.society).filter(|it| level(*it) == Some(Level::MAX)) {
        found.push(format!("The following of {name} in {} can rise no further.", text::running(world.name(full))));
    }
    if world.is_narrower(&world.who_knows(faith), &event.secrecy) {
        found.push(format!("Only those who have heard of {name} will know of this action."));
    }
    found
}

/// Where a society that nobody gives orders for would preach its own faith: in one that is near and follows it less.
pub fn mission(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<SocietyId> {
    let beliefs = Beliefs::around(world, society);
    let own = beliefs.within(society).next()?;
    let is_open = |other: &SocietyId| {
        beliefs.level(own.faith.id, *other) < Some(own.level) && beliefs.has_room(own.faith, *other)
    };
    let others: Vec<_> = world.living().map(|other| other.id).filter(is_open).collect();
    Some(others[chance.weighted(&nearness(world, society, &others))?])
}
