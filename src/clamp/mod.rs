//! CLAMP, the card game of personal scenes: pure rules that know no campaign.

mod account;
mod card;
mod deck;
mod game;
mod sheet;
mod step;
mod tables;
#[cfg(test)]
mod tests;
mod turn;

pub use account::Account;
pub use card::{Card, Cards, Suit};
pub use deck::{Deck, Draw, Purpose, Verdict};
pub use game::{Character, Game, Played, Together};
pub use sheet::{Ability, Points, Rank, Sheet};
pub use step::{Illegal, Offer, Step};
pub use tables::Tables;
pub use turn::{Check, Outcome, Seat, Stage, Turn};
