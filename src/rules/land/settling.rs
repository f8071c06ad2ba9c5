//! Taking land that nobody holds.

use std::cmp::Reverse;

use super::reach::Footing;
use crate::chance::Chance;
use crate::fudge::Outcome;
use crate::geography::{Region, invent_name};
use crate::rules::{action, roll};
use crate::world::land::Holders;
use crate::world::{Change, Event, Phase, SocietyId, Status, World, text};

/// The free provinces in a society's reach, the most fitting first. Any will do for a society that has no land.
pub fn free_land(holders: &Holders, society: SocietyId) -> Vec<Region> {
    let footing = Footing::of(holders, society);
    let layout = holders.layout();
    let capital = holders.capital(society);
    let mut free = holders.held_by(None);
    free.retain(|region| footing.is_empty() || footing.way_to(*region).is_some());
    free.sort_by_cached_key(|region| {
        let from_home = capital.map_or(0, |capital| layout.distance(capital, *region) as u32);
        (footing.way_to(*region), Reverse(footing.borders(*region).min(2)), footing.distance(*region) + from_home)
    });
    free
}

/// What a success in settling takes: the place that was named if it is free, or with none named the most fitting.
pub(in crate::rules) fn settlement(
    world: &World,
    event: &Event,
    row: Outcome,
    chance: &mut impl Chance,
) -> Vec<Change> {
    let (Some(holders), Some(society)) = (world.holders_in(event), event.society) else { return Vec::new() };
    let region = match event.place {
        Some(place) => holders.region(place).filter(|region| holders.holder(*region).is_none()),
        None => free_land(&holders, society).first().copied(),
    };
    let Some(first) = region.map(|region| &holders.land.ground.provinces[region.0]) else { return Vec::new() };
    let mut changes = vec![Change::Land { provinces: vec![first.id], holder: Some(society), claims: false }];
    if row >= Outcome::GreatSuccess {
        let taken = |name: &str| holders.land.ground.provinces.iter().any(|it| text::same_name(&it.name, name));
        changes.push(Change::Town { province: first.id, name: invent_name(&first.name, taken, chance) });
    }
    changes
}

/// A non-player society's try at free land, as a rolled draft. None if it has none in reach, or fails.
pub(in crate::rules) fn settlers(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
    let preset = world.rules.presets_in_use().find(|preset| preset.settles)?;
    let mut event =
        Event { status: Status::Draft, slots: 0, phase: Phase::Events, ..action(world, society.into(), preset, None) };
    let holders = world.holders_in(&event)?;
    // A people with no land at all is the GM's to place.
    holders.capital(society)?;
    event.place = Some(holders.land.ground.id(*free_land(&holders, society).first()?));
    roll(world, &mut event, None, chance);
    event.verdict.as_ref()?.outcome.is_success().then_some(event)
}
