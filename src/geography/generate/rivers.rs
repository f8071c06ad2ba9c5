//! Rain runs off every cell to the sea. Where enough has gathered there is a river, and on some rivers a lake.

use super::level_of_top;
use super::noise::Noise;
use crate::chance::{Chance, pick};
use crate::geography::layout::LAKE_SHARE;
use crate::geography::scatter::within;
use crate::geography::spread::Frontier;
use crate::geography::{Cell, Mesh, River, Terrain};

/// How often the water deepens its valleys and then finds its way anew, which is what makes streams join.
const EROSIONS: usize = 3;
/// The share of the land that has a river on a map of 10,000 cells. On a finer one, rivers are thinner.
const RIVER_SHARE: f32 = 0.15;
/// A shorter stream is not drawn.
const FEWEST_CELLS: usize = 3;

struct Drainage {
    /// For each cell but those of the sea, where its water goes.
    outlets: Vec<Option<Cell>>,
    /// Each cell comes before its outlet.
    downhill: Vec<Cell>,
    /// For each cell, how many drain through it.
    gathered: Vec<f32>,
}

/// Adds rivers and lakes, and lowers the land so that no river climbs.
pub fn water(terrain: &mut Terrain, chance: &mut impl Chance) {
    let (drainage, least) = drain(terrain, |_, _| false, chance);
    add_lakes(terrain, &drainage, least, chance);
    drainage.run(terrain, least);
}

/// The same with no new lakes, and with a valley that the water is to follow.
pub fn water_without_lakes(terrain: &mut Terrain, is_valley: impl Fn(&Mesh, Cell) -> bool, chance: &mut impl Chance) {
    let (drainage, least) = drain(terrain, is_valley, chance);
    drainage.run(terrain, least);
}

/// With how many cells must drain through one for it to have a river.
fn drain(terrain: &Terrain, is_valley: impl Fn(&Mesh, Cell) -> bool, chance: &mut impl Chance) -> (Drainage, f32) {
    let mesh = &terrain.mesh;
    let is_sea = seas(terrain, &is_valley);
    let swells = Noise::new(110.0, 3, 0.6, chance);
    let mut level =
        |cell: Cell| f32::from(terrain.height(cell)) + 5.0 * swells.at(mesh.site(cell)) + within(chance, 20.0, 22.5);
    let ground: Vec<f32> =
        mesh.cells().map(|cell| if is_valley(mesh, cell) { level(cell) / 4.0 } else { level(cell) }).collect();
    let mut drainage = Drainage::new(mesh, &is_sea, &ground);
    for _ in 0..EROSIONS {
        let worn: Vec<f32> = ground.iter().zip(&drainage.gathered).map(|(level, it)| level - 2.2 * it.ln()).collect();
        drainage = Drainage::new(mesh, &is_sea, &worn);
    }
    let gathered = mesh.cells().filter(|cell| terrain.is_land(*cell)).map(|cell| drainage.gathered[cell.index()]);
    let least = level_of_top(gathered, RIVER_SHARE * (10_000.0 / mesh.count() as f32).powf(0.3)).max(4.0);
    (drainage, least)
}

/// For each cell, whether it is water that needs no outlet.
fn seas(terrain: &Terrain, is_valley: impl Fn(&Mesh, Cell) -> bool) -> Vec<bool> {
    let mesh = &terrain.mesh;
    let mut is_sea = vec![false; mesh.count()];
    for water in mesh.pieces(|cell| !terrain.is_land(cell)) {
        let is_on_the_way = water.iter().any(|cell| is_valley(mesh, *cell));
        if water.len() as f32 >= LAKE_SHARE * mesh.count() as f32 && !is_on_the_way
            || water.iter().any(|cell| mesh.is_at_rim(*cell))
        {
            water.iter().for_each(|cell| is_sea[cell.index()] = true);
        }
    }
    is_sea
}

