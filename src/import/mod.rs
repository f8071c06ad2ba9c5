//! The tables that GMs already have, read into typed rows; and the same tables written as CSV.
//!
//! | Stage | Makes | Files |
//! |---|---|---|
//! | open | a [`Source`]: a grid of cells for each sheet | `source`, `decode`, `delimited`, `workbook`, `grid` |
//! | find | an [`ImportTable`], which the GM may then mend | `find`, `layout`, `header`, `heading`, `unit`, `fit`, `clutter` |
//! | read | typed [`Rows`], and all the [`Findings`] at once | `reader`, `columns`, `cell`, and a file for each kind |

mod cell;
mod clutter;
mod columns;
mod decode;
mod delimited;
mod export;
mod find;
mod finding;
mod fit;
mod grid;
mod header;
mod heading;
mod layout;
mod life;
mod meaning;
pub mod message;
mod names;
pub mod note;
mod notes;
mod orders;
mod own_fields;
mod persons;
mod reader;
mod relations;
mod remarks;
mod societies;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod unit;
pub mod wiki;
mod workbook;

pub use export::{csv, save};
pub use find::Choices;
pub use finding::{Cause, Finding, Findings, Place, ReportLine, report};
pub use meaning::{Field, Meaning};
pub use names::societies as society_names;
pub use notes::Notes;
pub use orders::OrderRow;
pub use own_fields::FieldColumn;
pub use persons::{PersonRow, abilities};
pub use relations::{RelationRow, Stance, stances};
pub use societies::{SocietyRow, scope_of};
pub use source::Source;
pub use table::{Direction, ImportTable};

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

impl ImportTable {
    /// Reads every entry, given the GM's world in the round in play, with the dead among its persons if the table is
    /// of persons. There are no rows if there is a fault.
    pub fn read(&self, world: &World) -> (Option<Rows>, Findings) {
        if let Some(fault) = columns::fatal(self) {
            return (None, Findings { faults: vec![fault], warnings: self.warnings.clone(), ..Findings::default() });
        }
        let mut reader = reader::EntryReader::new(self, world);
        let rows = match self.kind {
            Kind::Societies => Rows::Societies(societies::read(&mut reader)),
            Kind::Relations => relations::read(&mut reader),
            Kind::Persons => Rows::Persons(persons::read(&mut reader)),
            Kind::Orders => Rows::Orders(orders::read(&mut reader)),
        };
        (reader.findings.faults.is_empty().then_some(rows), reader.findings)
    }
}
