//! What the rules propose for the land that they cannot tell from one round's world: a step of Scope, and the land that
//! goes with a merger, a fall or a revival.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Result, Tx};
use crate::edition::Viewpoint;
use crate::geography::Region;
use crate::rules::{self, land};
use crate::world::{
    Change, Consequence, Duration, Event, Holding, Id, Role, Round, Secrecy, SocietyId, TreatyKind, World,
};

impl Tx<'_> {
    /// Adds a step of Scope for each society whose land a fresh proposal would leave doubled or halved.
    pub(super) fn offer_scope(&self, world: &World, event: &mut Event) -> Result<()> {
        let fresh = event.consequences.iter().filter(|it| it.id == Id::NEW && !it.added);
        let gains: Vec<_> = fresh
            .filter_map(|it| match &it.change {
                Change::Land { provinces, holder, .. } => Some((provinces.clone(), *holder)),
                _ => None,
            })
            .collect();
        let holders = if gains.is_empty() { None } else { world.holders_in(event) };
        let (Some(holders), Some(scope)) = (holders, world.rules.key_of(Role::Scope)) else { return Ok(()) };
        let mut shifts: BTreeMap<SocietyId, isize> = BTreeMap::new();
        for (provinces, winner) in gains {
            for region in provinces.into_iter().filter_map(|id| holders.region(id)) {
                winner.into_iter().for_each(|winner| *shifts.entry(winner).or_default() += 1);
                holders.holder(region).into_iter().for_each(|loser| *shifts.entry(loser).or_default() -= 1);
            }
        }
        for (society, shift) in shifts {
            let now = holders.held_by(society).len().saturating_add_signed(shift);
            let by =
                land::scope_step(&world.rules, self.land_at_last_scope(world, society, &world.who_knows(event))?, now);
            let step = Change::effect(society, scope.clone(), by, Duration::Permanent);
            let is_new = !event.changes().any(|change| change.is_like(&step));
            if by == shift.signum() as i32 && by != 0 && is_new && rules::has_room(world, society.into(), scope, by) {
                event.add_changes([step]);
            }
        }
        Ok(())
    }

    /// A people that returns takes its old heartland. False if there is a map, and none of that can be had.
    pub(super) fn offer_heartland(&self, world: &World, event: &mut Event, society: SocietyId) -> Result<bool> {
        let Some(holders) = world.holders_in(event) else { return Ok(true) };
        let heartland = self.heartland(world, society, &world.who_knows(event))?;
        let provinces = holders.ids(&land::homecoming(&holders, &heartland));
        let is_found = !provinces.is_empty();
        event.add_changes(is_found.then_some(Change::Land { provinces, holder: Some(society), claims: true }));
        Ok(is_found || heartland.is_empty())
    }

    /// How many provinces a society held when its Scope last changed, or else when it first had any, for all that those
    /// know who know `news`.
    pub(super) fn land_at_last_scope(&self, world: &World, society: SocietyId, news: &Secrecy) -> Result<usize> {
        let is_known = |it: &Holding| world.is_known_with(it, news);
        let first = self.store.first_holding(society, &is_known)?.filter(|it| it.first_round <= world.round);
        let Some(first) = first else { return Ok(0) };
        let then = self.last_change_of_scope(world, society, news)?.clamp(first.first_round, world.round);
        // What it won in its first round is growth too.
        let counts =
            |it: &Holding| is_known(it) && (then > first.first_round || it.cause.is_none() || it.cause == first.cause);
        let mut count = 0;
        for province in self.store.provinces_ever_held(society, then)? {
            let holder = self.store.holding_in(province, then, &counts)?.and_then(|it| it.society);
            count += usize::from(holder == Some(society));
        }
        Ok(count)
    }

    fn last_change_of_scope(&self, world: &World, society: SocietyId, news: &Secrecy) -> Result<Round> {
        let Some(scope) = world.rules.key_of(Role::Scope) else { return Ok(Round::FIRST) };
        let knows = |secrecy: &Secrecy| Viewpoint::Sharing(news, world.today).knows(secrecy, world.today);
        let step = self.store.last_step(society.into(), scope, world.round + 1, &|it| knows(&it.secrecy))?;
        // A step takes hold in the round after the conquest that it is for.
        let earned =
            step.as_ref().and_then(|it| it.cause.event).map(|id| self.store.bare_event(id)).transpose()?.flatten();
        let stepped = earned.map(|event| event.round).or(step.map(|it| it.first_round));
        let ratings = self.store.ratings(society.into(), world.round)?;
        let rated =
            ratings.iter().filter(|it| it.attribute == *scope && knows(&it.secrecy)).map(|it| it.first_round).max();
        Ok(stepped.max(rated).unwrap_or(Round::FIRST))
    }

    /// The land that a society first had, its capital foremost.
    fn heartland(&self, world: &World, society: SocietyId, news: &Secrecy) -> Result<Vec<Region>> {
        let mut held = self.store.holdings_by(society)?;
        held.retain(|it| world.is_known_with(it, news));
        let first = held.first().map(|it| it.first_round);
        held.retain(|it| Some(it.first_round) == first);
        held.sort_by_key(|it| (!it.capital, Reverse(it.id)));
        let mut listed = BTreeSet::new();
        held.retain(|it| listed.insert(it.province));
        Ok(held.iter().filter_map(|it| world.land.as_ref()?.ground.region(it.province)).collect())
    }
}

/// All of a society's land passes to an heir, or to nobody. What it held in secret passes in secret, and what it only
/// seemed to hold stays with its secret holder.
pub(super) fn pass_land(world: &World, event: &mut Event, society: SocietyId, heir: Option<SocietyId>) {
    let (Some(seeming), Some(land)) = (world.holders_in(event), &world.land) else { return };
    let pass = |provinces, holder| Change::Land { provinces, holder, claims: false };
    let held = seeming.ids(&seeming.held_by(society));
    event.add_changes((!held.is_empty()).then(|| pass(held.clone(), heir)));
    for province in &land.provinces {
        let is_own = world.holder(province) == Some(society);
        if let Some(secret) = province.holdings.last().filter(|_| is_own != held.contains(&province.id)) {
            let secrecy = Some(Secrecy { prepared: false, ..secret.secrecy.narrowed(&event.secrecy) });
            let holder = if is_own { heir } else { secret.society };
            event.consequences.push(Consequence { secrecy, ..pass(vec![province.id], holder).into() });
        }
    }
}

/// The one enemy that a society is known to be at war with, to whom a fall leaves its land.
pub(super) fn victor_over(world: &World, event: &Event, society: SocietyId) -> Option<SocietyId> {
    let news = world.who_knows(event);
    let wars = world.open_treaties().filter(|it| it.kind == TreatyKind::War && world.is_known_with(*it, &news));
    let enemies: Vec<_> = wars.filter_map(|war| world.war_known_with(war, &news).partner(society)).collect();
    enemies.first().copied().filter(|_| enemies.len() == 1)
}
