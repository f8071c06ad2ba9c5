//! Where the land is: a plain figure for each shape, bent and frayed by noise, and flooded to a set share.

use std::f32::consts::TAU;

use super::noise::Noise;
use super::{FRAME, Shape, level_of_top};
use crate::chance::Chance;
use crate::geography::scatter::within;
use crate::geography::{Mesh, Point, distance};

pub struct Outline {
    shape: Shape,
    /// Of the lobes of a continent or an inland sea, or of the islands.
    centres: Vec<Point>,
    /// Which way the land lies from a coast.
    inland: Point,
    /// Along the arms of the sea, each with the width there.
    gulfs: Vec<(Point, f32)>,
    bends: Noise,
    frays: Noise,
    /// Some coasts are smooth, and others all firths and skerries.
    ruggedness: Noise,
    firths: Noise,
}

const MIDDLE: Point = [FRAME[0] / 2.0, FRAME[1] / 2.0];
/// How far from the frame the land starts to give way to the sea.
const MARGIN: f32 = 150.0;
/// How much a range lifts the ground, so that it runs out in a cape or a chain of islands.
const RANGE_LIFT: f32 = 0.22;

impl Outline {
    pub fn new(shape: Shape, chance: &mut impl Chance) -> Self {
        let (sin, cos) = within(chance, 0.0, TAU).sin_cos();
        let centres = match shape {
            Shape::Continent => scatter(6, [430.0, 230.0], 2, chance),
            Shape::InlandSea => scatter(5, [430.0, 170.0], 3, chance),
            Shape::Archipelago => scatter(11, [590.0, 350.0], 6, chance),
            Shape::TwoContinents => {
                [-1.0, 1.0].map(|side| [MIDDLE[0] + side * 350.0, MIDDLE[1] + side * 130.0 * sin]).into()
            }
            Shape::Coast => Vec::new(),
        };
        Self {
            shape,
            centres,
            gulfs: gulfs(shape, [cos, sin], chance),
            inland: [cos, sin],
            bends: Noise::new(700.0, 3, 0.5, chance),
            frays: Noise::new(480.0, 6, 0.56, chance),
            ruggedness: Noise::new(600.0, 1, 0.5, chance),
            firths: Noise::new(95.0, 3, 0.55, chance),
        }
    }

    /// For each cell, whether it is land.
    pub fn land(&self, mesh: &Mesh, uplift: &[f32]) -> Vec<bool> {
        let rises: Vec<f32> =
            mesh.cells().map(|it| self.rise(mesh.site(it)) + RANGE_LIFT * uplift[it.index()]).collect();
        let shore = level_of_top(rises.iter().copied(), self.share());
        mesh.cells().map(|cell| rises[cell.index()] > shore && !(self.is_ringed() && mesh.is_at_rim(cell))).collect()
    }

    /// Points that will be land, or nearly, however many cells there are.
    pub fn dry_points(&self) -> Vec<Point> {
        let grid = (0..60 * 40).map(|at| [(at % 60) as f32 * 25.0 + 12.5, (at / 60) as f32 * 25.0 + 12.5]);
        let shore = level_of_top(grid.clone().map(|at| self.rise(at)), self.share() * 0.85);
        grid.filter(|at| self.rise(*at) > shore).collect()
    }

    /// Of the frame that is land.
    fn share(&self) -> f32 {
        match self.shape {
            Shape::Continent => 0.43,
            Shape::TwoContinents => 0.41,
            Shape::Archipelago => 0.35,
            Shape::InlandSea => 0.68,
            Shape::Coast => 0.6,
        }
    }

    /// By sea, on all sides.
    fn is_ringed(&self) -> bool {
        !matches!(self.shape, Shape::InlandSea | Shape::Coast)
    }

