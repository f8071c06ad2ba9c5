//! What the GM writes, and who may read it: notes, prose, threads, and preparing in private.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;

use super::{Hidden, Report, Result, execute};
use crate::campaign::setup::{Command as Setup, Piece};
use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::{self, Campaign};
use crate::world::{Audience, Event, Id, KnownTo, Round, Secrecy, Subject, Thread, reading};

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
    hidden: Hidden,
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
    /// The order in the player's own words
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    order: Option<String>,
    /// Your answer, which only that player reads, once the action is settled
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reply: Option<String>,
    /// What those who do not know a secret are told
    #[arg(long, allow_hyphen_values = true)]
    cover: Option<String>,
    /// Where it happened: a province or a town
    #[arg(long, value_name = "PLACE")]
    at: Option<String>,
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
    #[arg(long, conflicts_with_all = ["Hidden", "comes_out"])]
    public: bool,
    #[command(flatten)]
    hidden: Hidden,
    #[command(flatten)]
    result: HiddenResult,
}

/// Who knows how an event came out.
#[derive(Clone, Args)]
struct HiddenResult {
    /// Only the player whose order it is and the GM know the dice, the result, the changes and the passage
    #[arg(long, group = "result")]
    secret_result: bool,
    /// Only this player knows them, or with gm nobody. May be repeated
    #[arg(long, value_name = "PLAYER", group = "result")]
    result_known_to: Vec<String>,
    /// Everybody sees the effects of a secret action, but not who did it or how
    #[arg(long, group = "result")]
    public_result: bool,
    /// The result is known to whoever knows the action, as it is at first
    #[arg(long, group = "result")]
    result_as_action: bool,
    /// The round in which a secret result comes out
    #[arg(long, value_name = "N", conflicts_with_all = ["public_result", "result_as_action"])]
    result_comes_out: Option<i32>,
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
            Self::Prepare { file, off } => execute(&file, |_| Ok(Setup::Prepare(!off).into())),
            Self::Reveal { file, id } => execute(&file, |_| {
                Ok(Setup::Reveal(id.map_or(Piece::Everything, |id| Piece::Event(Id::new(id)))).into())
            }),
        }
    }
}

impl Passage {
    fn read(&self, campaign: &Campaign) -> Result<(Option<Subject>, Option<Round>, Secrecy)> {
        if self.text.trim().is_empty() {
            return Err("The text is empty. Give some words.".into());
        }
        let about = self.about.as_ref().map(|name| campaign.find_subject(name, Audience::Gm)).transpose()?;
        Ok((about, self.round.map(Round), self.hidden.read(campaign)?))
    }
}

impl HiddenResult {
    /// None if no flag was given.
    fn read(self, campaign: &Campaign, event: &Event) -> Result<Option<Telling>> {
        let named = self.result_known_to.iter().filter(|name| !name.eq_ignore_ascii_case("gm"));
        let players = named.map(|name| campaign.find_player(name)).collect::<campaign::Result<Vec<_>>>()?;
        let chosen = if self.result_as_action {
            return Ok(Some(Telling::SetResultSecrecy(event.id, None)));
        } else if self.public_result {
            Some(Secrecy::PUBLIC)
        } else if self.secret_result {
            let world = campaign.world_for(Audience::Gm, Some(event.round))?;
            Some(Secrecy::among(event.sender.or_else(|| world.sender_for(event.actor()?))))
        } else {
            (!self.result_known_to.is_empty()).then(|| Secrecy::among(players))
        };
        let Some(round) = self.result_comes_out.map(Round) else {
            return Ok(chosen.map(|chosen| Telling::SetResultSecrecy(event.id, Some(chosen))));
        };
        match chosen.or(event.result_secrecy.clone().map(|held| held.0)).filter(|it| it.known_to != KnownTo::All) {
            Some(secret) => {
                Ok(Some(Telling::SetResultSecrecy(event.id, Some(Secrecy { revealed: Some(round), ..secret }))))
            }
            None => Err("Its result is no secret of its own. Add --secret-result.".into()),
        }
    }
}

impl Tell {
    fn read(self, campaign: &Campaign) -> Result<campaign::Command> {
        let id = Id::new(self.id);
        let event = campaign.edition(Audience::Gm)?.event(id)?;
        let event = event.ok_or_else(|| format!("There is no event {id}. `annals agenda` lists them."))?;
        let mut secrecy = event.secrecy.clone();
        let chosen = self.hidden.given(campaign)?.or(self.public.then_some(Secrecy::PUBLIC));
        secrecy.known_to = chosen.map_or(secrecy.known_to, |chosen| chosen.known_to);
        secrecy.revealed = self.comes_out.map(Round).or(secrecy.revealed).filter(|_| secrecy.known_to != KnownTo::All);
        let texts = [
            (Text::Title(id), self.title),
            (Text::Prose(id), self.prose),
            (Text::Cover(id), self.cover),
            (Text::Order(id), self.order),
            (Text::Reply(id), self.reply),
        ];
        let mut steps: Vec<_> =
            texts.into_iter().filter_map(|(text, words)| Some(Telling::Write(text, words?))).collect();
        steps.push(Telling::SetSecrecy(id, secrecy));
        steps.extend(self.result.read(campaign, &event)?);
        if let Some(word) = self.prominence {
            steps.push(Telling::SetProminence(id, reading::word("a prominence", &word)?));
        }
        let suggestion = self.incidental.then(|| campaign::play::Command::Suggest(id, None).into());
        let place = self.at.map(|name| campaign.find_place(&name)).transpose()?;
        let place = place.map(|place| campaign::play::Command::Locate(id, Some(place)).into());
        Ok(campaign::Command::Batch(
            format!("tell event {id}"),
            steps.into_iter().map(Into::into).chain(place).chain(suggestion).collect(),
        ))
    }
}
