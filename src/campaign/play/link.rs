//! Tying an action to others by aid or a condition, and letting one lapse.

use crate::campaign::{Result, Tx, refuse};
use crate::rules;
use crate::world::{Condition, Event, EventId, EventKind, Source, Status, text};

impl Tx<'_> {
    /// Refuses aid and conditions that name nothing with a result.
    pub(super) fn vet_links(&self, event: &mut Event) -> Result<()> {
        if let Some(Condition::Words(words)) = &event.condition {
            event.condition = Some(text::prose(words.trim())?).filter(|words| !words.is_empty()).map(Condition::Words);
        }
        if event.supports.is_some() && event.project.is_some() {
            return refuse("Aid is given for one round, so it cannot be a project.", "Declare it anew in each round.");
        }
        for id in [event.supports, event.awaited()].into_iter().flatten() {
            if id == event.id {
                return refuse("An action cannot support itself, or wait on itself.", "Name another action.");
            }
            if self.store.find(id)?.is_none_or(|other| other.check.is_none()) {
                return refuse(format!("There is no action {id} with a roll."), "The agenda lists the actions.");
            }
        }
        Ok(())
    }

    /// Says what the GM may not have meant by an action's aid.
    pub(super) fn warn_of_aid(&mut self, event: &Event) -> Result<()> {
        let Some(supported) = event.supports.map(|id| self.store.get(id)).transpose()? else { return Ok(()) };
        let name = self.world_at(supported.round)?.mention(supported.id);
        if !supported.stands() {
            self.warn(format!("{name} will not be rolled, so the aid goes for nothing."));
        } else if supported.verdict.is_some() {
            self.warn(format!("{name} has been rolled already. Its dice will be read anew with the aid."));
        }
        Ok(())
    }

    pub(super) fn link(&mut self, id: EventId, supports: Option<EventId>, condition: Option<Condition>) -> Result<()> {
        let old = self.action(id)?;
        let mut event = Event { supports, condition, ..old.clone() };
        self.vet_links(&mut event)?;
        let world = self.world_at(event.round)?;
        rules::circle(&world, &event).into_iter().for_each(|circle| self.warn(circle));
        if supports == old.supports {
            self.save(&event)?;
        } else {
            self.warn_of_aid(&event)?;
            self.rejudge(&mut event, true)?;
            old.supports.map_or(Ok(()), |former| self.set_story_modifier(former, Source::Aid(id), None))?;
        }
        if event.condition != old.condition {
            self.judge_condition(self.store.get(id)?)?;
        }
        self.name_after("change", &event)
    }

    pub(super) fn lapse(&mut self, id: EventId) -> Result<()> {
        let mut event = self.action(id)?;
        if event.status == Status::Void {
            return refuse(format!("Event {id} is void."), "Reopen it first.");
        }
        self.let_lapse(&mut event)?;
        self.name_after("rule out the condition of", &event)
    }

    pub(super) fn action(&self, id: EventId) -> Result<Event> {
        let event = self.store.get(id)?;
        if event.kind() != EventKind::Action || event.is_giving_up() {
            return refuse(format!("Event {id} is no action with a roll."), "The agenda lists the actions.");
        }
        Ok(event)
    }
}
