//! Fortunes drawn over time: the roll of societies with its sparklines, and charts.

use super::Compositor;
use super::display::shield;
use crate::chronicle::document::{Chart, Standing, Style};
use crate::press::galley::{Mark, Row};
use crate::press::page::{Colour, Item, Pen, Rect};
use crate::press::text::{Flush, Measure};
use crate::world::Arms;

/// They differ in weight and dashes, and not in colour alone.
const PENS: [Pen; 4] = [
    Pen::solid(Colour::INK, 1.0),
    Pen { colour: Colour::RED, width: 1.0, dashes: &[3.2, 1.6] },
    Pen { colour: Colour::BLUE, width: 1.1, dashes: &[1.1, 1.3] },
    Pen::solid(Colour::GREY, 0.45),
];
const GRID: Pen = Pen::solid(Colour::FAINT, 0.4);

/// The values at the foot and the top of a drawing.
#[derive(Clone, Copy)]
struct Scale(f32, f32);

impl Scale {
    fn holding(values: impl Iterator<Item = f32>) -> Self {
        values.fold(Self(-1.0, 1.0), |scale, value| Self(scale.0.min(value), scale.1.max(value)))
    }

    fn y(self, value: f32, area: Rect) -> f32 {
        area.y + area.height * (self.1 - value) / (self.1 - self.0)
    }

    /// A long history is averaged down to what the width can show.
    fn curve(self, values: &[f32], area: Rect, pen: Pen) -> Option<Item> {
        let bucket = values.len().div_ceil((area.width / 3.0).max(1.0) as usize).max(1);
        let mut means: Vec<_> = values.chunks(bucket).map(|run| run.iter().sum::<f32>() / run.len() as f32).collect();
        if means.len() < 2 {
            means.push(*means.first()?);
        }
        let step = area.width / (means.len() - 1) as f32;
        let point = |(index, &value): (usize, &f32)| (area.x + index as f32 * step, self.y(value, area));
        Some(Item::line(means.iter().enumerate().map(point).collect(), pen))
    }
}

