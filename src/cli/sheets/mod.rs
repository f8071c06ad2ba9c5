//! Societies, persons, their forces and dealings, and search.

mod armies;
mod assets;
mod dealings;
mod faiths;
mod own_fields;
mod person;
mod show;
mod society;
mod wars;

pub use faiths::add_following;
pub use own_fields::add_fields;
pub use show::listed;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::{Hidden, Report, Result, report::effect_json};
use crate::campaign::{self, Campaign, society::When};
use crate::edition::Edition;
use crate::fudge::Level;
use crate::world::{AttrKey, Audience, Detail, Refusal, Round, Secrecy, SocietyId, Subject, World, Year, reading};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Add a society, change its sheet, or record a turn in its course
    #[command(subcommand)]
    Society(society::Command),
    /// Add a person or organisation, change their sheet, or record a turn in their life
    #[command(subcommand)]
    Person(person::Command),
    /// Add, end or remove an improvement or regression
    #[command(subcommand)]
    Effect(dealings::Effects),
    /// Set the relations between societies
    #[command(subcommand)]
    Relation(dealings::Relations),
    /// Start, name or end a treaty or war
    #[command(subcommand)]
    Treaty(dealings::Treaties),
    /// Begin, join, leave, show or end a war of any number of societies
    #[command(subcommand)]
    War(wars::Command),
    /// Add, list or end a standing bonus, such as forts or a trade post
    #[command(subcommand)]
    Asset(assets::Command),
    /// Raise, change, list or disband armies and fleets
    #[command(subcommand)]
    Army(armies::Command),
    /// Found, spread, split, list or show faiths and movements
    #[command(subcommand)]
    Faith(faiths::Command),
    /// Set or list fields of your own, such as Motto, on a society, person or article
    #[command(subcommand)]
    Field(own_fields::Command),
    /// Show the world, or one society's or person's sheet
    Show {
        file: PathBuf,
        name: Option<String>,
        /// As it stood in this round
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
    /// Search all names and prose, whatever the letter case and accents
    Search {
        file: PathBuf,
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
        /// At most this many hits
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Society(command) => command.run(),
            Self::Person(command) => command.run(),
            Self::Effect(command) => command.run(),
            Self::Relation(command) => command.run(),
            Self::Treaty(command) => command.run(),
            Self::War(command) => command.run(),
            Self::Asset(command) => command.run(),
            Self::Army(command) => command.run(),
            Self::Faith(command) => command.run(),
            Self::Field(command) => command.run(),
            Self::Show { file, name, round, audience } => {
                super::report::read(&file, &audience, |edition| show::show(edition, name, round.map(Round)))
            }
            Self::Search { file, text, audience, limit } => {
                super::report::read(&file, &audience, |edition| show::search(edition, &text, limit))
            }
        }
    }
}

#[derive(Clone, Args)]
pub struct Dated {
    /// In this round rather than the one in play
    #[arg(long, value_name = "N")]
    round: Option<i32>,
    /// In this very year
    #[arg(long, allow_hyphen_values = true)]
    year: Option<String>,
    #[command(flatten)]
    hidden: Hidden,
}

impl Dated {
    pub fn read(&self, campaign: &Campaign) -> Result<When> {
        Ok(When {
            round: self.round.map(Round),
            year: year(campaign, &self.year)?,
            secrecy: self.hidden.read(campaign)?,
        })
    }
}

/// The arguments of a list of what societies have.
#[derive(Clone, Args)]
pub struct Listing {
    file: PathBuf,
    society: Option<String>,
    /// As things stood in this round
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
    round: Option<i32>,
    /// gm, players or a player's name
    #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
    audience: String,
}

impl Listing {
    fn report(self, make: impl FnOnce(&World, &[SocietyId]) -> Report) -> Result<Report> {
        self.report_from(|_, world, societies| Ok(make(world, societies)))
    }

    fn report_from(self, make: impl FnOnce(&Edition, &World, &[SocietyId]) -> Result<Report>) -> Result<Report> {
        super::report::read(&self.file, &self.audience, |edition| {
            let world = edition.world(self.round.map_or(edition.today(), Round))?;
            let societies = match &self.society {
                Some(name) => vec![edition.find_society(name)??],
                None => world.societies.iter().map(|society| society.id).collect(),
            };
            make(edition, &world, &societies)
        })
    }
}

pub fn secret_note(world: &World, secrecy: &Secrecy) -> &'static str {
    if secrecy.is_secret(world.today) { " (secret)" } else { "" }
}

fn year(campaign: &Campaign, typed: &Option<String>) -> Result<Option<Year>> {
    let calendar = campaign.header()?.calendar;
    Ok(typed.as_ref().map(|year| reading::year(year, &calendar)).transpose()?)
}

/// From `power=great` and the like.
fn ratings(campaign: &Campaign, typed: &[String]) -> Result<Vec<(AttrKey, Level)>> {
    let rules = campaign.world()?.rules.clone();
    let rating = |pair: &String| -> Result<_> {
        let lacking =
            || Refusal::new(format!("“{pair}” gives no level."), "Write it as KEY=LEVEL, such as power=great.");
        let (key, level) = pair.split_once('=').ok_or_else(lacking)?;
        let key = rules.find_key(key)?;
        let level = reading::level(level, rules.ladder_of(&key))?;
        Ok((key, level))
    };
    typed.iter().map(rating).collect()
}

/// The commands that change a sheet, as one step.
fn changes(
    campaign: &Campaign,
    subject: Subject,
    set: &[String],
    details: Vec<Detail>,
    player: Option<String>,
    when: &When,
) -> Result<Vec<campaign::Command>> {
    use campaign::society::Command::{Play, Rate, SetDetail};
    let rated = ratings(campaign, set)?.into_iter();
    let rated = rated.map(|(attribute, level)| Rate { subject, attribute, level, when: when.clone() });
    let described = details.into_iter().map(|detail| SetDetail { subject, detail, when: when.clone() });
    let played = player.map(|name| Some(name).filter(|name| !name.eq_ignore_ascii_case("gm")));
    let played = played.map(|player| Play { subject, player, when: when.clone() });
    Ok(rated.chain(described).chain(played).map(Into::into).collect())
}

fn execute<C: Into<campaign::Command>>(file: &Path, command: impl FnOnce(&Campaign) -> Result<C>) -> Result<Report> {
    let mut campaign = Campaign::open(file)?;
    let command = command(&campaign)?;
    let receipt = campaign.execute(command)?;
    let mut report = Report::done(&receipt);
    let world = campaign.world()?;
    if let Some(subject) = receipt.subject() {
        report.json["name"] = json!(campaign.edition(Audience::Gm)?.name_in(subject, Round::LAST)?);
    }
    report.json["effects"] = receipt.effects.iter().map(|effect| effect_json(&world, effect)).collect();
    let outdated = receipt.outdated.iter().map(|roll| {
        json!({"id": roll.event, "round": roll.round, "roll": roll.roll, "attribute": roll.used.attribute,
               "used": roll.used.value, "now": roll.now})
    });
    report.json["outdated_rolls"] = outdated.collect();
    if receipt.outdated.len() > 1 {
        report.text.extend(receipt.outdated.iter().map(|roll| format!("\n  {roll}.")));
    }
    Ok(report)
}
