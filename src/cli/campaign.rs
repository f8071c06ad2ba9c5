//! Starting a campaign; its players, game sessions and calendar; and undo.

use std::path::PathBuf;

use chrono::NaiveDate;
use clap::Subcommand;
use serde_json::json;

use super::{Report, Result, execute};
use crate::campaign::setup::Command as Setup;
use crate::campaign::{Campaign, Founding};
use crate::world::{Audience, Calendar, Header, Year, reading};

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
    /// Make the sample campaign, to read and to play on
    Sample { file: PathBuf },
    /// Players
    #[command(subcommand)]
    Player(Players),
    /// Game nights
    #[command(subcommand)]
    Session(Sessions),
    /// Change the length of rounds from now on, or the era labels
    Calendar {
        file: PathBuf,
        #[arg(long, value_name = "N")]
        years_per_round: Option<u32>,
        /// The label of years before 1, such as BC
        #[arg(long, value_name = "LABEL")]
        before: Option<String>,
        /// The label of later years, such as AD
        #[arg(long, value_name = "LABEL")]
        after: Option<String>,
    },
    /// Take back the last step
    Undo { file: PathBuf },
    /// Repeat the step last taken back
    Redo { file: PathBuf },
}

#[derive(Clone, Subcommand)]
pub enum Players {
    /// Add a player
    Add { file: PathBuf, name: String },
    /// Rename a player
    Rename { file: PathBuf, name: String, new_name: String },
    /// Remove a player. What they played becomes non-player
    Remove { file: PathBuf, name: String },
}

#[derive(Clone, Subcommand)]
pub enum Sessions {
    /// Start a game session, which restores Redraw points and ends preparing
    Start {
        file: PathBuf,
        /// Such as 2031-03-14; today if left out
        #[arg(long)]
        date: Option<NaiveDate>,
    },
    /// List the game sessions
    List { file: PathBuf },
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
            Self::Sample { file } => {
                let Header { title, round, .. } = Campaign::create_sample(&file)?.header()?;
                let shown = file.display().to_string();
                let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
                let text = format!(
                    "{title} is in round {round}, with actions to resolve.\nPlay on: annals {shown}\n\
                     Read it: annals chronicle {shown} --for players -o book.pdf"
                );
                Ok(Report::new(text, json!({"file": file.to_string_lossy(), "title": title, "round": round})))
            }
            Self::Player(Players::Add { file, name }) => execute(&file, |_| Ok(Setup::AddPlayer(name).into())),
            Self::Player(Players::Rename { file, name, new_name }) => {
                execute(&file, |campaign| Ok(Setup::RenamePlayer(campaign.find_player(&name)?, new_name).into()))
            }
            Self::Player(Players::Remove { file, name }) => {
                execute(&file, |campaign| Ok(Setup::RemovePlayer(campaign.find_player(&name)?).into()))
            }
            Self::Session(Sessions::Start { file, date }) => execute(&file, |_| {
                Ok(Setup::StartSession(date.unwrap_or_else(|| chrono::Local::now().date_naive())).into())
            }),
            Self::Session(Sessions::List { file }) => {
                let sessions = Campaign::open(&file)?.edition(Audience::Gm)?.sessions()?;
                let text: Vec<_> =
                    sessions.iter().map(|it| format!("{}  round {}  {}", it.date, it.round, it.notes)).collect();
                let json = sessions.iter().map(|it| json!({"date": it.date, "round": it.round, "notes": it.notes}));
                Ok(Report::new(text.join("\n"), json!({"sessions": json.collect::<Vec<_>>()})))
            }
            Self::Calendar { file, years_per_round, before, after } => execute(&file, |campaign| {
                let Header { mut calendar, round, .. } = campaign.header()?;
                years_per_round.into_iter().for_each(|years| calendar.set_pace(round, years));
                (calendar.before, calendar.after) =
                    (before.unwrap_or(calendar.before), after.unwrap_or(calendar.after));
                Ok(Setup::SetCalendar(calendar).into())
            }),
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
