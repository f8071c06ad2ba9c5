//! The layout of a screen: its header, its panels, and the lines within them.

use iced::widget::text::IntoFragment;
use iced::widget::{Column, Container, Row, column, container, row, space, tooltip};
use iced::{Border, Center, Element, Fill, Padding, Pixels, Theme, border};

use super::{body, caps, heading, muted, small};
use crate::gui::glossary::term_in;
use crate::gui::theme::{GAP, GUTTER, PAD, RADIUS, Tone, colours, outline};

/// A whole screen: a [`header`] over its panels.
pub fn page<'a, M: 'a>(header: impl Into<Element<'a, M>>, content: impl Into<Element<'a, M>>) -> Element<'a, M> {
    let padding = Padding { top: 14.0, right: 20.0, bottom: 16.0, left: 20.0 };
    column![header.into(), container(content).width(Fill).height(Fill)].spacing(GUTTER).padding(padding).into()
}

/// A screen's name on the left and its buttons on the right.
pub fn header<'a, M: 'a>(name: impl Into<Element<'a, M>>, buttons: impl Into<Element<'a, M>>) -> Row<'a, M> {
    row![space().height(36), spread(name, buttons)].align_y(Center)
}

/// Takes all the room it is given; set `.width(250)` or `.height(Shrink)` for less.
pub fn panel<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    card(content, false).height(Fill)
}

/// A panel as high as its content, with a red edge when it is the one in play.
pub fn card<'a, M: 'a>(content: impl Into<Element<'a, M>>, active: bool) -> Container<'a, M> {
    container(content).padding(PAD).width(Fill).style(move |theme| {
        let c = colours(theme);
        let (color, width) = if active { (c.accent, 2.0) } else { (c.line, 1.0) };
        container::background(c.panel).border(Border { color, width, radius: 8.into() })
    })
}

/// A part of a panel under its capital label.
pub fn section<'a, M: 'a>(label: impl AsRef<str>, content: impl Into<Element<'a, M>>) -> Column<'a, M> {
    column![explained(caps(&label), label.as_ref()), content.into()].spacing(GAP)
}

/// Spaces a row and centres it on one line: `line(row![…])`.
pub fn line<'a, M: 'a>(row: Row<'a, M>) -> Row<'a, M> {
    row.spacing(GAP).align_y(Center)
}

/// One thing on the left, which takes the spare room, and one on the right.
pub fn spread<'a, M: 'a>(left: impl Into<Element<'a, M>>, right: impl Into<Element<'a, M>>) -> Row<'a, M> {
    line(row![container(left).width(Fill), right.into()])
}

/// Chips or buttons that run on to further lines.
pub fn flow<'a, M: 'a>(items: impl IntoIterator<Item = Element<'a, M>>) -> Element<'a, M> {
    line(row(items)).wrap().vertical_spacing(6).into()
}

pub fn rule<'a, M: 'a>() -> Element<'a, M> {
    container(space()).width(Fill).height(1).style(|theme| container::background(colours(theme).line)).into()
}

/// What a panel with nothing in it says, and the button that leads on.
pub fn empty<'a, M: 'a>(
    name: impl IntoFragment<'a>,
    advice: impl IntoFragment<'a>,
    next: Option<Element<'a, M>>,
) -> Element<'a, M> {
    let words = column![heading(name).center(), muted(advice).center()].spacing(6).align_x(Center);
    container(column![words, next].spacing(PAD).align_x(Center).max_width(400)).padding(PAD).center(Fill).into()
}

/// A tinted band for a warning, a refusal or a hint.
pub fn note<'a, M: 'a>(words: impl IntoFragment<'a>, tone: Tone) -> Container<'a, M> {
    container(body(words)).padding([8, 12]).width(Fill).style(move |theme| {
        let c = colours(theme);
        container::background(c.fill(tone)).color(c.on_fill(tone)).border(border::rounded(RADIUS))
    })
}

/// A label, with a mark and the glossary's words under the pointer if it uses a term of the game.
pub fn explained<'a, M: 'a>(shown: impl Into<Element<'a, M>>, label: &str) -> Element<'a, M> {
    let shown = shown.into();
    let Some(term) = term_in(label) else { return shown };
    tip(
        row![shown, small("?").size(10).line_height(Pixels(12.0))].spacing(3),
        format!("{}. {}", term.word, term.meaning),
    )
}

/// Explains `content` under the pointer.
pub fn tip<'a, M: 'a>(content: impl Into<Element<'a, M>>, words: impl IntoFragment<'a>) -> Element<'a, M> {
    tip_at(tooltip::Position::Top, content.into(), words)
}

/// For the header, where there is no room above.
pub fn tip_below<'a, M: 'a>(content: impl Into<Element<'a, M>>, words: impl IntoFragment<'a>) -> Element<'a, M> {
    tip_at(tooltip::Position::Bottom, content.into(), words)
}

fn tip_at<'a, M: 'a>(side: tooltip::Position, content: Element<'a, M>, words: impl IntoFragment<'a>) -> Element<'a, M> {
    let bubble = container(body(words).size(13)).padding([5, 9]).max_width(340).style(|theme: &Theme| {
        let c = colours(theme);
        container::background(c.sidebar).color(c.sidebar_ink).border(outline(c.sidebar_selected))
    });
    tooltip(content, bubble, side).gap(2).into()
}
