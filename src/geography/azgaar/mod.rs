//! The Full JSON export of Azgaar's Fantasy Map Generator, read into a survey.

mod export;
mod ground;
mod naming;
mod provinces;
mod states;
#[cfg(test)]
pub mod tests;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use export::{Export, number};
use naming::Names;

use super::{Cell, Fault, Point, Survey, SurveyedTown, Terrain, Unmade};
use crate::progress::Progress;

/// A map of 100,000 cells comes to about a quarter of this.
const MOST_MEGABYTES: u64 = 300;
const MOST_TOWNS: usize = 50_000;

pub fn open_azgaar(path: &Path, progress: &Progress) -> Result<Survey, Unmade> {
    let shown = path.display();
    let unreadable = |error| Fault::new(format!("Cannot read {shown}: {error}."), "Check the name and the folder.");
    let most = MOST_MEGABYTES * 1_000_000;
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let is_too_large = file.metadata().map_err(unreadable)?.len() > most;
    let mut bytes = Vec::new();
    if is_too_large || file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > most {
        let cause = format!("{shown} is larger than {MOST_MEGABYTES} MB, which is the limit for a map.");
        return Err(Fault::new(cause, "Export a map with fewer points.").into());
    }
    read(&bytes, progress)
}

fn read(bytes: &[u8], progress: &Progress) -> Result<Survey, Unmade> {
    const STAGES: usize = 4;
    progress.report(1, STAGES)?;
    let export = Export::parse(bytes)?;
    progress.report(2, STAGES)?;
    let terrain = Arc::new(ground::terrain(&export)?);
    let mut survey = Survey::of(terrain.clone());
    let places = states::add(&export, &mut survey)?;
    progress.report(3, STAGES)?;
    provinces::add(&export, &places, &mut survey)?;
    states::find_capitals(&export, &mut survey);
    add_towns(&export, &mut survey)?;
    if export.is_garbled {
        survey
            .warnings
            .push("The file is not in UTF-8, so some letters of its names are lost. Export it again.".into());
    }
    progress.report(STAGES, STAGES)?;
    Ok(survey)
}

fn add_towns(export: &Export, survey: &mut Survey) -> Result<(), Fault> {
    let burgs: Vec<_> = export::standing(&export.burgs).map(|(_, burg)| burg).collect();
    if burgs.len() > MOST_TOWNS {
        let cause = format!("The map has {} towns, and Annals takes up to {MOST_TOWNS}.", burgs.len());
        return Err(Fault::new(cause, "Remove some, and export it again."));
    }
    let terrain = &survey.terrain;
    let mut names = Names::new(burgs.iter().map(|burg| &burg.name));
    let mut lost = 0;
    for burg in burgs {
        let Some(cell) = export::cell(&burg.cell, terrain).filter(|cell| terrain.is_land(*cell)) else {
            lost += 1;
            continue;
        };
        let at = ashore(terrain, cell, [&burg.x, &burg.y].map(|place| number(place).unwrap_or(-1.0) as f32));
        let people = number(&burg.population).unwrap_or(0.0) * export.people_per_point * export.urbanization;
        survey.towns.push(SurveyedTown { name: names.give(&burg.name, at), at, people: people.round() as u32 });
    }
    survey.warnings.extend(names.warning("towns"));
    survey.warnings.extend((lost > 0).then(|| format!("Towns that stand on no land are left out: {lost} in all.")));
    Ok(())
}

/// A port is placed on the shore or just off it, so it is drawn in towards the middle of its cell.
fn ashore(terrain: &Terrain, cell: Cell, given: Point) -> Point {
    let mesh = &terrain.mesh;
    let site = mesh.site(cell);
    let between = |share: f32| [0, 1].map(|axis| site[axis] + share * (given[axis] - site[axis]));
    let is_well_inside = |share: &f32| [*share, share + 0.1].iter().all(|it| mesh.cell_at(between(*it)) == Some(cell));
    [1.0, 0.8, 0.6].into_iter().find(is_well_inside).map_or(site, between)
}
