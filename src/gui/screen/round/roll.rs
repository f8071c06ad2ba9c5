//! The dice of an event, the result that they make, and the ways to overrule them.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{Message, RoundScreen, run};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::fudge::{Outcome, signed};
use crate::gui::view::{dice, outcome_tone};
use crate::gui::widget::*;
use crate::words::Words;
use crate::world::*;

pub const REAL_DICE: &str = "round-real-dice";
pub const RESULT: &str = "round-result";

pub fn can_reroll(event: &Event) -> bool {
    match event.status {
        Status::Draft => event.kind != EventKind::Drift || event.topic == "step",
        Status::Void => false,
        _ => event.verdict.is_some(),
    }
}

impl RoundScreen {
    pub(super) fn roll_row<'a>(&'a self, world: &'a World, event: &'a Event) -> Element<'a, Message> {
        let (id, verdict) = (event.id, event.verdict.as_ref());
        let rows =
            Outcome::ALL.iter().rev().map(|&outcome| (outcome, format!("{outcome} {}", signed(outcome.value()))));
        let result =
            pick(rows, verdict.map(|verdict| verdict.outcome), move |outcome| run(Play::Override(id, outcome)))
                .id(RESULT);
        let real = input("real dice", &self.real_dice, Message::RealDice).id(REAL_DICE).width(92);
        let real = tip(real, "Four faces, such as + + - 0, or their sum. Then Enter.");
        let Some(verdict) = verdict else {
            let choose = result.face(muted("or choose the result"));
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
        let working = match (verdict.working(), verdict.overridden) {
            (Some(working), false) => working,
            (Some(working), true) => format!("Your ruling. The dice made {working}"),
            (None, _) => "Your ruling, with no roll".into(),
        };
        let again = column![real, quiet("reroll", run(Play::Reroll(id)))].align_x(iced::Center);
        let shown =
            row![verdict.dice.map(|faces| dice(faces, 42.0)), column![result, muted(working)].width(Fill), again];
        let reason = advice::reading(world, event).and_then(|reading| reading.reason).map(muted);
        column![line(shown).spacing(12), reason].spacing(6).into()
    }
}
