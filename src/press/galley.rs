//! One long column of set rows, and its cutting into pages.

use std::ops::Range;
use std::sync::Arc;

use super::page::{Colour, Item, Pen, Rect};
use crate::chronicle::document::Name;

/// A slice of the column that is never divided: a line of text, or a drawing. `y` runs from its own top.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Space above it, dropped at the top of a page.
    pub before: f32,
    pub height: f32,
    /// It stays on a page with the next row.
    pub keep: bool,
    /// If it must go to the next page, the text after it may come before it.
    pub floats: bool,
    pub items: Vec<Item>,
    pub marks: Vec<(Rect, Mark)>,
}

/// Something that the contents, the index or a link needs to find again.
#[derive(Clone, Debug)]
pub enum Mark {
    Mention(Name),
    /// The name's entry in the who's who.
    Entry(Name),
    /// Its article in the gazetteer.
    Article(Name),
    /// Its place in the roll.
    Standing(Name),
    Heading(String),
    LinkTo(usize),
    Address(Arc<str>),
}

impl Row {
    pub fn blank(height: f32) -> Self {
        Self { height, ..Self::default() }
    }

    /// Rows one under another, as a single row.
    pub fn stack(rows: impl IntoIterator<Item = Self>) -> Self {
        let mut stack = Self::default();
        for (index, row) in rows.into_iter().enumerate() {
            let y = stack.height + if index == 0 { 0.0 } else { row.before };
            stack.overlay(row, 0.0, y);
        }
        stack
    }

    /// Draws another row on this one, which grows to hold it.
    pub fn overlay(&mut self, mut other: Self, dx: f32, dy: f32) {
        other.items.iter_mut().for_each(|item| item.shift(dx, dy));
        other.marks.iter_mut().for_each(|(area, _)| area.shift(dx, dy));
        self.items.append(&mut other.items);
        self.marks.append(&mut other.marks);
        self.height = self.height.max(dy + other.height);
    }
}

/// Decoration behind some rows, drawn afresh on each page that they reach.
#[derive(Clone, Debug)]
pub struct Frame {
    pub kind: FrameKind,
    pub rows: Range<usize>,
    pub left: f32,
    pub width: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum FrameKind {
    Box,
    Bar,
}

#[derive(Debug, Default)]
pub struct Galley {
    pub rows: Vec<Row>,
    /// Outermost first.
    pub frames: Vec<Frame>,
    /// A table's heads, and the rows above which they return on a new page.
    pub heads: Vec<(Row, Range<usize>)>,
    space: f32,
}

impl Galley {
    /// Neighbouring spaces merge into the larger.
    pub fn space(&mut self, space: f32) {
        self.space = self.space.max(space);
    }

    pub fn push(&mut self, row: Row) {
        self.rows.push(Row { before: row.before.max(std::mem::take(&mut self.space)), ..row });
    }

    /// A row that no space comes before, such as the padding at the foot of a box.
    pub fn close_with(&mut self, row: Row) {
        self.keep_with_next();
        self.space = 0.0;
        self.push(row);
    }

    /// Lines of which at least `least` stay together at either end: two rules out widows and orphans.
    pub fn extend(&mut self, rows: Vec<Row>, least: usize) {
        let count = rows.len();
        for (above, row) in (1..).zip(rows) {
            self.push(Row { keep: row.keep || above < count && (above < least || count - above < least), ..row });
        }
    }

    pub fn keep_with_next(&mut self) {
        if let Some(row) = self.rows.last_mut() {
            row.keep = true;
        }
    }

    pub fn height(&self) -> f32 {
        self.rows.iter().map(|row| row.before + row.height).sum::<f32>()
            - self.rows.first().map_or(0.0, |row| row.before)
    }

    /// What would be left of the last page, if it were cut into pages of this height.
    pub fn spare(&self, height: f32) -> f32 {
        let ends = |start: &usize| Some(self.end(*start, height, 0.0)).filter(|end| *end < self.rows.len());
        let last = std::iter::successors((!self.rows.is_empty()).then_some(0), ends).last().unwrap_or(0);
        height - self.rows[last..].iter().map(|row| row.before + row.height).sum::<f32>()
    }

