//! The parts of an export that Annals reads, and telling the Full JSON from the generator's other files by its shape.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::geography::{Cell, Fault, Mesh, Point, Terrain};

/// A mesh has about two to a cell.
const MOST_VERTICES: usize = 5 * Mesh::MOST_CELLS;
/// Those that were removed count too.
const MOST_ENTRIES: usize = 200_000;
const MOST_MEGABYTES_OF_ENTRIES: usize = 40;

pub struct Export {
    pub cells: Vec<PackedCell>,
    pub vertices: Vec<Vertex>,
    pub states: Vec<Slot>,
    pub provinces: Vec<Slot>,
    pub burgs: Vec<Slot>,
    pub rivers: Vec<Slot>,
    /// Of the canvas. Either is 0 if the file does not say.
    pub size: Point,
    pub people_per_point: f64,
    pub urbanization: f64,
    /// Some bytes were no text.
    pub is_garbled: bool,
}

#[derive(Deserialize)]
pub struct PackedCell {
    pub p: Point,
    #[serde(default)]
    pub v: Vec<u32>,
    pub h: f32,
    pub state: Option<f32>,
    pub province: Option<f32>,
}

#[derive(Deserialize)]
pub struct Vertex {
    pub p: Option<Point>,
}

/// A place in one of the lists. The first, and some that were deleted, hold a number or nothing.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Slot {
    Filled(Box<Entry>),
    Empty(IgnoredAny),
}

/// A state, a province, a town or a river. The generator's editors store numbers as text at times, so any field may
/// hold anything.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    pub i: Value,
    pub removed: Value,
    pub name: Value,
    pub full_name: Value,
    pub color: Value,
    pub rural: Value,
    pub urban: Value,
    pub capital: Value,
    pub center: Value,
    pub diplomacy: Value,
    pub cell: Value,
    pub x: Value,
    pub y: Value,
    pub population: Value,
    pub cells: Value,
    pub discharge: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    #[serde(rename = "type")]
    kind: Value,
    info: Option<Info>,
    settings: Option<Settings>,
    pack: Option<Pack>,
    grid: Option<Grid>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Info {
    width: Value,
    height: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    population_rate: Value,
    urbanization: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Grid {
    spacing: Value,
    cells_x: Value,
    cells_y: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pack {
    cells: Vec<PackedCell>,
    vertices: Vec<Vertex>,
    states: Vec<Slot>,
    provinces: Vec<Slot>,
    burgs: Vec<Slot>,
    rivers: Vec<Slot>,
}

/// Only how large the lists are, which takes no memory to learn.
#[derive(Deserialize)]
struct Outline<'a> {
    #[serde(borrow)]
    pack: Option<Lists<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Lists<'a> {
    cells: Vec<IgnoredAny>,
    vertices: Vec<IgnoredAny>,
    states: Option<&'a RawValue>,
    provinces: Option<&'a RawValue>,
    burgs: Option<&'a RawValue>,
    rivers: Option<&'a RawValue>,
}

impl Lists<'_> {
    fn check(&self) -> Result<(), Fault> {
        let entries = [self.states, self.provinces, self.burgs, self.rivers].map(|it| it.map_or("", RawValue::get));
        let count = |list: &str| serde_json::from_str::<Vec<IgnoredAny>>(list).map_or(0, |list| list.len());
        let megabytes = entries.map(str::len).iter().sum::<usize>().div_ceil(1_000_000);
        let sizes = [
            (self.cells.len(), Mesh::MOST_CELLS, "cells"),
            (self.vertices.len(), MOST_VERTICES, "corners"),
            (entries.map(count).iter().sum(), MOST_ENTRIES, "states, provinces, towns and rivers"),
            (megabytes, MOST_MEGABYTES_OF_ENTRIES, "MB of states, provinces, towns and rivers"),
        ];
        sizes.into_iter().find(|(size, most, _)| size > most).map_or(Ok(()), |(size, most, what)| {
            let cause = format!("The map has {size} {what}, and Annals takes up to {most}.");
            Err(Fault::new(cause, "Export a map with fewer points."))
        })
    }
}

