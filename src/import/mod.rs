//! The tables that GMs already have, read into typed rows; and the same tables written as CSV.
//!
//! Bytes become a [`Source`] of grids. A grid becomes a [`Table`] once its header and direction are found, and the GM
//! may then give its columns other meanings. Reading the table gives a [`Batch`], or all its [`Faults`] at once.

mod cells;
mod decode;
mod delimited;
mod export;
mod fault;
mod meaning;
mod orders;
mod persons;
mod relations;
mod societies;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

pub use export::{csv, save};
pub use fault::{Fault, Faults, Place};
pub use meaning::{Field, Meaning};
pub use orders::OrderRow;
pub use persons::PersonRow;
pub use relations::RelationRow;
pub use societies::SocietyRow;
pub use source::Source;
pub use table::{Direction, Table};

use crate::words::words;
use crate::world::{SocietyId, World};

words! {
    /// What a table holds.
    #[derive(Default)]
    pub enum Kind {
        #[default]
        Societies = "societies", "Societies";
        Relations = "relations", "Relations";
        Persons = "persons", "Persons";
        Orders = "orders", "Orders";
    }
}

/// In each row, what is None or empty was not given, and leaves the campaign as it is.
#[derive(Clone, Debug, PartialEq)]
pub enum Rows {
    Societies(Vec<SocietyRow>),
    Relations(Vec<RelationRow>, Vec<(SocietyId, Notes)>),
    Persons(Vec<PersonRow>),
    Orders(Vec<OrderRow>),
}

/// A table that has been read without a fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub rows: Rows,
    /// What was guessed, passed over or put in the notes.
    pub warnings: Vec<String>,
}

/// What a row adds to the GM's notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub text: String,
    /// The heading and value of each column that has no place of its own.
    pub extras: Vec<(String, String)>,
}

impl Notes {
    /// Adds to the notes that there are. An extra takes the place of the line that an earlier import left.
    pub fn added_to(&self, old: &str) -> String {
        let mut lines: Vec<String> = old.lines().map(Into::into).collect();
        let before = lines.clone();
        lines.extend(
            self.text.lines().filter(|line| !before.iter().any(|old| old.trim() == line.trim())).map(Into::into),
        );
        for (heading, value) in &self.extras {
            let label = format!("{heading}: ");
            let line = format!("{label}{}", value.replace('\n', " / "));
            match lines.iter_mut().find(|old| old.starts_with(&label)) {
                Some(old) => *old = line,
                None => lines.push(line),
            }
        }
        if lines == before { old.into() } else { lines.join("\n") }
    }
}

impl Table {
    /// Reads every row, given the GM's world in the round in play.
    pub fn read(&self, world: &World) -> Result<Batch, Faults> {
        let mut reader = cells::Reader::new(self, world)?;
        let rows = match self.kind {
            Kind::Societies => Rows::Societies(societies::read(&mut reader)),
            Kind::Relations => relations::read(&mut reader),
            Kind::Persons => Rows::Persons(persons::read(&mut reader)),
            Kind::Orders => Rows::Orders(orders::read(&mut reader)),
        };
        Ok(Batch { rows, warnings: reader.finish()? })
    }
}
