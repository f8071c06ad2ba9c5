//! Towns: one in each province and a second in some, on the best sites that are not too near another.

use crate::chance::Chance;
use crate::geography::names::{Named, Namer};
use crate::geography::scatter::within;
use crate::geography::{Cell, SurveyedProvince, SurveyedTown, Terrain, distance};

pub fn found(
    terrain: &Terrain,
    provinces: &[SurveyedProvince],
    namer: &mut Namer,
    chance: &mut impl Chance,
) -> Vec<SurveyedTown> {
    let (mesh, flows) = (&terrain.mesh, terrain.flows());
    let appeal = |cell: Cell| {
        let wet = mesh.neighbours(cell).filter(|other| !terrain.is_land(*other)).count();
        // A sheltered harbour is better than a cape.
        let harbour = [0.0, 1.0, 0.7].get(wet).copied().unwrap_or(0.2);
        let river = if flows[cell.index()] > 0.0 { 0.6 + 1.2 * flows[cell.index()] } else { 0.0 };
        harbour + river - f32::from(terrain.height(cell).saturating_sub(Terrain::HILLS - 5)) / 20.0
    };
    let mut crowding = vec![0.0_f32; mesh.count()];
    let mut towns = Vec::new();
    for province in provinces {
        let span = (province.cells.len() as f32).sqrt() * mesh.spacing();
        let mut first = None;
        for _ in 0..if province.cells.len() >= 12 && chance.happens(1, 2) { 2 } else { 1 } {
            let is_free = |cell: &&Cell| first.is_none_or(|other| distance(other, mesh.site(**cell)) > span / 2.0);
            let is_own = |cell: Cell| !terrain.is_land(cell) || province.cells.binary_search(&cell).is_ok();
            let scored = province.cells.iter().filter(is_free).filter(|cell| !mesh.is_at_rim(**cell)).map(|&cell| {
                let on_border = if mesh.neighbours(cell).all(is_own) { 0.0 } else { 0.6 };
                (appeal(cell) - on_border - crowding[cell.index()] + within(chance, 0.0, 0.9), cell)
            });
            let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell);
            let Some(cell) = best.or(province.cells.first().copied().filter(|_| first.is_none())) else { break };
            for near in mesh.neighbours(cell).flat_map(|next| mesh.neighbours(next)) {
                crowding[near.index()] = 2.0;
            }
            // Most are small, and a few very large.
            let luck = within(chance, 0.015, 1.0).powf(-0.65);
            let people = if first.is_none() { 2_400.0 } else { 900.0 } * luck * 1.7_f32.powf(appeal(cell));
            let at = mesh.site(cell);
            towns.push(SurveyedTown {
                name: namer.name(Named::Town, at),
                at,
                people: (people / 100.0).ceil() as u32 * 100,
            });
            first = Some(at);
        }
    }
    towns
}
