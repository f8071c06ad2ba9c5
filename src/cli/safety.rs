//! Checks, dumps, copies and backups.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::{Value, json};

use super::{Report, Result};
use crate::campaign::safety::{self, Backup, Backups, Occasion, Restored};
use crate::campaign::{self, Campaign};
use crate::world::{Refusal, text};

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
            Self::Check { file } => match Campaign::peek(&file)?.damage()?.as_slice() {
                [] => Ok(Report::new(format!("{} is sound.", file.display()), json!({"sound": true}))),
                found => {
                    Err(format!("{} is damaged:\n  {}\n{}", file.display(), found.join("\n  "), offer(&file)).into())
                }
            },
            Self::Dump { file } => {
                let dump = Campaign::peek(&file)?.dump()?;
                Ok(Report::new(row_by_row(&dump), dump))
            }
            Self::Load { file, dump } => {
                let header = Campaign::load(&file, &read_dump(&dump)?)?.header()?;
                let text = format!("{} is in {}, at round {}.", header.title, file.display(), header.round);
                Ok(Report::new(
                    text,
                    json!({"file": file.to_string_lossy(), "title": header.title, "round": header.round}),
                ))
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
        "round": glance.map(|glance| glance.round),
    });
    (format!("{number:>3}  {:<18}  {:<23}  {holds}", backup.when(), backup.occasion), json)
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
    let (count, when, file) = (text::count(backups.len(), "backup"), newest.when(), file.display());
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

fn read_dump(path: &Path) -> Result<Value> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::copy(&mut std::io::stdin(), &mut bytes).map(|_| bytes)
    } else {
        fs::read(path)
    };
    let bytes = read.map_err(|error| format!("{} cannot be read: {error}.", path.display()))?;
    // PowerShell saves what a program prints as UTF-16.
    let (text, _, faulty) = encoding_rs::UTF_8.decode(&bytes);
    let cause = match serde_json::from_str(&text) {
        Ok(dump) if !faulty => return Ok(dump),
        Ok(_) => "it is not in UTF-8".into(),
        Err(error) => error.to_string(),
    };
    Err(format!("{} is not a dump in JSON: {cause}. Make one with `annals dump`.", path.display()).into())
}
