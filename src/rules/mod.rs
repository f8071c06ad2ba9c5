//! The decisions of Interactive History, as pure functions of a [`World`](crate::world::World).
//!
//! An event goes through these steps, and the GM may edit it between any two:
//!
//! 1. It is made by [`action`], [`disaster`], [`happening`], [`drafts`] or [`junctures_due`].
//!    [`objections`] warns about an action, which counts against an [`allowance`].
//! 2. [`sum`] gives its skill, task and modifiers, and [`offers`] the modifiers that could be added.
//! 3. [`verdict`] reads the dice, or [`decree`] takes the GM's word.
//! 4. [`propose`] turns the verdict into changes, from the row that [`reading`] names. [`roll`] does steps 3 and 4.
//! 5. [`warnings`] says where the changes, as edited, part from the rules.
//!
//! [`army`] sums an army, [`reminders`] lists what is easily forgotten, and [`clashes`] where the world is at odds with itself.

mod action;
mod aid;
mod asset;
mod conflict;
mod drift;
mod events;
pub mod faith;
mod juncture;
pub mod land;
mod military;
mod project;
mod proposal;
mod reason;
mod reminder;
mod roll;
mod sense;
mod stakes;
#[cfg(test)]
mod tests;
mod war;
mod warning;

pub use action::*;
pub use aid::*;
pub use asset::*;
pub use conflict::{new_agency, new_name};
pub use events::*;
pub use juncture::*;
pub use military::*;
pub use project::*;
pub use proposal::*;
pub use reason::*;
pub use reminder::*;
pub use roll::*;
pub use sense::*;
pub use stakes::has_room;
pub use war::*;
pub use warning::*;
