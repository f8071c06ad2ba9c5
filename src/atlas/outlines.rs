//! Coasts and the edges of provinces, as a hand would draw them. Each stretch is made once and serves both its sides.

use super::strand::{Piece, Strand, between, link, wander};
use super::{Bounds, Line};
use crate::geography::{Corner, Point, Region, distance};
use crate::world::land::Ground;

/// A stretch from one meeting of lines to the next.
#[derive(Debug)]
pub(super) struct Outline {
    pub strand: Strand,
    pub right: Region,
    pub left: Beyond,
    from: Corner,
    to: Corner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    Land(Region),
    Water,
    /// The land runs off the map.
    Frame,
}

impl Beyond {
    pub fn region(self) -> Option<Region> {
        if let Self::Land(region) = self { Some(region) } else { None }
    }
}

#[derive(Clone, Copy)]
struct Side {
    from: usize,
    to: usize,
    right: Region,
    left: Beyond,
}

/// How far the middle of a stretch may be pushed aside, as a share of its length.
const COAST_ROUGHNESS: f32 = 0.27;
const BORDER_ROUGHNESS: f32 = 0.19;
/// Stretches are halved until this many of them would cross the map.
const FINENESS: f32 = 1500.0;

pub(super) fn outlines(ground: &Ground) -> Vec<Outline> {
    let frame = Bounds::of_size(ground.terrain.mesh.size());
    let sides = sides(ground, frame);
    let corners = eased(ground.terrain.mesh.corners(), &sides);
    let mut leaving = vec![0; corners.len()];
    // How many sides meet at each corner, and how many of those are on the frame.
    let mut meeting = vec![(0, 0); corners.len()];
    for (at, side) in sides.iter().enumerate() {
        leaving[side.from] = at;
        for end in [side.from, side.to] {
            meeting[end] = (meeting[end].0 + 1, meeting[end].1 + u32::from(side.left == Beyond::Frame));
        }
    }
    let runs_on = |corner: usize| matches!(meeting[corner], (2, 0 | 2));
    let shortest = distance(frame.min, frame.max) / FINENESS;
    let framed = |[x, y]: Point| [x.clamp(0.0, frame.max[0]), y.clamp(0.0, frame.max[1])];

    let mut drawn = vec![false; sides.len()];
    let mut outlines = Vec::new();
    // An island of one province has no meeting of lines, so what is left after those may start anywhere.
    let starts = (0..sides.len()).filter(|at| !runs_on(sides[*at].from)).chain(0..sides.len());
    for start in starts {
        let Side { from, right, left, .. } = sides[start];
        let mut line = vec![framed(corners[from])];
        let mut to = from;
        let mut next = Some(start);
        while let Some(at) = next.filter(|at| sides[*at].from == to && !std::mem::replace(&mut drawn[*at], true)) {
            let ends = [framed(corners[to]), framed(corners[sides[at].to])];
            let halvings = (distance(ends[0], ends[1]) / shortest).log2().ceil().clamp(2.0, 5.0) as u32;
            match left {
                Beyond::Land(_) => roughen(&mut line, ends, BORDER_ROUGHNESS, halvings),
                Beyond::Water => roughen(&mut line, ends, COAST_ROUGHNESS, halvings),
                Beyond::Frame => line.push(ends[1]),
            }
            to = sides[at].to;
            next = runs_on(to).then(|| leaving[to]);
        }
        if line.len() > 1 {
            let strand = Strand::new(&line.into_iter().map(framed).collect::<Line>());
            outlines.push(Outline { strand, right, left, from: Corner(from as u32), to: Corner(to as u32) });
        }
    }
    outlines
}

/// The rings around each of some groups of provinces. `group` gives a province's group, from 0 up to `count`.
pub(super) fn rings(
    outlines: &[Outline],
    count: usize,
    group: impl Fn(Region) -> Option<usize>,
) -> Vec<Vec<Vec<Piece<'_>>>> {
    let mut parts = vec![Vec::new(); count];
    for Outline { strand, right, left, from, to } in outlines {
        let right = group(*right);
        let left = left.region().and_then(&group);
        if let Some(right) = right.filter(|_| right != left) {
            parts[right].push((from.0, to.0, Piece { strand, backwards: false }));
        }
        if let Some(left) = left.filter(|_| right != left) {
            parts[left].push((to.0, from.0, Piece { strand, backwards: true }));
        }
    }
    parts.into_iter().map(link).collect()
}

/// Each edge between two provinces, or between a province and none, once.
fn sides(ground: &Ground, frame: Bounds) -> Vec<Side> {
    let mesh = &ground.terrain.mesh;
    let layout = &ground.layout;
    let inner = frame.grown(-0.001 * frame.max[0].min(frame.max[1]));
    let mut sides = Vec::new();
    for (cell, right) in mesh.cells().filter_map(|cell| Some((cell, layout.region_of(cell)?))) {
        for edge in mesh.edges(cell) {
            let left = match edge.across.map(|other| layout.region_of(other)) {
                Some(Some(left)) if left <= right => continue,
                Some(Some(left)) => Beyond::Land(left),
                None if [edge.from, edge.to].iter().all(|end| !inner.contains(mesh.corner(*end))) => Beyond::Frame,
                _ => Beyond::Water,
            };
            sides.push(Side { from: edge.from.0 as usize, to: edge.to.0 as usize, right, left });
        }
    }
    sides
}

/// The corners, each drawn towards its neighbours along the lines, so that the cells do not show.
/// A corner on the coast heeds only the coast, which thus stays put when provinces are redrawn.
fn eased(corners: &[Point], sides: &[Side]) -> Vec<Point> {
    let mut corners = corners.to_vec();
    let mut settled = vec![false; corners.len()];
    let coast: Vec<_> = sides.iter().filter(|side| side.left == Beyond::Water).collect();
    let borders: Vec<_> = sides.iter().filter(|side| side.left.region().is_some()).collect();
    for side in sides.iter().filter(|side| side.left == Beyond::Frame) {
        (settled[side.from], settled[side.to]) = (true, true);
    }
    ease(&mut corners, &coast, &settled, 0.36);
    for side in coast {
        (settled[side.from], settled[side.to]) = (true, true);
    }
    ease(&mut corners, &borders, &settled, 0.5);
    corners
}

fn ease(corners: &mut [Point], sides: &[&Side], settled: &[bool], pull: f32) {
    let mut sums = vec![([0.0; 2], 0.0); corners.len()];
    for (own, other) in sides.iter().flat_map(|side| [(side.from, side.to), (side.to, side.from)]) {
        let ([x, y], count) = sums[own];
        sums[own] = ([x + corners[other][0], y + corners[other][1]], count + 1.0);
    }
    for (at, (sum, count)) in sums.into_iter().enumerate().filter(|(at, (_, count))| *count > 0.0 && !settled[*at]) {
        corners[at] = between(corners[at], sum.map(|part| part / count), pull);
    }
}

fn roughen(line: &mut Line, [from, to]: [Point; 2], roughness: f32, halvings: u32) {
    if halvings == 0 {
        return line.push(to);
    }
    let middle = wander(from, to, roughness);
    roughen(line, [from, middle], roughness * 0.92, halvings - 1);
    roughen(line, [middle, to], roughness * 0.92, halvings - 1);
}
