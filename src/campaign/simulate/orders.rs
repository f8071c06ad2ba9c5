//! Projects, aid and conditions in a simulation. Declared ones are honoured. New ones are made up only in a campaign whose
//! players have been seen to use them.

use super::round::Run;
use crate::campaign::play::Steering;
use crate::campaign::{Result, Tx};
use crate::chance::{Chance, pick};
use crate::rules;
use crate::world::ruleset::Preset;
use crate::world::{Condition, Event, EventId, Role, Secrecy, SocietyId, TreatyKind};

#[derive(Clone, Copy)]
pub(super) struct Habits {
    projects: bool,
    aid: bool,
}

impl Habits {
    pub fn of(tx: &Tx) -> Result<Self> {
        Ok(Self { projects: tx.store.has_public_project()?, aid: tx.store.has_public_aid()? })
    }
}

impl Run<'_> {
    /// Settles an action of the agenda as it stands by now, or lets it lapse. Words that nobody can judge get even odds.
    pub fn settle_declared(&mut self, id: EventId) -> Result<()> {
        let Some(mut action) = self.world.event(id).filter(|action| action.is_pending()).cloned() else {
            return Ok(());
        };
        let goes_ahead = match &action.condition {
            Some(Condition::Words(_)) if action.verdict.is_none() => {
                self.chance("condition", action.position.into()).happens(1, 2)
            }
            // One that is still open waits in a circle, or on a later round.
            Some(Condition::Succeeds(awaited) | Condition::Fails(awaited)) if action.verdict.is_none() => {
                !self.tx.store.get(*awaited)?.is_pending()
            }
            _ => true,
        };
        if goes_ahead {
            return self.settle(action);
        }
        self.tx.let_lapse(&mut action)?;
        self.catch_up()
    }

    /// Settles an action that the simulation chose, perhaps as the start of a project, or with an ally's aid.
    pub fn undertake(&mut self, mut action: Event, society: SocietyId) -> Result<()> {
        let rules = self.world.rules.clone();
        let chance = &mut self.chance("undertaking", self.world.events.len() as i64);
        let is_open = self.world.who_knows(&action) == Secrecy::PUBLIC;
        let is_free = self.world.is_played(society) && self.world.projects_of(society.into()).next().is_none();
        let has_begun = || self.world.events.iter().any(|it| it.society == Some(society) && it.project.is_some());
        let economy = rules.key_of(Role::Economy);
        let is_paid_for = |preset: &Preset| economy.is_some_and(|key| preset.skill.contains(key));
        let is_building = action.target.is_none() && rules.preset_of(&action.topic).is_some_and(is_paid_for);
        let mut is_time = |one_in: u32| is_open && one_in > 0 && chance.happens(1, one_in);
        if self.habits.projects && is_free && is_building && !has_begun() && is_time(rules.projects.one_in) {
            action.project = self.tx.first_part(Some(rules.projects.simulated_rounds), None)?;
        }
        let can_be_aided = self.habits.aid && (is_building || action.target.is_some());
        let allies =
            if can_be_aided && is_time(rules.aid.one_in) { self.helpers(&action, society) } else { Vec::new() };
        let Some((ally, preset)) = pick(chance, &allies).zip(rules.preset_of(&action.topic)) else {
            return self.settle(action);
        };
        let action = self.tx.add_event(action)?;
        self.catch_up()?;
        let aid = rules::action(&self.world, (*ally).into(), preset, action.target);
        self.settle(Event { supports: Some(action.id), ..aid })?;
        self.settle_declared(action.id)
    }

    /// The played societies that are known to be allies, and have an action left.
    fn helpers(&self, action: &Event, society: SocietyId) -> Vec<SocietyId> {
        let world = &self.world;
        let can_help = |other: &SocietyId| {
            world.is_played(*other)
                && action.target != Some(*other)
                && world.is_known_open(TreatyKind::Alliance, society, Some(*other), &Secrecy::PUBLIC)
                && rules::allowance(world, (*other).into()).left() > 0
        };
        world.living().map(|other| other.id).filter(can_help).collect()
    }

    /// Gives up the projects whose actor or target is known to be gone, since no GM is there to hand them on.
    pub fn drop_orphaned_projects(&mut self) -> Result<()> {
        let world = &self.world;
        let has_fallen = |id: SocietyId| world.society(id).is_some_and(|it| world.society_in_public(it).fallen);
        let is_unrolled = |id: EventId| world.event(id).is_some_and(|part| part.verdict.is_none());
        let orphaned = world.projects.iter().filter(|project| {
            // One whose actor is only secretly gone has been carried into this round.
            let was_left = !world.can_act(project.actor) && project.needs_part(world.round);
            !project.paused && (was_left || project.target.is_some_and(has_fallen) && is_unrolled(project.latest))
        });
        for id in orphaned.map(|project| project.id).collect::<Vec<_>>() {
            self.tx.steer(id, Steering::GiveUp)?;
            self.catch_up()?;
        }
        Ok(())
    }
}
