//! The styles of text. Line heights are whole pixels, so that the edges around them stay sharp.

use std::borrow::Cow;

use iced::advanced::widget::Operation;
use iced::widget::text::{IntoFragment, Shaping, Style, Wrapping};
use iced::widget::{Text, text};
use iced::{Element, Font, Pixels, Rectangle, Theme};
use unicode_bidi::{BidiClass, bidi_class};

use super::wrap::{Behaviour, wrap};
use crate::gui::theme::{self, Tone, colours};
use crate::world::text::with_plain_breaks;

fn set<'a>(content: impl IntoFragment<'a>, font: Font, size: f32, line: f32) -> Text<'a> {
    let content = in_reading_order(with_plain_breaks(content.into_fragment()));
    text(content).font(font).size(size).line_height(Pixels(line)).wrapping(Wrapping::WordOrGlyph)
}

/// A name in Arabic or Hebrew would turn round an English line that it starts, and the arrow or number that follows it.
fn in_reading_order(line: Cow<'_, str>) -> Cow<'_, str> {
    const SIGNS: [char; 4] = ['→', '·', '−', '+'];
    let is_leftward = |it: char| it >= '\u{590}' && matches!(bidi_class(it), BidiClass::R | BidiClass::AL);
    if !line.contains(is_leftward) || !line.contains(|it: char| it.is_ascii_alphabetic() || SIGNS.contains(&it)) {
        return line;
    }
    let marked = line.chars().flat_map(|it| SIGNS.contains(&it).then_some('\u{200e}').into_iter().chain([it]));
    from_the_left(marked.collect()).into()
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
    let content = content.into_fragment();
    let font = if theme::has_italics(&content) { theme::SERIF_ITALIC } else { theme::SERIF };
    serif(content).font(font)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_read_from_the_right_moves_nothing_else() {
        let shown = |line: &str| {
            let line = in_reading_order(line.into());
            let bidi = unicode_bidi::BidiInfo::new(&line, None);
            bidi.reorder_line(&bidi.paragraphs[0], 0..line.len()).replace('\u{200e}', "")
        };
        assert_eq!(shown("אב → Varn: Raid"), "בא → Varn: Raid");
        assert_eq!(shown("אב → גד"), "בא → דג");
        assert_eq!(shown("Varn and אב −1"), "Varn and בא −1");
        assert_eq!(shown("אב גד."), ".דג בא");
    }
}
