//! What a war wins: which provinces, and what becomes of a loser who has no more.

use std::cmp::Reverse;

use super::parting::pieces;
use super::reach::Footing;
use crate::geography::Region;
use crate::world::land::Holders;
use crate::world::{Change, Detail, Event, ProvinceId, SocietyId, TreatyKind, World};

/// What follows on the map from a war's total.
pub(in crate::rules) fn conquest(
    world: &World,
    event: &Event,
    attacker: SocietyId,
    defender: SocietyId,
    total: i32,
) -> Vec<Change> {
    let (Some(holders), table) = (world.holders_in(event), &world.rules.land) else { return Vec::new() };
    let (winner, loser) = match total {
        _ if total >= table.one_from => (attacker, defender),
        _ if total <= table.defender_from => (defender, attacker),
        _ => return Vec::new(),
    };
    let stake = event.place.and_then(|place| holders.region(place));
    let taken = spoils(&holders, winner, loser, stake, if total.abs() >= table.two_from { 2 } else { 1 });
    if taken.is_empty() {
        return Vec::new();
    }
    let mut changes = vec![Change::Land { provinces: holders.ids(&taken), holder: Some(winner), claims: true }];
    if taken.len() == holders.held_by(loser).len() {
        let [fall, vassalage] = last_province_lost(winner, loser);
        // Nobody is put out of the game by a proposal.
        changes.push(if world.is_played(loser) { vassalage } else { fall });
    }
    changes
}

/// The two ends that the rules offer: a fall, and a vassalage.
pub fn last_province_lost(winner: SocietyId, loser: SocietyId) -> [Change; 2] {
    [
        Change::Detail { subject: loser.into(), detail: Detail::Fallen(true) },
        Change::Begin { kind: TreatyKind::Vassalage, society: loser, other: Some(winner) },
    ]
}

/// Up to `count` of the loser's provinces: the stake first, then from the border or the coast, and the capital last.
pub fn spoils(
    holders: &Holders,
    winner: SocietyId,
    loser: SocietyId,
    stake: Option<Region>,
    count: usize,
) -> Vec<Region> {
    let layout = holders.layout();
    let capital = holders.capital(loser);
    let claimed: Vec<_> = holders.claims_of(winner).collect();
    let mut footing = Footing::of(holders, winner);
    let mut left = holders.held_by(loser);
    let mut taken = Vec::new();
    while taken.len() < count {
        let is_edge = |region: Region| {
            let shape = layout.shape(region);
            !shape.seas.is_empty() || shape.neighbours.iter().any(|it| !left.contains(it))
        };
        // Only those in reach, unless the winner has struck further than that.
        let any_in_reach = left.iter().any(|region| footing.way_to(*region).is_some());
        let is_open =
            |it: &Region| Some(*it) == stake || if any_in_reach { footing.way_to(*it).is_some() } else { is_edge(*it) };
        let rank = |region: &Region| {
            let rest: Vec<_> = left.iter().copied().filter(|it| it != region).collect();
            let exposure = 100 * footing.borders(*region) / layout.shape(*region).neighbours.len().max(1);
            (
                (Some(*region) != stake, Some(*region) == capital, footing.way_to(*region), !claimed.contains(region)),
                // Both realms should still hang together.
                (pieces(layout, &rest).len(), Reverse(exposure), footing.distance(*region)),
            )
        };
        let Some(next) = left.iter().copied().filter(is_open).min_by_key(rank).or(left.first().copied()) else { break };
        left.retain(|region| *region != next);
        footing.add(next);
        taken.push(next);
    }
    taken
}

/// The province that an attacker claims from a defender, as everybody knows, and can get at.
pub fn claimed_stake(world: &World, event: &Event) -> Option<ProvinceId> {
    let holders = world.holders_in(event)?;
    let attacker = event.society?;
    let footing = Footing::of(&holders, attacker);
    let theirs =
        holders.claims_of(attacker).filter(|region| event.target.is_some() && holders.holder(*region) == event.target);
    let stake = theirs.filter_map(|region| Some((footing.way_to(region)?, region))).min()?.1;
    Some(holders.land.ground.id(stake))
}

/// Whether a draft would move land that an earlier one of the same round has moved, or take more from the same loser.
pub(in crate::rules) fn is_contested(world: &World, earlier: &[Event], draft: &Event) -> bool {
    let moved = |event: &Event| -> Vec<ProvinceId> { event.changes().flat_map(Change::provinces).copied().collect() };
    let own = moved(draft);
    let Some(holders) = (!own.is_empty()).then(|| world.holders_in(draft)).flatten() else { return false };
    let loser = |province: ProvinceId| holders.holder(holders.region(province)?);
    let clashes = |theirs: ProvinceId| {
        own.iter().any(|ours| *ours == theirs || loser(theirs).is_some() && loser(*ours) == loser(theirs))
    };
    let shared = world.who_knows(draft);
    earlier.iter().filter(|it| !world.is_narrower(&world.who_knows(*it), &shared)).flat_map(moved).any(clashes)
}
