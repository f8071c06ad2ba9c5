//! `annals society …`, and what a person's subcommands share with it.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Dated, Hidden, Report, Result, changes, execute, ratings};
use crate::campaign::society::{Command as Society, NewSociety};
use crate::campaign::{self, Campaign, relation};
use crate::world::{Detail, FactId, Subject, reading};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Add a society. A name is enough
    Add {
        #[command(flatten)]
        at: Named,
        #[command(flatten)]
        sheet: Sheet,
        /// Tell of its founding in the chronicle
        #[arg(long)]
        founded: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// Change a sheet from a round on. The rolls that used an old value are listed
    Set {
        #[command(flatten)]
        at: Named,
        #[command(flatten)]
        sheet: Sheet,
        #[arg(long, conflicts_with = "passive")]
        active: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// Give it a new name from a round on, or correct the one that it has
    Rename(Rename),
    /// Let a part break away, with a copy of the sheet
    Split {
        #[command(flatten)]
        at: Named,
        part: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Take it into another, with its people and vassals
    Merge {
        #[command(flatten)]
        at: Named,
        into: String,
        /// The other gains a step of Scope
        #[arg(long)]
        grow: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// It stops rolling, and stays in the history
    Fall(Turn),
    /// A fallen society rises again
    Revive(Turn),
    /// Mark a cause for a critical juncture
    Flag {
        #[command(flatten)]
        at: Named,
        /// suppression, scandal or meddling
        kind: String,
        /// Who meddles
        #[arg(long, value_name = "SOCIETY")]
        by: Option<String>,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// Say who knows of it. With no flag, everybody does
    KnownTo(Knowers),
    /// Take it out of the history, as if it had never been
    Remove {
        #[command(flatten)]
        at: Named,
        /// Its people too
        #[arg(long)]
        with_people: bool,
    },
}

#[derive(Clone, Args)]
pub struct Named {
    pub file: PathBuf,
    pub name: String,
}

#[derive(Clone, Args)]
pub struct Turn {
    #[command(flatten)]
    at: Named,
    #[command(flatten)]
    when: Dated,
}

#[derive(Clone, Args)]
pub struct Rename {
    #[command(flatten)]
    at: Named,
    new_name: String,
    /// It was always called that: change the past, and mentions in prose
    #[arg(long, conflicts_with_all = ["secret", "known_to", "year"])]
    correct: bool,
    #[command(flatten)]
    when: Dated,
}

#[derive(Clone, Args)]
pub struct Knowers {
    #[command(flatten)]
    at: Named,
    #[command(flatten)]
    hidden: Hidden,
}

#[derive(Clone, Args)]
pub struct Sheet {
    /// Who plays it. A new name adds a player
    #[arg(long)]
    player: Option<String>,
    /// Such as power=great or wealth=-1
    #[arg(long, value_name = "KEY=LEVEL")]
    set: Vec<String>,
    /// survival, war, conquest, equilibrium, peace or knowledge
    #[arg(long)]
    orientation: Option<String>,
    /// One action fewer a round
    #[arg(long)]
    passive: bool,
    /// standing or provisional
    #[arg(long)]
    army: Option<String>,
    /// professional, mercenary, feudal, conscript, volunteer, militia or all-inclusive
    #[arg(long, value_name = "KIND")]
    troops: Option<String>,
    /// Who rules, such as "the Doge and Council"
    #[arg(long)]
    agency: Option<String>,
    /// The full name, such as "The Free City of Sele"
    #[arg(long)]
    style: Option<String>,
}

impl Sheet {
    fn details(&self) -> Result<Vec<Detail>> {
        let details = [
            self.orientation
                .as_ref()
                .map(|it| reading::word("an orientation", it))
                .transpose()?
                .map(Detail::Orientation),
            self.passive.then_some(Detail::Passive(true)),
            self.army.as_ref().map(|it| reading::word("a kind of army", it)).transpose()?.map(Detail::Army),
            self.troops.as_ref().map(|it| reading::word("a kind of troops", it)).transpose()?.map(Detail::Troops),
            self.agency.clone().map(Detail::Agency),
            self.style.clone().map(Detail::Style),
        ];
        Ok(details.into_iter().flatten().collect())
    }
}

pub type Finder = fn(&Campaign, &str) -> campaign::Result<Subject>;

const SOCIETY: Finder = |campaign, name| campaign.find_society(name).map(Into::into);

impl Rename {
    pub fn run(self, find: Finder) -> Result<Report> {
        execute(&self.at.file, |c| {
            let subject = find(c, &self.at.name)?;
            let name = self.new_name;
            let when = self.when.read(c)?;
            Ok(match self.correct {
                true => Society::Respell { subject, name, round: when.round },
                false => Society::Rename { subject, name, when },
            })
        })
    }
}

impl Knowers {
    pub fn run(self, find: Finder) -> Result<Report> {
        execute(&self.at.file, |c| Ok(Society::SetSecrecy(FactId::from(find(c, &self.at.name)?), self.hidden.read(c)?)))
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { at, sheet, founded, when } => execute(&at.file, |c| {
                let when = when.read(c)?;
                let details = sheet.details()?;
                let ratings = ratings(c, &sheet.set)?;
                let player = sheet.player;
                let round = when.round;
                let secrecy = when.secrecy;
                let new = NewSociety { player, ratings, details, round, secrecy, ..NewSociety::named(&at.name) };
                Ok(if founded || when.year.is_some() { Society::Found(new, when.year) } else { Society::Add(new) })
            }),
            Self::Set { at, sheet, active, when } => execute(&at.file, |c| {
                let mut details = sheet.details()?;
                details.extend(active.then_some(Detail::Passive(false)));
                let steps = changes(c, SOCIETY(c, &at.name)?, &sheet.set, details, sheet.player, &when.read(c)?)?;
                Ok(campaign::Command::Batch(format!("change the sheet of {}", at.name), steps))
            }),
            Self::Rename(rename) => rename.run(SOCIETY),
            Self::Split { at, part, when } => execute(&at.file, |c| {
                Ok(Society::Split { society: c.find_society(&at.name)?, name: part, when: when.read(c)? })
            }),
            Self::Merge { at, into, grow, when } => execute(&at.file, |c| {
                let (society, into) = (c.find_society(&at.name)?, c.find_society(&into)?);
                Ok(Society::Merge { society, into, grows: grow, when: when.read(c)? })
            }),
            Self::Fall(Turn { at, when }) => {
                execute(&at.file, |c| Ok(Society::Fall(c.find_society(&at.name)?, when.read(c)?)))
            }
            Self::Revive(Turn { at, when }) => {
                execute(&at.file, |c| Ok(Society::Revive(c.find_society(&at.name)?, when.read(c)?)))
            }
            Self::Flag { at, kind, by, hidden } => execute(&at.file, |c| {
                let kind = reading::word("a flag", &kind)?;
                let society = c.find_society(&at.name)?;
                let other = by.map(|name| c.find_society(&name)).transpose()?;
                Ok(relation::Command::Flag { kind, society, other, secrecy: hidden.read(c)? })
            }),
            Self::KnownTo(knowers) => knowers.run(SOCIETY),
            Self::Remove { at, with_people } => execute(&at.file, |c| {
                let id = c.find_society(&at.name)?;
                Ok(if with_people { Society::RemoveWithPeople(id) } else { Society::Remove(FactId::Society(id)) })
            }),
        }
    }
}
