//! The small controls of a form.

use std::ops::RangeInclusive;

use iced::widget::checkbox::{Status, Style};
use iced::widget::text::IntoFragment;
use iced::widget::{Checkbox, Column, column, container, row, space};
use iced::{Border, Center, Color, Element, Pixels};

use super::{body, chip_button, explained, line, muted, small};
use crate::gui::theme::{self, Tone, colours};

/// A control under its name.
pub fn labelled<'a, M: 'a>(label: impl IntoFragment<'a>, control: impl Into<Element<'a, M>>) -> Column<'a, M> {
    let label = label.into_fragment();
    column![explained(small(label.clone()), &label), control.into()].spacing(3)
}

pub fn checkbox<'a, M: 'a>(
    label: impl IntoFragment<'a>,
    checked: bool,
    on_toggle: impl Fn(bool) -> M + 'a,
) -> Checkbox<'a, M> {
    let plain = Checkbox::new(checked).label(label).on_toggle(on_toggle).size(16).spacing(theme::GAP);
    plain.text_size(theme::BODY).text_line_height(Pixels(20.0)).style(move |theme, status| {
        let c = colours(theme);
        let edge = if matches!(status, Status::Hovered { .. }) { c.muted } else { c.edge };
        let (fill, color) = if checked { (c.accent, c.accent) } else { (c.field, edge) };
        let border = Border { color, width: 1.0, radius: 4.into() };
        Style { background: fill.into(), icon_color: Color::WHITE, border, text_color: None }
    })
}

/// A number between a minus and a plus; `shown` is how it reads, such as "2 rounds".
pub fn stepper<'a, M: Clone + 'a>(
    shown: impl IntoFragment<'a>,
    value: i32,
    range: RangeInclusive<i32>,
    on_change: impl Fn(i32) -> M,
) -> Element<'a, M> {
    let step = |sign, to: i32| {
        chip_button(sign, Tone::Plain, on_change(value)).on_press_maybe(range.contains(&to).then(|| on_change(to)))
    };
    let shown = column![space().width(22), body(shown)].align_x(Center);
    let less = step("−", value.saturating_sub(1));
    let more = step("+", value.saturating_add(1));
    row![less, container(shown).padding([0, 6]), more].align_y(Center).into()
}

/// Turns the pages of a long list, counted from 0. Shows nothing when one page holds it all.
pub fn pager<'a, M: Clone + 'a>(
    page: usize,
    per_page: usize,
    total: usize,
    on_turn: impl Fn(usize) -> M,
) -> Element<'a, M> {
    if total <= per_page {
        return space().into();
    }
    let end = ((page + 1) * per_page).min(total);
    let turn = |sign, to: Option<usize>| chip_button(sign, Tone::Plain, on_turn(page)).on_press_maybe(to.map(&on_turn));
    let place = muted(format!("{}–{end} of {total}", page * per_page + 1));
    line(row![turn("‹", page.checked_sub(1)), place, turn("›", (end < total).then_some(page + 1))]).into()
}
