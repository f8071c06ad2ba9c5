//! The Backups screen.

mod offer;

use iced::Element;
use iced::widget::space;

pub use offer::{Offer, OfferMessage};

use super::{Action, Screen};
use crate::campaign::{Campaign, Result};
use crate::gui::widget::{header, page, panel, title};

#[derive(Default)]
pub struct Backups;

#[derive(Clone, Debug)]
pub enum Message {}

impl Screen for Backups {
    type Message = Message;

    fn load(&mut self, _campaign: &Campaign) -> Result<()> {
        Ok(())
    }

    fn update(&mut self, message: Message, _campaign: &Campaign) -> Action<Message> {
        match message {}
    }

    fn view(&self) -> Element<'_, Message> {
        page(header(title("Backups"), space()), panel(space()))
    }
}

/// Called by the root when a campaign has been opened in the window, and when a round has been closed.
pub fn automatic(_campaign: &Campaign) -> Action<Message> {
    Action::none()
}
