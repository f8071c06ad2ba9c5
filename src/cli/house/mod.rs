//! House rules, simulation and the odds of a roll.

mod rule;

use std::path::PathBuf;

use serde_json::json;

use super::report::with_progress;
use super::{Report, Result};
use crate::campaign::Campaign;
use crate::campaign::simulate::{Forecast, Prospect};
use crate::fudge::{self, Ladder, Outcome};
use crate::words::Words;
use crate::world::reading;

#[derive(Clone, clap::Subcommand)]
pub enum Command {
    /// Look up, change, save or load the house rules
    #[command(subcommand)]
    Rule(rule::Command),
    /// Play whole rounds unattended, as one undo step
    Simulate {
        file: PathBuf,
        /// How many, counting what is left of the round in play
        #[arg(long)]
        rounds: u32,
    },
    /// Estimate each society's chance of a juncture, war or collapse. Changes nothing
    Forecast {
        file: PathBuf,
        /// How far to look ahead
        #[arg(long, default_value_t = Forecast::ROUNDS)]
        rounds: u32,
        /// How often to play them
        #[arg(long, default_value_t = Forecast::RUNS)]
        runs: u32,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Rule(command) => command.run(),
            Self::Simulate { file, rounds } => {
                let mut campaign = Campaign::open(&file)?;
                let (receipt, summary) = with_progress("Simulating", |progress| campaign.simulate(rounds, progress))?;
                let header = campaign.header()?;
                let mut json = json!(summary);
                json["round"] = json!(header.round);
                let text = format!("{summary}\nIt is round {}, {}.", header.round, header.calendar.years(header.round));
                Ok(Report::new(text, json).warn(&receipt.warnings).warn(&super::safety::after_round(&campaign)))
            }
            Self::Forecast { file, rounds, runs } => {
                let simulation = Campaign::open(&file)?.simulation()?;
                Ok(forecast(&with_progress("Forecasting", |progress| simulation.forecast(rounds, runs, progress))?))
            }
        }
    }
}

fn forecast(forecast: &Forecast) -> Report {
    let Forecast { first_round, last_round, runs, prospects } = forecast;
    let mut text = format!(
        "Rounds {first_round} to {last_round}, played {runs} times (within {:.0} points either way).\n\nJuncture   War  Collapse\n",
        forecast.margin() * 100.0
    );
    let mut societies = Vec::new();
    for Prospect { name, juncture, war, collapse, .. } in prospects {
        text += &format!("{:7.0}% {:4.0}% {:8.0}%  {name}\n", juncture * 100.0, war * 100.0, collapse * 100.0);
        societies.push(json!({"name": name, "juncture": juncture, "war": war, "collapse": collapse}));
    }
    let margin = forecast.margin();
    Report::new(
        text,
        json!({"first_round": first_round, "last_round": last_round, "runs": runs, "margin": margin, "societies": societies}),
    )
}

#[derive(Clone, clap::Args)]
pub struct Odds {
    /// A level, such as great or +2
    #[arg(long, allow_hyphen_values = true)]
    skill: String,
    /// A level, such as "very hard" or -1
    #[arg(long, allow_hyphen_values = true)]
    task: String,
    /// Added to the total. May be given several times
    #[arg(long, allow_hyphen_values = true)]
    modifier: Vec<String>,
}

impl Odds {
    pub fn run(self) -> Result<Report> {
        let mut edge =
            reading::level(&self.skill, Ladder::Level)?.value() - reading::level(&self.task, Ladder::Task)?.value();
        for modifier in &self.modifier {
            edge = edge.saturating_add(reading::integer("a modifier", modifier)?);
        }
        let success = fudge::success(edge);
        let mut text = format!("{:.1}% to succeed, at an edge of {}.\n\n", success * 100.0, fudge::signed(edge));
        let mut results = serde_json::Map::new();
        for (outcome, ways) in Outcome::ALL.iter().zip(fudge::spread(edge)).rev() {
            text += &format!("{outcome:<22}{ways:>3} in 81\n");
            results.insert(outcome.key().into(), json!(f64::from(ways) / 81.0));
        }
        Ok(Report::new(text, json!({"success": success, "edge": edge, "results": results})))
    }
}
