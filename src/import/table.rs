//! A table as it was found in a grid, and what the GM can change about it before it is read.

use std::collections::BTreeMap;

use super::cell::{clean, has_value};
use super::grid::Line;
use super::{Cause, Field, Finding, Kind, Meaning, Place};
use crate::words::words;

words! {
    /// How the entries lie.
    pub enum Direction {
        Rows = "rows", "One to a row";
        Columns = "columns", "One to a column";
    }
}

/// One thing that is said of every entry. In the file it is a row if the table lies sideways.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its place in the file, from 0.
    pub index: usize,
    pub heading: String,
    pub meaning: Meaning,
    /// The meaning is the GM's word, or the only one that the heading can have.
    pub(super) sure: bool,
    /// Why it does not have the meaning that its heading suggests.
    pub(super) doubt: Option<String>,
}

impl Column {
    pub(super) fn new(index: usize, heading: String) -> Self {
        Self { index, heading, meaning: Meaning::Extra, sure: false, doubt: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImportTable {
    pub kind: Kind,
    /// Which of the source's grids it is in.
    pub sheet: usize,
    pub direction: Direction,
    /// Relations with a society at the head of every row and column. Only the column of names has a meaning.
    pub matrix: bool,
    pub columns: Vec<Column>,
    /// Each has a cell for each column.
    pub entries: Vec<Line>,
    /// Whether the societies that it names and the campaign lacks are to be added.
    pub adds_societies: bool,
    /// The decimal mark of numbers that do not show theirs. None in a text parted by semicolons, which may have either.
    pub(super) usual_decimal_mark: Option<char>,
    /// The entries not to read, each with a warning unless it was the GM who left it out.
    pub(super) left_out: BTreeMap<Place, Option<Finding>>,
    /// What the GM has typed over cells and headings.
    mended: BTreeMap<Place, String>,
    /// Of the layout, whatever the columns mean.
    pub(super) faults: Vec<Finding>,
    pub(super) warnings: Vec<Finding>,
}

impl ImportTable {
    pub(super) fn empty(kind: Kind, direction: Direction) -> Self {
        Self {
            kind,
            sheet: 0,
            direction,
            matrix: false,
            columns: Vec::new(),
            entries: Vec::new(),
            adds_societies: false,
            usual_decimal_mark: None,
            left_out: BTreeMap::new(),
            mended: BTreeMap::new(),
            faults: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Gives a column a meaning. Another that had it goes into the notes.
    pub fn assign(&mut self, at: usize, meaning: Meaning) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            if index == at {
                column.meaning = meaning.clone();
                column.sure = true;
                column.doubt = None;
            } else if column.meaning == meaning && !meaning.repeats() {
                column.meaning = Meaning::Extra;
            }
        }
    }

    /// The text of a cell, or the heading of a column.
    pub fn text_at(&self, place: Place) -> Option<&str> {
        match self.positions(place) {
            (Some(entry), Some(column)) => Some(self.entries[entry].cell(column)),
            (None, Some(column)) if self.entry_of(place) == Place::default() => Some(&self.columns[column].heading),
            _ => None,
        }
    }

    /// Types over a cell or a heading. The file stays as it is.
    pub fn mend(&mut self, place: Place, typed: &str) {
        if self.text_at(place).is_none() {
            return;
        }
        match self.positions(place) {
            (Some(entry), Some(column)) => self.entries[entry].cells[column] = clean(typed),
            (None, Some(column)) => self.columns[column].heading = clean(typed),
            _ => {}
        }
        // Whoever mends a row that was too long has seen how its cells fell.
        self.faults.retain(|fault| fault.cause != Cause::LongRow || fault.place.row != place.row);
        self.mended.insert(place, typed.into());
    }

    pub fn is_mended(&self, place: Place) -> bool {
        self.mended.contains_key(&place)
    }

    /// Leaves out the entry that a place lies in, or takes it back in.
    pub fn set_left_out(&mut self, place: Place, left_out: bool) {
        let entry = self.entry_of(place);
        if !left_out {
            self.left_out.remove(&entry);
        } else if entry != Place::default() {
            self.left_out.insert(entry, None);
        }
    }

    pub fn is_left_out(&self, place: Place) -> bool {
        self.left_out.contains_key(&self.entry_of(place))
    }

    /// Repeats what the GM did to an earlier reading of the same sheet.
    pub fn keep_edits_of(&mut self, earlier: &Self) {
        if earlier.sheet == self.sheet {
            earlier.mended.iter().for_each(|(place, typed)| self.mend(*place, typed));
            let by_hand = earlier.left_out.iter().filter(|(_, warning)| warning.is_none());
            by_hand.for_each(|(place, _)| self.set_left_out(*place, true));
        }
    }

    /// Where an entry, a column, or the cell of both is in the file.
    pub fn place(&self, entry: Option<&Line>, column: Option<&Column>) -> Place {
        let entry = entry.map(|entry| entry.index);
        let column = column.map(|column| column.index);
        match self.direction {
            Direction::Rows => Place { row: entry, column },
            Direction::Columns => Place { row: column, column: entry },
        }
    }

    /// Which of the entries and which of the columns a place lies in.
    pub fn positions(&self, place: Place) -> (Option<usize>, Option<usize>) {
        let (entry, column) = match self.direction {
            Direction::Rows => (place.row, place.column),
            Direction::Columns => (place.column, place.row),
        };
        (
            entry.and_then(|index| self.entries.binary_search_by_key(&index, |entry| entry.index).ok()),
            column.and_then(|index| self.columns.binary_search_by_key(&index, |column| column.index).ok()),
        )
    }

    fn entry_of(&self, place: Place) -> Place {
        match self.direction {
            Direction::Rows => Place { column: None, ..place },
            Direction::Columns => Place { row: None, ..place },
        }
    }

    /// A column's heading, or its place if it has none.
    pub(super) fn label(&self, column: &Column) -> String {
        if column.heading.is_empty() { self.place(None, Some(column)).to_string() } else { column.heading.clone() }
    }

    /// The cells of a column that hold a value.
    pub(super) fn values(&self, at: usize) -> Vec<&str> {
        self.entries.iter().map(|entry| entry.cell(at)).filter(|cell| has_value(cell)).collect()
    }

    /// The field without which an entry is about nobody.
    pub(super) fn key(&self) -> Field {
        Field::of(self.kind)[0]
    }

    pub(super) fn position(&self, field: Field) -> Option<usize> {
        self.columns.iter().position(|column| column.meaning == Meaning::Field(field))
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.position(field).is_some()
    }
}