impl Compositor<'_> {
    pub(super) fn roll(&mut self, standings: &[Standing]) {
        let look = self.plain();
        let measure = self.measure;
        let em = self.body.size;
        let scale = Scale::holding(standings.iter().flat_map(|standing| standing.fortunes.iter().copied()));
        let height = 2.0 * look.line_height();
        let width = 0.25 * measure.width;
        let spark = Rect { x: measure.right() - width, y: 0.3 * em, width, height: height - 0.6 * em };
        for standing in standings {
            let words = measure.inset(3.1 * em, if standing.fortunes.is_empty() { 0.0 } else { width + em });
            let mut rows = self.rows(std::slice::from_ref(&standing.name), look.styled(Style::SMALL_CAPS), words);
            rows.extend(self.rows(&standing.summary, look, words));
            rows.resize(rows.len().max(2), Row::blank(look.line_height()));
            let first = &mut rows[0];
            first.items.push(shield(&standing.arms, (measure.left, 0.1 * em), height - 0.2 * em));
            first.marks.extend(standing.name.name.clone().map(|name| (Rect::default(), Mark::Standing(name))));
            if let Some(curve) = scale.curve(&standing.fortunes, spark, PENS[0]) {
                first.items.extend([Item::rule(spark.x, width, scale.y(0.0, spark), GRID), curve]);
            }
            self.skip(0.45);
            self.galley.extend(rows, 3);
        }
        self.skip(0.8);
    }

    pub(super) fn charts(&mut self, charts: &[Chart]) {
        let measure = self.measure;
        let gutter = 1.6 * self.body.size;
        let width = if charts.len() == 1 { measure.width } else { (measure.width - gutter) / 2.0 };
        for pair in charts.chunks(2) {
            let (mut titles, mut plots) = (Row::default(), Row::default());
            for (chart, left) in pair.iter().zip([measure.left, measure.right() - width]) {
                titles.overlay(self.chart_title(chart, width), left, 0.0);
                plots.overlay(self.plot(chart, width), left, 0.0);
            }
            self.skip(0.8);
            self.galley.push(Row::stack([titles, plots]));
        }
        self.skip(0.8);
    }

    fn chart_title(&mut self, chart: &Chart, width: f32) -> Row {
        let height = 1.1 * self.body.size;
        let indent = if chart.arms.is_some() { height * (Arms::WIDTH + 0.4) } else { 0.0 };
        let mut row = self.label(&chart.title, self.small_caps(Colour::INK), Measure::new(indent, width - indent));
        row.items.extend(chart.arms.as_ref().map(|arms| shield(arms, (0.0, 0.12 * height), height)));
        row
    }

    fn plot(&mut self, chart: &Chart, width: f32) -> Row {
        let em = self.body.size;
        let small = self.plain().scaled(0.7).coloured(Colour::GREY);
        let values = chart.series.iter().flat_map(|series| series.values.iter().copied());
        let scale = Scale::holding(values.chain(chart.levels.iter().map(|level| level.0)));
        // Headroom keeps a peak clear of the title above, and a trough of the years below.
        let room = 0.06 * (scale.1 - scale.0);
        let scale = Scale(scale.0 - room, scale.1 + room);
        let labels = chart.levels.iter().map(|level| self.width(&level.1, small)).fold(0.0, f32::max).min(width / 3.0);
        let left = labels + 0.35 * em;
        let area = Rect { x: left, y: 0.7 * em, width: width - left, height: (0.4 * width).min(9.0 * em) };

        let mut row = Row::default();
        row.items.push(Item::line(vec![(area.x, area.y), (area.x, area.y + area.height)], GRID));
        let mut labelled: Vec<f32> = Vec::new();
        for (value, name) in &chart.levels {
            let y = scale.y(*value, area);
            row.items.push(Item::rule(area.x, area.width, y, GRID));
            if labelled.iter().all(|other| (other - y).abs() >= 0.9 * small.size) {
                labelled.push(y);
                let label = self.label(name, small.flush(Flush::Right), Measure::new(0.0, labels));
                row.overlay(label, 0.0, y - small.line_height() / 2.0);
            }
        }
        let pens = PENS.into_iter().cycle();
        row.items
            .extend(chart.series.iter().zip(pens).filter_map(|(series, pen)| scale.curve(&series.values, area, pen)));
        for (years, flush, x) in [(&chart.from, Flush::Left, 0.0), (&chart.to, Flush::Right, area.width / 2.0)] {
            let label = self.label(years, small.flush(flush), Measure::new(area.x + x, area.width / 2.0));
            row.overlay(label, 0.0, area.y + area.height + 0.15 * em);
        }
        Row::stack([row, self.key(chart, Measure::new(area.x, area.width))])
    }

    /// A sample of each line with its name, as many to a line as fit.
    fn key(&mut self, chart: &Chart, measure: Measure) -> Row {
        let look = self.plain().scaled(0.74).styled(Style::ITALIC);
        let (sample, gap) = (1.4 * look.size, 0.3 * look.size);
        let mut key = Row::default();
        let mut x = measure.left;
        let mut y = 0.0;
        for (series, pen) in chart.series.iter().zip(PENS.into_iter().cycle()).filter(|(s, _)| !s.label.is_empty()) {
            let width = self.width(&series.label, look).min(measure.width - sample - gap);
            if x + sample + gap + width > measure.right() + 0.01 {
                x = measure.left;
                y = key.height;
            }
            key.items.push(Item::rule(x, sample, y + 0.55 * look.line_height(), pen));
            key.overlay(self.label(&series.label, look, Measure::new(0.0, width)), x + sample + gap, y);
            x += sample + width + 3.5 * gap;
        }
        key
    }
}
