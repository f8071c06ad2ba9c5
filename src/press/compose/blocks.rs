//! Paragraphs, headings, boxes and lists, and the space between them.

use super::{Compositor, Look};
use crate::chronicle::document::{Block, Span, Style};
use crate::press::galley::{Frame, FrameKind, Mark, Row};
use crate::press::page::{Colour, Item, Pen, Rect};
use crate::press::text::{Flush, Measure};

/// A box of no more rows than this is not divided between pages.
const SHORT_BOX: usize = 7;

impl Compositor<'_> {
    pub fn blocks(&mut self, blocks: &[Block]) {
        self.blocks_after(blocks, false);
    }

    pub(super) fn blocks_after(&mut self, blocks: &[Block], mut follows_prose: bool) {
        for (at, block) in blocks.iter().enumerate() {
            let start = self.galley.rows.len();
            self.block(block, follows_prose);
            // A line or two under a subheading are no better at the foot of a page than the subheading alone.
            let is_under_head =
                matches!((&blocks[..at], block), ([.., Block::Subheading(_)], Block::Paragraph(_) | Block::Motto(_)));
            let runs_on =
                blocks.get(at + 1).is_some_and(|next| !matches!(next, Block::Subheading(_) | Block::Heading(_)));
            if is_under_head && runs_on && self.galley.rows.len() <= start + 2 {
                self.galley.keep_with_next();
            }
            follows_prose = matches!(block, Block::Paragraph(_) | Block::Opening(_) | Block::Passage { .. });
        }
    }

    pub(super) fn block(&mut self, block: &Block, follows_prose: bool) {
        let body = self.body;
        let measure = self.measure;
        let em = self.body.size;
        match block {
            Block::Paragraph(text) => {
                self.paragraph(text, body, measure.indented(usize::from(follows_prose), 1.15 * em))
            }
            Block::Opening(text) => self.opening(text),
            Block::Passage { head, text } => {
                let head = Span::styled(format!("{head} "), Style::ITALIC);
                self.skip(0.55);
                self.paragraph(&[&[head], text.as_slice()].concat(), body, measure);
            }
            Block::Motto(text) => {
                self.skip(0.8);
                self.paragraph(text, body.styled(Style::ITALIC).flush(Flush::Centre), measure.inset(em, em));
                self.skip(0.8);
            }
            Block::Heading(title) => self.heading(title),
            Block::Subheading(text) => {
                self.skip(0.9);
                self.title(text, self.small_caps(Colour::RED).scaled(1.05));
                self.skip(0.15);
            }
            Block::Legend { title, blocks } => self.legend(title, blocks),
            Block::Vignette { title, blocks } => self.vignette(title, blocks),
            Block::Aside { label, blocks } => self.aside(label, blocks),
            Block::List(items) => {
                self.items(None, &items.iter().map(|text| vec![Block::Paragraph(text.clone())]).collect::<Vec<_>>())
            }
            Block::Entry { name, text } => {
                let mut rows = self.rows(text, body.flush(Flush::Left), measure.hanging(1.15 * em));
                if let Some(first) = rows.first_mut() {
                    first.marks.push((Rect::default(), Mark::Entry(name.clone())));
                }
                self.skip(0.3);
                self.galley.extend(rows, 2);
                self.skip(0.3);
            }
            Block::Roll(standings) => self.roll(standings),
            Block::Charts(charts) => self.charts(charts),
            Block::Timeline(timeline) => self.timeline(timeline),
            Block::Web(web) => self.web(web),
            Block::Table(table) => self.table(table),
            Block::Blanks(count) => self.blanks(*count),
            Block::Figure(figure) => self.figure(figure),
            Block::Beside { figure, blocks } => self.beside(figure, blocks),
            Block::Article(article) => self.article(article),
            Block::Crosshead(text) => self.crosshead(text),
            Block::Quotation(blocks) => self.quotation(blocks),
            Block::Items { first, items } => self.items(*first, items),
            Block::Rule => {
                self.skip(0.4);
                self.galley.push(Row { keep: true, ..self.ornament(Colour::GREY) });
                self.skip(0.4);
            }
        }
    }

    fn heading(&mut self, title: &str) {
        let look = self.plain().scaled(1.42).tight();
        let mut row = self.label(title, look, self.measure);
        row.height += 0.1 * look.size;
        row.items.push(Item::rule(self.measure.left, self.measure.width, row.height, Pen::solid(Colour::INK, 0.55)));
        row.marks.push((Rect::default(), Mark::Heading(title.into())));
        self.skip(1.2);
        self.galley.push(Row { keep: true, ..row });
        self.skip(0.55);
    }

    fn legend(&mut self, title: &str, blocks: &[Block]) {
        let padding = 0.6 * self.body.line_height();
        let inner = self.measure.inset(1.2 * self.body.size, 1.2 * self.body.size);
        self.inset(Some(FrameKind::Box), inner, self.body, |this| {
            this.galley.push(Row { keep: true, ..Row::blank(padding) });
            this.title(&[Span::plain(title)], this.small_caps(Colour::RED).scaled(1.05).flush(Flush::Centre));
            this.skip(0.25);
            this.blocks(blocks);
            this.galley.close_with(Row::blank(padding));
        });
    }

    fn vignette(&mut self, title: &str, blocks: &[Block]) {
        let em = self.body.size;
        let inner = self.measure.inset(2.0 * em, 2.0 * em);
        self.inset(None, inner, self.body.scaled(0.95), |this| {
            this.galley.push(Row { keep: true, ..this.ornament(Colour::GREY) });
            this.title(&[Span::plain(title)], this.plain().styled(Style::ITALIC).scaled(1.12).flush(Flush::Centre));
            this.skip(0.25);
            this.blocks(blocks);
            this.galley.close_with(this.ornament(Colour::GREY));
        });
    }

    fn aside(&mut self, label: &str, blocks: &[Block]) {
        let inner = self.measure.inset(1.1 * self.body.size, 0.0);
        self.inset(Some(FrameKind::Bar), inner, self.body.styled(Style::ITALIC), |this| {
            this.title(&[Span::plain(label)], this.small_caps(Colour::VIOLET));
            this.blocks(blocks);
        });
    }

    /// Sets something apart from the text, in its own measure and type.
    pub(super) fn inset(
        &mut self,
        kind: Option<FrameKind>,
        measure: Measure,
        body: Look,
        fill: impl FnOnce(&mut Self),
    ) {
        let outer = self.measure;
        let outer_body = self.body;
        let (start, depth) = (self.galley.rows.len(), self.galley.frames.len());
        self.skip(0.8);
        self.measure = measure;
        self.body = body;
        fill(self);
        (self.measure, self.body) = (outer, outer_body);
        self.skip(0.8);
        let rows = start..self.galley.rows.len();
        if let Some((last, others)) = self.galley.rows[start..].split_last_mut() {
            others.iter_mut().for_each(|row| row.keep |= rows.len() <= SHORT_BOX);
            last.keep = false;
        }
        if let Some(kind) = kind {
            self.galley.frames.insert(depth, Frame { kind, rows, left: outer.left, width: outer.width });
        }
    }

    fn blanks(&mut self, count: usize) {
        let height = 2.0 * self.body.size;
        let rule = Item::rule(self.measure.left, self.measure.width, height, Pen::solid(Colour::GREY, 0.35));
        self.galley.extend(vec![Row { items: vec![rule], ..Row::blank(height) }; count], 2);
        self.skip(0.5);
    }
}
