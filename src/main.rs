//! Annals: the game master's desk for long campaigns of Interactive History.

mod chance;
mod chronicle;
mod clamp;
mod clio;
mod fudge;
#[cfg(feature = "gui")]
mod gui;
mod import;
mod press;
mod progress;
mod publish;
mod rules;
mod words;
mod world;

fn main() {}
