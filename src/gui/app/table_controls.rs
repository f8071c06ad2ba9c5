//! The GM's hold on the table window: its keys, a small copy of it in the sidebar, and the dialog of its controls.

use iced::widget::{column, container, mouse_area, responsive, row};
use iced::{Element, Fill, Shrink, Size, Task, mouse};

use super::{App, Layer, Message, Open};
use crate::gui::screen::Shortcut;
use crate::gui::table::{self, STAGE, Showing, ShownMap, TableOrder, TableWindow};
use crate::gui::theme::{GAP, PAD, Tone, colours, outline};
use crate::gui::widget::{body, chip_button, dialog, flow, labelled, line, muted, pick, secondary, small, tip};
use crate::world::Audience;

/// In a lower sidebar the copy folds away, and leaves its buttons.
const ROOM_FOR_COPY: f32 = 600.0;
const LARGE_COPY: f32 = 400.0;

fn show(showing: Showing) -> Message {
    Message::Table(TableOrder::Show(showing))
}

/// These work in both windows, and through a dialog.
pub fn of_key(key: &str) -> Option<Message> {
    Some(match key {
        "F4" => Message::Table(TableOrder::PassTurn),
        "F6" => Message::Table(TableOrder::ShowInView),
        "F7" => show(Showing::Overview),
        "F8" => Message::Table(TableOrder::ToggleHold),
        _ => return None,
    })
}

pub fn shortcuts(open: &Open) -> Vec<Shortcut<Message>> {
    let keyed = [
        ("F6", "Show this on the table"),
        ("F7", "Table: back to the overview"),
        ("F8", "Table: hold still, or go on"),
        ("F4", "Table: next society’s turn"),
    ];
    let keyed = keyed.into_iter().filter_map(|(key, label)| Some(Shortcut::new(key, label, of_key(key)?)));
    let others = [
        Some(Shortcut::new("F10", "The table’s controls", Message::TableControls)),
        Some(Shortcut::verb("Put “Last time” on the table", show(Showing::LastTime))),
        Some(Shortcut::verb("Put “What changed” on the table", show(Showing::Changes))),
        open.has_map.then(|| Shortcut::verb("Put the whole map on the table", show(Showing::Map(ShownMap::default())))),
    ];
    keyed.chain(others.into_iter().flatten()).collect()
}

impl App {
    pub(super) fn table_text_size(&self) -> f32 {
        self.settings.table_text_size as f32 / 100.0
    }

    fn table_copy<'a>(&self, table: &'a TableWindow, width: f32) -> Element<'a, Message> {
        let copy = container(table.copy(self.table_text_size()).map(|()| Message::Redraw));
        let edged = |theme: &iced::Theme| container::Style::default().border(outline(colours(theme).edge).rounded(0));
        copy.padding(1).width(width).height((width * STAGE.height / STAGE.width).round()).style(edged).into()
    }

    /// For the sidebar, while the table window is open.
    pub(super) fn table_corner<'a>(&'a self, open: &'a Open) -> Option<Element<'a, Message>> {
        let table = open.table.as_ref().filter(|_| open.players_view.is_none())?;
        let corner = move |room: Size| -> Element<'a, Message> {
            // The dialog has the copy while it is open.
            let has_copy = room.height >= ROOM_FOR_COPY && !matches!(self.layer, Some(Layer::Table(_)));
            let copy = has_copy.then(|| {
                let copy = mouse_area(self.table_copy(table, room.width));
                copy.on_press(Message::TableControls).interaction(mouse::Interaction::Pointer)
            });
            let (hold, tone) = if table.is_held() { ("Held", Tone::Warn) } else { ("Hold", Tone::Plain) };
            let button = |label, tone, press, words| tip(chip_button(label, tone, press).padding([1, 5]), words);
            let buttons = row![
                button("Table", Tone::Plain, Message::TableControls, "The table’s controls (F10)"),
                button("Show", Tone::Plain, Message::Table(TableOrder::ShowInView), "Show this on the table (F6)"),
                button(
                    hold,
                    tone,
                    Message::Table(TableOrder::ToggleHold),
                    "Hold the table still, or let it go on (F8)"
                ),
            ];
            column![copy, buttons.spacing(4).wrap()].spacing(4).padding([4, 0]).into()
        };
        Some(responsive(corner).height(Shrink).into())
    }

    pub(super) fn open_table_controls(&mut self) -> Task<Message> {
        let Some(open) = self.open.as_ref().filter(|open| open.players_view.is_none()) else { return Task::none() };
        match open.campaign.edition(Audience::Players).and_then(|edition| table::catalogue(&edition)) {
            Ok(catalogue) => self.layer = Some(Layer::Table(catalogue)),
            Err(error) => self.notices.report(error),
        }
        if self.table.is_none() { self.toggle_table() } else { Task::none() }
    }

    pub(super) fn table_controls<'a>(&'a self, catalogue: &'a [(Showing, String)]) -> Element<'a, Message> {
        let Some((open, table)) = self.open.as_ref().and_then(|open| Some((open, open.table.as_ref()?))) else {
            let closed = muted("The table window is closed. F9 opens it.");
            return dialog("The table", closed, Message::CloseLayer).into();
        };
        let order = |label: &'a str, order| -> Element<'a, Message> { secondary(label, Message::Table(order)).into() };
        let views = [
            Some(("Overview", Showing::Overview)),
            Some(("Last time", Showing::LastTime)),
            Some(("What changed", Showing::Changes)),
            open.has_map.then(|| ("Whole map", Showing::Map(ShownMap::default()))),
        ];
        let views = flow(views.into_iter().flatten().map(|(label, showing)| order(label, TableOrder::Show(showing))));
        let things = pick(catalogue.iter().map(|(showing, name)| (showing.clone(), name.as_str())), None, show);
        let pages = table.pages().map(|(page, pages)| {
            let place = body(format!("Page {} of {pages}", page + 1));
            line(row![order("‹", TableOrder::TurnPage(-1)), place, order("›", TableOrder::TurnPage(1))])
        });
        let hold = order(if table.is_held() { "Let it go on" } else { "Hold it still" }, TableOrder::ToggleHold);
        let controls = column![
            labelled("Put on the table", views),
            things.placeholder("A sheet, article or picture…").width(Fill),
            pages,
            labelled("While you play", flow([hold, order("Pass the turn", TableOrder::PassTurn)])),
            small(
                "F6 shows what is on your screen, F7 the overview. F8 holds the table still, and F4 passes the turn."
            ),
        ];
        let state =
            format!("It shows {}{}.", table.subject(), if table.is_held() { ", and is held still" } else { "" });
        let copy = column![self.table_copy(table, LARGE_COPY), muted(state)].spacing(GAP);
        let content = row![copy, controls.spacing(10)].spacing(PAD);
        dialog("The table", content, Message::CloseLayer).width(760.0).into()
    }
}
