//! An export's cells, heights and rivers.

use super::export::{self, Entry, Export, number, too_old, wrong_export};
use crate::geography::spread::nearest;
use crate::geography::{Cell, Corner, Fault, Mesh, Point, River, Terrain};

/// No cell of a sound map has more corners.
const MOST_CORNERS: usize = 200;
/// The discharge of a great river. On a map with none so great, none is drawn at full width.
const GREAT_RIVER: f64 = 2_000.0;

pub fn terrain(export: &Export) -> Result<Terrain, Fault> {
    let sites: Vec<Point> = export.cells.iter().map(|cell| cell.p).collect();
    let size = [0, 1].map(|axis| sites.iter().map(|site| site[axis] + 1.0).fold(export.size[axis], f32::max));
    check_corners(export, size)?;
    let corners = export.vertices.iter().map(|vertex| vertex.p.unwrap_or_default()).collect();
    let rings = export.cells.iter().map(|cell| cell.v.iter().copied().map(Corner).collect()).collect();
    let mesh = Mesh::new(size, sites, corners, rings).map_err(|fault| wrong_export(fault.cause))?;
    let heights = export.cells.iter().map(|cell| cell.h.clamp(0.0, 100.0) as u8).collect();
    let mut terrain = Terrain { mesh, heights, rivers: Vec::new() };
    if !terrain.mesh.cells().any(|cell| terrain.is_land(cell)) {
        return Err(Fault::new("The map has no land.", "Raise some in the generator, and export it again."));
    }
    let rivers = || export::standing(&export.rivers).map(|(_, river)| river);
    let greatest = rivers().filter_map(|river| number(&river.discharge)).fold(GREAT_RIVER, f64::max);
    terrain.rivers = rivers().flat_map(|river| reaches(&terrain, river, greatest)).collect();
    Ok(terrain)
}

/// Old exports list the corners of another mesh, so their cells lie anywhere but around their sites, and overlap.
fn check_corners(export: &Export, size: Point) -> Result<(), Fault> {
    let mut astray = 0;
    let mut covered = 0.0;
    for cell in &export.cells {
        let corners: Option<Vec<Point>> = cell.v.iter().map(|at| export.vertices.get(*at as usize)?.p).collect();
        let corners = corners.filter(|corners| (3..=MOST_CORNERS).contains(&corners.len())).ok_or_else(|| {
            wrong_export(
                "Some cells of this export have no usable corners: it is damaged, or older than version 1.93.12.",
            )
        })?;
        let spans = [0, 1].map(|axis| {
            let places = || corners.iter().map(|corner| corner[axis].clamp(0.0, size[axis]));
            places().fold(f32::MAX, f32::min)..=places().fold(f32::MIN, f32::max)
        });
        astray += usize::from(!spans[0].contains(&cell.p[0]) || !spans[1].contains(&cell.p[1]));
        covered += spans.iter().map(|span| span.end() - span.start()).product::<f32>();
    }
    if astray * 10 > export.cells.len() || covered > 30.0 * size[0] * size[1] { Err(too_old()) } else { Ok(()) }
}

/// A river's stretches over land: one, or more if it runs through lakes.
fn reaches(terrain: &Terrain, river: &Entry, greatest: f64) -> Vec<River> {
    let mesh = &terrain.mesh;
    // None is off the canvas.
    let mut way: Vec<Option<Cell>> =
        river.cells.as_array().into_iter().flatten().map(|it| export::cell(it, terrain)).collect();
    way.dedup();
    let discharge = number(&river.discharge).unwrap_or(0.0).max(1.0);
    let flow = |step: usize| (discharge / greatest * (step + 1) as f64 / way.len() as f64).sqrt() as f32;
    let land = |step: usize| way.get(step).copied().flatten().filter(|cell| terrain.is_land(*cell));
    let leaving = |from: Cell, to: Option<Cell>| {
        let [x, y] = mesh.site(from);
        let off = [[0.0, y], [mesh.size()[0], y], [x, 0.0], [x, mesh.size()[1]]];
        to.map_or(off[nearest(off, [x, y]).unwrap_or(0)], |water| mesh.between(from, water))
    };
    let mut reaches = Vec::new();
    let mut course = Vec::new();
    for step in 0..way.len() {
        let Some(cell) = land(step) else { continue };
        if step > 0 && course.is_empty() {
            course.push((leaving(cell, way[step - 1]), flow(step)));
        }
        course.push((mesh.site(cell), flow(step)));
        if land(step + 1).is_none() {
            course.extend(way.get(step + 1).map(|next| (leaving(cell, *next), flow(step))));
            reaches.push(River { course: std::mem::take(&mut course) });
        }
    }
    reaches.retain(|reach| reach.course.len() > 1);
    reaches
}
