//! The root's part in the table window: reading it, and carrying out what the GM asks of it.

use iced::Task;

use super::{App, Message, Open};
use crate::campaign::Result;
use crate::gui::screen::{Bookmark, Place, Tab};
use crate::gui::table::{Showing, TableOrder, TableWindow};
use crate::world::{Audience, PageId};

const NOTHING_IN_VIEW: &str = "Open a society, a person, an article, a picture, an event or the map, and then show it.";

impl App {
    pub(super) fn order_table(&mut self, order: TableOrder) -> Task<Message> {
        let Some(open) = self.open.as_mut().filter(|open| open.players_view.is_none()) else { return Task::none() };
        let wanted = if matches!(order, TableOrder::ShowInView) { open.in_view() } else { None };
        match (order, &mut open.table) {
            (TableOrder::Show(Showing::Overview), None) => {}
            (TableOrder::Show(showing), _) => return self.show_at_table(showing),
            (TableOrder::ShowInView, Some(table))
                if Some(table.showing()) == wanted.as_ref() && table.pages().is_some() =>
            {
                table.turn_page(1);
            }
            (TableOrder::ShowInView, _) => match wanted {
                Some(showing) => return self.show_at_table(showing),
                None => self.notices.warn(NOTHING_IN_VIEW),
            },
            (TableOrder::Follow(round), Some(table)) => {
                let edition = open.campaign.edition(Audience::Players);
                // A full read reports the cause, and leaves the table blank.
                if edition.and_then(|edition| table.turn_map_to(round, &edition)).is_err() {
                    return self.reload();
                }
            }
            (TableOrder::TurnPage(by), Some(table)) => table.turn_page(by),
            (TableOrder::PassTurn, Some(table)) => table.pass_turn(),
            (TableOrder::ToggleHold, Some(table)) => {
                table.toggle_hold();
                return self.reload();
            }
            (_, None) => {}
        }
        Task::none()
    }

    /// Opens the table window if need be, but not for what the players do not know.
    fn show_at_table(&mut self, showing: Showing) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        let why_not = showing.why_not();
        match open.show_at_table(showing) {
            Ok(true) if self.table.is_none() => return self.toggle_table(),
            Ok(true) => self.notices.dismiss(why_not),
            Ok(false) => self.notices.warn(why_not),
            Err(error) => self.notices.report(error),
        }
        Task::none()
    }

    /// The event on the table has had its time. A failure is left for the GM's next step to report.
    pub(super) fn rest_table(&mut self) -> Task<Message> {
        if let Some(open) = &mut self.open {
            self.repaint = self.repaint.wrapping_add(1);
            open.table.iter_mut().for_each(TableWindow::rest);
            drop(open.read_table(self.table.is_some()));
        }
        Task::none()
    }
}

impl Open {
    pub(super) fn read_table(&mut self, is_open: bool) -> Result<()> {
        // Taken first, so that a failed read leaves the table blank rather than out of date.
        let table = self.table.take();
        if is_open {
            let edition = self.campaign.edition(Audience::Players)?;
            self.table = Some(match table {
                Some(mut table) => table.refresh(&edition).map(|()| table)?,
                None => TableWindow::open(&edition, chrono::Local::now().date_naive())?,
            });
        }
        Ok(())
    }

    fn show_at_table(&mut self, showing: Showing) -> Result<bool> {
        let edition = self.campaign.edition(Audience::Players)?;
        if let Some(table) = &mut self.table {
            return table.show(showing, &edition);
        }
        let mut table = TableWindow::open(&edition, chrono::Local::now().date_naive())?;
        self.table = table.show(showing, &edition)?.then_some(table);
        Ok(self.table.is_some())
    }

    /// What the GM's screen has in hand, whether or not the players know of it.
    fn in_view(&mut self) -> Option<Showing> {
        let screen = &mut self.screens[self.tab as usize];
        if self.tab == Tab::Picture {
            return screen.sitting().map(|sitting| Showing::Picture(sitting.of, sitting.name));
        }
        Some(match screen.marked() {
            Bookmark { map: Some(map), .. } => Showing::Map(map),
            Bookmark { place: Some(Place::Society(id)), .. } => Showing::Sheet(id.into()),
            Bookmark { place: Some(Place::Person(id)), .. } => Showing::Sheet(id.into()),
            Bookmark { place: Some(Place::Page(id, _)), .. } => Showing::Page(id),
            Bookmark { place: Some(Place::Faith(id)), .. } => Showing::Page(PageId::Faith(id)),
            Bookmark { place: Some(Place::Event(id)), .. } => Showing::Event(id),
            _ => return None,
        })
    }
}
