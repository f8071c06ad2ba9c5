//! The screen's header with the phases, its three panels, and its dialogs.

use iced::widget::{column, container, responsive, row};
use iced::{Element, Fill};

use super::{Layer, Message, RoundScreen, Selected, aside, run};
use crate::campaign::play::{Blow, Command as Play};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::society_picker;
use crate::gui::widget::*;
use crate::words::Words;
use crate::world::ruleset::Deed;
use crate::world::*;

/// Below this width the society's panel gives way, and its reminders move under the event.
const THREE_PANELS: f32 = 1000.0;

pub fn next_phase(world: &World) -> String {
    world.phase.next().map_or("Close the round".into(), |phase| format!("On to {}", phase.key()))
}

impl RoundScreen {
    pub(super) fn frame<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let panels = responsive(move |size| {
            let subject =
                self.event().or(self.juncture()).or(self.form.action().filter(|_| self.selected == Selected::Declare));
            let actor =
                subject.and_then(Event::actor).or(self.form.actor().filter(|_| self.selected == Selected::Declare));
            let wide = size.width >= THREE_PANELS;
            let reminders = || (!wide).then(|| aside::reminders(world, actor?, subject)).flatten();
            let centre = match (self.event(), self.juncture(), self.selected) {
                (Some(event), ..) => self.event_panel(world, event, reminders()),
                (_, Some(due), _) => self.due_panel(world, due),
                (.., Selected::Declare) => self.declare_panel(world, reminders()),
                _ => self.overview(world),
            };
            let side = actor.filter(|_| wide).map(|actor| panel(aside::view(world, actor, subject)).width(284));
            row![panel(self.agenda(world)).padding(8).width(242), panel(centre), side].spacing(GUTTER).into()
        });
        page(self.header(world), panels)
    }

    fn header<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let earlier = quiet("‹", Message::Show(world.round - 1))
            .on_press_maybe((world.round > Round::FIRST).then_some(Message::Show(world.round - 1)));
        let turn = row![
            tip_below(earlier, "Look at the round before"),
            tip_below(quiet("›", Message::Show(world.round + 1)), "Look at the round after, or plan it")
        ];
        let name = line(row![title(format!("Round {}", world.round)), muted(world.years()), turn]);
        if self.shown.is_some() {
            let state = if world.round < world.today { "A past round" } else { "Plans: hidden until you reveal them" };
            let reopen = (world.round + 1 == world.today).then(|| secondary("Reopen it", run(Play::ReopenRound)));
            let back = secondary(format!("Back to round {}", world.today), Message::Show(world.today));
            return header(name, line(row![chip(state, Tone::Warn), reopen, back])).into();
        }
        let left = world.events.iter().filter(|event| event.is_pending()).count();
        let phases = Phase::ALL.iter().map(|&phase| {
            let (label, tone) = match phase.cmp(&world.phase) {
                std::cmp::Ordering::Less => (format!("✓ {phase}"), Tone::Good),
                std::cmp::Ordering::Equal if phase == Phase::Resolution && left > 0 => {
                    (format!("{phase} · {left} left"), Tone::Accent)
                }
                std::cmp::Ordering::Equal => (phase.to_string(), Tone::Accent),
                std::cmp::Ordering::Greater => (phase.to_string(), Tone::Plain),
            };
            chip_button(label, tone, run(Play::GoTo(phase))).into()
        });
        let next = tip_below(secondary(next_phase(world), Message::NextPhase), "Ctrl N");
        header(line(row![name, container(row(phases).spacing(6)).center_x(Fill)]), next).into()
    }
}

pub fn layer<'a>(world: &'a World, layer: &'a Layer) -> Element<'a, Message> {
    let close = Message::Layer(None);
    match layer {
        Layer::Close(undone) => {
            let lines = column(undone.iter().map(|line| note(line, Tone::Warn).into())).spacing(GAP);
            let words =
                column![lines, muted("Nothing is lost: the Desk lists what stays open, and you can come back to it.")];
            dialog(format!("Close round {}?", world.round), words.spacing(12), close)
                .confirm("Close it anyway", Some(run(Play::CloseRound)))
                .into()
        }
        Layer::Strike(society, blow) => {
            let set = |society, blow| Message::Layer(Some(Layer::Strike(society, blow)));
            let whom = society_picker(world, None, *society, move |society| set(society, blow.clone())).width(Fill);
            let what = pick(blows(world, *society), Some(blow.clone()), move |blow| set(*society, blow)).width(Fill);
            let hint = muted("You can roll it, edit it or veto it before it enters the history.");
            let send = society.map(|society| Message::Make(Play::Strike(society, blow.clone()).into()));
            dialog("Send an event", column![labelled("On", whom), labelled("What", what), hint].spacing(12), close)
                .confirm("Send it", send)
                .into()
        }
    }
}

fn blows(world: &World, society: Option<SocietyId>) -> Vec<(Blow, String)> {
    let rules = &world.rules;
    let mut blows = vec![(Blow::Disaster(None), "A disaster, by lot".to_owned())];
    blows.extend(rules.disasters.kinds.iter().map(|kind| (Blow::Disaster(Some(kind.key.clone())), kind.label.clone())));
    let happenings = rules.non_player.events.iter().filter(|row| row.does != Deed::Nothing);
    blows.extend(happenings.map(|row| (Blow::Happening(row.key.clone()), row.label.clone())));
    blows.push((Blow::Juncture(None), "Internal juncture".into()));
    let others = world.living().filter(|other| Some(other.id) != society);
    blows
        .extend(others.map(|other| (Blow::Juncture(Some(other.id)), format!("External juncture with {}", other.name))));
    blows
}
