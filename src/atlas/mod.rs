//! How a map looks: a [`MapView`](crate::edition::map::MapView) made into shapes and labels, which each output paints.
//!
//! The [`Scenery`] is made once for a map, and gives the terrain at any scale. A [`Drawing`] is one round laid over it.

mod bounds;
mod colours;
mod drawing;
mod grid;
mod names;
mod outlines;
mod relief;
mod scenery;
mod shape;
mod strand;
mod symbol;
#[cfg(test)]
pub mod tests;
mod viewport;
mod washes;
mod waters;

use std::collections::HashMap;

pub use bounds::Bounds;
pub use colours::{PIGMENTS, colours};
pub use drawing::{Colouring, Drawing, KeyedRealm, Subject};
pub use names::Placings;
pub use scenery::Scenery;
pub use shape::{Curve, Ink, Label, Lettering, Line, Shape, Stroke};
pub use symbol::Symbol;
pub use viewport::Viewport;
pub use washes::Hatching;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// In logical pixels. The frame moves.
    Screen,
    /// In points. The frame is fixed, and has a key under it.
    Paper,
}

impl Medium {
    /// Pens, signs and type are measured in this.
    pub fn unit(self) -> f32 {
        match self {
            Self::Screen => 1.0,
            Self::Paper => 0.56,
        }
    }

    /// How far a line may stray unnoticed.
    fn tolerance(self) -> f32 {
        match self {
            Self::Screen => 0.3,
            Self::Paper => 0.11,
        }
    }
}

/// Of a usual cell.
fn cell_width(mesh: &Mesh) -> f32 {
    let [width, height] = mesh.size();
    (width * height / mesh.count() as f32).sqrt()
}
