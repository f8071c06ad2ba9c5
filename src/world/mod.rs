//! The nouns of a campaign. Most are records, one to a row of the campaign file; [`World`] is one round of them.

mod arms;
mod calendar;
mod campaign;
mod change;
mod check;
mod detail;
mod effect;
mod event;
mod id;
mod person;
pub mod reading;
mod refusal;
mod relation;
pub mod ruleset;
mod secrecy;
mod snapshot;
mod society;
pub mod text;
mod thread;

pub use arms::*;
pub use calendar::*;
pub use campaign::*;
pub use change::*;
pub use check::*;
pub use detail::*;
pub use effect::*;
pub use event::*;
pub use id::*;
pub use person::*;
pub use refusal::*;
pub use relation::*;
pub use ruleset::{Role, Ruleset};
pub use secrecy::*;
pub use snapshot::*;
pub use society::*;
pub use thread::*;