    /// Cuts it into columns of the heights given. The last may run over by `grace`, sooner than leave a scrap on a
    /// page of its own.
    pub fn cut(mut self, height: impl Fn(usize) -> f32, grace: f32) -> Vec<Row> {
        let mut columns = Vec::new();
        let mut start = 0;
        while start < self.rows.len() {
            let head = self.heads.iter().find(|(_, rows)| rows.contains(&start)).map(|(head, _)| head.clone());
            let mut content = head.unwrap_or_default();
            let room = height(columns.len()) - content.height;
            self.defer_figure(start, room, grace);
            let end = self.end(start, room, grace);
            let mut extents = Vec::with_capacity(end - start);
            for index in start..end {
                let row = std::mem::take(&mut self.rows[index]);
                let y = content.height + if index == start { 0.0 } else { row.before };
                extents.push(y..y + row.height);
                content.overlay(row, 0.0, y);
            }
            let frames = self.frames.iter().flat_map(|frame| frame.part(start..end, &extents));
            content.items.splice(0..0, frames);
            // A long book holds all its pages at once.
            content.items.shrink_to_fit();
            content.marks.shrink_to_fit();
            columns.push(content);
            start = end;
        }
        columns
    }

    /// Fills the gap that a figure would leave at the foot of a page with the text after it, up to the next heading.
    fn defer_figure(&mut self, start: usize, room: f32, grace: f32) {
        let at = self.end(start, room, grace);
        let is_set_apart = |index: usize| {
            let mut ranges = self.frames.iter().map(|frame| &frame.rows).chain(self.heads.iter().map(|(_, rows)| rows));
            ranges.any(|rows| rows.contains(&index))
        };
        if !self.rows.get(at).is_some_and(|row| row.floats) || is_set_apart(at) {
            return;
        }
        let mut used =
            self.rows[start..at].iter().map(|row| row.before + row.height).sum::<f32>() - self.rows[start].before;
        let mut last = at;
        for (index, row) in self.rows.iter().enumerate().skip(at + 1) {
            used += row.before + row.height;
            let is_heading = row.marks.iter().any(|(_, mark)| matches!(mark, Mark::Heading(_)));
            if used > room || row.floats || is_heading || is_set_apart(index) {
                break;
            }
            last = if row.keep { last } else { index };
        }
        self.rows[at..=last].rotate_left(1);
    }

    fn end(&self, start: usize, room: f32, grace: f32) -> usize {
        let mut used = -self.rows[start].before;
        let mut fits = start + 1;
        let mut allowed = None;
        for (end, row) in (start + 1..).zip(&self.rows[start..]) {
            used += row.before + row.height;
            if used > room + grace {
                // Rows that would keep together for more than a page must part all the same.
                return allowed.unwrap_or(fits);
            }
            if used <= room {
                fits = end;
                allowed = if row.keep { allowed } else { Some(end) };
            }
        }
        self.rows.len()
    }
}

impl Frame {
    /// Its drawing on one page. A box is left open where it runs on.
    fn part(&self, page: Range<usize>, extents: &[Range<f32>]) -> Vec<Item> {
        const BLEED: f32 = 5.0;
        let (first, end) = (self.rows.start.max(page.start), self.rows.end.min(page.end));
        if first >= end {
            return Vec::new();
        }
        let (top, foot) = (extents[first - page.start].start, extents[end - 1 - page.start].end);
        match self.kind {
            FrameKind::Bar => {
                vec![Item::line(vec![(self.left + 1.0, top), (self.left + 1.0, foot)], Pen::solid(Colour::VIOLET, 1.6))]
            }
            FrameKind::Box => {
                let edges = [(first == self.rows.start, top), (end == self.rows.end, foot)];
                let [above, below] = edges.map(|(closed, _)| if closed { 0.0 } else { BLEED });
                let area = Rect { x: self.left, y: top - above, width: self.width, height: foot - top + above + below };
                let rule = |(_, y)| Item::rule(self.left, self.width, y, Pen::solid(Colour::RED, 0.7));
                let rules = edges.into_iter().filter(|(closed, _)| *closed).map(rule);
                [Item::fill(area.corners(), Colour::CREAM)].into_iter().chain(rules).collect()
            }
        }
    }
}
