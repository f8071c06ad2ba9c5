//! The ground under a campaign: a mesh of cells with heights and rivers, and its division into regions.
//! It knows nothing of societies or rounds.

mod azgaar;
mod cutting;
mod generate;
mod layout;
mod mesh;
mod names;
mod scatter;
mod spread;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod tracing;

pub use azgaar::open_azgaar;
#[cfg(test)]
pub use azgaar::tests::small_export;
pub use cutting::cut;
pub use generate::{Recipe, Shape, Sketch, generate};
pub use layout::{Layout, Region, Sea};
pub use mesh::{Cell, Corner, Mesh, Point, distance};
pub use names::invent_name;
pub use spread::{mean, pieces};
pub use survey::{Diplomacy, Survey, SurveyedLabel, SurveyedProvince, SurveyedState, SurveyedTown};
pub use terrain::{River, Terrain};
pub use tracing::{Outset, SeaColour, Tracing};

use crate::progress::Cancelled;

/// Why a map cannot be made or read, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} {hint}")]
pub struct Fault {
    pub cause: String,
    pub hint: String,
}

impl Fault {
    fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }
}

/// Why the long work of making a map gave none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmade {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
