//! Story threads: loose ends that the GM means to come back to.

use super::{Cause, Id, Round, Secrecy, Subject};

/// One that starts in a later round is a hook that the GM has planned.
#[derive(Clone, Debug, PartialEq)]
pub struct Thread {
    pub id: Id<Thread>,
    pub about: Option<Subject>,
    pub text: String,
    pub first_round: Round,
    /// The round in which it was tied off.
    pub last_round: Option<Round>,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Thread {
    pub fn is_open(&self, round: Round) -> bool {
        self.first_round <= round && self.last_round.is_none_or(|last| last > round)
    }
}
