//! A whole scene played from a script, as the sample campaign's are.

use super::{Command, Ending, Setup};
use crate::campaign::{Campaign, Result};
use crate::clamp::{Cards, Check, Seat, Step};
use crate::world::{EventId, Refusal};

/// One turn of a script.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub intent: &'a str,
    pub check: Option<Check>,
    /// Each draw's cards, with commas between draws: `7H`, or `10S, bounce 6C, AH 9H KS`, or `4C, redraw 2D`.
    pub draws: &'a str,
    pub telling: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(intent: &'a str, draws: &'a str, telling: &'a str) -> Self {
        Self { intent, check: None, draws, telling }
    }
}

impl Campaign {
    /// The first of the cast starts, unless the set-up names another. With no ending, the scene stays in play.
    pub fn script_scene(&mut self, setup: Setup, lines: &[Line], ending: Option<Ending>) -> Result<EventId> {
        let begun = self.execute(Command::Begin(Setup { first: setup.first.or(Some(Seat(0))), ..setup }))?;
        let id = begun.event().map(|event| event.id).unwrap_or_default();
        for (number, line) in lines.iter().enumerate() {
            self.execute(Command::Declare(id, number, line.intent.into()))?;
            self.execute(Command::Play(id, Step::Require(line.check), Cards::default()))?;
            for draw in line.draws.split(',').map(str::trim) {
                let (step, cards) = match draw.split_once(' ') {
                    Some(("bounce", cards)) => (Step::Bounce, cards),
                    Some(("redraw", cards)) => (Step::Redraw, cards),
                    _ => (self.sitting(id)?.game.turn.stage().usual_step(), draw),
                };
                self.execute(Command::Play(id, step, cards.parse().map_err(Refusal::because)?))?;
            }
            self.execute(Command::Tell(id, number, line.telling.into()))?;
            self.execute(Command::Play(id, Step::Next, Cards::default()))?;
        }
        if let Some(ending) = ending {
            self.execute(Command::End(id, ending))?;
        }
        Ok(id)
    }
}
