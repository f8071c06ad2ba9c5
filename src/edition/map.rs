//! The land through the rounds as one audience knows it, and the view of one round that every map is drawn from.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::nearness::{self, FirstLand, Near};
use super::{Edition, Emblems, history::in_order};
use crate::cores::side_by_side;
use crate::geography::Region;
use crate::picture::Picture;
use crate::store::{Result, Revision};
use crate::world::land::{Claim, Ground, Holding, Landmark, Map, ProvinceId, ProvinceName, capital};
use crate::world::ruleset::Conflict;
use crate::world::{
    Arms, Audience, Cause, Change, DatedDetail, Detail, Event, EventKind, Milestone, Round, Ruleset, Secrecy, Society,
    SocietyId, Status, Treaty, TreatyKind,
};

/// Every list is oldest first, and each fact's secrecy is narrowed by that of its subjects.
#[derive(Clone, Debug)]
pub struct LandHistory {
    pub map: Map,
    pub ground: Arc<Ground>,
    pub picture: Option<Arc<Picture>>,
    pub today: Round,
    pub holdings: Vec<Holding>,
    pub claims: Vec<Claim>,
    pub names: Vec<ProvinceName>,
    pub landmarks: Vec<Arc<Landmark>>,
    pub societies: Vec<Society>,
    emblems: Emblems,
    /// The societies' new names, falls and revivals.
    turns: Vec<DatedDetail>,
    vassalages: Vec<Treaty>,
    first_lands: BTreeMap<(SocietyId, bool), FirstLand>,
    /// For each province, the places of its own among the holdings.
    by_region: Vec<Vec<usize>>,
}

/// Each audience's history of the land, until something is written. Every map needs it, and it grows with the rounds.
#[derive(Default)]
pub struct KeptLand(RefCell<Vec<(Audience, Revision, Arc<LandHistory>)>>);

/// The map at the end of one round.
#[derive(Clone, Debug)]
pub struct MapView {
    pub ground: Arc<Ground>,
    pub picture: Option<Arc<Picture>>,
    pub round: Round,
    /// What has come out by this round is not marked as a secret.
    pub today: Round,
    /// Every society that has held land by then, in the order in which they first did. Those that everybody knows come
    /// first, so that a secret one shifts nothing.
    pub realms: Vec<Realm>,
    /// In the ground's order.
    pub provinces: Vec<ProvinceView>,
    pub landmarks: Vec<Arc<Landmark>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Realm {
    pub society: SocietyId,
    pub name: String,
    pub arms: Arms,
    pub overlord: Option<SocietyId>,
    /// None if it holds no land now.
    pub capital: Option<Region>,
    /// When it first held land.
    pub near: Near,
    pub is_secret: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProvinceView {
    pub name: String,
    pub holder: Option<SocietyId>,
    pub claimants: Vec<SocietyId>,
    /// Not everybody knows who holds it.
    pub is_secret: bool,
}

/// Something of a round that is marked where it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub region: Region,
    pub is_secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    War,
    Disaster,
    Founding,
}

impl Edition<'_> {
    /// None if the audience knows of no map.
    pub fn land_history(&self) -> Result<Option<Arc<LandHistory>>> {
        let Some(map) = self.map()? else { return Ok(None) };
        let now = self.store.revision();
        let kept = &mut *self.kept_land.0.borrow_mut();
        // A player's has only the causes that they know, so it depends on the events too.
        kept.retain(|(audience, read, _)| {
            *read == now || *audience == Audience::Gm && read.differs_only_in_events(now)
        });
        if let Some((.., history)) = kept.iter().find(|(audience, ..)| *audience == self.audience) {
            return Ok(Some(history.clone()));
        }
        let history = Arc::new(self.read_land_history(map)?);
        kept.push((self.audience, now, history.clone()));
        Ok(Some(history))
    }

