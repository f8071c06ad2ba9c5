//! Who can get at what: over a border, or over a sea.

use std::collections::{BTreeMap, BTreeSet};

use super::is_overgrown;
use crate::geography::{Layout, Region, Sea};
use crate::world::land::Holders;
use crate::world::{Ruleset, SocietyId};

/// A crossing is short while it is less than this share of the map's width.
const SHORT_CROSSING: f32 = 0.2;
/// How many times likelier a short crossing is than a long one.
const NEARNESS: u32 = 6;

/// The easier way comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Border,
    Sea,
}

/// Some land, and what can be reached from it.
pub(super) struct Footing<'a> {
    layout: &'a Layout,
    regions: BTreeSet<Region>,
    seas: BTreeSet<Sea>,
}

impl<'a> Footing<'a> {
    pub fn of(holders: &Holders<'a>, society: SocietyId) -> Self {
        let mut footing = Self { layout: holders.layout(), regions: BTreeSet::new(), seas: BTreeSet::new() };
        holders.held_by(society).into_iter().for_each(|region| footing.add(region));
        footing
    }

    pub fn add(&mut self, region: Region) {
        self.regions.insert(region);
        self.seas.extend(&self.layout.shape(region).seas);
    }

    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// How many of a region's neighbours are ours.
    pub fn borders(&self, region: Region) -> usize {
        self.layout.shape(region).neighbours.iter().filter(|it| self.regions.contains(it)).count()
    }

    pub fn way_to(&self, region: Region) -> Option<Way> {
        if self.borders(region) > 0 {
            return Some(Way::Border);
        }
        self.layout.shape(region).seas.iter().any(|sea| self.seas.contains(sea)).then_some(Way::Sea)
    }

    /// From the nearest of our regions, in whole units so that it can be sorted by.
    pub fn distance(&self, region: Region) -> u32 {
        self.regions.iter().map(|own| self.layout.distance(*own, region) as u32).min().unwrap_or(0)
    }
}

/// A society with no land is in everybody's reach.
pub(super) fn in_reach(holders: &Holders, one: SocietyId, other: SocietyId) -> bool {
    let footing = Footing::of(holders, one);
    let theirs = holders.held_by(other);
    footing.is_empty() || theirs.is_empty() || theirs.into_iter().any(|region| footing.way_to(region).is_some())
}

pub fn shares_a_border(holders: &Holders, one: SocietyId, other: SocietyId) -> bool {
    let footing = Footing::of(holders, one);
    holders.held_by(other).into_iter().any(|region| footing.borders(region) > 0)
}

/// How much the land draws a society to attack each of some others: not at all if they are beyond its reach.
pub(in crate::rules) fn temptations(
    rules: &Ruleset,
    holders: &Holders,
    society: SocietyId,
    others: &[SocietyId],
    is_war: bool,
) -> Vec<u32> {
    let footing = Footing::of(holders, society);
    let short = (holders.land.ground.terrain.mesh.size()[0] * SHORT_CROSSING) as u32;
    let mut nearness: BTreeMap<SocietyId, u32> = BTreeMap::new();
    for region in holders.layout().regions() {
        let Some(holder) = holders.holder(region).filter(|holder| *holder != society) else { continue };
        let best = nearness.entry(holder).or_insert(u32::from(footing.is_empty()));
        *best = (*best).max(match footing.way_to(region) {
            Some(Way::Border) => NEARNESS * rules.land.border_weight,
            Some(Way::Sea) if *best < NEARNESS && footing.distance(region) < short => NEARNESS,
            Some(Way::Sea) => 1,
            None => 0,
        });
    }
    let claimed: Vec<_> = holders.claims_of(society).filter_map(|region| holders.holder(region)).collect();
    let temptation = |other: &SocietyId| {
        let claim = if is_war && claimed.contains(other) { rules.land.claim_weight } else { 1 };
        let envy = if is_war && is_overgrown(rules, holders, *other) { 2 } else { 1 };
        nearness.get(other).map_or(NEARNESS, |nearness| nearness * claim * envy)
    };
    others.iter().map(temptation).collect()
}
