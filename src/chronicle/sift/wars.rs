//! Each war as one story: its events, why it began, and what it is called after.

use std::collections::HashMap;

use super::grounds::{Grounds, GroundsKind, Grudges};
use super::record::{At, Record};
use super::setting::Setting;
use super::story_kind::StoryKind;
use crate::world::{
    Change, Detail, Event, EventId, Milestone, Pair, PersonId, ProvinceId, Round, SocietyId, Stance, Subject, Treaty,
    TreatyId,
};

/// How many wars can be named after one kind of grounds. The templates have as many names for each.
const NAMES: usize = 6;

pub struct War<'h> {
    pub treaty: &'h Treaty,
    pub attacker: SocietyId,
    pub defender: SocietyId,
    /// Of those two, as it began.
    pub rulers: [Option<PersonId>; 2],
    pub outbreak: Option<&'h Event>,
    pub stake: Option<ProvinceId>,
    pub grounds: Option<Grounds>,
    /// The place among all the wars of the last one that its two parties were known to fight.
    previous: Option<usize>,
    pub namesake: Namesake,
    /// From 1, among the wars with the same namesake.
    pub ordinal: usize,
    /// All that the reader knows of, in order of play. [`Self::events`] gives those that may be spoken of.
    events: Vec<&'h Event>,
}

/// What a war is called after, unless the GM names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namesake {
    Stake(ProvinceId),
    /// With which of their names, from 0.
    Grounds(GroundsKind, usize),
    Ruler(PersonId),
    Parties(Pair),
}

#[derive(Default)]
pub struct Wars<'h> {
    /// Oldest first.
    pub all: Vec<War<'h>>,
    by_treaty: HashMap<TreatyId, usize>,
    by_event: HashMap<EventId, Vec<usize>>,
    by_society: HashMap<SocietyId, Vec<usize>>,
}

impl<'h> War<'h> {
    pub fn first_round(&self) -> Round {
        self.treaty.first_round
    }

    pub fn pair(&self) -> Pair {
        Pair::new(self.attacker, self.defender)
    }

    pub fn is_public(&self) -> bool {
        self.treaty.secrecy.is_public(self.first_round())
    }

    /// Up to the end of a round.
    pub fn events(&self, at: &At) -> Vec<&'h Event> {
        let told = self.events.iter().take_while(|event| event.round <= at.round);
        told.filter(|event| at.admits(&event.secrecy)).copied().collect()
    }

    /// The event with which its story ends: the peace, or a fall that came of the last battle.
    pub fn closing(&self, at: &At) -> Option<&'h Event> {
        let events = self.events(at);
        let peace = events.iter().position(|event| self.treaty.ended_by.is(event.id))?;
        let is_conquest = |event: &&&Event| event.target.is_some_and(|victor| self.treaty.has_involved(victor));
        Some(events[peace..].iter().rfind(is_conquest).copied().unwrap_or(events[peace]))
    }

    fn takes_in(&self, record: &Record, event: &Event) -> bool {
        let treaty = self.treaty;
        let turns = [treaty.cause, treaty.ended_by].into_iter().chain(treaty.stances.iter().map(|it| it.cause));
        if turns.into_iter().any(|cause| cause.is(event.id)) {
            return true;
        }
        let (known, Some(society)) = (record.around(event), event.society) else { return false };
        let is_known = |stance: &Stance| known.admits(&stance.secrecy);
        let is_early = self.outbreak.is_some_and(|it| it.round == event.round && event.position < it.position);
        if is_early || event.target.is_none() || !treaty.bound_in(event.round, society, event.target, is_known) {
            return false;
        }
        let is_over = self.events.iter().rev().take(2).any(|last| treaty.ended_by.is(last.id));
        let is_fight = matches!(StoryKind::of(&record.history.world.rules, event), StoryKind::War | StoryKind::Raid);
        fallen_in(event).is_some() || !is_over && (is_fight || event.changes().any(|it| !it.provinces().is_empty()))
    }
}

