//! What an event does to the land, and the part of its past that the rules ask for.

use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx};
use crate::edition::Viewpoint;
use crate::geography::{Cell, Region, distance};
use crate::world::land::{Claim, Holding, Landmark, LandmarkKind, ProvinceId};
use crate::world::{Audience, Id, Role, Round, Secrecy, SocietyId, World, text};

/// As many as a town has when it is founded.
const PEOPLE_OF_A_FOUNDING: u32 = 3_000;

impl Tx<'_> {
    /// With `claims`, whoever seemed to hold a province keeps a claim on it.
    pub(in crate::campaign) fn hand_over(
        &mut self,
        provinces: &[ProvinceId],
        society: Option<SocietyId>,
        claims: bool,
        origin: &Origin,
    ) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let world = self.campaign.edition(Audience::Gm)?.empty_world(first_round)?;
        let news = world.who_knows_of(&secrecy, society.map(Into::into));
        for &province in provinces {
            let earlier = if claims { self.store.holdings_of(province, first_round)? } else { Vec::new() };
            let loser = earlier.iter().rfind(|it| is_known(&world, it, &news)).and_then(|it| it.society);
            let secrecy = secrecy.clone();
            self.add_fact(Holding { id: Id::NEW, province, society, capital: false, first_round, cause, secrecy })?;
            if let Some(loser) = loser.filter(|loser| Some(*loser) != society && world.rules.land.claim_rounds > 0) {
                let (last_round, secrecy) = (first_round + world.rules.land.claim_rounds as i32, news.clone());
                self.add_fact(Claim {
                    id: Id::NEW,
                    province,
                    society: loser,
                    first_round,
                    last_round,
                    cause,
                    secrecy,
                })?;
            }
        }
        Ok(())
    }

    /// On the coast if there is one, and as far as may be from the towns that everybody knows.
    pub(in crate::campaign) fn found_town(&mut self, province: ProvinceId, name: &str, origin: &Origin) -> Result<()> {
        let (ground, Origin { round: first_round, cause, secrecy }) = (self.ground()?, origin.clone());
        let (mesh, name) = (&ground.terrain.mesh, text::name("A town", name)?);
        let Some(region) = ground.region(province) else { return Ok(()) };
        let mut towns = self.store.all::<Landmark>()?;
        towns.retain(|it| it.kind == LandmarkKind::Town && it.secrecy.covers(&secrecy, first_round));
        let centre = ground.layout.shape(region).centre;
        let appeal = |cell: &&Cell| {
            let site = mesh.site(**cell);
            let room = towns.iter().map(|town| distance(town.at, site)).fold(mesh.size()[0] / 20.0, f32::min);
            let is_port = mesh.neighbours(**cell).any(|next| ground.layout.region_of(next).is_none());
            (room * if is_port { 1.5 } else { 1.0 } - distance(site, centre) / 4.0) as i64
        };
        let at = ground.provinces[region.0].cells.iter().max_by_key(appeal).map_or(centre, |cell| mesh.site(*cell));
        let (kind, people) = (LandmarkKind::Town, PEOPLE_OF_A_FOUNDING);
        self.add_fact(Landmark { id: Id::NEW, kind, name, at, people, first_round, cause, secrecy }).map(drop)
    }

    /// How many provinces a society held when its Scope last changed, or else when it first had any, for all that those
    /// know who know `news`.
    pub(in crate::campaign) fn land_at_last_scope(
        &self,
        world: &World,
        society: SocietyId,
        news: &Secrecy,
    ) -> Result<usize> {
        let mut held = self.store.holdings_by(society)?;
        held.retain(|it| it.first_round <= world.round && is_known(world, it, news));
        let Some(first) = held.first().map(|it| it.first_round) else { return Ok(0) };
        let then = self.last_change_of_scope(world, society, news)?.clamp(first, world.round);
        let mut provinces: Vec<_> = held.iter().filter(|it| it.first_round <= then).map(|it| it.province).collect();
        provinces.sort();
        provinces.dedup();
        let mut count = 0;
        for province in provinces {
            let holdings = self.store.holdings_of(province, then)?;
            // What it won in its first round is growth too.
            let counts = |it: &&Holding| {
                is_known(world, it, news) && (then > first || it.cause.is_none() || it.cause == held[0].cause)
            };
            count += usize::from(holdings.iter().rfind(counts).is_some_and(|it| it.society == Some(society)));
        }
        Ok(count)
    }

    fn last_change_of_scope(&self, world: &World, society: SocietyId, news: &Secrecy) -> Result<Round> {
        let Some(scope) = world.rules.key_of(Role::Scope) else { return Ok(Round::FIRST) };
        let knows = |secrecy: &Secrecy| Viewpoint::Sharing(news, world.today).knows(secrecy, world.today);
        let steps = self.store.effects_on(society.into(), scope, Round::FIRST..=world.round + 1)?;
        let step =
            steps.iter().filter(|it| it.last_round.is_none() && knows(&it.secrecy)).max_by_key(|it| it.first_round);
        // A step takes hold in the round after the conquest that it is for.
        let earned = step.and_then(|it| it.cause.event).map(|id| self.store.bare_event(id)).transpose()?.flatten();
        let stepped = earned.map(|event| event.round).or(step.map(|it| it.first_round));
        let ratings = self.store.ratings(society.into(), world.round)?;
        let rated =
            ratings.iter().filter(|it| it.attribute == *scope && knows(&it.secrecy)).map(|it| it.first_round).max();
        Ok(stepped.max(rated).unwrap_or(Round::FIRST))
    }

    /// The land that a society first had, its capital foremost.
    pub(in crate::campaign) fn heartland(
        &self,
        world: &World,
        society: SocietyId,
        news: &Secrecy,
    ) -> Result<Vec<Region>> {
        let mut held = self.store.holdings_by(society)?;
        held.retain(|it| is_known(world, it, news));
        let first = held.first().map(|it| it.first_round);
        held.retain(|it| Some(it.first_round) == first);
        held.sort_by_key(|it| !it.capital);
        Ok(held.iter().filter_map(|it| world.land.as_ref()?.ground.region(it.province)).collect())
    }
}

fn is_known(world: &World, holding: &Holding, news: &Secrecy) -> bool {
    !world.is_narrower(&world.who_knows(holding), news)
}