/// Each floods a stretch of a river's valley, well away from other water.
fn add_lakes(terrain: &mut Terrain, drainage: &Drainage, least: f32, chance: &mut impl Chance) {
    for _ in 0..chance.between(2, 4) {
        let mesh = &terrain.mesh;
        let room = mesh.distances(|cell| !terrain.is_land(cell) || mesh.is_at_rim(cell), 1.0);
        let is_low = |cell: Cell| terrain.height(cell) < Terrain::HILLS;
        let suits =
            |cell: &Cell| room[cell.index()] > 85.0 && drainage.gathered[cell.index()] > 2.0 * least && is_low(*cell);
        let Some(&dam) = pick(chance, &mesh.cells().filter(suits).collect::<Vec<_>>()) else { return };
        let size = (within(chance, 500.0, 2_000.0) / mesh.spacing().powi(2)).ceil() as usize;
        let mut lake = std::collections::BTreeSet::new();
        let mut frontier = Frontier::new([dam]);
        while let Some((so_far, cell)) = frontier.pop().filter(|_| lake.len() < size) {
            if lake.insert(cell) {
                for next in mesh.neighbours(cell).filter(|next| room[next.index()] > 2.5 * mesh.spacing()) {
                    frontier.push(so_far + within(chance, 0.5, 1.5) / drainage.gathered[next.index()].powf(0.25), next);
                }
            }
        }
        lake.iter().for_each(|cell| terrain.heights[cell.index()] = Terrain::LAND - 1);
    }
}

impl Drainage {
    /// Climbs from the sea, always by the lowest way, so that a hollow drains over the lowest point of its rim.
    fn new(mesh: &Mesh, is_sea: &[bool], levels: &[f32]) -> Self {
        let mut outlets = vec![None; mesh.count()];
        let mut downhill = Vec::new();
        let mut frontier = Frontier::new(mesh.cells().filter(|cell| is_sea[cell.index()]));
        while let Some((_, cell)) = frontier.pop() {
            for next in mesh.neighbours(cell).filter(|next| !is_sea[next.index()]) {
                if outlets[next.index()].is_none() {
                    outlets[next.index()] = Some(cell);
                    downhill.push(next);
                    frontier.push(levels[next.index()], next);
                }
            }
        }
        downhill.reverse();
        let mut gathered = vec![1.0; mesh.count()];
        for cell in &downhill {
            if let Some(outlet) = outlets[cell.index()].filter(|outlet| !is_sea[outlet.index()]) {
                gathered[outlet.index()] += gathered[cell.index()];
            }
        }
        Self { outlets, downhill, gathered }
    }

    fn run(&self, terrain: &mut Terrain, least: f32) {
        for cell in self.downhill.iter().filter(|cell| self.gathered[cell.index()] >= least) {
            if let Some(outlet) = self.outlets[cell.index()].filter(|_| terrain.is_land(*cell)) {
                terrain.heights[outlet.index()] = terrain.height(outlet).min(terrain.height(*cell));
            }
        }
        terrain.rivers = self.rivers(terrain, least);
    }

    fn rivers(&self, terrain: &Terrain, least: f32) -> Vec<River> {
        let mesh = &terrain.mesh;
        let gathered = |cell: Cell| self.gathered[cell.index()];
        // Where two meet, the greater goes on and the lesser ends.
        let mut feeders: Vec<Option<Cell>> = vec![None; mesh.count()];
        for &cell in self.downhill.iter().filter(|cell| gathered(**cell) >= least) {
            let Some(outlet) = self.outlets[cell.index()] else { continue };
            if feeders[outlet.index()].is_none_or(|other| gathered(other) < gathered(cell)) {
                feeders[outlet.index()] = Some(cell);
            }
        }
        let greatest = self.gathered.iter().copied().fold(30.0 * least, f32::max);
        let flow = |cell: Cell| (gathered(cell) / greatest).sqrt();
        let is_source = |cell: &Cell| {
            gathered(*cell) >= least
                && terrain.is_land(*cell)
                && feeders[cell.index()].is_none_or(|it| !terrain.is_land(it))
        };
        let river = |source: Cell| {
            let onward = |cell: &Cell| {
                self.outlets[cell.index()].filter(|next| terrain.is_land(*next) && feeders[next.index()] == Some(*cell))
            };
            let cells: Vec<Cell> = std::iter::successors(Some(source), onward).collect();
            let last = *cells.last()?;
            let lake = feeders[source.index()];
            let end = self.outlets[last.index()]?;
            let is_joined = |cell: &Cell| {
                let joins = |it: Cell| self.outlets[it.index()] == Some(*cell) && gathered(it) >= least;
                mesh.neighbours(*cell).filter(|it| joins(*it)).count() > 1
            };
            if lake.is_none() && cells.len() < FEWEST_CELLS && !cells.iter().any(is_joined) {
                return None;
            }
            let mouth = if terrain.is_land(end) { mesh.site(end) } else { mesh.between(last, end) };
            let start = lake.map(|lake| (mesh.between(source, lake), flow(source)));
            let course = cells.iter().map(|cell| (mesh.site(*cell), flow(*cell)));
            Some(River { course: start.into_iter().chain(course).chain([(mouth, flow(last))]).collect() })
        };
        mesh.cells().filter(is_source).filter_map(river).collect()
    }
}
