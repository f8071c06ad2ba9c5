//! A scene in play, as the table window shows it.

use iced::Element;

use crate::campaign::Result;
use crate::edition::Edition;
use crate::gui::widget::heading;
use crate::world::Event;

pub struct Table {
    title: String,
}

impl Table {
    /// From the players' Edition alone, which holds `event`.
    pub fn load(_edition: &Edition, event: &Event) -> Result<Self> {
        Ok(Self { title: event.title.clone() })
    }

    /// For a panel about 500 wide and 380 high, which the window enlarges and scrolls: no height of `Fill`.
    pub fn view<'a, M: Clone + 'a>(&'a self) -> Element<'a, M> {
        heading(&self.title).into()
    }
}
