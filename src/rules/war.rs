//! Wars of more than two: who joins a side, who makes a peace and for whom, and what else a turn of fortune may end.

use super::asset_instead;
use super::roll::conflict_of;
use crate::world::ruleset::Conflict;
use crate::world::{
    Change, Detail, Event, Secrecy, Side, SocietyId, Source, Subject, Treaty, TreatyKind, WarKey, World, text,
};

fn wars_between(world: &World, one: SocietyId, other: SocietyId) -> impl Iterator<Item = &Treaty> {
    world.open_treaties().filter(move |it| it.kind == TreatyKind::War && it.binds(one, Some(other)))
}

/// What it comes to when two enemies make peace. The leaders of the two sides end the war for all. Anybody else
/// only leaves it.
pub fn peace(world: &World, society: SocietyId, other: SocietyId) -> Change {
    let war = wars_between(world, society, other).min_by_key(|war| !war.secrecy.is_public(world.today));
    let separate = war.and_then(|war| {
        let (attacker, defender) = war.leaders(world.today);
        let follower = [other, society].into_iter().find(|it| *it != attacker && Some(*it) != defender)?;
        Some(Change::Stance { war: war.war_key()?, society: follower, side: None })
    });
    separate.unwrap_or(Change::End { kind: TreatyKind::War, society, other: Some(other) })
}

/// Those who are on a society's side in a war against a foe.
pub(super) fn comrades(world: &World, society: SocietyId, foe: SocietyId) -> Vec<SocietyId> {
    let sides = wars_between(world, society, foe).filter_map(|war| Some(war.side(war.side_of(society)?)));
    sides.flatten().filter(|comrade| *comrade != society).collect()
}

/// Fits an action's proposal to the wars that are open.
pub(super) fn fit_to_wars(world: &World, event: &Event, proposed: Vec<Change>) -> Vec<Change> {
    let news = world.who_knows(event);
    let mut changes = Vec::new();
    for change in proposed {
        match change {
            Change::End { kind: TreatyKind::War, society, other: Some(other) } => {
                changes.push(peace(world, society, other))
            }
            Change::Begin { kind: TreatyKind::War, society, other: Some(other) } => {
                changes.extend(unmasking(world, &news, [society, other]).unwrap_or(vec![change]));
            }
            _ => changes.push(change),
        }
    }
    if conflict_of(world, event) == Some(Conflict::War) {
        // They join before a fall can end the war.
        let at = changes.iter().position(|it| matches!(it, Change::Land { .. })).unwrap_or(changes.len());
        changes.splice(at..at, joinings(world, event, &news).unwrap_or_default());
    }
    let peaces = peaces_of_vassals(world, event, &changes);
    let is_homage = |it: &Change| matches!(it, Change::Begin { kind: TreatyKind::Vassalage, .. });
    let at = changes.iter().position(is_homage).unwrap_or(changes.len());
    changes.splice(at..at, peaces);
    changes
}

/// Two who were enemies in secret fight in the open: that is no new war, but the old one come to light.
fn unmasking(world: &World, news: &Secrecy, parties: [SocietyId; 2]) -> Option<Vec<Change>> {
    let war = wars_between(world, parties[0], parties[1]).find(|war| war.secrecy.covers(news, world.today))?;
    let key = war.war_key()?;
    let known = war.known_with(news, world.today);
    let hidden = parties.into_iter().filter(|party| known.side_of(*party) != war.side_of(*party));
    Some(hidden.map(|society| Change::Stance { war: key, society, side: war.side_of(society) }).collect())
}

