//! Which part of a map an output shows, and how large.

use super::{Bounds, cell_width};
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
const FEWEST_CELLS: f32 = 30.0;
/// A frame on all the land is at least this share of its width in height.
const LOWEST: f32 = 0.6;
/// As a share of the map's longer side.
const SEA_MARGIN: f32 = 0.035;

impl Viewport {
    pub fn whole(ground: &Ground, size: [f32; 2]) -> Self {
        let [width, height] = ground.terrain.mesh.size();
        let scale = (size[0] / width).min(size[1] / height).max(f32::EPSILON);
        Self { centre: [width / 2.0, height / 2.0], scale, size }
    }

    /// All the land, with a little sea around it, as large as will fit. Its size is cut down to that.
    pub fn of_land(ground: &Ground, size: [f32; 2]) -> Self {
        let frame = Bounds::of_size(ground.terrain.mesh.size());
        let margin = SEA_MARGIN * frame.max[0].max(frame.max[1]);
        let land = extent(ground, ground.layout.regions()).and_then(|land| land.grown(margin).cut_to(frame));
        let land = land.unwrap_or(frame);
        let [width, height] = land.size();
        let scale = (size[0] / width).min(size[1] / height);
        Self { centre: land.centre(), scale, size: [size[0], (height * scale).max(LOWEST * size[0]).min(size[1])] }
    }

    /// Some provinces with the country around them. With none, the whole map.
    pub fn around(ground: &Ground, regions: &[Region], size: [f32; 2]) -> Self {
        let mesh = &ground.terrain.mesh;
        let whole = Self::whole(ground, size);
        let Some(bounds) = extent(ground, regions.iter().copied()) else { return whole };
        let [width, height] = bounds.size();
        let closest = size[0].max(size[1]) / (FEWEST_CELLS * cell_width(mesh));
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

    /// Moved and cut down so that it shows nothing beyond the map's edges.
    pub fn trimmed(self, ground: &Ground) -> Self {
        let map = ground.terrain.mesh.size();
        Self { size: [0, 1].map(|axis| self.size[axis].min(map[axis] * self.scale)), ..self }.within(ground)
    }

    pub fn to_map(self, [x, y]: Point) -> Point {
        [self.centre[0] + (x - self.size[0] / 2.0) / self.scale, self.centre[1] + (y - self.size[1] / 2.0) / self.scale]
    }

    pub fn to_output(self, [x, y]: Point) -> Point {
        [(x - self.centre[0]) * self.scale + self.size[0] / 2.0, (y - self.centre[1]) * self.scale + self.size[1] / 2.0]
    }
}

fn extent(ground: &Ground, regions: impl Iterator<Item = Region>) -> Option<Bounds> {
    let regions = regions.filter(|region| region.0 < ground.provinces.len());
    Bounds::of(regions.filter_map(|region| ground.layout.shape(region).extent).flatten())
}
