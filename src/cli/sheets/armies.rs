//! `annals army …`.

use clap::Subcommand;
use serde_json::{Value, json};

use super::assets::Owned;
use super::{Dated, Listing, Report, Result, execute, secret_note};
use crate::campaign::advice;
use crate::campaign::forces::Command as Forces;
use crate::fudge::Ladder;
use crate::world::{Formation, Refusal, SocietySheet, Strength, World, reading};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Raise a further army or fleet
    Add {
        #[command(flatten)]
        army: Owned,
        /// A word such as good, or a number up to 100 either way
        #[arg(long, allow_hyphen_values = true, value_name = "LEVEL")]
        force: String,
        /// A word such as big, or a number
        #[arg(long, allow_hyphen_values = true, value_name = "LEVEL")]
        size: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Change an army from this round on. The name "main" sets the main army outright
    #[command(group = clap::ArgGroup::new("numbers").required(true).multiple(true))]
    Set {
        #[command(flatten)]
        army: Owned,
        #[arg(long, group = "numbers", allow_hyphen_values = true, value_name = "LEVEL")]
        force: Option<String>,
        #[arg(long, group = "numbers", allow_hyphen_values = true, value_name = "LEVEL")]
        size: Option<String>,
        /// For the main army: go back to the numbers from the table
        #[arg(long, group = "numbers", conflicts_with_all = ["force", "size"])]
        table: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// End an army from this round on
    Disband {
        #[command(flatten)]
        army: Owned,
        #[command(flatten)]
        when: Dated,
    },
    /// Take an army out of the past too
    Remove(Owned),
    /// List the armies of all societies, or of one, as they would fight
    List(Listing),
}

/// Force and Size may lie beyond the ladder, where only a number will do.
fn number(typed: &str, ladder: Ladder) -> std::result::Result<i32, Refusal> {
    reading::integer("a level", typed).or_else(|_| reading::level(typed, ladder).map(|level| level.value()))
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { army: Owned { file, society, name }, force, size, when } => execute(&file, |c| {
                let strength = Strength { force: number(&force, Ladder::Level)?, size: number(&size, Ladder::Scope)? };
                Ok(Forces::Raise { society: c.find_society(&society)?, name, strength, when: when.read(c)? })
            }),
            Self::Set { army: Owned { file, society, name }, force, size, table, when } => execute(&file, |c| {
                let society = c.find_society(&society)?;
                let when = when.read(c)?;
                let force = force.map(|typed| number(&typed, Ladder::Level)).transpose()?;
                let size = size.map(|typed| number(&typed, Ladder::Scope)).transpose()?;
                match table {
                    false => Ok(Forces::SetArmy { society, name, force, size, when }),
                    true if Formation::is_main(&name) => Ok(Forces::UseTable(society, when)),
                    true => Err("The table gives only the main army. Give --force or --size.".into()),
                }
            }),
            Self::Disband { army: Owned { file, society, name }, when } => {
                execute(&file, |c| Ok(Forces::Disband(c.find_society(&society)?, name, when.read(c)?)))
            }
            Self::Remove(Owned { file, society, name }) => {
                execute(&file, |c| Ok(Forces::RemoveArmy(c.find_society(&society)?, name)))
            }
            Self::List(listing) => listing.report(|world, societies| {
                let (mut lines, mut entries) = (Vec::new(), Vec::new());
                for sheet in societies.iter().filter_map(|id| world.society(*id)).filter(|sheet| !sheet.fallen) {
                    for army in [None].into_iter().chain(world.formations_of(sheet.id).into_iter().map(Some)) {
                        lines.push(format!("{}: {}", sheet.name, army_line(world, sheet, army)));
                        entries.push(army_json(world, sheet, army));
                    }
                }
                Report::new(lines.join("\n"), json!({"armies": entries}))
            }),
        }
    }
}

pub fn army_line(world: &World, society: &SocietySheet, army: Option<&Formation>) -> String {
    let secret = army.map_or("", |it| secret_note(world, &it.secrecy));
    format!("{}, {}{secret}", army.map_or("Main army", |it| &it.name), advice::army(world, society, army).strength())
}

pub fn army_json(world: &World, society: &SocietySheet, army: Option<&Formation>) -> Value {
    let Strength { force, size } = advice::army(world, society, army).strength();
    json!({
        "name": army.map_or(Formation::MAIN, |it| &it.name), "society": society.name, "main": army.is_none(),
        "force": force, "size": size, "secret": army.is_some_and(|it| it.secrecy.is_secret(world.today)),
    })
}
