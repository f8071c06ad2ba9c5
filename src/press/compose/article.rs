//! An article of the gazetteer, and the blocks that only written prose has: quotations and nested lists.

use super::Compositor;
use super::display::{lozenge, shield};
use crate::chronicle::document::{Article, Block, Span, Style};
use crate::press::galley::{Mark, Row};
use crate::press::page::{Colour, Item, Pen, Rect};
use crate::press::text::{Flush, Measure};
use crate::world::Arms;

/// In ems. However deeply lists and quotations are nested, their text keeps this much room.
const NARROWEST: f32 = 12.0;

impl Compositor<'_> {
    pub(super) fn article(&mut self, article: &Article) {
        let measure = self.measure;
        let em = self.body.size;
        let height = 2.3 * em;
        let words = measure.inset(if article.arms.is_some() { height * Arms::WIDTH + 0.6 * em } else { 0.0 }, 0.0);
        let mut head = self.label(&article.title, self.plain().scaled(1.42).tight(), words);
        let look = self.plain().styled(Style::ITALIC).scaled(0.88).tight().coloured(Colour::GREY);
        head.overlay(Row::stack(self.rows(&article.note, look, words)), 0.0, head.height);
        if let Some(arms) = &article.arms {
            head.items.push(shield(arms, (measure.left, 0.25 * em), height));
            head.height = head.height.max(height + 0.3 * em);
        }
        head.height += 0.25 * em;
        head.items.push(Item::rule(measure.left, measure.width, head.height, Pen::solid(Colour::INK, 0.45)));
        let marks = [Mark::Heading(article.title.clone()), Mark::Article(article.name.clone())];
        head.marks.extend(marks.map(|mark| (Rect::default(), mark)));
        self.skip(1.6);
        self.galley.push(Row { keep: !article.blocks.is_empty(), ..head });
        self.skip(0.45);
        self.blocks(&article.blocks);
    }

    pub(super) fn crosshead(&mut self, text: &[Span]) {
        self.skip(0.6);
        self.title(text, self.plain().styled(Style::ITALIC).scaled(1.04));
    }

    pub(super) fn quotation(&mut self, blocks: &[Block]) {
        let margin = self.margin(1.8);
        let scale = if self.measure.left > 0.0 { 1.0 } else { 0.94 };
        self.inset(None, self.measure.inset(margin, margin), self.body.scaled(scale), |this| this.blocks(blocks));
    }

    pub(super) fn items(&mut self, first: Option<u64>, items: &[Vec<Block>]) {
        let outer = self.measure;
        let body = self.body;
        let look = self.plain();
        let number = |index: usize| first.map(|first| format!("{}.", first.saturating_add(index as u64)));
        let widest = number(items.len().saturating_sub(1)).map_or(0.0, |last| self.width(&last, look) / look.size);
        let indent = self.margin((widest + 0.6).max(1.15));
        self.skip(0.3);
        self.measure = outer.inset(indent, 0.0);
        self.body = body.flush(Flush::Left);
        for (index, item) in items.iter().enumerate() {
            let marker = match number(index) {
                Some(number) => {
                    let room = Measure::new(outer.left, (indent - 0.4 * look.size).max((widest + 0.1) * look.size));
                    self.label(&number, look.coloured(Colour::RED).flush(Flush::Right), room).items
                }
                None => {
                    let centre = (outer.left + 0.35 * look.size, look.baseline() - 0.24 * look.size);
                    vec![lozenge(centre, 0.16 * look.size, Colour::RED)]
                }
            };
            let start = self.galley.rows.len();
            self.blocks(item);
            if self.galley.rows.len() == start {
                self.galley.push(Row::blank(look.line_height()));
            }
            self.galley.rows[start].items.splice(0..0, marker);
            self.galley.rows[start..].iter_mut().for_each(|row| row.floats = false);
            self.skip(0.12);
        }
        self.measure = outer;
        self.body = body;
        self.skip(0.4);
    }

    /// So many ems, unless the text is narrow enough already.
    fn margin(&self, ems: f32) -> f32 {
        if self.measure.width > (NARROWEST + 2.0 * ems) * self.body.size { ems * self.body.size } else { 0.0 }
    }
}
