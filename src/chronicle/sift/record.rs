//! An edition's history, indexed so that any round of it can be told.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::ops::Range;

use super::fortunes::Fortunes;
use super::setting::Setting;
use super::stories::Stories;
use crate::edition::{History, Viewpoint};
use crate::world::*;

/// For how many rounds the narrator remembers every event, and not only those of the long stories. As it is fixed, a
/// chapter reads the same in any range that holds it.
pub const MEMORY: i32 = 6;

pub struct Record<'h> {
    pub history: &'h History,
    pub societies: HashMap<SocietyId, &'h Society>,
    pub persons: HashMap<PersonId, &'h Person>,
    pub stories: Stories<'h>,
    /// From public facts alone, for the narrator.
    fortunes: Fortunes,
    events: HashMap<EventId, &'h Event>,
    by_round: BTreeMap<Round, Vec<&'h Event>>,
    by_revelation: HashMap<Round, Vec<&'h Event>>,
    facts: HashMap<Subject, Vec<&'h DatedDetail>>,
    /// Apart from the other facts, since they are asked for in every sentence.
    names: HashMap<Subject, Vec<(&'h DatedDetail, &'h str)>>,
    treaties: HashMap<Round, Vec<&'h Treaty>>,
    offices: HashMap<PersonId, Vec<&'h Office>>,
    reigns: HashMap<SocietyId, Vec<&'h Office>>,
    kin: HashMap<PersonId, Vec<&'h Kin>>,
    holdings: HashMap<ProvinceId, Vec<&'h Holding>>,
    claims: HashMap<ProvinceId, Vec<&'h Claim>>,
    dead: HashMap<Round, Vec<&'h Person>>,
    /// The persons who have ever had a player.
    played: Vec<PersonId>,
}

pub fn grouped<K: Hash + Eq, T>(pairs: impl Iterator<Item = (K, T)>) -> HashMap<K, Vec<T>> {
    let mut groups: HashMap<K, Vec<T>> = HashMap::new();
    pairs.for_each(|(key, item)| groups.entry(key).or_default().push(item));
    groups
}

impl<'h> Record<'h> {
    pub fn new(history: &'h History) -> Self {
        let kin = history.kin.iter().flat_map(|kin| [(kin.person, kin), (kin.relative, kin)]);
        let players = history.facts.iter().filter(|fact| matches!(fact.detail, Detail::Player(Some(_))));
        let revealed = |event: &'h Event| {
            let secret = event.secrecy.known_to != KnownTo::All && !event.secrecy.prepared;
            Some((event.secrecy.revealed.filter(|round| secret && *round > event.round)?, event))
        };
        let mut offices: Vec<&Office> = history.offices.iter().collect();
        offices.sort_by_key(|office| office.first_year);
        let named = |fact: &'h DatedDetail| match &fact.detail {
            Detail::Name(name) => Some((fact.subject, (fact, name.as_str()))),
            _ => None,
        };
        let (first, last) = (history.earliest(), history.rounds.end());
        let in_force = |treaty: &'h Treaty| {
            let rounds = treaty.first_round.max(first).0..=treaty.last_round.map_or(*last, |end| end.min(*last)).0;
            rounds.map(move |round| (Round(round), treaty))
        };
        let mut record = Self {
            history,
            stories: Stories::default(),
            dead: grouped(history.persons.iter().filter_map(|person| Some((person.last_round?, person)))),
            claims: grouped(history.land.iter().flat_map(|land| &land.claims).map(|it| (it.province, it))),
            names: grouped(history.facts.iter().filter_map(named)),
            treaties: grouped(history.treaties.iter().flat_map(in_force)),
            societies: history.societies.iter().map(|society| (society.id, society)).collect(),
            persons: history.persons.iter().map(|person| (person.id, person)).collect(),
            fortunes: Fortunes::of(history, |secrecy| secrecy.is_public(Round(0))),
            events: history.earlier.iter().chain(&history.events).map(|event| (event.id, event)).collect(),
            by_round: grouped(history.events.iter().map(|event| (event.round, event))).into_iter().collect(),
            by_revelation: grouped(history.events.iter().filter_map(revealed)),
            facts: grouped(history.facts.iter().map(|fact| (fact.subject, fact))),
            reigns: grouped(offices.iter().filter(|office| office.rules).map(|office| (office.society, *office))),
            offices: grouped(offices.iter().map(|office| (office.person, *office))),
            kin: grouped(kin),
            holdings: grouped(history.land.iter().flat_map(|land| &land.holdings).map(|it| (it.province, it))),
            played: players.filter_map(|fact| fact.subject.person()).collect(),
        };
        record.stories = Stories::sift(&record);
        record
    }

    /// A round as everybody knew it then.
    pub fn public(&self, round: Round) -> At<'_> {
        At { record: self, round, viewpoint: Viewpoint::PublicIn(round) }
    }

    /// A round as everybody knew it in a later one.
    pub fn in_hindsight(&self, round: Round, later: Round) -> At<'_> {
        At { record: self, round, viewpoint: Viewpoint::PublicIn(later) }
    }

    /// A round with all that the audience knows.
    pub fn private(&self, round: Round) -> At<'_> {
        At { record: self, round, viewpoint: Viewpoint::Of(self.history.world.audience) }
    }

    /// An event's round as all who know the event know it.
    pub fn around<'r>(&'r self, event: &'r Event) -> At<'r> {
        At { record: self, round: event.round, viewpoint: Viewpoint::Sharing(&event.secrecy, event.round) }
    }

    pub fn events(&self, round: Round) -> &[&'h Event] {
        self.by_round.get(&round).map_or(&[], Vec::as_slice)
    }

    /// Whoever knows it.
    pub fn find(&self, id: EventId) -> Option<&'h Event> {
        self.events.get(&id).copied()
    }

    /// Those who died in a round, whoever knows it.
    pub fn dead(&self, round: Round) -> &[&'h Person] {
        self.dead.get(&round).map_or(&[], Vec::as_slice)
    }

    pub fn founded(&self, society: SocietyId) -> Option<Round> {
        self.societies.get(&society).map(|it| it.first_round.max(Round::FIRST))
    }

    pub fn claims(&self, province: ProvinceId) -> &[&'h Claim] {
        self.claims.get(&province).map_or(&[], Vec::as_slice)
    }

    /// The earlier secrets that came out in a round.
    pub fn revelations(&self, round: Round) -> &[&'h Event] {
        self.by_revelation.get(&round).map_or(&[], Vec::as_slice)
    }

    pub fn facts(&self, subject: Subject) -> &[&'h DatedDetail] {
        self.facts.get(&subject).map_or(&[], Vec::as_slice)
    }

    /// Oldest first.
    pub fn offices(&self, person: PersonId) -> &[&'h Office] {
        self.offices.get(&person).map_or(&[], Vec::as_slice)
    }

    /// Oldest first.
    pub fn reigns(&self, society: SocietyId) -> &[&'h Office] {
        self.reigns.get(&society).map_or(&[], Vec::as_slice)
    }

    pub fn first_name(&self, subject: Subject) -> &'h str {
        let name = match subject {
            Subject::Society(id) => self.societies.get(&id).map(|society| society.name.as_str()),
            Subject::Person(id) => self.persons.get(&id).map(|person| person.name.as_str()),
        };
        name.unwrap_or("parties unknown")
    }
}

/// One round of the record.
#[derive(Clone, Copy)]
pub struct At<'r> {
    pub record: &'r Record<'r>,
    pub round: Round,
    viewpoint: Viewpoint<'r>,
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
