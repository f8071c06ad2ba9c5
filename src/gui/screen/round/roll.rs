//! The dice of an event, the result that they make, and the ways to overrule them.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::frame::ROOMY;
use super::{Message, RoundScreen, run};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::fudge::{Outcome, signed};
use crate::gui::view::{dice, outcome_tone};
use crate::gui::widget::{heading, input, line, muted, pick, quiet, secondary, tip, toned};
use crate::words::Words;
use crate::world::{Drift, Event, EventKind, Status, Topic, Verdict, World};

pub const REAL_DICE: &str = "round-real-dice";
pub const RESULT: &str = "round-result";

pub fn can_reroll(event: &Event) -> bool {
    match event.status {
        Status::Draft => event.kind() != EventKind::Drift || event.topic == Topic::Drift(Drift::Step),
        Status::Void | Status::Lapsed => false,
        _ => event.verdict.is_some(),
    }
}

/// "Dice +1, skill +2, task −2: +1 in all", without the terms that add nothing.
fn working(verdict: &Verdict) -> Option<String> {
    let sum = verdict.sum.as_ref()?;
    let dice = signed(verdict.dice?.sum());
    let modifiers = sum.modifiers.iter().map(|modifier| modifier.by).sum();
    let terms = [("skill", sum.skill.value), ("task", -sum.task.value), ("modifiers", modifiers)];
    let terms: String =
        terms.iter().filter(|(_, by)| *by != 0).map(|(name, by)| format!(", {name}\u{a0}{}", signed(*by))).collect();
    Some(match terms.is_empty() {
        true => format!("Dice {dice}, with nothing to add"),
        false => format!("Dice {dice}{terms}: {}\u{a0}in\u{a0}all", signed(verdict.total()?)),
    })
}

impl RoundScreen {
    pub(super) fn roll_row<'a>(&'a self, world: &'a World, event: &'a Event) -> Element<'a, Message> {
        let id = event.id;
        let verdict = event.verdict.as_ref();
        let rows =
            Outcome::ALL.iter().rev().map(|&outcome| (outcome, format!("{outcome} {}", signed(outcome.value()))));
        let result =
            pick(rows, verdict.map(|verdict| verdict.outcome), move |outcome| run(Play::Override(id, outcome)))
                .id(RESULT)
                .once();
        let real = input("real dice", &self.real_dice, Message::RealDice).id(REAL_DICE).width(92);
        let real = tip(real, "Four faces, such as + + - 0, or their sum. Then Enter.");
        let Some(verdict) = verdict else {
            let choose = result.words("or choose the result");
            return line(row![
                secondary("Roll the dice", run(Play::Roll(id, None))),
                real,
                choose,
                iced::widget::space().height(46)
            ])
            .into();
        };
        let result =
            result.face(line(row![toned(heading(verdict.outcome.label()), outcome_tone(verdict.outcome)), muted("▾")]));
        let working = match (working(verdict), verdict.overridden) {
            (Some(working), false) => working,
            (Some(working), true) => format!("Your ruling. {working}"),
            (None, _) => "Your ruling, with no roll".into(),
        };
        let again = column![real, quiet("reroll", run(Play::Reroll(id)))].align_x(iced::Center);
        let shown = row![
            verdict.dice.map(|faces| dice(faces, if self.room.get().width < ROOMY.width { 34.0 } else { 42.0 })),
            column![result, muted(working)].width(Fill),
            again
        ];
        let reason = advice::reading(world, event).and_then(|reading| reading.reason).map(muted);
        column![line(shown).spacing(12), reason].spacing(6).into()
    }
}
