//! FUDGE: the ladder of levels, four dice, and the exact odds of a roll.

mod dice;
mod ladder;
mod odds;
#[cfg(test)]
mod tests;

pub use dice::{Dice, face, spread, success};
pub use ladder::{Ladder, Level, Outcome, signed};
pub use odds::Odds;