/// A place on its side for each ally in a battle. One whose alliance is a secret is left to the GM.
fn joinings(world: &World, event: &Event, news: &Secrecy) -> Option<Vec<Change>> {
    let (own, foe) = event.society.zip(event.target)?;
    let open = wars_between(world, own, foe).find(|war| war.secrecy.covers(&event.secrecy, world.today));
    let war = open.cloned().unwrap_or_else(|| Treaty::new(TreatyKind::War, own, Some(foe), event.round));
    let (key, ours): (WarKey, Side) = war.war_key().zip(war.side_of(own))?;
    let joining = |(ally, by): (SocietyId, i32)| {
        let (friend, side) = if by < 0 { (foe, ours.opposite()) } else { (own, ours) };
        let is_bond = |it: &&Treaty| matches!(it.kind, TreatyKind::Alliance | TreatyKind::Vassalage);
        let mut bonds = world.open_treaties().filter(is_bond).filter(|it| it.binds(ally, Some(friend)));
        let is_free = !war.involves(ally) && bonds.any(|bond| world.is_known_with(bond, news));
        is_free.then_some(Change::Stance { war: key, society: ally, side: Some(side) })
    };
    let modifiers = &event.check.as_ref()?.modifiers;
    let allies =
        modifiers.iter().filter_map(|it| if let Source::Ally(ally) = it.source { Some((ally, it.by)) } else { None });
    let allies: Vec<_> = allies.collect();
    // Whoever is bound to both sides, and helps both, takes neither.
    let is_true = |(ally, _): &(SocietyId, i32)| allies.iter().filter(|(other, _)| other == ally).count() == 1;
    Some(allies.iter().copied().filter(is_true).filter_map(joining).collect())
}

/// Where nobody is there to decide, allies take a side only in a war that already has more than two parties.
pub fn keep_allies_out(world: &World, battle: &mut Event) {
    let is_of_two = |war: WarKey| world.war(war).is_none_or(|war| war.stances.is_empty());
    battle.consequences.retain(|it| it.added || !matches!(it.change, Change::Stance { war, .. } if is_of_two(war)));
}

/// The peace between each new vassal and an overlord that it is still at war with.
fn peaces_of_vassals(world: &World, event: &Event, changes: &[Change]) -> Vec<Change> {
    let peace_of = |change: &Change| {
        let &Change::Begin { kind: TreatyKind::Vassalage, society, other: Some(lord) } = change else { return None };
        let is_theirs =
            |a: SocietyId, b: Option<SocietyId>| [(society, Some(lord)), (lord, Some(society))].contains(&(a, b));
        let begins = |it: &Change| matches!(*it, Change::Begin { kind: TreatyKind::War, society, other } if is_theirs(society, other));
        let ends = |it: &Change| matches!(*it, Change::End { kind: TreatyKind::War, society, other } if is_theirs(society, other));
        let at_war =
            world.is_known_open(TreatyKind::War, society, Some(lord), &event.secrecy) || changes.iter().any(begins);
        // In the order of the battle's own parties, as any other peace after it would be.
        let peace =
            if event.society == Some(society) { peace(world, society, lord) } else { peace(world, lord, society) };
        (at_war && !changes.iter().any(|it| ends(it) || *it == peace)).then_some(peace)
    };
    changes.iter().filter_map(peace_of).collect()
}

/// What an event's changes invite and do not yet say, each with the words that offer it: the end of a war after a
/// vassalage, the end of a reign after a revolution, and an asset after a long project.
pub fn sequels(world: &World, event: &Event) -> Vec<(String, Change)> {
    let changes = event.changes().cloned().collect::<Vec<_>>();
    let news = world.who_knows(event);
    let peaces = peaces_of_vassals(world, event, &changes).into_iter();
    let mut offers: Vec<_> = peaces.map(|peace| ("End their war too".into(), peace)).collect();
    offers.extend(
        asset_instead(world, event).map(|asset| ("Or take an asset, in place of a permanent step".into(), asset)),
    );
    for change in &changes {
        let &Change::Detail { subject: Subject::Society(society), detail: Detail::Agency(_) } = change else {
            continue;
        };
        for (ruler, _) in world.reigns(society).into_iter().filter(|(_, reign)| world.is_known_with(*reign, &news)) {
            let fall = Change::Depose { person: ruler.id, society };
            let is_over = changes.contains(&fall) || changes.contains(&Change::Death { person: ruler.id });
            offers.extend((!is_over).then(|| (format!("End the reign of {}", text::running(&ruler.name)), fall)));
        }
    }
    offers
}
