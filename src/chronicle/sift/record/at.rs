//! One round of the record, as one viewpoint knows it.

use std::ops::Range;

use super::{MEMORY, Record};
use crate::chronicle::sift::setting::Setting;
use crate::edition::Viewpoint;
use crate::world::{
    AttrKey, DatedDetail, Detail, Event, EventId, Holding, Kin, KinKind, Office, Person, PersonId, Prominence,
    ProvinceId, ProvinceName, Round, Secrecy, SocietyId, Subject, Treaty, World, text,
};

#[derive(Clone, Copy)]
pub struct At<'r> {
    pub record: &'r Record<'r>,
    pub round: Round,
    pub(super) viewpoint: Viewpoint<'r>,
}

impl<'r> At<'r> {
    /// Another round, with no more and no less known of it.
    pub fn in_round(&self, round: Round) -> Self {
        Self { round, ..*self }
    }

    /// When a society lost a province that it has not had back by this round.
    pub fn lost_in(&self, society: SocietyId, province: ProvinceId) -> Option<Round> {
        let others = self.past_holdings(province).rev().take_while(|it| it.society != Some(society));
        others.last().map(|it| it.first_round).filter(|_| self.has_held(society, province))
    }

    /// The latest fact of some kind that held in a round.
    fn latest<T>(&self, subject: Subject, round: Round, pick: impl Fn(&'r DatedDetail) -> Option<T>) -> Option<T> {
        let facts = self.record.facts(subject);
        let past = &facts[..facts.partition_point(|fact| fact.first_round <= round)];
        past.iter().rev().copied().filter(|fact| self.admits(&fact.secrecy)).find_map(pick)
    }

    fn name_in(&self, subject: Subject, round: Round) -> &'r str {
        let mut names = self.record.names.get(&subject).into_iter().flatten();
        let latest = names.rfind(|(fact, _)| fact.first_round <= round && self.admits(&fact.secrecy));
        latest.map_or_else(|| self.record.first_name(subject), |(_, name)| name)
    }

