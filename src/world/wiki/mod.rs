//! The form of a wiki's page, which `publish` writes and `import` reads back.

pub mod inert;
pub mod keys;
pub mod references;
mod seal;

pub use seal::{Origin, Seal, picture_mark, unsealed, without_picture_mark};

use super::article::manuscript;
use super::{Player, Round, Secrecy};

/// These two lines stand around what comes from play, and is no part of the article. Markdown shows neither.
pub const MADE_PART_BEGINS: &str = "[annals]: # (Annals writes the next part, and does not read it back.)";
pub const MADE_PART_ENDS: &str = "[annals]: # (That part ends here.)";

/// What follows the word “secret”, such as "known to Ada until round 7". Empty for the GM alone.
pub fn who_knows(secrecy: &Secrecy, players: &[Player]) -> String {
    manuscript::opening_fence(secrecy, players).trim_start_matches(":::secret").trim().into()
}

/// The same for a whole page, which is the GM's alone while it is only prepared. None if everybody knows it.
pub fn who_knows_page(secrecy: &Secrecy, players: &[Player], today: Round) -> Option<String> {
    (!secrecy.is_public(today)).then(|| who_knows(if secrecy.prepared { &Secrecy::GM } else { secrecy }, players))
}

pub fn is_markdown(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, ending)| ["md", "markdown"].contains(&ending.to_lowercase().as_str()))
}
