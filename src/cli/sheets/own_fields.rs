//! `annals field …`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::{Dated, Report, Result, execute, listed, secret_note};
use crate::campaign::Campaign;
use crate::campaign::own_field::Command as Fields;
use crate::edition::Edition;
use crate::world::{Audience, FieldOwner, HeldField, Round, World};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Give a field a value, from this round on
    Set {
        #[command(flatten)]
        field: Named,
        #[arg(allow_hyphen_values = true)]
        value: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Leave a field without a value, from this round on
    Clear {
        #[command(flatten)]
        field: Named,
        #[command(flatten)]
        when: Dated,
    },
    /// Correct a field's name, in every round
    Rename {
        #[command(flatten)]
        field: Named,
        new_name: String,
    },
    /// Take a field out of the past too
    Remove(Named),
    /// List the fields of a society, person or article
    List {
        file: PathBuf,
        owner: String,
        /// As they stood in this round
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// gm, players or a player's name
        #[arg(long = "for", default_value = "gm", value_name = "AUDIENCE")]
        audience: String,
    },
}

#[derive(Clone, Args)]
pub struct Named {
    file: PathBuf,
    /// A society, person or article
    owner: String,
    /// Such as Motto
    field: String,
}

impl Named {
    fn owner(&self, campaign: &Campaign) -> Result<FieldOwner> {
        find_owner(&campaign.edition(Audience::Gm)?, &self.owner)
    }
}

fn find_owner(edition: &Edition, typed: &str) -> Result<FieldOwner> {
    let directory = edition.directory(edition.today())?;
    let head = directory.find(typed)?;
    Ok(head.field_owner().ok_or_else(|| format!("{} has no article to hold a field. Write one first.", head.title))?)
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let set = |field: Named, value: String, when: Dated| {
            execute(&field.file, |c| {
                Ok(Fields::Set { owner: field.owner(c)?, name: field.field.clone(), value, when: when.read(c)? })
            })
        };
        match self {
            Self::Set { field, value, when } => set(field, value, when),
            Self::Clear { field, when } => set(field, String::new(), when),
            Self::Rename { field, new_name } => execute(&field.file, |c| {
                Ok(Fields::Rename { owner: field.owner(c)?, old: field.field.clone(), new: new_name })
            }),
            Self::Remove(field) => execute(&field.file, |c| Ok(Fields::Remove(field.owner(c)?, field.field.clone()))),
            Self::List { file, owner, round, audience } => crate::cli::report::read(&file, &audience, |edition| {
                let world = edition.empty_world(round.map_or(edition.today(), Round))?;
                let mut report = Report::new(owner.as_str(), json!({}));
                add_fields(&mut report, edition, &world, Some(find_owner(edition, &owner)?))?;
                Ok(report)
            }),
        }
    }
}

/// Adds `fields` to a report on a sheet or an article.
pub fn add_fields(report: &mut Report, edition: &Edition, world: &World, owner: Option<FieldOwner>) -> Result<()> {
    let held = owner.map_or(Ok(Vec::new()), |owner| edition.fields(owner, world.round))?;
    let fields: Vec<_> =
        held.into_iter().map(|HeldField { latest, .. }| latest).filter(|it| !it.value.is_empty()).collect();
    let lines = fields.iter().map(|it| format!("{:24} {}{}", it.name, it.value, secret_note(world, &it.secrecy)));
    listed(&mut report.text, "Fields", lines);
    report.json["fields"] = Value::from_iter(fields.iter().map(|it| {
        json!({"name": it.name, "value": it.value, "first_round": it.first_round, "secret": it.secrecy.is_secret(world.today)})
    }));
    Ok(())
}
