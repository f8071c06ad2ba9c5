//! A broken paragraph's words put in their places: in reading order, and justified or aligned.

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use super::breaks::{self, Stop};
use super::prose::{Joint, Prose};
use super::shaper::{Shaper, WordId};

/// A line that would need gaps wider than this, in ems, is left ragged.
const WIDEST_GAP: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flush {
    Justified,
    Left,
    Centre,
    Right,
}

/// The room that a paragraph has. Its first `lines` are indented by `first`, and the others by `rest`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    pub left: f32,
    pub width: f32,
    pub lines: usize,
    pub first: f32,
    pub rest: f32,
}

impl Measure {
    pub fn new(left: f32, width: f32) -> Self {
        Self { left, width, ..Self::default() }
    }

    pub fn inset(self, left: f32, right: f32) -> Self {
        Self { left: self.left + left, width: self.width - left - right, ..self }
    }

    pub fn indented(self, lines: usize, first: f32) -> Self {
        Self { lines, first, ..self }
    }

    pub fn hanging(self, rest: f32) -> Self {
        Self { lines: 1, first: 0.0, rest, ..self }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub(super) fn room(self, line: usize) -> f32 {
        self.width - if line < self.lines { self.first } else { self.rest }
    }

    pub(super) fn narrowest(self) -> f32 {
        self.width - self.first.max(self.rest)
    }
}

pub struct Line {
    pub left: f32,
    pub width: f32,
    /// Each at its distance from `left`.
    pub words: Vec<(f32, WordId)>,
    /// Where each span lies, by its position in the paragraph.
    pub spans: Vec<(usize, Range<f32>)>,
}

/// A word or a space, before it has a place.
#[derive(Clone, Copy)]
struct Sort {
    word: WordId,
    width: f32,
    level: Level,
    span: Option<usize>,
    /// Whether a line without spaces may be widened after it.
    open: bool,
}

impl Prose {
    pub fn lines(&self, shaper: &mut Shaper, measure: Measure, flush: Flush) -> Vec<Line> {
        let stops = breaks::choose(self, shaper, measure, flush);
        let lines = stops.windows(2).enumerate().map(|(number, ends)| {
            let sorts = self.sorts(shaper, ends[0], ends[1]);
            let room = measure.room(number);
            let left = if self.right_to_left { measure.left } else { measure.right() - room };
            self.place(&sorts, Measure::new(left, room), flush, ends[1].forced)
        });
        lines.collect()
    }

    /// What lies between two stops, from left to right. A divided word's halves are shaped afresh.
    fn sorts(&self, shaper: &mut Shaper, from: Stop, to: Stop) -> Vec<Sort> {
        let end = to.piece + usize::from(to.offset > 0);
        let mut sorts = Vec::with_capacity(2 * (end - from.piece));
        for (index, piece) in (from.piece..).zip(&self.pieces[from.piece..end]) {
            let (mut word, mut width) = (piece.word, piece.width);
            let start = if index == from.piece { from.offset } else { 0 };
            if start > 0 || index == to.piece {
                let text = &shaper.word(word).text;
                let part = match index == to.piece {
                    true => [&text[start..to.offset], if to.hyphen { "-" } else { "" }].concat(),
                    false => text[start..].to_owned(),
                };
                word = shaper.shape(&part, piece.cut);
                width = shaper.word(word).width * self.size;
            }
            let inner = index + 1 < end;
            let open = inner && piece.joint == Joint::Open;
            sorts.push(Sort { word, width, level: piece.level, span: Some(piece.span), open });
            if inner && piece.joint == Joint::Space {
                let (word, width) = (self.space, self.space_width);
                sorts.push(Sort { word, width, level: piece.joint_level, span: None, open: false });
            }
        }
        if sorts.iter().any(|sort| sort.level.is_rtl()) {
            let levels: Vec<_> = sorts.iter().map(|sort| sort.level).collect();
            sorts = BidiInfo::reorder_visual(&levels).into_iter().map(|index| sorts[index]).collect();
        }
        sorts
    }

    fn place(&self, sorts: &[Sort], room: Measure, flush: Flush, last: bool) -> Line {
        let slack = room.width - sorts.iter().map(|sort| sort.width).sum::<f32>();
        let spaced = sorts.iter().any(|sort| sort.span.is_none());
        let gives = |sort: &Sort| if spaced { sort.span.is_none() } else { sort.open };
        let gaps = sorts.iter().filter(|sort| gives(sort)).count() as f32;
        let justified =
            gaps > 0.0 && flush == Flush::Justified && (slack < 0.0 || !last) && slack / gaps < WIDEST_GAP * self.size;
        let extra = if justified { slack / gaps } else { 0.0 };
        let indent = match flush {
            _ if justified => 0.0,
            Flush::Centre => slack / 2.0,
            Flush::Right => slack,
            Flush::Justified if self.right_to_left => slack,
            Flush::Justified | Flush::Left => 0.0,
        };
        let left = room.left + indent;
        let mut line = Line { left, width: 0.0, words: Vec::with_capacity(sorts.len()), spans: Vec::new() };
        for sort in sorts {
            line.words.push((line.width, sort.word));
            let extent = left + line.width..left + line.width + sort.width;
            match (sort.span, line.spans.last_mut()) {
                (Some(span), Some((previous, so_far))) if *previous == span => so_far.end = extent.end,
                (Some(span), _) => line.spans.push((span, extent)),
                (None, _) => {}
            }
            line.width += sort.width + if gives(sort) { extra } else { 0.0 };
        }
        line
    }
}
