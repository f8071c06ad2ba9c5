//! The ripples along a coast, and the rivers.

use super::grid::Grid;
use super::outlines::{Beyond, Outline};
use super::strand::{Strand, Tracer, between, length, squared_distance, wander};
use super::{Bounds, Ink, Line, Shape, Stroke};
use crate::geography::{Point, Region, River, distance};
use crate::world::land::Ground;

/// How far out each ripple lies, in steps of the grid.
const RIPPLES: [f32; 4] = [0.9, 2.0, 3.5, 5.6];
const SHALLOWS: Ink = Ink::solid([0xb7, 0xd3, 0xd6]);
const OPEN_SEA: Ink = Ink::solid([0xd9, 0xe7, 0xe5]);

/// The widths of the pens for rivers, from a spring to the greatest flow.
const RIVER_PENS: [f32; 7] = [0.7, 1.0, 1.3, 1.6, 1.9, 2.3, 2.7];
/// Lesser rivers are left out until the land has this much room for each unit of their length.
const RIVER_ROOM: f32 = 34.0;

/// The rings of each ripple, from the shore outwards.
pub(super) struct Ripples([Vec<Strand>; RIPPLES.len()]);

impl Ripples {
    pub fn new(outlines: &[Outline], regions: &Grid<Option<Region>>) -> Self {
        let reach = (RIPPLES[RIPPLES.len() - 1] + 1.5) * regions.step;
        let mut squares = regions.map(|_, _| reach * reach);
        for coast in outlines.iter().filter(|outline| outline.left == Beyond::Water) {
            for pair in coast.strand.simplified(0.4 * regions.step).windows(2) {
                let Some(near) = Bounds::of([pair[0], pair[1]]) else { continue };
                squares
                    .change(near.grown(reach), |at, least| *least = least.min(squared_distance(at, pair[0], pair[1])));
            }
        }
        let inland =
            squares.map(|at, square| if regions.values[at].is_some() { square.sqrt() } else { -square.sqrt() });
        let inland = inland.blurred();
        Self(RIPPLES.map(|out| inland.contours(-out * regions.step)))
    }

    /// The water around some land, which grows paler beyond each ripple. `sheet` is a ring around all that is drawn.
    pub fn sea(&self, tracer: Tracer, land: Vec<Line>, sheet: &Line, unit: f32) -> Vec<Shape> {
        let around = |rings: &[Line], ink| Shape::Fill { rings: [std::slice::from_ref(sheet), rings].concat(), ink };
        let mut shapes = vec![around(&land, SHALLOWS)];
        for (ripple, number) in self.0.iter().zip(1_u8..) {
            let rings = tracer.loops(ripple);
            let out = f32::from(number) / RIPPLES.len() as f32;
            let water = SHALLOWS.mixed(OPEN_SEA, out);
            shapes.push(around(&rings, water));
            shapes.push(Shape::Stroke(Stroke::new(rings, water.mixed(Ink::WATER, 0.56 - 0.4 * out), 0.6 * unit)));
        }
        shapes
    }
}

pub(super) struct Rivers(Vec<Reach>);

/// As much of a river as one pen draws.
struct Reach {
    strand: Strand,
    pen: usize,
    /// The least scale at which it is shown.
    from_scale: f32,
}

impl Rivers {
    pub fn new(ground: &Ground) -> Self {
        let greatest = |river: &River| river.course.iter().map(|(_, flow)| *flow).fold(0.0, f32::max);
        let mut rivers: Vec<_> = ground.terrain.rivers.iter().filter(|river| river.course.len() > 1).collect();
        rivers.sort_by(|a, b| greatest(b).total_cmp(&greatest(a)));
        let land: f32 = ground.layout.regions().map(|region| ground.layout.shape(region).area).sum();
        let mut reaches = Vec::new();
        let mut so_far = 0.0;
        for river in rivers {
            let course = smoothed(smoothed(meandering(to_the_sea(ground, river))));
            let line: Line = course.iter().map(|(at, _)| *at).collect();
            let pen = |(_, flow): &(Point, f32)| ((flow * RIVER_PENS.len() as f32) as usize).min(RIVER_PENS.len() - 1);
            let mut start = 0;
            for run in course.chunk_by(|a, b| pen(a) == pen(b)) {
                let strand = Strand::new(&line[start..(start + run.len() + 1).min(line.len())]);
                reaches.push(Reach { strand, pen: pen(&run[0]), from_scale: RIVER_ROOM * so_far / land });
                start += run.len();
            }
            so_far += length(&line);
        }
        Self(reaches)
    }

    /// Seen from close by, they are `swollen` so many times.
    pub fn shapes(&self, tracer: Tracer, unit: f32, swollen: f32) -> impl Iterator<Item = Shape> {
        let shown =
            move |pen| self.0.iter().filter(move |it| it.pen == pen && it.from_scale * unit <= tracer.viewport.scale);
        let ink = Ink::WATER.mixed(SHALLOWS, 0.1);
        let stroke =
            move |(pen, width)| Stroke::new(tracer.lines(shown(pen).map(|it| &it.strand)), ink, width * unit * swollen);
        RIVER_PENS.into_iter().enumerate().map(stroke).map(Shape::Stroke)
    }
}

type Course = Vec<(Point, f32)>;

/// The coast is not drawn quite where the cells end, so a river that reaches it runs on, and the sea covers the rest.
fn to_the_sea(ground: &Ground, river: &River) -> Course {
    let mut course = river.course.clone();
    if let [.., (before, _), (mouth, flow)] = course[..] {
        let onward = |cells: f32| {
            let reach = cells * super::cell_width(&ground.terrain.mesh);
            between(before, mouth, 1.0 + reach / distance(before, mouth).max(f32::EPSILON))
        };
        if ground.region_at(onward(0.1)).is_none() {
            course.push((onward(0.35), flow));
        }
    }
    course
}

fn meandering(course: Course) -> Course {
    let bends = course.windows(2).flat_map(|pair| [pair[0], (wander(pair[0].0, pair[1].0, 0.2), pair[0].1)]);
    bends.chain(course.last().copied()).collect()
}

/// Twice as many points, on a curve that passes through the old ones, where other rivers may join.
fn smoothed(course: Course) -> Course {
    let point = |at: usize| course[at.min(course.len() - 1)].0;
    let halves = course.windows(2).enumerate().flat_map(|(at, pair)| {
        let outer = between(point(at.saturating_sub(1)), point(at + 2), 0.5);
        [pair[0], (between(outer, between(pair[0].0, pair[1].0, 0.5), 1.125), pair[0].1.midpoint(pair[1].1))]
    });
    halves.chain(course.last().copied()).collect()
}
