//! What a fight does to the defender, and how a civil war ends.

use std::collections::HashSet;

use super::land;
use super::proposal::chosen;
use super::roll::leads_rebels;
use super::stakes::{Stakes, listed};
use crate::chance::Chance;
use crate::fudge::{Level, Outcome};
use crate::world::ruleset::Preset;
use crate::world::{Change, Detail, Event, Role, SocietyId, TreatyKind, World, text};

/// The defender reads the row opposite the attacker's, and is unchanged at 0.
pub(super) fn defence(
    world: &World,
    event: &Event,
    preset: &Preset,
    defender: SocietyId,
    attack: Outcome,
    chance: &mut impl Chance,
) -> Vec<Change> {
    if attack == Outcome::PartialSuccess {
        return Vec::new();
    }
    let row = Outcome::of(-attack.value());
    let attributes = listed(&world.rules, if row.is_success() { &preset.improves } else { &preset.risks }, chance);
    Stakes { party: defender.into(), row, attributes, at_least: 0, event }.effects(world, chance)
}

/// The society regresses whoever wins. A total of 0 settles nothing, and the war goes on.
pub(super) fn civil_war(
    world: &World,
    event: &Event,
    preset: &Preset,
    society: SocietyId,
    rolled: Outcome,
    chance: &mut impl Chance,
) -> Vec<Change> {
    let for_rulers = if leads_rebels(world, event) { -rolled.value() } else { rolled.value() };
    let row = Outcome::of(for_rulers.min(-1));
    let attributes = chosen(event, row, listed(&world.rules, &preset.risks, chance));
    let mut changes = Stakes { party: society.into(), row, attributes, at_least: 1, event }.effects(world, chance);
    let kind = TreatyKind::CivilWar;
    if !world.is_known_open(kind, society, None, &event.secrecy) {
        changes.push(Change::Begin { kind, society, other: None });
    }
    if for_rulers != 0 {
        changes.push(Change::End { kind, society, other: None });
    }
    if for_rulers < 0 {
        let holders = world.holders_in(event).filter(|holders| holders.capital(society).is_some());
        let land = holders.as_ref().map(|holders| holders.ids(&land::breakaway(&world.rules, holders, society)));
        let divisible = world.level(society, Role::Scope) > Level::MIN && land.as_ref().is_none_or(|it| !it.is_empty());
        let is_overgrown = holders.is_some_and(|holders| land::is_overgrown(&world.rules, &holders, society));
        if divisible && (is_overgrown || for_rulers > world.rules.military.takeover.value()) {
            let name = new_name(world, society, chance);
            let provinces = land.unwrap_or_default();
            changes.push(Change::Split { society, name, provinces, colony: false });
        } else {
            changes.extend(new_agency(world, society, chance));
        }
    }
    changes
}

/// A name that is free, for a part that breaks away.
pub fn new_name(world: &World, parent: SocietyId, chance: &mut impl Chance) -> String {
    new_name_besides(world, parent, &[], chance)
}

pub(super) fn new_name_besides(world: &World, parent: SocietyId, drawn: &[String], chance: &mut impl Chance) -> String {
    let societies = world.societies.iter().flat_map(|society| [&society.name, &society.record.name]).chain(drawn);
    let known: HashSet<_> =
        societies.chain(world.persons.iter().map(|it| &it.name)).map(|it| text::name_key(it)).collect();
    let taken = |name: &str| known.contains(&text::name_key(name));
    world.rules.lore.names.society(world.society(parent).map(|parent| parent.record.name.as_str()), taken, chance)
}

pub fn new_agency(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Change> {
    let agency = world.rules.lore.names.agency(&world.society(society)?.agency, chance).unwrap_or("the rebels");
    Some(Change::Detail { subject: society.into(), detail: Detail::Agency(agency.into()) })
}
