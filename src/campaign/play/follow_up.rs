//! What follows for other actions when one changes: the roll that it aids, those that wait on it, and the rest of its
//! project. It is seen to once a command is done, so that no passing state of a reroll is ever acted on.

use std::collections::HashMap;

use crate::campaign::{Result, Tx};
use crate::rules;
use crate::world::{Decision, Event, EventId, ProjectId, ProjectPart, ProjectStage, Source, Status, text};

/// Two actions that aid each other could otherwise tip each other over for ever.
const MOST_VISITS: u32 = 8;

/// An event that has changed, and that others depend on.
pub(in crate::campaign) struct Changed {
    id: EventId,
    project: Option<ProjectId>,
    /// How it stood before.
    was: Decision,
}

impl Tx<'_> {
    /// To be called before an event's new state is stored.
    pub(in crate::campaign) fn note_change(&mut self, event: &Event) -> Result<()> {
        let is_linked = event.project.is_some() || event.supports.is_some() || self.store.is_awaited(event.id)?;
        if is_linked && self.changed.iter().all(|noted| noted.id != event.id) {
            let was = self.store.get(event.id)?.decision();
            self.changed.push_back(Changed { id: event.id, project: event.project.map(|it| it.id), was });
        }
        Ok(())
    }

    pub(in crate::campaign) fn follow_up(&mut self) -> Result<()> {
        let mut visits: HashMap<EventId, u32> = HashMap::new();
        while let Some(Changed { id, project, was }) = self.changed.pop_front() {
            if *visits.entry(id).and_modify(|count| *count += 1).or_insert(1) > MOST_VISITS {
                continue;
            }
            project.map_or(Ok(()), |project| self.restate_project(project, None))?;
            let Some(event) = self.store.find(id)? else { continue };
            self.pass_aid_on(&event)?;
            if event.decision() != was {
                self.store.waiting_on(id)?.into_iter().try_for_each(|waiting| self.judge_condition(waiting))?;
            }
        }
        Ok(())
    }

    fn pass_aid_on(&mut self, aid: &Event) -> Result<()> {
        let Some(supported) = aid.supports.map(|id| self.store.get(id)).transpose()? else { return Ok(()) };
        let source = Source::Aid(aid.id);
        let due = rules::aid_modifier(&*self.world_at(aid.round)?, aid);
        let held = supported.check.iter().flat_map(|check| &check.modifiers).find(|held| held.source == source);
        if held == due.as_ref() {
            return Ok(());
        }
        self.set_story_modifier(supported.id, source, due.map(|due| (due.name, due.by)))
    }

    /// Lets an action lapse if the event that it waits on has gone the other way, and brings it back if not.
    /// Once its dice have fallen, that is left to the GM.
    pub(super) fn judge_condition(&mut self, mut event: Event) -> Result<()> {
        let Some((condition, awaited)) = event.condition.clone().zip(event.awaited()) else { return Ok(()) };
        let awaited = self.store.get(awaited)?;
        let world = self.world_at(event.round)?;
        let name = world.mention(event.id);
        let words = condition.describe(&world);
        match (event.status, condition.is_met(awaited.decision()) == Some(false)) {
            (Status::Declared, true) => {
                // A lapse would tell how a roll went that the players have not been shown.
                event.secrecy.prepared |= awaited.secrecy.prepared;
                self.warn(format!("{name} lapses. It was to be done only if {words}."));
                self.let_lapse(&mut event)?;
            }
            (Status::Rolled | Status::Accepted, true) => {
                self.warn(format!("{name} was to be done only if {words}. It stands, unless you let it lapse."));
            }
            (Status::Lapsed, false) => {
                self.warn(format!("{name} is back on the agenda."));
                self.retract(&mut event, Status::Declared)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(in crate::campaign) fn let_lapse(&mut self, event: &mut Event) -> Result<()> {
        self.retract(event, Status::Lapsed)?;
        event.verdict = None;
        event.propose(Vec::new());
        event.secrecy = self.stamp(event.secrecy.clone(), event.round)?;
        self.save_with_changes(event)
    }

    /// Gives each part of a project its number and the sum before it, and the whole a new `length` if there is one.
    pub(super) fn restate_project(&mut self, id: ProjectId, length: Option<u32>) -> Result<()> {
        let parts = self.store.parts_of(id)?;
        let (mut reached, mut sum) = (0, 0);
        let mut restated = Vec::new();
        for (part, project) in parts.iter().filter_map(|part| Some((part, part.project?))) {
            let is_work = part.stands() && project.stage != ProjectStage::GivenUp;
            // A part that comes back from the void pushes the later ones on.
            let number = if is_work { project.part.max(reached + 1) } else { project.part };
            restated.push(ProjectPart { part: number, before: Some(sum), ..project });
            if is_work {
                reached = number;
                sum += part.worth().unwrap_or(0);
            }
        }
        let planned = length.or(restated.last().map(|project| project.of)).unwrap_or(0);
        if reached > planned {
            self.warn(format!("The project now takes {}.", text::count(reached as usize, "round")));
        }
        for (mut part, project) in parts.into_iter().zip(restated) {
            let project = ProjectPart { of: planned.max(reached), ..project };
            let Some(old) = part.project.replace(project).filter(|old| *old != project) else { continue };
            if part.stands() && part.verdict.is_some() && (old.is_last() || project.is_last()) {
                self.rejudge(&mut part, old.of != project.of || old.is_last() != project.is_last())?;
            } else {
                self.store.update(&part)?;
            }
        }
        Ok(())
    }
}
