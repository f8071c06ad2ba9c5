//! An export's states, their capitals and how they stand to each other.

use std::collections::HashMap;

use serde_json::Value;

use super::export::{self, Export, number};
use super::naming::{Names, tidied};
use crate::geography::{Diplomacy, Fault, Layout, Survey, SurveyedState};
use crate::words::Words;

/// Every two of them may have relations.
const MOST_STATES: usize = 500;

/// For each state's id, its place in the survey.
pub type Places = HashMap<usize, usize>;

pub fn add(export: &Export, survey: &mut Survey) -> Result<Places, Fault> {
    let states: Vec<_> = export::standing(&export.states).collect();
    if states.len() > MOST_STATES {
        let cause = format!("The map has {} states, and Annals takes up to {MOST_STATES}.", states.len());
        return Err(Fault::new(cause, "Merge some, and export it again."));
    }
    let mut names = Names::new(states.iter().map(|(_, state)| &state.name));
    for (place, &(id, state)) in states.iter().enumerate() {
        let centre = export::cell(&state.center, &survey.terrain).map(|cell| survey.terrain.mesh.site(cell));
        let points = number(&state.rural).unwrap_or(0.0) + number(&state.urban).unwrap_or(0.0) * export.urbanization;
        survey.states.push(SurveyedState {
            name: names.give(&state.name, centre.unwrap_or_default()),
            full_name: tidied(&state.full_name),
            colour: colour(&state.color),
            people: (points * export.people_per_point).round() as u64,
            capital: None,
        });
        for (earlier, &(other_id, other)) in states[..place].iter().enumerate() {
            let said = stance(earlier, &other.diplomacy[id], place);
            survey.diplomacy.extend(said.or_else(|| stance(place, &state.diplomacy[other_id], earlier)));
        }
    }
    survey.warnings.extend(names.warning("states"));
    Ok(states.iter().enumerate().map(|(place, (id, _))| (*id, place)).collect())
}

/// None for the neutral, and those that have never met.
fn stance(one: usize, word: &Value, other: usize) -> Option<(usize, Diplomacy, usize)> {
    match word.as_str()? {
        "Suzerain" => Some((other, Diplomacy::Vassal, one)),
        word => Diplomacy::from_word(word).map(|diplomacy| (one, diplomacy, other)),
    }
}

/// None for a hatching, such as `url(#hatch7)`.
fn colour(given: &Value) -> Option<[u8; 3]> {
    let digits: Option<Vec<u32>> =
        given.as_str()?.trim().strip_prefix('#')?.chars().map(|it| it.to_digit(16)).collect();
    match *digits?.as_slice() {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit as u8 * 17)),
        ref digits @ [_, _, _, _, _, _, ..] => Some([0, 2, 4].map(|at| (digits[at] * 16 + digits[at + 1]) as u8)),
        _ => None,
    }
}

/// The province of a state's capital town, or else of its centre, if that is the state's own.
pub fn find_capitals(export: &Export, survey: &mut Survey) {
    let layout = Layout::new(&survey.terrain.mesh, survey.provinces.iter().map(|it| it.cells.as_slice()));
    let burgs: HashMap<_, _> = export::standing(&export.burgs).collect();
    for (place, (_, state)) in export::standing(&export.states).enumerate() {
        let town = export::index(&state.capital).and_then(|id| burgs.get(&id)).map(|burg| &burg.cell);
        let cells = town.into_iter().chain([&state.center]).filter_map(|cell| export::cell(cell, &survey.terrain));
        let mut provinces = cells.filter_map(|cell| layout.region_of(cell)).map(|region| region.0);
        survey.states[place].capital = provinces.find(|at| survey.provinces[*at].state == Some(place));
    }
}
