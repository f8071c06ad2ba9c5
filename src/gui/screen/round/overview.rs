//! The round at a glance: the draft of its events, and then all that has happened.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Message, RoundScreen, Selected, changes, declare, frame, keys, roll, run};
use crate::campaign::play::Command as Play;
use crate::gui::screen::Place;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{arms, fact_mark, outcome_chip, thumbnail};
use crate::gui::widget::{
    chip, empty, flow, heading, line, link, muted, primary, quiet, scroll, secondary, section, serif, spread,
};
use crate::world::{Event, EventKind, Phase, Status, World, text};

/// Drafts, vetoed or not, and all that is part of history.
pub fn listed(world: &World) -> impl Iterator<Item = &Event> {
    world.events.iter().filter(|event| match event.status {
        Status::Draft | Status::Accepted => true,
        Status::Void => world.phase == Phase::Events,
        Status::Declared | Status::Rolled | Status::Lapsed => false,
    })
}

impl RoundScreen {
    pub(super) fn overview_step(&self, world: &World) -> Option<(String, Message)> {
        let drafts = world.events.iter().filter(|event| event.status == Status::Draft).count();
        let (label, message) = match world.phase {
            _ if self.shown.is_some() => return None,
            _ if world.societies.is_empty() => ("Add a society".into(), Message::Go(Place::NewSociety)),
            Phase::Events if !self.drafted => ("Roll the events".into(), run(Play::Draft)),
            _ if drafts > 0 => (format!("Accept {}", text::count(drafts, "draft")), run(Play::AcceptDrafts)),
            Phase::Resolution if self.first_in_hand(world) != Selected::Overview => {
                ("Resolve the next".into(), Message::Select(self.first_in_hand(world)))
            }
            _ => (frame::next_phase(world), Message::NextPhase),
        };
        Some((label, message))
    }

    pub(super) fn overview<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        if listed(world).next().is_none() {
            return self.nothing_yet(world);
        }
        let (drift, events): (Vec<_>, Vec<_>) = listed(world).partition(|event| event.kind() == EventKind::Drift);
        let mut list = column(events.into_iter().map(|event| self.entry(world, event))).spacing(14);
        if !drift.is_empty() {
            let lines = drift.into_iter().map(|event| {
                spread(column![changes::summary(world, event), fact_mark(event, world)], verdicts(event)).into()
            });
            list = list.push(section("The slow drift", column(lines).spacing(6)));
        }
        let drafting = world.events.iter().any(|event| event.status == Status::Draft);
        let name = if drafting {
            "The draft of this round’s events".into()
        } else {
            format!("What happened in {}", world.years())
        };
        let hint = if drafting { "No player sees a draft." } else { "" };
        let late = (!self.drafted && self.shown.is_none() && world.phase != Phase::Events)
            .then(|| secondary("Roll the events", run(Play::Draft)));
        column![heading(name), scroll(list), spread(muted(hint), line(row![late, self.main_button(world)]))]
            .spacing(12)
            .into()
    }

    pub(super) fn main_button<'a>(&self, world: &World) -> Option<Element<'a, Message>> {
        let double = self.double_step(world).map(|(label, step)| secondary(format!("{label} (Space)"), step));
        self.next_step(world)
            .map(|(label, _)| line(row![double, primary(format!("{label} ↵"), Message::Proceed)]).into())
    }

    fn nothing_yet<'a>(&self, world: &World) -> Element<'a, Message> {
        let (name, advice) = match world.phase {
            _ if world.round > world.today => {
                let plan = primary("Plan an action", Message::Form(declare::Edit::Open(None)));
                let advice = "Actions and notes that you add here wait for their round, and no player sees them until you reveal them.";
                return empty("A round to come", advice, Some(plan.into()));
            }
            _ if world.round < world.today => {
                ("Nothing happened", "You can still add a note or a late action to this round.")
            }
            _ if world.societies.is_empty() => {
                ("No societies yet", "A name is enough to play one. Add them one by one, or import a table.")
            }
            Phase::Events if !self.drafted => (
                "The events phase",
                "One click checks every society for a disaster, and rolls what the non-player societies do. You get a draft to reroll, edit or veto.",
            ),
            Phase::Events if world.events.iter().any(Event::is_pending) => {
                ("Nothing is settled yet", "What is on the agenda is still to be rolled.")
            }
            Phase::Events => ("Quiet years", "No disaster struck, and the neighbours kept to themselves."),
            _ => (
                "Nothing is settled yet",
                "Declare actions in the internal and external phases, and roll them in resolution.",
            ),
        };
        empty(name, advice, self.main_button(world))
    }

    fn entry<'a>(&'a self, world: &'a World, event: &'a Event) -> Element<'a, Message> {
        let shield = event.society.and_then(|id| world.society(id)).map(|society| arms(&society.record.arms, 24.0));
        let name = format!(
            "{}{}",
            super::event::parties(world, event).map_or(String::new(), |who| who + ": "),
            world.headline(event)
        );
        let hidden = fact_mark(event, world).map(Element::from);
        let result = event.verdict.as_ref().map(|verdict| outcome_chip(verdict.outcome).into());
        let name = link(name, Message::Select(Selected::Event(event.id))).into();
        let mut words =
            column![spread(flow([Some(name), result, hidden].into_iter().flatten()), verdicts(event))].spacing(4);
        if event.status != Status::Void {
            words = match self.told.get(&event.id).filter(|told| !told.is_empty()) {
                _ if event.check.is_some() && event.verdict.is_none() => {
                    words.push(muted("To be rolled at the table."))
                }
                Some(told) => words.push(serif(told.as_str())),
                None => words,
            };
            words = words.push((!event.consequences.is_empty()).then(|| changes::summary(world, event)));
        }
        let picture = self.pictures.get(&event.id).map(|it| thumbnail(it, world, 120.0, 80.0));
        row![container(shield).width(22), words.width(Fill), picture].spacing(GAP).into()
    }
}

/// What the GM can say to a draft without opening it.
fn verdicts<'a>(event: &Event) -> Element<'a, Message> {
    let edit = quiet("edit", Message::Select(Selected::Event(event.id)));
    match event.status {
        Status::Draft => {
            let reroll = roll::can_reroll(event).then(|| quiet("reroll", run(Play::Reroll(event.id))));
            row![reroll, edit, quiet("veto", run(Play::Void(event.id)))].into()
        }
        Status::Void => line(row![chip("vetoed", Tone::Plain), quiet("restore", run(Play::Reopen(event.id)))]).into(),
        _ => row![event.secrecy.prepared.then(|| quiet("reveal", keys::reveal(event))), edit].into(),
    }
}
