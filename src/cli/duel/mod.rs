//! Playing a duel without the window.

mod odds;
mod show;
mod start;

use std::path::PathBuf;

pub use odds::Odds;
use serde_json::json;

use super::{Report, Result};
use crate::campaign::duel::{self, Text};
use crate::campaign::{self, Campaign};
use crate::clio::{Illegal, Solver};
use crate::edition::Edition;
use crate::edition::duel::DuelSheet;
use crate::world::{Audience, Id, Refusal, reading};

#[derive(Clone, clap::Subcommand)]
pub enum Command {
    /// Play a CLIO duel
    #[command(subcommand)]
    Duel(Duel),
}

#[derive(Clone, clap::Subcommand)]
pub enum Duel {
    /// Set a duel up and make the opening roll
    Start(Box<start::Start>),
    /// Show the dice, the story so far, the legal moves and the odds
    Show {
        #[command(flatten)]
        which: Which,
        /// gm, players or a player's name
        #[arg(long = "for", value_name = "AUDIENCE", default_value = "gm")]
        audience: String,
    },
    /// Make a move. The app then plays any seats that it holds
    Move {
        #[command(flatten)]
        which: Which,
        /// "take 4 with 2+2 [from nemesis]", "reroll 3", "offer 2", accept, decline, pass, "concede [SEAT]", or "app"
        /// for the app's choice
        #[arg(required = true, value_name = "MOVE")]
        words: Vec<String>,
        /// Real dice for those that the move rolls, such as "3 5"
        #[arg(long, value_name = "FACES")]
        dice: Option<String>,
        /// What happens in the story
        #[arg(long, value_name = "TEXT")]
        detail: Option<String>,
    },
    /// Write the detail of an earlier move, or a closing detail
    Detail {
        #[command(flatten)]
        which: Which,
        /// The move's number
        number: u32,
        text: String,
    },
    /// Let the app play every seat to the end
    Finish(Which),
    /// End a duel by decree, or change how it ended
    Decide {
        #[command(flatten)]
        which: Which,
        /// victory, defeat, victory-at-a-price or ruin
        outcome: String,
    },
    /// Leave a mark on the hero's sheet
    Mark {
        #[command(flatten)]
        which: Which,
        text: String,
    },
    /// Strike a duel out, with its modifier, threads and marks
    Remove(Which),
    /// List the duels, those in play first
    List { file: PathBuf },
}

#[derive(Clone, clap::Args)]
pub struct Which {
    file: PathBuf,
    /// The duel's id [default: the one in play, or else the latest]
    #[arg(long, value_name = "ID")]
    duel: Option<i64>,
}

impl Which {
    fn find(&self, edition: &Edition) -> Result<DuelSheet> {
        let sheet = match self.duel {
            Some(id) => edition.duel(Id::new(id))?,
            None => edition.latest_duels(100)?.into_iter().next(),
        };
        let missing = || match self.duel {
            Some(id) => Refusal::new(format!("There is no duel {id}."), "“annals duel list” gives the ids."),
            None => Refusal::new("There has been no duel yet.", "Begin one with “annals duel start”."),
        };
        Ok(sheet.ok_or_else(missing)?)
    }

    /// Runs a command on the duel, and shows how it then stands.
    fn change<C: Into<campaign::Command>>(&self, command: impl FnOnce(&DuelSheet) -> Result<C>) -> Result<Report> {
        let mut campaign = Campaign::open(&self.file)?;
        let sheet = self.find(&campaign.edition(Audience::Gm)?)?;
        let receipt = campaign.execute(command(&sheet)?)?;
        Ok(show::report(&campaign.duel(sheet.event.id)?, Audience::Gm).warn(&receipt.warnings))
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let Self::Duel(command) = self;
        match command {
            Duel::Start(start) => start.run(),
            Duel::Show { which, audience } => super::report::read(&which.file, &audience, |edition| {
                Ok(show::report(&which.find(edition)?, edition.audience()))
            }),
            Duel::Move { which, words, dice, detail } => {
                which.change(|sheet| make_move(sheet, &words.join(" "), dice, detail.unwrap_or_default()))
            }
            Duel::Detail { which, number, text } => {
                which.change(|sheet| Ok(duel::Command::Write(sheet.event.id, Text::Detail(number), text)))
            }
            Duel::Finish(which) => which.change(|sheet| Ok(duel::Command::PlayOut(sheet.event.id))),
            Duel::Decide { which, outcome } => {
                which.change(|sheet| Ok(duel::Command::Decree(sheet.event.id, reading::word("an outcome", &outcome)?)))
            }
            Duel::Mark { which, text } => which.change(|sheet| Ok(duel::Command::Mark(sheet.event.id, text))),
            Duel::Remove(which) => {
                let mut campaign = Campaign::open(&which.file)?;
                let sheet = which.find(&campaign.edition(Audience::Gm)?)?;
                Ok(Report::done(&campaign.execute(duel::Command::Remove(sheet.event.id))?))
            }
            Duel::List { file } => {
                let sheets = Campaign::open(&file)?.latest_duels(u32::MAX)?;
                let lines: Vec<_> = sheets.iter().map(show::headline).collect();
                let text = if lines.is_empty() { "There has been no duel yet.".into() } else { lines.join("\n") };
                Ok(Report::new(text, json!({"duels": sheets.iter().map(show::summary).collect::<Vec<_>>()})))
            }
        }
    }
}

fn make_move(sheet: &DuelSheet, typed: &str, dice: Option<String>, detail: String) -> Result<campaign::Command> {
    let duel = sheet.event.id;
    let game = sheet.duel.game;
    let play = if typed.trim().eq_ignore_ascii_case("app") {
        let solver = &mut Solver::default();
        let own = sheet.duel.apps_move(solver);
        own.or_else(|| solver.next_move(&game, |seat| seat == game.to_act())).ok_or(Illegal::Over)?
    } else {
        game.read_move(typed)?
    };
    game.check(play)?;
    let rolled = dice.map(|typed| game.sides.read(&typed, play.rolls())).transpose()?;
    let commands = [duel::Command::Play { duel, play, rolled, detail }, duel::Command::Continue(duel)];
    Ok(campaign::Command::Batch(format!("{} {play}", sheet.name(game.mover(play))), commands.map(Into::into).into()))
}
