//! Checks, dumps and backups.

use super::{Report, Result};

#[derive(Clone, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {}
    }
}
