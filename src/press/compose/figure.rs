//! Pictures with their captions: across the page, or at its side with the text running round them.

use super::{Compositor, Look};
use crate::chronicle::document::{Block, Figure, Style};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Rect};
use crate::press::text::{Flush, Measure};

/// In ems: about two fifths of a page.
const TALLEST: f32 = 19.0;
const SIDE_ROOM: [f32; 2] = [7.5, 9.0];
const ENTRY_ROOM: [f32; 2] = [4.4, 5.5];
/// In bytes. A longer entry may have to run over a page.
const LONG_ENTRY: usize = 600;
const SIDE_GAP: f32 = 0.9;
/// A picture is never enlarged past 72 dots to the inch, at which its pixels begin to show.
const MOST_POINTS_TO_A_PIXEL: f32 = 1.0;

impl Compositor<'_> {
    pub(super) fn figure(&mut self, figure: &Figure) {
        let look = self.caption_look(0.88).flush(Flush::Centre);
        let tallest = TALLEST * self.body.size;
        // One that would fall just short of the margins is let reach them.
        let nearly_fills = size(figure, [self.measure.width, tallest])[0] > 0.88 * self.measure.width;
        let mut row = self.captioned(figure, self.measure, if nearly_fills { f32::MAX } else { tallest }, look);
        // Its own, since it may be moved.
        row.height += 0.9 * self.body.line_height();
        self.skip(0.9);
        self.galley.push(Row { floats: true, ..row });
    }

    /// An entry is too short to run round a picture, so the caption goes under the entry.
    fn portrayed(&mut self, figure: &Figure, entry: &Block) {
        let measure = self.measure;
        let em = self.body.size;
        let [width, height] = size(figure, ENTRY_ROOM.map(|ems| ems * em));
        self.measure = measure.inset((ENTRY_ROOM[0] + SIDE_GAP) * em, 0.0);
        let outer = std::mem::take(&mut self.galley);
        self.block(entry, false);
        let caption = self.rows(&figure.in_words(), self.caption_look(0.8).coloured(Colour::GREY), self.measure);
        self.galley.extend(caption, 1);
        if figure.caption.is_empty() {
            let credit = self.label(&figure.credit, self.caption_look(0.8).coloured(Colour::GREY), self.measure);
            self.galley.push(credit);
        }
        let mut row = Row::stack(std::mem::replace(&mut self.galley, outer).rows);
        self.measure = measure;
        row.items.push(Item::Image(figure.image.clone(), Rect { x: measure.left, y: 0.3 * em, width, height }));
        row.height = row.height.max(height + 0.5 * em);
        self.skip(0.3);
        self.galley.push(row);
        self.skip(0.3);
    }

    pub(super) fn beside(&mut self, figure: &Figure, blocks: &[Block]) {
        if let [entry @ Block::Entry { text, .. }] = blocks
            && text.iter().map(|span| span.text.len()).sum::<usize>() < LONG_ENTRY
        {
            return self.portrayed(figure, entry);
        }
        let body = self.body;
        let measure = self.measure;
        let em = self.body.size;
        let [width, height] = size(figure, SIDE_ROOM.map(|ems| ems * em));
        let has_words = !figure.caption.is_empty() || !figure.credit.is_empty();
        let width = width.max(if has_words { 5.0 * em } else { 0.0 });
        let look = self.caption_look(0.72);
        let mut side = Row::default();
        side.overlay(self.captioned(figure, Measure::new(measure.left, width), height, look), 0.0, 0.3 * em);
        let depth = side.height + 0.25 * em;
        let indent = width + SIDE_GAP * em;
        self.skip(0.3);
        self.galley.push(Row { height: 0.0, keep: true, ..side });

        let start = self.galley.rows.len();
        let mut rest = blocks;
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
