//! How a map looks: a [`MapView`](crate::edition::map::MapView) made into shapes and labels, which each output paints.

mod bounds;
mod colours;
mod viewport;

use std::collections::HashMap;

pub use bounds::Bounds;
pub use colours::colours;
pub use viewport::Viewport;

use crate::edition::map::Mark;
use crate::geography::{Mesh, Region};
use crate::world::{Rgb, SocietyId};

/// What is shown besides who holds the land.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    /// In place of the realms' own colours. A realm that has none here is left bare.
    pub tints: Option<HashMap<SocietyId, Rgb>>,
    pub claims: bool,
    pub marks: Vec<Mark>,
    /// Hatched. Each has its former holder.
    pub changed: Vec<(Region, Option<SocietyId>)>,
    /// Outlined.
    pub selected: Vec<Region>,
    /// Names every province that has room. Otherwise only those that are drawn large are named.
    pub province_names: bool,
    pub text_scale: f32,
}

impl Default for Overlay {
    fn default() -> Self {
        Self {
            tints: None,
            claims: false,
            marks: Vec::new(),
            changed: Vec::new(),
            selected: Vec::new(),
            province_names: false,
            text_scale: 1.0,
        }
    }
}

/// Of a usual cell.
fn cell_width(mesh: &Mesh) -> f32 {
    let [width, height] = mesh.size();
    (width * height / mesh.count() as f32).sqrt()
}
