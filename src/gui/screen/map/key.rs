//! The line under the slider that says what the map's colours and signs mean.

use iced::Element;
use iced::widget::{row, text::Wrapping};

use super::reading::Land;
use super::{MapScreen, Message};
use crate::gui::widget::small;
use crate::world::World;

impl MapScreen {
    pub(super) fn key_line<'a>(&self, land: &Land, world: &World) -> Element<'a, Message> {
        if self.painting.is_on {
            let advice = "Right button or arrow keys: pan · Wheel: zoom · Escape: drop a stroke · Undo takes back one";
            return small(advice).wrapping(Wrapping::None).into();
        }
        self.ramp(world)
            .unwrap_or_else(|| row![(!land.transfers.is_empty()).then(|| small("Hatched: changed hands"))].into())
    }
}
