//! A mesh of irregular cells of like size that fills a frame.

use delaunator::{next_halfedge, triangulate};

use super::spread::mean;
use super::{Corner, Fault, Mesh, Point};
use crate::chance::Chance;

/// From `low` up to `high`.
pub(super) fn within(chance: &mut impl Chance, low: f32, high: f32) -> f32 {
    const STEPS: u32 = 1 << 24;
    low + (high - low) * chance.below(STEPS) as f32 / STEPS as f32
}

/// How far a site may stray from its place in a honeycomb, in spacings.
const STRAY: f32 = 0.36;

impl Mesh {
    /// With nearly `cells` cells, and no more.
    pub(super) fn scattered(size: Point, cells: usize, chance: &mut impl Chance) -> Result<Self, Fault> {
        let rows = ((cells as f32 * size[1] / size[0] / 0.866).sqrt().round() as usize).max(1);
        let columns = (cells / rows).max(1);
        let step = [size[0] / (columns as f32 + 0.5), size[1] / rows as f32];
        let mut sites = Vec::with_capacity(rows * columns);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let place = [column as f32 + 0.5 + (row % 2) as f32 / 2.0, row as f32 + 0.5];
            sites.push([0, 1].map(|axis| (place[axis] + within(chance, -STRAY, STRAY)) * step[axis]));
        }
        // A fence of points beyond the frame closes the outermost cells.
        let along = |axis: usize, count: usize| (0..count).map(move |at| (at as f32 + 0.5) * size[axis] / count as f32);
        let fence = (along(0, columns).flat_map(|x| [[x, -step[1] / 2.0], [x, size[1] + step[1] / 2.0]]))
            .chain(along(1, rows).flat_map(|y| [[-step[0] / 2.0, y], [size[0] + step[0] / 2.0, y]]));
        let points: Vec<Point> = sites.iter().copied().chain(fence).collect();
        let exact: Vec<_> = points.iter().map(|&[x, y]| delaunator::Point { x: x.into(), y: y.into() }).collect();
        let triangulation = triangulate(&exact);

        // Centroids, unlike circumcentres, leave no edge so short that two provinces would touch unseen.
        let corner = |triangle: &[usize]| {
            [0, 1].map(|axis| {
                let places = triangle.iter().map(|point| points[*point][axis]);
                let fenced = places.clone().find(|place| !(0.0..=size[axis]).contains(place));
                fenced.map_or(places.sum::<f32>() / 3.0, |place| place.clamp(0.0, size[axis]))
            })
        };
        let corners: Vec<Point> = triangulation.triangles.chunks(3).map(corner).collect();
        let mut rings = vec![Vec::new(); sites.len()];
        for (first, site) in triangulation.triangles.iter().enumerate() {
            if let Some(ring) = rings.get_mut(*site).filter(|ring| ring.is_empty()) {
                let turn = |edge: &usize| {
                    let twin = triangulation.halfedges[*edge];
                    (twin != delaunator::EMPTY).then(|| next_halfedge(twin)).filter(|next| *next != first)
                };
                ring.extend(std::iter::successors(Some(first), turn).map(|edge| Corner((edge / 3) as u32)));
            }
        }
        for (site, ring) in sites.iter_mut().zip(&rings) {
            keep_inside(site, &ring.iter().map(|corner| corners[corner.0 as usize]).collect::<Vec<_>>());
        }
        Self::new(size, sites, corners, rings)
    }

    /// The usual distance from a site to the next.
    pub(super) fn spacing(&self) -> f32 {
        (self.size()[0] * self.size()[1] / self.count() as f32).sqrt()
    }
}

/// Now and then a cell's edge passes on the wrong side of its site, and a town there would be in another province.
fn keep_inside(site: &mut Point, ring: &[Point]) {
    let is_left = |(a, b): (&Point, &Point)| (a[0] - site[0]) * (b[1] - site[1]) < (a[1] - site[1]) * (b[0] - site[0]);
    let lefts = ring.iter().zip(ring.iter().cycle().skip(1)).filter(|edge| is_left(*edge)).count();
    if lefts != 0 && lefts != ring.len() {
        *site = mean(ring.iter().copied());
    }
}
