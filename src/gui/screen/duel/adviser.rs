//! The odds and the app's moves, worked out off the window's thread.

use std::sync::{Arc, Mutex, PoisonError};

use iced::Element;
use iced::widget::column;

use crate::clio::{Game, Move, Odds, Setup, Solver};
use crate::gui::screen::Action;
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{caps, meter, small, spread, strong};
use crate::world::duel::{Duel, Sitter};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Opening(Setup),
    Position(Game),
}

/// A position, and which seats are the app's.
type Turn = (Game, [bool; 3]);

#[derive(Clone, Debug)]
pub enum Answer {
    Odds(Question, Odds),
    Move(Turn, Option<Move>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AppsMove {
    None,
    Thinking,
    Ready(Move),
}

/// Has two desks, so that a long estimate never holds up a move.
#[derive(Default)]
pub struct Adviser {
    odds: Desk<Question, Odds>,
    moves: Desk<Turn, Option<Move>>,
}

/// Takes one question at a time: those that have gone stale by the time it is free are never asked.
struct Desk<Q, A> {
    solver: Arc<Mutex<Solver>>,
    busy: bool,
    known: Option<(Q, A)>,
}

impl<Q, A> Default for Desk<Q, A> {
    fn default() -> Self {
        Self { solver: Arc::default(), busy: false, known: None }
    }
}

impl<Q: Copy + PartialEq, A: Copy> Desk<Q, A> {
    fn answer(&self, question: Q) -> Option<A> {
        self.known.filter(|(asked, _)| *asked == question).map(|(_, answer)| answer)
    }

    fn ask(&mut self, question: Q, work: impl FnOnce(&mut Solver) -> Answer + Send + 'static) -> Action<Answer> {
        if self.busy || self.answer(question).is_some() {
            return Action::none();
        }
        self.busy = true;
        let solver = Arc::clone(&self.solver);
        Action::job(move || work(&mut solver.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn hear(&mut self, question: Q, answer: A) {
        self.busy = false;
        self.known = Some((question, answer));
    }
}

fn turn(duel: &Duel) -> Option<Turn> {
    let own = duel.sitters.each_ref().map(|sitter| *sitter == Sitter::App);
    own.contains(&true).then_some((duel.game, own))
}

impl Adviser {
    pub fn ask_odds(&mut self, question: Question) -> Action<Answer> {
        self.odds.ask(question, move |solver| match question {
            Question::Opening(setup) => Answer::Odds(question, solver.odds_of(setup)),
            Question::Position(game) => Answer::Odds(question, solver.odds(&game)),
        })
    }

    pub fn ask_move(&mut self, duel: &Duel) -> Action<Answer> {
        let (Some(turn), duel) = (turn(duel), duel.clone()) else { return Action::none() };
        self.moves.ask(turn, move |solver| Answer::Move(turn, duel.apps_move(solver)))
    }

    pub fn hear(&mut self, answer: Answer) {
        match answer {
            Answer::Odds(question, odds) => self.odds.hear(question, odds),
            Answer::Move(turn, play) => self.moves.hear(turn, play),
        }
    }

    pub fn odds(&self, question: Question) -> Option<Odds> {
        self.odds.answer(question)
    }

    pub fn apps_move(&self, duel: &Duel) -> AppsMove {
        match turn(duel).map(|turn| self.moves.answer(turn)) {
            Some(None) => AppsMove::Thinking,
            Some(Some(Some(play))) => AppsMove::Ready(play),
            _ => AppsMove::None,
        }
    }
}

/// The hero's chance as a bar, with what kind of figure it is.
pub fn gauge<'a, M: 'a>(label: String, odds: Option<Odds>) -> Element<'a, M> {
    let figure = strong(odds.map_or("…".into(), Odds::figure));
    let bar = meter(odds.map_or(0.0, |odds| odds.protagonist as f32), Tone::Accent);
    let basis = small(odds.map_or("Working it out…".into(), |odds| format!("This is {}.", odds.basis())));
    column![spread(caps(label), figure), bar, basis.height(36)].spacing(GAP).into()
}
