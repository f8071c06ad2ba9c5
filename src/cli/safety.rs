//! Checks, dumps, copies and backups.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::{Value, json};

use super::terminal::harmless_json;
use super::{Report, Result};
use crate::campaign::safety::{self, Audit, Backup, Backups, Occasion, Restored};
use crate::campaign::{self, Campaign};
use crate::files;
use crate::world::{Refusal, text};

/// Of a dump. The largest campaign that is mostly pictures comes to a little less.
const MOST_MEGABYTES: usize = 1_500;

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Look for damage, and exit with 0 if there is none
    Check { file: PathBuf },
    /// Print the whole campaign as JSON, without the undo log
    Dump { file: PathBuf },
    /// Make a new campaign from a dump
    Load {
        file: PathBuf,
        /// What `annals dump` printed, or - for standard input
        dump: PathBuf,
    },
    /// List, take and restore backups
    #[command(subcommand)]
    Backups(Backing),
}

#[derive(Clone, Subcommand)]
pub enum Backing {
    /// List a campaign's backups, the newest first
    List { file: PathBuf },
    /// Take a backup now. It is never thinned away
    Take { file: PathBuf },
    /// Go back to a backup, as one undo step. A file that is damaged is left alone, and a new one made beside it
    Restore {
        file: PathBuf,
        /// Its number in the list: 1 is the newest
        number: usize,
        /// Write it to this new file, and leave the campaign as it is
        #[arg(long, value_name = "FILE")]
        to: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Check { file } => {
                let Audit { faults, doubts } = Campaign::peek(&file)?.audit()?;
                if !faults.is_empty() {
                    let name = file.display();
                    let faults = faults.join("\n  ");
                    return Err(format!("{name} is damaged:\n  {faults}\n{}", offer(&file)).into());
                }
                let text = format!("{} is sound.", file.display());
                Ok(Report::new(text, json!({"sound": true})).warn(&as_warnings(doubts)))
            }
            Self::Dump { file } => {
                let dump = Campaign::peek(&file)?.dump()?;
                Ok(Report::new(harmless_json(&row_by_row(&dump)), dump))
            }
            Self::Load { file, dump } => {
                let (campaign, doubts) = Campaign::from_dump(&file, &read_dump(&dump)?)?;
                let header = campaign.header()?;
                let text = format!("{} is in {}, at round {}.", header.title, file.display(), header.round);
                Ok(Report::new(
                    text,
                    json!({"file": file.to_string_lossy(), "title": header.title, "round": header.round}),
                )
                .warn(&as_warnings(doubts)))
            }
            Self::Backups(command) => command.run(),
        }
    }
}

impl Backing {
    fn run(self) -> Result<Report> {
        match self {
            Self::List { file } => {
                let backups = Backups::of(&file);
                let (mut lines, listed): (Vec<_>, Vec<_>) = backups.list().iter().zip(1..).map(describe).unzip();
                lines.push(format!("{} in {}", text::count(listed.len(), "backup"), backups.folder().display()));
                Ok(Report::new(
                    lines.join("\n"),
                    json!({"folder": backups.folder().to_string_lossy(), "backups": listed}),
                ))
            }
            Self::Take { file } => {
                let backup = Campaign::open(&file)?.backup(Occasion::Request).take()?;
                Ok(Report::new(format!("Backed up to {}", backup.path.display()), describe((&backup, 1)).1))
            }
            Self::Restore { file, number, to } => {
                let list = Backups::of(&file).list();
                let absent = || Refusal::new(format!("There is no backup {number}."), offer(&file));
                let backup = list.get(number.wrapping_sub(1)).ok_or_else(absent)?;
                let restored = match to {
                    Some(to) => safety::restore_to(&to, backup).map(|()| Restored::Beside(to))?,
                    None => safety::recover(&file, backup)?,
                };
                let (path, outcome, more) = match restored {
                    Restored::InPlace => (file, "is restored in", " `annals undo` takes that back."),
                    Restored::Already => (file, "is the same as", " Nothing changed."),
                    Restored::Beside(path) => (path, "is restored in", ""),
                };
                let text = format!("The backup of {} {outcome} {}.{more}", backup.when(), path.display());
                Ok(Report::new(text, json!({"file": path.to_string_lossy(), "taken": backup.taken})))
            }
        }
    }
}

fn as_warnings(doubts: Vec<String>) -> Vec<String> {
    doubts.iter().map(|doubt| format!("No command would take this, but it does no damage: {doubt}.")).collect()
}

fn describe((backup, number): (&Backup, usize)) -> (String, Value) {
    let glance = backup.glance();
    let holds = glance.as_ref().map_or("unreadable".into(), |glance| {
        let step = glance.last_step.as_ref().map_or(String::new(), |step| format!(", after “{step}”"));
        format!("{}, round {}{step}", glance.title, glance.round)
    });
    let json = json!({
        "number": number,
        "file": backup.path.to_string_lossy(),
        "taken": backup.taken,
        "occasion": backup.occasion,
        "original": backup.original.as_ref().map(|path| path.to_string_lossy()),
        "round": glance.map(|glance| glance.round),
    });
    let source = backup.source().map_or(String::new(), |source| format!(" ({source})"));
    (format!("{number:>3}  {:<18}  {:<23}  {holds}{source}", backup.when(), backup.occasion), json)
}

/// The backup at the close of a round. The round is closed even if it fails, so a failure is only a warning.
pub fn after_round(campaign: &Campaign) -> Vec<String> {
    campaign.backup_after_round().and_then(|due| due.take().err()).iter().map(ToString::to_string).collect()
}

/// Adds to the error of a file that will not open whether it has backups.
pub fn with_offer(error: Box<dyn std::error::Error>) -> Box<dyn std::error::Error> {
    match error.downcast_ref().and_then(campaign::Error::unopened) {
        Some(file) if !Backups::of(file).list().is_empty() => format!("{error} {}", offer(file)).into(),
        _ => error,
    }
}

fn offer(file: &Path) -> String {
    let backups = Backups::of(file).list();
    let Some(newest) = backups.first() else { return "It has no backups on this computer.".into() };
    let count = text::count(backups.len(), "backup");
    let when = newest.when();
    let file = file.display();
    format!(
        "It has {count}, the newest of {when}: see `annals backups list {file}` and `annals backups restore {file} 1`."
    )
}

/// A row to a line, so that two dumps can be compared with diff.
fn row_by_row(dump: &Value) -> String {
    let table = |(name, rows): (&String, &Value)| {
        let rows: Vec<_> = rows.as_array().into_iter().flatten().map(|row| format!("\n    {row}")).collect();
        format!("\n  {}: [{}{}]", json!(name), rows.join(","), if rows.is_empty() { "" } else { "\n  " })
    };
    let tables: Vec<_> = dump["tables"].as_object().into_iter().flatten().map(table).collect();
    format!(
        "{{\"application\": {}, \"format\": {}, \"tables\": {{{}\n}}}}",
        dump["application"],
        dump["format"],
        tables.join(",")
    )
}

fn read_dump(path: &Path) -> Result<String> {
    let read = if path == Path::new("-") {
        files::read_within(std::io::stdin(), MOST_MEGABYTES)
    } else {
        File::open(path).and_then(|file| files::read_within(file, MOST_MEGABYTES))
    };
    let bytes = read.map_err(|error| format!("{} cannot be read: {error}.", path.display()))?;
    // PowerShell saves what a program prints as UTF-16.
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into()),
        _ => Err(format!("{} is not a dump: it is not in UTF-8. Make one with `annals dump`.", path.display()).into()),
    }
}
