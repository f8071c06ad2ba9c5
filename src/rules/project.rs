//! Projects: the part that follows another.

use crate::world::{Check, Event, Modifier, ProjectPart, ProjectStage, Source, Status, World};

/// The next round's work, declared as the last was. What helped that one roll alone stays behind.
pub fn next_part(world: &World, latest: &Event) -> Event {
    let lasts = |modifier: &&Modifier| match modifier.source {
        Source::Duel(_) | Source::Scene(_) => false,
        Source::Ability(person) => world.person(person).is_some_and(|person| person.alive),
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
        title: latest.title.clone(),
        sender: latest.sender,
        status: Status::Declared,
        slots: latest.slots,
        check: latest.check.as_ref().map(carry),
        project: latest.project.map(next),
        secrecy: latest.secrecy.clone(),
        result_secrecy: latest.result_secrecy.clone(),
        ..Event::new(latest.topic.clone(), world.round, latest.phase)
    }
}
