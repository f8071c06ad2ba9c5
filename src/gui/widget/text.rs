//! The styles of text. Line heights are whole pixels, so that the edges around them stay sharp.

use iced::advanced::widget::Operation;
use iced::widget::text::{IntoFragment, Shaping, Style, Wrapping};
use iced::widget::{Text, text};
use iced::{Element, Font, Pixels, Rectangle, Theme};

use super::wrap::{Behaviour, wrap};
use crate::gui::theme::{self, Tone, colours};
use crate::world::text::with_plain_breaks;

fn set<'a>(content: impl IntoFragment<'a>, font: Font, size: f32, line: f32) -> Text<'a> {
    let content = with_plain_breaks(content.into_fragment());
    text(content).font(font).size(size).line_height(Pixels(line)).wrapping(Wrapping::WordOrGlyph)
}

/// For text that is drawn at a point. iced would set a line that starts in Arabic or Hebrew at the far end of its room,
/// and in a drawing that room has no end.
pub(super) fn from_the_left(words: String) -> String {
    if words.is_ascii() { words } else { format!("\u{200e}{words}") }
}

fn muted_style(theme: &Theme) -> Style {
    Style { color: Some(colours(theme).muted) }
}

/// The name of a screen.
pub fn title<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    set(content, theme::SERIF_BOLD, 27.0, 32.0).shaping(Shaping::Advanced)
}

/// The name of a panel's subject.
pub fn heading<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    set(content, theme::SERIF_BOLD, 21.0, 26.0).shaping(Shaping::Advanced)
}

/// The small capital label over a part of a panel.
pub fn caps<'a>(content: impl AsRef<str>) -> Text<'a> {
    set(content.as_ref().to_uppercase(), theme::SANS_BOLD, 11.0, 16.0).style(muted_style)
}

pub fn body<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    set(content, theme::SANS, theme::BODY, 20.0)
}

pub fn strong<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    body(content).font(theme::SANS_BOLD)
}

pub fn muted<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    body(content).style(muted_style)
}

/// Small and muted.
pub fn small<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    set(content, theme::SANS, theme::SMALL, 18.0).style(muted_style)
}

/// Words of the story.
pub fn serif<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    set(content, theme::SERIF, theme::PROSE, 22.0).shaping(Shaping::Advanced)
}

pub fn italic<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    serif(content).font(theme::SERIF_ITALIC)
}

/// Colours any of the others: `toned(heading("Great success"), Tone::Good)`.
pub fn toned(text: Text<'_>, tone: Tone) -> Text<'_> {
    text.style(move |theme| Style { color: Some(colours(theme).mark(tone)) })
}

/// A rich text does not tell what it says, as other texts do. This tells it.
pub fn findable<'a, M: 'a>(rich: impl Into<Element<'a, M>>, words: String) -> Element<'a, M> {
    wrap(rich, Findable(words))
}

struct Findable(String);

impl<M> Behaviour<M> for Findable {
    type State = ();

    fn operate(&mut self, _: &mut (), bounds: Rectangle, operation: &mut dyn Operation) -> bool {
        operation.text(None, bounds, &self.0);
        false
    }
}
