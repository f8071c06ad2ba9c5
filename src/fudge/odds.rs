//! The chances of several rolls whose totals are added.

use super::Outcome;

/// The chance of each row of the result table, from Catastrophe up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds(pub [f64; 9]);

impl Odds {
    /// For so many rolls of four dice, with `edge` added to them all together.
    pub fn of(edge: i32, rolls: u32) -> Self {
        // The chance of each sum of the dice so far, from the lowest up.
        let mut sums = vec![1.0];
        for _ in 0..rolls * 4 {
            let reached = |at: usize| sums[at.saturating_sub(2)..sums.len().min(at + 1)].iter().sum::<f64>() / 3.0;
            sums = (0..sums.len() + 2).map(reached).collect();
        }
        let mut rows = [0.0; 9];
        for (dice, chance) in (-4 * rolls as i32..).zip(sums) {
            rows[Outcome::of(edge.saturating_add(dice)) as usize] += chance;
        }
        Self(rows)
    }

    /// Of a total of zero or more.
    pub fn success(self) -> f64 {
        self.0[Outcome::PartialSuccess as usize..].iter().sum()
    }
}
