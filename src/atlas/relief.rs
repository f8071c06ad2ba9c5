//! High ground: a deeper tone of paper, and small drawings of hills and mountains.

use super::bounds::Room;
use super::grid::Grid;
use super::strand::{Strand, Tracer, between, noise};
use super::{Bounds, Ink, Shape, Symbol, cell_width};
use crate::geography::{Point, Terrain, distance};
use crate::world::land::Ground;

/// The heights at which the tone deepens.
const TONES: [f32; 4] = [36.0, 46.0, 57.0, 69.0];
const HIGHEST_TONE: Ink = Ink::solid([0xea, 0xe0, 0xc7]);

/// Icons stand at least this far apart on any output. More of them come as a map is enlarged.
const LEAST_SPACING: f32 = 12.5;
const GREATEST_SPACING: f32 = 27.0;
/// From one spacing on the map to the next.
const THINNING: f32 = 1.3;

pub(super) struct Relief {
    heights: Grid<f32>,
    tones: [Vec<Strand>; TONES.len()],
    /// From back to front.
    icons: Vec<Icon>,
    /// In the map's units, widest first.
    spacings: Vec<f32>,
}

struct Icon {
    at: Point,
    height: u8,
    /// The first of the spacings that has room for it.
    rank: usize,
}

impl Relief {
    pub fn new(ground: &Ground) -> Self {
        let mesh = &ground.terrain.mesh;
        let closest = 0.4 * cell_width(mesh);
        let widest = (distance([0.0; 2], mesh.size()) / 30.0).max(closest);
        let spacings = std::iter::successors(Some(widest), |it| Some(it / THINNING).filter(|next| *next >= closest));
        let spacings: Vec<_> = spacings.collect();
        let mut icons = candidates(ground);
        for (rank, spacing) in spacings.iter().enumerate() {
            let mut room = Room::new(Bounds::of_size(mesh.size()), 2.0 * spacing);
            icons.iter().filter(|icon| icon.rank < rank).for_each(|icon| room.take(icon.footing(*spacing)));
            for icon in icons.iter_mut().filter(|icon| icon.rank > rank) {
                if room.is_free(icon.footing(*spacing)) {
                    room.take(icon.footing(*spacing));
                    icon.rank = rank;
                }
            }
        }
        icons.retain(|icon| icon.rank < spacings.len());
        icons.sort_by(|a, b| a.at[1].total_cmp(&b.at[1]));
        let heights = heights(&ground.terrain);
        Self { tones: TONES.map(|level| heights.contours(level)), heights, icons, spacings }
    }

    /// From 0 on low ground to 1 among mountains.
    pub fn ruggedness(&self, at: Point) -> f32 {
        let above = self.heights.at(at).unwrap_or(0.0) - f32::from(Terrain::HILLS);
        (above / f32::from(Terrain::MOUNTAINS - Terrain::HILLS)).clamp(0.0, 1.0)
    }

    pub fn tones(&self, tracer: Tracer) -> impl Iterator<Item = Shape> {
        self.tones.iter().zip(1_u8..).map(move |(rings, number)| Shape::Fill {
            rings: tracer.loops(rings),
            ink: Ink::PAPER.mixed(HIGHEST_TONE, f32::from(number) / TONES.len() as f32),
        })
    }

    pub fn icons(&self, tracer: Tracer, unit: f32) -> impl Iterator<Item = Shape> {
        let scale = tracer.viewport.scale;
        let rank = self.spacings.iter().rposition(|spacing| spacing * scale >= LEAST_SPACING * unit).unwrap_or(0);
        let spacing = (self.spacings[rank] * scale).min(GREATEST_SPACING * unit);
        let area = tracer.area.grown(spacing / scale);
        self.icons.iter().filter(move |icon| icon.rank <= rank && area.contains(icon.at)).map(move |icon| {
            let variant = ((noise(icon.at) + 1.0) * 50.0) as u8 % Symbol::VARIANTS;
            let (symbol, size) = match icon.height.checked_sub(Terrain::MOUNTAINS) {
                Some(above) => (Symbol::Peak(variant), 1.25 + f32::from(above.min(30) / 6) * 0.11),
                None => (Symbol::Hill(variant), 0.95),
            };
            Shape::Stamp { symbol, at: tracer.viewport.to_output(icon.at), size: size * spacing }
        })
    }
}

impl Icon {
    /// What it keeps to itself. Mountains crowd together, and hills stand apart.
    fn footing(&self, spacing: f32) -> Bounds {
        let [width, depth] = if self.height >= Terrain::MOUNTAINS { [0.9, 0.52] } else { [1.45, 0.95] };
        Bounds::about(self.at, [width * spacing, depth * spacing])
    }
}

/// A few places in each high cell, with the highest first. Rivers and shores are left clear.
fn candidates(ground: &Ground) -> Vec<Icon> {
    let (terrain, mesh) = (&ground.terrain, &ground.terrain.mesh);
    let mut is_wet = vec![false; mesh.count()];
    for (at, _) in terrain.rivers.iter().flat_map(|river| &river.course).filter(|(_, flow)| *flow > 0.15) {
        mesh.cell_at(*at).into_iter().for_each(|cell| is_wet[cell.index()] = true);
    }
    let is_land = |cell| ground.layout.region_of(cell).is_some();
    let mut icons = Vec::new();
    for cell in mesh.cells().filter(|it| terrain.height(*it) >= Terrain::HILLS && is_land(*it) && !is_wet[it.index()]) {
        let site = mesh.site(cell);
        let height = terrain.height(cell);
        let is_inland = mesh.neighbours(cell).all(is_land);
        let corners = mesh.edges(cell).iter().step_by(2).filter(|_| is_inland).map(|edge| mesh.corner(edge.from));
        let places = [site].into_iter().chain(corners.map(|corner| between(site, corner, 0.7)));
        icons.extend(places.filter(|at| mesh.contains(*at)).map(|at| Icon { at, height, rank: usize::MAX }));
    }
    icons.sort_by_cached_key(|icon| -(f32::from(icon.height) * 10.0 + 20.0 * noise(icon.at)) as i32);
    icons
}

/// The mean height around each sample.
fn heights(terrain: &Terrain) -> Grid<f32> {
    let mesh = &terrain.mesh;
    let mut sums = Grid::new(mesh.size(), 0.8 * cell_width(mesh), 0.0);
    let mut counts = sums.map(|_, _| 0.001);
    for cell in mesh.cells() {
        if let Some(at) = sums.index(mesh.site(cell)) {
            sums.values[at] += f32::from(terrain.height(cell));
            counts.values[at] += 1.0;
        }
    }
    let counts = counts.blurred().blurred();
    sums.blurred().blurred().map(|at, sum| sum / counts.values[at])
}
