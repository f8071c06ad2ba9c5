//! Scenes without the window.

mod play;
mod quick;
mod sheet;
mod show;

use std::path::PathBuf;

use clap::{Args, Subcommand};
pub use quick::Odds;

use super::{Hidden, Report, Result};
use crate::campaign::Campaign;
use crate::campaign::scene::{Command as Do, Ending, Entrant, Mark, Setup};
use crate::clamp::Seat;
use crate::edition::Edition;
use crate::words::Words;
use crate::world::{Audience, EventId, Id, Status, TraitKind, reading, text};

const EXAMPLES: &str = "\
Examples:
  annals scene start coast.annals Nico Ysolde --title \"The lazaret\" --place \"in the fever ward\"
  annals scene play coast.annals --intent \"slip out with the ledger\" --cards 10S
  annals scene play coast.annals bounce
  annals scene play coast.annals
  annals scene play coast.annals --telling \"The guards are waiting at the boat.\"
  annals scene end coast.annals --mark \"Ysolde:wound:A burnt hand\"";

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Play a personal scene with cards
    #[command(subcommand, after_help = EXAMPLES)]
    Scene(SceneCommand),
    /// Draw three keywords, or a check, outside any scene
    Draw(quick::Draw),
}

#[derive(Clone, Subcommand)]
pub enum SceneCommand {
    /// Start a scene, with its characters in the order of play
    Start {
        file: PathBuf,
        #[arg(required = true, value_name = "PERSON")]
        cast: Vec<String>,
        #[arg(long, default_value = "")]
        title: String,
        /// Once for everybody, or once for each in order
        #[arg(long)]
        place: Vec<String>,
        /// Once for everybody, or once for each in order
        #[arg(long)]
        aim: Vec<String>,
        /// Who starts, in place of the lot
        #[arg(long, value_name = "PERSON")]
        first: Option<String>,
        /// The action that the scene may sway
        #[arg(long = "event", value_name = "ID")]
        action: Option<i64>,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Take a step of the turn
    Play(play::Play),
    /// Bring somebody into the scene
    Join {
        #[command(flatten)]
        which: Which,
        person: String,
        #[arg(long, default_value = "")]
        place: String,
        #[arg(long, default_value = "")]
        aim: String,
    },
    /// End the scene, or replace its ending
    End {
        #[command(flatten)]
        which: Which,
        /// A lasting change. KIND is trait, bond, wound, secret or special
        #[arg(long, value_name = "PERSON:KIND:TEXT")]
        mark: Vec<String>,
        /// +1 or -1 on the linked action
        #[arg(long, default_value = "0", allow_hyphen_values = true, value_name = "N")]
        modifier: String,
        /// The action to link to, if the scene did not begin with it
        #[arg(long = "event", value_name = "ID")]
        action: Option<i64>,
        /// Flag a scandal there
        #[arg(long, value_name = "SOCIETY")]
        scandal: Option<String>,
    },
    /// Take back the ending, and play on
    Resume(Which),
    /// Strike the scene from history, with its points
    Abandon(Which),
    /// Show the story so far, and the steps that are open
    Show {
        #[command(flatten)]
        which: Which,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
    /// List the scenes
    List { file: PathBuf },
    /// Show or change a person's ranks and points
    Sheet(sheet::Sheet),
}

#[derive(Clone, Args)]
pub struct Which {
    file: PathBuf,
    /// The latest scene in play, or else the latest of all, unless given
    #[arg(long, value_name = "ID")]
    scene: Option<i64>,
}

impl Which {
    fn open(&self) -> Result<(Campaign, EventId)> {
        let campaign = Campaign::open(&self.file)?;
        let id = self.among(&campaign.edition(Audience::Gm)?)?;
        Ok((campaign, id))
    }

    fn among(&self, edition: &Edition) -> Result<EventId> {
        if let Some(id) = self.scene {
            return Ok(Id::new(id));
        }
        let scenes = edition.scene_events(None)?;
        let latest = scenes.iter().rfind(|scene| scene.status == Status::Declared).or(scenes.last());
        Ok(latest.ok_or("There is no scene. Start one with “annals scene start”.")?.id)
    }

    fn execute(&self, command: impl FnOnce(&Campaign, EventId) -> Result<Do>) -> Result<Report> {
        let (mut campaign, id) = self.open()?;
        let receipt = campaign.execute(command(&campaign, id)?)?;
        Ok(show::for_gm(&campaign, id)?.warn(&receipt.warnings))
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Scene(command) => command.run(),
            Self::Draw(draw) => draw.run(),
        }
    }
}

impl SceneCommand {
    fn run(self) -> Result<Report> {
        match self {
            Self::Start { file, cast, title, place, aim, first, action, hidden } => {
                let mut campaign = Campaign::open(&file)?;
                let places = for_each("place", place, cast.len())?;
                let aims = for_each("aim", aim, cast.len())?;
                let entrant = |(name, (place, aim)): (&String, _)| {
                    Ok(Entrant { person: campaign.find_person(name)?, place, aim })
                };
                let cast = cast.iter().zip(places.into_iter().zip(aims)).map(entrant).collect::<Result<Vec<_>>>()?;
                let first = first.map(|name| campaign.find_person(&name)).transpose()?;
                let first = first.map(|first| Seat(cast.iter().take_while(|entrant| entrant.person != first).count()));
                let secrecy = hidden.given(&campaign)?;
                let receipt =
                    campaign.execute(Do::Begin(Setup { title, cast, first, action: action.map(Id::new), secrecy }))?;
                let id = receipt.event().map(|event| event.id).unwrap_or_default();
                Ok(show::for_gm(&campaign, id)?.warn(&receipt.warnings))
            }
            Self::Play(play) => play.run(),
            Self::Join { which, person, place, aim } => which.execute(|campaign, id| {
                Ok(Do::Join(id, Entrant { person: campaign.find_person(&person)?, place, aim }))
            }),
            Self::End { which, mark, modifier, action, scandal } => which.execute(|campaign, id| {
                let ending = Ending {
                    marks: mark.iter().map(|typed| read_mark(campaign, typed)).collect::<Result<_>>()?,
                    action: action.map(Id::new),
                    modifier: reading::integer("a modifier", &modifier)?,
                    scandal: scandal.map(|name| campaign.find_society(&name)).transpose()?,
                };
                Ok(Do::End(id, ending))
            }),
            Self::Resume(which) => which.execute(|_, id| Ok(Do::Resume(id))),
            Self::Abandon(which) => which.execute(|_, id| Ok(Do::Abandon(id))),
            Self::Show { which, audience } => {
                let campaign = Campaign::open(&which.file)?;
                let edition = campaign.edition(campaign.find_audience(&audience)?)?;
                let id = which.among(&edition)?;
                if edition.audience() == Audience::Gm {
                    show::for_gm(&campaign, id)
                } else {
                    show::report(&edition, id)
                }
            }
            Self::List { file } => show::list(&Campaign::open(&file)?),
            Self::Sheet(sheet) => sheet.run(),
        }
    }
}

/// A flag's values, one for each character.
fn for_each(flag: &str, values: Vec<String>, cast: usize) -> Result<Vec<String>> {
    match values.len() {
        0 | 1 => Ok(vec![values.concat(); cast]),
        given if given == cast => Ok(values),
        given => Err(format!(
            "--{flag} is given {given} times for {}. Give it once for all, or once for each.",
            text::count(cast, "character")
        )
        .into()),
    }
}

fn read_mark(campaign: &Campaign, typed: &str) -> Result<Mark> {
    let [person, kind, name] = typed.splitn(3, ':').collect::<Vec<_>>()[..] else {
        return Err(
            format!("{} is not a lasting change. Write it as Nico:wound:A burnt hand.", text::quoted(typed)).into()
        );
    };
    let known = TraitKind::from_word(kind).filter(|kind| Mark::KINDS.contains(kind));
    let keys = Mark::KINDS.iter().map(|kind| kind.key());
    let kind = known.ok_or_else(|| reading::unknown("a kind of lasting change", kind, keys))?;
    Ok(Mark::new(campaign.find_person(person)?, kind, name))
}