    fn read_land_history(&self, map: Map) -> Result<LandHistory> {
        let world = self.empty_world(self.today())?;
        let ground = self.store.ground(&map)?;
        let holdings = self.filter(self.store.all_holdings()?)?;
        let claims = self.filter(self.store.all_claims()?)?;
        let sort = || {
            let holdings = in_order(&world, holdings);
            let first_lands = nearness::first_lands(&ground, &holdings, world.today);
            (by_region(&ground, &holdings), first_lands, holdings, in_order(&world, claims))
        };
        let read = || -> Result<_> { Ok((self.store.all()?, self.store.society_turns()?, self.store.vassalages()?)) };
        let (read, (by_region, first_lands, holdings, claims)) = side_by_side(read, sort);
        let (landmarks, turns, vassalages) = read?;
        Ok(LandHistory {
            first_lands,
            by_region,
            ground,
            picture: map.picture.as_ref().map(|digest| self.store.picture(digest)).transpose()?,
            map,
            today: self.today(),
            holdings,
            claims,
            names: in_order(&world, self.filter(self.store.all()?)?),
            landmarks: in_order(&world, self.filter(landmarks)?).into_iter().map(Arc::new).collect(),
            societies: in_order(&world, self.societies()?),
            emblems: self.emblems(Round::FIRST..=self.today())?,
            turns: in_order(&world, self.filter(turns)?),
            vassalages: in_order(&world, self.filter(vassalages)?),
        })
    }

    /// The accepted events that happened in a province, or changed its holder, oldest first.
    pub fn events_at(&self, province: ProvinceId) -> Result<Vec<Event>> {
        if self.map()?.is_none() {
            return Ok(Vec::new());
        }
        let mut events = self.filter_events(self.store.events_at(province)?)?;
        events.retain(|event| {
            event.place == Some(province) || event.changes().any(|it| it.provinces().contains(&province))
        });
        Ok(events)
    }
}

fn by_region(ground: &Ground, holdings: &[Holding]) -> Vec<Vec<usize>> {
    let mut places = vec![Vec::new(); ground.provinces.len()];
    for (place, holding) in holdings.iter().enumerate() {
        ground.region(holding.province).into_iter().for_each(|region| places[region.0].push(place));
    }
    places
}

impl LandHistory {
    /// At the end of a round.
    pub fn at(&self, round: Round) -> MapView {
        self.view(round.max(self.map.first_round), |_| true)
    }

    /// As it was first laid out, before anything had happened on it.
    pub fn opening(&self) -> MapView {
        self.view(self.map.first_round, Cause::is_none)
    }

    fn view(&self, round: Round, counts: impl Fn(Cause) -> bool) -> MapView {
        let is_secret = |secrecy: &Secrecy| !secrecy.is_public(self.today);
        let mut realms = self.realms(round);
        let standing = self.standing(round);
        let held: Vec<_> = self
            .ground
            .layout
            .regions()
            .map(|region| self.holdings_of(region, round).find(|it| counts(it.cause)))
            .collect();
        let mut provinces: Vec<_> = (self.ground.provinces.iter().zip(&held))
            .map(|(province, holding)| ProvinceView {
                name: province.name.clone(),
                holder: holding.and_then(|it| it.society).filter(&standing),
                claimants: Vec::new(),
                is_secret: holding.is_some_and(|it| is_secret(&it.secrecy)),
            })
            .collect();
        for name in self.names.iter().take_while(|it| it.first_round <= round) {
            self.ground.region(name.province).into_iter().for_each(|at| provinces[at.0].name.clone_from(&name.name));
        }
        for claim in
            self.claims.iter().filter(|it| (it.first_round..=it.last_round).contains(&round) && counts(it.cause))
        {
            let Some(province) = self.ground.region(claim.province).map(|at| &mut provinces[at.0]) else { continue };
            if standing(&claim.society)
                && province.holder != Some(claim.society)
                && !province.claimants.contains(&claim.society)
            {
                province.claimants.push(claim.society);
            }
        }
        for realm in realms.iter_mut().filter(|realm| standing(&realm.society)) {
            realm.capital = capital(&self.ground, &held, realm.society);
        }
        let landmarks =
            self.landmarks.iter().filter(|it| it.first_round <= round && counts(it.cause)).cloned().collect();
        let (ground, picture) = (self.ground.clone(), self.picture.clone());
        MapView { ground, picture, round, today: self.today, realms, provinces, landmarks }
    }

    /// A province's up to a round, the latest first.
    pub fn holdings_of(&self, region: Region, round: Round) -> impl DoubleEndedIterator<Item = &Holding> {
        let places = &self.by_region[region.0];
        let reached = places.partition_point(|place| self.holdings[*place].first_round <= round);
        places[..reached].iter().rev().map(|place| &self.holdings[*place])
    }

