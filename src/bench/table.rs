//! The figures as a Markdown table.

use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

pub struct Row {
    name: String,
    unit: Unit,
    /// Usual, long and vast.
    figures: [f64; 3],
    limit: f64,
}

pub fn head() {
    println!("| Work | Usual | Long | Vast | Long ÷ usual |\n|---|--:|--:|--:|---|");
}

/// "1.4× (within 2×)".
pub fn verdict(ratio: f64, limit: f64) -> String {
    format!("{ratio:.2}× ({} {limit}×)", if ratio <= limit { "within" } else { "MISSES" })
}

impl Row {
    pub fn new(name: &str, unit: Unit, figures: [f64; 3]) -> Self {
        Self { name: name.into(), unit, figures, limit: f64::INFINITY }
    }

    pub fn timed(name: &str, times: [Duration; 3]) -> Self {
        Self::new(name, Unit::Seconds, times.map(|time| time.as_secs_f64()))
    }

    /// The most that long may be of usual.
    pub fn within(self, limit: f64) -> Self {
        Self { limit, ..self }
    }

    pub fn print(self) {
        let [usual, long, vast] = self.figures.map(|figure| match self.unit {
            Unit::Seconds if figure < 0.1 => format!("{:.1} ms", figure * 1e3),
            Unit::Seconds => format!("{figure:.2} s"),
            Unit::Bytes => format!("{:.1} MB", figure / 1e6),
        });
        let ratio = self.figures[1] / self.figures[0];
        let growth = if self.limit.is_finite() { verdict(ratio, self.limit) } else { format!("{ratio:.1}×") };
        println!("| {} | {usual} | {long} | {vast} | {growth} |", self.name);
    }
}
