//! The ways in which a command or query does not go through.

use crate::geography::{Fault, Unmade};
use crate::progress::Cancelled;
use crate::store;
use crate::world::Refusal;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked is wrong or impossible. The campaign is fine.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The file could not be read or written.
    #[error(transparent)]
    Failed(store::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Missing { .. } | store::Error::Unlawful { .. } => Self::Refused(Refusal::because(error)),
            _ => Self::Failed(error),
        }
    }
}

impl From<Fault> for Error {
    fn from(Fault { cause, hint }: Fault) -> Self {
        Self::Refused(Refusal::new(cause, hint))
    }
}

impl From<Unmade> for Error {
    fn from(unmade: Unmade) -> Self {
        match unmade {
            Unmade::Fault(fault) => fault.into(),
            Unmade::Cancelled(cancelled) => cancelled.into(),
        }
    }
}

impl Error {
    /// Another program wrote first. After a refresh the command may be tried again.
    pub fn is_stale(&self) -> bool {
        matches!(self, Self::Failed(store::Error::Stale))
    }

    /// The open file was removed or replaced. What was read from it can still be saved as a copy.
    pub fn file_is_gone(&self) -> bool {
        matches!(self, Self::Failed(store::Error::Removed | store::Error::Replaced))
    }

    /// The file is missing, empty, foreign or damaged, so its backups should be offered.
    pub fn is_unreadable(&self) -> bool {
        matches!(self, Self::Failed(store::Error::Unreadable { .. } | store::Error::Damaged(_)))
    }
}

pub fn refuse<T>(cause: impl Into<String>, hint: impl Into<String>) -> Result<T> {
    Err(Refusal::new(cause, hint).into())
}
