//! The chips that tie an order to other actions: its project, its aid and its condition.

use iced::Fill;
use iced::widget::{column, row};

use super::fields::{Chip, Fields};
use crate::gui::theme::GAP;
use crate::gui::widget::{labelled, line, pick, popover, stepper};
use crate::import::message::{Correction, Link, Wait};
use crate::world::{EventKind, LONGEST_PROJECT, Label, Status, text};

impl<'a> Fields<'a> {
    pub fn project(self) -> Chip<'a> {
        let Self { world, order, .. } = self;
        let words = match order.continues {
            Some(_) => Some(format!("goes on: part {} of {}", order.part, order.over)),
            None => (order.over > 1).then(|| format!("project: part {} of {}", order.part, order.over)),
        };
        let face = self.face(Label::Project, words, "project")?;
        let set = move |over: u32, part: u32, continues| self.correct(Correction::Project { over, part, continues });
        let open = world.projects.iter().filter(|it| it.sender == world.sender_for(order.actor));
        let options =
            [(None, "A new one".to_owned())].into_iter().chain(open.map(|it| (Some(it.id), it.title.clone())));
        let which = pick(options, Some(order.continues), move |id| set(order.over, order.part, id)).width(Fill);
        let rounds = text::count(order.over as usize, "round");
        let over = stepper(rounds, order.over as i32, 1..=LONGEST_PROJECT as i32, |over| {
            set(over.unsigned_abs(), order.part, None)
        });
        let part = stepper(format!("part {}", order.part), order.part as i32, 1..=order.over as i32, |part| {
            set(order.over, part.unsigned_abs(), None)
        });
        let length = order.continues.is_none().then(|| line(row![over, part]));
        Some(popover(face, column![labelled("Project", which), length].spacing(GAP).width(280)))
    }

    /// The message's other orders, and then the round's actions.
    fn others(self) -> Vec<(Link, String)> {
        let Self { world, order, .. } = self;
        let own = self.orders.iter().zip(1..).filter(|(it, _)| it.lines != order.lines && !it.is_left_out);
        let own = own.map(|(it, place)| (Link::Order(it.lines.start), format!("order {place}")));
        let actions = world.events.iter().filter(|it| it.kind() == EventKind::Action && it.status != Status::Void);
        own.chain(actions.map(|it| (Link::Event(it.id), world.mention(it.id)))).collect()
    }

    fn name_of(self, link: Link) -> String {
        self.others()
            .into_iter()
            .find(|(other, _)| *other == link)
            .map_or("an order that is left out".into(), |(_, name)| name)
    }

    pub fn supports(self) -> Chip<'a> {
        let chosen = self.order.supports;
        let face = self.face(Label::Supports, chosen.map(|link| format!("supports {}", self.name_of(link))), "aid")?;
        let others = self.others().into_iter().map(|(link, name)| (Some(link), format!("Supports {name}")));
        Some(
            self.pick([(None, "Supports nothing".to_owned())].into_iter().chain(others), chosen, Correction::Supports)
                .face(face)
                .into(),
        )
    }

    pub fn condition(self) -> Chip<'a> {
        let words = self.order.condition.as_ref().map(|wait| match wait {
            Wait::Succeeds(link) => format!("if {} succeeds", self.name_of(*link)),
            Wait::Fails(link) => format!("if {} fails", self.name_of(*link)),
            Wait::Words(words) => format!("condition: {words}"),
        });
        let face = self.face(Label::Condition, words, "condition")?;
        let others = self.others().into_iter().flat_map(|(link, name)| {
            [
                (Some(Wait::Succeeds(link)), format!("If {name} succeeds")),
                (Some(Wait::Fails(link)), format!("If {name} fails")),
            ]
        });
        let options = [(None, "No condition".to_owned())].into_iter().chain(others);
        let typed = move |words| self.correct(Correction::Condition(Some(Wait::Words(words))));
        Some(
            self.pick(options, self.order.condition.clone(), Correction::Condition)
                .or_typed("Only if", typed)
                .face(face)
                .into(),
        )
    }
}
