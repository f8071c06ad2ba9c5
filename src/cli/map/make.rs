use clap::Subcommand;

use crate::cli::{Report, Result};

#[derive(Clone, Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {}
    }
}
