//! The type, plates and lists that every stage of the table is made of.

use iced::alignment::Horizontal;
use iced::widget::text::IntoFragment;
use iced::widget::{Container, Text, column, container, responsive};
use iced::{Border, Color, Element, Fill, Size};

use super::zoom::{Zoom, fit};
use crate::edition::Exhibit;
use crate::gui::theme::{Colours, colours};
use crate::gui::widget::{caps, heading, image, zoomed};
use crate::world::text::shortened;

/// Nothing on the table can be clicked, so nothing on it has a message.
pub type Part<'a> = Element<'a, ()>;

pub const MARGIN: f32 = 16.0;

/// A name or a title.
pub fn large<'a>(words: impl IntoFragment<'a>, size: f32) -> Text<'a> {
    heading(words).size(size).line_height(1.12)
}

/// The capitals over a part of the stage.
pub fn label<'a>(words: impl AsRef<str>) -> Text<'a> {
    caps(words).size(13).line_height(1.4)
}

/// About the width that keeps every word of a [`large`] text whole.
pub fn word_width(words: &str, size: f32) -> f32 {
    words.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(1) as f32 * size * 0.56
}

/// A name by itself, so that a long one makes nothing else smaller.
pub fn fitted_name<'a>(name: &str, most: f32, side: Horizontal) -> Zoom<'a> {
    let name = excerpt(name, 60);
    let needed = word_width(&name, 22.0);
    let fitted = fit(large(name, 22.0).line_height(1.0).align_x(side), most).needing(needed);
    if side == Horizontal::Left { fitted.left() } else { fitted }
}

/// The whole sentences that fit in so many letters, or else the whole words.
pub fn excerpt(text: &str, letters: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(letters) else { return text.into() };
    let within = |mark: &str| text[..end].rfind(mark).filter(|at| *at > end / 2);
    match (within(". "), within(" ")) {
        (Some(stop), _) => text[..=stop].into(),
        (None, Some(space)) => format!("{}…", text[..space].trim_end_matches([',', ';', ':'])),
        (None, None) => shortened(text, letters),
    }
}

/// A rounded ground, by its fill and the colour of its text.
pub fn plate<'a>(
    content: impl Into<Part<'a>>,
    corner: f32,
    paint: impl Fn(&Colours) -> (Color, Color) + 'a,
) -> Container<'a, ()> {
    container(content).style(move |theme| {
        let (fill, ink) = paint(colours(theme));
        container::background(fill).color(ink).border(iced::border::rounded(zoomed(corner)))
    })
}

/// Somebody's place at the table, which fills its room. It has a heavy edge while it is their turn.
pub fn seat<'a>(content: impl Into<Part<'a>>, has_turn: bool) -> Container<'a, ()> {
    container(content).padding([6, 10]).width(Fill).height(Fill).style(move |theme| {
        let c = colours(theme);
        let (color, width) = if has_turn { (c.accent_ink, 3.5) } else { (c.line, 1.0) };
        container::background(c.panel).border(Border { color, width: zoomed(width), radius: zoomed(8.0).into() })
    })
}

pub fn portrait<'a>(picture: Option<&Exhibit>, height: f32) -> Option<Part<'a>> {
    picture.map(|it| image(&it.image, height, height))
}

/// The first lines of `count`, as many as have `least` of height each. They grow by up to a half where there is room.
pub fn lines<'a>(count: usize, least: f32, line: impl Fn(usize) -> Part<'a> + 'a) -> Part<'a> {
    let listed = move |room: Size| {
        let shown = count.min((room.height / least) as usize);
        let height = (room.height / shown.max(1) as f32).min(least * 1.5);
        let one = |at| container(fit(line(at), height / least).left()).height(height).padding([1, 0]).into();
        column((0..shown).map(one)).into()
    };
    responsive(listed).into()
}

/// Equal places for `count` things, row by row. Each is told the room that it has.
pub fn grid<'a>(count: usize, across: usize, place: impl Fn(usize, Size) -> Part<'a> + 'a) -> Part<'a> {
    const GAP: f32 = 6.0;
    let filled = move |room: Size| {
        let down = count.div_ceil(across).max(1);
        let share = |length: f32, parts: usize| ((length + GAP) / parts as f32 - GAP).max(1.0);
        let each = Size::new(share(room.width, across), share(room.height, down));
        let one = |at| container(place(at, each)).width(each.width).height(each.height).into();
        let row =
            |at: usize| iced::widget::row((at * across..count.min((at + 1) * across)).map(one)).spacing(GAP).into();
        column((0..down).map(row)).spacing(GAP).into()
    };
    responsive(filled).into()
}
