//! The screen's header with the phases, and its three panels.

use iced::widget::{column, container, responsive, row};
use iced::{Element, Fill, Shrink, Size};

use super::{Message, RoundScreen, Selected, aside, run};
use crate::campaign::play::Command as Play;
use crate::gui::theme::{GUTTER, Tone};
use crate::gui::widget::{
    chip, chip_button, header, line, muted, onward, page, panel, quiet, secondary, tip_below, title,
};
use crate::words::Words;
use crate::world::{Event, Phase, Round, World};

/// Below this width the society's panel gives way, and its reminders move under the event.
const THREE_PANELS: f32 = 1000.0;
const SIDE: f32 = 300.0;
/// What the agenda and the event need: across for large dice, and down for the odds above a result.
pub const ROOMY: Size = Size::new(780.0, 460.0);

/// What the reply and the society's sheet keep of the side panels' height, and what a line of the order takes.
const BESIDE_ORDER: f32 = 380.0;
const LINE_HEIGHT: f32 = 22.0;
/// The order is given no fewer lines than these, and just these where it stands above the roll.
const ORDER_LINES: usize = 5;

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
            self.room.set(Size { width: size.width - if wide { SIDE + GUTTER } else { 0.0 }, ..size });
            let reminders = || (!wide).then(|| aside::reminders(world, actor?, subject)).flatten();
            let letter = |lines| self.letter.view(world, self.event()?, lines);
            let centre = match (self.event(), self.juncture(), self.selected) {
                (Some(event), ..) => self.event_panel(world, event, letter(ORDER_LINES).filter(|_| !wide), reminders()),
                (_, Some(due), _) => self.due_panel(world, due),
                (.., Selected::Declare) => self.declare_panel(world, reminders()),
                _ => self.overview(world),
            };
            let side = actor.filter(|_| wide).map(|actor| {
                let lines = ORDER_LINES.max(((size.height - BESIDE_ORDER) / LINE_HEIGHT) as usize);
                let letter = letter(lines).map(|letter| panel(letter).height(Shrink));
                column![letter, panel(aside::view(world, actor, subject))].spacing(GUTTER).width(SIDE)
            });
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
            chip_button(label, tone, Message::ToPhase(phase)).into()
        });
        let next = tip_below(onward(next_phase(world), Message::NextPhase), "Ctrl N");
        header(line(row![name, container(row(phases).spacing(6)).center_x(Fill)]), next).into()
    }
}
