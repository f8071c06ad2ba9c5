//! Which part of a map an output shows, and how large.

use crate::geography::{Point, Region};
use crate::world::land::Ground;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The point of the map that is in the middle of the output.
    pub centre: Point,
    /// Output units for one unit of the map.
    pub scale: f32,
    /// In output units.
    pub size: [f32; 2],
}

/// Framed provinces take up no more than this share of the width or the height.
const FILLED: f32 = 0.62;
/// A frame is at least this many cells across, since a closer one shows nothing to find one's way by.
const FEWEST_CELLS: f32 = 22.0;

impl Viewport {
    pub fn whole(ground: &Ground, size: [f32; 2]) -> Self {
        let [width, height] = ground.terrain.mesh.size();
        let scale = (size[0] / width).min(size[1] / height).max(f32::EPSILON);
        Self { centre: [width / 2.0, height / 2.0], scale, size }
    }

    /// Some provinces with the country around them. With none, the whole map.
    pub fn around(ground: &Ground, regions: &[Region], size: [f32; 2]) -> Self {
        let (mesh, whole) = (&ground.terrain.mesh, Self::whole(ground, size));
        let cells = regions.iter().filter_map(|region| ground.provinces.get(region.0)).flat_map(|it| &it.cells);
        let edges = cells.filter(|cell| cell.index() < mesh.count()).flat_map(|cell| mesh.edges(*cell));
        let Some(bounds) = super::Bounds::of(edges.map(|edge| mesh.corner(edge.from))) else { return whole };
        let [width, height] = bounds.size();
        let closest = size[0].max(size[1]) / (FEWEST_CELLS * super::cell_width(mesh));
        let scale = (FILLED * (size[0] / width).min(size[1] / height)).min(closest).max(whole.scale);
        Self { centre: bounds.centre(), scale, size }.within(ground)
    }

    /// Moved so that it shows as little as it can beyond the map's edges.
    pub fn within(self, ground: &Ground) -> Self {
        let map = ground.terrain.mesh.size();
        let centre = [0, 1].map(|axis| {
            let half = (self.size[axis] / self.scale).min(map[axis]) / 2.0;
            self.centre[axis].max(half).min(map[axis] - half)
        });
        Self { centre, ..self }
    }

    pub fn to_map(self, [x, y]: Point) -> Point {
        [self.centre[0] + (x - self.size[0] / 2.0) / self.scale, self.centre[1] + (y - self.size[1] / 2.0) / self.scale]
    }

    pub fn to_output(self, [x, y]: Point) -> Point {
        [(x - self.centre[0]) * self.scale + self.size[0] / 2.0, (y - self.centre[1]) * self.scale + self.size[1] / 2.0]
    }
}
