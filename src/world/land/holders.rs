//! Who holds what, for all who know some piece of news. The rules decide from this, so that a public conquest never
//! tells of a secret holding.

use std::cmp::Reverse;

use super::{Ground, Holding, Land, ProvinceId};
use crate::geography::{Layout, Region};
use crate::world::{Fact, Secrecy, SocietyId, Subject};

pub struct Holders<'a> {
    pub land: &'a Land,
    holdings: Vec<Option<&'a Holding>>,
    claims: Vec<(Region, SocietyId)>,
}

impl<'a> Holders<'a> {
    /// From the facts that `counts` admits. A society that no longer `stands` holds and claims nothing.
    pub fn new(
        land: &'a Land,
        counts: impl Fn(&Secrecy, [Option<Subject>; 3]) -> bool,
        stands: impl Fn(SocietyId) -> bool,
    ) -> Self {
        let latest = land.provinces.iter().map(|it| it.holdings.iter().rfind(|it| counts(&it.secrecy, it.subjects())));
        let holdings: Vec<_> = latest.map(|holding| holding.filter(|it| it.society.is_some_and(&stands))).collect();
        let mut claims = Vec::new();
        for region in land.ground.layout.regions() {
            let holder = holdings[region.0].and_then(|it| it.society);
            let known = land.sheet(region).claims.iter().filter(|it| counts(&it.secrecy, it.subjects()));
            claims.extend(
                known.filter(|it| stands(it.society) && holder != Some(it.society)).map(|it| (region, it.society)),
            );
        }
        Self { land, holdings, claims }
    }

    pub fn layout(&self) -> &'a Layout {
        &self.land.ground.layout
    }

    pub fn holder(&self, region: Region) -> Option<SocietyId> {
        self.holdings[region.0]?.society
    }

    /// What a society holds, or with None what nobody does.
    pub fn held_by(&self, holder: impl Into<Option<SocietyId>>) -> Vec<Region> {
        let holder = holder.into();
        self.layout().regions().filter(|region| self.holder(*region) == holder).collect()
    }

    pub fn capital(&self, society: SocietyId) -> Option<Region> {
        capital(&self.land.ground, &self.holdings, society)
    }

    /// What a society claims and does not hold.
    pub fn claims_of(&self, society: SocietyId) -> impl Iterator<Item = Region> + '_ {
        self.claims.iter().filter(move |(_, claimant)| *claimant == society).map(|(region, _)| *region)
    }

    pub fn region(&self, province: ProvinceId) -> Option<Region> {
        self.land.ground.region(province)
    }

    pub fn ids(&self, regions: &[Region]) -> Vec<ProvinceId> {
        regions.iter().map(|region| self.land.ground.id(*region)).collect()
    }
}

/// The province that a society last made its capital, if it still holds that. Otherwise the one that it has held
/// longest, and of those the one with the most neighbours of its own. `holdings` has each region's latest.
pub fn capital(ground: &Ground, holdings: &[Option<&Holding>], society: SocietyId) -> Option<Region> {
    let own = |region: Region| holdings[region.0].filter(|holding| holding.society == Some(society));
    let held = || ground.layout.regions().filter_map(|region| Some((region, own(region)?)));
    let chosen = held().filter(|(_, it)| it.capital).max_by_key(|(_, it)| (it.first_round, it.id));
    let shelter = |region| ground.layout.shape(region).neighbours.iter().filter(|it| own(**it).is_some()).count();
    chosen.or_else(|| held().min_by_key(|(region, it)| (it.first_round, Reverse(shelter(*region))))).map(|(it, _)| it)
}
