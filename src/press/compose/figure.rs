//! Pictures with their captions: across the page, or at its side with the text running round them.

use super::{Compositor, Look};
use crate::chronicle::document::{Block, Figure, Style};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Rect};
use crate::press::text::{Flush, Measure};

/// In ems: about two fifths of a page.
const TALLEST: f32 = 19.0;
const SIDE_ROOM: [f32; 2] = [7.5, 9.0];
const SIDE_GAP: f32 = 0.9;
/// A picture is never enlarged past 72 dots to the inch, at which its pixels begin to show.
const MOST_POINTS_TO_A_PIXEL: f32 = 1.0;

impl Compositor<'_> {
    pub(super) fn figure(&mut self, figure: &Figure) {
        let look = self.caption_look(0.88).flush(Flush::Centre);
        let mut row = self.captioned(figure, self.measure, TALLEST * self.body.size, look);
        // Its own, since it may be moved.
        row.height += 0.9 * self.body.line_height();
        self.skip(0.9);
        self.galley.push(Row { floats: true, ..row });
    }

    pub(super) fn beside(&mut self, figure: &Figure, blocks: &[Block]) {
        let (body, measure, em) = (self.body, self.measure, self.body.size);
        let [width, height] = size(figure, SIDE_ROOM.map(|ems| ems * em));
        let has_words = !figure.caption.is_empty() || !figure.credit.is_empty();
        let width = width.max(if has_words { 5.0 * em } else { 0.0 });
        let look = self.caption_look(0.72);
        let mut side = Row::default();
        side.overlay(self.captioned(figure, Measure::new(measure.left, width), height, look), 0.0, 0.3 * em);
        let (depth, indent) = (side.height + 0.25 * em, width + SIDE_GAP * em);
        self.skip(0.3);
        self.galley.push(Row { height: 0.0, keep: true, ..side });

        let (start, mut rest) = (self.galley.rows.len(), blocks);
        let left =
            |this: &Self| depth - this.galley.rows[start..].iter().map(|row| row.before + row.height).sum::<f32>();
        while let Some((block, later)) = rest.split_first().filter(|_| left(self) > 0.0) {
            match block {
                Block::Paragraph(text) => {
                    self.skip(if rest.len() < blocks.len() { 0.3 } else { 0.0 });
                    let lines = (left(self) / body.line_height()).ceil() as usize;
                    self.paragraph(text, body, measure.indented(lines, indent));
                }
                Block::Table(_) | Block::Figure(_) | Block::Beside { .. } | Block::Rule => break,
                _ => {
                    self.measure = measure.inset(indent, 0.0);
                    self.block(block, false);
                    self.measure = measure;
                }
            }
            rest = later;
        }
        let spare = left(self);
        if spare > 0.0 {
            self.galley.close_with(Row::blank(spare));
        }
        let mut reached = 0.0;
        for row in &mut self.galley.rows[start..] {
            reached += row.before + row.height;
            row.keep |= reached < depth - 0.01;
        }
        let follows_prose = spare <= 0.0 && matches!(blocks[..blocks.len() - rest.len()], [.., Block::Paragraph(_)]);
        self.blocks_after(rest, follows_prose);
    }

    fn caption_look(&self, scale: f32) -> Look {
        self.plain().styled(Style::ITALIC).scaled(scale).tight()
    }

    fn captioned(&mut self, figure: &Figure, measure: Measure, tallest: f32, look: Look) -> Row {
        let [width, height] = size(figure, [measure.width, tallest]);
        let area = Rect { x: measure.left + (measure.width - width) / 2.0, y: 0.0, width, height };
        let mut row = Row { items: vec![Item::Image(figure.image.clone(), area)], ..Row::blank(height) };
        let caption = Row::stack(self.rows(&figure.caption, look, measure));
        let credit = self.label(&figure.credit, look.styled(Style::PLAIN).scaled(0.85).coloured(Colour::GREY), measure);
        for (words, gap) in [caption, credit].into_iter().filter(|words| words.height > 0.0).zip([0.45, 0.1]) {
            row.overlay(words, 0.0, row.height + gap * look.size);
        }
        row
    }
}

fn size(figure: &Figure, room: [f32; 2]) -> [f32; 2] {
    let pixels = figure.image.size();
    figure.image.size_within([0, 1].map(|axis| room[axis].min(pixels[axis] as f32 * MOST_POINTS_TO_A_PIXEL)))
}
