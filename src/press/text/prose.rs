//! A paragraph cut into shaped pieces, wherever the style or direction changes or a line may end.

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::GraphemeCursor;

use super::shaper::{Cut, Shaper, WordId};
use crate::chronicle::document::{Span, Style};

/// In bytes. A longer word is shaped in parts, since dividing a piece at each letter costs the square of its length.
const LONGEST_PIECE: usize = 128;

pub struct Prose {
    pub(super) pieces: Vec<Piece>,
    pub(super) size: f32,
    pub(super) space: WordId,
    pub(super) space_width: f32,
    pub(super) right_to_left: bool,
}

pub(super) struct Piece {
    pub word: WordId,
    pub cut: Cut,
    pub width: f32,
    /// The position of the span that it came from.
    pub span: usize,
    pub level: Level,
    pub joint: Joint,
    pub joint_level: Level,
}

/// What lies between a piece and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Fast,
    /// No space, but a line may end here, as after a dash or between Chinese characters.
    Open,
    Space,
    LineEnd,
}

impl Prose {
    /// Italics within an italic `base` are set upright.
    pub fn new(shaper: &mut Shaper, spans: &[Span], base: Cut, size: f32) -> Self {
        Self::shaped(shaper, spans, base, size, true)
    }

    pub fn left_to_right(shaper: &mut Shaper, spans: &[Span], base: Cut, size: f32) -> Self {
        Self::shaped(shaper, spans, base, size, false)
    }

    fn shaped(shaper: &mut Shaper, spans: &[Span], base: Cut, size: f32, may_turn: bool) -> Self {
        let (text, span_ends) = tidy(spans);
        let (right_to_left, levels) = directions(&text, may_turn);
        let level = |at: usize| levels.get(at).copied().unwrap_or(Level::ltr());
        let mut openings = unicode_linebreak::linebreaks(&text).map(|(at, _)| at).peekable();
        let mut pieces = Vec::new();
        let mut start = 0;
        let mut span = 0;
        for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
            // A range of years stays on one line.
            let open = openings.next_if_eq(&at).is_some() && !(c.is_ascii_digit() && text[..at].ends_with('–'));
            let joint = match c {
                '\n' => Joint::LineEnd,
                ' ' => Joint::Space,
                _ if open => Joint::Open,
                _ => Joint::Fast,
            };
            let is_full = || at - start >= LONGEST_PIECE && starts_a_letter(&text[start..], at - start);
            if at > start && (joint != Joint::Fast || at >= span_ends[span] || level(at) != level(start) || is_full()) {
                let own = spans[span].style;
                let style = Style {
                    italic: own.italic != base.style.italic,
                    bold: own.bold || base.style.bold,
                    small_caps: own.small_caps || base.style.small_caps,
                };
                let cut = Cut { style, right_to_left: level(start).is_rtl(), ..base };
                let word = shaper.shape(&text[start..at], cut);
                let width = shaper.word(word).width * size;
                pieces.push(Piece { word, cut, width, span, level: level(start), joint, joint_level: level(at) });
                start = at;
            }
            if matches!(joint, Joint::Space | Joint::LineEnd) {
                start = at + 1;
            }
            while span + 1 < spans.len() && span_ends[span] <= start {
                span += 1;
            }
        }
        let space = shaper.shape(" ", base);
        Self { pieces, size, space, space_width: shaper.word(space).width * size, right_to_left }
    }

    /// The width of its longest line, if no line were broken.
    pub fn full_width(&self) -> f32 {
        self.widest(|joint| joint == Joint::LineEnd)
    }

    /// The narrowest measure at which no word is divided.
    pub fn least_width(&self) -> f32 {
        self.widest(|joint| joint != Joint::Fast)
    }

    fn widest(&self, ends: impl Fn(Joint) -> bool) -> f32 {
        let width = |run: &[Piece]| {
            let spaces = run[..run.len() - 1].iter().filter(|piece| piece.joint == Joint::Space).count();
            run.iter().map(|piece| piece.width).sum::<f32>() + spaces as f32 * self.space_width
        };
        self.pieces.split_inclusive(|piece| ends(piece.joint)).map(width).fold(0.0, f32::max)
    }
}

/// Whether an offset lies between two letters, and not between one and its accent.
fn starts_a_letter(text: &str, at: usize) -> bool {
    GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0).unwrap_or(false)
}

/// The spans as one string, with white space collapsed and unprintable characters dropped, and where each span ends.
fn tidy(spans: &[Span]) -> (String, Vec<usize>) {
    let mut text = String::with_capacity(spans.iter().map(|span| span.text.len()).sum());
    let mut ends = Vec::with_capacity(spans.len());
    let mut blank = None;
    for span in spans {
        let mut add = |c: char| match c {
            '\n' | '\u{2028}' | '\u{2029}' => blank = Some('\n'),
            ' ' | '\t' | '\r' => blank = blank.or(Some(' ')),
            '\u{AD}' | '\u{FEFF}' => {}
            _ if c.is_control() => {}
            _ => {
                if let Some(blank) = blank.take().filter(|_| !text.is_empty()) {
                    text.push(blank);
                }
                text.push(c);
            }
        };
        if span.text.is_ascii() {
            span.text.chars().for_each(&mut add)
        } else {
            span.text.nfc().for_each(&mut add)
        }
        ends.push(text.len());
    }
    (text, ends)
}

/// Whether the paragraph runs from right to left, and each byte's level if any of it does.
///
/// Most of its letters decide, not the first: an English sentence may well open with an Arabic name.
fn directions(text: &str, may_turn: bool) -> (bool, Vec<Level>) {
    let leftward = |&c: &char| c >= '\u{590}' && matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
    let leftward = text.chars().filter(leftward).count();
    if leftward == 0 {
        return (false, Vec::new());
    }
    let right_to_left = may_turn && leftward > text.chars().filter(|&c| bidi_class(c) == BidiClass::L).count();
    let base = if right_to_left { Level::rtl() } else { Level::ltr() };
    let mut levels = BidiInfo::new(text, Some(base)).levels;
    if !right_to_left {
        // In an English sentence, the year or the next name after an Arabic name is no part of it.
        let mut outside = false;
        for (at, c) in text.char_indices() {
            outside = (outside || matches!(c, ',' | ';' | '·' | '–') || c.is_ascii_digit()) && !c.is_alphabetic();
            if outside {
                levels[at..at + c.len_utf8()].fill(base);
                if text[..at].ends_with(' ') {
                    levels[at - 1] = base;
                }
            }
        }
    }
    (right_to_left, levels)
}
