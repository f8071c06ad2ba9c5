//! What the Map screen reads: the land's whole history once, and one round of it as often as the slider moves.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::slider::Tick;
use crate::atlas;
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::map::{LandHistory, MapView, Mark, MarkKind};
use crate::edition::transfers::Transfer;
use crate::geography::Region;
use crate::world::land::{Claim, Holding};
use crate::world::{Event, Rgb, Round, Secrecy, SocietyId, Status, World, headline};

/// Of a round's events. The map marks them all.
const LISTED: usize = 20;

pub struct Land {
    pub history: Arc<LandHistory>,
    pub ticks: Vec<Tick>,
    /// The rest is of the round in view.
    pub map: MapView,
    pub colours: HashMap<SocietyId, Rgb>,
    pub transfers: Vec<Transfer>,
    pub marks: Vec<Mark>,
    pub events: Vec<PlacedEvent>,
    pub unlisted_events: usize,
}

pub struct PlacedEvent {
    pub event: Event,
    pub region: Region,
    pub kind: Option<MarkKind>,
    pub words: String,
}

impl Land {
    pub fn new(history: Arc<LandHistory>, round: Round, edition: &Edition) -> Result<Self> {
        let is_public = |holding: &&Holding| holding.secrecy.is_public(history.today);
        let public: BTreeSet<_> = history.holdings.iter().filter(is_public).map(|it| it.first_round).collect();
        let ticks = history.changes().into_iter().map(|round| Tick { round, is_secret: !public.contains(&round) });
        let mut land = Self {
            ticks: ticks.collect(),
            map: history.at(round),
            history,
            colours: HashMap::new(),
            transfers: Vec::new(),
            marks: Vec::new(),
            events: Vec::new(),
            unlisted_events: 0,
        };
        land.read_round(edition).map(|()| land)
    }

    pub fn turn_to(&mut self, round: Round, edition: &Edition) -> Result<()> {
        if self.map.round == round {
            return Ok(());
        }
        self.map = self.history.at(round);
        self.read_round(edition)
    }

    fn read_round(&mut self, edition: &Edition) -> Result<()> {
        let round = self.map.round;
        let world = &edition.empty_world(round)?;
        self.colours = atlas::colours(&self.map);
        self.transfers = self.history.transfers_in(&self.map);
        let mut events = edition.events(round..=round)?;
        events.retain(|event| event.status == Status::Accepted);
        self.marks = self.map.marks(&world.rules, &events, world.today);
        let place = |event| {
            let mark = self.map.marks(&world.rules, [event], world.today).pop();
            let kind = mark.as_ref().map(|it| it.kind);
            Some((event, mark.map(|it| it.region).or_else(|| self.region_of(event))?, kind))
        };
        let placed: Vec<_> = events.iter().filter_map(place).collect();
        self.unlisted_events = placed.len().saturating_sub(LISTED);
        self.events.clear();
        for (event, region, kind) in placed.into_iter().take(LISTED) {
            let words = event_words(event, edition, world)?;
            self.events.push(PlacedEvent { event: event.clone(), region, kind, words });
        }
        Ok(())
    }

    fn region_of(&self, event: &Event) -> Option<Region> {
        self.map.ground.region(event.province()?)
    }

    pub fn holder(&self, region: Region) -> Option<SocietyId> {
        self.map.provinces[region.0].holder
    }

    pub fn held_by(&self, society: SocietyId) -> Vec<Region> {
        self.map.ground.layout.regions().filter(|region| self.holder(*region) == Some(society)).collect()
    }

    pub fn name(&self, region: Region) -> &str {
        &self.map.provinces[region.0].name
    }

    /// A claimant may never have held any land.
    pub fn society_name(&self, society: SocietyId) -> &str {
        let first = || self.history.societies.iter().find(|it| it.id == society).map(|it| &it.name);
        self.map.realm(society).map(|realm| &realm.name).or_else(first).map_or("", String::as_str)
    }

    /// Up to the round in view, newest first.
    pub fn holdings(&self, region: Region) -> impl Iterator<Item = &Holding> {
        self.history.holdings_of(region, self.map.round)
    }

    /// Each claimant's latest.
    pub fn claims(&self, region: Region) -> impl Iterator<Item = &Claim> {
        let id = self.map.ground.id(region);
        self.map.provinces[region.0].claimants.iter().filter_map(move |claimant| {
            let runs = |it: &&Claim| (it.first_round..=it.last_round).contains(&self.map.round);
            self.history.claims.iter().filter(runs).rfind(|it| (it.province, it.society) == (id, *claimant))
        })
    }

    pub fn who_knows_name(&self, region: Region) -> Secrecy {
        let id = self.map.ground.id(region);
        let latest = self.history.names.iter().rfind(|it| it.province == id && it.first_round <= self.map.round);
        latest.map_or(Secrecy::PUBLIC, |name| name.secrecy.clone())
    }
}

/// "Varn → Sele: The Salt War", in the names of the time.
pub fn event_words(event: &Event, edition: &Edition, world: &World) -> Result<String> {
    let mut names = Vec::new();
    for party in event.actor().into_iter().chain(event.target.map(Into::into)) {
        names.extend(edition.name_in(party, event.round)?);
    }
    let what = headline(&world.rules, event);
    Ok(if names.is_empty() { what } else { format!("{}: {what}", names.join(" → ")) })
}
