//! The GM's word on the map: who holds and claims a province, and what things are called.

use std::path::PathBuf;

use clap::Subcommand;

use crate::campaign::Campaign;
use crate::campaign::land::Command as Land;
use crate::cli::sheets::Dated;
use crate::cli::{Report, Result, execute};
use crate::world::land::LandmarkKind;
use crate::world::{SocietyId, text};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Change who holds a province
    Give {
        file: PathBuf,
        /// A province, or a town in it
        province: String,
        /// A society, or "nobody"
        society: String,
        /// Tell nothing of it in the chronicle
        #[arg(long)]
        quietly: bool,
        #[command(flatten)]
        dated: Dated,
    },
    /// Make a province its holder's capital
    Capital {
        file: PathBuf,
        province: String,
        #[command(flatten)]
        dated: Dated,
    },
    /// Give a society a claim on a province
    Claim {
        file: PathBuf,
        province: String,
        society: String,
        #[command(flatten)]
        dated: Dated,
    },
    /// Give a province a new name from a round on
    Rename {
        file: PathBuf,
        province: String,
        name: String,
        /// Correct its spelling in every round instead
        #[arg(long, conflicts_with = "Dated")]
        correct: bool,
        #[command(flatten)]
        dated: Dated,
    },
    /// Found a town in a province
    Town {
        file: PathBuf,
        province: String,
        name: String,
        #[command(flatten)]
        dated: Dated,
    },
    /// Make one province of two, in every round
    Merge { file: PathBuf, province: String, into: String },
    /// Take the map out of the campaign
    Remove { file: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Give { file, province, society, quietly, dated } => execute(&file, |campaign| {
                let provinces = vec![campaign.find_place(&province)?];
                let to = holder(campaign, &society)?;
                let when = dated.read(campaign)?;
                Ok(if quietly {
                    Land::Paint { provinces, holder: to, when }
                } else {
                    Land::Give { provinces, to, when }
                }
                .into())
            }),
            Self::Capital { file, province, dated } => execute(&file, |campaign| {
                Ok(Land::MakeCapital(campaign.find_place(&province)?, dated.read(campaign)?).into())
            }),
            Self::Claim { file, province, society, dated } => execute(&file, |campaign| {
                let (province, society) = (campaign.find_place(&province)?, campaign.find_society(&society)?);
                Ok(Land::Claim(province, society, dated.read(campaign)?).into())
            }),
            Self::Rename { file, province, name, correct, dated } => execute(&file, |campaign| {
                let province = campaign.find_province(&province)?;
                Ok(if correct {
                    Land::Respell(province, name)
                } else {
                    Land::Rename(province, name, dated.read(campaign)?)
                }
                .into())
            }),
            Self::Town { file, province, name, dated } => execute(&file, |campaign| {
                let at = campaign.site_for_town(campaign.find_place(&province)?)?;
                Ok(Land::AddLandmark { kind: LandmarkKind::Town, name, at, when: dated.read(campaign)? }.into())
            }),
            Self::Merge { file, province, into } => execute(&file, |campaign| {
                Ok(Land::Merge { province: campaign.find_province(&province)?, into: campaign.find_province(&into)? }
                    .into())
            }),
            Self::Remove { file } => execute(&file, |_| Ok(Land::RemoveMap.into())),
        }
    }
}

/// A society that is called Nobody comes first.
fn holder(campaign: &Campaign, typed: &str) -> Result<Option<SocietyId>> {
    match campaign.find_society(typed) {
        Err(_) if ["nobody", "none"].iter().any(|word| text::same_name(word, typed)) => Ok(None),
        found => Ok(Some(found?)),
    }
}
