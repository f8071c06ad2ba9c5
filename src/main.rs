//! Annals: the game master's desk for long campaigns of Interactive History.

// Much of the engine is there for the window alone.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod atlas;
#[cfg(feature = "bench")]
mod bench;
mod campaign;
mod chance;
mod chronicle;
mod clamp;
mod cli;
mod clio;
mod cores;
mod edition;
mod files;
mod fudge;
mod geography;
#[cfg(feature = "gui")]
mod gui;
mod import;
mod picture;
mod press;
mod progress;
mod publish;
mod rules;
mod store;
#[cfg(test)]
mod tests;
mod words;
mod world;

use std::process::ExitCode;

#[cfg(feature = "gui")]
use gui::run as window;

/// Of the program, its fonts and its libraries, in Markdown. `packaging/licences.py` writes it.
const LICENCES: &str = include_str!("../data/licences.md");

fn main() -> ExitCode {
    #[cfg(feature = "bench")]
    if let Some(code) = bench::run_if_asked() {
        return code;
    }
    match cli::run() {
        cli::Request::Done(code) => code,
        cli::Request::Window(campaign) => match window(campaign) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                cli::complain(error);
                ExitCode::FAILURE
            }
        },
    }
}

#[cfg(not(feature = "gui"))]
fn window(_campaign: Option<std::path::PathBuf>) -> Result<(), &'static str> {
    Err("This build has no window. `annals --help` lists the subcommands.")
}
