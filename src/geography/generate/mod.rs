//! A map from a seed: first its coasts, then ranges, rivers, provinces, towns and names.

mod coasts;
mod noise;
mod relief;
mod rivers;
mod seas;
mod sketch;
#[cfg(test)]
mod tests;
mod towns;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use sketch::Sketch;

use super::names::{Named, Namer};
use super::spread::mean;
use super::{Cell, Fault, Mesh, Point, Survey, SurveyedProvince, Terrain, Unmade, cut};
use crate::chance::Seeded;
use crate::progress::Progress;
use crate::words::words;

words! {
    #[derive(Default)]
    pub enum Shape {
        #[default]
        Continent = "continent", "Continent";
        TwoContinents = "two-continents", "Two continents";
        Archipelago = "archipelago", "Archipelago";
        InlandSea = "inland-sea", "Inland sea";
        /// The land runs off the frame.
        Coast = "coast", "Coast";
    }
}

/// The same recipe gives the same map. The seed and the shape alone decide the lie of the land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    pub shape: Shape,
    pub provinces: usize,
    pub cells: usize,
}

const FRAME: Point = [1500.0, 1000.0];

impl Recipe {
    pub const CELLS: RangeInclusive<usize> = 1_000..=Mesh::MOST_CELLS;
    const USUAL_CELLS: usize = 10_000;
    /// Of land and water together.
    const LEAST_CELLS_EACH: usize = 10;
    const USUAL_CELLS_EACH: usize = 30;

    /// With as many cells as suit the provinces.
    pub fn new(seed: u64, shape: Shape, provinces: usize) -> Self {
        Self { seed, shape, provinces, cells: 0 }.with_at_least(Self::USUAL_CELLS)
    }

    /// With so many cells, or more if the provinces would be coarse.
    pub fn with_at_least(self, cells: usize) -> Self {
        Self { cells: self.provinces.saturating_mul(Self::USUAL_CELLS_EACH).max(cells).min(Mesh::MOST_CELLS), ..self }
    }

    fn check(&self) -> Result<(), Fault> {
        let Self { provinces, cells, .. } = *self;
        check_provinces(provinces)?;
        if !Self::CELLS.contains(&cells) {
            let cause = format!("A map has from {} to {} cells, not {cells}.", Self::CELLS.start(), Self::CELLS.end());
            return Err(Fault::new(cause, format!("{} suit most campaigns.", Self::USUAL_CELLS)));
        }
        if cells < provinces * Self::LEAST_CELLS_EACH {
            let hint = format!("Ask for at least {} cells, or fewer provinces.", provinces * Self::LEAST_CELLS_EACH);
            return Err(Fault::new(format!("{cells} cells are too few for {provinces} provinces."), hint));
        }
        Ok(())
    }
}

pub(super) fn check_provinces(count: usize) -> Result<(), Fault> {
    if (1..=Survey::MOST_PROVINCES).contains(&count) {
        return Ok(());
    }
    let cause = format!("A map has from 1 to {} provinces, not {count}.", Survey::MOST_PROVINCES);
    Err(Fault::new(cause, "About ten for each society play well."))
}

pub fn generate(recipe: &Recipe, progress: &Progress) -> Result<Survey, Unmade> {
    const STAGES: usize = 5;
    recipe.check()?;
    let dice = |purpose: &str| Seeded::keyed(recipe.seed, purpose, &[]);
    let mesh = Mesh::scattered(FRAME, recipe.cells, &mut dice("cells"))?;
    progress.report(1, STAGES)?;
    let outline = coasts::Outline::new(recipe.shape, &mut dice("coasts"));
    let ranges = relief::Ranges::new(&outline, &mut dice("ranges"));
    let uplift = ranges.uplift(&mesh);
    let is_land = outline.land(&mesh, &uplift);
    let heights = relief::heights(&mesh, &is_land, &uplift, &mut dice("hills"));
    progress.report(2, STAGES)?;
    let mut terrain = Terrain { mesh, heights, rivers: Vec::new() };
    rivers::water(&mut terrain, &mut dice("rivers"));
    progress.report(3, STAGES)?;

    let land: Vec<Cell> = terrain.mesh.cells().filter(|cell| terrain.is_land(*cell)).collect();
    let parts = cut(&terrain, &land, recipe.provinces, &mut dice("provinces"));
    progress.report(4, STAGES)?;
    let (provinces, mut namer) = name_provinces(&terrain.mesh, parts, dice("names"));
    let towns = towns::found(&terrain, &provinces, &mut namer, &mut dice("towns"));
    let labels = seas::label(&terrain, &mut namer);
    progress.report(STAGES, STAGES)?;
    Ok(Survey { provinces, towns, labels, ..Survey::of(Arc::new(terrain)) })
}

pub(super) fn name_provinces(mesh: &Mesh, parts: Vec<Vec<Cell>>, chance: Seeded) -> (Vec<SurveyedProvince>, Namer) {
    let middles: Vec<Point> = parts.iter().map(|cells| mean(cells.iter().map(|cell| mesh.site(*cell)))).collect();
    let mut namer = Namer::new(&middles, chance);
    let named = |(cells, at)| SurveyedProvince { name: namer.name(Named::Land, at), cells, state: None };
    (parts.into_iter().zip(middles).map(named).collect(), namer)
}

/// The value that a share of some values reach.
fn level_of_top(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let at = (values.len() as f32 * share) as usize;
    if at < values.len() { *values.select_nth_unstable_by(at, |a, b| b.total_cmp(a)).1 } else { 0.0 }
}
