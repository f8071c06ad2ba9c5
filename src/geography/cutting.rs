//! Dividing land into provinces. They grow from evenly spread seeds, and slowly over ridges and rivers, so that is
//! where they tend to meet.

use super::scatter::within;
use super::spread::{Frontier, mean, nearest, pieces};
use super::{Cell, Point, Terrain, distance};
use crate::chance::Chance;

/// An island with less than this share of a usual province is an islet, and belongs to the nearest.
const ISLET: f32 = 0.3;
/// How often the seeds move to the middle of what they have won.
const SETTLINGS: usize = 4;
/// How many cells of the shore an islet is compared with, so that thousands of islets take no longer than a few.
const SHORE_SAMPLE: usize = 4_000;

/// Divides some cells into `parts` of like size, or one for each cell if they are fewer. Each is in order and in one
/// piece, but for any islets that lie off it.
pub fn cut(terrain: &Terrain, cells: &[Cell], parts: usize, chance: &mut impl Chance) -> Vec<Vec<Cell>> {
    Cutter::new(terrain).cut(&Patch::new(terrain, cells), parts, chance)
}

pub(super) struct Cutter<'a> {
    terrain: &'a Terrain,
    flows: Vec<f32>,
}

/// The cells to be cut, known by their places in the list.
struct Patch {
    cells: Vec<Cell>,
    sites: Vec<Point>,
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Cutter<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, flows: terrain.flows() }
    }

    /// Into parts of about `size` cells.
    pub fn cut_to_size(&self, cells: &[Cell], size: usize, chance: &mut impl Chance) -> Vec<Vec<Cell>> {
        let patch = Patch::new(self.terrain, cells);
        let worths = patch.islands().into_iter().map(|island| island.len() as f32 / size as f32);
        let parts = worths.filter(|worth| *worth >= ISLET).map(|worth| worth.round().max(1.0) as usize).sum();
        self.cut(&patch, parts, chance)
    }

    fn cut(&self, patch: &Patch, parts: usize, chance: &mut impl Chance) -> Vec<Vec<Cell>> {
        let islands = patch.islands();
        let shares = apportion(&islands, parts.max(1).min(patch.cells.len()));
        let mut seeds = Vec::new();
        for (island, share) in islands.iter().zip(&shares).filter(|(_, share)| **share > 0) {
            patch.sow(&mut island.clone(), *share, &mut seeds, chance);
        }
        let tolls: Vec<f32> = patch.cells.iter().map(|cell| self.toll(*cell) * within(chance, 0.5, 1.5)).collect();
        let mut parts = patch.grow(&seeds, &tolls);
        for _ in 0..SETTLINGS {
            seeds = parts.iter().map(|part| patch.middle(part)).collect();
            parts = patch.grow(&seeds, &tolls);
        }

        let members = parts.iter().enumerate().flat_map(|(part, members)| members.iter().map(move |at| (part, *at)));
        let is_shore = |at: usize| patch.neighbours[at].len() < self.terrain.mesh.edges(patch.cells[at]).len();
        let shore: Vec<_> = members.filter(|(_, at)| is_shore(*at)).collect();
        let shore: Vec<_> = shore.iter().step_by(shore.len() / SHORE_SAMPLE + 1).collect();
        for (islet, _) in islands.iter().zip(&shares).filter(|(_, share)| **share == 0) {
            let facing = nearest(shore.iter().map(|(_, at)| patch.sites[*at]), patch.sites[patch.middle(islet)]);
            parts[facing.map_or(0, |at| shore[at].0)].extend(islet);
        }
        parts.iter_mut().for_each(|part| part.sort_unstable());
        parts.iter().map(|part| part.iter().map(|at| patch.cells[*at]).collect()).collect()
    }

    /// How many times slower than open country a cell is to cross.
    fn toll(&self, cell: Cell) -> f32 {
        let climb = f32::from(self.terrain.height(cell).saturating_sub(Terrain::HILLS));
        let flow = self.flows[cell.index()];
        1.0 + climb / 12.0 + if flow > 0.0 { 1.0 + 5.0 * flow } else { 0.0 }
    }
}

