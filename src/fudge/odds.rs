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

    /// With every better result counted as this one.
    pub fn at_most(mut self, best: Outcome) -> Self {
        let (kept, beyond) = self.0.split_at_mut(best as usize + 1);
        kept[best as usize] += beyond.iter_mut().map(std::mem::take).sum::<f64>();
        self
    }

    /// Of a total of zero or more.
    pub fn success(self) -> f64 {
        self.0[Outcome::PartialSuccess as usize..].iter().sum()
    }

    /// "62% to succeed". Where nothing can, the chance of getting off most lightly.
    pub fn in_words(self) -> String {
        let best = self.0.iter().rposition(|chance| *chance > 0.0).unwrap_or(0);
        match Outcome::of(best as i32 - 4) {
            outcome if outcome.is_success() => format!("{:.0}% to succeed", self.success() * 100.0),
            outcome => format!("{outcome} at best: {:.0}%", self.0[best] * 100.0),
        }
    }
}