/// The generator brings an old map up to date as it loads it, so the one hint suits every wrong file.
pub fn wrong_export(cause: impl Into<String>) -> Fault {
    let hint =
        "Open the map in the latest Fantasy Map Generator, choose Export, and under “Export to JSON” choose “full”.";
    Fault::new(cause, format!("Annals reads Azgaar's Full JSON. {hint}"))
}

pub fn too_old() -> Fault {
    wrong_export("The cells of this export have no usable corners, as in those made before version 1.93.12.")
}

impl Export {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.starts_with(&[0x1f, 0x8b]) {
            return Err(wrong_export("This is a compressed file, such as a saved .map or .gz, and no export."));
        }
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        let file = File::parse(text.trim_start())?;
        let pack = match file.pack {
            _ if file.kind.as_str().is_some_and(|kind| kind.starts_with("Feature")) => {
                return Err(wrong_export("This is a GeoJSON export, which has no names for its states."));
            }
            None if file.info.is_some() => {
                return Err(wrong_export(
                    "This is an old export, or one of the cells alone, which lacks parts of the map.",
                ));
            }
            None => return Err(wrong_export("This JSON file holds no map.")),
            Some(pack) if pack.cells.is_empty() => {
                return Err(wrong_export("This is a Minimal export, which has no cells."));
            }
            Some(pack) if pack.vertices.is_empty() => return Err(too_old()),
            Some(pack) => pack,
        };
        let info = file.info.unwrap_or_default();
        let grid = file.grid.unwrap_or_default();
        let settings = file.settings.unwrap_or_default();
        let side =
            |given: &Value, cells: &Value| number(given).or_else(|| Some(number(cells)? * number(&grid.spacing)?));
        let Pack { cells, vertices, states, provinces, burgs, rivers } = pack;
        Ok(Self {
            cells,
            vertices,
            states,
            provinces,
            burgs,
            rivers,
            size: [side(&info.width, &grid.cells_x), side(&info.height, &grid.cells_y)]
                .map(|it| it.unwrap_or(0.0) as f32),
            people_per_point: number(&settings.population_rate).unwrap_or(1000.0),
            urbanization: number(&settings.urbanization).unwrap_or(1.0),
            is_garbled,
        })
    }
}

impl File {
    fn parse(text: &str) -> Result<Self, Fault> {
        // A saved map opens with the generator's version, as in "1.97.05|".
        let is_version = |start: &str| start.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
        if text.is_empty() {
            return Err(wrong_export("The file is empty."));
        } else if text.split_once('|').is_some_and(|(start, _)| is_version(start)) {
            return Err(wrong_export("This is a saved .map file, which does not hold the shapes of its cells."));
        } else if !text.starts_with('{') {
            return Err(wrong_export("This file is no JSON export of a map."));
        }
        let damaged = |error: serde_json::Error| match error.is_eof() {
            true => wrong_export("The file is cut short, perhaps by a download that did not finish."),
            false => wrong_export(format!("The file is damaged at line {}, column {}.", error.line(), error.column())),
        };
        serde_json::from_str::<Outline>(text).map_err(damaged)?.pack.unwrap_or_default().check()?;
        serde_json::from_str(text).map_err(damaged)
    }
}

/// The entries of a list that were not deleted, with their ids. Id 0 stands for none.
pub fn standing(slots: &[Slot]) -> impl Iterator<Item = (usize, &Entry)> {
    let is_removed = |entry: &Entry| entry.removed == true || number(&entry.removed).is_some_and(|it| it != 0.0);
    slots.iter().enumerate().filter_map(move |(at, slot)| match slot {
        Slot::Filled(entry) if !(is_removed(entry) || entry.i.is_null() && entry.name.is_null()) => {
            Some((index(&entry.i).unwrap_or(at), &**entry)).filter(|(id, _)| *id != 0)
        }
        _ => None,
    })
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}

pub fn index(value: &Value) -> Option<usize> {
    number(value).filter(|number| *number >= 0.0).map(|number| number as usize)
}

pub fn cell(value: &Value, terrain: &Terrain) -> Option<Cell> {
    index(value).filter(|at| *at < terrain.mesh.count()).map(|at| Cell(at as u32))
}
