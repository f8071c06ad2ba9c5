//! What each message does.

use super::{Layer, Message, RoundScreen, Selected, agenda, declare};
use crate::campaign::play::Command as Play;
use crate::campaign::{Campaign, Receipt};
use crate::gui::screen::sheet::Ask;
use crate::gui::screen::{Action, Screen};
use crate::world::{Event, Id, Phase, Round, Subject, World};

impl RoundScreen {
    pub(super) fn answer(&mut self, message: Message, world: &World, campaign: &Campaign) -> Action<Message> {
        let made = |receipt: Receipt| Message::Made(receipt.event().cloned().map(Box::new));
        let moves_on = match message {
            Message::ToPhase(phase) => phase > world.phase,
            _ => matches!(message, Message::NextPhase),
        };
        if moves_on && !self.form.is_blank() {
            self.layer = Some(Layer::Undeclared(Box::new(message)));
            return Action::none();
        }
        match message {
            Message::Select(selected) => self.select(selected),
            Message::Step(by) => {
                let rows: Vec<_> = self.rows(world).into_iter().map(Selected::of).collect();
                let at = rows.iter().position(|row| *row == self.selected);
                match at.map_or(Some(0), |at| at.checked_add_signed(by)) {
                    Some(next) => rows.get(next).map_or_else(Action::none, |row| self.select(*row)),
                    None => self.select(Selected::Overview),
                }
            }
            Message::Show(round) => {
                self.shown = Some(round.max(Round::FIRST));
                Action::reload()
            }
            Message::List(listing) => {
                self.listing = listing;
                Action::none()
            }
            Message::Go(place) => Action::go(place),
            Message::Run(command) => {
                let forewarned = matches!(self.layer.take(), Some(Layer::Close(_)));
                Action::run(command).and(if forewarned { Action::hush() } else { Action::none() })
            }
            Message::Chosen(command) => Action::unfocus().and(Action::run(command)),
            Message::Make(command) => Action::run_then(command, made),
            Message::Made(event) => {
                self.layer = None;
                self.note.finish();
                event.map_or_else(Action::none, |event| self.select(Selected::Event(event.id)))
            }
            Message::Picture => self.pictured().map_or_else(Action::none, Action::go),
            Message::NewNote => self
                .world
                .clone()
                .map_or_else(Action::none, |world| self.note.open_for_gm(Ask::Note(None), world, campaign)),
            Message::Note(message) => self.note.update(message, made),
            Message::ToPhase(phase) => Action::run(Play::GoTo(phase)),
            Message::DeclareThen(step) => self.form.declaration().map_or_else(Action::none, |declaration| {
                Action::run_then(Play::Declare(declaration), |_| Message::ClearThen(step))
            }),
            Message::ClearThen(step) => {
                self.layer = None;
                self.form.declared(world);
                self.answer(*step, world, campaign)
            }
            Message::Finish(command) => Action::run_then(command, |_| Message::Finished),
            Message::TakeBack(way, id) => self.take_back(way, id, world, campaign),
            Message::Finished => self.select(self.next_in_hand(world)),
            Message::RunThen(command, next) => Action::run_then(command, |_| *next),
            Message::RollNext => self.roll_next(world, campaign),
            Message::EndTurn => self.end_turn(world, campaign),
            Message::TurnEnded(actor) => self.turn_after(actor, world, campaign),
            Message::Proceed => self.proceed(world, campaign),
            Message::NextPhase => match (world.phase.next(), campaign.left_undone(None)) {
                (Some(phase), _) => Action::unfocus().and(Action::run(Play::GoTo(phase))),
                (None, Ok(undone)) if undone.is_empty() => Action::unfocus().and(Action::run(Play::CloseRound)),
                (None, Ok(undone)) => self.answer(Message::Layer(Some(Layer::Close(undone))), world, campaign),
                (None, Err(error)) => Action::refuse(error),
            },
            Message::Move(by) => {
                self.listing.in_order = true;
                let mut ids: Vec<_> =
                    self.rows(world).iter().map(|event| event.id).filter(|id| *id != Id::NEW).collect();
                let at = ids.iter().position(|id| Selected::Event(*id) == self.selected);
                match at.and_then(|at| Some((at, at.checked_add_signed(by).filter(|to| *to < ids.len())?))) {
                    Some((at, to)) => ids.swap(at, to),
                    None => return Action::none(),
                }
                Action::run(Play::Reorder(ids))
            }
            Message::Focus(field) => Action::focus(field),
            Message::Form(declare::Edit::Open(actor)) => {
                self.form.choose_actor(actor.or(self.event().and_then(|event| event.society).map(Subject::from)));
                self.select(Selected::Declare).and(Action::focus(declare::PRESET))
            }
            // In resolution, a late action is there to be rolled.
            Message::Form(declare::Edit::Declared(id)) if world.phase == Phase::Resolution => {
                self.form.declared(world);
                self.select(Selected::Event(id))
            }
            Message::Form(edit) => self.form.update(edit, world),
            Message::Check(event) => {
                let named = |event: &Event| event.check.as_ref().map_or(0, |check| check.modifiers.len());
                if self.event().or(self.form.action()).is_some_and(|old| named(old) < named(&event)) {
                    self.modifier_name.clear();
                }
                match (self.selected, event.check.as_deref().cloned()) {
                    (Selected::Event(id), Some(check)) => {
                        Action::run(Play::Amend { id, check, slots: event.slots, target: event.target })
                    }
                    _ => self.form.update(declare::Edit::Check(event), world),
                }
            }
            Message::Faith(faith) => match self.selected {
                Selected::Event(id) => Action::run(crate::campaign::faith::Command::Preach(id, Some(faith))),
                _ => self.form.update(declare::Edit::Faith(faith), world),
            },
            Message::Text(edit) => self.texts.update(edit, world),
            Message::Letter(edit) => self.letter.update(edit),
            Message::RealDice(typed) => {
                self.real_dice = typed;
                Action::none()
            }
            Message::ModifierName(typed) => {
                self.modifier_name = typed;
                Action::none()
            }
            Message::Layer(layer) => {
                self.layer = layer;
                Action::none()
            }
        }
    }

    fn select(&mut self, selected: Selected) -> Action<Message> {
        self.selected = selected;
        self.real_dice.clear();
        Action::unfocus().and(Action::reload()).and(Action::reveal(agenda::SELECTED))
    }
}
