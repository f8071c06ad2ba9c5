//! Centred display matter: the title page, the page that opens an age, and the head of a chapter.

use super::{Compositor, Look};
use crate::chronicle::document::{Chapter, Document, Span, Style, TitlePage};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Pen, Point, Rect};
use crate::press::text::Flush;
use crate::world::Arms;

impl Compositor<'_> {
    pub fn title_page(&mut self, document: &Document, page: &TitlePage, height: f32) {
        let em = self.body.size;
        self.galley.push(Row::blank(0.17 * height));
        self.display(&document.title, 3.0);
        self.skip(1.0);
        self.galley.push(self.ornament(Colour::RED));
        self.skip(1.0);
        self.centred(&page.subtitle, self.plain().styled(Style::ITALIC).scaled(1.3));
        self.skip(2.5);
        self.shields(&page.arms, em * if page.arms.len() > 16 { 1.8 } else { 3.4 });
        self.skip(2.5);
        self.centred(&document.copy, self.small_caps(Colour::RED).scaled(1.2));

        let look = self.plain().coloured(Colour::GREY).flush(Flush::Centre).scaled(0.95);
        let credits: Vec<_> =
            page.credits.iter().flat_map(|line| self.rows(&[Span::plain(line)], look, self.measure)).collect();
        let spare = height - self.galley.height() - credits.len() as f32 * look.line_height() - em;
        self.galley.space(spare.max(em));
        self.galley.extend(credits, 1);
    }

    pub fn age_head(&mut self, kicker: &str, title: &str, height: f32) {
        self.galley.push(Row::blank(0.03 * height));
        self.centred(kicker, self.small_caps(Colour::RED).scaled(1.15));
        self.skip(0.5);
        self.display(title, 2.6);
        self.skip(0.8);
        self.galley.push(self.ornament(Colour::RED));
        self.skip(1.5);
    }

    /// In a book it is sunk a little below the top of the page.
    pub fn chapter_head(&mut self, chapter: &Chapter, sunk: bool) {
        let em = self.body.size;
        let is_quiet = chapter.is_quiet && sunk;
        if sunk && !is_quiet {
            self.galley.push(Row { keep: true, ..Row::blank(0.6 * em) });
        }
        let kicker: Vec<_> = [&*chapter.kicker, &*chapter.years].into_iter().filter(|part| !part.is_empty()).collect();
        self.centred(&kicker.join(" · "), self.small_caps(Colour::RED));
        if is_quiet {
            self.display(&chapter.title, 1.3);
            return self.skip(0.5);
        }
        self.skip(0.3);
        self.display(&chapter.title, 2.1);
        self.skip(0.35);
        self.shields(&chapter.arms, 1.75 * em);
        self.skip(if sunk { 1.3 } else { 0.8 });
    }

    /// A long title is set smaller.
    fn display(&mut self, title: &str, scale: f32) {
        let look = self.plain().scaled(scale).tight();
        let long = self.width(title, look) > 2.6 * self.measure.width;
        self.centred(title, look.scaled(if long { 0.68 } else { 1.0 }));
    }

    fn centred(&mut self, words: &str, look: Look) {
        self.title(&[Span::plain(words)], look.flush(Flush::Centre));
    }

    fn shields(&mut self, arms: &[Arms], height: f32) {
        let width = height * Arms::WIDTH;
        let gap = 0.2 * height;
        let most = ((self.measure.width + gap) / (width + gap)).max(1.0) as usize;
        let to_a_row = arms.len().div_ceil(arms.len().div_ceil(most).max(1)).max(1);
        for line in arms.chunks(to_a_row) {
            let left = self.measure.left + (self.measure.width + gap - line.len() as f32 * (width + gap)) / 2.0;
            let place =
                |(index, arms): (usize, &Arms)| shield(arms, (left + index as f32 * (width + gap), 0.0), height);
            let items = line.iter().enumerate().map(place).collect();
            self.galley.push(Row { before: gap, keep: true, items, ..Row::blank(height) });
        }
    }

    /// A lozenge between two short rules.
    pub(super) fn ornament(&self, colour: Colour) -> Row {
        let em = self.body.size;
        let x = self.measure.left + self.measure.width / 2.0;
        let y = 0.65 * em;
        let rule = |from: f32| Item::rule(x + from * em, 2.6 * em, y, Pen::solid(colour, 0.45));
        Row { items: vec![rule(-3.2), lozenge((x, y), 0.22 * em, colour), rule(0.6)], ..Row::blank(2.0 * y) }
    }
}

pub(super) fn shield(arms: &Arms, (x, y): Point, height: f32) -> Item {
    let area = Rect { x, y, width: height * Arms::WIDTH, height };
    let Some(emblem) = &arms.emblem else { return Item::Arms(arms.clone(), area) };
    let [width, height] = emblem.size_within([area.width, area.height]);
    let (x, y) = (x + (area.width - width) / 2.0, y + (area.height - height) / 2.0);
    Item::Image(emblem.clone(), Rect { x, y, width, height })
}

pub(super) fn lozenge((x, y): Point, radius: f32, colour: Colour) -> Item {
    Item::fill(vec![(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], colour)
}
