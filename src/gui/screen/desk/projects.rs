//! The Desk's list of projects: how far each has come, and the step that gets a stopped one going.

use super::Message;
use super::agenda::Line;
use crate::campaign::play::Steering;
use crate::gui::screen::Place;
use crate::gui::view::secret_words;
use crate::world::{Project, Subject, World};

pub fn lines(world: &World) -> Vec<Line> {
    let line = |project: &Project| {
        let home = project.society.map(Subject::from);
        let steer = |label, steering| Some((label, Message::Steer(project.id, steering)));
        let (place, button) = match home.filter(|home| world.can_act(*home)) {
            Some(home) if project.stalled => (home.into(), steer("Hand on", Steering::Resume(Some(home)))),
            None if project.stalled => (Place::Event(project.latest), steer("Give up", Steering::GiveUp)),
            _ if project.paused => (Place::Event(project.latest), steer("Resume", Steering::Resume(None))),
            _ => (Place::Event(project.latest), None),
        };
        let detail = format!("{} · {}", project.actor_name, project.progress());
        let line = Line::new(world, home.or(Some(project.actor)), project.title.clone(), detail, place);
        Line { button: button.map(|(label, press)| (label.into(), press)), ..line }
            .marked(secret_words(&project.secrecy, world))
    };
    world.projects.iter().map(line).collect()
}
