//! The backups of a file that will not open, as the Welcome screen offers them.

use std::path::Path;

use iced::Element;
use iced::widget::space;

use crate::gui::screen::Action;

pub struct Offer;

#[derive(Clone, Debug)]
pub enum OfferMessage {}

impl Offer {
    pub fn new(_path: &Path) -> Self {
        Self
    }

    /// Ends in `Action::open`. There is no campaign to run commands on.
    pub fn update(&mut self, message: OfferMessage) -> Action<OfferMessage> {
        match message {}
    }

    /// Shown under the cause, within a scroll area.
    pub fn view(&self) -> Element<'_, OfferMessage> {
        space().into()
    }
}
