//! The nine steps from −4 to +4, and the words for them.

use serde::{Deserialize, Serialize};

use crate::words::{Words, words};

/// A step on the ladder, from −4 to +4. The default is Fair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Level(i8);

/// Which words name the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    Level,
    Task,
    Scope,
}

impl Ladder {
    pub fn words(self) -> [&'static str; 9] {
        match self {
            Self::Level => {
                ["Miserable", "Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary"]
            }
            Self::Task => {
                ["Insignificant", "Trivial", "Routine", "Easy", "Normal", "Hard", "Very hard", "Huge", "Epic"]
            }
            Self::Scope => {
                ["Insignificant", "Tiny", "Very small", "Small", "Medium", "Big", "Very big", "Huge", "Imperium"]
            }
        }
    }
}

impl Level {
    pub const FAIR: Self = Self(0);
    pub const MIN: Self = Self(-4);
    pub const MAX: Self = Self(4);

    pub fn new(value: i32) -> Option<Self> {
        (-4..=4).contains(&value).then_some(Self(value as i8))
    }

    pub fn clamped(value: i32) -> Self {
        Self(value.clamp(-4, 4) as i8)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (-4..=4).map(Self)
    }

    pub fn value(self) -> i32 {
        self.0.into()
    }

    pub fn word(self, ladder: Ladder) -> &'static str {
        ladder.words()[(self.0 + 4) as usize]
    }
}

impl TryFrom<i32> for Level {
    type Error = String;

    fn try_from(value: i32) -> Result<Self, String> {
        Self::new(value).ok_or_else(|| format!("{value} is off the ladder, which runs from −4 to +4"))
    }
}

impl From<Level> for i32 {
    fn from(level: Level) -> Self {
        level.value()
    }
}

words! {
    /// A row of the result table.
    pub enum Outcome {
        Catastrophe = "catastrophe", "Catastrophe";
        SeriousFailure = "serious-failure", "Serious failure";
        Failure = "failure", "Failure";
        PartialFailure = "partial-failure", "Partial failure";
        PartialSuccess = "partial-success", "Partial success";
        Success = "success", "Success";
        GreatSuccess = "great-success", "Great success";
        SuperbSuccess = "superb-success", "Superb success";
        ExtraordinarySuccess = "extraordinary-success", "Extraordinary success";
    }
}

impl Outcome {
    /// The row for a raw total, which may lie beyond ±4.
    pub fn of(total: i32) -> Self {
        Self::ALL[(total.clamp(-4, 4) + 4) as usize]
    }

    pub fn value(self) -> i32 {
        self as i32 - 4
    }

    pub fn is_success(self) -> bool {
        self >= Self::PartialSuccess
    }
}

/// A number as the sheets print it: `+2`, `0`, `−1`.
pub fn signed(number: i32) -> String {
    match number {
        0 => "0".into(),
        1.. => format!("+{number}"),
        _ => format!("−{}", number.unsigned_abs()),
    }
}
