//! Playing a round: events, junctures, actions and phases.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::declare::Declare;
use super::listing::listing;
use super::{Report, Result};
use crate::campaign::forces::Command as Forces;
use crate::campaign::play::{Blow, Command as Play, Settlement};
use crate::campaign::{self, Campaign, Receipt, advice};
use crate::world::{Audience, Header, Id, Round, reading};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Roll and accept this round's disasters, non-player events and drift
    Events {
        file: PathBuf,
        /// Leave them as drafts, to resolve, reroll or void one by one
        #[arg(long)]
        draft: bool,
    },
    /// Strike a society with a disaster, and resolve it
    Disaster {
        file: PathBuf,
        society: String,
        /// Such as epidemic or famine; drawn by weight if left out
        #[arg(long)]
        kind: Option<String>,
        #[command(flatten)]
        say: Say,
    },
    /// Resolve or dismiss a critical juncture
    Juncture {
        file: PathBuf,
        society: String,
        /// The other society in an external juncture. Both roll; real dice count for both
        #[arg(long, value_name = "SOCIETY")]
        target: Option<String>,
        #[arg(long, conflicts_with = "Say")]
        dismiss: bool,
        #[command(flatten)]
        say: Say,
    },
    /// Declare an action
    Declare(Box<Declare>),
    /// Roll an action and accept what comes of it
    Resolve {
        file: PathBuf,
        id: i64,
        /// Take an asset of this name, which a long project offers in place of a permanent step
        #[arg(long, value_name = "NAME")]
        asset: Option<String>,
        #[command(flatten)]
        say: Say,
    },
    /// Say that an action's condition did not come. Its slots stay spent
    Lapse { file: PathBuf, id: i64 },
    /// Roll an event again, or draw another draft in its place
    Reroll { file: PathBuf, id: i64 },
    /// Void an action or event, and take back its effects
    Void { file: PathBuf, id: i64 },
    /// Take a settled or voided event back to where it can be resolved
    Reopen { file: PathBuf, id: i64 },
    /// Put actions in the order of play
    Reorder {
        file: PathBuf,
        #[arg(required = true, num_args = 2..)]
        ids: Vec<i64>,
    },
    /// List a round's events and actions, with their ids
    Agenda {
        file: PathBuf,
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
    /// Go on to the next phase or round. Rolls nothing, and warns of what is left undone
    Advance {
        file: PathBuf,
        /// Close the round, whatever the phase
        #[arg(long)]
        round: bool,
        /// Go back a phase instead
        #[arg(long, conflicts_with = "round")]
        back: bool,
    },
}

#[derive(Clone, Args)]
pub struct Say {
    /// Real dice: four faces ("+ + - 0") or their sum
    #[arg(long, allow_hyphen_values = true)]
    dice: Option<String>,
    /// Override the result, such as "great success"
    #[arg(long)]
    result: Option<String>,
    /// How long the effects last, in place of the table's range
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Take a permanent step
    #[arg(long)]
    permanent: bool,
}

