//! `annals asset …`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::{Dated, Hidden, Listing, Report, Result, execute, secret_note};
use crate::campaign::forces::Command as Forces;
use crate::campaign::society::Command as Society;
use crate::campaign::{self, Campaign};
use crate::world::{Asset, Benefit, Duration, FactId, Round, Secrecy, Serves, World};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Give a society a standing bonus, such as forts or a trade post
    Add {
        #[command(flatten)]
        asset: Owned,
        /// The bonus, up to 100 either way
        #[arg(long, allow_negative_numbers = true, value_name = "N")]
        by: i32,
        /// A kind of action that it bears on. With none it helps any action, or defends against any attack
        #[arg(long, value_name = "PRESET", value_delimiter = ',')]
        helps: Vec<String>,
        /// It counts against others who aim such an action at the society
        #[arg(long)]
        defends: bool,
        /// It counts for the society's own actions, and on defence too
        #[arg(long)]
        both: bool,
        /// A province or a town. It then serves whoever holds that
        #[arg(long, value_name = "PLACE")]
        at: Option<String>,
        /// It runs out after this many rounds
        #[arg(long, value_name = "N")]
        rounds: Option<u32>,
        #[command(flatten)]
        when: Dated,
    },
    /// Correct an asset's name or bonus, or change who knows of it
    Set {
        #[command(flatten)]
        asset: Owned,
        #[arg(long, value_name = "NAME")]
        rename: Option<String>,
        #[arg(long, allow_negative_numbers = true, value_name = "N")]
        by: Option<i32>,
        /// Known to all
        #[arg(long, conflicts_with = "Hidden")]
        public: bool,
        #[command(flatten)]
        hidden: Hidden,
    },
    /// List the assets of all societies, or of one
    List(Listing),
    /// Stop an asset counting, from this round on
    End {
        #[command(flatten)]
        asset: Owned,
        /// From this round rather than the one in play
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
    },
    /// Take an asset out of the past too
    Remove {
        #[command(flatten)]
        asset: Owned,
        /// A round in which it counts, if that is not the one in play
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
    },
}

/// Something of a society's, by its name.
#[derive(Clone, Args)]
pub struct Owned {
    pub file: PathBuf,
    pub society: String,
    pub name: String,
}

impl Owned {
    fn asset(&self, campaign: &Campaign, round: Option<i32>) -> Result<Asset> {
        Ok(campaign.find_asset(campaign.find_society(&self.society)?, &self.name, round.map(Round))?)
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Add { asset, by, helps, defends, both, at, rounds, when } => execute(&asset.file, |c| {
                let rules = c.world()?.rules.clone();
                let mut benefit = Benefit { by, ..Benefit::named(&asset.name) };
                for typed in &helps {
                    let key = &rules.find_preset(typed)?.key;
                    if !benefit.helps.contains(key) {
                        benefit.helps.push(key.clone());
                    }
                }
                benefit.serves = match (both, defends) {
                    (true, _) => Serves::Both,
                    (false, true) => Serves::Defence,
                    (false, false) => Serves::Actions,
                };
                benefit.province = at.map(|name| c.find_place(&name)).transpose()?;
                let duration = rounds.map_or(Duration::Permanent, Duration::Rounds);
                Ok(Forces::AddAsset {
                    society: c.find_society(&asset.society)?,
                    benefit,
                    duration,
                    when: when.read(c)?,
                })
            }),
            Self::Set { asset, rename, by, public, hidden } => execute(&asset.file, |c| {
                let Asset { id, benefit: old, last_round, .. } = asset.asset(c, None)?;
                let step = format!("change {}", old.name);
                let benefit = Benefit { name: rename.unwrap_or(old.name), by: by.unwrap_or(old.by), ..old };
                let secrecy = hidden.given(c)?.or(public.then_some(Secrecy::PUBLIC));
                let mut steps = vec![Forces::EditAsset { id, benefit, last_round }.into()];
                steps.extend(secrecy.map(|secrecy| Society::SetSecrecy(FactId::Asset(id), secrecy).into()));
                Ok(campaign::Command::Batch(step, steps))
            }),
            Self::List(listing) => listing.report(|world, societies| {
                let assets: Vec<_> = societies.iter().flat_map(|society| world.assets_of(*society)).collect();
                let line = |it: &&Asset| {
                    format!("{}: {}", world.owner(it).map_or("", |id| world.name(id)), asset_line(world, it))
                };
                let text = if assets.is_empty() {
                    "No assets.".into()
                } else {
                    assets.iter().map(line).collect::<Vec<_>>().join("\n")
                };
                Report::new(text, json!({"assets": Value::from_iter(assets.iter().map(|it| asset_json(world, it)))}))
            }),
            Self::End { asset, round } => {
                execute(&asset.file, |c| Ok(Forces::EndAsset(asset.asset(c, round)?.id, round.map(Round))))
            }
            Self::Remove { asset, round } => {
                execute(&asset.file, |c| Ok(Society::Remove(FactId::Asset(asset.asset(c, round)?.id))))
            }
        }
    }
}

pub fn asset_line(world: &World, asset: &Asset) -> String {
    format!("{}, {}{}", asset.benefit.name, asset.terms(world), secret_note(world, &asset.secrecy))
}

pub fn asset_json(world: &World, asset: &Asset) -> Value {
    let Benefit { name, by, helps, serves, province } = &asset.benefit;
    json!({
        "name": name, "society": world.owner(asset).map(|id| world.name(id)), "by": by, "helps": helps, "serves": serves,
        "place": province.map(|id| world.place_name(id)), "first_round": asset.first_round, "last_round": asset.last_round,
        "secret": asset.secrecy.is_secret(world.today),
    })
}
