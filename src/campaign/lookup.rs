//! From the names that users type to ids. The refusal for an unknown name suggests the nearest.

use std::collections::BTreeSet;

use super::{Campaign, Result, refuse};
use crate::world::{
    Audience, Landmark, PersonId, Player, PlayerId, ProvinceId, SocietyId, Subject, land, reading, text,
};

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

    pub fn find_province(&self, name: &str) -> Result<ProvinceId> {
        match &self.world()?.land {
            Some(land) => Ok(land.find(name)?.id),
            None => refuse(format!("This campaign has no map, so it has no “{name}”."), "Make a map first."),
        }
    }

    /// A province, or the one that a town lies in.
    pub fn find_place(&self, name: &str) -> Result<ProvinceId> {
        let unknown = match self.find_province(name) {
            Ok(province) => return Ok(province),
            Err(unknown) => unknown,
        };
        let world = self.world()?;
        let Some(land) = &world.land else { return Err(unknown) };
        let mut towns = self.store.all::<Landmark>()?;
        towns.retain(|it| it.kind == land::LandmarkKind::Town && text::same_name(&it.name, name));
        let regions: BTreeSet<_> = towns.iter().filter_map(|town| land.ground.region_at(town.at)).collect();
        match Vec::from_iter(regions)[..] {
            [] => Err(unknown),
            [region] => Ok(land.ground.id(region)),
            ref several => {
                let provinces = text::list(several.iter().map(|region| &land.sheet(*region).name));
                refuse(format!("There are towns called {name} in {provinces}."), "Name the province.")
            }
        }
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
