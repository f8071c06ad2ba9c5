//! Blocks set into a galley.

mod article;
mod blocks;
mod chart;
mod display;
mod figure;
mod initial;
mod plate;
mod table;
mod timeline;
mod web;

pub use plate::{Allowance, Plates};

use super::galley::{Galley, Mark, Row};
use super::page::{Colour, Item, Rect, Run};
use super::text::{Cut, Flush, Line, Measure, Prose, Shaper};
use crate::chronicle::document::{Span, Style};

/// How a piece of text is set.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub size: f32,
    /// From one baseline to the next, in ems.
    pub leading: f32,
    pub colour: Colour,
    pub cut: Cut,
    pub flush: Flush,
}

impl Look {
    pub fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { cut: Cut { style, ..self.cut }, ..self }
    }

    pub fn lining(self) -> Self {
        Self { cut: Cut { lining: true, ..self.cut }, ..self }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn flush(self, flush: Flush) -> Self {
        Self { flush, ..self }
    }

    /// With its lines closer together, for titles and labels.
    pub fn tight(self) -> Self {
        Self { leading: 1.18, ..self }
    }

    pub fn line_height(self) -> f32 {
        self.size * self.leading
    }

    /// From the top of a line's row.
    pub fn baseline(self) -> f32 {
        self.line_height() / 2.0 + 0.28 * self.size
    }
}

pub struct Compositor<'a> {
    shaper: &'a mut Shaper,
    pub galley: Galley,
    /// The room and the body type here, which a box narrows and changes for its contents.
    pub measure: Measure,
    pub body: Look,
}

impl<'a> Compositor<'a> {
    pub fn new(shaper: &'a mut Shaper, width: f32, size: f32) -> Self {
        let body = Look { size, leading: 1.34, colour: Colour::INK, cut: Cut::default(), flush: Flush::Justified };
        Self { shaper, galley: Galley::default(), measure: Measure::new(0.0, width), body }
    }

    /// Type for a label: upright and ragged, whatever the body is here.
    pub fn plain(&self) -> Look {
        self.body.styled(Style::PLAIN).flush(Flush::Left)
    }

    pub fn small_caps(&self, colour: Colour) -> Look {
        self.plain().styled(Style::SMALL_CAPS).coloured(colour)
    }

    /// Leaves this many lines' space.
    pub fn skip(&mut self, lines: f32) {
        self.galley.space(lines * self.body.line_height());
    }

    pub fn lines(&mut self, text: &[Span], look: Look, measure: Measure) -> Vec<Line> {
        self.prose(text, look).lines(self.shaper, measure, look.flush)
    }

    /// A name and its numbers, which run from left to right in whatever script the name is.
    pub fn listed(&mut self, text: &[Span], look: Look, measure: Measure) -> Vec<Line> {
        Prose::left_to_right(self.shaper, text, look.cut, look.size).lines(self.shaper, measure, look.flush)
    }

    pub fn rows(&mut self, text: &[Span], look: Look, measure: Measure) -> Vec<Row> {
        self.lines(text, look, measure).into_iter().map(|line| row(line, text, look)).collect()
    }

    /// Plain words as one row, however many lines they take.
    pub fn label(&mut self, words: &str, look: Look, measure: Measure) -> Row {
        Row::stack(self.rows(&[Span::plain(words)], look, measure))
    }

    pub fn width(&mut self, words: &str, look: Look) -> f32 {
        self.prose(&[Span::plain(words)], look).full_width()
    }

    fn paragraph(&mut self, text: &[Span], look: Look, measure: Measure) {
        let rows = self.rows(text, look, measure);
        self.galley.extend(rows, 2);
    }

    /// Text that stays whole, and with whatever follows it.
    fn title(&mut self, text: &[Span], look: Look) {
        for row in self.rows(text, look, self.measure) {
            self.galley.push(Row { keep: true, ..row });
        }
    }

    fn prose(&mut self, text: &[Span], look: Look) -> Prose {
        Prose::new(self.shaper, text, look.cut, look.size)
    }
}

pub fn row(line: Line, text: &[Span], look: Look) -> Row {
    let height = look.line_height();
    let marks = line.spans.iter().filter_map(|(span, extent)| {
        let Span { name, address, .. } = &text[*span];
        let mark = name.clone().map(Mark::Mention).or_else(|| address.clone().map(Mark::Address))?;
        Some((Rect { x: extent.start, y: 0.0, width: extent.end - extent.start, height }, mark))
    });
    let marks = marks.collect();
    let run = Run { x: line.left, y: look.baseline(), size: look.size, colour: look.colour, words: line.words };
    Row { height, items: vec![Item::Text(run)], marks, ..Row::default() }
}
