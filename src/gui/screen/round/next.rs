//! What comes next in a round: the event to take in hand, and the step of the main button.

use super::{Message, RoundScreen, Selected, declare, frame, haste, run};
use crate::campaign::Campaign;
use crate::campaign::play::Command as Play;
use crate::gui::screen::{Action, Place};
use crate::world::{Condition, Event, EventKind, Phase, Status, World, text};

impl RoundScreen {
    /// What the phase asks of the GM first.
    pub(super) fn first_in_hand(&self, world: &World) -> Selected {
        let declaring = matches!(world.phase, Phase::Internal | Phase::External);
        let waits = |event: &&Event| match (world.phase, event.kind()) {
            (Phase::Events, _) | (_, EventKind::Duel | EventKind::Scene) => false,
            (Phase::Resolution, _) => event.is_pending(),
            (phase, kind) => event.is_pending() && kind == EventKind::Juncture && event.phase == phase,
        };
        match self.rows(world).into_iter().find(waits) {
            Some(event) => Selected::of(world.first_to_resolve(event)),
            None if declaring && world.living().next().is_some() => Selected::Declare,
            None => Selected::Overview,
        }
    }

    /// The next pending event down the agenda, or else whatever the phase asks for.
    pub(super) fn next_in_hand(&self, world: &World) -> Selected {
        let rows = self.rows(world);
        // Both sides of an external juncture are resolved at once.
        let juncture = self.event().filter(|event| event.kind() == EventKind::Juncture);
        let answers = |other: &Event| {
            juncture.is_some_and(|it| (other.kind(), other.society, other.target) == (it.kind(), it.target, it.society))
        };
        if let Some(other_side) = rows.iter().find(|other| other.is_pending() && answers(other)) {
            return Selected::of(other_side);
        }
        // Aid and conditions lead back to the action that waited on them.
        let waited = |other: &&&Event| other.is_pending() && self.event().is_some_and(|done| other.waits_on(done));
        if let Some(waiting) = rows.iter().find(waited).filter(|_| world.phase == Phase::Resolution) {
            return Selected::of(world.first_to_resolve(waiting));
        }
        let mut below = rows.iter().skip_while(|event| Selected::of(event) != self.selected).skip(1);
        let rolled_here =
            |event: &&&Event| event.is_pending() && !matches!(event.kind(), EventKind::Duel | EventKind::Scene);
        let next = below.find(rolled_here).filter(|_| matches!(world.phase, Phase::Events | Phase::Resolution));
        next.map_or_else(|| self.first_in_hand(world), |event| Selected::of(world.first_to_resolve(event)))
    }

    pub(super) fn proceed(&mut self, world: &World, campaign: &Campaign) -> Action<Message> {
        match (self.event().map(|event| event.id), self.real_dice.trim()) {
            (Some(id), typed) if !typed.is_empty() => match typed.parse() {
                Ok(dice) => {
                    self.real_dice.clear();
                    Action::unfocus().and(Action::run(Play::Roll(id, Some(dice))))
                }
                Err(error) => Action::refuse(error),
            },
            _ => self.next_step(world).map_or_else(Action::none, |(_, step)| self.answer(step, world, campaign)),
        }
    }

    /// The label and the message of the main button.
    pub(super) fn next_step(&self, world: &World) -> Option<(String, Message)> {
        let step = |label: &str, message| Some((label.into(), message));
        if let Some(due) = self.juncture() {
            return step("Take it up", Message::Make(Play::TakeUp(due.clone()).into()));
        }
        let Some(event) = self.event() else {
            let declaring = self.shown.is_none() && matches!(world.phase, Phase::Internal | Phase::External);
            return match self.selected {
                Selected::Declare if declaring && self.form.is_blank() => {
                    match haste::next_to_act(world, self.form.actor()) {
                        Some(next) => {
                            step(&format!("On to {}", text::shortened(world.name(next), 20)), Message::EndTurn)
                        }
                        None => step(&frame::next_phase(world), Message::NextPhase),
                    }
                }
                Selected::Declare if world.phase == Phase::Events && self.form.is_blank() => self.overview_step(world),
                Selected::Declare => step("Declare", Message::Form(declare::Edit::Submit)),
                _ => self.overview_step(world),
            };
        };
        let unrolled = event.check.is_some() && event.verdict.is_none();
        match (event.kind(), event.status) {
            (EventKind::Duel, _) => step("Open the duel", Message::Go(Place::Duel(event.id))),
            (EventKind::Scene, _) => step("Open the scene", Message::Go(Place::Scene(event.id))),
            (_, Status::Accepted | Status::Lapsed | Status::Void) => step("Next", Message::Finished),
            (EventKind::Action, Status::Draft) if unrolled => {
                step("Put on the table", Message::Finish(Play::Accept(event.id).into()))
            }
            _ if unrolled => match self.moments_of(event.id).next() {
                Some(moment) => step(&format!("Finish the {}", moment.word()), moment.open()),
                None if matches!(event.condition, Some(Condition::Words(_))) => {
                    step("It came about: roll", run(Play::Roll(event.id, None)))
                }
                None => step("Roll", run(Play::Roll(event.id, None))),
            },
            _ => step("Accept, next", Message::Finish(Play::Accept(event.id).into())),
        }
    }
}
