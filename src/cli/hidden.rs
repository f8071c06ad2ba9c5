//! `--secret` and `--known-to`, which mean the same wherever they are taken.

use super::Result;
use crate::campaign::{self, Campaign};
use crate::world::Secrecy;

#[derive(Clone, clap::Args)]
pub struct Hidden {
    /// Known to the GM alone
    #[arg(long)]
    secret: bool,
    /// A secret that this player knows too. May be repeated
    #[arg(long, value_name = "PLAYER")]
    known_to: Vec<String>,
}

impl Hidden {
    /// None if neither flag was given.
    pub fn given(&self, campaign: &Campaign) -> Result<Option<Secrecy>> {
        let players = self.known_to.iter().map(|name| campaign.find_player(name));
        let players = players.collect::<campaign::Result<Vec<_>>>()?;
        Ok((self.secret || !players.is_empty()).then(|| Secrecy::among(players)))
    }

    pub fn read(&self, campaign: &Campaign) -> Result<Secrecy> {
        Ok(self.given(campaign)?.unwrap_or_default())
    }
}
