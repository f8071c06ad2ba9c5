//! An export's provinces, and new ones for the land that is in none. No province lies in two states.

use std::collections::{BTreeMap, HashMap};

use super::export::{self, Export};
use super::naming::Names;
use super::states::Places;
use crate::chance::Seeded;
use crate::geography::cutting::Cutter;
use crate::geography::spread::{mean, nearest};
use crate::geography::{Cell, Fault, Point, Survey, SurveyedProvince};

/// For a map that has no provinces to go by.
const PROVINCES_OF_A_STATE: usize = 8;
const FEWEST_PROVINCES: usize = 60;
const FEWEST_CELLS: usize = 4;
/// However small the map's own provinces are, not many more than this are cut.
const MOST_CUT: usize = 1_500;

/// A state's place in the survey, or None for neutral land.
type Owner = Option<usize>;

pub fn add(export: &Export, places: &Places, survey: &mut Survey) -> Result<(), Fault> {
    let terrain = survey.terrain.clone();
    let given: HashMap<_, _> = export::standing(&export.provinces).collect();
    let id = |id: Option<f32>| id.unwrap_or(0.0) as usize;
    let owner = |cell: Cell| places.get(&id(export.cells[cell.index()].state)).copied();
    let mut parts: BTreeMap<usize, BTreeMap<Owner, Vec<Cell>>> = BTreeMap::new();
    let mut loose: BTreeMap<Owner, Vec<Cell>> = BTreeMap::new();
    for cell in terrain.mesh.cells().filter(|cell| terrain.is_land(*cell)) {
        let province = id(export.cells[cell.index()].province);
        let by_owner = if given.contains_key(&province) { parts.entry(province).or_default() } else { &mut loose };
        by_owner.entry(owner(cell)).or_default().push(cell);
    }

    let middle = |cells: &[Cell]| mean(cells.iter().map(|cell| terrain.mesh.site(*cell)));
    let mut names = Names::new(given.values().map(|province| &province.name));
    for (province, by_owner) in parts {
        let mut by_size: Vec<_> = by_owner.into_iter().collect();
        by_size.sort_by_key(|(_, cells)| cells.len());
        let Some((state, cells)) = by_size.pop() else { continue };
        by_size.into_iter().for_each(|(other, cells)| loose.entry(other).or_default().extend(cells));
        survey.provinces.push(SurveyedProvince {
            name: names.give(&given[&province].name, middle(&cells)),
            cells,
            state,
        });
    }
    check_count(survey)?;

    let usual = usual_size(survey, loose.values().map(Vec::len).sum());
    let own = survey.provinces.len();
    // A new province sounds like the nearest of the map's own, or like its state.
    let kin: Vec<(Point, String)> = survey.provinces.iter().map(|it| (middle(&it.cells), it.name.clone())).collect();
    let cutter = Cutter::new(&terrain);
    let mut chance = Seeded::new(0);
    for (state, cells) in loose {
        for cells in cutter.cut_to_size(&cells, usual, &mut chance) {
            let near = nearest(kin.iter().map(|(at, _)| *at), middle(&cells)).map(|at| &kin[at].1);
            let like = near.or(state.map(|state| &survey.states[state].name));
            survey.provinces.push(SurveyedProvince { name: names.invent(like.map_or("", |it| it)), cells, state });
            check_count(survey)?;
        }
    }
    survey.warnings.extend(names.warning("provinces"));
    let cut = survey.provinces.len() - own;
    survey
        .warnings
        .extend((cut > 0).then(|| format!("Land that was in no province is cut into new ones: {cut} in all.")));
    Ok(())
}

/// In cells, for the provinces to be cut from some `loose` ones.
fn usual_size(survey: &Survey, loose: usize) -> usize {
    let taken: usize = survey.provinces.iter().map(|province| province.cells.len()).sum();
    let wanted = (survey.states.len() * PROVINCES_OF_A_STATE).max(FEWEST_PROVINCES);
    taken.checked_div(survey.provinces.len()).unwrap_or(loose / wanted).max(loose / MOST_CUT).max(FEWEST_CELLS)
}

fn check_count(survey: &Survey) -> Result<(), Fault> {
    if survey.provinces.len() <= Survey::MOST_PROVINCES {
        return Ok(());
    }
    let cause = format!("The map comes to more than {} provinces, which is the limit.", Survey::MOST_PROVINCES);
    Err(Fault::new(cause, "In the generator, lower the provinces ratio and regenerate them. Then export it again."))
}
