//! What each window shows: the screen beside the sidebar, and whatever lies over them.

use iced::widget::{column, container, row, space};
use iced::{Center, Element, Fill, Size, window};

use super::{App, Layer, Message, Open, glossary, keys, sidebar};
use crate::gui::screen::Tab;
use crate::gui::settings::TEXT_SIZES;
use crate::gui::widget::{self, body, danger, dialog, empty, labelled, modal, quiet, secondary, stepper, tabs, title};
use crate::gui::{icon, view, welcome};
use crate::words::Words;

impl App {
    pub fn view(&self, window: window::Id) -> Element<'_, Message> {
        let of_display = self.display_scales.get(&window).copied().unwrap_or(1.0);
        widget::with_density(self.content(window), of_display * self.scale(window))
    }

    fn content(&self, window: window::Id) -> Element<'_, Message> {
        if window != self.window {
            let table = self.open.as_ref().and_then(|open| open.table.as_ref());
            let shown = table.map(|table| table.view(self.table_text_size(), self.settings.table_motion));
            return widget::keys(shown.map_or_else(|| space().into(), |it| it.map(|()| Message::Redraw)), |key| {
                keys::of_window(key, true)
            });
        }
        crate::gui::theme::use_colours(self.settings.dark);
        let content = if self.hidden { self.curtain() } else { self.workplace() };
        let content = widget::keys(content, |key| Some(Message::Key(key.into())));
        let content = widget::on_turning_away(widget::single_steps(content), Message::Paused);
        widget::typing(content, |message| Message::Typed(Box::new(message)))
    }

    fn workplace(&self) -> Element<'_, Message> {
        let (base, indent) = match &self.open {
            Some(open) => (self.campaign_view(open), sidebar::WIDTH),
            None => (column![self.drafts_banner(), self.welcome.view().map(Message::Welcome)].into(), welcome::PANEL),
        };
        let layer = self.layer.as_ref().map(|layer| match layer {
            Layer::Palette(palette) => palette.view(),
            Layer::Shortcuts => self.shortcut_list(),
            Layer::Manual => self.manual.view().map(Message::Manual),
            Layer::Glossary(typed) => glossary::view(typed),
            Layer::Appearance => self.appearance(),
            Layer::Table(catalogue) => self.table_controls(catalogue),
            Layer::Drafts => self.drafts_dialog(),
            Layer::Leave(how) => {
                let words = body(self.at_risk().unwrap_or("All is saved now."));
                let anyway = danger("Leave anyway", Message::Abandon(how.clone()));
                dialog("Leave without saving?", words, Message::CloseLayer).aside(anyway).into()
            }
        });
        let layer = self.loan.as_ref().map(|loan| loan.view()).or(layer);
        column![container(modal(base, layer)).height(Fill), self.notices.view(indent)].into()
    }

    fn campaign_view<'a>(&'a self, open: &'a Open) -> Element<'a, Message> {
        let opening = self.opening;
        let shown = open.tab;
        let address = move |envelope| Message::Screen(opening, shown, envelope);
        // Each screen has a place of its own in the tree, so that none inherits another's focus or scrolling.
        let content = move || open.shown().map_or_else(unread, |screen| screen.content().map(address));
        let place = |&tab: &Tab| if tab == shown { widget::at_least(least_room(tab), content) } else { space().into() };
        let screen = row(Tab::ALL.iter().map(place)).width(Fill).height(Fill);
        let beside = row![self.sidebar(open), column![self.checklist().unwrap_or_else(|| space().into()), screen]];
        let dialog = open.shown().and_then(|screen| screen.open_dialog()).map(|dialog| dialog.map(address));
        column![self.notices.banner(self.has_unsaved(), open.is_unread), self.drafts_banner(), modal(beside, dialog)]
            .into()
    }

    fn appearance(&self) -> Element<'_, Message> {
        let dark = self.settings.dark;
        let choose = |wanted| if wanted == dark { Message::Redraw } else { Message::ToggleDark };
        let size = |label, table, per_cent: i32| {
            let now = per_cent / 10;
            let tens = TEXT_SIZES.start() / 10..=TEXT_SIZES.end() / 10;
            labelled(label, stepper(format!("{per_cent}%"), now, tens, move |to| Message::Zoom { table, by: to - now }))
        };
        let choices = column![
            labelled("Theme", tabs([(false, "Light"), (true, "Dark")], dark, choose)),
            size("Text size", false, self.settings.text_size),
            size("Text size in the table window", true, self.settings.table_text_size),
            widget::checkbox("Motion in the table window", self.settings.table_motion, |_| Message::ToggleMotion),
            icon::HAS_DESKTOP_ENTRIES.then(|| secondary("Add to the applications menu", Message::AddToDesktop)),
        ];
        dialog("Appearance", choices.spacing(12), Message::CloseLayer).width(340.0).into()
    }

    /// Holds nothing but the campaign's title.
    fn curtain(&self) -> Element<'_, Message> {
        let name = self.open.as_ref().map_or("Annals", |open| &open.header.title);
        let cover = column![view::arms(&icon::ARMS, 72.0), title(name), quiet("F12 returns", Message::ToggleHidden)];
        container(cover.spacing(12).align_x(Center)).center(Fill).into()
    }
}

/// In less than this a screen scrolls as a whole. A display of 1920×1080 at 200% leaves about 784×480.
fn least_room(tab: Tab) -> Size {
    let height = match tab {
        Tab::Societies | Tab::History | Tab::Draw | Tab::Backups | Tab::NewMap => 620.0,
        _ => 400.0,
    };
    Size::new(780.0, height)
}

fn unread<'a>() -> Element<'a, Message> {
    let advice = "It appears as soon as the campaign’s file can be read. Nothing that you typed is lost.";
    let reset = quiet("Try it with nothing selected", Message::ResetScreen);
    container(empty("This cannot be shown just now", advice, Some(reset.into()))).center(Fill).into()
}
