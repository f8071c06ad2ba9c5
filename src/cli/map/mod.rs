//! The map: making it, reading it, and the GM's word on its provinces.

mod draw;
mod make;

use clap::Subcommand;

use super::{Report, Result};

#[derive(Clone, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Make(make::Command),
    #[command(flatten)]
    Draw(draw::Command),
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Make(command) => command.run(),
            Self::Draw(command) => command.run(),
        }
    }
}