    /// The higher, the likelier to be land.
    fn rise(&self, at: Point) -> f32 {
        let rugged = (0.5 + self.ruggedness.at(at)).clamp(0.1, 1.0);
        let fray = 0.7 * self.frays.at(at) + 0.24 * rugged * self.firths.at(at);
        let to_frame = at[0].min(FRAME[0] - at[0]).min(at[1]).min(FRAME[1] - at[1]);
        let sinking = if self.is_ringed() { (1.0 - to_frame / MARGIN).max(0.0).powi(3) * 1.6 } else { 0.0 };
        let bent = self.bends.bend(at, 190.0);
        let gulf = self.gulfs.iter().map(|(middle, width)| 1.0 - distance(*middle, bent) / width).fold(0.0, f32::max);
        self.figure(bent) + fray - sinking - gulf * (2.0 - gulf)
    }

    fn figure(&self, at: Point) -> f32 {
        let keep_two = |[first, second]: [f32; 2], far: f32| [first.min(far), second.min(first.max(far))];
        let [first, second] = self.centres.iter().map(|it| distance(*it, at)).fold([f32::MAX; 2], keep_two);
        // Halfway between two centres the ground drops, and the sea runs through.
        let strait = |width: f32| (1.0 - (second - first) / width).max(0.0).powi(2);
        let offset = [at[0] - MIDDLE[0], at[1] - MIDDLE[1]];
        let outward = (offset[0] / MIDDLE[0]).hypot(offset[1] / MIDDLE[1]);
        match self.shape {
            Shape::Continent => -first / 600.0 - 0.45 * outward.powi(2),
            Shape::TwoContinents => -(first / 480.0).powi(2) - 1.1 * strait(240.0),
            Shape::Archipelago => -first / 520.0 - 0.6 * strait(120.0),
            Shape::InlandSea => (first / 330.0).min(1.1) + 0.3 * outward.powi(2),
            Shape::Coast => (offset[0] * self.inland[0] + offset[1] * self.inland[1]) / 750.0,
        }
    }
}

/// Arms that run from the open water far into the land, and narrow as they go.
fn gulfs(shape: Shape, inland: Point, chance: &mut impl Chance) -> Vec<(Point, f32)> {
    const STEPS: usize = 16;
    let count = match shape {
        Shape::Archipelago => 0,
        Shape::TwoContinents => 1,
        Shape::Continent | Shape::InlandSea | Shape::Coast => chance.between(2, 3),
    };
    let first = within(chance, 0.0, TAU);
    let mut gulfs = Vec::new();
    for arm in 0..count {
        let bearing = first + TAU * arm as f32 / count as f32 + within(chance, -0.5, 0.5);
        let around = |turn: f32, out: f32| {
            [MIDDLE[0] * (1.0 + out * (bearing + turn).cos()), MIDDLE[1] * (1.0 + out * (bearing + turn).sin())]
        };
        let (turn, depth) = (within(chance, -0.7, 0.7), within(chance, 0.0, 0.3));
        let (mouth, head) = match shape {
            Shape::InlandSea => (around(0.0, 0.3), around(turn / 2.0, 0.75 + depth)),
            Shape::Coast => {
                let shifted = |far: f32| [0, 1].map(|axis| around(0.0, 0.55)[axis] + far * inland[axis]);
                (shifted(-420.0), shifted(40.0))
            }
            _ => (around(0.0, 0.95), around(turn, 0.25 + depth)),
        };
        let width = within(chance, 70.0, 115.0);
        gulfs.extend((0..=STEPS).map(|step| {
            let share = step as f32 / STEPS as f32;
            ([0, 1].map(|axis| mouth[axis] + share * (head[axis] - mouth[axis])), width * (1.0 - 0.45 * share))
        }));
    }
    gulfs
}

/// Points about the middle of the frame. Each is the one of some `tries` that has most room.
fn scatter(count: usize, reach: Point, tries: usize, chance: &mut impl Chance) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for _ in 0..count {
        let room = |at: &Point| points.iter().map(|other| distance(*at, *other)).fold(f32::MAX, f32::min);
        let tried = (0..tries).map(|_| [0, 1].map(|axis| MIDDLE[axis] + within(chance, -reach[axis], reach[axis])));
        points.extend(tried.max_by(|a, b| room(a).total_cmp(&room(b))));
    }
    points
}
