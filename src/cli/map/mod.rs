//! The map: making it, reading it, and the GM's word on its provinces.

mod draw;
mod edit;
mod make;
mod show;

use std::path::PathBuf;

use clap::Subcommand;

use super::{Report, Result, report};
use crate::world::Round;

#[derive(Clone, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Make(make::Command),
    /// List the provinces, with their holders and neighbours
    Show {
        file: PathBuf,
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
    #[command(flatten)]
    Edit(edit::Command),
    #[command(flatten)]
    Draw(draw::Command),
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Make(command) => command.run(),
            Self::Show { file, round, audience } => {
                report::read(&file, &audience, |edition| show::show(edition, round.map(Round)))
            }
            Self::Edit(command) => command.run(),
            Self::Draw(command) => command.run(),
        }
    }
}
