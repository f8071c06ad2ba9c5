//! A map over the GM's own picture: a fine mesh, and a first guess at which of its cells are land.

use std::sync::Arc;

use image::RgbImage;

use super::generate::{check_provinces, name_provinces};
use super::{Cell, Fault, Mesh, Point, Survey, Terrain, cut};
use crate::chance::Seeded;
use crate::picture::Picture;

const CELLS: usize = 20_000;
/// The longer side of the frame, in the map's units and in the pixels that are searched for the sea.
const SIDE: u32 = 1_500;
/// Land or water of fewer cells is taken for a letter or a stain.
const SPECK: usize = 7;

#[derive(Debug)]
pub struct Tracing {
    picture: Arc<Picture>,
    /// All of it is flat land. What is water is only what no province has.
    terrain: Arc<Terrain>,
    /// One pixel for each unit of the frame.
    pixels: RgbImage,
}

/// What is land at first.
#[derive(Clone, Debug, PartialEq)]
pub enum Outset {
    NoLand,
    AllLand,
    /// All but what looks like the sea.
    ByColour(SeaColour),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeaColour {
    /// Points in the sea.
    pub samples: Vec<Point>,
    /// How far a colour may be from a sample's, from 0 to 100.
    pub tolerance: u8,
    /// The sea spreads from the samples only until it meets a line, for a map whose land is the colour of its sea.
    pub stops_at_lines: bool,
}

impl Default for SeaColour {
    fn default() -> Self {
        Self { samples: Vec::new(), tolerance: Self::USUAL_TOLERANCE, stops_at_lines: false }
    }
}

impl SeaColour {
    pub const USUAL_TOLERANCE: u8 = 12;
    const MOST_SAMPLES: usize = 50;
}

impl Tracing {
    pub fn new(picture: Picture) -> Result<Self, Fault> {
        let damaged = || Fault::new("The picture is damaged.", "Save it again as a PNG or a JPEG.");
        let whole = image::DynamicImage::from(picture.pixels().ok_or_else(damaged)?);
        let pixels = whole.resize(SIDE, SIDE, image::imageops::FilterType::Triangle).into_rgb8();
        let mesh = Mesh::scattered([pixels.width() as f32, pixels.height() as f32], CELLS, &mut Seeded::new(0))?;
        let terrain = Terrain { heights: vec![Terrain::LAND; mesh.count()], mesh, rivers: Vec::new() };
        Ok(Self { picture: Arc::new(picture), terrain: Arc::new(terrain), pixels })
    }

    /// The width and height of the frame.
    pub fn size(&self) -> Point {
        self.terrain.mesh.size()
    }

    /// With the land cut into provinces, whose borders and names follow from the seed.
    pub fn survey(&self, outset: &Outset, provinces: usize, seed: u64) -> Result<Survey, Fault> {
        check_provinces(provinces)?;
        let mesh = &self.terrain.mesh;
        let land: Vec<Cell> = match outset {
            Outset::NoLand => Vec::new(),
            Outset::AllLand => mesh.cells().collect(),
            Outset::ByColour(sea) => self.land_beside(sea)?,
        };
        let mut survey = Survey { picture: Some(self.picture.clone()), ..Survey::of(self.terrain.clone()) };
        let parts = cut(&self.terrain, &land, provinces, &mut Seeded::keyed(seed, "provinces", &[]));
        survey.provinces = name_provinces(mesh, parts, Seeded::keyed(seed, "names", &[])).0;
        if *outset != Outset::NoLand && land.len() < provinces {
            let what =
                if land.is_empty() { "All of the picture".into() } else { format!("All but {} cells", land.len()) };
            survey
                .warnings
                .push(format!("{what} is taken for sea. Lower the tolerance, or let the sea stop at lines."));
        }
        Ok(survey)
    }

    fn land_beside(&self, sea: &SeaColour) -> Result<Vec<Cell>, Fault> {
        if sea.samples.len() > SeaColour::MOST_SAMPLES {
            let cause = format!("The sea can be marked at up to {} points.", SeaColour::MOST_SAMPLES);
            return Err(Fault::new(cause, "Raise the tolerance instead, or paint the rest on the Map screen."));
        }
        let mesh = &self.terrain.mesh;
        let is_wet = self.flood(sea);
        let is_dry = |cell: Cell| {
            let site = mesh.site(cell);
            let spokes = mesh.edges(cell).iter().map(|edge| mesh.corner(edge.from));
            let probes = spokes
                .flat_map(|to| [0.3, 0.7].map(|far| [0, 1].map(|axis| site[axis] + far * (to[axis] - site[axis]))));
            probes.filter(|at| is_wet[self.pixel_at(*at)]).count() < mesh.edges(cell).len()
        };
        let mut is_land: Vec<bool> = mesh.cells().map(is_dry).collect();
        for kind in [true, false] {
            let specks = mesh.pieces(|cell| is_land[cell.index()] == kind).into_iter().filter(|it| it.len() < SPECK);
            specks.flatten().for_each(|cell| is_land[cell.index()] = !kind);
        }
        Ok(mesh.cells().filter(|cell| is_land[cell.index()]).collect())
    }

    /// For each pixel, whether it is sea.
    fn flood(&self, sea: &SeaColour) -> Vec<bool> {
        let (colours, _) = self.pixels.as_raw().as_chunks::<3>();
        let samples: Vec<[u8; 3]> = sea.samples.iter().map(|at| self.colour_around(*at)).collect();
        let most = (u32::from(sea.tolerance) * 255 / 100).pow(2) * 3;
        let apart = |a: &[u8; 3], b: &[u8; 3]| (0..3).map(|at| u32::from(a[at].abs_diff(b[at])).pow(2)).sum::<u32>();
        let mut is_like: Vec<bool> =
            colours.iter().map(|it| samples.iter().any(|sea| apart(it, sea) <= most)).collect();
        if !sea.stops_at_lines {
            return is_like;
        }
        let width = self.pixels.width() as usize;
        let mut is_wet = vec![false; colours.len()];
        let mut waiting: Vec<usize> = sea.samples.iter().flat_map(|at| self.pixels_around(*at)).collect();
        while let Some(at) = waiting.pop() {
            if is_like.get_mut(at).is_some_and(std::mem::take) {
                is_wet[at] = true;
                let beside = [(at % width > 0).then(|| at - 1), (at % width + 1 < width).then_some(at + 1)];
                waiting.extend(beside.into_iter().chain([at.checked_sub(width), Some(at + width)]).flatten());
            }
        }
        is_wet
    }

    /// The median, in case the point is on a letter or a wave.
    fn colour_around(&self, at: Point) -> [u8; 3] {
        [0, 1, 2].map(|channel| {
            let mut values: Vec<u8> = self.pixels_around(at).map(|at| self.pixels.as_raw()[3 * at + channel]).collect();
            values.sort_unstable();
            values[values.len() / 2]
        })
    }

    fn pixels_around(&self, [x, y]: Point) -> impl Iterator<Item = usize> + '_ {
        (0..25).map(move |at| self.pixel_at([x + (at % 5 - 2) as f32, y + (at / 5 - 2) as f32]))
    }

    fn pixel_at(&self, [x, y]: Point) -> usize {
        let (width, height) = (self.pixels.width() as usize, self.pixels.height() as usize);
        (y as usize).min(height - 1) * width + (x as usize).min(width - 1)
    }
}
