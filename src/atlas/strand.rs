//! Lines that are kept in full detail, and traced with only as much of it as an output can show.

use super::{Bounds, Line, Viewport};
use crate::geography::{Point, distance};

#[derive(Debug)]
pub(super) struct Strand {
    /// Each with how far the line would stray if it were left out.
    points: Vec<(Point, f32)>,
    pub bounds: Bounds,
}

impl Strand {
    /// Ranks the points as Douglas and Peucker's method would drop them.
    pub fn new(line: &[Point]) -> Self {
        let mut points: Vec<_> = line.iter().map(|at| (*at, f32::INFINITY)).collect();
        let mut spans = vec![(0, line.len().saturating_sub(1), f32::MAX)];
        while let Some((first, last, limit)) = spans.pop() {
            let strays = (first + 1..last).map(|at| (at, squared_distance(line[at], line[first], line[last])));
            if let Some((at, squared)) = strays.max_by(|a, b| a.1.total_cmp(&b.1)) {
                points[at].1 = squared.sqrt().min(limit);
                spans.extend([(first, at, points[at].1), (at, last, points[at].1)]);
            }
        }
        Self { points, bounds: Bounds::of(line.iter().copied()).unwrap_or(Bounds::of_size([0.0; 2])) }
    }

    /// It strays no further than `tolerance` from the whole line.
    pub fn simplified(&self, tolerance: f32) -> Line {
        let mut line = Line::with_capacity(self.points.len() / 2);
        for &(at, weight) in &self.points {
            if weight > tolerance {
                line.push(at);
            }
        }
        line
    }

    fn ends(&self) -> impl DoubleEndedIterator<Item = Point> + '_ {
        self.points.first().into_iter().chain(self.points.last()).map(|point| point.0)
    }
}

/// A strand as part of a ring.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub strand: &'a Strand,
    pub backwards: bool,
}

/// Turns strands into an output's lines, and leaves out what it would not show.
#[derive(Clone, Copy)]
pub(super) struct Tracer {
    pub viewport: Viewport,
    /// In the map's units, with a margin for the width of a pen.
    pub area: Bounds,
    /// In the map's units.
    tolerance: f32,
}

impl Tracer {
    /// `area`, `margin` and `tolerance` are in output units.
    pub fn new(viewport: Viewport, area: Bounds, margin: f32, tolerance: f32) -> Self {
        let area = area.grown(margin).map(|at| viewport.to_map(at));
        Self { viewport, area, tolerance: tolerance / viewport.scale }
    }

    pub fn coarser(self, times: f32) -> Self {
        Self { tolerance: self.tolerance * times, ..self }
    }

    pub fn lines<'a>(self, strands: impl IntoIterator<Item = &'a Strand>) -> Vec<Line> {
        let seen = strands.into_iter().filter(|strand| strand.bounds.overlaps(self.area));
        seen.map(|strand| strand.simplified(self.tolerance).into_iter().map(|at| self.viewport.to_output(at)).collect())
            .collect()
    }

    /// Strands that each end where they start.
    pub fn loops(self, strands: &[Strand]) -> Vec<Line> {
        strands.iter().filter_map(|strand| self.ring(&[Piece { strand, backwards: false }])).collect()
    }

    pub fn rings(self, rings: &[Vec<Piece>]) -> Vec<Line> {
        rings.iter().filter_map(|pieces| self.ring(pieces)).collect()
    }

    /// Beyond the area it takes short cuts, which leave the same points of the area within it.
    fn ring(self, pieces: &[Piece]) -> Option<Line> {
        pieces.iter().map(|it| it.strand.bounds).reduce(Bounds::with).filter(|it| it.overlaps(self.area))?;
        let mut ring = Line::new();
        // The sides of the area that the last point lies beyond, and those that the one before it does.
        let (mut last, mut before) = (0, 0);
        for &Piece { strand, backwards } in pieces {
            let mut points: Line = match strand.bounds.overlaps(self.area) {
                true => strand.simplified(self.tolerance),
                false => strand.ends().collect(),
            };
            if backwards {
                points.reverse();
            }
            for &at in points.iter().skip(usize::from(!ring.is_empty())) {
                let sides = self.sides_beyond(at);
                if sides & last & before == 0 {
                    before = last;
                } else {
                    ring.pop();
                }
                last = sides;
                ring.push(self.viewport.to_output(at));
            }
        }
        (ring.len() > 3).then_some(ring)
    }

    fn sides_beyond(self, [x, y]: Point) -> u8 {
        let Bounds { min, max } = self.area;
        u8::from(x < min[0]) | u8::from(x > max[0]) << 1 | u8::from(y < min[1]) << 2 | u8::from(y > max[1]) << 3
    }
}

/// Joins parts, each from one numbered place to another, into rings.
pub(super) fn link<T: Copy>(mut parts: Vec<(u32, u32, T)>) -> Vec<Vec<T>> {
    parts.sort_by_key(|part| part.0);
    let mut used = vec![false; parts.len()];
    let mut rings = Vec::new();
    for first in 0..parts.len() {
        let mut ring = Vec::new();
        let mut next = (!used[first]).then_some(first);
        while let Some(at) = next {
            let (_, end, part) = parts[at];
            used[at] = true;
            ring.push(part);
            let onward = parts.partition_point(|other| other.0 < end)..parts.len();
            next = onward.take_while(|other| parts[*other].0 == end).find(|other| !used[*other]);
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    rings
}

/// From a point to the stretch between two others.
pub(super) fn squared_distance([x, y]: Point, from: Point, to: Point) -> f32 {
    let dx = to[0] - from[0];
    let dy = to[1] - from[1];
    let x = x - from[0];
    let y = y - from[1];
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy)
}

pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}

pub(super) fn length(line: &[Point]) -> f32 {
    line.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

/// From -1 to 1, and always the same for one place.
pub(super) fn noise([x, y]: Point) -> f32 {
    let mut bits = (u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
}

/// The middle of a stretch, pushed to one side by up to a share of its length. Its direction makes no difference.
pub(super) fn wander(from: Point, to: Point, share: f32) -> Point {
    let (from, to) = if from < to { (from, to) } else { (to, from) };
    let middle = between(from, to, 0.5);
    let push = share * noise(middle);
    [middle[0] - push * (to[1] - from[1]), middle[1] + push * (to[0] - from[0])]
}
