//! A stroke on the map, and the cells and provinces that it covers.

use std::collections::{BTreeSet, HashSet};

use crate::geography::{Cell, Mesh, Point, distance};
use crate::world::land::Ground;
use crate::world::{ProvinceId, Rgb};

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub tip: Tip,
    /// Of the stroke, while it is drawn.
    pub colour: Rgb,
}

/// A radius is in units of layout, so a brush is as large to the eye at any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tip {
    /// Covers the whole of each province that it touches.
    Provinces,
    OnLand {
        radius: f32,
    },
    OnWater {
        radius: f32,
    },
    /// Covers nothing.
    Line,
    /// Covers nothing, and shows only where it began and where it is.
    Pointer,
}

impl Tip {
    pub(super) fn radius(self) -> Option<f32> {
        match self {
            Self::OnLand { radius } | Self::OnWater { radius } => Some(radius),
            Self::Provinces | Self::Line | Self::Pointer => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Stroke {
    /// One alone, for a click.
    pub points: Vec<Point>,
    pub cells: BTreeSet<Cell>,
    /// Those that the pointer has passed over, in that order.
    pub provinces: Vec<ProvinceId>,
}

impl Stroke {
    /// `scale` is the viewport's.
    pub(super) fn extend(&mut self, ground: &Ground, tip: Tip, to: Point, scale: f32) {
        let mesh = &ground.terrain.mesh;
        let from = self.points.last().copied().unwrap_or(to);
        self.points.push(to);
        let crossed = crossed(mesh, from, to, 2.0 / scale);
        for region in crossed.iter().filter_map(|cell| ground.layout.region_of(*cell)) {
            if !self.provinces.contains(&ground.id(region)) {
                self.provinces.push(ground.id(region));
                self.cells.extend(ground.provinces[region.0].cells.iter().filter(|_| tip == Tip::Provinces));
            }
        }
        let Some(reach) = tip.radius().map(|radius| radius / scale) else { return };
        let mut covered: HashSet<_> = crossed.iter().copied().collect();
        let mut frontier = crossed;
        while let Some(cell) = frontier.pop() {
            let near = mesh.neighbours(cell).filter(|next| distance_to_segment(mesh.site(*next), from, to) <= reach);
            frontier.extend(near.filter(|next| covered.insert(*next)));
        }
        self.cover(ground, tip, covered);
    }

    /// A brush that comes back to where it began takes all that it has gone round.
    pub(super) fn finish(&mut self, ground: &Ground, tip: Tip, scale: f32) {
        let (Some(radius), [first, .., last]) = (tip.radius(), &self.points[..]) else { return };
        if distance(*first, *last) * scale <= 2.0 * radius + 12.0 {
            let mesh = &ground.terrain.mesh;
            let inside: Vec<_> = mesh.cells().filter(|cell| self.encloses(mesh.site(*cell))).collect();
            // A wide ring is an outline, such as a coast, beyond which the brush's own width must not spill.
            if inside.len() > self.cells.len() {
                self.cells.clear();
            }
            self.cover(ground, tip, inside);
        }
    }

    pub fn halfway(&self) -> Option<Point> {
        let mut left = self.points.windows(2).map(|pair| distance(pair[0], pair[1])).sum::<f32>() / 2.0;
        self.points.windows(2).find_map(|pair| {
            let length = distance(pair[0], pair[1]);
            let share = left / length;
            left -= length;
            (share <= 1.0).then(|| [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share))
        })
    }

    /// Whether a point lies to the left of the line, going by the nearest stretch of it.
    pub fn has_on_left(&self, point: Point) -> bool {
        let away = |pair: &&[Point]| distance_to_segment(point, pair[0], pair[1]);
        let nearest = self.points.windows(2).min_by(|a, b| away(a).total_cmp(&away(b)));
        nearest.is_some_and(|pair| {
            let ([x1, y1], [x2, y2]) = (pair[0], pair[1]);
            (x2 - x1) * (point[1] - y1) < (y2 - y1) * (point[0] - x1)
        })
    }

    fn cover(&mut self, ground: &Ground, tip: Tip, cells: impl IntoIterator<Item = Cell>) {
        let wants_land = matches!(tip, Tip::OnLand { .. });
        self.cells.extend(cells.into_iter().filter(|cell| ground.layout.region_of(*cell).is_some() == wants_land));
    }

    fn encloses(&self, [x, y]: Point) -> bool {
        let crosses = |&(&[x1, y1], &[x2, y2]): &(&Point, &Point)| {
            (y1 > y) != (y2 > y) && x < x1 + (y - y1) / (y2 - y1) * (x2 - x1)
        };
        self.points.iter().zip(self.points.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
    }
}

/// In order. A quick pointer skips over many.
fn crossed(mesh: &Mesh, from: Point, to: Point, step: f32) -> Vec<Cell> {
    let steps = (distance(from, to) / step).ceil().max(1.0);
    let along = |taken: u32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * taken as f32 / steps);
    let mut cells: Vec<_> = (0..=steps as u32).filter_map(|taken| mesh.cell_at(along(taken))).collect();
    cells.dedup();
    cells
}

fn distance_to_segment(point: Point, from: Point, to: Point) -> f32 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    let reached = (point[0] - from[0]) * across + (point[1] - from[1]) * down;
    let share = (reached / (across * across + down * down).max(f32::EPSILON)).clamp(0.0, 1.0);
    distance(point, [from[0] + across * share, from[1] + down * share])
}
