//! The sheets of a workbook as grids: xlsx, and also xls and ods.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use super::source::Grid;
use crate::world::Refusal;

/// A zip archive, or the container of older Office files.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The visible sheets.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Grid>, Refusal> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| damaged())?;
    let shown = book.sheets_metadata().iter();
    let shown = shown.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    names.into_iter().map(|name| sheet(&mut book, name)).collect()
}

fn sheet(book: &mut Sheets<Cursor<&[u8]>>, name: String) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, so that one stray value far down a sheet does not make us hold all the empty ones above it.
        let mut cells = book.worksheet_cells_reader(&name).map_err(|_| damaged())?;
        while let Some(cell) = cells.next_cell().map_err(|_| damaged())? {
            let (row, column) = cell.get_position();
            grid.put(row as usize, column as usize, &shown(&cell.get_value().clone().into()))?;
        }
    } else {
        let range = book.worksheet_range(&name).map_err(|_| damaged())?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            grid.put(top as usize + row, left as usize + column, &shown(value))?;
        }
    }
    Ok(Grid { name, ..grid })
}

fn shown(value: &Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => match moment.as_datetime() {
            Some(moment) => moment.to_string().trim_end_matches(" 00:00:00").into(),
            None => value.to_string(),
        },
        _ => value.to_string(),
    }
}

fn damaged() -> Refusal {
    Refusal::new(
        "This is not a workbook that can be read: it may be damaged, or locked with a password.",
        "Save it again as xlsx or CSV.",
    )
}
