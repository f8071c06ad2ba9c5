//! What is wrong with a table, and where.

use std::fmt;

use crate::world::{Refusal, text};

/// Counted from 0 in the grid as it came, and shown as a spreadsheet would: "Row 3, column C".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: Option<usize>,
    pub column: Option<usize>,
}

impl Place {
    /// As in a spreadsheet's margin: "3" or "C".
    pub fn label(self) -> String {
        self.column.map(letters).into_iter().chain(self.row.map(|row| (row + 1).to_string())).collect()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.row.map(|row| row + 1), self.column.map(letters)) {
            (Some(row), Some(column)) => write!(f, "Row {row}, column {column}"),
            (Some(row), None) => write!(f, "Row {row}"),
            (None, Some(column)) => write!(f, "Column {column}"),
            (None, None) => Ok(()),
        }
    }
}

/// A to Z, then AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub place: Place,
    /// May be empty.
    pub heading: String,
    pub refusal: Refusal,
}

impl Fault {
    pub fn at(place: Place, refusal: Refusal) -> Self {
        Self { place, heading: String::new(), refusal }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { place, refusal, .. } if *place == Place::default() => refusal.fmt(f),
            Self { place, heading, refusal } if heading.is_empty() => write!(f, "{place}: {refusal}"),
            Self { place, heading, refusal } => write!(f, "{place} ({heading}): {refusal}"),
        }
    }
}

/// Never empty, and in the order of the rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Faults(pub Vec<Fault>);

impl From<Faults> for Refusal {
    fn from(Faults(faults): Faults) -> Self {
        let list: String = faults.iter().map(|fault| format!("\n  {fault}")).collect();
        Self::because(format!("Nothing was imported. The table has {}:{list}", text::count(faults.len(), "fault")))
    }
}
