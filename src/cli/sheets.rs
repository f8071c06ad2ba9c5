//! Societies, persons, relations and search.

use super::{Report, Result};

#[derive(Clone, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {}
    }
}
