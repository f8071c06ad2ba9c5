//! A province's history, line by line: its holders, claims and names, and what was founded and happened there.

use std::collections::HashMap;

use super::reading::event_words;
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::map::LandHistory;
use crate::edition::marks::past_words;
use crate::geography::Region;
use crate::gui::screen::sheet::LandAsk;
use crate::world::land::{Holding, LandmarkKind};
use crate::world::{Event, EventId, Fact, FactId, Milestone, Round, SocietyId, World, Year, headline, text};

pub struct Line {
    pub round: Round,
    pub year: Year,
    pub words: String,
    /// With its title, unless the line is the event itself.
    pub event: Option<(EventId, Option<String>)>,
    pub secret: Option<String>,
    pub fact: Option<FactId>,
}

impl Line {
    pub fn form(&self) -> Option<LandAsk> {
        Some(match self.fact? {
            FactId::Landmark(id) => LandAsk::Landmark(id),
            fact => LandAsk::Fact(fact, self.words.clone()),
        })
    }
}

struct Writer<'a> {
    edition: &'a Edition<'a>,
    world: &'a World,
    events: HashMap<EventId, &'a Event>,
    lines: Vec<Line>,
}

/// Of all rounds, newest first.
pub fn read(history: &LandHistory, region: Region, edition: &Edition) -> Result<Vec<Line>> {
    let province = &history.ground.provinces[region.0];
    let world = edition.world_of(None)?;
    let events = edition.events_at(province.id)?;
    let by_id = events.iter().map(|event| (event.id, event)).collect();
    let mut writer = Writer { edition, world: &world, events: by_id, lines: Vec::new() };

    for claim in history.claims.iter().filter(|it| it.province == province.id) {
        let words = format!("Claimed by {}", writer.name(claim.society, claim.first_round)?);
        writer.add(claim, FactId::Claim(claim.id), words);
    }
    let mut former = None;
    for holding in history.holdings_of(region, Round::LAST).rev() {
        let words = writer.holding_words(holding, former.replace(holding))?;
        writer.add(holding, FactId::Holding(holding.id), words);
    }
    let mut former = &province.name;
    for name in history.names.iter().filter(|it| it.province == province.id) {
        let words = format!("{} is renamed {}", std::mem::replace(&mut former, &name.name), name.name);
        writer.add(name, FactId::ProvinceName(name.id), words);
    }
    for town in history.landmarks.iter().filter(|it| it.kind == LandmarkKind::Town) {
        let is_later = town.cause.is_some() || town.first_round > history.map.first_round;
        if is_later && history.ground.region_at(town.at) == Some(region) {
            writer.add(&**town, FactId::Landmark(town.id), format!("{} is founded", town.name));
        }
    }
    let mut lines = writer.lines;
    for event in &events {
        if !lines.iter().any(|line| line.event.as_ref().is_some_and(|(id, _)| *id == event.id)) {
            lines.push(Line {
                round: event.round,
                year: event.year.unwrap_or(world.calendar.first_year(event.round)),
                words: event_words(event, edition, &world)?,
                event: Some((event.id, None)),
                secret: past_words(event, &world),
                fact: None,
            });
        }
    }
    lines.sort_by_key(|line| line.round);
    lines.reverse();
    Ok(lines)
}

impl Writer<'_> {
    fn add(&mut self, fact: &impl Fact, id: FactId, words: String) {
        let round = fact.dated();
        let cause = self.cause(fact);
        // The conquest is named once, beside the holding.
        let named = cause.filter(|_| !matches!(id, FactId::Claim(_)));
        self.lines.push(Line {
            round,
            year: cause.and_then(|event| event.year).unwrap_or(self.world.calendar.first_year(round)),
            words,
            event: named.map(|event| (event.id, Some(headline(&self.world.rules, event)))),
            secret: past_words(fact, self.world),
            fact: Some(id),
        });
    }

    fn cause(&self, fact: &impl Fact) -> Option<&Event> {
        self.events.get(&fact.cause().event?).copied()
    }

    fn name(&self, society: SocietyId, round: Round) -> Result<String> {
        Ok(text::running(&self.edition.name_in(society.into(), round)?.unwrap_or_default()))
    }

    fn holding_words(&self, holding: &Holding, before: Option<&Holding>) -> Result<String> {
        let former = before.and_then(|it| it.society);
        let name = |society| self.name(society, holding.first_round);
        let Some(holder) = holding.society else {
            return former.map_or(Ok("Held by nobody".into()), |former| Ok(format!("Lost by {}", name(former)?)));
        };
        let how = match self.cause(holding).map(Event::milestone) {
            None if holding.capital => "The capital of",
            None => "Held by",
            Some(Some(Milestone::Cession)) => "Ceded to",
            Some(Some(_)) => "Passes to",
            Some(None) if former.is_none() => "Settled by",
            Some(None) => "Taken by",
        };
        Ok(format!("{how} {}", name(holder)?))
    }
}
