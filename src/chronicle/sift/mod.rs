//! The first stage: what happened in an edition, and how much it mattered.

pub mod fortunes;
pub mod record;
pub mod setting;
pub mod story_kind;
