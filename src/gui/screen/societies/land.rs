//! The small map on a society's sheet.

use iced::{Element, Fill, FillPortion};

use super::{Message, Societies};
use crate::atlas::Overlay;
use crate::gui::screen::Place;
use crate::gui::view;
use crate::world::{SocietyId, World};

impl Societies {
    /// Framed on what it holds and claims. None if that is nothing.
    pub(super) fn small_map<'a>(&'a self, world: &World, society: SocietyId) -> Option<Element<'a, Message>> {
        let (map, holders) = self.map.as_ref().zip(world.holders())?;
        let selected = holders.held_by(society);
        let regions: Vec<_> = selected.iter().copied().chain(holders.claims_of(society)).collect();
        let small = view::map(map)
            .around(&regions)
            .overlay(Overlay { claims: true, selected, text_scale: 0.9, ..Overlay::default() })
            .on_hover(|_| Some("Open it on the map".into()))
            .on_click(move |_| Some(Message::Go(Place::Realm(society, Some(map.round)))))
            .size(FillPortion(2), Fill);
        (!regions.is_empty()).then(|| small.into())
    }
}
