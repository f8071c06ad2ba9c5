//! A file or a pasted text as grids of cells, within the limits on a table's size.

use std::{fs::File, io::Read, path::Path};

use super::{decode, delimited, workbook};
use crate::world::Refusal;

const LARGEST_FILE: usize = 20_000_000;
const MOST_ROWS: usize = 10_000;
const MOST_COLUMNS: usize = 500;

/// The sheets of a workbook, or the one grid of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Never empty.
    pub grids: Vec<Grid>,
    /// The encoding, if it had to be guessed.
    pub guessed: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// A sheet's name. Empty for a text.
    pub name: String,
    /// Those that hold anything.
    pub rows: Vec<Line>,
    /// What parted the cells of a text.
    pub separator: Option<char>,
}

/// A row or a column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// Its place in the file, from 0.
    pub index: usize,
    pub cells: Vec<String>,
}

impl Line {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Refusal> {
        let unread = |error| Refusal::new(format!("{} cannot be read: {error}.", path.display()), "Check the name.");
        Self::read(File::open(path).map_err(unread)?)
    }

    /// Tells a workbook from a text by its first bytes, since endings lie.
    pub fn read(input: impl Read) -> Result<Self, Refusal> {
        let mut bytes = Vec::new();
        let read = input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| {
            Refusal::new(format!("The table cannot be read: {error}."), "Choose a CSV, TSV or xlsx file.")
        })?;
        if bytes.len() > LARGEST_FILE {
            return Err(too_large(format!("{} MB", LARGEST_FILE / 1_000_000)));
        }
        let (mut grids, guessed) = if workbook::is_one(&bytes) {
            (workbook::sheets(&bytes)?, None)
        } else {
            let (text, guessed) = decode::text(&bytes)?;
            (vec![delimited::grid(&text)?], guessed)
        };
        grids.retain(|grid| !grid.rows.is_empty());
        if grids.is_empty() {
            return Err(Refusal::new("The table is empty.", "It needs a row of headings, and a row for each entry."));
        }
        Ok(Self { grids, guessed })
    }
}

impl Grid {
    /// Puts a cell in its place. Rows must come in order.
    pub(super) fn put(&mut self, row: usize, column: usize, cell: &str) -> Result<(), Refusal> {
        let cell = clean(cell);
        if cell.is_empty() {
            return Ok(());
        }
        if column >= MOST_COLUMNS {
            return Err(too_large(format!("{MOST_COLUMNS} columns")));
        }
        if self.rows.last().is_none_or(|line| line.index != row) {
            if self.rows.len() > MOST_ROWS {
                return Err(too_large(format!("{MOST_ROWS} rows")));
            }
            self.rows.push(Line { index: row, cells: Vec::new() });
        }
        self.widen(row, column + 1);
        if let Some(line) = self.rows.last_mut() {
            line.cells[column] = cell;
        }
        Ok(())
    }

    /// Records the empty cells at the end of the last row, by which a row of text shows that it is too long.
    pub(super) fn widen(&mut self, row: usize, width: usize) {
        if let Some(line) = self.rows.last_mut().filter(|line| line.index == row) {
            line.cells.resize(line.cells.len().max(width.min(MOST_COLUMNS)), String::new());
        }
    }
}

fn too_large(limit: String) -> Refusal {
    Refusal::new(format!("The table is too large: the limit is {limit}."), "Import it in parts.")
}

/// Without the space around it, stray control characters, or the apostrophe that keeps a spreadsheet from computing it.
fn clean(cell: &str) -> String {
    let mut parts = cell.split("\u{1b}[");
    let start = parts.next().unwrap_or_default();
    let uncoloured = parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    let uncoloured = uncoloured.map(|part| part.strip_prefix('m').unwrap_or(part));
    let mut cell: String = [start].into_iter().chain(uncoloured).collect();
    cell.retain(|c| matches!(c, '\n' | '\t') || !(c.is_control() || c == '\u{feff}'));
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell).into()
}

pub(super) fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}
