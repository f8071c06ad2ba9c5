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
    /// For a project: the rolls that are left, whose totals are added
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    over: u32,
    /// For a project: the sum so far
    #[arg(long, default_value_t = 0, value_name = "N", allow_hyphen_values = true)]
    sum: i32,
}

impl Odds {
    pub fn run(self) -> Result<Report> {
        let mut edge =
            reading::level(&self.skill, Ladder::Level)?.value() - reading::level(&self.task, Ladder::Task)?.value();
        for modifier in &self.modifier {
            edge = edge.saturating_add(reading::integer("a modifier", modifier)?);
        }
        if (self.over, self.sum) != (1, 0) {
            return Ok(project_odds(edge, self.over, self.sum));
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

fn project_odds(edge: i32, rolls: u32, sum: i32) -> Report {
    let odds = fudge::Odds::of(edge.saturating_mul(rolls as i32).saturating_add(sum), rolls);
    let percent = odds.success() * 100.0;
    let each = fudge::signed(edge);
    let mut text = format!("{percent:.1}% to succeed as a whole, at an edge of {each} in each roll.\n\n");
    let mut results = serde_json::Map::new();
    for (outcome, chance) in Outcome::ALL.iter().zip(odds.0).rev() {
        text += &format!("{outcome:<22}{:>5.1}%\n", chance * 100.0);
        results.insert(outcome.key().into(), json!(chance));
    }
    Report::new(text, json!({"success": odds.success(), "edge": edge, "results": results}))
}
