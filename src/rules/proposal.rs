//! What the rules propose that a verdict should change.

use super::roll::preset_of;
use super::stakes::{Stakes, listed, shuffled};
use super::{conflict, faith, land, reading, verdict};
use crate::chance::{Chance, pick};
use crate::fudge::{Dice, Outcome};
use crate::world::ruleset::{Conflict, Preset};
use crate::world::{AttrKey, Audience, Change, Event, EventKind, Skill, SocietyId, Status, Subject, TreatyKind, World};

/// Gives an event its verdict and the changes proposed for it, from real dice or else from `chance`.
/// The status is left alone. False if there is nothing to roll.
pub fn roll(world: &World, event: &mut Event, dice: Option<Dice>, chance: &mut impl Chance) -> bool {
    // Ours are rolled either way, so that typing the same dice gives the same proposal.
    let ours = Dice::roll(chance);
    let Some(verdict) = verdict(world, event, dice.unwrap_or(ours)) else { return false };
    event.verdict = Some(verdict);
    event.propose(propose(world, event, chance));
    true
}

/// The changes that follow from an event's verdict. None before the roll.
pub fn propose(world: &World, event: &Event, chance: &mut impl Chance) -> Vec<Change> {
    let (Some(party), Some(reading)) = (event.actor(), reading(world, event)) else { return Vec::new() };
    let rules = &world.rules;
    let row = reading.row;
    match (event.kind(), preset_of(world, event)) {
        (EventKind::Disaster, _) => {
            let kind = rules.disasters.kinds.iter().find(|kind| kind.key == event.topic.key());
            let attributes = chosen(event, row, shuffled(rules, kind.map_or(&[], |kind| &kind.risks), chance));
            Stakes { party, row, attributes, at_least: 1, event }.effects(world, chance)
        }
        // Aid gains nothing of its own, but a failure costs the helper as any other does.
        (_, Some(preset)) if event.supports.is_some() && !row.is_success() => {
            let attributes = chosen(event, row, listed(rules, &preset.risks, chance));
            Stakes { party, row, attributes, at_least: 0, event }.effects(world, chance)
        }
        _ if event.is_contribution() => Vec::new(),
        (EventKind::Juncture, _) => juncture(world, event, party, row, chance),
        (_, Some(preset)) => action(world, event, preset, party, row, chance),
        (_, None) => {
            Stakes { party, row, attributes: chosen(event, row, Vec::new()), at_least: 0, event }.effects(world, chance)
        }
    }
}

/// What the GM named, then the table's list, in which a gain to the attribute rolled comes last.
pub(super) fn chosen(event: &Event, row: Outcome, mut table: Vec<AttrKey>) -> Vec<AttrKey> {
    let Some(check) = &event.check else { return table };
    if let (true, Skill::Attributes(rolled)) = (row.is_success(), &check.skill) {
        table.sort_by_key(|key| rolled.contains(key));
    }
    let named = if row.is_success() { &check.improves } else { &check.risks };
    named.iter().cloned().chain(table).collect()
}

fn juncture(world: &World, event: &Event, party: Subject, row: Outcome, chance: &mut impl Chance) -> Vec<Change> {
    let table = &world.rules.junctures;
    let list = match (event.target.is_some(), row.is_success()) {
        (false, true) => &table.internal_improves,
        (false, false) => &table.internal_risks,
        (true, true) => &table.external_improves,
        (true, false) => &table.external_risks,
    };
    let mut changes = Vec::new();
    if !row.is_success() || row == Outcome::ExtraordinarySuccess {
        let attributes = chosen(event, row, shuffled(&world.rules, list, chance));
        changes = Stakes { party, row, attributes, at_least: 0, event }.effects(world, chance);
    }
    if let Some((society, other)) = event.society.zip(event.target)
        && world.relation(society, other) != table.relations_after
    {
        changes.push(Change::SetRelation { society, other, level: table.relations_after });
    }
    changes
}

