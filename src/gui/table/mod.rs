//! The table window: what the players may see, in large type. It is made from their Edition and from nothing else.

use iced::Element;

use super::widget::title;
use crate::campaign::Result;
use crate::edition::Edition;
use crate::world::{EventId, World};

pub struct Table {
    world: World,
}

impl Table {
    pub fn load(edition: &Edition, _candidates: &[EventId]) -> Result<Self> {
        Ok(Self { world: edition.world(edition.today())? })
    }

    pub fn featured(&self) -> Option<EventId> {
        None
    }

    pub fn view<'a, M: Clone + 'a>(&'a self) -> Element<'a, M> {
        title(self.world.years()).into()
    }
}
