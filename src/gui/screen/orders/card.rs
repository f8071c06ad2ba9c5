//! One order as it would be declared: its title, its fields, and what the GM should know of it.

use iced::Element;
use iced::widget::{column, mouse_area, row};

use super::fields::Fields;
use super::{Message, Orders, SELECTED_CARD};
use crate::gui::theme::Tone;
use crate::gui::widget::{card, chip, flow, input, line, muted, pick, quiet, small, spread, toned};
use crate::import::message::{Correction, teachable_labels};
use crate::words::Words;
use crate::world::{Label, World, text};

impl Orders {
    pub(super) fn card<'a>(&'a self, world: &'a World, at: usize) -> Element<'a, Message> {
        let order = &self.preview.orders()[at];
        let is_selected = self.selected() == Some(at);
        let start = order.lines.start;
        let correct = move |correction| Message::Correct(start, correction);
        let number = chip((at + 1).to_string(), if is_selected { Tone::Accent } else { Tone::Plain });
        let name = || muted(text::shortened(if order.title.is_empty() { &order.text } else { &order.title }, 80));
        let content: Element<'a, Message> = if self.preview.earlier.declared.get(at).is_some_and(Option::is_some) {
            spread(line(row![number, name()]), chip("Declared already", Tone::Good)).into()
        } else if order.is_left_out {
            spread(line(row![number, name()]), quiet("Left out: take it in", correct(Correction::LeaveOut(false))))
                .into()
        } else {
            let title = input("In a few words", &order.title, move |title| correct(Correction::Title(title)));
            let title = title.serif().compact().on_submit(Message::Declare);
            let is_guess = order.guesses.contains(&Label::Title).then(|| chip("?", Tone::Warn));
            let more = (!is_selected).then(|| quiet("More", Message::SelectLine(start)));
            let head =
                line(row![number, title, is_guess, more, quiet("Leave out", correct(Correction::LeaveOut(true)))]);
            let fields =
                Fields { world, orders: self.preview.orders(), order, is_selected, modifier_name: &self.modifier_name };
            let warnings = order.warnings.iter().map(|(_, warning)| toned(small(warning), Tone::Bad).into());
            let unknown = order.unknown_labels.iter().map(|word| {
                let meanings = teachable_labels()
                    .map(|it| (it, if it == Label::Remark { "Nothing: keep it as text" } else { it.label() }));
                let teach = pick(meanings, None, |label| Message::Teach(word.clone(), label));
                teach.words(format!("{} means… ▾", text::quoted(word))).into()
            });
            let unknown = (!order.unknown_labels.is_empty())
                .then(|| flow([small("Not understood, and kept:").into()].into_iter().chain(unknown)));
            column![head, flow(fields.chips())].extend(warnings).push(unknown).spacing(6).into()
        };
        let framed = card(content, is_selected).padding([8, 10]);
        mouse_area(if is_selected { framed.id(SELECTED_CARD) } else { framed })
            .on_press(Message::SelectLine(start))
            .into()
    }
}
