//! A run of rounds with all that the audience knows of them: what a chronicle is told from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::depth::HistoryDepth;
use super::{Edition, Viewpoint};
use crate::store::Result;
use crate::world::ruleset::Deed;
use crate::world::{
    Age, Chapter, DatedDetail, Effect, Event, Fact, Following, Kin, Office, Person, Rating, Round, Ruleset, Secrecy,
    Session, Society, Status, Thread, Trait, Treaty, World, scene,
};

/// The preset of an ultimatum.
pub const THREAT: &str = "intimidation";

/// Events are copied on their way to the audience, and are most of a history's memory.
const ROUNDS_AT_A_TIME: usize = 8;

/// The dated tables run up to the last round asked for, oldest first.
/// Each fact's secrecy is narrowed by that of its subjects, so a secret society's deeds count as secrets.
/// An event has only the changes that all who know it know, since it is told to all of them in the same words.
/// One with a secret result is there twice: whole, as secret as that result, and then as the bare attempt.
#[derive(Clone, Debug)]
pub struct History {
    /// Within the rounds played so far.
    pub rounds: RangeInclusive<Round>,
    /// As it stands in the last of those rounds. It has the audience, title, calendar, rules and players,
    /// and with [`HistoryDepth::Whole`] the sheets too.
    pub world: World,
    pub subtitle: String,
    /// Accepted events: the earlier secrets that came out in these rounds, then those of these rounds in order of play.
    pub events: Vec<Event>,
    /// Of the events before these rounds, those that a long story may rest on, in order of play.
    pub earlier: Vec<Event>,
    /// The record of each duel among those events.
    pub duels: Vec<super::duel::DuelSheet>,
    /// The record of each scene among those events.
    pub scenes: Vec<scene::Scene>,

    /// Through all the rounds played.
    pub land: Option<Arc<super::map::LandHistory>>,
    pub societies: Vec<Society>,
    pub emblems: super::Emblems,
    pub persons: Vec<Person>,
    pub facts: Vec<DatedDetail>,
    pub ratings: Vec<Rating>,
    /// Of societies, without labels or causes. Also those that start in the round after the last, but no timed ones
    /// that were over before the first.
    pub effects: Vec<Effect>,
    pub treaties: Vec<Treaty>,
    pub offices: Vec<Office>,
    pub kin: Vec<Kin>,
    pub traits: Vec<Trait>,
    pub threads: Vec<Thread>,
    /// From the first round on, whatever the depth. The faiths themselves are in the world.
    pub followings: Vec<Following>,
    pub chapters: Vec<Chapter>,
    pub ages: Vec<Age>,
    pub sessions: Vec<Session>,
}

impl History {
    /// Frees all the rest.
    pub fn into_world(self) -> World {
        self.world
    }

    /// The first of its rounds, or of the secrets that came out in them.
    pub fn earliest(&self) -> Round {
        self.events.iter().map(|event| event.round).fold(*self.rounds.start(), Round::min)
    }
}

