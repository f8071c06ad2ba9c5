//! The three ways to get a map.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::campaign::land::{self, Holder, MapPlan, Roster, Share};
use crate::campaign::{self, Campaign};
use crate::chance::fresh_seed;
use crate::cli::report::with_progress;
use crate::cli::{Report, Result};
use crate::geography::{self, Outset, Point, Recipe, SeaColour, Shape, Survey, Tracing};
use crate::picture::Picture;
use crate::words::Words;
use crate::world::{Refusal, reading};

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Make a map from a seed, and give each living society land that suits its Scope
    Generate {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        cutting: Cutting,
        #[arg(long, value_parser = shapes(), ignore_case = true, default_value = "continent")]
        shape: Shape,
        /// How fine the map is: 1000 to 200000. By default 10000, or 30 for each province if that is more
        #[arg(long, value_name = "N")]
        cells: Option<usize>,
    },
    /// Take a map, with its states, from the Full JSON export of Azgaar's Fantasy Map Generator
    Import {
        #[command(flatten)]
        target: Target,
        map: PathBuf,
    },
    /// Make a map of a PNG, JPEG or WebP picture. All of it is land, unless --sea or --no-land says otherwise
    Picture {
        #[command(flatten)]
        target: Target,
        image: PathBuf,
        #[command(flatten)]
        cutting: Cutting,
        /// A point in the sea, in per cent of the width and height from the top left. Whatever has its colour is water
        #[arg(long, value_name = "X,Y", value_parser = per_cents)]
        sea: Vec<Point>,
        /// How far a colour may be from the sea's, from 0 to 100
        #[arg(long, value_name = "N", requires = "sea", default_value_t = SeaColour::USUAL_TOLERANCE)]
        #[arg(value_parser = clap::value_parser!(u8).range(0..=100))]
        tolerance: u8,
        /// Spread the sea from those points only until it meets a line, as on a map in ink
        #[arg(long, requires = "sea")]
        stop_at_lines: bool,
        /// Start with no land, to paint it in the window
        #[arg(long, conflicts_with_all = ["sea", "provinces"])]
        no_land: bool,
    },
}

#[derive(Args, Clone)]
pub struct Target {
    file: PathBuf,
    /// Put it in place of the campaign's map. Who held what is lost, until you undo
    #[arg(long)]
    replace: bool,
}

#[derive(Args, Clone)]
pub struct Cutting {
    /// The same seed gives the same map. By default it follows from the campaign's, or is a fresh one with --replace
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Exactly how many: 1 to 5000. By default 10 for each society, and at least 60
    #[arg(long, value_name = "N")]
    provinces: Option<usize>,
}

fn shapes() -> impl TypedValueParser<Value = Shape> {
    PossibleValuesParser::new(Shape::ALL.iter().map(|shape| shape.key()))
        .try_map(|word| reading::word("a shape", &word))
}

fn per_cents(typed: &str) -> std::result::Result<Point, &'static str> {
    let share =
        |part: &str| part.trim().parse::<f32>().ok().filter(|it| (0.0..=100.0).contains(it)).map(|it| it / 100.0);
    let point = typed.split_once(',').and_then(|(x, y)| Some([share(x)?, share(y)?]));
    point.ok_or("Give two numbers from 0 to 100, as in 5,50 for the middle of the left edge.")
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Generate { target, cutting, shape, cells } => target.make_seeded(&cutting, |seed, provinces| {
                let usual = Recipe::new(seed, shape, provinces);
                let recipe = Recipe { cells: cells.unwrap_or(usual.cells), ..usual };
                Ok(with_progress("Making the map", |progress| geography::generate(&recipe, progress))?)
            }),
            Self::Import { target, map } => target.make(Campaign::open(&target.file)?, |_| {
                Ok(with_progress("Reading the map", |progress| geography::open_azgaar(&map, progress))?)
            }),
            Self::Picture { target, image, cutting, sea, tolerance, stop_at_lines, no_land } => {
                target.make_seeded(&cutting, |seed, provinces| {
                    let tracing = trace(&image)?;
                    let samples =
                        sea.iter().map(|share| [0, 1].map(|axis| share[axis] * tracing.size()[axis])).collect();
                    let outset = match (no_land, sea.is_empty()) {
                        (true, _) => Outset::NoLand,
                        (false, true) => Outset::AllLand,
                        (false, false) => {
                            Outset::ByColour(SeaColour { samples, tolerance, stops_at_lines: stop_at_lines })
                        }
                    };
                    Ok(tracing.survey(&outset, provinces, seed)?)
                })
            }
        }
    }
}

fn trace(image: &Path) -> campaign::Result<Tracing> {
    Ok(Tracing::new(Picture::open(image).map_err(Refusal::because)?)?)
}

impl Target {
    fn make_seeded(
        &self,
        cutting: &Cutting,
        survey: impl FnOnce(u64, usize) -> campaign::Result<Survey>,
    ) -> Result<Report> {
        let campaign = Campaign::open(&self.file)?;
        let seed = cutting.seed.unwrap_or(if self.replace { fresh_seed() } else { campaign.map_seed()? });
        let mut report =
            self.make(campaign, |roster| survey(seed, cutting.provinces.unwrap_or(roster.usual_provinces())))?;
        report.text = format!("Seed {seed}. {}", report.text);
        report.json["seed"] = seed.into();
        Ok(report)
    }

    fn make(&self, mut campaign: Campaign, survey: impl FnOnce(&Roster) -> campaign::Result<Survey>) -> Result<Report> {
        let roster = campaign.roster()?;
        let plan = Arc::new(roster.plan(survey(&roster)?)?);
        let receipt = campaign.execute(land::Command::Make { plan: plan.clone(), replace: self.replace })?;
        let mut report = Report::done(&receipt);
        let lines = plan.shares.iter().map(|share| format!("  {}: {}", share.name, plan.describe(share)));
        report.text = [plan.summary()].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        report.json["provinces"] = plan.survey.provinces.len().into();
        report.json["towns"] = plan.survey.towns.len().into();
        report.json["unheld"] = plan.unheld().into();
        report.json["societies"] = plan.shares.iter().map(|share| share_json(&plan, share)).collect();
        Ok(report)
    }
}

fn share_json(plan: &MapPlan, share: &Share) -> serde_json::Value {
    json!({
        "name": share.name,
        "new": share.holder == Holder::New,
        "provinces": share.regions.len(),
        "capital": share.capital.map(|region| &plan.survey.provinces[region.0].name),
    })
}
