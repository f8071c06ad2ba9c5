//! What the GM is told of an action's reach, and of land that changes hands oddly.

use super::reach::{Footing, in_reach};
use super::{free_land, is_overgrown};
use crate::fudge::signed;
use crate::rules::conflict_of;
use crate::rules::roll::leads_rebels;
use crate::world::land::ProvinceSheet;
use crate::world::ruleset::Conflict;
use crate::world::{Change, Event, Modifier, Source, World, text};

pub(in crate::rules) fn objections(world: &World, event: &Event) -> Vec<String> {
    let settles = world.rules.settles(&event.topic);
    let (Some(holders), Some(society)) = (world.holders_in(event), event.society) else {
        return Vec::from_iter(settles.then(|| "There is no map to settle on, so this takes no land.".into()));
    };
    let name = text::running(world.name(society));
    let mut found = Vec::new();
    if let Some(target) = event.target.filter(|_| strikes_far(world, event)) {
        let whose = text::running(world.name(target));
        let by = signed(world.rules.land.far_strike);
        found.push(format!(
            "The land of {whose} is beyond the reach of {name}: no border or sea joins them. The rules offer {by}."
        ));
    }
    let Some(region) = event.place.and_then(|place| holders.region(place)) else {
        let is_hemmed_in = settles && free_land(&holders, society).is_empty();
        found.extend(is_hemmed_in.then(|| format!("No free province is in the reach of {name}.")));
        return found;
    };
    let place = &holders.land.sheet(region).name;
    let holder = holders.holder(region);
    let true_holder = world.holder(holders.land.sheet(region));
    if true_holder != holder {
        let [is, seems] =
            [true_holder, holder].map(|it| it.map_or("nobody".into(), |id| text::running(world.name(id))));
        found.push(format!("In secret {is} holds {place}. This action goes by what is known, that {seems} does."));
    }
    let footing = Footing::of(&holders, society);
    let is_war = conflict_of(world, event) == Some(Conflict::War) && event.target.is_some();
    match holder {
        Some(holder) if settles => {
            found.push(format!("{place} is held by {}, so it cannot be settled.", text::running(world.name(holder))))
        }
        None if settles && !footing.is_empty() && footing.way_to(region).is_none() => {
            found.push(format!("{place} is beyond the reach of {name}."));
        }
        _ if is_war && holder != event.target && holder != Some(society) => {
            found.push(format!("Neither side holds {place}, so it cannot be won in this war."));
        }
        _ => {}
    }
    found
}

pub(in crate::rules) fn offer(world: &World, event: &Event) -> Option<Modifier> {
    let (name, by) = if strikes_far(world, event) {
        ("Beyond reach", world.rules.land.far_strike)
    } else if conflict_of(world, event)? != Conflict::Raid
        && is_overgrown(&world.rules, &world.holders_in(event)?, event.society?)
    {
        ("The realm is overgrown", if event.target.is_none() && leads_rebels(world, event) { 1 } else { -1 })
    } else {
        return None;
    };
    (by != 0).then(|| Modifier { name: name.into(), by, source: Source::Rule })
}

fn strikes_far(world: &World, event: &Event) -> bool {
    let attacks = matches!(conflict_of(world, event), Some(Conflict::Raid | Conflict::War));
    let parties = event.society.zip(event.target).filter(|_| attacks);
    parties.is_some_and(|(own, foe)| world.holders_in(event).is_some_and(|holders| !in_reach(&holders, own, foe)))
}

/// For land that is taken from somebody who has no part in the event, as when the map has changed since the roll.
pub(in crate::rules) fn warnings(world: &World, event: &Event) -> Vec<String> {
    let is_handover = |change: &&Change| !matches!(change, Change::Town { .. } | Change::Asset { .. });
    let provinces =
        event.changes().filter(is_handover).flat_map(Change::provinces).filter_map(|id| world.province(*id));
    let warning = |province: &ProvinceSheet| {
        let holder = world.holder(province).filter(|holder| ![event.society, event.target].contains(&Some(*holder)))?;
        let is_secret = !world.who_knows(province.holdings.last()?).is_public(world.today);
        let how = if is_secret { " in secret" } else { "" };
        let who = text::running(world.name(holder));
        Some(format!("{} is held{how} by {who}, who has no part in this and loses it.", province.name))
    };
    provinces.filter_map(warning).collect()
}