    /// A person's epithet, or a society's full name.
    pub fn style(&self, subject: Subject) -> &'r str {
        let styled =
            |fact: &'r DatedDetail| if let Detail::Style(style) = &fact.detail { Some(style.as_str()) } else { None };
        self.latest(subject, self.round, styled).unwrap_or_default()
    }

    /// By the end of this round.
    pub fn has_fallen(&self, society: SocietyId) -> bool {
        let fallen = |fact: &DatedDetail| if let Detail::Fallen(fallen) = fact.detail { Some(fallen) } else { None };
        self.latest(society.into(), self.round, fallen) == Some(true)
    }

    /// The standing societies that somebody plays, or plays a person in, by name.
    pub fn played(&self) -> Vec<SocietyId> {
        let has_player = |subject: Subject| {
            let player =
                |fact: &DatedDetail| if let Detail::Player(player) = fact.detail { Some(player) } else { None };
            self.latest(subject, self.round, player).flatten().is_some()
        };
        let is_alive = |id: &&PersonId| {
            self.record.persons.get(id).is_some_and(|person| person.last_round.is_none_or(|last| last >= self.round))
        };
        let persons = self.record.played.iter().filter(is_alive).filter(|id| has_player((**id).into()));
        let homes: Vec<SocietyId> = persons.filter_map(|id| self.home(*id)).collect();
        let societies = self.record.history.societies.iter();
        let mut played: Vec<SocietyId> = societies
            .filter(|society| society.first_round <= self.round && self.admits(&society.secrecy))
            .map(|society| society.id)
            .filter(|id| homes.contains(id) || has_player((*id).into()))
            .filter(|id| !self.has_fallen(*id))
            .collect();
        played.sort_by_cached_key(|id| text::sort_key(self.name((*id).into())));
        played
    }

    fn told_of(&self, society: SocietyId, rounds: Range<Round>) -> Vec<&'r Event> {
        let events = self.record.by_round.range(rounds).flat_map(|(_, events)| events).rev().copied();
        events
            .filter(|event| event.society == Some(society) || event.target == Some(society))
            .filter(|event| event.secrecy.is_public(event.round) && event.prominence != Prominence::Omitted)
            .collect()
    }

    /// Those of a province from before this round, oldest first. What the map began with counts as before.
    fn past_holdings(&self, province: ProvinceId) -> impl DoubleEndedIterator<Item = &'r Holding> {
        let is_past = |it: &Holding| it.first_round < self.round || it.first_round == self.round && it.cause.is_none();
        let all = self.record.holdings.get(&province).into_iter().flatten().copied();
        all.filter(move |it| is_past(it) && self.admits(&it.secrecy))
    }

    fn held(&self, offices: &[&'r Office]) -> Vec<&'r Office> {
        let touches = |office: &&Office| {
            office.first_round <= self.round && office.last_round.is_none_or(|last| last >= self.round)
        };
        offices.iter().copied().filter(touches).filter(|office| self.admits(&office.secrecy)).collect()
    }
}

impl Setting for At<'_> {
    fn world(&self) -> &World {
        &self.record.history.world
    }

    fn round(&self) -> Round {
        self.round
    }

    fn admits(&self, secrecy: &Secrecy) -> bool {
        self.viewpoint.knows(secrecy, self.world().today)
    }

    fn past(&self) -> Option<At<'_>> {
        Some(*self)
    }

    fn name(&self, subject: Subject) -> &str {
        self.name_in(subject, self.round)
    }

    fn former_name(&self, subject: Subject) -> &str {
        self.name_in(subject, self.round - 1)
    }

    fn agency(&self, society: SocietyId) -> &str {
        let agency = self.latest(society.into(), self.round, |fact| match &fact.detail {
            Detail::Agency(_) if fact.first_round == self.round && fact.cause.is_some() => Some(""),
            Detail::Agency(agency) => Some(agency.as_str()),
            _ => None,
        });
        agency.unwrap_or_default()
    }

    fn person(&self, id: PersonId) -> Option<&Person> {
        self.record.persons.get(&id).copied()
    }

    fn home(&self, id: PersonId) -> Option<SocietyId> {
        let moved = |fact: &DatedDetail| if let Detail::Home(home) = fact.detail { Some(home) } else { None };
        self.latest(id.into(), self.round, moved).unwrap_or_else(|| self.person(id)?.society)
    }

    fn offices(&self, id: PersonId) -> Vec<&Office> {
        self.held(self.record.offices(id))
    }

    fn reigns(&self, society: SocietyId) -> Vec<&Office> {
        self.held(self.record.reigns(society))
    }

    fn treaties(&self) -> Vec<&Treaty> {
        let treaties = self.record.treaties.get(&self.round).into_iter().flatten().copied();
        treaties.filter(|treaty| self.admits(&treaty.secrecy)).collect()
    }

    fn event(&self, id: EventId) -> Option<&Event> {
        self.record.events.get(&id).copied().filter(|event| self.admits(&event.secrecy))
    }

    fn place(&self, province: ProvinceId) -> Option<&str> {
        let land = self.record.history.land.as_ref().filter(|land| self.admits(&land.map.secrecy))?;
        let is_borne =
            |it: &&ProvinceName| it.province == province && it.first_round <= self.round && self.admits(&it.secrecy);
        let first = &land.ground.provinces[land.ground.region(province)?.0].name;
        Some(land.names.iter().rfind(is_borne).map_or(first, |it| &it.name))
    }

    fn has_held(&self, society: SocietyId, province: ProvinceId) -> bool {
        self.past_holdings(province).any(|it| it.society == Some(society))
    }

    fn holds(&self, society: SocietyId, province: ProvinceId) -> bool {
        self.past_holdings(province).next_back().is_some_and(|it| it.society == Some(society))
    }

    fn earlier(&self, society: SocietyId) -> Vec<&Event> {
        self.told_of(society, self.round - MEMORY..self.round)
    }

    fn meanwhile(&self, society: SocietyId) -> Vec<&Event> {
        self.told_of(society, self.round..self.round + 1)
    }

    fn level(&self, society: SocietyId, key: &AttrKey, round: Round) -> i32 {
        self.record.fortunes.level(society, key, round)
    }

    fn kin(&self, id: PersonId, kind: KinKind) -> Vec<PersonId> {
        let ties = self.record.kin.get(&id).into_iter().flatten().filter(|kin| kin.kind == kind);
        let relative = |kin: &&Kin| match kin.person == id {
            true => Some(kin.relative),
            false => (kind == KinKind::Spouse).then_some(kin.person),
        };
        ties.filter(|kin| kin.first_round <= self.round && self.admits(&kin.secrecy)).filter_map(relative).collect()
    }
}
