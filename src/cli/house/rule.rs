//! `annals rule`: look up, change, save and load a campaign's rules.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Report, Result};
use crate::campaign::{Campaign, house};
use crate::words::Words;
use crate::world::ruleset::{Edit, Origin, Setting};
use crate::world::{Ruleset, text};

#[derive(Clone, clap::Subcommand)]
pub enum Command {
    /// List the settings, each marked as the game's, our ruling or a house rule
    Show {
        file: PathBuf,
        /// One setting, or the start of some keys, such as presets.raid
        key: Option<String>,
        /// Only what differs from the standard rules
        #[arg(long)]
        house: bool,
    },
    /// Change a setting, from this round on
    #[command(after_help = "Examples:\n  annals rule set coast.annals expected-result on\n  \
                            annals rule set coast.annals presets.taxation.task hard")]
    Set {
        file: PathBuf,
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Add an attribute, humanity, preset, ability, disaster or non-player event
    Add {
        file: PathBuf,
        /// attribute, humanity, preset, ability, disaster or event
        table: String,
        name: String,
    },
    /// Remove a row, such as abilities.guru. Attributes, humanities and presets are retired
    Remove { file: PathBuf, key: String },
    /// Write the rules to a TOML file
    Save { file: PathBuf, ruleset: PathBuf },
    /// Play by the rules of a TOML file, from this round on
    Load { file: PathBuf, ruleset: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let execute = |file: &Path, command: house::Command| Ok(Report::done(&Campaign::open(file)?.execute(command)?));
        let edit = |file: &Path, edit| execute(file, house::Command::Edit(edit));
        match self {
            Self::Show { file, key, house } => show(&Campaign::open(&file)?.world()?.rules, key.as_deref(), house),
            Self::Set { file, key, value } => edit(&file, Edit::Set { key, value }),
            Self::Add { file, table, name } => edit(&file, Edit::Add { table, name }),
            Self::Remove { file, key } => edit(&file, Edit::Remove { key }),
            Self::Load { file, ruleset } => execute(&file, house::Command::load(&ruleset)?),
            Self::Save { file, ruleset } => {
                Campaign::open(&file)?.save_rules(&ruleset)?;
                Ok(Report::wrote(&ruleset))
            }
        }
    }
}

fn show(rules: &Ruleset, key: Option<&str>, only_house: bool) -> Result<Report> {
    let mut settings = rules.settings().all();
    if let Some(key) = key {
        if key.starts_with("lore.") {
            let words = rules.words(key)?;
            return Ok(Report::new(&words, json!({"key": key, "words": words.lines().collect::<Vec<_>>()})));
        }
        let stem = format!("{}.", text::fold(key.trim_end_matches('.')));
        settings.retain(|setting| setting.key.starts_with(&stem));
        if settings.is_empty() {
            settings.push(rules.settings().find(key)?);
        }
    }
    settings.retain(|setting| !only_house || setting.origin == Origin::House);
    let width = settings.iter().map(|setting| setting.key.chars().count()).max().unwrap_or(0);
    let line = |Setting { key, value, origin, .. }: &Setting| format!("{key:<width$}  {:<6}  {value}", origin.key());
    let entry = |Setting { key, value, origin, standard, field, .. }: &Setting| json!({"key": key, "label": field.label, "value": value, "standard": standard, "origin": origin});
    let text = match settings.as_slice() {
        [] => "There are no house rules here.".into(),
        _ => settings.iter().map(line).collect::<Vec<_>>().join("\n"),
    };
    Ok(Report::new(text, json!({"settings": settings.iter().map(entry).collect::<Vec<_>>()})))
}
