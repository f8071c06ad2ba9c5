//! Tables, whose columns share the measure by need and whose heads return on each page.

use super::{Compositor, Look, row};
use crate::chronicle::document::{Align, Span, Table, Text};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Pen};
use crate::press::text::{Flush, Measure};

/// The sizes tried, as shares of the body's, until no word need be divided.
const SCALES: [f32; 4] = [0.92, 0.84, 0.76, 0.68];
/// A table of no more rows than this is not divided between pages.
const SHORT_TABLE: usize = 10;
/// Between columns, in ems.
const GUTTER: f32 = 0.9;

impl Compositor<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        let heads: Vec<Text> = table.columns.iter().map(|column| vec![Span::plain(&column.head)]).collect();
        let (scale, columns) = self.columns(table, &heads);
        let (head_look, look) = self.table_looks(scale);
        let Measure { left, width, .. } = self.measure;
        let padding = 0.22 * look.size;
        let close = |line: &mut Row, pen| {
            line.height += padding;
            line.items.push(Item::rule(left, width, line.height, pen));
        };
        self.skip(0.45);
        let mut head = Row::stack(self.table_lines(&heads, &columns, head_look));
        let headed = head.height > 0.0;
        if headed {
            close(&mut head, Pen::solid(Colour::INK, 0.5));
            self.galley.push(Row { keep: true, ..head.clone() });
        }
        let start = self.galley.rows.len();
        for (number, cells) in (1..).zip(&table.rows) {
            let mut lines = self.table_lines(cells, &columns, look);
            if lines.is_empty() {
                lines.push(Row::blank(look.line_height()));
            }
            lines[0] = Row::stack([Row::blank(padding), std::mem::take(&mut lines[0])]);
            if let Some(last) = lines.last_mut() {
                close(last, Pen::solid(Colour::FAINT, 0.35));
                // Neither the first row nor the last stands alone on a page.
                let count = table.rows.len();
                last.keep = number < count && (count <= SHORT_TABLE || number == 1 || number + 1 == count);
            }
            self.galley.extend(lines, 3);
        }
        if headed {
            self.galley.heads.push((head, start..self.galley.rows.len()));
        }
        self.skip(0.8);
    }

    /// For the heads and for the cells.
    fn table_looks(&self, scale: f32) -> (Look, Look) {
        let small = |look: Look| look.scaled(scale).lining().tight();
        (small(self.small_caps(Colour::RED)), small(self.plain()))
    }

    /// One row of the table, line by line, so that a tall one can run over the page.
    fn table_lines(&mut self, cells: &[Text], columns: &[(Measure, Flush)], look: Look) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for (cell, &(measure, flush)) in cells.iter().zip(columns) {
            let lines = self.lines(cell, look.flush(flush), measure);
            rows.resize_with(rows.len().max(lines.len()), Row::default);
            for (whole, line) in rows.iter_mut().zip(lines) {
                whole.overlay(row(line, cell, look), 0.0, 0.0);
            }
        }
        rows
    }

    fn columns(&mut self, table: &Table, heads: &[Text]) -> (f32, Vec<(Measure, Flush)>) {
        let (head_look, look) = self.table_looks(1.0);
        let mut needs = vec![Need { least: look.size, full: look.size, bulk: look.size }; heads.len()];
        let rows = table.rows.iter().map(|cells| (cells.as_slice(), look));
        for (cells, look) in rows.chain([(heads, head_look)]) {
            for (cell, need) in cells.iter().zip(&mut needs) {
                let prose = self.prose(cell, look);
                // One endless word must not squeeze the other columns.
                need.least = need.least.max(prose.least_width().min(10.0 * look.size));
                let width = prose.full_width();
                (need.full, need.bulk) = (need.full.max(width), need.bulk + width);
            }
        }
        let gaps = heads.len().saturating_sub(1) as f32;
        let least = needs.iter().map(|need| need.least).sum::<f32>() + gaps * GUTTER * look.size;
        let scale = SCALES.into_iter().find(|scale| least * scale <= self.measure.width);
        let gutter = if scale.is_some() { GUTTER } else { GUTTER / 2.0 };
        let scale = scale.unwrap_or(SCALES[SCALES.len() - 1]);
        let gutter = gutter * look.size * scale;

        let mut left = self.measure.left;
        let widths = share((self.measure.width - gaps * gutter) / scale, &needs);
        let columns = widths.into_iter().zip(&table.columns).map(|(width, column)| {
            let measure = Measure::new(left, width * scale);
            left = measure.right() + gutter;
            let flush = match column.align {
                Align::Left => Flush::Left,
                Align::Centre => Flush::Centre,
                Align::Right => Flush::Right,
            };
            (measure, flush)
        });
        (scale, columns.collect())
    }
}

/// What a column asks for.
#[derive(Clone, Copy)]
struct Need {
    /// The width of its longest word.
    least: f32,
    /// The width of its longest line.
    full: f32,
    /// The width of all its text.
    bulk: f32,
}

/// Each column gets its least width. What is left is shared by bulk, but no column gets more than it can fill.
fn share(room: f32, needs: &[Need]) -> Vec<f32> {
    let total = |part: fn(&Need) -> f32| needs.iter().map(part).sum::<f32>();
    let least = total(|need| need.least);
    let full = total(|need| need.full);
    let mut bulk = total(|need| need.bulk);
    // Even columns where they will do, so that like tables line up one under another.
    let even = room / needs.len() as f32;
    if needs.iter().all(|need| need.full <= even) {
        return vec![even; needs.len()];
    }
    if full <= room {
        return needs.iter().map(|need| need.full + (room - full) / needs.len() as f32).collect();
    }
    if least >= room {
        return needs.iter().map(|need| need.least * room / least).collect();
    }
    let want = |need: &Need| need.full - need.least;
    let mut order: Vec<_> = needs.iter().enumerate().collect();
    order.sort_by(|(_, a), (_, b)| (want(a) / a.bulk).total_cmp(&(want(b) / b.bulk)));
    let mut widths = vec![0.0; needs.len()];
    let mut spare = room - least;
    for (column, need) in order {
        let extra = want(need).min(spare * need.bulk / bulk);
        widths[column] = need.least + extra;
        spare -= extra;
        bulk -= need.bulk;
    }
    widths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn widths(needs: &[(f32, f32, f32)]) -> Vec<f32> {
        share(100.0, &needs.iter().map(|&(least, full, bulk)| Need { least, full, bulk }).collect::<Vec<_>>())
    }

    #[test]
    fn short_columns_stay_on_one_line_and_long_ones_share_the_rest_by_bulk() {
        assert_eq!(widths(&[(10.0, 20.0, 200.0), (10.0, 300.0, 300.0), (10.0, 200.0, 600.0)]), [20.0, 30.0, 50.0]);
        assert_eq!(widths(&[(10.0, 20.0, 20.0), (10.0, 40.0, 40.0)]), [50.0, 50.0]);
        assert_eq!(widths(&[(10.0, 20.0, 20.0), (10.0, 60.0, 60.0)]), [30.0, 70.0]);
        assert_eq!(widths(&[(50.0, 50.0, 50.0), (150.0, 200.0, 200.0)]), [25.0, 75.0]);
    }
}
