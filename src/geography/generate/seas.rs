//! The names of the seas, each where there is most room to write it.

use std::f32::consts::TAU;

use crate::geography::names::Namer;
use crate::geography::{Cell, Point, SurveyedLabel, Terrain, distance};

const MOST_LABELS: usize = 4;
/// A name is wide and low, so room to its sides counts for this much.
const ACROSS: f32 = 0.33;
const LEAST_ROOM: f32 = 42.0;
const APART: f32 = 420.0;
/// In how many directions, and how far, one looks for land to tell a gulf from the open sea.
const BEARINGS: usize = 16;
const SIGHT: f32 = 420.0;

pub fn label(terrain: &Terrain, namer: &mut Namer) -> Vec<SurveyedLabel> {
    let mesh = &terrain.mesh;
    let room = mesh.distances(|cell| terrain.is_land(cell) || mesh.is_at_rim(cell), ACROSS);
    let mut open: Vec<Cell> = mesh.cells().filter(|cell| room[cell.index()] >= LEAST_ROOM).collect();
    open.sort_by(|a, b| room[b.index()].total_cmp(&room[a.index()]));
    let mut labels: Vec<SurveyedLabel> = Vec::new();
    let mut has_ocean = false;
    for cell in open {
        let at = mesh.site(cell);
        if labels.len() < MOST_LABELS && labels.iter().all(|label| distance(label.at, at) >= APART) {
            let kind = match 100 * shores_in_sight(terrain, at) / BEARINGS {
                ..40 if !std::mem::replace(&mut has_ocean, true) => "Ocean",
                60.. if room[cell.index()] < 1.3 * LEAST_ROOM => "Bay",
                60.. if room[cell.index()] < 2.0 * LEAST_ROOM => "Gulf",
                _ => "Sea",
            };
            labels.push(SurveyedLabel { name: namer.name_water(kind, at), at });
        }
    }
    labels
}

fn shores_in_sight(terrain: &Terrain, [x, y]: Point) -> usize {
    let meets_land = |bearing: &usize| {
        let (sin, cos) = (*bearing as f32 * TAU / BEARINGS as f32).sin_cos();
        let way = (1..=30).map(|step| step as f32 * SIGHT / 30.0);
        way.filter_map(|far| terrain.mesh.cell_at([x + far * cos, y + far * sin])).any(|cell| terrain.is_land(cell))
    };
    (0..BEARINGS).filter(meets_land).count()
}
