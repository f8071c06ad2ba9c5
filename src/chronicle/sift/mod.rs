//! The first stage: what happened in an edition, why, and how much it mattered.

pub mod ages;
pub mod catalogue;
pub mod faiths;
pub mod fortunes;
pub mod grounds;
pub mod realms;
pub mod reckoning;
pub mod record;
pub mod reigns;
pub mod remarks;
pub mod setting;
pub mod stories;
pub mod story_kind;
pub mod tales;
pub mod wars;
