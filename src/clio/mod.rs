//! CLIO dice duels: the rules, the odds and a player for any seat.

mod dice;
mod game;
mod hands;
mod instinct;
mod moves;
mod notation;
mod odds;
mod solver;
#[cfg(test)]
mod tests;

pub use dice::{Face, Pool, Sides};
pub use game::{Game, Outcome, Seat, Setup};
pub use moves::{Illegal, Move};
pub use odds::Odds;
pub use solver::Solver;
