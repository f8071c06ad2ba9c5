//! One round played from start to close, on a world that is loaded once and then takes in each fact that is written.

use std::cell::RefCell;
use std::collections::HashSet;

use super::{choice, fate::Bounds, lives::Register, orders::Habits};
use crate::campaign::{Result, Tx};
use crate::chance::{Chance, Seeded, shuffle};
use crate::fudge::Outcome;
use crate::rules;
use crate::world::{
    AnyFact, Audience, Change, Consequence, Duration, Event, EventKind, Header, Id, Milestone, Phase, SocietyId,
    Status, Topic, World,
};

/// A non-player society acts of its own accord one round in this many, so that it has friends as well as foes.
const STIRS_ONE_IN: u32 = 4;
/// No incidental comes again until this many others have been told.
const FRESH_LINES: usize = 400;

pub(super) struct Run<'a> {
    pub tx: Tx<'a>,
    pub world: World,
    pub bounds: Bounds,
    pub habits: Habits,
    /// None in a forecast, which needs neither lives nor incidentals.
    pub register: Option<Register>,
    seed: u64,
    told: HashSet<String>,
    /// What has become history in this round.
    played: Vec<Event>,
}

impl<'a> Run<'a> {
    pub fn new(mut tx: Tx<'a>, seed: u64) -> Result<Self> {
        tx.written = Some(RefCell::default());
        let world = World::clone(&*tx.world()?);
        let bounds = Bounds::of(&world);
        let habits = Habits::of(&tx)?;
        Ok(Self { tx, world, bounds, habits, register: None, seed, told: HashSet::new(), played: Vec::new() })
    }

    pub fn with_chronicle(self) -> Result<Self> {
        Ok(Self { register: Some(Register::of(&self.tx)?), ..self })
    }

    pub fn chance(&self, purpose: &str, key: i64) -> Seeded {
        Seeded::keyed(self.seed, purpose, &[self.world.round.0.into(), key])
    }

    /// Plays what is left of the round in play, closes it, and gives the events that it settled.
    pub fn play_round(&mut self) -> Result<Vec<Event>> {
        self.reload()?;
        self.drop_orphaned_projects()?;
        let header = self.tx.header()?;
        let pending =
            |event: &&Event| event.is_pending() && !matches!(event.kind(), EventKind::Duel | EventKind::Scene);
        let (actions, mut events): (Vec<Event>, Vec<Event>) =
            self.world.events.iter().filter(pending).cloned().partition(|event| event.kind() == EventKind::Action);
        if header.phase == Phase::Events && header.drafted != Some(header.round) {
            events.extend(rules::drafts(&self.world, self.seed));
        }
        let (attacks, events): (Vec<_>, Vec<_>) = events.into_iter().partition(|event| event.phase == Phase::External);
        events.into_iter().try_for_each(|event| self.settle(event))?;

        for first in rules::junctures_due(&self.world) {
            let second = rules::other_side(&self.world, &first);
            [first].into_iter().chain(second).try_for_each(|side| self.settle(side))?;
        }
        actions.into_iter().try_for_each(|action| self.settle_declared(action.id))?;
        attacks.into_iter().try_for_each(|event| self.settle(event))?;
        self.act()?;
        self.wind_up()?;
        self.live_and_die()?;

        let round = header.round + 1;
        let drafted = header.drafted.max(Some(header.round));
        self.tx.store.update(&Header { round, phase: Phase::Events, drafted, ..header })?;
        self.tx.carry_projects()?;
        self.tx.follow_up()?;
        Ok(std::mem::take(&mut self.played))
    }

    fn act(&mut self) -> Result<()> {
        let mut societies: Vec<_> = self.world.living().map(|society| society.id).collect();
        shuffle(&mut self.chance("order", 0), &mut societies);
        for society in societies {
            let chance = &mut self.chance("choice", society.number());
            let left = rules::allowance(&self.world, society.into()).left();
            let played = self.world.is_played(society);
            for _ in 0..if played { left } else { left.min(chance.happens(1, STIRS_ONE_IN).into()) } {
                if let Some(action) = choice::action(&self.world, society, chance) {
                    self.undertake(action, society)?;
                }
            }
        }
        Ok(())
    }