impl Say {
    fn read(self) -> Result<Settlement> {
        let outcome = self.result.map(|result| reading::word("a result", &result)).transpose()?;
        let dice = self.dice.map(|dice| dice.parse()).transpose()?;
        Ok(Settlement { dice, outcome, rounds: self.rounds, permanent: self.permanent })
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Events { file, draft } => {
                let mut campaign = Campaign::open(&file)?;
                let name = format!("roll the events of round {}", campaign.header()?.round);
                let steps = [Play::Draft].into_iter().chain((!draft).then_some(Play::AcceptDrafts));
                let receipt = campaign.execute(campaign::Command::Batch(name, steps.map(Into::into).collect()))?;
                Ok(listing(&*campaign.world()?, &receipt.events, &receipt.effects).warn(&receipt.warnings))
            }
            Self::Disaster { file, society, kind, say } => play(&file, |campaign| {
                Ok(Play::StrikeAndSettle(campaign.find_society(&society)?, Blow::Disaster(kind), say.read()?))
            }),
            Self::Juncture { file, society, target, dismiss, say } => play(&file, |campaign| {
                let society = campaign.find_society(&society)?;
                let other = target.map(|it| campaign.find_society(&it)).transpose()?;
                match campaign.juncture_due(society, other)? {
                    _ if !dismiss => Ok(Play::StrikeAndSettle(society, Blow::Juncture(other), say.read()?)),
                    Some(due) => Ok(Play::Dismiss(due)),
                    None => Err("No such juncture is due. `annals show` lists those that are.".into()),
                }
            }),
            Self::Declare(declare) => play(&declare.file.clone(), |campaign| declare.read(campaign).map(Play::Declare)),
            Self::Resolve { file, id, asset: None, say } => play(&file, |_| Ok(Play::Settle(Id::new(id), say.read()?))),
            Self::Resolve { file, id, asset: Some(name), say } => play(&file, |_| {
                let steps =
                    vec![Play::Settle(Id::new(id), say.read()?).into(), Forces::Endow(Id::new(id), name).into()];
                Ok(campaign::Command::Batch(format!("resolve event {id}"), steps))
            }),
            Self::Lapse { file, id } => play(&file, |_| Ok(Play::Lapse(Id::new(id)))),
            Self::Reroll { file, id } => play(&file, |_| Ok(Play::Reroll(Id::new(id)))),
            Self::Void { file, id } => play(&file, |_| Ok(Play::Void(Id::new(id)))),
            Self::Reopen { file, id } => play(&file, |_| Ok(Play::Reopen(Id::new(id)))),
            Self::Reorder { file, ids } => play(&file, |_| Ok(Play::Reorder(ids.into_iter().map(Id::new).collect()))),
            Self::Agenda { file, round, audience } => super::report::read(&file, &audience, |edition| {
                let world = edition.world(round.map_or(edition.today(), Round))?;
                let effects =
                    world.societies.iter().map(|it| &it.values).chain(world.persons.iter().map(|it| &it.values));
                let effects: Vec<_> = effects.flat_map(|it| it.effects.iter().chain(&it.coming)).cloned().collect();
                Ok(listing(&world, &world.events, &effects).warn(&advice::circles(&world)))
            }),
            Self::Advance { file, round, back } => advance(&file, round, back),
        }
    }
}

/// Runs one command, and reports its event.
fn play<C: Into<campaign::Command>>(file: &Path, command: impl FnOnce(&Campaign) -> Result<C>) -> Result<Report> {
    let mut campaign = Campaign::open(file)?;
    let command = command(&campaign)?;
    let receipt: Receipt = campaign.execute(command)?;
    let Some(event) = receipt.event() else { return Ok(Report::done(&receipt)) };
    let mut report = listing(&*campaign.world_for(Audience::Gm, Some(event.round))?, &receipt.events, &receipt.effects);
    let mut events = report.json["events"].as_array().cloned().unwrap_or_default();
    report.json = events.remove(0);
    if !events.is_empty() {
        report.json["others"] = events.into();
    }
    Ok(report.warn(&receipt.warnings))
}

fn advance(file: &Path, whole_round: bool, back: bool) -> Result<Report> {
    let mut campaign = Campaign::open(file)?;
    let phase = campaign.header()?.phase;
    let mut receipt = campaign.execute(match back {
        true => phase.previous().map_or(Play::ReopenRound, Play::GoTo),
        false => phase.next().filter(|_| !whole_round).map_or(Play::CloseRound, Play::GoTo),
    })?;
    receipt.warnings.extend(super::safety::after_round(&campaign));
    let Header { round, phase, calendar, .. } = campaign.header()?;
    let (first_year, last_year) = (calendar.first_year(round), calendar.last_year(round));
    let json = json!({"round": round, "phase": phase, "first_year": first_year, "last_year": last_year});
    Ok(Report::new(format!("Round {round} ({}): {phase}.", calendar.years(round)), json).warn(&receipt.warnings))
}
