//! The message line by line: each order's lines under its number, and the rest set aside.

use std::ops::Range;

use iced::widget::{button, column, container, row, space};
use iced::{Element, Fill, Theme, border};

use super::{Message, Orders, SELECTED_LINES};
use crate::gui::theme::{RADIUS, Tone, colours};
use crate::gui::widget::{body, chip, chip_button, flow, muted, scroll, small};
use crate::import::message::Reading;
use crate::world::text;

/// Of one order, and of one stretch that is set aside. The editor shows them all.
const MOST_LINES: [usize; 2] = [120, 30];
/// In characters.
const LONGEST_LINE: usize = 2_000;

impl Orders {
    pub(super) fn lines<'a>(&'a self, reading: &'a Reading) -> Element<'a, Message> {
        let mut list = column![];
        let mut end = 0;
        for (at, order) in reading.orders.iter().enumerate() {
            list = list.push(self.set_aside(reading, end..order.lines.start));
            let is_selected = self.selected() == Some(at);
            let number = chip((at + 1).to_string(), if is_selected { Tone::Accent } else { Tone::Plain });
            let rows = self.rows(reading, order.lines.clone(), !order.is_left_out);
            let block = container(row![number, rows].spacing(4)).padding(5).width(Fill).style(move |theme: &Theme| {
                let fill = if is_selected { colours(theme).selected } else { colours(theme).hovered };
                container::background(fill).border(border::rounded(RADIUS))
            });
            list = list.push(if is_selected { block.id(SELECTED_LINES) } else { block });
            end = order.lines.end;
        }
        scroll(list.push(self.set_aside(reading, end..reading.lines.len())).spacing(6)).height(Fill).into()
    }

    fn set_aside<'a>(&'a self, reading: &'a Reading, lines: Range<usize>) -> Option<Element<'a, Message>> {
        let has_words = |at: &usize| !reading.text_of(&reading.lines[*at]).trim().is_empty();
        let lines = lines.clone().find(has_words)?..lines.clone().rfind(has_words)? + 1;
        Some(row![self.rows(reading, lines, false), small("set aside")].padding([0, 5]).spacing(4).into())
    }

    fn rows<'a>(&'a self, reading: &'a Reading, lines: Range<usize>, counts: bool) -> Element<'a, Message> {
        let most = MOST_LINES[usize::from(!counts)];
        let mut rows = column![].width(Fill);
        for at in lines.clone().take(most) {
            let words = text::shortened(reading.text_of(&reading.lines[at]), LONGEST_LINE).replace('\t', "    ");
            if words.trim().is_empty() {
                rows = rows.push(space().height(6));
                continue;
            }
            let words = if counts { body(words) } else { muted(words) };
            let words = button(words).width(Fill).padding([2, 4]).on_press(Message::SelectLine(at));
            rows = rows.push(words.style(|theme, status| {
                let fill = (status == button::Status::Hovered).then(|| colours(theme).line.into());
                button::Style {
                    background: fill,
                    text_color: colours(theme).ink,
                    border: border::rounded(4),
                    ..Default::default()
                }
            }));
            let cuts = if self.line == Some(at) { self.preview.cuts_at(at) } else { Vec::new() };
            let tools = cuts.iter().map(|&cut| chip_button(cut.label(), Tone::Warn, Message::Cut(cut, at)).into());
            rows = rows.push((!cuts.is_empty()).then(|| container(flow(tools)).padding([2, 4])));
        }
        rows.push(
            (lines.len() > most).then(|| small(format!("… and {}", text::count(lines.len() - most, "more line")))),
        )
        .into()
    }
}
