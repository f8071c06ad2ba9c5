//! What never changes about a map: its cells, their heights and its rivers. The campaign file keeps it as bytes.

use serde::{Deserialize, Serialize};

use super::{Cell, Corner, Fault, Mesh, Point};

#[derive(Debug)]
pub struct Terrain {
    pub mesh: Mesh,
    /// For each cell, from 0 to 100.
    pub heights: Vec<u8>,
    pub rivers: Vec<River>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// From the source to the shore, or to the river that it joins. Each point has the flow there, from 0 to 1.
    pub course: Vec<(Point, f32)>,
}

/// Part of the file format, in postcard's encoding: a change needs a new variant.
#[derive(Serialize, Deserialize)]
enum Stored {
    First {
        size: Point,
        sites: Vec<Point>,
        corners: Vec<Point>,
        rings: Vec<Vec<Corner>>,
        heights: Vec<u8>,
        rivers: Vec<River>,
    },
}

impl Terrain {
    /// The lowest heights of land, of hills and of mountains.
    pub const LAND: u8 = 20;
    pub const HILLS: u8 = 50;
    pub const MOUNTAINS: u8 = 70;

    pub fn height(&self, cell: Cell) -> u8 {
        self.heights[cell.index()]
    }

    pub fn is_land(&self, cell: Cell) -> bool {
        self.height(cell) >= Self::LAND
    }

    /// For each cell, the flow of the greatest river in it, or 0.
    pub(super) fn flows(&self) -> Vec<f32> {
        let mut flows = vec![0.0_f32; self.mesh.count()];
        for (at, flow) in self.rivers.iter().flat_map(|river| &river.course) {
            self.mesh.cell_at(*at).into_iter().for_each(|cell| flows[cell.index()] = flows[cell.index()].max(*flow));
        }
        flows
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Fault> {
        let mesh = &self.mesh;
        let stored = Stored::First {
            size: mesh.size(),
            sites: mesh.cells().map(|cell| mesh.site(cell)).collect(),
            corners: mesh.corners().into(),
            rings: mesh.cells().map(|cell| mesh.edges(cell).iter().map(|edge| edge.from).collect()).collect(),
            heights: self.heights.clone(),
            rivers: self.rivers.clone(),
        };
        postcard::to_stdvec(&stored).map_err(damaged)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        let Stored::First { size, sites, corners, rings, heights, rivers } =
            postcard::from_bytes(bytes).map_err(damaged)?;
        if heights.len() != sites.len() {
            return Err(damaged("some cells have no height"));
        }
        Ok(Self { mesh: Mesh::new(size, sites, corners, rings)?, heights, rivers })
    }
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("The map's terrain is damaged: {cause}."), "Restore a backup, or make the map again.")
}
