//! The small map on a society's sheet, on which only its own land and claims are coloured.

use iced::{Element, Fill, FillPortion};

use super::Message;
use crate::atlas::{self, Overlay};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::map::MapView;
use crate::geography::Region;
use crate::gui::screen::Place;
use crate::gui::view;
use crate::world::{SocietyId, World};

pub struct SmallMap {
    society: SocietyId,
    map: MapView,
    overlay: Overlay,
    regions: Vec<Region>,
}

impl SmallMap {
    /// None if the society neither holds nor claims any land in that world.
    pub fn load(edition: &Edition, world: &World, society: SocietyId) -> Result<Option<Self>> {
        let Some(holders) = world.holders() else { return Ok(None) };
        let regions: Vec<_> = holders.held_by(society).into_iter().chain(holders.claims_of(society)).collect();
        let history = if regions.is_empty() { None } else { edition.land_history()? };
        Ok(history.map(|history| {
            let mut map = history.at(world.round);
            let mut tints = atlas::colours(&map);
            tints.retain(|realm, _| *realm == society);
            map.provinces.iter_mut().for_each(|province| province.claimants.retain(|it| *it == society));
            let overlay = Overlay { tints: Some(tints), claims: true, text_scale: 0.9, ..Overlay::default() };
            Self { society, map, overlay, regions }
        }))
    }

    pub fn view(&self) -> Element<'_, Message> {
        view::map(&self.map)
            .around(&self.regions)
            .overlay(self.overlay.clone())
            .on_hover(|_| Some("Open it on the map".into()))
            .on_click(|_| Some(Message::Go(Place::Realm(self.society, Some(self.map.round)))))
            .size(FillPortion(2), Fill)
            .into()
    }
}