impl<'h> Wars<'h> {
    /// `events` are in order of play.
    pub fn of(record: &Record<'h>, events: &[&'h Event]) -> Self {
        // Of an event and its bare attempt, the one that all know comes last.
        let by_id: HashMap<EventId, &'h Event> = events.iter().map(|event| (event.id, *event)).collect();
        let mut all: Vec<War> = (record.doings.treaties.iter())
            .filter_map(|treaty| {
                let key = treaty.war_key()?;
                Some(War {
                    treaty,
                    attacker: key.attacker,
                    defender: key.defender,
                    outbreak: treaty.cause.event.and_then(|id| by_id.get(&id).copied()),
                    rulers: [None; 2],
                    stake: None,
                    grounds: None,
                    previous: None,
                    namesake: Namesake::Parties(Pair::new(key.attacker, key.defender)),
                    ordinal: 1,
                    events: Vec::new(),
                })
            })
            .collect();
        all.sort_by_key(|war| (war.first_round(), war.outbreak.map(|event| event.position)));
        let mut wars = Self { all, ..Self::default() };
        wars.gather(record, events);
        wars.explain(record, events);
        wars
    }

    fn gather(&mut self, record: &Record, events: &[&'h Event]) {
        let mut open = Vec::<usize>::new();
        let mut next = 0;
        for event in events {
            while self.all.get(next).is_some_and(|war| war.first_round() <= event.round) {
                open.push(next);
                next += 1;
            }
            open.retain(|place| self.all[*place].treaty.last_round.is_none_or(|last| last >= event.round));
            for &place in &open {
                if self.all[place].takes_in(record, event) {
                    self.all[place].events.push(event);
                    let wars = self.by_event.entry(event.id).or_default();
                    wars.extend((!wars.contains(&place)).then_some(place));
                }
            }
        }
        for (place, war) in self.all.iter().enumerate() {
            self.by_treaty.insert(war.treaty.id, place);
            let joiners = war.treaty.stances.iter().map(|it| it.society);
            for society in [war.attacker, war.defender].into_iter().chain(joiners) {
                let own = self.by_society.entry(society).or_default();
                own.extend((own.last() != Some(&place)).then_some(place));
            }
        }
    }

    fn explain(&mut self, record: &Record, events: &[&'h Event]) {
        let grudges = Grudges::of(record.doings.treaties, events);
        let mut borne: HashMap<Namesake, usize> = HashMap::new();
        let mut last_of_pair: HashMap<Pair, usize> = HashMap::new();
        for place in 0..self.all.len() {
            let war = &self.all[place];
            let then = record.public(war.first_round());
            let outbreak = war.outbreak.filter(|event| event.secrecy.is_public(event.round));
            let stake = outbreak.and_then(|event| event.place).filter(|place| then.place(*place).is_some());
            let earlier = last_of_pair.get(&war.pair()).copied();
            let previous = earlier.map(|place| &self.all[place]);
            let grounds = grudges.behind(&then, war, stake, previous);
            let rulers = [war.attacker, war.defender].map(|society| first_ruler(&then, society, events));
            let after_grounds = |kind| match previous.map(|it| it.namesake) {
                // The same two, fighting over the same thing, fight its second war.
                Some(old @ Namesake::Grounds(theirs, _)) if theirs == kind => Some(old),
                _ => (0..NAMES).map(|name| Namesake::Grounds(kind, name)).find(|it| !borne.contains_key(it)),
            };
            let namesake = (stake.map(Namesake::Stake))
                .or(grounds.map(|it| it.kind).filter(|kind| kind.gives_a_name()).and_then(after_grounds))
                .or(rulers[0].map(Namesake::Ruler))
                .unwrap_or(war.namesake);
            let ordinal = borne.get(&namesake).unwrap_or(&0) + 1;
            if war.is_public() {
                borne.insert(namesake, ordinal);
                last_of_pair.insert(war.pair(), place);
            }
            let war = &mut self.all[place];
            war.stake = stake;
            war.grounds = grounds;
            war.namesake = namesake;
            war.ordinal = ordinal;
            (war.rulers, war.previous) = (rulers, earlier);
        }
    }

    /// The last war of the same two.
    pub fn before(&self, war: &War) -> Option<&War<'h>> {
        war.previous.map(|place| &self.all[place])
    }

    pub fn of_treaty(&self, treaty: &Treaty) -> Option<&War<'h>> {
        self.by_treaty.get(&treaty.id).map(|place| &self.all[*place])
    }

    /// Those that an event is a part of, and that may be spoken of.
    pub fn of_event(&self, at: &At, event: &Event) -> Vec<&War<'h>> {
        let wars = self.by_event.get(&event.id).into_iter().flatten().map(|place| &self.all[*place]);
        wars.filter(|war| at.admits(&war.treaty.secrecy)).collect()
    }

    pub fn opened_by(&self, at: &At, event: &Event) -> Option<&War<'h>> {
        self.of_event(at, event).into_iter().find(|war| war.treaty.cause.is(event.id))
    }

    pub fn closed_by(&self, at: &At, event: &Event) -> Vec<&War<'h>> {
        let mut wars = self.of_event(at, event);
        wars.retain(|war| war.closing(at).is_some_and(|last| last.id == event.id));
        wars
    }

    /// Those that a society is known to have had a part in by a round, latest first.
    pub fn of_society<'w>(&'w self, at: At<'w>, society: SocietyId) -> impl Iterator<Item = &'w War<'h>> {
        let own = self.by_society.get(&society).map_or(&[][..], Vec::as_slice);
        let own = &own[..own.partition_point(|place| self.all[*place].first_round() <= at.round)];
        let is_known = move |war: &&War| {
            at.admits(&war.treaty.secrecy) && (&at as &dyn Setting).as_told(war.treaty).has_involved(society)
        };
        own.iter().rev().map(|place| &self.all[*place]).filter(is_known)
    }
}

/// Who reigned as a round began, unless a revolution came in it or a successor in its first year.
/// The order of that round's lesser events is not kept.
fn first_ruler(at: &At, society: SocietyId, events: &[&Event]) -> Option<PersonId> {
    let since = &events[events.partition_point(|event| event.round < at.round)..];
    let mut own = since.iter().take_while(|event| event.round == at.round);
    if own.any(|event| at.admits(&event.secrecy) && overthrows(event, society)) {
        return None;
    }
    let new_year = at.world().calendar.first_year(at.round);
    let reign = at.reigns(society).into_iter().rfind(|it| it.first_year <= new_year && !it.beside)?;
    (reign.first_round < at.round || !at.took_over(reign)).then_some(reign.person)
}

/// Whether an event gave a society a new ruling agency.
pub fn overthrows(event: &Event, society: SocietyId) -> bool {
    event
        .changes()
        .any(|it| matches!(it, Change::Detail { subject, detail: Detail::Agency(_) } if *subject == society.into()))
}

/// Whether an event left a society in want of a new ruler: a revolution, or its own revival.
pub fn unseats(event: &Event, society: SocietyId) -> bool {
    overthrows(event, society) || event.milestone() == Some(Milestone::Revival) && event.society == Some(society)
}

/// The society that an event put an end to.
pub fn fallen_in(event: &Event) -> Option<SocietyId> {
    event.changes().find_map(|change| match change {
        Change::Detail { subject: Subject::Society(society), detail: Detail::Fallen(true) } => Some(*society),
        _ => None,
    })
}
