//! What the GM writes and keeps: notes, prose, threads, players and game sessions, and preparing in private.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use clap::{Args, Subcommand};
use serde_json::json;

use super::{Report, Result};
use crate::campaign::setup::{Command as Setup, Piece};
use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::{self, Campaign};
use crate::world::*;

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Passages of history
    #[command(subcommand)]
    Note(Note),
    /// Word an event for the chronicle, or change who knows it
    Tell(Tell),
    /// Story threads
    #[command(subcommand)]
    Thread(Threads),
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
    /// Hide whatever is added from now on from the players, until it is revealed
    Prepare {
        file: PathBuf,
        /// Stop preparing
        #[arg(long)]
        off: bool,
    },
    /// Show the players a prepared event, or all that is prepared up to this round
    Reveal { file: PathBuf, id: Option<i64> },
}

#[derive(Clone, Subcommand)]
pub enum Note {
    /// Add a passage to this round
    Add(Passage),
}

#[derive(Clone, Args)]
pub struct Passage {
    file: PathBuf,
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// A society or person
    #[arg(long, value_name = "NAME")]
    about: Option<String>,
    /// Another round than the one in play
    #[arg(long, value_name = "N")]
    round: Option<i32>,
    #[command(flatten)]
    knowers: Knowers,
}

#[derive(Clone, Args)]
pub struct Knowers {
    /// For the GM only
    #[arg(long)]
    secret: bool,
    /// For the GM and this player only. May be repeated
    #[arg(long, value_name = "PLAYER")]
    known_to: Vec<String>,
}

#[derive(Clone, Args)]
pub struct Tell {
    file: PathBuf,
    /// From `annals agenda`
    id: i64,
    #[arg(long)]
    title: Option<String>,
    /// The passage for the chronicle
    #[arg(long, allow_hyphen_values = true)]
    prose: Option<String>,
    /// What those who do not know a secret are told
    #[arg(long, allow_hyphen_values = true)]
    cover: Option<String>,
    /// auto, leading, elsewhere or omitted
    #[arg(long)]
    prominence: Option<String>,
    /// Add an incidental or reaction from the tables
    #[arg(long)]
    incidental: bool,
    /// The round in which a secret comes out
    #[arg(long, value_name = "N")]
    comes_out: Option<i32>,
    /// Known to all from the start
    #[arg(long, conflicts_with_all = ["Knowers", "comes_out"])]
    public: bool,
    #[command(flatten)]
    knowers: Knowers,
}

#[derive(Clone, Subcommand)]
pub enum Threads {
    /// Open a thread, or with a later round plan a hook
    Add(Passage),
    /// List the open threads
    List { file: PathBuf },
    /// Tie a thread off
    Close { file: PathBuf, id: i64 },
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
            Self::Note(Note::Add(note)) => execute(&note.file, |campaign| {
                let (about, round, secrecy) = note.read(campaign)?;
                Ok(Telling::AddNote { text: note.text.clone(), about, round, secrecy }.into())
            }),
            Self::Tell(tell) => execute(&tell.file.clone(), |campaign| tell.read(campaign)),
            Self::Thread(Threads::Add(thread)) => execute(&thread.file, |campaign| {
                let (about, round, secrecy) = thread.read(campaign)?;
                Ok(Telling::AddThread { text: thread.text.clone(), about, round, secrecy }.into())
            }),
            Self::Thread(Threads::List { file }) => {
                let world = Campaign::open(&file)?.world()?;
                let about = |thread: &Thread| thread.about.map(|subject| world.name(subject));
                let text: Vec<_> = world.threads.iter().map(|it| format!("{}. {}", it.id, it.text)).collect();
                let json = world.threads.iter().map(|it| json!({"id": it.id, "text": it.text, "about": about(it)}));
                Ok(Report::new(text.join("\n"), json!({"threads": json.collect::<Vec<_>>()})))
            }
            Self::Thread(Threads::Close { file, id }) => {
                execute(&file, |_| Ok(Telling::CloseThread(Id::new(id), true).into()))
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
            Self::Prepare { file, off } => execute(&file, |_| Ok(Setup::Prepare(!off).into())),
            Self::Reveal { file, id } => execute(&file, |_| {
                Ok(Setup::Reveal(id.map_or(Piece::Everything, |id| Piece::Event(Id::new(id)))).into())
            }),
        }
    }
}

fn execute(file: &Path, command: impl FnOnce(&Campaign) -> Result<campaign::Command>) -> Result<Report> {
    let mut campaign = Campaign::open(file)?;
    let command = command(&campaign)?;
    let receipt = campaign.execute(command)?;
    let mut report = Report::done(&receipt);
    if let Some(event) = receipt.event() {
        report.json["id"] = json!(event.id);
    }
    Ok(report)
}

impl Knowers {
    /// None if no flag was given.
    fn read(&self, campaign: &Campaign) -> Result<Option<Circle>> {
        let players =
            self.known_to.iter().map(|name| campaign.find_player(name)).collect::<campaign::Result<Vec<_>>>()?;
        Ok((self.secret || !players.is_empty()).then(|| Circle::of(players)))
    }
}

impl Passage {
    fn read(&self, campaign: &Campaign) -> Result<(Option<Subject>, Option<Round>, Secrecy)> {
        if self.text.trim().is_empty() {
            return Err("The text is empty. Give some words.".into());
        }
        let about = self.about.as_ref().map(|name| campaign.find_subject(name, Audience::Gm)).transpose()?;
        let circle = self.knowers.read(campaign)?.unwrap_or_default();
        Ok((about, self.round.map(Round), Secrecy { circle, ..Secrecy::PUBLIC }))
    }
}

impl Tell {
    fn read(self, campaign: &Campaign) -> Result<campaign::Command> {
        let id = Id::new(self.id);
        let event = campaign.edition(Audience::Gm)?.event(id)?;
        let mut secrecy = event.ok_or_else(|| format!("There is no event {id}. `annals agenda` lists them."))?.secrecy;
        secrecy.circle = self.knowers.read(campaign)?.or(self.public.then_some(Circle::All)).unwrap_or(secrecy.circle);
        secrecy.revealed = self.comes_out.map(Round).or(secrecy.revealed).filter(|_| secrecy.circle != Circle::All);
        let texts = [(Text::Title(id), self.title), (Text::Prose(id), self.prose), (Text::Cover(id), self.cover)];
        let mut steps: Vec<_> =
            texts.into_iter().filter_map(|(text, words)| Some(Telling::Write(text, words?))).collect();
        steps.push(Telling::SetSecrecy(id, secrecy));
        if let Some(word) = self.prominence {
            steps.push(Telling::SetProminence(id, reading::word("a prominence", &word)?));
        }
        let suggestion = self.incidental.then(|| campaign::play::Command::Suggest(id, None).into());
        Ok(campaign::Command::Batch(
            format!("tell event {id}"),
            steps.into_iter().map(Into::into).chain(suggestion).collect(),
        ))
    }
}
