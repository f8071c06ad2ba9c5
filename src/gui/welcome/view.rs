//! How the Welcome screen looks.

use std::path::PathBuf;

use iced::widget::{column, container, row, space};
use iced::{Center, Color, Element, Fill, Pixels};

use super::{Message, PANEL, Welcome, founding};
use crate::gui::theme::{GUTTER, Tone, colours};
use crate::gui::widget::{
    card, chip, dialog, heading, input, italic, line, modal, muted, note, opening_row, path_input, primary, scroll,
    secondary, section, serif, small, spread, title,
};
use crate::gui::{icon, view};

fn recent((path, exists): &(PathBuf, bool)) -> Element<'_, Message> {
    let name = serif(path.file_stem().unwrap_or_default().to_string_lossy()).size(18);
    let folder = small(path.parent().unwrap_or(path).to_string_lossy());
    let missing = row![(!exists).then(|| chip("not found", Tone::Warn))];
    opening_row(spread(column![name, folder], missing), Message::Open(path.clone())).into()
}

fn banner<'a>() -> Element<'a, Message> {
    let pale = |theme: &iced::Theme| iced::widget::text::Style { color: Some(colours(theme).sidebar_ink) };
    let words = column![
        space().height(Fill),
        view::arms(&icon::ARMS, 96.0),
        title("Annals").size(52).line_height(Pixels(60.0)).color(Color::WHITE),
        italic("The game master’s desk for long campaigns of Interactive History").size(18).center().style(pale),
        space().height(Fill),
        small(concat!("Version ", env!("CARGO_PKG_VERSION"), " · Ctrl K finds any command")).style(pale),
    ];
    container(words.spacing(10).align_x(Center))
        .padding([20, 36])
        .center_x(PANEL)
        .height(Fill)
        .style(|theme| container::background(colours(theme).sidebar))
        .into()
}

impl Welcome {
    pub fn view(&self) -> Element<'_, Message> {
        let failure = self.failure.as_ref().map(|(cause, offer)| {
            let words = column![
                heading("That file did not open"),
                note(cause, Tone::Bad),
                offer.as_ref().map(|offer| offer.view().map(Message::Offer))
            ];
            card(words.spacing(10), true)
        });
        let begin = column![
            heading("Begin a history"),
            muted(
                "A campaign is one file, saved at every step. The sample is a few rounds in, to read and to play on."
            ),
            line(row![
                primary("New campaign", Message::New),
                secondary("Try the sample", Message::Sample),
                secondary("Read the manual", Message::Help)
            ]),
        ];
        let path = input("The path of a campaign file", &self.path, Message::Path).on_submit(Message::OpenTyped);
        let resume = column![
            heading("Carry on"),
            (!self.recent.is_empty()).then(|| section("Recent", column(self.recent.iter().map(recent)))),
            spread(path_input(path, Message::Browse), secondary("Open", Message::OpenTyped)),
        ];
        let cards =
            column![failure, card(begin.spacing(10), false).padding(20), card(resume.spacing(10), false).padding(20)];
        let cards = container(scroll(cards.spacing(GUTTER)).height(iced::Shrink)).max_width(600);
        let form = self.form.as_ref().map(|form| {
            let create = Some(Message::Form(founding::Message::Create));
            dialog("New campaign", form.view().map(Message::Form), Message::Cancel).confirm("Create", create).into()
        });
        modal(row![banner(), container(cards).padding(24).center(Fill)], form)
    }
}
