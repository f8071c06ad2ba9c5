//! From the names that users type to ids. The refusal for an unknown name suggests the nearest.

use super::{Campaign, Result};
use crate::world::*;

impl Campaign {
    /// A society or person, among those that the audience knows.
    pub fn find_subject(&self, name: &str, audience: Audience) -> Result<Subject> {
        Ok(self.edition(audience)?.named(name, |_| true)??)
    }

    pub fn find_society(&self, name: &str) -> Result<SocietyId> {
        Ok(self.edition(Audience::Gm)?.find_society(name)??)
    }

    pub fn find_person(&self, name: &str) -> Result<PersonId> {
        let found = self.edition(Audience::Gm)?.named(name, |subject| subject.person().is_some())??;
        Ok(found.person().unwrap_or_default())
    }

    pub fn find_player(&self, name: &str) -> Result<PlayerId> {
        let players = self.store.all::<Player>()?;
        let found = players.iter().find(|player| text::same_name(&player.name, name));
        let names = players.iter().map(|player| player.name.as_str());
        Ok(found.ok_or_else(|| reading::unknown("a player in this campaign", name, names))?.id)
    }

    /// `gm`, `players` or a player's name.
    pub fn find_audience(&self, name: &str) -> Result<Audience> {
        match name.trim().to_lowercase().as_str() {
            "gm" => Ok(Audience::Gm),
            "players" => Ok(Audience::Players),
            _ => self.find_player(name).map(Audience::Player).or_else(|_| {
                let players = self.store.all::<Player>()?;
                let known = ["gm", "players"].into_iter().chain(players.iter().map(|player| player.name.as_str()));
                Err(reading::unknown("an audience", name, known).into())
            }),
        }
    }
}
