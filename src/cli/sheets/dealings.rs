//! `annals effect …`, `annals relation …` and `annals treaty …`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Dated, Report, Result, execute};
use crate::campaign::relation::{Command as Dealing, NewTreaty};
use crate::campaign::society::Command as Society;
use crate::campaign::{self, Campaign};
use crate::fudge::Ladder;
use crate::world::{Audience, Duration, FactId, Id, Pair, Secrecy, Treaty, TreatyId, reading};

#[derive(Clone, Subcommand)]
pub enum Effects {
    /// Add an effect, from this round on
    #[command(group = clap::ArgGroup::new("lasts").required(true))]
    Add {
        file: PathBuf,
        /// Or a person
        society: String,
        key: String,
        /// Steps up or down
        #[arg(long, allow_negative_numbers = true, value_name = "N")]
        by: i32,
        #[arg(long, group = "lasts", value_name = "N")]
        rounds: Option<u32>,
        #[arg(long, group = "lasts")]
        permanent: bool,
        /// Why, in a few words
        #[arg(long, default_value = "", hide_default_value = true)]
        cause: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Stop an effect from this round on. `show` gives its id
    End { file: PathBuf, id: i64 },
    /// Take an effect out of the past too
    Remove { file: PathBuf, id: i64 },
}

#[derive(Clone, Subcommand)]
pub enum Relations {
    /// Set a society's relations with one or more others
    Set {
        file: PathBuf,
        society: String,
        #[arg(required = true)]
        others: Vec<String>,
        #[arg(long, allow_negative_numbers = true)]
        level: String,
        #[command(flatten)]
        when: Dated,
    },
}

#[derive(Clone, Subcommand)]
pub enum Treaties {
    /// Start a treaty or war
    Start {
        #[command(flatten)]
        parties: Parties,
        #[arg(long, default_value = "", hide_default_value = true)]
        name: String,
        /// It runs out after this many rounds
        #[arg(long, value_name = "N")]
        rounds: Option<u32>,
        /// First make peace between the two, if they are at war
        #[arg(long)]
        end_war: bool,
        #[command(flatten)]
        when: Dated,
    },
    /// Name an open treaty or war
    Name {
        #[command(flatten)]
        parties: Parties,
        #[arg(long)]
        name: String,
    },
    /// End a treaty, or make peace
    End {
        #[command(flatten)]
        parties: Parties,
        #[command(flatten)]
        when: Dated,
    },
}

#[derive(Clone, Args)]
pub struct Parties {
    file: PathBuf,
    /// alliance, pact, vassalage, sanctions, war or civil-war
    kind: String,
    /// The vassal, the attacker, or whoever lays the sanctions
    society: String,
    other: Option<String>,
}

impl Parties {
    fn read(&self, c: &Campaign) -> Result<NewTreaty> {
        let other = self.other.as_ref().map(|name| c.find_society(name)).transpose()?;
        Ok(NewTreaty::new(reading::word("a kind of treaty", &self.kind)?, c.find_society(&self.society)?, other))
    }

    /// Where a public and a secret one are both open, the one with this secrecy.
    fn open(&self, c: &Campaign, secrecy: &Secrecy) -> Result<TreatyId> {
        let NewTreaty { kind, society, other, .. } = self.read(c)?;
        let world = c.world()?;
        let missing = format!("{kind}: none is open there. `annals show` lists those that are.");
        let open = world.open_treaties().filter(|it| it.kind == kind && it.binds(society, other));
        let fit = |it: &&Treaty| (it.secrecy.known_to != secrecy.known_to, !it.secrecy.is_public(world.today));
        Ok(open.min_by_key(fit).ok_or(missing)?.id)
    }
}

impl Effects {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { file, society, key, by, rounds, cause, when, .. } => execute(&file, |c| {
                let subject = c.find_subject(&society, Audience::Gm)?;
                let attribute = c.world()?.rules.find_key(&key)?;
                let duration = rounds.map_or(Duration::Permanent, Duration::Rounds);
                Ok(Society::Impose { subject, attribute, by, duration, label: cause, when: when.read(c)? })
            }),
            Self::End { file, id } => execute(&file, |_| Ok(Society::EndEffect(Id::new(id), None))),
            Self::Remove { file, id } => execute(&file, |_| Ok(Society::Remove(FactId::Effect(Id::new(id))))),
        }
    }
}

impl Relations {
    pub fn run(self) -> Result<Report> {
        let Self::Set { file, society, others, level, when } = self;
        execute(&file, |c| {
            let society = c.find_society(&society)?;
            let level = reading::level(&level, Ladder::Level)?;
            let pairs = others.iter().map(|name| Ok((Pair::new(society, c.find_society(name)?), level)));
            Ok(Dealing::Set(pairs.collect::<campaign::Result<_>>()?, when.read(c)?))
        })
    }
}

impl Treaties {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Start { parties, name, rounds, end_war, when } => execute(&parties.file, |c| {
                let new = NewTreaty { name, rounds, when: when.read(c)?, ..parties.read(c)? };
                Ok(if end_war { Dealing::BeginInPeace(new) } else { Dealing::Begin(new) })
            }),
            Self::Name { parties, name } => {
                execute(&parties.file, |c| Ok(Dealing::Name(parties.open(c, &Secrecy::PUBLIC)?, name)))
            }
            Self::End { parties, when } => execute(&parties.file, |c| {
                let when = when.read(c)?;
                Ok(Dealing::End(parties.open(c, &when.secrecy)?, when))
            }),
        }
    }
}
