//! The keys of the Round screen, with which a whole round can be played.

use super::taking_back::Way;
use super::{Layer, Message, RoundScreen, Selected, changes, declare, haste, letter, roll, run, terms, texts};
use crate::campaign::play::{Blow, Command as Play, Steering};
use crate::campaign::setup;
use crate::gui::screen::sheet::steerings;
use crate::gui::screen::{Origin, Place, Shortcut};
use crate::world::{Event, EventKind, Phase, Project, Status, World};

impl RoundScreen {
    pub(super) fn keys(&self, world: &World) -> Vec<Shortcut<Message>> {
        let mut keys = Vec::new();
        if let Some((label, _)) = self.next_step(world) {
            keys.push(Shortcut::new("Enter", label, Message::Proceed));
            keys.push(Shortcut::new("Ctrl+Enter", "The same, from within the prose", Message::Proceed));
        }
        // Space never closes the round, so that it can be pressed without a look.
        let has_work = self.event().or(self.juncture()).is_some() || world.phase == Phase::Events;
        let in_hand = self.next_step(world).filter(|_| has_work).map(|(label, _)| (label, Message::Proceed));
        let quick = self.double_step(world).map(|(label, step)| (label.to_owned(), step)).or(in_hand);
        keys.extend(quick.map(|(label, step)| Shortcut::new("Space", label, step)));
        if self.selected == Selected::Declare {
            keys.push(Shortcut::note("1–0", "Choose the kind of action, and then its target"));
            keys.push(Shortcut::new("PageDown", "Declare it, and turn to the next society", Message::EndTurn));
            let back =
                |actor| Shortcut::new("PageUp", "The society before", Message::Form(declare::Edit::Actor(actor)));
            keys.extend(haste::previous_to_act(world, self.form.actor()).map(back));
        }
        keys.extend([
            Shortcut::new("Down", "Next in the agenda", Message::Step(1)),
            Shortcut::new("Up", "Previous in the agenda", Message::Step(-1)),
            Shortcut::new("n", "Declare an action", Message::Form(declare::Edit::Open(None))),
            Shortcut::new("N", "Add a note to the history", Message::NewNote),
            Shortcut::new("o", "Overview of the round", Message::Select(Selected::Overview)),
        ]);
        if self.shown.is_none() {
            keys.push(Shortcut::new("e", "Send a disaster, event or juncture", self.new_blow()));
            keys.push(Shortcut::new("Ctrl+N", super::frame::next_phase(world), Message::NextPhase));
            match world.phase.previous() {
                Some(phase) => keys.push(Shortcut::new("Ctrl+B", "Back a phase", run(Play::GoTo(phase)))),
                None => keys.push(Shortcut::verb("Reopen the round before", run(Play::ReopenRound))),
            }
        }
        if let Some(due) = self.juncture() {
            keys.push(Shortcut::new("x", "Dismiss the juncture", Message::Finish(Play::Dismiss(due.clone()).into())));
        }
        if let Some(event) = self.event() {
            keys.extend(event_keys(world, event));
        }
        let action = self.event().or(self.form.action().filter(|_| self.selected == Selected::Declare));
        if action.is_some_and(|it| it.kind() == EventKind::Action && it.check.is_some() && it.stands()) {
            keys.extend([
                Shortcut::new("Ctrl+R", "Make it a project of several rounds", Message::Focus(terms::ROUNDS)),
                Shortcut::new("Ctrl+U", "Make it support another action", Message::Focus(terms::SUPPORTS)),
                Shortcut::new("Ctrl+I", "Give it a condition", Message::Focus(terms::CONDITION)),
            ]);
        }
        keys
    }

    pub(super) fn new_blow(&self) -> Message {
        Message::Layer(Some(Layer::Strike(self.event().and_then(|event| event.society), Blow::Disaster(None))))
    }
}

fn event_keys(world: &World, event: &Event) -> Vec<Shortcut<Message>> {
    let mut keys = vec![Shortcut::new("w", "Write its passage", Message::Focus(texts::PROSE))];
    if roll::can_reroll(event) {
        keys.push(Shortcut::new("r", "Reroll", Way::Reroll.of(event)));
    }
    if event.kind() == EventKind::Action {
        keys.push(Shortcut::new("a", "Answer the player", Message::Letter(letter::Edit::Open(letter::REPLY))));
        keys.push(Shortcut::new("A", "Edit the player’s order", Message::Letter(letter::Edit::Open(letter::ORDER))));
    }
    if event.check.is_some() && event.stands() {
        keys.push(Shortcut::new("d", "Type real dice", Message::Focus(roll::REAL_DICE)));
        keys.push(Shortcut::new("=", "Choose the result", Message::Focus(roll::RESULT)));
        keys.push(Shortcut::new("t", "Change the task", Message::Focus(super::check::TASK)));
    }
    if changes::are_open(event) {
        keys.push(Shortcut::new("c", "Add a change", Message::Focus(changes::ADD)));
        keys.push(Shortcut::new(
            "i",
            "Add an incidental: a side effect for the story",
            run(Play::Suggest(event.id, None)),
        ));
    }
    if event.secrecy.prepared {
        keys.push(Shortcut::new("v", "Reveal it to the players", reveal(event)));
    }
    keys.extend(more(world, event));
    keys
}

pub fn reveal(event: &Event) -> Message {
    run(setup::Command::Reveal(setup::Piece::Event(event.id)))
}

/// What the "more" menu offers for an event.
pub fn more(world: &World, event: &Event) -> Vec<Shortcut<Message>> {
    let own_screen = matches!(event.kind(), EventKind::Duel | EventKind::Scene);
    let reopens = !own_screen && event.kind() != EventKind::Milestone;
    let origin = Origin { event: Some(event.id), person: event.person };
    let mut keys = Vec::new();
    if !own_screen && event.status != Status::Void {
        keys.push(Shortcut::new("D", "Play a duel for it", Message::Go(Place::NewDuel(origin))));
        keys.push(Shortcut::new("S", "Play a scene for it", Message::Go(Place::NewScene(origin))));
    }
    keys.push(Shortcut::new("Alt+Up", "Play it earlier", Message::Move(-1)));
    keys.push(Shortcut::new("Alt+Down", "Play it later", Message::Move(1)));
    if event.condition.is_some() && event.stands() {
        keys.push(Shortcut::new("l", "Let it lapse: its condition did not come", Way::Lapse.of(event)));
    }
    let open = event.project.and_then(|it| world.project(it.id)).filter(|_| world.round == world.today);
    let steer = |project: &Project, (steering, label): (Steering, String)| {
        Shortcut::verb(label, run(Play::Steer(project.id, steering)))
    };
    keys.extend(open.into_iter().flat_map(|it| steerings(world, it).into_iter().map(move |way| steer(it, way))));
    if let Some(project) = event.project.filter(|_| event.is_giving_up() && event.stands()) {
        keys.push(Shortcut::verb("Resume the project", run(Play::Steer(project.id, Steering::Resume(None)))));
    } else if reopens && matches!(event.status, Status::Accepted | Status::Lapsed) && event.kind() != EventKind::Note {
        keys.push(Shortcut::verb("Reopen it", run(Play::Reopen(event.id))));
    }
    match event.status {
        Status::Void => keys.extend(reopens.then(|| Shortcut::new("x", "Restore it", run(Play::Reopen(event.id))))),
        Status::Draft => keys.push(Shortcut::new("x", "Veto it", Message::Finish(Play::Void(event.id).into()))),
        _ => keys.push(Shortcut::new("x", "Void it", Way::Void.of(event))),
    }
    keys
}
