//! Driving the table window: its clock, and all that the GM can put on it.

use std::time::Instant;

use iced::advanced::renderer::{self, Headless};
use iced::{Event, Size, mouse, window};

use super::Driver;
use crate::gui::app::Message;
use crate::gui::table::{Showing, ShownMap, TableOrder, catalogue};
use crate::gui::theme;
use crate::gui::view::map::Layer;
use crate::world::Audience;

impl Driver {
    pub fn toggle_motion(&mut self) -> &mut Self {
        self.send(Message::ToggleMotion)
    }

    /// Lets the time for which an event keeps the table go by.
    pub fn let_table_rest(&mut self) -> &mut Self {
        self.send(Message::TableRests)
    }

    /// The table's pixels in the frame of some moment, past or to come.
    pub fn table_at(&mut self, moment: Instant) -> Vec<u8> {
        let look = self.app.theme();
        let cursor = mouse::Cursor::Unavailable;
        let frame = [Event::Window(window::Event::RedrawRequested(moment))];
        self.at_table(true).with_interface(|interface, renderer, clipboard| {
            let _ = interface.update(&frame, cursor, renderer, clipboard, &mut Vec::new());
            interface.draw(renderer, &look, &renderer::Style { text_color: theme::colours(&look).ink }, cursor);
        });
        let size = Size::new(self.size.width as u32, self.size.height as u32);
        self.at_table(false).renderer.screenshot(size, 1.0, theme::colours(&look).page)
    }

    /// Asks for the map with its layers, and for every sheet, article, picture and event of this round that the GM knows, and looks after each.
    pub fn show_each_at_table(&mut self, mut look: impl FnMut(&mut Self)) {
        let edition = self.campaign().edition(Audience::Gm).unwrap();
        let things = catalogue(&edition).unwrap().into_iter().map(|(showing, _)| showing);
        let events =
            edition.events(edition.today()..=edition.today()).unwrap().into_iter().map(|it| Showing::Event(it.id));
        let world = self.campaign().world().unwrap();
        let layers = [Layer::Realms, Layer::Faiths]
            .into_iter()
            .chain(world.faiths.iter().map(|it| Layer::Faith(it.id)))
            .chain(world.societies.iter().map(|it| Layer::Relations(it.id)))
            .chain(world.rules.keys().take(2).cloned().map(Layer::Rating));
        let maps = layers.map(|layer| Showing::Map(ShownMap { layer, ..ShownMap::default() }));
        let all: Vec<_> = things.chain(events).chain(maps).collect();
        drop(edition);
        for showing in all {
            look(self.send(Message::Table(TableOrder::Show(showing))));
        }
    }
}
