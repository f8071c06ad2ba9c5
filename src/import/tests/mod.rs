//! Tables read against a small world, without a campaign.

mod forms;
mod guesses;
mod odd_cells;
mod workbooks;

use super::*;
use crate::world::{Calendar, Year};

/// Rounds of ten years from year 1, with no year zero.
fn world() -> World {
    World { calendar: Calendar::new(Year(1), 10, false), ..World::of(&["Oster", "Łęka", "Dun"]) }
}

fn table(kind: Kind, bytes: impl AsRef<[u8]>) -> ImportTable {
    let choices = Choices { kind: Some(kind), ..Choices::default() };
    ImportTable::find(&Source::read(bytes.as_ref()).unwrap(), choices, &world())
}

fn lines(findings: &[Finding]) -> Vec<String> {
    report(findings).into_iter().map(|line| line.text).collect()
}

#[track_caller]
fn rows_of(table: &ImportTable) -> Rows {
    let (rows, findings) = table.read(&world());
    rows.unwrap_or_else(|| panic!("{table:?}\n{}", findings.refusal()))
}

fn faults(kind: Kind, bytes: impl AsRef<[u8]>) -> Vec<String> {
    lines(&table(kind, bytes).read(&world()).1.faults)
}

fn warnings(kind: Kind, bytes: impl AsRef<[u8]>) -> Vec<String> {
    lines(&table(kind, bytes).read(&world()).1.warnings)
}

#[track_caller]
fn societies(bytes: impl AsRef<[u8]>) -> Vec<SocietyRow> {
    let Rows::Societies(rows) = rows_of(&table(Kind::Societies, bytes)) else { panic!() };
    rows
}

#[track_caller]
fn names(bytes: impl AsRef<[u8]>) -> Vec<String> {
    societies(bytes).into_iter().map(|row| row.name).collect()
}

#[track_caller]
fn persons(bytes: impl AsRef<[u8]>) -> Vec<PersonRow> {
    let Rows::Persons(rows) = rows_of(&table(Kind::Persons, bytes)) else { panic!() };
    rows
}

/// Each person's birth and death.
#[track_caller]
fn lives(bytes: impl AsRef<[u8]>) -> Vec<[Option<i32>; 2]> {
    persons(bytes).iter().map(|row| [row.born, row.died].map(|year| year.map(|year| year.0))).collect()
}