    /// Rolls an event if it needs it, decides what a GM would, and makes it history.
    pub fn settle(&mut self, mut event: Event) -> Result<()> {
        let gone = |id: &SocietyId| self.world.society(*id).is_none_or(|society| society.fallen);
        if event.society.iter().chain(&event.target).any(gone) {
            if event.id == Id::NEW {
                return Ok(());
            }
            self.tx.retract(&mut event, Status::Void)?;
            return if self.tx.changed.is_empty() { Ok(()) } else { self.catch_up() };
        }
        if event.id == Id::NEW {
            self.tx.give_reason(&self.world, &mut event)?;
        }
        let chance = &mut self.chance("settle", self.played.len() as i64);
        // What the GM has rolled and edited stands as it is.
        if event.id == Id::NEW || event.verdict.is_none() && event.check.is_some() {
            if event.verdict.is_none() {
                if event.id == Id::NEW {
                    rules::equip(&self.world, &mut event);
                }
                rules::roll(&self.world, &mut event, None, chance);
                rules::keep_allies_out(&self.world, &mut event);
            }
            for change in event.consequences.iter_mut().map(|it| &mut it.change) {
                if let Change::Effect { duration, may_last: true, .. } = change {
                    *duration = Duration::Permanent;
                }
            }
            let mut sequel = if event.is_contribution() { None } else { self.weigh(&mut event, chance) };
            if let Some((sequel, result)) = sequel.as_mut().zip(event.result_secrecy.as_ref()) {
                sequel.secrecy = sequel.secrecy.narrowed(&result.0);
            }
            self.tx.offer_scope(&self.world, &mut event)?;
            sequel.iter_mut().try_for_each(|sequel| self.tx.offer_scope(&self.world, sequel))?;
            self.colour(&mut event, chance);
            self.commit(event)?;
            sequel.into_iter().try_for_each(|sequel| self.commit(sequel).map(drop))
        } else {
            self.commit(event).map(drop)
        }
    }

    /// Gives incidentals to grave disasters and to the most striking results.
    fn colour(&mut self, event: &mut Event, chance: &mut impl Chance) {
        let striking =
            |outcome: Outcome| outcome.value().abs() >= if event.kind() == EventKind::Disaster { 2 } else { 4 };
        if self.register.is_none()
            || event.is_contribution()
            || !event.verdict.as_ref().is_some_and(|verdict| striking(verdict.outcome))
        {
            return;
        }
        let lines = self.world.rules.lore.suggest(
            &self.world.in_public(event),
            event,
            1,
            |line| self.told.contains(&without_names(line)),
            chance,
        );
        if self.told.len() >= FRESH_LINES || lines.is_empty() {
            self.told.clear();
        }
        self.told.extend(lines.iter().map(|line| without_names(line)));
        event.incidentals.extend(lines);
    }

    /// Stores an event as history, and brings the world up to date with it.
    pub fn commit(&mut self, mut event: Event) -> Result<Event> {
        if event.id == Id::NEW {
            event = self.tx.record(event)?;
        } else {
            self.tx.accept(&mut event)?;
        }
        self.played.push(event.clone());
        self.catch_up().map(|()| event)
    }

    /// Sees to what follows from all that has been written, and takes it into the world.
    pub fn catch_up(&mut self) -> Result<()> {
        self.tx.follow_up()?;
        self.tx.receipt = Default::default();
        if !self.take_written().into_iter().all(|fact| self.world.take_in(fact)) {
            self.reload()?;
        }
        Ok(())
    }

    fn take_written(&self) -> Vec<AnyFact> {
        self.tx.written.as_ref().map(RefCell::take).unwrap_or_default()
    }

    fn reload(&mut self) -> Result<()> {
        self.take_written();
        let edition = self.tx.campaign.edition(Audience::Gm)?;
        self.world = edition.world(edition.today())?;
        Ok(())
    }

    pub fn milestone(&self, milestone: Milestone, society: Option<SocietyId>, changes: Vec<Change>) -> Event {
        let event = Event::new(Topic::Milestone(milestone), self.world.round, Phase::Resolution);
        Event { society, consequences: changes.into_iter().map(Consequence::from).collect(), ..event }
    }
}

/// What is the same in an incidental, whichever society it is told of.
fn without_names(line: &str) -> String {
    line.split(|c: char| !c.is_alphabetic()).filter(|it| it.starts_with(char::is_lowercase) && *it != "the").collect()
}
