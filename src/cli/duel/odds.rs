//! `annals odds duel`.

use serde_json::{Value, json};

use crate::cli::{Report, Result};
use crate::clio::{self, Seat, Setup, Solver};

#[derive(Clone, clap::Args)]
pub struct Odds {
    /// The protagonist's dice, 2 to 12
    #[arg(long, value_name = "N")]
    protagonist: u8,
    /// The antagonist's dice [default: one fewer]
    #[arg(long, value_name = "N")]
    antagonist: Option<u8>,
    #[command(flatten)]
    flags: DiceFlags,
}

/// The flags that `odds duel` and `duel start` share.
#[derive(Clone, clap::Args)]
pub(super) struct DiceFlags {
    /// Nemesis takes part
    #[arg(long)]
    nemesis: bool,
    /// Nemesis takes part with this many dice, rather than three
    #[arg(long, value_name = "N")]
    nemesis_pool: Option<u8>,
    /// The size of the dice, 2 to 20
    #[arg(long, value_name = "N", default_value = "6")]
    sides: String,
}

impl DiceFlags {
    pub fn setup(&self, protagonist: u8, antagonist: Option<u8>) -> Result<Setup> {
        let usual = Setup::usual(protagonist, self.nemesis);
        let antagonist = antagonist.unwrap_or(usual.of(Seat::Antagonist));
        let dice = [protagonist, antagonist, self.nemesis_pool.unwrap_or(usual.of(Seat::Nemesis))];
        let setup = Setup { dice, sides: self.sides.parse()? };
        Ok(setup.check().map(|()| setup)?)
    }
}

impl Odds {
    pub fn run(self) -> Result<Report> {
        let setup = self.flags.setup(self.protagonist, self.antagonist)?;
        let odds = Solver::default().odds_of(setup);
        let figure = if odds.margin.is_none() { format!("{:.4}%", odds.protagonist * 100.0) } else { odds.figure() };
        Ok(Report::new(format!("{setup}: the protagonist wins {figure} ({}).", odds.basis()), json(odds)))
    }
}

pub(super) fn json(odds: clio::Odds) -> Value {
    // The solver's last digits are rounding.
    let rounded = |number: f64| (number * 1e8).round() / 1e8;
    json!({
        "protagonist": rounded(odds.protagonist),
        "exact": odds.margin.is_none(),
        "margin": odds.margin.map(rounded),
        "basis": odds.basis(),
    })
}
