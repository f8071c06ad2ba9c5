//! `annals map draw`.

use std::path::PathBuf;

use clap::Subcommand;

use crate::campaign::Campaign;
use crate::chronicle::{Focus, Request};
use crate::cli::book::written;
use crate::cli::report::with_progress;
use crate::cli::{Report, Result};
use crate::press::Paper;
use crate::publish::{self, Order, Readers};
use crate::world::{Audience, Round};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Draw the map with its title and key, as PNG, SVG or PDF
    #[command(after_help = "Examples:
  annals map draw coast.annals --for players -o coast.png
  annals map draw coast.annals --for Ada --round 4 --society Varn -o varn.svg")]
    Draw {
        file: PathBuf,
        /// gm, players (what all of them know) or a player's name
        #[arg(long = "for", value_name = "AUDIENCE")]
        audience: String,
        /// The file to write, ending in .png, .svg or .pdf
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// As it stood at the end of this round
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
        round: Option<i32>,
        /// Frame it on this province
        #[arg(long, value_name = "NAME")]
        province: Option<String>,
        /// Frame it on this society's land
        #[arg(long, value_name = "NAME", conflicts_with = "province")]
        society: Option<String>,
        /// Of a PNG or an SVG
        #[arg(long, value_name = "PIXELS", default_value_t = publish::MAP_WIDTH)]
        #[arg(value_parser = clap::value_parser!(u32).range(200..=8_000))]
        width: u32,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let Self::Draw { file, audience, output, round, province, society, width } = self;
        let campaign = Campaign::open(&file)?.copy()?;
        let audience = campaign.find_audience(&audience)?;
        let request = Request::Map { round: round.map(Round), focus: focus(&campaign, audience, province, society)? };
        let order = Order { request, lore: Default::default(), paper: Paper::default(), templates: None };
        let files = with_progress("Drawing", |progress| {
            publish::export_at_width(&campaign, &order, Readers::One(audience), &output, width, progress)
        })?;
        Ok(written(&files))
    }
}

/// Looked up in the reader's own edition, so that a refusal suggests no secret name.
fn focus(campaign: &Campaign, audience: Audience, province: Option<String>, society: Option<String>) -> Result<Focus> {
    let edition = campaign.edition(audience)?;
    Ok(match (province, society) {
        (Some(name), _) => match &edition.world(edition.today())?.land {
            Some(land) => Focus::Province(land.find(&name)?.id),
            None => Focus::World,
        },
        (None, Some(name)) => Focus::Society(edition.find_society(&name)??),
        (None, None) => Focus::World,
    })
}
