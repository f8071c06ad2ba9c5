//! Writing a wiki, and reading a folder of notes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::report::with_progress;
use super::{Report, Result, tables};
use crate::campaign::{Campaign, wiki};
use crate::import::wiki::NoteFolder;
use crate::publish;
use crate::world::{Secrecy, text};

#[derive(Clone, Args)]
#[command(after_help = "Examples:
  annals wiki coast.annals --for players -o wiki
  annals import coast.annals notes FOLDER      Read a folder of notes in")]
pub struct Wiki {
    file: PathBuf,
    /// gm, players (what all of them know) or a player's name
    #[arg(long = "for", value_name = "AUDIENCE")]
    audience: String,
    /// The folder to write in. An earlier wiki there is replaced, and other files are left alone
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Also replace the pages that have been edited since Annals wrote them
    #[arg(long)]
    overwrite: bool,
}

impl Wiki {
    pub fn run(self) -> Result<Report> {
        let campaign = Campaign::open(&self.file)?.copy()?;
        let audience = campaign.find_audience(&self.audience)?;
        let wiki =
            with_progress("Writing", |it| publish::wiki::write(&campaign, audience, &self.output, self.overwrite, it))?;
        let json = json!({"folder": wiki.folder.to_string_lossy(), "pages": wiki.pages, "pictures": wiki.pictures, "removed": wiki.removed});
        Ok(Report::new(wiki.summary(), json).warn(&wiki.warnings))
    }
}

/// For a dry run, the campaign must be a copy.
pub fn import(campaign: &mut Campaign, folder: &Path, secrecy: Secrecy, dry_run: bool) -> Result<Report> {
    let folder = Arc::new(with_progress("Reading", |progress| NoteFolder::open(folder, progress))?);
    let preview = campaign.preview_notes(&folder, &secrecy)?;
    let left_out: Vec<_> = preview.left_out.iter().map(|it| format!("{} is left out. {}", it.file, it.cause)).collect();
    if preview.arrivals.is_empty() && !left_out.is_empty() {
        return Err(format!("No note can be imported.\n{}", left_out.join("\n")).into());
    }
    campaign.execute(wiki::Command::Import(folder, secrecy))?;
    let mut report = tables::tallied("Notes", &preview.tally(), dry_run);
    let pictures: usize = preview.arrivals.iter().map(|it| it.pictures).sum();
    report.text.extend((pictures > 0).then(|| format!("\nWith {}.", text::count(pictures, "picture"))));
    report.json["pictures"] = pictures.into();
    report.json["left_out"] = json!(preview.left_out);
    Ok(report.warn(&left_out).warn(&preview.warnings))
}
