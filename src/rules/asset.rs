//! The assets that bear on a roll, on either side of it.

use super::leaves_something_lasting;
use super::military::choose_armies;
use super::roll::{conflict_of, leads_rebels, preset_of, reading};
use crate::world::ruleset::Conflict;
use crate::world::{Asset, Benefit, Change, Duration, Event, Modifier, Source, World, text};

/// The actor's that help it and the target's that hinder it, less those that are on it already.
pub fn asset_offers(world: &World, event: &Event) -> Vec<Modifier> {
    let (Some(check), Some(preset)) = (&event.check, preset_of(world, event)) else { return Vec::new() };
    let is_rebellion = || conflict_of(world, event) == Some(Conflict::CivilWar) && leads_rebels(world, event);
    let offer = |asset: &Asset| {
        let owner = world.owner(asset)?;
        let benefit = &asset.benefit;
        let source = Source::Asset(asset.id);
        let is_own = Some(owner) == event.society && !is_rebellion();
        if is_own && benefit.helps_with(preset) {
            return Some(Modifier { name: benefit.name.clone(), by: benefit.by, source });
        }
        let name = format!("{} ({})", benefit.name, text::running(world.name(owner)));
        let defends = Some(owner) == event.target && benefit.defends_against(preset);
        defends.then_some(Modifier { name, by: -benefit.by, source })
    };
    // One that came of an event has another id each time that the event is accepted.
    let is_taken = |offer: &Modifier| {
        let is_gone = |source| matches!(source, Source::Asset(id) if world.assets.iter().all(|it| it.id != id));
        check
            .modifiers
            .iter()
            .any(|held| held.source == offer.source || is_gone(held.source) && held.name == offer.name)
    };
    let earlier = world.assets.iter().filter(|asset| !asset.cause.is(event.id));
    earlier.filter_map(offer).filter(|offer| !is_taken(offer)).collect()
}

/// The asset that an action would leave: one that helps with the same kind of action, where it took place.
pub fn asset_from(world: &World, event: &Event, name: &str) -> Option<Change> {
    let (society, preset) = event.society.zip(preset_of(world, event))?;
    let is_own = |place: &_| {
        world.holders_in(event).is_some_and(|it| it.region(*place).and_then(|at| it.holder(at)) == Some(society))
    };
    let by = world.rules.military.asset_bonus;
    let province = event.place.filter(is_own);
    let benefit = Benefit { by, helps: vec![preset.key.clone()], province, ..Benefit::named(name) };
    Some(Change::Asset { society, benefit, duration: Duration::Permanent })
}

/// What a long project offers in place of its permanent step, until the one or the other is taken.
pub fn asset_instead(world: &World, event: &Event) -> Option<Change> {
    let lasts =
        |change: &Change| matches!(change, Change::Asset { .. } | Change::Effect { duration: Duration::Permanent, .. });
    let is_earned = event.check.is_some() && leaves_something_lasting(world, event, reading(world, event)?.row);
    asset_from(world, event, &world.headline(event)).filter(|_| is_earned && !event.changes().any(lasts))
}

/// Gives an action that nobody is there to order its armies, and every asset that fits.
pub fn equip(world: &World, event: &mut Event) {
    choose_armies(world, event);
    let offers = asset_offers(world, event);
    if let Some(check) = &mut event.check {
        check.modifiers.extend(offers);
    }
}
