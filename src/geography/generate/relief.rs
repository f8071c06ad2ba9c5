//! How high the land is: a few long ranges, hills at their feet and here and there, and lowlands that slope to the sea.

use std::f32::consts::TAU;

use super::coasts::Outline;
use super::level_of_top;
use super::noise::Noise;
use crate::chance::{Chance, pick};
use crate::geography::scatter::within;
use crate::geography::{Cell, Mesh, Point, Terrain, distance};

/// The shares of the land that are mountains, and that are mountains or hills.
const MOUNTAINOUS: f32 = 0.08;
const HILLY: f32 = 0.23;
/// The distance from one peak of a range to the next.
const STRIDE: f32 = 14.0;
/// How far from its crest a range has fallen to a third of its height.
const FLANK: f32 = 22.0;

pub struct Ranges {
    /// Along the crests, each with its height, up to 1.
    pub peaks: Vec<(Point, f32)>,
    pub bends: Noise,
}

impl Ranges {
    pub fn new(outline: &Outline, chance: &mut impl Chance) -> Self {
        let dry = outline.dry_points();
        let mut peaks: Vec<(Point, f32)> = Vec::new();
        // Ranges that one folding of the earth has raised run much the same way.
        let grain = within(chance, 0.0, TAU);
        for range in 0..3 + dry.len() / 220 {
            let room = |at: &Point| peaks.iter().map(|(peak, _)| distance(*peak, *at)).fold(f32::MAX, f32::min);
            let tried = (0..6).filter_map(|_| pick(chance, &dry).copied());
            let Some(middle) = tried.max_by(|a, b| room(a).total_cmp(&room(b))) else { break };
            let (strides, height) =
                if range < 2 { (chance.between(16, 24), 1.0) } else { (chance.between(7, 15), 0.85) };
            let heading = grain + within(chance, -1.0, 1.0);
            let curve = within(chance, -0.05, 0.05);
            for way in [1.0, -1.0] {
                let mut at = middle;
                let mut heading = heading;
                for stride in 0..strides {
                    peaks.push((at, height * (1.0 - 0.5 * (stride as f32 / strides as f32).powi(3))));
                    heading += way * curve + within(chance, -0.15, 0.15);
                    at = [at[0] + way * STRIDE * heading.cos(), at[1] + way * STRIDE * heading.sin()];
                }
            }
        }
        Self { peaks, bends: Noise::new(130.0, 3, 0.5, chance) }
    }

    /// For each cell, from 0 on the plain to 1 on the highest crest.
    pub fn uplift(&self, mesh: &Mesh) -> Vec<f32> {
        let uplift = |at: Point| {
            let lift = |(peak, height): &(Point, f32)| {
                let far = ((peak[0] - at[0]).powi(2) + (peak[1] - at[1]).powi(2)) / FLANK.powi(2);
                height * (0.6 / (1.0 + far).powi(2) + 0.4 / (1.0 + far / 7.0))
            };
            self.peaks.iter().map(lift).fold(0.0, f32::max)
        };
        mesh.cells().map(|cell| uplift(self.bends.bend(mesh.site(cell), 22.0))).collect()
    }
}

pub fn heights(mesh: &Mesh, is_land: &[bool], uplift: &[f32], chance: &mut impl Chance) -> Vec<u8> {
    let downs = Noise::new(260.0, 4, 0.55, chance);
    let crags = Noise::new(60.0, 2, 0.5, chance);
    let to_water = mesh.distances(|cell| !is_land[cell.index()], 1.0);
    let to_land = mesh.distances(|cell| is_land[cell.index()], 1.0);
    let rise = |cell: Cell| {
        let at = mesh.site(cell);
        let inland = to_water[cell.index()];
        let relief = uplift[cell.index()] * (1.0 + 0.35 * crags.at(at)) + 0.24 * (downs.at(at) + 0.6).max(0.0).powi(2);
        relief * (0.45 + inland / 50.0).min(1.0) + 0.08 * (inland / 250.0).sqrt().min(1.0)
    };
    let rises: Vec<f32> = mesh.cells().map(rise).collect();
    let level = |share| level_of_top(rises.iter().zip(is_land).filter(|(_, dry)| **dry).map(|(it, _)| *it), share);
    let scale = [
        (0.0, Terrain::LAND),
        (level(HILLY), Terrain::HILLS),
        (level(MOUNTAINOUS), Terrain::MOUNTAINS),
        (level(0.0), 100),
    ];
    let height = |at: usize| {
        if !is_land[at] {
            return Terrain::LAND - 1 - (to_land[at] / 8.0).min(f32::from(Terrain::LAND - 1)) as u8;
        }
        let band = scale[1..3].iter().take_while(|(rise, _)| rises[at] >= *rise).count();
        let ((low, floor), (high, ceiling)) = (scale[band], scale[band + 1]);
        floor + (((rises[at] - low) / (high - low)).clamp(0.0, 1.0) * f32::from(ceiling - floor)) as u8
    };
    (0..mesh.count()).map(height).collect()
}
