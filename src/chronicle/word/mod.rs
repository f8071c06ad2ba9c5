//! The third stage: sentences, through `templates/`.

pub mod aftermath;
pub mod chapter;
pub mod faiths;
mod heading;
pub mod linking;
pub mod lives;
pub mod main_clause;
pub mod narrator;
pub mod numbers;
pub mod page;
pub mod passage;
pub mod places;
pub mod prose;
pub mod remarks;
pub mod render_event;
pub mod retelling;
pub mod routine;
pub mod secrets;
pub mod sequence;
pub mod templates;
pub mod titles;
pub mod typed;
pub mod vignette;
pub mod voice;
pub mod war_story;
pub mod wars;
pub mod works;
