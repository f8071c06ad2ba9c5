//! Something sampled at even steps over the map: which province is where, or a quantity that has contours.

use super::outlines::Outline;
use super::strand::{Strand, between, link};
use super::{Bounds, Line};
use crate::geography::{Point, Region};

#[derive(Debug)]
pub(super) struct Grid<T> {
    pub step: f32,
    columns: usize,
    rows: usize,
    /// Row by row, each for the middle of its square.
    pub values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Point, step: f32, value: T) -> Self {
        let [columns, rows] = size.map(|length| ((length / step).ceil() as usize).max(1));
        Self { step, columns, rows, values: vec![value; columns * rows] }
    }

    pub fn map<U>(&self, change: impl Fn(usize, T) -> U) -> Grid<U> {
        let values = self.values.iter().enumerate().map(|(at, value)| change(at, *value)).collect();
        Grid { step: self.step, columns: self.columns, rows: self.rows, values }
    }

    /// None beyond the map.
    pub fn index(&self, [x, y]: Point) -> Option<usize> {
        // A float is much quicker to make an i32 of, and placing names asks millions of times.
        let (column, row) = ((x / self.step) as i32 as usize, (y / self.step) as i32 as usize);
        (x >= 0.0 && y >= 0.0 && column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    pub fn at(&self, point: Point) -> Option<T> {
        self.index(point).map(|at| self.values[at])
    }

    /// Visits each sample within some bounds, with its place.
    pub fn change(&mut self, bounds: Bounds, mut visit: impl FnMut(Point, &mut T)) {
        let columns = self.first_from(bounds.min[0])..self.first_from(bounds.max[0]).min(self.columns);
        for row in self.first_from(bounds.min[1])..self.first_from(bounds.max[1]).min(self.rows) {
            for column in columns.clone() {
                let place = [(column as f32 + 0.5) * self.step, (row as f32 + 0.5) * self.step];
                visit(place, &mut self.values[row * self.columns + column]);
            }
        }
    }

    /// The first row or column whose samples are not before some coordinate.
    fn first_from(&self, coordinate: f32) -> usize {
        (coordinate / self.step - 0.5).ceil() as usize
    }
}

impl Grid<Option<Region>> {
    /// By the outlines as they are drawn: each row is filled from one crossing to the next.
    pub fn of_regions(size: Point, step: f32, outlines: &[Outline]) -> Self {
        let mut grid = Self::new(size, step, None);
        let mut crossings = vec![Vec::new(); grid.rows];
        for outline in outlines {
            for pair in outline.strand.simplified(step / 8.0).windows(2) {
                let (from, to) = (pair[0], pair[1]);
                let rows = grid.first_from(from[1].min(to[1]))..grid.first_from(from[1].max(to[1])).min(grid.rows);
                let eastward = if to[1] < from[1] { Some(outline.right) } else { outline.left.region() };
                for row in rows {
                    let share = ((row as f32 + 0.5) * step - from[1]) / (to[1] - from[1]);
                    crossings[row].push((between(from, to, share)[0], eastward));
                }
            }
        }
        for (row, mut crossings) in crossings.into_iter().enumerate() {
            crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            for pair in crossings.windows(2) {
                let [from, to] = [0, 1].map(|at| row * grid.columns + grid.first_from(pair[at].0).min(grid.columns));
                grid.values[from..to].fill(pair[0].1);
            }
        }
        grid
    }
}

impl Grid<f32> {
    pub fn blurred(&self) -> Self {
        let along = |grid: &Self, stride: usize, count: usize| {
            grid.map(|at, own| {
                let place = at / stride % count;
                let before = if place > 0 { grid.values[at - stride] } else { own };
                let after = if place + 1 < count { grid.values[at + stride] } else { own };
                (before + own + own + after) / 4.0
            })
        };
        along(&along(self, 1, self.columns), self.columns, self.rows)
    }

    /// The rings around all that is above a level, by marching squares. They close just beyond the map's edge.
    pub fn contours(&self, level: f32) -> Vec<Strand> {
        // Samples are numbered here in a grid with one more on every side, where all is below the level.
        let width = self.columns + 2;
        let mut padded = vec![None; width * (self.rows + 2)];
        for (at, value) in self.values.iter().enumerate() {
            padded[(at / self.columns + 1) * width + at % self.columns + 1] = Some(*value);
        }
        let above: Vec<_> = padded.iter().map(|value| value.is_some_and(|it| it > level)).collect();
        let place = |at: usize| [at % width, at / width].map(|it| (it as f32 - 0.5) * self.step);
        let crossing = |high: usize, low: usize| {
            let share = padded[high].zip(padded[low]).map_or(1.5, |(high, low)| (high - level) / (high - low));
            between(place(high), place(low), share)
        };
        let name = |a: usize, b: usize| (2 * a.min(b) + usize::from(a.abs_diff(b) == 1)) as u32;
        let mut parts = Vec::new();
        for at in 0..above.len() - width - 1 {
            let own = above[at];
            if own == above[at + 1] && own == above[at + width] && own == above[at + width + 1] {
                continue;
            }
            let corners = [at, at + 1, at + width + 1, at + width];
            let side = |number: usize| (corners[number % 4], corners[(number + 1) % 4]);
            for (number, (high, low)) in (0..4).map(side).enumerate().filter(|(_, it)| above[it.0] && !above[it.1]) {
                let onward = (number + 1..number + 4).map(side).find(|it| above[it.1]);
                parts.extend(onward.map(|(a, b)| (name(high, low), name(a, b), crossing(high, low))));
            }
        }
        let rings = link(parts).into_iter().filter(|ring| ring.len() > 6);
        rings.map(|ring| Strand::new(&rounded(ring))).collect()
    }
}

/// With its corners cut off, and closed.
fn rounded(ring: Line) -> Line {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    let mut rounded: Line = sides.flat_map(|(from, to)| [0.25, 0.75].map(|it| between(*from, *to, it))).collect();
    rounded.extend_from_within(..1);
    rounded
}
