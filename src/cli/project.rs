//! `annals project`: the works of several rounds that are open, and what can be done to one as a whole.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::{Value, json};

use super::{Report, Result, execute, report};
use crate::campaign::Campaign;
use crate::campaign::play::{Command as Play, Steering};
use crate::world::{Audience, Id, Project, ProjectId, Round, World, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// List those that are under way or paused
    List {
        file: PathBuf,
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
    /// Stop work on one for now. A part that has not been rolled gives its slots back
    Pause {
        file: PathBuf,
        /// Its title, or the id of any of its parts
        project: String,
    },
    /// Take one up again after it was paused or given up
    Resume {
        file: PathBuf,
        /// Its title, or the id of any of its parts
        project: String,
        /// Hand it to another society, person or organisation
        #[arg(long, value_name = "NAME")]
        actor: Option<String>,
    },
    /// Give one more rounds
    Lengthen {
        file: PathBuf,
        /// Its title, or the id of any of its parts
        project: String,
        /// Below zero it is shortened
        #[arg(long, default_value_t = 1, value_name = "N", allow_hyphen_values = true)]
        by: i32,
    },
    /// End one with nothing gained
    GiveUp {
        file: PathBuf,
        /// Its title, or the id of any of its parts
        project: String,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::List { file, round, audience } => report::read(&file, &audience, |edition| {
                let world = edition.world(round.map_or(edition.today(), Round))?;
                let lines: Vec<_> = world.projects.iter().map(|project| line(&world, project)).collect();
                let text = if lines.is_empty() { "No project is open.".into() } else { lines.join("\n") };
                let json = Value::from_iter(world.projects.iter().map(|project| project_json(&world, project)));
                Ok(Report::new(text, json!({"projects": json})))
            }),
            Self::Pause { file, project } => steer(&file, &project, |_| Ok(Steering::Pause)),
            Self::Resume { file, project, actor } => steer(&file, &project, |campaign| {
                Ok(Steering::Resume(actor.map(|name| campaign.find_subject(&name, Audience::Gm)).transpose()?))
            }),
            Self::Lengthen { file, project, by } => steer(&file, &project, |_| Ok(Steering::Lengthen(by))),
            Self::GiveUp { file, project } => steer(&file, &project, |_| Ok(Steering::GiveUp)),
        }
    }
}

fn steer(file: &Path, typed: &str, steering: impl FnOnce(&Campaign) -> Result<Steering>) -> Result<Report> {
    execute(file, |campaign| Ok(Play::Steer(find(campaign, typed)?, steering(campaign)?).into()))
}

/// By the title of an open project, or by the id of a part of any.
pub fn find(campaign: &Campaign, typed: &str) -> Result<ProjectId> {
    let world = campaign.world()?;
    let titled: Vec<_> = world.projects.iter().filter(|project| text::same_name(&project.title, typed)).collect();
    let edition = campaign.edition(Audience::Gm)?;
    let part = typed.parse().ok().map(|id| edition.event(Id::new(id))).transpose()?.flatten();
    match (part.and_then(|part| part.project), &titled[..]) {
        (Some(project), _) => Ok(project.id),
        (None, [only]) => Ok(only.id),
        (None, []) => {
            Err(format!("There is no project {}. `annals project list` lists them.", text::quoted(typed)).into())
        }
        (None, _) => Err("Several projects have that title. Give the id from `annals project list`.".into()),
    }
}

/// "12. Varn: Drain the fens, part 2 of 3, +1 so far", with the id of its latest part for the GM.
pub fn line(world: &World, project: &Project) -> String {
    let id = if world.audience == Audience::Gm { format!("{}. ", project.latest) } else { String::new() };
    let secret = if project.secrecy.is_secret(world.today) { ", secret" } else { "" };
    format!("{id}{}: {}, {}{secret}", project.actor_name, project.title, project.progress())
}

pub fn project_json(world: &World, project: &Project) -> Value {
    json!({
        "id": project.latest,
        "actor": project.actor_name,
        "title": project.title,
        "type": project.preset,
        "part": project.part,
        "of": project.of,
        "sum": project.sum,
        "paused": project.paused,
        "secret": project.secrecy.is_secret(world.today),
    })
}
