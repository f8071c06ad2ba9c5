//! The sample campaign.

use std::path::PathBuf;

use serde_json::json;

use super::{Report, Result};
use crate::campaign::Campaign;

#[derive(Clone, clap::Subcommand)]
pub enum Command {
    /// Make the sample campaign, to read and to play on
    Sample { file: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let Self::Sample { file } = self;
        let header = Campaign::create_sample(&file)?.header()?;
        let (title, round, shown) = (&header.title, header.round, file.display());
        let text = format!(
            "{title} is in round {round}, with actions to resolve.\nPlay on: annals {shown}\nRead it: annals chronicle {shown} --for players -o book.pdf"
        );
        Ok(Report::new(text, json!({"file": file.to_string_lossy(), "title": title, "round": round})))
    }
}
