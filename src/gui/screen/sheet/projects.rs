//! The open projects of a society or person, with how far each has come.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::{Message, Own, SheetView, run};
use crate::campaign::play::{Command, Steering};
use crate::gui::screen::Place;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::secret_mark;
use crate::gui::widget::{body, chip, flow, line, link, pick, section, small};
use crate::world::{Project, Subject, World};

/// Beyond this many parts, the words alone say how far it has come.
const MOST_PIPS: u32 = 12;

/// None if there are none. A society's sheet also has those that its dead have left.
pub fn projects<'a, T: Own>(view: &SheetView, world: &'a World, actor: Subject) -> Option<Column<'a, Message<T>>> {
    let one = |project: &'a Project| -> Element<'a, Message<T>> {
        let done = project.part - u32::from(project.waits);
        let pips: String = (1..=project.of).map(|part| if part <= done { '●' } else { '○' }).collect();
        let title: Element<'a, _> = match view.is_gm() {
            true => link(project.title.as_str(), Message::Go(Place::Event(project.latest))).into(),
            false => body(project.title.as_str()).into(),
        };
        let menu = (view.is_gm() && world.round == world.today).then(|| {
            let steer = move |steering| run(Command::Steer(project.id, steering));
            pick(steerings(world, project), None, steer).words("change ▾")
        });
        let facts = [
            (project.of <= MOST_PIPS).then(|| small(pips).into()),
            Some(small(project.progress()).into()),
            (project.actor != actor).then(|| chip(format!("Begun by {}", project.actor_name), Tone::Plain).into()),
            secret_mark(&project.secrecy, world).map(Element::from),
        ];
        column![line(row![container(title).width(Fill), menu]), flow(facts.into_iter().flatten())].spacing(2).into()
    };
    let is_left = |project: &Project| project.stalled && project.society.map(Subject::from) == Some(actor);
    let own: Vec<_> = world.projects.iter().filter(|it| it.actor == actor || is_left(it)).map(one).collect();
    (!own.is_empty()).then(|| section("Projects", column(own).spacing(GAP)))
}

/// What can be done to a project as it stands, the likeliest first.
pub fn steerings(world: &World, project: &Project) -> Vec<(Steering, String)> {
    let mut steerings = Vec::new();
    if !world.can_act(project.actor) {
        let members = project.society.into_iter().flat_map(|home| world.members(home)).map(|it| Subject::from(it.id));
        let heirs = project.society.map(Subject::from).into_iter().chain(members).filter(|it| world.can_act(*it));
        steerings.extend(heirs.map(|heir| (Steering::Resume(Some(heir)), format!("Hand it to {}", world.name(heir)))));
    } else if project.paused || project.needs_part(world.today) {
        steerings.push((Steering::Resume(None), "Resume the project".into()));
    } else {
        steerings.push((Steering::Pause, "Pause the project".into()));
    }
    steerings.push((Steering::Lengthen(1), "Lengthen it by a round".into()));
    steerings.extend((project.part < project.of).then(|| (Steering::Lengthen(-1), "Shorten it by a round".into())));
    steerings.push((Steering::GiveUp, "Give the project up".into()));
    steerings
}
