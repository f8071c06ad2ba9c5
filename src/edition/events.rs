//! Events as the audience knows them: faces and results, never sums, drafts or unknown consequences.

use std::ops::RangeInclusive;

use super::Edition;
use crate::store::Result;
use crate::world::text::sort_key;
use crate::world::{Change, Consequence, Event, EventId, Faith, Office, Project, Round, Status, Treaty, World};

impl Edition<'_> {
    pub fn event(&self, id: EventId) -> Result<Option<Event>> {
        Ok(self.filter_events(self.store.find(id)?.into_iter().collect())?.pop())
    }

    /// In the order of play. Only the GM gets drafts and voided events.
    pub fn events(&self, rounds: RangeInclusive<Round>) -> Result<Vec<Event>> {
        self.listed(self.store.events(rounds)?)
    }

    /// The secrets of earlier rounds that come out in this one.
    pub fn events_come_out(&self, round: Round) -> Result<Vec<Event>> {
        self.filter_events(self.store.events_revealed(round..=round)?)
    }

    /// The words of a secret's cover story. Only the GM is told which note they are.
    pub fn cover_story(&self, secret: EventId) -> Result<String> {
        Ok(self.store.cover_of(secret)?.filter(|_| self.is_gm()).map(|note| note.prose).unwrap_or_default())
    }

    /// Those of any round that still wait for the GM.
    pub fn pending_events(&self) -> Result<Vec<Event>> {
        self.listed(self.store.pending_events()?)
    }

    /// Those that are under way or paused in a world's round, for all that the audience knows.
    pub(super) fn projects(&self, world: &World) -> Result<Vec<Project>> {
        let mut projects = Vec::new();
        for id in self.store.projects_in(world.round, !self.is_gm())? {
            let mut parts = self.store.parts_of(id)?;
            parts.retain(|part| part.round <= world.round);
            if let Some(project) = Project::of(&self.filter_events(parts)?, world) {
                let actor_name = self.name_in(project.actor, world.round)?.unwrap_or(project.actor_name);
                projects.push(Project { actor_name, ..project });
            }
        }
        projects.sort_by_cached_key(|it| (sort_key(&it.actor_name), sort_key(&it.title)));
        Ok(projects)
    }

    /// An id, unless it would tell of an event that the audience does not know.
    pub(super) fn known_id(&self, id: Option<EventId>) -> Result<Option<EventId>> {
        Ok(if id.map_or(Ok(false), |id| self.knows_event(id))? { id } else { None })
    }

    /// Whether an audience that knows an event knows its dice, its result and its passage too.
    pub(super) fn knows_result(&self, event: &Event) -> bool {
        event.result_secrecy.as_ref().is_none_or(|result| self.admits(&result.0))
    }

    /// A cover story that waits for its secret is no draft for the GM to settle.
    fn listed(&self, mut events: Vec<Event>) -> Result<Vec<Event>> {
        events.retain(|event| event.covers.is_none() || event.status != Status::Draft);
        self.filter_events(events)
    }

    pub(super) fn filter_events(&self, mut events: Vec<Event>) -> Result<Vec<Event>> {
        if !self.is_gm() {
            self.known_events.borrow_mut().extend(events.iter().map(|event| (event.id, self.is_told(event))));
            events.retain(|event| self.is_told(event));
        }
        self.disclose(events)
    }

    pub(super) fn knows_event(&self, id: EventId) -> Result<bool> {
        if self.is_gm() {
            return Ok(true);
        }
        if let Some(&known) = self.known_events.borrow().get(&id) {
            return Ok(known);
        }
        let known = self.store.bare_event(id)?.is_some_and(|event| self.is_told(&event));
        self.known_events.borrow_mut().insert(id, known);
        Ok(known)
    }

    fn is_told(&self, event: &Event) -> bool {
        !matches!(event.status, Status::Draft | Status::Void) && self.knows(event)
    }

    /// For a change of an accepted event that the audience knows.
    pub(super) fn knows_change(&self, event: &Event, it: &Consequence) -> Result<bool> {
        if !self.admits(&it.secrecy_in(event)) || !it.change.subjects().into_iter().all(|it| self.has_heard_of(it)) {
            return Ok(false);
        }
        match it.change {
            // It may have found its treaty open already, or ended one that is a secret.
            Change::Begin { .. } | Change::End { .. } => {
                Ok(self.store.pointing_at::<Treaty>(it.id)?.iter().any(|treaty| self.knows(treaty)))
            }
            Change::Stance { war, .. } => {
                let wars = self.filter(self.store.wars_begun(war)?)?;
                Ok(wars.iter().flat_map(|war| &war.stances).any(|stance| stance.cause.consequence == Some(it.id)))
            }
            Change::Depose { .. } => Ok(self.store.pointing_at::<Office>(it.id)?.iter().any(|reign| self.knows(reign))),
            Change::Discover { event, .. } => self.knows_event(event),
            Change::Following { faith, .. } => Ok(self.has_heard_of_faith(faith)),
            Change::Faith { parent, .. } => {
                let is_known = self.store.pointing_at::<Faith>(it.id)?.iter().any(|faith| self.knows(faith));
                Ok(is_known && parent.is_none_or(|parent| self.has_heard_of_faith(parent)))
            }
            Change::Land { .. } | Change::Town { .. } => self.knows_map(),
            _ => Ok(true),
        }
    }
}
