//! Starting a campaign, its frame and its words, and undo.

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;

use super::{Report, Result};
use crate::campaign::{Campaign, Founding};
use crate::world::*;

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Start a campaign, in round 1
    New {
        file: PathBuf,
        #[arg(long)]
        title: String,
        /// Such as 401, -63 or "63 BC"
        #[arg(long, default_value = "1", allow_hyphen_values = true, value_name = "YEAR")]
        start_year: String,
        #[arg(long, default_value_t = 10, value_name = "N")]
        years_per_round: u32,
        /// 1 BC is followed by AD 1
        #[arg(long)]
        no_year_zero: bool,
        /// The same seed gives the same dice
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Take back the last step
    Undo { file: PathBuf },
    /// Repeat the step last taken back
    Redo { file: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::New { file, title, start_year, years_per_round, no_year_zero, seed } => {
                let mut calendar = Calendar::new(Year(1), years_per_round, !no_year_zero);
                calendar.start = reading::year(&start_year, &calendar)?;
                let header = Campaign::create(&file, Founding { title, calendar, seed })?.header()?;
                let text = format!("{} starts with round 1, {}.", header.title, header.calendar.years(header.round));
                Ok(Report::new(
                    text,
                    json!({"file": file.to_string_lossy(), "title": header.title, "seed": header.seed}),
                ))
            }
            Self::Undo { file } => {
                let step = Campaign::open(&file)?.undo()?;
                Ok(Report::new(format!("Undone: {step}."), json!({"step": step})))
            }
            Self::Redo { file } => {
                let step = Campaign::open(&file)?.redo()?;
                Ok(Report::new(format!("Redone: {step}."), json!({"step": step})))
            }
        }
    }
}
