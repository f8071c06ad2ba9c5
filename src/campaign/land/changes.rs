//! What an event does to the land.

use crate::campaign::facts::Origin;
use crate::campaign::{Campaign, Result, Tx, refuse};
use crate::geography::{Cell, Point, distance};
use crate::world::land::{Claim, Holding, Landmark, LandmarkKind, Map, ProvinceId, Through};
use crate::world::{Audience, Event, Id, Secrecy, SocietyId, World, text};

/// As many as a town has when it is founded.
const PEOPLE_OF_A_FOUNDING: u32 = 3_000;

impl Tx<'_> {
    /// With `claims`, whoever seemed to hold a province keeps a claim on it.
    pub(in crate::campaign) fn hand_over(
        &mut self,
        provinces: &[ProvinceId],
        society: Option<SocietyId>,
        claims: bool,
        event: &Event,
        origin: &Origin,
    ) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let world = self.campaign.edition(Audience::Gm)?.empty_world(first_round)?;
        let through = hidden_hand(&world, event, society);
        let news = world.who_knows_of(&secrecy, [society, through].into_iter().flatten().map(Into::into));
        for &province in provinces {
            let seeming = || self.store.holding_in(province, first_round, &|it| world.is_known_with(it, &news));
            let loser = if claims { seeming()?.and_then(|it| it.society) } else { None };
            let secrecy = secrecy.clone();
            self.add_fact(Holding {
                id: Id::NEW,
                province,
                society,
                capital: false,
                first_round,
                through,
                cause,
                secrecy,
            })?;
            if let Some(loser) = loser.filter(|loser| Some(*loser) != society && world.rules.land.claim_rounds > 0) {
                let last_round = first_round + world.rules.land.claim_rounds as i32;
                let secrecy = origin.secrecy.clone();
                let through = hidden_hand(&world, event, Some(loser))
                    .or(society.filter(|it| world.secret_subjects.contains_key(&(*it).into())));
                self.add_fact(Claim {
                    id: Id::NEW,
                    province,
                    society: loser,
                    first_round,
                    last_round,
                    through,
                    cause,
                    secrecy,
                })?;
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn found_town(
        &mut self,
        province: ProvinceId,
        name: &str,
        event: &Event,
        origin: &Origin,
    ) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let name = text::name("A town", name)?;
        let at = self.campaign.site_for_town(province)?;
        let through = hidden_hand(&self.campaign.edition(Audience::Gm)?.empty_world(first_round)?, event, None);
        let kind = LandmarkKind::Town;
        let people = PEOPLE_OF_A_FOUNDING;
        self.add_fact(Landmark { id: Id::NEW, kind, name, at, people, first_round, through, cause, secrecy }).map(drop)
    }
}

/// A secret society among an event's parties, other than the one that a fact names anyway.
fn hidden_hand(world: &World, event: &Event, named: Option<SocietyId>) -> Through {
    let mut parties = [event.society, event.target].into_iter().flatten();
    parties.find(|party| Some(*party) != named && world.secret_subjects.contains_key(&(*party).into()))
}

impl Campaign {
    /// On the coast if there is one, and well away from the towns that everybody knows.
    pub fn site_for_town(&self, province: ProvinceId) -> Result<Point> {
        let ground = self.store.all::<Map>()?.pop().map(|map| self.store.ground(&map)).transpose()?;
        let Some((region, ground)) = ground.and_then(|ground| Some((ground.region(province)?, ground))) else {
            return refuse("That province is not on the map.", "");
        };
        let mesh = &ground.terrain.mesh;
        let centre = ground.layout.shape(region).centre;
        let mut towns = self.store.all::<Landmark>()?;
        towns.retain(|it| it.kind == LandmarkKind::Town && it.secrecy == Secrecy::PUBLIC && it.through.is_none());
        let appeal = |cell: &Cell| {
            let site = mesh.site(*cell);
            let room = towns.iter().map(|town| distance(town.at, site)).fold(mesh.size()[0] / 20.0, f32::min);
            let is_port = mesh.neighbours(*cell).any(|next| ground.layout.region_of(next).is_none());
            room * if is_port { 1.5 } else { 1.0 } - distance(site, centre) / 4.0
        };
        let appeals = ground.provinces[region.0].cells.iter().map(|cell| (appeal(cell), mesh.site(*cell)));
        Ok(appeals.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(centre, |(_, site)| site))
    }
}
