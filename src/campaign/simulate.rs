//! Rounds played unattended.

use super::{Result, Tx};

#[derive(Clone, Debug)]
pub enum Command {}

impl Command {
    pub(super) fn run(self, _tx: &mut Tx) -> Result<()> {
        match self {}
    }
}
