//! The dark strip on the left: the screens, and the state of the file.

use iced::widget::button::{Status, Style};
use iced::widget::text::{IntoFragment, Wrapping};
use iced::widget::{Button, Column, Text, button, column, container, responsive, row, space};
use iced::{Center, Color, Element, Fill, Theme, border};

use super::keys::SCREEN_KEYS;
use super::saving::State;
use super::{App, Message, Open};
use crate::gui::screen::Tab;
use crate::gui::theme::{RADIUS, Tone, colours, mix};
use crate::gui::widget::{body, chip_button, heading, key_name, scroll, small, tip};
use crate::words::Words;
use crate::world::Audience;
use crate::world::text::{count, shortened};

pub const WIDTH: f32 = 176.0;
/// What the screens need in one tight column.
const ONE_COLUMN: f32 = 400.0;
/// With less, they close up while the table's copy is under them. A notice that comes and goes does not move them.
const ROOMY: f32 = 540.0;

fn faint<'a>(words: impl IntoFragment<'a>) -> Text<'a> {
    small(words).style(|theme| iced::widget::text::Style { color: Some(colours(theme).sidebar_muted) })
}

fn entry<'a>(content: impl Into<Element<'a, Message>>, lit: bool, press: Message) -> Button<'a, Message> {
    button(content).width(Fill).padding([2, 10]).on_press(press).style(move |theme: &Theme, status| {
        let c = colours(theme);
        let hovered =
            matches!(status, Status::Hovered | Status::Pressed).then(|| mix(c.sidebar, c.sidebar_selected, 0.5));
        let fill = lit.then_some(c.sidebar_selected).or(hovered);
        let text_color = if lit { Color::WHITE } else { c.sidebar_ink };
        Style { background: fill.map(Into::into), text_color, border: border::rounded(RADIUS), ..Style::default() }
    })
}

fn keyed<'a>(name: Text<'a>, key: &str) -> Element<'a, Message> {
    row![name.width(Fill), faint(key_name(key))].align_y(Center).into()
}

/// The campaign's title and the screens: in one column with their keys, or in two if the window is low.
fn screens(open: &Open, height: f32) -> Element<'_, Message> {
    let lit = match open.tab {
        Tab::Duel | Tab::Scene | Tab::Draw => Tab::Round,
        Tab::NewMap => Tab::Map,
        Tab::Picture => open.earlier,
        Tab::Wiki => Tab::Lore,
        tab => tab,
    };
    let is_low = height < ONE_COLUMN;
    let is_tight = is_low || open.table.is_some() && height < ROOMY;
    let title = match is_low {
        true => heading(shortened(&open.header.title, 17)).size(16).wrapping(Wrapping::None),
        false => heading(shortened(&open.header.title, 40)).size(20),
    };
    let title = title.line_height(iced::Pixels(24.0)).color(Color::WHITE);
    let title =
        entry(title, false, Message::Go(Tab::Campaign.into())).padding([if is_low { 0 } else { 6 }, 10]).clip(true);
    let screen = |(key, &tab): (&str, &Tab)| {
        let go = |content: Element<'static, Message>| entry(content, tab == lit, Message::Go(tab.into()));
        match is_low {
            true => tip(go(body(tab.label()).size(13).into()).padding([2, 6]), key_name(key)),
            false => go(keyed(body(tab.label()), key)).padding([if is_tight { 2 } else { 5 }, 10]).into(),
        }
    };
    let lesser = [Tab::Faiths, Tab::Orders, Tab::Letters, Tab::Campaign, Tab::Import, Tab::Backups]
        .map(|tab| (tab.label(), tab == lit, Message::Go(tab.into())))
        .into_iter()
        .chain([("Help", false, Message::Help(None)), ("Appearance", false, Message::Appearance)])
        .map(|(name, is_lit, press)| {
            let name = faint(name).wrapping(Wrapping::None);
            entry(name, is_lit, press).padding([2, if is_low { 6 } else { 10 }]).into()
        });
    let main = SCREEN_KEYS.into_iter().zip(Tab::ALL).map(screen);
    let main = if is_low { in_pairs(main) } else { column(main) };
    scroll(column![title, main, in_pairs(lesser)].spacing(if is_tight { 4 } else { 12 })).into()
}

fn in_pairs<'a>(mut entries: impl Iterator<Item = Element<'a, Message>>) -> Column<'a, Message> {
    column(std::iter::from_fn(|| Some(row![entries.next()?, entries.next()].into())))
}

impl App {
    pub(super) fn sidebar<'a>(&'a self, open: &'a Open) -> Element<'a, Message> {
        let is_gms = open.players_view.is_none();
        let tool = |name: &'a str, key, press| entry(keyed(faint(name), key), false, press);
        let step = |verb: &str, name: &Option<String>, press| {
            name.as_deref()
                .filter(|_| is_gms)
                .map(|name| entry(faint(format!("{verb}: {}", shortened(name, 36))), false, press))
        };
        let drafts = self.drafts.listed().filter(|_| is_gms).count();
        let state = match self.state() {
            State::NotSaved => Some(faint("Not saved").color(iced::color!(0xf5b39c))),
            State::Saving => Some(faint("Saving…")),
            State::Saved => self.drafts.listed().next().is_none().then(|| faint("Saved")),
        };
        let drafts =
            (drafts > 0).then(|| entry(faint(format!("{} kept", count(drafts, "draft"))), false, Message::ListDrafts));
        let leave = chip_button("Leave the player’s view", Tone::Secret, Message::ViewAs(Audience::Gm));
        let private = chip_button("Preparing in private", Tone::Warn, Message::Go(Tab::Desk.into()));
        let foot = column![
            (open.header.preparing || !is_gms)
                .then(|| container(if is_gms { private } else { leave }.width(Fill)).padding(iced::padding::bottom(8))),
            self.table_corner(open),
            tool("Find or do", "Ctrl+K", Message::Find),
            tool(if self.table.is_some() { "Close the table" } else { "Table window" }, "F9", Message::ToggleTable),
            tool("Shortcuts", "?", Message::ListShortcuts),
            space().height(10),
            state.map(|state| container(state).padding([2, 10])),
            drafts,
            step("Undo", &open.steps.undo, Message::Undo),
            step("Redo", &open.steps.redo, Message::Redo),
        ];
        container(column![responsive(move |room| screens(open, room.height)), foot].spacing(8))
            .padding([13, 10])
            .width(WIDTH)
            .height(Fill)
            .style(|theme| container::background(colours(theme).sidebar))
            .into()
    }
}
