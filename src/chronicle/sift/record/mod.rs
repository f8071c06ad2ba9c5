//! An edition's history, indexed so that any round of it can be told.

mod at;

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

pub use at::At;

use super::fortunes::Fortunes;
use super::stories::Stories;
use crate::edition::{History, Viewpoint};
use crate::world::{
    Claim, DatedDetail, Detail, Event, EventId, Holding, Kin, KnownTo, Office, Person, PersonId, ProvinceId, Round,
    Society, SocietyId, Subject, Treaty,
};

/// For how many rounds the narrator remembers every event, and not only those of the long stories. As it is fixed, a
/// chapter reads the same in any range that holds it.
pub const MEMORY: i32 = 6;

/// What of a history can bear the GM's words. It stands apart, so that the history can be told without them too.
pub struct Doings<'h> {
    pub events: Vec<&'h Event>,
    pub earlier: Vec<&'h Event>,
    pub treaties: &'h [Treaty],
}

pub struct Record<'h> {
    /// Its events and treaties are to be read from the doings.
    pub history: &'h History,
    pub doings: Doings<'h>,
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
        let [events, earlier] = [&history.events, &history.earlier].map(|events| events.iter().collect());
        Self::of(history, Doings { events, earlier, treaties: &history.treaties })
    }

    pub fn of(history: &'h History, doings: Doings<'h>) -> Self {
        let events = || doings.events.iter().copied();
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
        let first = history.earliest();
        let last = history.rounds.end();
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
            treaties: grouped(doings.treaties.iter().flat_map(in_force)),
            societies: history.societies.iter().map(|society| (society.id, society)).collect(),
            persons: history.persons.iter().map(|person| (person.id, person)).collect(),
            fortunes: Fortunes::of(history, |secrecy| secrecy.is_public(Round(0))),
            events: doings.earlier.iter().copied().chain(events()).map(|event| (event.id, event)).collect(),
            by_round: grouped(events().map(|event| (event.round, event))).into_iter().collect(),
            by_revelation: grouped(events().filter_map(revealed)),
            facts: grouped(history.facts.iter().map(|fact| (fact.subject, fact))),
            reigns: grouped(offices.iter().filter(|office| office.rules).map(|office| (office.society, *office))),
            offices: grouped(offices.iter().map(|office| (office.person, *office))),
            kin: grouped(kin),
            holdings: grouped(history.land.iter().flat_map(|land| &land.holdings).map(|it| (it.province, it))),
            played: players.filter_map(|fact| fact.subject.person()).collect(),
            doings,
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
