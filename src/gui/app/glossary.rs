//! The glossary as a dialog.

use iced::widget::{column, operation, row};
use iced::{Element, Fill, Task};

use super::{App, Layer, Message};
use crate::gui::glossary::{TERMS, Term, search};
use crate::gui::screen::Shortcut;
use crate::gui::widget::{body, dialog, input, muted, strong};

const FIELD: &str = "glossary";

/// A line of the palette for each term.
pub fn look_ups() -> impl Iterator<Item = Shortcut<Message>> {
    TERMS.iter().map(|term| Shortcut::verb(format!("What is “{}”?", term.word), Message::Glossary(term.word.into())))
}

pub fn view(typed: &str) -> Element<'_, Message> {
    let entry = |term: &'static Term| row![strong(term.word).width(130), body(term.meaning).width(Fill)].into();
    let entries: Vec<Element<'_, Message>> = search(typed).map(entry).collect();
    let none = entries.is_empty().then(|| muted("No such word. Try its first letters alone."));
    let list = column![input("Find a word", typed, Message::Glossary).id(FIELD), none].extend(entries).spacing(10);
    dialog("Glossary", list, Message::CloseLayer).width(720.0).only_to_read().into()
}

impl App {
    pub(super) fn look_up(&mut self, typed: String) -> Task<Message> {
        match self.layer.replace(Layer::Glossary(typed)) {
            Some(Layer::Glossary(_)) => Task::none(),
            _ => operation::focus(FIELD),
        }
    }
}