fn action(
    world: &World,
    event: &Event,
    preset: &Preset,
    party: Subject,
    row: Outcome,
    chance: &mut impl Chance,
) -> Vec<Change> {
    let rules = &world.rules;
    let success = row.is_success();
    if let (Some(Conflict::CivilWar), Some(society)) = (preset.conflict, event.society) {
        return conflict::civil_war(world, event, preset, society, row, chance);
    }
    let mut changes = Vec::new();
    let stalemate = preset.conflict == Some(Conflict::War) && row == Outcome::PartialSuccess;
    if !stalemate {
        let list = listed(rules, if success { &preset.improves } else { &preset.risks }, chance);
        changes =
            Stakes { party, row, attributes: chosen(event, row, list), at_least: 0, event }.effects(world, chance);
    }
    if let (true, Some(&Change::Effect { duration, .. })) = (success, changes.first())
        && let Some(cost) = listed(rules, &preset.costs, chance).into_iter().next()
    {
        changes.push(Change::effect(super::roll::holder(world, party, &cost), cost, -1, duration));
    }
    if let Some((society, other)) = event.society.zip(event.target).filter(|(society, other)| society != other) {
        if preset.conflict.is_some() {
            changes.extend(conflict::defence(world, event, preset, other, row, chance));
        }
        let by = if success { preset.relations.success } else { preset.relations.failure };
        if by != 0 {
            changes.push(Change::Relation { society, other, by });
        }
        changes.extend(treaties(world, event, preset, society, other, success));
        if preset.conflict == Some(Conflict::War) {
            changes.extend(land::conquest(world, event, society, other, row.value()));
        }
    }
    if success && preset.settles {
        changes.extend(land::settlement(world, event, row, chance));
    }
    if preset.converts {
        changes.extend(faith::conversion(world, event, row));
    }
    if success && preset.reveals {
        changes.extend(discovery(world, event, chance));
    }
    super::war::fit_to_wars(world, event, changes)
}

fn treaties(
    world: &World,
    event: &Event,
    preset: &Preset,
    society: SocietyId,
    other: SocietyId,
    success: bool,
) -> Vec<Change> {
    let open = |kind: &TreatyKind| world.treaty(*kind, society, Some(other)).is_some();
    let is_friendly = |kind: &TreatyKind| matches!(kind, TreatyKind::Alliance | TreatyKind::Pact);
    let mut begins = preset.treaty.filter(|_| success);
    let mut ends = Vec::from_iter(preset.ends.filter(|_| success));
    if preset.conflict == Some(Conflict::War) {
        begins = Some(TreatyKind::War);
        ends.extend([TreatyKind::Alliance, TreatyKind::Pact]);
    } else if begins.as_ref().is_some_and(is_friendly) {
        // Nobody keeps up a war or sanctions against a new friend.
        ends.extend([TreatyKind::War, TreatyKind::Sanctions]);
    }
    let other = Some(other);
    let ends = ends.into_iter().filter(open).map(|kind| Change::End { kind, society, other });
    ends.chain(
        begins.filter(|kind| !world.is_known_open(*kind, society, other, &event.secrecy)).map(|kind| Change::Begin {
            kind,
            society,
            other,
        }),
    )
    .collect()
}

/// One of this round's secrets among those watched, if there are players to learn it.
fn discovery(world: &World, event: &Event, chance: &mut impl Chance) -> Option<Change> {
    let society = event.society.filter(|society| world.is_played(*society))?;
    let watcher = world.player_of(society.into()).map_or(Audience::Players, Audience::Player);
    let hidden = |secret: &&Event| {
        secret.society == event.target.or(event.society)
            && secret.actor() != event.actor()
            && !matches!(secret.status, Status::Draft | Status::Void)
            && !secret.secrecy.prepared
            && !secret.secrecy.admits(watcher, world.today)
    };
    let secrets: Vec<_> = world.events.iter().filter(hidden).collect();
    pick(chance, &secrets).map(|secret| Change::Discover { event: secret.id, society })
}
