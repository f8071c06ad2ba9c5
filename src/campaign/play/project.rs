//! Projects: begun, carried from round to round, paused, lengthened and given up.

use super::Declaration;
use crate::campaign::{Result, Tx, refuse};
use crate::rules;
use crate::world::{
    Audience, Event, EventId, Id, LONGEST_PROJECT, Project, ProjectId, ProjectPart, ProjectStage, Round, Secrecy,
    Status, Subject, World, text,
};

/// What the GM can do to a project as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    Pause,
    /// After a pause or a giving up, and in other hands if some are named.
    Resume(Option<Subject>),
    /// By so many rounds. Below zero it is shortened.
    Lengthen(i32),
    GiveUp,
}

impl Tx<'_> {
    /// The place of an action in the project that it begins. One round alone makes none.
    pub(in crate::campaign) fn first_part(&self, over: Option<u32>, part: Option<u32>) -> Result<Option<ProjectPart>> {
        let Some(of) = over else { return Ok(None) };
        let part = part.unwrap_or(1);
        check_length(of.into())?;
        if !(1..=of).contains(&part) {
            return refuse(format!("A project of {of} has no part {part}."), format!("Give a part from 1 to {of}."));
        }
        let id = self.store.next_project()?;
        Ok((of > 1).then_some(ProjectPart { id, part, of, before: Some(0), stage: ProjectStage::Working }))
    }

    /// A project's part of a round: the one that is on the agenda, or else a new one that is not stored yet.
    pub(super) fn part_in(&mut self, world: &World, order: &Declaration, id: ProjectId) -> Result<Event> {
        let Some(project) = world.project(id).filter(|project| project.actor == order.actor) else {
            let cause = format!("{} has no such project open in round {}.", world.name(order.actor), world.round);
            return refuse(cause, "Begin a new one.");
        };
        let latest = self.set_stage(self.store.get(project.latest)?, ProjectStage::Working)?;
        Ok(if project.needs_part(world.round) { rules::next_part(world, &latest) } else { latest })
    }

    /// Puts the next part of each project on the agenda of the round that has just begun.
    pub(in crate::campaign) fn carry_projects(&mut self) -> Result<()> {
        if self.store.projects_in(self.today()?, false)?.is_empty() {
            return Ok(());
        }
        let world = self.world()?;
        let mut due: Vec<_> = world.projects.iter().filter(|it| !it.paused && it.needs_part(world.round)).collect();
        due.sort_by_key(|project| project.latest);
        for project in due {
            let title = &project.title;
            if world.can_act(project.actor) || self.seems_able(project)? {
                self.add_event(rules::next_part(&world, &self.store.get(project.latest)?))?;
            } else if project.latest_round + 1 == world.round {
                let who = text::running(&self.name_of(project.actor, project.latest_round)?);
                self.warn(format!("{title} stands still without {who}. Hand it to another, or give it up."));
            }
        }
        Ok(())
    }

    /// To stop a project would tell of a secret death or fall, so it goes on for as long as its actor is thought to.
    fn seems_able(&mut self, project: &Project) -> Result<bool> {
        let audience = match project.sender {
            _ if !project.secrecy.is_secret(self.today()?) => Audience::Players,
            Some(sender) => Audience::Player(sender),
            None => return Ok(false),
        };
        let seems_able = self.campaign.world_for(audience, None)?.can_act(project.actor);
        if seems_able {
            self.warn(format!("{} goes on, since the end of whoever began it is a secret.", project.title));
        }
        Ok(seems_able)
    }

    /// Takes the parts that were carried into a round off its agenda again, unless anything has been done with them.
    pub(super) fn carry_projects_back(&mut self, world: &World) -> Result<()> {
        for part in world.events.iter().filter(|event| event.status == Status::Declared) {
            if self.is_as_carried(world, part)? {
                self.store.delete(part.id)?;
            }
        }
        Ok(())
    }

    fn is_as_carried(&self, world: &World, part: &Event) -> Result<bool> {
        let Some(project) = part.project else { return Ok(false) };
        let parts = self.standing_parts(project.id)?;
        let Some(previous) = parts.iter().rfind(|other| other.round < part.round) else { return Ok(false) };
        let carried = rules::next_part(world, previous);
        let secrecy = Secrecy { prepared: part.secrecy.prepared, ..carried.secrecy.clone() };
        let carried = Event { id: part.id, round: part.round, position: part.position, secrecy, ..carried };
        Ok(carried == *part && !self.store.is_referred_to(part.id)?)
    }

    pub(in crate::campaign) fn steer(&mut self, id: ProjectId, steering: Steering) -> Result<()> {
        let world = self.world()?;
        let mut parts = self.standing_parts(id)?;
        let Some((project, latest)) = parts.pop().and_then(|latest| Some((latest.project?, latest))) else {
            return refuse("There is no such project.", "The Desk and `annals project list` list them.");
        };
        let title = world.headline(&latest);
        let is_finished = project.is_last() && latest.status == Status::Accepted;
        let verb = match steering {
            Steering::Resume(actor) if !is_finished => {
                self.resume(&world, latest, parts.pop(), actor).map(|()| "resume")?
            }
            _ if project.stage == ProjectStage::GivenUp => {
                return refuse(format!("{title} has been given up."), "Resume it first.");
            }
            Steering::Lengthen(by) => self.lengthen(project, by).map(|()| "change the length of")?,
            _ if is_finished => {
                return refuse(format!("{title} is finished."), "Reopen its last part, or lengthen it.");
            }
            Steering::Pause => self.pause(&world, latest, parts.pop()).map(|()| "pause")?,
            _ => self.give_up(&world, latest, !parts.is_empty()).map(|()| "give up")?,
        };
        self.name(format!("{verb} {title}"));
        Ok(())
    }

    /// A part that has not been rolled gives its slots back, unless it is the first.
    fn pause(&mut self, world: &World, latest: Event, previous: Option<Event>) -> Result<()> {
        let last_worked = match previous.filter(|_| latest.verdict.is_none()) {
            Some(previous) => self.withdraw(world, latest).map(|()| previous)?,
            None => latest,
        };
        self.set_stage(last_worked, ProjectStage::Paused).map(drop)
    }

    fn resume(&mut self, world: &World, latest: Event, previous: Option<Event>, actor: Option<Subject>) -> Result<()> {
        let latest = match previous.filter(|_| latest.is_giving_up()) {
            Some(previous) => self.withdraw(world, latest).map(|()| previous)?,
            None => latest,
        };
        let latest = self.set_stage(latest, ProjectStage::Working)?;
        let is_due = latest.round < world.round && latest.project.is_some_and(|it| !it.is_last());
        let mut part = if is_due { rules::next_part(world, &latest) } else { latest };
        if let Some(actor) = actor.filter(|actor| Some(*actor) != part.actor()) {
            if !part.is_pending() {
                return refuse("This round’s work on it is done.", "Hand it over in the next round.");
            }
            let heir = super::blank_action(world, actor, part.topic.key(), part.target, None)?;
            part.society = heir.society;
            part.person = heir.person;
            part.sender = world.sender_for(actor);
            part.secrecy = part.secrecy.shared_with(part.sender);
            super::declare::vet(&mut part)?;
        }
        if part.is_pending() && part.actor().is_some_and(|actor| !world.can_act(actor)) {
            return refuse("Whoever began it has died or fallen.", "Hand it to another, or give it up.");
        }
        if part.id != Id::NEW {
            return if actor.is_some() { self.rejudge(&mut part, true) } else { Ok(()) };
        }
        rules::over_allowance(world, &part).into_iter().for_each(|objection| self.warn(objection));
        self.add_event(part).map(drop)
    }

    /// Makes a project of a plain action, or gives one another length.
    pub(super) fn set_rounds(&mut self, id: EventId, rounds: u32) -> Result<()> {
        let mut event = self.action(id)?;
        check_length(rounds.into())?;
        match event.project {
            Some(project) => {
                let latest = self.standing_parts(project.id)?.pop().and_then(|latest| latest.project);
                self.lengthen(latest.unwrap_or(project), rounds as i32 - project.of as i32)?;
            }
            None => {
                event.project = self.first_part(Some(rounds), None)?;
                self.vet_links(&mut event)?;
                self.rejudge(&mut event, true)?;
            }
        }
        self.name_after("change the length of", &event)
    }

    fn lengthen(&mut self, latest: ProjectPart, by: i32) -> Result<()> {
        let of = i64::from(latest.of) + i64::from(by);
        check_length(of)?;
        if of < latest.part.into() {
            let part = latest.part;
            return refuse(format!("It is in its part {part} already."), format!("Leave it {part} rounds or more."));
        }
        self.restate_project(latest.id, Some(of as u32))
    }

    /// The giving up is an event of its own, so that it has a round and an audience, and can be told.
    fn give_up(&mut self, world: &World, mut latest: Event, has_begun: bool) -> Result<()> {
        let is_unrolled = latest.verdict.is_none();
        if is_unrolled && !has_begun {
            return self.retract(&mut latest, Status::Void);
        }
        let project = latest.project.map(|it| ProjectPart {
            part: it.part.saturating_sub(is_unrolled.into()).max(1),
            before: latest.project_sum(),
            stage: ProjectStage::GivenUp,
            ..it
        });
        if is_unrolled {
            let secrecy = self.stamp(latest.secrecy.clone(), latest.round)?;
            return self.accept(&mut Event { project, check: None, slots: 0, secrecy, ..latest });
        }
        if latest.status == Status::Rolled && latest.project.is_some_and(ProjectPart::is_last) {
            return refuse("Its last part has been rolled.", "Accept that, or void it.");
        }
        let round = world.round.max(latest.round);
        self.record(Event { round, project, check: None, slots: 0, ..rules::next_part(world, &latest) }).map(drop)
    }

    /// Takes a part off the agenda. One that anybody has added to stays in the GM's list, as void.
    fn withdraw(&mut self, world: &World, mut part: Event) -> Result<()> {
        if self.is_as_carried(world, &part)? {
            return Ok(self.store.delete(part.id)?);
        }
        self.retract(&mut part, Status::Void)
    }

    fn set_stage(&self, mut part: Event, stage: ProjectStage) -> Result<Event> {
        part.project.iter_mut().for_each(|project| project.stage = stage);
        self.store.update(&part)?;
        Ok(part)
    }

    fn standing_parts(&self, id: ProjectId) -> Result<Vec<Event>> {
        Ok(self.store.parts_of(id)?.into_iter().filter(Event::stands).collect())
    }

    /// All the parts of an event's project, or none if it has no project.
    pub(in crate::campaign) fn project_parts(&self, event: &Event) -> Result<Vec<Event>> {
        Ok(event.project.map(|project| self.store.parts_of(project.id)).transpose()?.unwrap_or_default())
    }

    /// The parts that follow an event in its project.
    pub(in crate::campaign) fn later_parts(&self, event: &Event) -> Result<Vec<Event>> {
        let parts = self.project_parts(event)?;
        let is_later = |round: Round, position: i32| (round, position) > (event.round, event.position);
        Ok(parts.into_iter().filter(|part| is_later(part.round, part.position)).collect())
    }
}

fn check_length(rounds: i64) -> Result<()> {
    if (1..=LONGEST_PROJECT.into()).contains(&rounds) {
        return Ok(());
    }
    refuse(format!("A project cannot take {rounds} rounds."), format!("Give from 1 to {LONGEST_PROJECT}."))
}
