//! Projects: the part that follows another, the chance of the whole, and what a long one leaves behind.

use super::roll::{best_outcome, lead, sum};
use crate::fudge::{Odds, Outcome};
use crate::world::{Check, Event, Modifier, ProjectPart, ProjectStage, Source, Status, Sum, World};

/// The next round's work, declared as the last was. What helped that one roll alone stays behind.
pub fn next_part(world: &World, latest: &Event) -> Event {
    let lasts = |modifier: &&Modifier| match modifier.source {
        Source::Duel(_) | Source::Scene(_) | Source::Aid(_) => false,
        Source::Ability(person) => world.person(person).is_some_and(|person| person.alive),
        Source::Asset(id) => world.assets.iter().any(|asset| asset.id == id),
        _ => true,
    };
    let carry =
        |check: &Check| Check { modifiers: check.modifiers.iter().filter(lasts).cloned().collect(), ..check.clone() };
    let next = |done: ProjectPart| ProjectPart {
        part: done.part + 1,
        before: latest.project_sum(),
        stage: ProjectStage::Working,
        ..done
    };
    Event {
        society: latest.society,
        person: latest.person,
        target: latest.target,
        place: latest.place,
        faith: latest.faith,
        title: latest.title.clone(),
        sender: latest.actor().and_then(|actor| world.sender_for(actor)),
        status: Status::Declared,
        slots: latest.slots,
        check: latest.check.as_deref().map(carry).map(Box::new),
        project: latest.project.map(next),
        secrecy: latest.secrecy.clone(),
        result_secrecy: latest.result_secrecy.clone(),
        ..Event::new(latest.topic.clone(), world.round, latest.phase)
    }
}

/// The chances of an event's result. For a part of a project they are those of the whole, from the sum so far and the
/// rolls that are left, each taken to be made on today's values.
pub fn odds(world: &World, event: &Event, own: &Sum) -> Odds {
    let Some(project) = event.project.filter(|project| !project.is_last()) else {
        return Odds::of(lead(event, own), 1).at_most(best_outcome(event));
    };
    let later = sum(world, &next_part(world, event)).map_or(0, |sum| sum.edge()) * project.left() as i32;
    match event.project_sum().filter(|_| event.verdict.is_some()) {
        Some(so_far) => Odds::of(so_far + later, project.left()),
        None => Odds::of(project.before.unwrap_or(0) + own.edge() + later, project.left() + 1),
    }
}

/// Whether a project ends well enough, after long enough, to offer a permanent step or an asset.
pub fn leaves_something_lasting(world: &World, event: &Event, row: Outcome) -> bool {
    let table = &world.rules.projects;
    event.project.is_some_and(|it| it.is_last() && it.of >= table.lasting_rounds) && row.value() >= table.lasting_from
}
