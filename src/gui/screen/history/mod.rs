//! The History screen.

use iced::Element;
use iced::widget::space;

use super::{Action, Screen};
use crate::campaign::{Campaign, Result};
use crate::gui::widget::{header, page, panel, title};

#[derive(Default)]
pub struct History;

#[derive(Clone, Debug)]
pub enum Message {}

impl Screen for History {
    type Message = Message;

    fn load(&mut self, _campaign: &Campaign) -> Result<()> {
        Ok(())
    }

    fn update(&mut self, message: Message, _campaign: &Campaign) -> Action<Message> {
        match message {}
    }

    fn view(&self) -> Element<'_, Message> {
        page(header(title("History"), space()), panel(space()))
    }
}
