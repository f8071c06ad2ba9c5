//! The cells of one sheet or text, gathered within the limits on a table's size.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Place;
use super::cell::clean;
use super::header::DEEPEST_HEADER;
use crate::world::Refusal;

const MOST_ROWS: usize = 10_000;
pub const MOST_COLUMNS: usize = 500;
const LARGEST_SHEET: Size = Size { cells: 1_000_000, bytes: 20_000_000 };
const LARGEST_WORKBOOK: Size = Size { cells: 4_000_000, bytes: 80_000_000 };
/// More cells than this beyond the last column are a table, and no slip.
const MOST_STRAYS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// A sheet's name. Empty for a text.
    pub name: String,
    /// Those that hold anything.
    pub rows: Vec<Line>,
    /// What parted the cells of a text.
    pub separator: Option<char>,
    /// In order.
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    /// Rows that hold one cell, merged across the sheet.
    pub captions: BTreeSet<usize>,
    /// Lone cells beyond the last column that a table may have.
    pub strays: Vec<(Place, String)>,
    /// Why the sheet cannot be imported. Only its first rows are kept then, and its neighbours are none the worse.
    pub refusal: Option<Refusal>,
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

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

impl Grid {
    /// Whether the spreadsheet hides this row or column.
    pub(super) fn hides(&self, place: Place) -> bool {
        let within = |ranges: &[Range<usize>], at: usize| {
            ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
        };
        place.row.is_some_and(|row| within(&self.hidden_rows, row))
            || place.column.is_some_and(|column| within(&self.hidden_columns, column))
    }
}

/// What cells take up once they are read. Merged, repeated and shared cells make that far more than their file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    cells: usize,
    bytes: usize,
}

impl Size {
    fn grow(&mut self, by: Self, limit: Self, of: &str) -> Result<(), Refusal> {
        self.cells += by.cells;
        self.bytes += by.bytes;
        if self.cells > limit.cells {
            Err(too_large(format!("{} cells to a {of}", limit.cells)))
        } else if self.bytes > limit.bytes {
            Err(too_large(format!("{} MB of text to a {of}", limit.bytes / 1_000_000)))
        } else {
            Ok(())
        }
    }
}

/// Cells that a spreadsheet shows as one.
pub struct Merged {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

pub struct GridWriter<'a> {
    grid: Grid,
    rows: BTreeMap<usize, Vec<String>>,
    widest: usize,
    sheet: Size,
    workbook: &'a mut Size,
}

impl<'a> GridWriter<'a> {
    /// `workbook` is the size of the sheets so far.
    pub fn new(name: String, workbook: &'a mut Size) -> Self {
        Self {
            grid: Grid { name, ..Grid::default() },
            rows: BTreeMap::new(),
            widest: 0,
            sheet: Size::default(),
            workbook,
        }
    }

    pub fn put(&mut self, row: usize, column: usize, cell: &str) -> Result<(), Refusal> {
        if cell.is_empty() {
            return Ok(());
        }
        let width = self.rows.get(&row).map_or(0, Vec::len);
        let cells = if column < MOST_COLUMNS { (column + 1).saturating_sub(width).max(1) } else { 1 };
        let size = Size { cells, bytes: cell.len() };
        self.sheet.grow(size, LARGEST_SHEET, "sheet")?;
        self.workbook.grow(size, LARGEST_WORKBOOK, "workbook")?;
        let cell = clean(cell);
        if cell.is_empty() {
            return Ok(());
        }
        if column >= MOST_COLUMNS {
            if width >= MOST_COLUMNS || self.grid.strays.len() == MOST_STRAYS {
                return Err(too_large(format!("{MOST_COLUMNS} columns")));
            }
            self.grid.strays.push((Place { row: Some(row), column: Some(column) }, cell));
            return Ok(());
        }
        // One more for the header.
        if width == 0 && self.rows.len() > MOST_ROWS {
            return Err(too_large(format!("{MOST_ROWS} rows")));
        }
        let line = self.rows.entry(row).or_default();
        line.resize(width.max(column + 1), String::new());
        line[column] = cell;
        self.widest = self.widest.max(column + 1);
        Ok(())
    }

    /// Records the empty cells at the end of a row, by which a row of text shows that it is too long.
    pub fn widen(&mut self, row: usize, width: usize) {
        if let Some(line) = self.rows.get_mut(&row) {
            line.resize(line.len().max(width.min(MOST_COLUMNS)), String::new());
        }
    }

    /// Gives every cell of the area the value that the spreadsheet shows across it. Call it when all cells are in.
    pub fn merge(&mut self, Merged { rows, columns }: Merged) -> Result<(), Refusal> {
        let Some(top) = self.rows.get(&rows.start).filter(|_| !rows.is_empty()) else { return Ok(()) };
        let Some(value) = top.get(columns.start).filter(|cell| !cell.is_empty()).cloned() else { return Ok(()) };
        if columns.len() > 2 && top.iter().filter(|cell| !cell.is_empty()).count() == 1 {
            self.grid.captions.insert(rows.start);
            return Ok(());
        }
        // A row or column that holds nothing else is only there for the look.
        let columns = columns.start..columns.end.min(self.widest).max(columns.start + 1);
        for row in self.rows.range(rows).map(|(row, _)| *row).collect::<Vec<_>>() {
            columns.clone().try_for_each(|column| self.put(row, column, &value))?;
        }
        Ok(())
    }

    pub fn hide_rows(&mut self, rows: Range<usize>) {
        self.grid.hidden_rows.push(rows);
    }

    pub fn hide_columns(&mut self, columns: Range<usize>) {
        self.grid.hidden_columns.push(columns);
    }

    /// `read` says whether the whole sheet came in.
    pub fn finish(mut self, read: Result<(), Refusal>) -> Grid {
        let kept = if read.is_ok() { usize::MAX } else { DEEPEST_HEADER };
        self.grid.hidden_rows.sort_by_key(|rows| rows.start);
        self.grid.hidden_columns.sort_by_key(|columns| columns.start);
        let rows = self.rows.into_iter().take(kept).map(|(index, cells)| Line { index, cells }).collect();
        Grid { rows, refusal: read.err(), ..self.grid }
    }
}

pub fn too_large(limit: String) -> Refusal {
    Refusal::new(format!("The table is too large: the limit is {limit}."), "Import it in parts.")
}
