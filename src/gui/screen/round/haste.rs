//! Keys that do in one press what takes several: a digit for a kind or a target, the next society, the next roll.

use super::{Message, RoundScreen, Selected, declare, run};
use crate::campaign::play::Command as Play;
use crate::campaign::{Campaign, advice};
use crate::gui::screen::Action;
use crate::world::ruleset::{Preset, Reach};
use crate::world::{Condition, Event, EventId, Phase, SocietySheet, Status, Subject, World};

const DIGITS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

/// The first ten labels get their digits.
pub fn numbered(place: usize, label: &str) -> String {
    DIGITS.get(place).map_or(label.into(), |digit| format!("{digit}  {label}"))
}

/// The kinds of action that suit the phase, those that suit only it first.
pub fn kinds(world: &World) -> impl Iterator<Item = &Preset> {
    let is_free = matches!(world.phase, Phase::Events | Phase::Resolution);
    let mut kinds: Vec<_> =
        world.presets_on_offer().filter(|preset| is_free || preset.phase.suits(world.phase)).collect();
    kinds.sort_by_key(|preset| preset.phase == Reach::Either);
    kinds.into_iter()
}

/// The played first. The actor's own society keeps its place, so that a digit means the same to everybody.
pub fn targets(world: &World) -> Vec<&SocietySheet> {
    let mut living: Vec<_> = world.living().collect();
    living.sort_by_key(|society| !world.is_played(society.id));
    living.truncate(DIGITS.len());
    living
}

/// Those who are played, in the order of the form's list.
fn played(world: &World) -> Vec<Subject> {
    declare::actors(world).into_iter().map(|(actor, _)| actor).filter(|it| world.player_of(*it).is_some()).collect()
}

/// The next who is played and has an action left: the first of all, or the first after this one.
pub fn next_to_act(world: &World, after: Option<Subject>) -> Option<Subject> {
    let played = played(world);
    let start = played.iter().position(|it| Some(*it) == after).map_or(0, |at| at + 1);
    played.into_iter().skip(start).find(|actor| advice::allowance(world, *actor).left() > 0)
}

pub fn previous_to_act(world: &World, before: Option<Subject>) -> Option<Subject> {
    played(world).into_iter().take_while(|it| Some(*it) != before).last()
}

impl RoundScreen {
    pub(super) fn lacks_target(&self, world: &World) -> bool {
        let preset =
            self.form.action().filter(|it| it.target.is_none()).and_then(|it| world.rules.preset_of(&it.topic));
        preset.is_some_and(|preset| preset.phase == Reach::External && !preset.settles)
    }

    pub(super) fn digit(&self, key: &str, world: &World) -> Option<Message> {
        let place = DIGITS.iter().position(|digit| *digit == key).filter(|_| self.selected == Selected::Declare)?;
        Some(Message::Form(match self.lacks_target(world) {
            true => declare::Edit::Target(Some(
                targets(world).get(place).filter(|it| self.form.actor() != Some(it.id.into()))?.id,
            )),
            false => declare::Edit::Preset(kinds(world).nth(place)?.key.clone()),
        }))
    }

    /// Declares what is in the form, if anything is, and hands the turn on.
    pub(super) fn end_turn(&mut self, world: &World, campaign: &Campaign) -> Action<Message> {
        let ended = Message::TurnEnded(self.form.actor());
        match self.form.declaration() {
            Some(declaration) => Action::run_then(Play::Declare(declaration), |_| ended),
            None if self.form.is_blank() => self.answer(ended, world, campaign),
            None => self.form.update(declare::Edit::Submit, world),
        }
    }

    /// After the last turn of a phase for declaring, the next phase begins.
    pub(super) fn turn_after(&mut self, actor: Option<Subject>, world: &World, campaign: &Campaign) -> Action<Message> {
        self.form.declared(world);
        let is_declaring = self.shown.is_none() && matches!(world.phase, Phase::Internal | Phase::External);
        match next_to_act(world, actor) {
            None if is_declaring => self.answer(Message::NextPhase, world, campaign),
            next => self.answer(Message::Form(declare::Edit::Open(next.or(next_to_act(world, None)))), world, campaign),
        }
    }

    /// The main step together with the one after it, where there is such a pair.
    pub(super) fn double_step(&self, world: &World) -> Option<(&'static str, Message)> {
        let then = |command: Play, next| Message::RunThen(command.into(), Box::new(next));
        match self.next_step(world)?.1 {
            Message::Run(_) if self.selected == Selected::Overview && world.phase == Phase::Events && self.drafted => {
                Some(("Accept, and go on", then(Play::AcceptDrafts, Message::NextPhase)))
            }
            Message::Finish(_) if self.to_roll_next(world).is_some() => {
                // The players should have time to see what came of a battle, or of land changing hands.
                let is_battle = |it: &Event| world.rules.preset_of(&it.topic).is_some_and(|it| it.conflict.is_some());
                let is_plain = |it: &&Event| !is_battle(it) && it.changes().all(|change| change.provinces().is_empty());
                let rolled = self.event().filter(|event| event.status == Status::Rolled).filter(is_plain)?;
                Some(("Accept, roll next", then(Play::Accept(rolled.id), Message::RollNext)))
            }
            _ => None,
        }
    }

    /// Unless the GM has something to decide or to finish first.
    fn to_roll_next(&self, world: &World) -> Option<EventId> {
        let Selected::Event(id) = self.next_in_hand(world) else { return None };
        let next = world.event(id).filter(|it| it.status == Status::Declared && it.check.is_some())?;
        (!matches!(next.condition, Some(Condition::Words(_))) && self.moments_of(id).next().is_none()).then_some(id)
    }

    pub(super) fn roll_next(&mut self, world: &World, campaign: &Campaign) -> Action<Message> {
        let next = self.to_roll_next(world);
        let moved = self.answer(Message::Finished, world, campaign);
        moved.and(next.map_or_else(Action::none, |id| self.answer(run(Play::Roll(id, None)), world, campaign)))
    }
}
