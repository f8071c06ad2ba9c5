//! Things to click: buttons, chips, tabs and the rows of a list.

use iced::widget::button::{Status, Style};
use iced::widget::text::{IntoFragment, Wrapping};
use iced::widget::{Button, Container, Text, button, container};
use iced::{Border, Color, Element, Fill, Theme, border};

use super::{body, double_click, flow, tip, zoomed};
use crate::gui::theme::{RADIUS, Tone, colours, mix, outline};

const ROW_PADDING: [u16; 2] = [5, 8];

const BUTTON_PADDING: [f32; 2] = [7.0, 12.0];
const CHIP_PADDING: [f32; 2] = [2.0, 8.0];

fn caption<'a>(label: impl IntoFragment<'a>) -> Text<'a> {
    body(label).wrapping(Wrapping::None)
}

/// A style that darkens under the pointer and fades when disabled.
fn paint(theme: &Theme, status: Status, fill: Option<Color>, ink: Color, border: Border) -> Style {
    let c = colours(theme);
    let shade = |share| Some(mix(fill.unwrap_or(c.panel), c.muted, share));
    let (fill, text_color) = match status {
        Status::Active => (fill, ink),
        Status::Hovered => (shade(0.14), ink),
        Status::Pressed => (shade(0.26), ink),
        Status::Disabled => (fill.map(|_| c.hovered), mix(c.muted, c.panel, 0.3)),
    };
    Style { background: fill.map(Into::into), text_color, border, ..Style::default() }
}

fn padded<'a, M: Clone + 'a>(content: impl Into<Element<'a, M>>, press: M) -> Button<'a, M> {
    button(content).padding(BUTTON_PADDING).on_press(press)
}

/// The one next step of a panel.
pub fn primary<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, press: M) -> Button<'a, M> {
    padded(double_click::step(caption(label), BUTTON_PADDING.into()), press)
        .style(|theme, status| paint(theme, status, Some(colours(theme).accent), Color::WHITE, border::rounded(RADIUS)))
}

pub fn secondary<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, press: M) -> Button<'a, M> {
    padded(caption(label), press).style(outlined)
}

/// A lesser button that moves play on, so that a double click must count once.
pub fn onward<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, press: M) -> Button<'a, M> {
    padded(double_click::step(caption(label), BUTTON_PADDING.into()), press).style(outlined)
}

fn outlined(theme: &Theme, status: Status) -> Style {
    let c = colours(theme);
    paint(theme, status, Some(c.panel), c.ink, outline(c.edge))
}

/// For what removes or ends something.
pub fn danger<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, press: M) -> Button<'a, M> {
    padded(caption(label), press).style(|theme, status| {
        let c = colours(theme);
        paint(theme, status, Some(c.panel), c.bad, outline(mix(c.bad, c.panel, 0.5)))
    })
}

/// Muted words that can be clicked, as high as a chip: "add a modifier".
pub fn quiet<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, press: M) -> Button<'a, M> {
    padded(caption(label), press)
        .padding([2, 5])
        .style(|theme, status| paint(theme, status, None, colours(theme).muted, border::rounded(5)))
}

/// A name that leads somewhere.
pub fn link<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, press: M) -> Button<'a, M> {
    button(body(label)).padding(0).on_press(press).style(|theme, status| {
        let c = colours(theme);
        Style { text_color: if status == Status::Active { c.accent_ink } else { c.ink }, ..Style::default() }
    })
}

/// Disables the button when there is a reason to, which shows under the pointer.
pub fn unless<'a, M: Clone + 'a>(button: Button<'a, M>, reason: Option<impl IntoFragment<'a>>) -> Element<'a, M> {
    match reason {
        Some(reason) => tip(button.on_press_maybe(None), reason),
        None => button.into(),
    }
}

pub fn chip<'a, M: 'a>(label: impl IntoFragment<'a>, tone: Tone) -> Container<'a, M> {
    container(body(label).wrapping(Wrapping::Word)).padding(CHIP_PADDING).style(move |theme| {
        let c = colours(theme);
        container::background(c.fill(tone)).color(c.on_fill(tone)).border(border::rounded(zoomed(5.0)))
    })
}

pub fn chip_button<'a, M: Clone + 'a>(label: impl IntoFragment<'a>, tone: Tone, press: M) -> Button<'a, M> {
    button(body(label).wrapping(Wrapping::Word)).padding(CHIP_PADDING).on_press(press).style(move |theme, status| {
        let c = colours(theme);
        paint(theme, status, Some(c.fill(tone)), c.on_fill(tone), border::rounded(5))
    })
}

/// A row of chips of which one is chosen: tabs, or a short choice in a form.
pub fn tabs<'a, T: PartialEq, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, impl IntoFragment<'a>)>,
    chosen: T,
    on_choose: impl Fn(T) -> M,
) -> Element<'a, M> {
    flow(options.into_iter().map(|(option, label)| {
        let tone = if option == chosen { Tone::Accent } else { Tone::Plain };
        chip_button(label, tone, on_choose(option)).into()
    }))
}

/// A row of a list, as wide as the list. Give its panel a padding of 8, so that the text lines up with other panels'.
pub fn list_row<'a, M: Clone + 'a>(content: impl Into<Element<'a, M>>, selected: bool, press: M) -> Button<'a, M> {
    button(content).width(Fill).padding(ROW_PADDING).on_press(press).style(move |theme, status| {
        let c = colours(theme);
        let hovered = matches!(status, Status::Hovered | Status::Pressed);
        let fill = if selected { Some(c.selected) } else { hovered.then_some(c.hovered) };
        Style { background: fill.map(Into::into), text_color: c.ink, border: border::rounded(5), ..Style::default() }
    })
}

/// One that puts another screen under the pointer, so that a double click must count once.
pub fn opening_row<'a, M: Clone + 'a>(content: impl Into<Element<'a, M>>, press: M) -> Button<'a, M> {
    list_row(double_click::step(content, ROW_PADDING.into()), false, press)
}
