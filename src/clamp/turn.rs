//! The record of one turn: what was meant, which cards came, and what came of it.

use serde::{Deserialize, Serialize};

use super::{Ability, Draw, Purpose, Rank};
use crate::words::words;

/// A character's place in the order of play, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub ability: Ability,
    pub difficulty: Rank,
}

words! {
    pub enum Outcome {
        AsDeclared = "as-declared", "As declared";
        Success = "success", "Success";
        Failure = "failure", "Failure";
        Worst = "worst", "The worst outcome";
        Change = "change", "A change";
        Misfortune = "misfortune", "Misfortune";
        Rewritten = "rewritten", "Rewritten by Fortune";
        Waited = "waited", "Waits";
    }
}

impl Outcome {
    /// Whether something else happens in place of the declared action.
    pub fn is_change(self) -> bool {
        matches!(self, Self::Change | Self::Misfortune)
    }
}

words! {
    /// What a turn is waiting for.
    pub enum Stage {
        Declaring = "declaring", "the declaration and the Destiny draw";
        Checking = "checking", "the check";
        Changing = "changing", "the three keyword cards";
        Telling = "telling", "the telling of what happened";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub seat: Seat,
    pub place: String,
    /// Part of a collective action.
    pub together: bool,
    /// The declaration, as it follows "means to".
    pub intent: String,
    pub check: Option<Check>,
    pub draws: Vec<Draw>,
    /// Copied from the chart when drawn, so that a later edit of the chart leaves the past alone.
    pub keywords: Vec<String>,
    pub outcome: Option<Outcome>,
    /// Whom a Misfortune falls on. With that outcome, None is a bystander.
    pub victim: Option<Seat>,
    /// Who redrew or tried a bounce-back.
    pub resisted_by: Option<Seat>,
    /// Who spent Fortune on the outcome.
    pub favoured_by: Option<Seat>,
    /// The GM set the outcome.
    pub overruled: bool,
    /// What happened, in the table's words.
    pub telling: String,
}

impl Turn {
    pub fn stage(&self) -> Stage {
        match self.outcome {
            None if self.draws.is_empty() => Stage::Declaring,
            None => Stage::Checking,
            Some(outcome) if outcome.is_change() && self.keywords.is_empty() => Stage::Changing,
            Some(_) => Stage::Telling,
        }
    }

    /// The latest draw for this purpose.
    pub fn drawn(&self, purpose: Purpose) -> Option<&Draw> {
        self.draws.iter().rfind(|draw| draw.purpose == purpose)
    }

    pub fn bounced(&self) -> bool {
        self.drawn(Purpose::Bounce).is_some_and(Draw::succeeded)
    }

    /// Who may redraw or bounce: the one whom a Misfortune threatens, or else the one who drew.
    pub fn defender(&self) -> Seat {
        self.victim.unwrap_or(self.seat)
    }

    /// Nothing has been said or drawn.
    pub fn is_blank(&self) -> bool {
        self.stage() == Stage::Declaring && self.intent.trim().is_empty() && self.telling.trim().is_empty()
    }

    /// Gives the turn a new outcome, which voids all that belonged to the one before.
    pub(super) fn settle(&mut self, outcome: Option<Outcome>) {
        self.outcome = outcome;
        self.keywords.clear();
        self.favoured_by = None;
        self.victim = (outcome == Some(Outcome::Misfortune)).then_some(self.seat);
    }
}