    /// The rounds in which any province changed hands, in order.
    pub fn changes(&self) -> Vec<Round> {
        let mut rounds = Vec::new();
        for places in &self.by_region {
            let mut holder = None;
            for holding in places.iter().map(|place| &self.holdings[*place]) {
                if std::mem::replace(&mut holder, holding.society) != holding.society {
                    rounds.push(holding.first_round);
                }
            }
        }
        rounds.sort_unstable();
        rounds.dedup();
        rounds
    }

    fn standing(&self, round: Round) -> impl Fn(&SocietyId) -> bool {
        let fate = |turn: &DatedDetail| match turn.detail {
            Detail::Fallen(fallen) if turn.first_round <= round => Some((turn.subject.society()?, fallen)),
            _ => None,
        };
        let fallen: HashMap<_, _> = self.turns.iter().filter_map(fate).collect();
        move |society| fallen.get(society) != Some(&true)
    }

    fn realms(&self, round: Round) -> Vec<Realm> {
        let first_land = |society: SocietyId| {
            let reached = |in_secret| Some((in_secret, self.first_lands.get(&(society, in_secret))?));
            [false, true].into_iter().filter_map(reached).find(|(_, first)| first.round <= round)
        };
        let mut landed: Vec<_> = self.societies.iter().filter_map(|it| Some((first_land(it.id)?, it))).collect();
        landed.sort_by_key(|((in_secret, first), society)| (*in_secret, first.round, &society.name));
        let names = self.turns.iter().filter(|turn| turn.first_round <= round).filter_map(|turn| match &turn.detail {
            Detail::Name(name) => Some((turn.subject, name)),
            _ => None,
        });
        let names: HashMap<_, _> = names.collect();
        let bonds = self.vassalages.iter().filter(|it| it.is_open(round));
        let overlords: HashMap<_, _> = bonds.filter_map(|it| Some((it.society, it.other?))).collect();
        let realm = |((_, first), society): ((bool, &FirstLand), &Society)| Realm {
            society: society.id,
            name: names.get(&society.id.into()).copied().unwrap_or(&society.name).clone(),
            arms: self.emblems.arms(society, round),
            overlord: overlords.get(&society.id).copied(),
            capital: None,
            near: first.near.clone(),
            is_secret: !society.secrecy.is_public(self.today),
        };
        landed.into_iter().map(realm).collect()
    }
}

/// Views of two readings of one campaign may differ only by having a ground each, and are then not equal.
impl PartialEq for MapView {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ground, &other.ground)
            && (&self.picture, self.round, self.today) == (&other.picture, other.round, other.today)
            && (&self.realms, &self.provinces, &self.landmarks) == (&other.realms, &other.provinces, &other.landmarks)
    }
}

impl MapView {
    pub fn realm(&self, society: SocietyId) -> Option<&Realm> {
        self.realms.iter().find(|realm| realm.society == society)
    }

    /// Where the wars, disasters and foundings among some events happened. One with no place is marked at its capital.
    pub fn marks<'a>(&self, rules: &Ruleset, events: impl IntoIterator<Item = &'a Event>, today: Round) -> Vec<Mark> {
        let mark = |event: &Event| {
            let founds = |change: &Change| matches!(change, Change::Split { .. } | Change::Town { .. });
            let is_war =
                |change: &Change| matches!(change, Change::Begin { kind: TreatyKind::War | TreatyKind::CivilWar, .. });
            let conflict = rules.preset_of(&event.topic).and_then(|preset| preset.conflict);
            let kind = match event.kind() {
                EventKind::Disaster => MarkKind::Disaster,
                _ if matches!(conflict, Some(Conflict::War | Conflict::CivilWar)) || event.changes().any(is_war) => {
                    MarkKind::War
                }
                _ if event.changes().any(founds) => MarkKind::Founding,
                _ if matches!(event.milestone(), Some(Milestone::Founding | Milestone::Revival)) => MarkKind::Founding,
                _ => return None,
            };
            let capital = || self.realm(event.target.or(event.society)?)?.capital;
            let region = event.province().and_then(|id| self.ground.region(id)).or_else(capital)?;
            Some(Mark { kind, region, is_secret: !event.secrecy.is_public(today) })
        };
        let mut marks: Vec<_> =
            events.into_iter().filter(|it| it.status == Status::Accepted).filter_map(mark).collect();
        marks.sort_by_key(|mark| (mark.region, mark.kind, mark.is_secret));
        marks.dedup_by_key(|mark| (mark.region, mark.kind));
        marks
    }
}
