//! The root's part in the table window: reading it, and putting the map on it.

use iced::Task;

use super::{App, Message, Open};
use crate::campaign::Result;
use crate::gui::table::{MapOrder, TableWindow};
use crate::world::Audience;

impl App {
    pub(super) fn order_table(&mut self, order: MapOrder) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        match order {
            MapOrder::Show(shown) => {
                open.table_map = Some(shown);
                let opened = if self.table.is_some() { self.reload() } else { self.toggle_table() };
                if self.open.as_ref().and_then(|open| open.table.as_ref()).is_some_and(|table| !table.has_map()) {
                    self.notices.warn("The players do not know of a map yet, so the table shows none.");
                }
                opened
            }
            MapOrder::Follow(round) => {
                let Some((shown, table)) = open.table_map.as_mut().zip(open.table.as_mut()) else {
                    return Task::none();
                };
                shown.round = Some(round).filter(|round| *round < open.header.round);
                let edition = open.campaign.edition(Audience::Players);
                // A full read reports the cause, and leaves the table blank.
                match edition.and_then(|edition| table.turn_map_to(round, &edition)) {
                    Ok(()) => Task::none(),
                    Err(_) => self.reload(),
                }
            }
            MapOrder::Hide => {
                open.table_map = None;
                self.reload()
            }
        }
    }
}

impl Open {
    pub(super) fn read_table(&mut self, is_open: bool) -> Result<()> {
        // Taken first, so that a failed read leaves the table blank rather than out of date.
        let (old, shown) = (self.table.take(), self.table_map.take());
        if !is_open {
            return Ok(());
        }
        let edition = self.campaign.edition(Audience::Players)?;
        let featured = old.as_ref().and_then(TableWindow::featured);
        let candidates: Vec<_> = [self.spotlight, featured].into_iter().flatten().collect();
        let mut table = TableWindow::load(&edition, &candidates)?;
        // The map gives way to whatever is played in public.
        if let Some(shown) = shown.filter(|_| !old.is_some_and(|old| table.has_news_since(&old))) {
            table.show_map(&edition, &shown)?;
            self.table_map = table.has_map().then_some(shown);
        }
        self.table = Some(table);
        Ok(())
    }
}
