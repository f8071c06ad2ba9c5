//! One event in hand: its roll, what changes, and its words.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::frame::ROOMY;
use super::{Message, RoundScreen, agenda, changes, keys, land, letter, run, terms};
use crate::campaign::play::Command as Play;
use crate::campaign::{advice, telling};
use crate::gui::theme::Tone;
use crate::gui::view::{does, exhibit, fact_secrecy_picker, result_secrecy_picker};
use crate::gui::widget::{
    body, caps, chip, chip_button, flow, heading, image, line, muted, note, quiet, scroll, secondary, section, spread,
    tip,
};
use crate::words::Words;
use crate::world::{Event, EventKind, Status, World, text};

pub const CHANGES: &str = "round-changes";

/// "Varn → Sele".
pub fn parties(world: &World, event: &Event) -> Option<String> {
    event.actor().map(|_| event.parties(|subject| world.name(subject)))
}

fn kicker(world: &World, event: &Event) -> String {
    let sort = match event.kind() {
        EventKind::Action => world.rules.topic_label(&event.topic),
        kind => kind.label().into(),
    };
    let year = event.year.map(|year| world.calendar.year(year));
    let state = matches!(event.status, Status::Draft | Status::Void).then(|| event.status.to_string());
    [parties(world, event), Some(sort), year, state].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn causes<'a>(event: &Event) -> Option<Element<'a, Message>> {
    let causes = event.topic.causes();
    (event.kind() == EventKind::Juncture && !causes.is_empty())
        .then(|| section("Causes", flow(causes.iter().map(|cause| chip(cause.label(), Tone::Bad).into()))).into())
}

impl RoundScreen {
    pub(super) fn event_panel<'a>(
        &'a self,
        world: &'a World,
        event: &'a Event,
        letter: Option<Element<'a, Message>>,
        reminders: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let more = keys::more(world, event).into_iter().filter_map(|key| Some((key.label, key.message?))).collect();
        let head = column![
            spread(
                caps(kicker(world, event)),
                line(row![land::place_words(world, event), agenda::menu(more).words("more ▾")])
            ),
            self.texts.title(world, event)
        ];
        let open = event.status != Status::Void;
        let sum = advice::sum(world, event).filter(|_| event.stands());
        let warnings = if event.status == Status::Rolled { advice::warnings(world, event) } else { Vec::new() };
        let shows_odds = event.verdict.is_none() || self.room.get().height >= ROOMY.height;
        let parts: Column<'_, Message> = column![
            (!open).then(|| note("This is void: it changes nothing, and the chronicle leaves it out.", Tone::Plain)),
            self.moments_of(event.id).next().filter(|_| open).map(|moment| moment.notice(world)),
            event.is_giving_up().then(|| muted("The project is given up, with nothing gained.")).filter(|_| open),
            letter,
            terms::notices(world, event),
            causes(event),
            sum.as_ref().map(|sum| self.check_row(world, event, sum)),
            sum.as_ref().filter(|_| shows_odds).map(|sum| terms::chances(world, event, sum)),
            sum.as_ref().map(|_| self.roll_row(world, event)),
            sum.as_ref().and_then(|_| terms::account(world, event)),
            self.changes(world, event).map(|changes| container(changes).id(CHANGES)),
            self.small_map.of_event(event, changes::are_open(event)),
            (event.status != Status::Lapsed).then(|| self.texts.view(world, event, self.told.get(&event.id))),
            self.pictures.get(&event.id).map(|it| exhibit(it, world, 384.0, 240.0)),
            reminders,
        ];
        let picture = self.pictures.get(&event.id).map(|it| image(&it.image, 84.0, 50.0));
        let head = row![picture, head.spacing(2).width(Fill)].spacing(10);
        // Beside Accept, where they cannot be scrolled out of sight.
        let warnings = (!warnings.is_empty()).then(|| note(warnings.join(" "), Tone::Warn));
        column![head, scroll(parts.spacing(12)), warnings, self.event_foot(world, event)].spacing(10).into()
    }

    fn event_foot<'a>(&'a self, world: &'a World, event: &'a Event) -> Element<'a, Message> {
        let id = event.id;
        let mut tools =
            vec![fact_secrecy_picker(event, world, move |secrecy| run(telling::Command::SetSecrecy(id, secrecy)))];
        if event.kind() == EventKind::Action && event.check.is_some() || event.result_secrecy.is_some() {
            let set = move |secrecy| run(telling::Command::SetResultSecrecy(id, secrecy));
            tools.push(result_secrecy_picker(event, world, set));
        }
        if letter::reader(world, event).is_some() && !self.letter.is_open() {
            let reply = quiet("Reply", Message::Letter(letter::Edit::Open(letter::REPLY)));
            tools.push(tip(reply, "A. Your answer to the player, which is no part of the chronicle."));
        }
        tools.push(quiet("Picture", Message::Picture).into());
        if event.secrecy.prepared && event.round <= world.today {
            tools.push(chip_button("Reveal", Tone::Warn, keys::reveal(event)).into());
        }
        if changes::are_open(event) {
            let row = advice::reading(world, event).map(|reading| world.rules.row(reading.row).incidentals);
            let suggest = quiet("Add an incidental", run(Play::Suggest(id, None)));
            tools.push(match row {
                Some(span) => tip(
                    suggest,
                    format!(
                        "A small side effect for the story, which changes no rating. This result has room for {span}."
                    ),
                ),
                None => suggest.into(),
            });
        }
        let veto = (event.status == Status::Draft).then(|| secondary("Veto", Message::Finish(Play::Void(id).into())));
        let buttons = line(row![veto, self.main_button(world)]);
        match self.double_step(world) {
            Some(_) => column![flow(tools), spread(row![], buttons)].spacing(6).into(),
            None => spread(flow(tools), buttons).into(),
        }
    }

    pub(super) fn due_panel<'a>(&'a self, world: &'a World, due: &'a Event) -> Element<'a, Message> {
        let who = text::list(due.subjects().map(|subject| world.name(subject)));
        let sides = if due.target.is_some() { "Each side rolls, and it" } else { "It" };
        let rule = format!(
            "{sides} is resolved at once. A failure regresses, and only an Extraordinary success improves anything."
        );
        let answer = due.target.map(|_| Event { society: due.target, target: due.society, ..due.clone() });
        let mut parts: Column<'_, Message> = column![causes(due), muted(rule)].spacing(12);
        for side in [due].into_iter().chain(answer.as_ref()) {
            let Some(sum) = advice::sum(world, side) else { continue };
            let name = side.society.map_or("", |id| world.name(id));
            let terms = body(format!("{} {} against {}.", does(name, "rolls", "roll"), sum.skill.name, sum.task.name));
            parts = parts.push(terms).push(terms::chances(world, side, &sum));
        }
        let dismiss = secondary("Dismiss", Message::Finish(Play::Dismiss(due.clone()).into()));
        let foot = spread(row![].width(Fill), line(row![dismiss, self.main_button(world)]));
        column![column![caps(who), heading("A critical juncture is due")].spacing(2), scroll(parts), foot]
            .spacing(10)
            .into()
    }
}
