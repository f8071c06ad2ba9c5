//! House rules, simulation and the odds of a roll.

use super::{Report, Result};

#[derive(Clone, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {}
    }
}

#[derive(Clone, clap::Args)]
pub struct Odds {}

impl Odds {
    pub fn run(self) -> Result<Report> {
        Err("Not built yet.".into())
    }
}
