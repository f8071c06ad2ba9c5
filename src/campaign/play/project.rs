//! Projects: beginning one, and declaring its next part.

use super::Declaration;
use crate::campaign::{Result, Tx, refuse};
use crate::rules;
use crate::world::{Event, LONGEST_PROJECT, ProjectId, ProjectPart, ProjectStage, World};

impl Tx<'_> {
    /// The place of an action in the project that it begins. One round alone makes none.
    pub(super) fn first_part(&self, over: Option<u32>, part: Option<u32>) -> Result<Option<ProjectPart>> {
        let Some(of) = over else { return Ok(None) };
        let part = part.unwrap_or(1);
        check_length(of)?;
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
        let mut latest = self.store.get(project.latest)?;
        if project.paused {
            latest.project.iter_mut().for_each(|part| part.stage = ProjectStage::Working);
            self.store.update(&latest)?;
        }
        let is_next = latest.round < world.round && project.part < project.of;
        Ok(if is_next { rules::next_part(world, &latest) } else { latest })
    }
}

fn check_length(rounds: u32) -> Result<()> {
    if (1..=LONGEST_PROJECT).contains(&rounds) {
        return Ok(());
    }
    refuse(format!("A project cannot take {rounds} rounds."), format!("Give from 1 to {LONGEST_PROJECT}."))
}
