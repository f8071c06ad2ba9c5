//! `annals war …`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::{Dated, Listing, Report, Result, execute, secret_note};
use crate::campaign::Campaign;
use crate::campaign::relation::{Command as Dealing, NewTreaty};
use crate::campaign::war::Command as War;
use crate::cli::report::read;
use crate::edition::past::{WarCourse, WarStep};
use crate::world::{Audience, Round, Side, SocietyId, Treaty, TreatyKind, World, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Begin a war, with no roll
    Start {
        file: PathBuf,
        attacker: String,
        defender: String,
        #[arg(long, default_value = "", hide_default_value = true)]
        name: String,
        /// What it is fought over, such as "the salt toll"
        #[arg(long, default_value = "", hide_default_value = true, value_name = "WORDS")]
        cause: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Put a society on one side of a war
    #[command(group = clap::ArgGroup::new("side").required(true))]
    Join {
        #[command(flatten)]
        war: Meant,
        society: String,
        /// On the side of this society
        #[arg(long, group = "side", value_name = "SOCIETY")]
        with: Option<String>,
        /// On the side that opposes this society
        #[arg(long, group = "side", value_name = "SOCIETY")]
        against: Option<String>,
        #[command(flatten)]
        when: Dated,
    },
    /// Take a society out of a war that goes on without it
    Leave {
        #[command(flatten)]
        war: Meant,
        society: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Give a war its name
    Name {
        #[command(flatten)]
        war: Meant,
        name: String,
    },
    /// Say what a war is fought over
    Cause {
        #[command(flatten)]
        war: Meant,
        words: String,
    },
    /// Make the one peace that ends a war for all
    End {
        #[command(flatten)]
        war: Meant,
        #[command(flatten)]
        when: Dated,
    },
    /// Show a war's sides, cause and course
    Show {
        #[command(flatten)]
        war: Meant,
        /// As it stood in this round
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
    /// List every war that there has been, or those of one society
    List(Listing),
}

#[derive(Clone, Args)]
pub struct Meant {
    file: PathBuf,
    /// Its name, a society that is in it, or two as in "Varn v Sele"
    war: String,
}

impl Meant {
    fn find(&self, campaign: &Campaign, round: Option<Round>) -> Result<Treaty> {
        let edition = campaign.edition(Audience::Gm)?;
        Ok(edition.find_war(&self.war, round.unwrap_or(edition.today()))??)
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Start { file, attacker, defender, name, cause, when } => execute(&file, |c| {
                let war = NewTreaty::new(TreatyKind::War, c.find_society(&attacker)?, Some(c.find_society(&defender)?));
                Ok(Dealing::Begin(NewTreaty { name, grounds: cause, when: when.read(c)?, ..war }))
            }),
            Self::Join { war, society, with, against, when } => execute(&war.file, |c| {
                let when = when.read(c)?;
                let war = war.find(c, when.round)?;
                let opposes = against.is_some();
                let party = with.or(against).unwrap_or_default();
                let theirs = war.side_of(c.find_society(&party)?);
                let theirs = theirs.ok_or(format!("{party} is on neither side. `annals war show` lists who is."))?;
                let side = if opposes { theirs.opposite() } else { theirs };
                Ok(War::Join { war: war.id, society: c.find_society(&society)?, side, when })
            }),
            Self::Leave { war, society, when } => execute(&war.file, |c| {
                let when = when.read(c)?;
                Ok(War::Leave { war: war.find(c, when.round)?.id, society: c.find_society(&society)?, when })
            }),
            Self::Name { war, name } => execute(&war.file, |c| Ok(Dealing::Name(war.find(c, None)?.id, name))),
            Self::Cause { war, words } => execute(&war.file, |c| Ok(War::SetGrounds(war.find(c, None)?.id, words))),
            Self::End { war, when } => execute(&war.file, |c| {
                let when = when.read(c)?;
                Ok(Dealing::End(war.find(c, when.round)?.id, when))
            }),
            Self::Show { war, round, audience } => read(&war.file, &audience, |edition| {
                let world = edition.world(round.map_or(edition.today(), Round))?;
                Ok(course(&world, &edition.war_course(edition.find_war(&war.war, world.round)??, &world)?))
            }),
            Self::List(listing) => listing.report_from(|edition, world, societies| {
                let mut wars = edition.wars(world.round)?;
                wars.retain(|war| societies.iter().any(|society| war.has_involved(*society)));
                let lines: Vec<_> = wars.iter().map(|war| heading(world, war)).collect();
                let json = json!({"wars": Value::from_iter(wars.iter().map(|war| war_json(world, war)))});
                Ok(Report::new(if wars.is_empty() { "No wars.".into() } else { lines.join("\n") }, json))
            }),
        }
    }
}

fn heading(world: &World, war: &Treaty) -> String {
    format!("{}, {}{}", war.describe(world), war.years(world), secret_note(world, &war.secrecy))
}

pub fn sides_json(world: &World, war: &Treaty) -> [Value; 2] {
    Side::BOTH.map(|side| war.side(side).into_iter().map(|society| world.name(society)).collect())
}

fn war_json(world: &World, war: &Treaty) -> Value {
    let [attackers, defenders] = sides_json(world, war);
    json!({
        "name": war.name, "attackers": attackers, "defenders": defenders, "open": war.is_open(world.round),
        "cause": Some(&war.grounds).filter(|words| !words.is_empty()), "first_round": war.first_round,
        "last_round": war.last_round, "secret": war.secrecy.is_secret(world.today),
    })
}

fn course(world: &World, WarCourse { war, cause, stake, steps }: &WarCourse) -> Report {
    let mut lines = vec![heading(world, war)];
    lines.extend(cause.iter().map(|cause| format!("Cause: {cause}")));
    let has_left = |society: &SocietyId| !war.involves(*society);
    for side in Side::BOTH {
        let gone = text::list(war.ever_on(side).into_iter().filter(has_left).map(|it| text::running(world.name(it))));
        let gone = if gone.is_empty() { gone } else { format!(" (formerly {gone})") };
        lines.push(format!("{side}: {}{gone}", war.side_names(side, world)));
    }
    let changes = |step: &WarStep| step.changes.iter().map(|(_, words)| words.clone()).collect::<Vec<_>>();
    lines.extend((!steps.is_empty()).then(|| "\nCourse".into()));
    for step in steps {
        let words: Vec<_> = [step.deed.clone()].into_iter().filter(|it| !it.is_empty()).chain(changes(step)).collect();
        let years = world.calendar.years(step.event.round);
        let secret = secret_note(world, &step.event.secrecy);
        lines.push(format!("  {years}  {}{secret}", words.join(". ")));
    }
    let step_json = |step: &WarStep| {
        let event = &step.event;
        json!({
            "id": event.id, "round": event.round, "battle": step.is_battle, "title": world.headline(event),
            "actor": event.society.map(|id| world.name(id)), "target": event.target.map(|id| world.name(id)),
            "result": event.verdict.as_ref().map(|verdict| verdict.outcome.to_string()), "changes": changes(step),
        })
    };
    let mut json = war_json(world, war);
    json["cause"] = json!(cause);
    json["stake"] = json!(stake.map(|place| world.place_name(place)));
    json["course"] = steps.iter().map(step_json).collect();
    Report::new(lines.join("\n"), json)
}
