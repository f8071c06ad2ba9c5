//! What a subcommand has to say, in words and in JSON, and how far a long one has come.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Value, json};

use super::terminal::{complain, harmless, harmless_json};
use crate::campaign::{Campaign, Command, Receipt};
use crate::edition::Edition;
use crate::progress::Progress;
use crate::world::{Audience, Effect, Subject, World};

pub struct Report {
    pub text: String,
    /// An object. The warnings are added to it.
    pub json: Value,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn new(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), json, warnings: Vec::new() }
    }

    /// For a command with nothing to tell but that it is done.
    pub fn done(receipt: &Receipt) -> Self {
        let text = if receipt.changed { format!("Done: {}.", receipt.name) } else { "Nothing changed.".into() };
        Self::new(text, json!({"step": receipt.name, "changed": receipt.changed})).warn(&receipt.warnings)
    }

    pub fn wrote(file: &Path) -> Self {
        Self::new(format!("Wrote {}.", file.display()), json!({"file": file.to_string_lossy()}))
    }

    /// Only the GM is given ids, which betray how many secrets came before.
    pub fn for_audience(mut self, audience: Audience) -> Self {
        fn strip(json: &mut Value) {
            match json {
                Value::Object(entries) => {
                    entries.shift_remove("id");
                    entries.values_mut().for_each(strip);
                }
                Value::Array(entries) => entries.iter_mut().for_each(strip),
                _ => {}
            }
        }
        if audience != Audience::Gm {
            strip(&mut self.json);
        }
        self
    }

    pub fn warn(mut self, warnings: &[String]) -> Self {
        self.warnings.extend_from_slice(warnings);
        self
    }
}

/// Runs one command, and reports that it is done.
pub fn execute(file: &Path, command: impl FnOnce(&Campaign) -> super::Result<Command>) -> super::Result<Report> {
    let mut campaign = Campaign::open(file)?;
    let command = command(&campaign)?;
    let receipt = campaign.execute(command)?;
    let mut report = Report::done(&receipt);
    if let Some(event) = receipt.event() {
        report.json["id"] = json!(event.id);
    }
    Ok(report)
}

/// Makes a report for `--for`, from nothing but that audience's edition.
pub fn read(
    file: &Path,
    audience: &str,
    report: impl FnOnce(&Edition) -> super::Result<Report>,
) -> super::Result<Report> {
    let campaign = Campaign::open(file)?;
    let edition = campaign.edition(campaign.find_audience(audience)?)?;
    Ok(report(&edition)?.for_audience(edition.audience()))
}

/// An entry of `effects`.
pub fn effect_json(world: &World, effect: &Effect) -> Value {
    json!({
        "id": effect.id,
        "society": world.home(effect.subject).map(|society| world.name(society)),
        "person": effect.subject.person().map(|person| world.name(Subject::from(person))),
        "attribute": effect.attribute,
        "by": effect.by,
        "first_round": effect.first_round,
        "last_round": effect.last_round,
        "cause": effect.label,
    })
}

/// Runs long work under a progress bar, which shows only on a terminal.
pub fn with_progress<T>(doing: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let (finished, waiting) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let watched = progress.clone();
        scope.spawn(move || {
            let style = indicatif::ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
            let bar = indicatif::ProgressBar::new(1000).with_message(doing);
            let bar = bar.with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()));
            while waiting.recv_timeout(Duration::from_millis(150)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                bar.set_position((watched.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work(&progress)
    })
}

pub(super) fn print(outcome: super::Result<Report>, as_json: bool) -> ExitCode {
    let failed = outcome.is_err();
    let Report { text, mut json, warnings } = outcome.unwrap_or_else(|error| {
        complain(&error);
        Report::new("", json!({"error": error.to_string()}))
    });
    warnings.iter().for_each(|warning| eprintln!("warning: {}", harmless(warning)));
    json["warnings"] = warnings.into();
    let output = if as_json { harmless_json(&format!("{json:#}")) } else { harmless(&text) };
    let written = if output.is_empty() { Ok(()) } else { writeln!(io::stdout().lock(), "{}", output.trim_end()) };
    match written {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            complain(format!("Cannot write the output: {error}."));
            ExitCode::FAILURE
        }
        _ if failed => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}
