//! A map from a rough drawing in letters, filled in as a generated one is.

use std::sync::Arc;

use super::noise::Noise;
use super::relief::{self, Ranges};
use super::{FRAME, rivers};
use crate::chance::Seeded;
use crate::geography::{Cell, Fault, Mesh, Point, Survey, SurveyedProvince, Terrain, distance};

const CELLS: usize = 6_000;
/// How far a border or a coast may wander from the squares of the drawing.
const WANDER: f32 = 32.0;

/// Its points are in letters, from the top left.
pub struct Sketch<'a> {
    /// Rows of one length, with a province's letter wherever it lies. Any other character is water.
    pub rows: &'a [&'a str],
    pub provinces: &'a [(char, &'a str)],
    /// The crests of the mountains.
    pub ranges: &'a [&'a [Point]],
    /// Where the great river runs, from its source to the sea.
    pub valley: &'a [Point],
    pub seed: u64,
}

impl Sketch<'_> {
    /// The same point on the map.
    pub fn place(&self, [column, row]: Point) -> Point {
        [column * FRAME[0] / self.rows[0].len() as f32, row * FRAME[1] / self.rows.len() as f32]
    }

    pub fn survey(&self) -> Result<Survey, Fault> {
        let dice = |purpose: &str| Seeded::keyed(self.seed, purpose, &[]);
        let mesh = Mesh::scattered(FRAME, CELLS, &mut dice("cells"))?;
        let bends = Noise::new(150.0, 3, 0.4, &mut dice("bends"));
        let letters: Vec<char> = mesh.cells().map(|cell| self.letter(bends.bend(mesh.site(cell), WANDER))).collect();
        let is_land: Vec<bool> = letters.iter().map(|letter| self.provinces.iter().any(|it| it.0 == *letter)).collect();
        let peaks = self.ranges.iter().flat_map(|crest| self.along(crest)).map(|peak| (peak, 1.0)).collect();
        let uplift = Ranges { peaks, bends: Noise::new(130.0, 3, 0.5, &mut dice("ranges")) }.uplift(&mesh);
        let heights = relief::heights(&mesh, &is_land, &uplift, &mut dice("hills"));
        let mut terrain = Terrain { mesh, heights, rivers: Vec::new() };
        let valley = self.along(self.valley);
        let is_valley =
            |mesh: &Mesh, cell: Cell| valley.iter().any(|at| distance(*at, mesh.site(cell)) < mesh.spacing());
        rivers::water_without_lakes(&mut terrain, is_valley, &mut dice("rivers"));
        let province = |&(letter, name): &(char, &str)| {
            let cells = terrain.mesh.cells().filter(|cell| letters[cell.index()] == letter).collect();
            SurveyedProvince { name: name.into(), cells, state: None }
        };
        let provinces = self.provinces.iter().map(province).collect();
        Ok(Survey { provinces, ..Survey::of(Arc::new(terrain)) })
    }

    fn letter(&self, at: Point) -> char {
        let [width, height] = self.place([1.0, 1.0]);
        let row = self.rows[((at[1] / height) as usize).min(self.rows.len() - 1)];
        char::from(row.as_bytes()[((at[0] / width) as usize).min(row.len() - 1)])
    }

    /// Points of the map close together along a line.
    fn along(&self, line: &[Point]) -> Vec<Point> {
        let stretch = |ends: &[Point]| {
            let (from, to) = (self.place(ends[0]), self.place(ends[1]));
            let steps = (distance(from, to) / 10.0).ceil();
            (0..steps as u32)
                .map(move |step| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps))
        };
        line.windows(2).flat_map(stretch).collect()
    }
}