impl Edition<'_> {
    pub fn history(&self, rounds: RangeInclusive<Round>, depth: HistoryDepth) -> Result<History> {
        let last = (*rounds.end()).min(self.today());
        let rounds = (*rounds.start()).clamp(Round::FIRST, last.max(Round::FIRST))..=last;

        let mut events = self.store.events_revealed(rounds.clone())?;
        let mut results = self.store.results_revealed(rounds.clone())?;
        results.retain(|result| events.iter().all(|event| event.id != result.id));
        events.extend(results);

        let world = if depth == HistoryDepth::Whole { self.world(last)? } else { self.empty_world(last)? };
        let mut treaties: Vec<Treaty> = in_order(&world, self.filter(self.store.all()?)?);
        treaties.iter_mut().for_each(|war| war.stances = in_order(&world, std::mem::take(&mut war.stances)));
        let holds_secrets = |it: &&Treaty| it.secrecy != Secrecy::PUBLIC || !it.stances.is_empty();
        let secret_treaties: Vec<_> = treaties.iter().filter(holds_secrets).cloned().collect();
        let as_told = |mut events: Vec<Event>| -> Result<Vec<Event>> {
            events.retain(|event| event.status == Status::Accepted);
            events.iter_mut().for_each(drop_what_only_play_needs);
            let known = self.filter_events(events)?.into_iter();
            Ok(known.flat_map(|event| with_result_apart(&world, event)).flatten().collect())
        };
        let mut events = as_told(events)?;
        events.reserve(self.store.count_events(&rounds)?);
        for first in (rounds.start().0..=last.0).step_by(ROUNDS_AT_A_TIME).map(Round) {
            events.extend(as_told(self.store.past_events(first..=last.min(first + (ROUNDS_AT_A_TIME as i32 - 1)))?)?);
        }
        let mut earlier = as_told(self.store.lasting_events(*rounds.start(), &hostile_topics(&world.rules))?)?;
        for event in events.iter_mut().chain(&mut earlier) {
            let shared = world.who_knows(event);
            if let Some(helped) = event.supports.map(|id| self.store.bare_event(id)).transpose()?.flatten()
                && (helped.status == Status::Void
                    || !Viewpoint::Sharing(&shared, event.round).knows(&world.who_knows(&helped), self.today()))
            {
                event.supports = None;
            }
            let mut consequences = std::mem::take(&mut event.consequences);
            consequences.retain(|it| {
                let own = world.who_knows_change_among(&secret_treaties, event, it);
                Viewpoint::Sharing(&shared, event.round).knows(&own, self.today())
            });
            event.consequences = consequences;
            event.secrecy = shared;
        }

        let mut chapters = self.disclose(self.store.all::<Chapter>()?)?;
        chapters.retain(|chapter| rounds.contains(&chapter.round));
        let mut ages = self.disclose(self.store.all::<Age>()?)?;
        ages.retain(|age| age.first_round <= last);
        ages.sort_by_key(|age| age.first_round);
        Ok(History {
            subtitle: self.header.subtitle.clone(),
            duels: self.duels(&events)?,
            scenes: self.scenes(&events)?,
            events,
            earlier,
            land: self.land_history()?,
            societies: in_order(&world, self.societies_armed(last)?),
            emblems: self.emblems(rounds.clone())?,
            persons: in_order(&world, self.filter(self.store.all()?)?),
            facts: in_order(&world, self.filter(self.store.all()?)?),
            ratings: in_order(&world, self.filter(self.store.all()?)?),
            effects: in_order(&world, self.filter(self.store.bare_effects_in(*rounds.start() - 1..=last)?)?),
            treaties,
            offices: in_order(&world, self.filter(self.store.all()?)?),
            kin: in_order(&world, self.filter(self.store.all()?)?),
            traits: in_order(&world, self.filter(self.store.all()?)?),
            threads: in_order(&world, self.filter(self.store.all()?)?),
            followings: self.followings()?.into_iter().filter(|it| it.first_round <= last).collect(),
            chapters,
            ages,
            sessions: self.sessions()?,
            rounds,
            world,
        })
    }

    /// Oldest first. Their notes are the GM's own.
    pub fn sessions(&self) -> Result<Vec<Session>> {
        let mut sessions = self.disclose(self.store.all::<Session>()?)?;
        sessions.sort_by_key(|session| (session.date, session.id));
        Ok(sessions)
    }
}

/// The keys of the presets and non-player events that are fights or threats.
pub fn hostile_topics(rules: &Ruleset) -> Vec<&str> {
    let presets = rules.presets.iter().filter(|it| it.conflict.is_some()).map(|it| it.key.as_str());
    let happenings = rules.non_player.events.iter().filter(|it| matches!(it.does, Deed::Raid | Deed::War));
    presets.chain(happenings.map(|it| it.key.as_str())).chain([THREAT]).collect()
}

/// The facts up to a world's round, oldest first, each with who really knows it.
pub(super) fn in_order<T: Fact>(world: &World, mut facts: Vec<T>) -> Vec<T> {
    facts.retain(|fact| fact.dated() <= world.round);
    facts.sort_by_key(Fact::dated);
    if !world.secret_subjects.is_empty() {
        facts.iter_mut().for_each(|fact| *fact.secrecy_mut() = world.who_knows(fact));
    }
    facts
}

/// An event as those are told it who know its result, and as those are who know only that it was attempted.
fn with_result_apart(world: &World, event: Event) -> [Option<Event>; 2] {
    if event.result_secrecy.is_none() || event.hides_result() {
        return [Some(event), None];
    }
    let (known, secrecy) = (world.who_knows(&event), world.who_knows_result(&event));
    let is_apart = !Viewpoint::Sharing(&known, event.round).knows(&secrecy, world.today);
    let attempt = is_apart.then(|| event.as_attempt());
    [Some(Event { secrecy: if is_apart { secrecy } else { known }, result_secrecy: None, ..event }), attempt]
}

/// Nothing that tells a history reads these, and they are a fifth of its memory.
fn drop_what_only_play_needs(event: &mut Event) {
    event.check = None;
    event.verdict.iter_mut().flat_map(|verdict| &mut verdict.sum).for_each(|sum| sum.inputs = Vec::new());
}
