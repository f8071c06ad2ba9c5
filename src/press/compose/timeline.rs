//! The timeline of realms: a band for each, as thick as the realm was great.

use super::Compositor;
use super::display::shield;
use crate::chronicle::document::{Lifeline, Stretch, Style, Timeline};
use crate::press::galley::Row;
use crate::press::page::{Colour, Item, Pen, Rect};
use crate::press::text::{Flush, Measure};
use crate::world::Arms;

/// The share of the width that the names take.
const NAMES: f32 = 0.23;

impl Compositor<'_> {
    pub(super) fn timeline(&mut self, timeline: &Timeline) {
        let measure = self.measure;
        let em = self.body.size;
        let bands = Measure::new(measure.left + NAMES * measure.width, (1.0 - NAMES) * measure.width);
        let small = self.plain().scaled(0.78).coloured(Colour::GREY);
        let mut years = Row { keep: true, ..Row::default() };
        for (share, year) in &timeline.ticks {
            let centre = Measure::new(bands.left + share * bands.width - 3.0 * em, 6.0 * em);
            years.overlay(self.label(year, small.flush(Flush::Centre), centre), 0.0, 0.0);
        }
        self.galley.push(years.clone());
        let first = self.galley.rows.len();
        let height = if timeline.lines.len() > 16 { 2.0 } else { 3.0 } * em;
        for line in &timeline.lines {
            let mut row = self.lifeline(line, bands, height);
            let grid = timeline.ticks.iter().map(|(share, _)| bands.left + share * bands.width);
            let grid = grid.map(|x| Item::line(vec![(x, 0.0), (x, row.height)], Pen::solid(Colour::FAINT, 0.4)));
            row.items.splice(0..0, grid.collect::<Vec<_>>());
            self.galley.push(row);
        }
        self.galley.heads.push((years, first + 1..self.galley.rows.len()));
        self.galley.keep_with_next();
        self.skip(0.6);
        let key = self.label(&timeline.key, small.styled(Style::ITALIC).flush(Flush::Centre), measure);
        self.galley.push(key);
    }

    fn lifeline(&mut self, line: &Lifeline, bands: Measure, height: f32) -> Row {
        let left = self.measure.left;
        let em = self.body.size;
        let indent = 1.2 * em * (Arms::WIDTH + 0.4);
        let look = self.small_caps(Colour::INK).scaled(0.85).tight();
        let name = self.label(&line.name, look, Measure::new(left + indent, bands.left - left - indent - 0.3 * em));
        let middle = height.max(name.height) / 2.0 - 0.1 * em;
        let room = height - 0.75 * em;
        let band = |stretch: &Stretch, y: f32, height: f32, colour| {
            // A little overlap keeps hairlines from showing between one stretch and the next.
            let x = bands.left + stretch.from * bands.width;
            let width = (stretch.to - stretch.from) * bands.width + 0.3;
            Item::fill(Rect { x, y, width, height }.corners(), colour)
        };
        let mut row = Row::blank(height);
        for stretch in &line.life {
            let thickness = (stretch.size * room).max(0.8);
            row.items.push(band(stretch, middle - thickness / 2.0, thickness, Colour::BLUE));
        }
        row.items
            .extend(line.wars.iter().map(|war| band(war, middle + room / 2.0 + 0.12 * em, 0.16 * em, Colour::RED)));
        row.items.push(shield(&line.arms, (left, middle - 0.6 * em), 1.2 * em));
        let top = (middle - name.height / 2.0).max(0.0);
        row.overlay(name, 0.0, top);
        row
    }
}