/// How many of the parts each island gets. Together they have at least as many cells as that.
fn apportion(islands: &[Vec<usize>], parts: usize) -> Vec<usize> {
    // An island's next part is due once the parts elsewhere have shrunk to a certain size. This is 1 over that size.
    let due = |at: usize, has: usize| if has == 0 { ISLET } else { has as f32 + 0.5 } / islands[at].len() as f32;
    let mut shares = vec![0; islands.len()];
    let mut waiting = Frontier::new([]);
    (0..islands.len()).for_each(|at| waiting.push(due(at, 0), at));
    for _ in 0..parts {
        let Some((_, at)) = waiting.pop() else { break };
        shares[at] += 1;
        if shares[at] < islands[at].len() {
            waiting.push(due(at, shares[at]), at);
        }
    }
    shares
}

impl Patch {
    fn new(terrain: &Terrain, cells: &[Cell]) -> Self {
        let mesh = &terrain.mesh;
        let mut cells: Vec<_> = cells.iter().copied().filter(|cell| cell.index() < mesh.count()).collect();
        cells.sort_unstable();
        cells.dedup();
        let around = |cell: &Cell| mesh.neighbours(*cell).filter_map(|it| cells.binary_search(&it).ok()).collect();
        let neighbours = cells.iter().map(around).collect();
        Self { sites: cells.iter().map(|cell| mesh.site(*cell)).collect(), neighbours, cells }
    }

    fn islands(&self) -> Vec<Vec<usize>> {
        pieces(self.cells.len(), |_| true, |at| self.neighbours[at].iter().copied())
    }

    fn middle(&self, members: &[usize]) -> usize {
        let sites = || members.iter().map(|at| self.sites[*at]);
        members[nearest(sites(), mean(sites())).unwrap_or(0)]
    }

    /// Halves the land across its length, again and again, so that each seed has as much around it as any other.
    fn sow(&self, members: &mut [usize], count: usize, seeds: &mut Vec<usize>, chance: &mut impl Chance) {
        if count == 1 {
            return seeds.push(self.middle(members));
        }
        let centre = mean(members.iter().map(|at| self.sites[*at]));
        let offsets = || members.iter().map(|at| [0, 1].map(|axis| self.sites[*at][axis] - centre[axis]));
        let moment = |a: usize, b: usize| offsets().map(|offset| offset[a] * offset[b]).sum::<f32>();
        let length = (2.0 * moment(0, 1)).atan2(moment(0, 0) - moment(1, 1)) / 2.0;
        let (sin, cos) = (length + within(chance, -0.4, 0.4)).sin_cos();
        let along = |at: &usize| self.sites[*at][0] * cos + self.sites[*at][1] * sin;
        members.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let (first, second) = members.split_at_mut(members.len() * (count / 2) / count);
        self.sow(first, count / 2, seeds, chance);
        self.sow(second, count - count / 2, seeds, chance);
    }

    /// What each seed reaches before any other does.
    fn grow(&self, seeds: &[usize], tolls: &[f32]) -> Vec<Vec<usize>> {
        let mut best = vec![(f32::MAX, None); self.cells.len()];
        seeds.iter().enumerate().for_each(|(part, seed)| best[*seed] = (0.0, Some(part)));
        let mut frontier = Frontier::new(seeds.iter().copied());
        let mut parts = vec![Vec::new(); seeds.len()];
        while let Some((so_far, at)) = frontier.pop() {
            let (least, Some(part)) = best[at] else { continue };
            if so_far > least {
                continue;
            }
            parts[part].push(at);
            for &next in &self.neighbours[at] {
                let cost = so_far + distance(self.sites[at], self.sites[next]) * (tolls[at] + tolls[next]);
                if cost < best[next].0 {
                    best[next] = (cost, Some(part));
                    frontier.push(cost, next);
                }
            }
        }
        parts
    }
}
