//! Excel's binary workbook. calamine reads the cells; where each sheet lies, and what it hides, is read here.

use std::io::Cursor;

use calamine::{Reader, Xlsb};

use super::archive::Archive;
use super::xlsx::{read_sheets, sheet_paths};
use super::{damaged, merged, shown, visible};
use crate::import::grid::{Grid, GridWriter};
use crate::world::Refusal;

pub const WORKBOOK: &str = "xl/workbook.bin";

// The types of record, from [MS-XLSB] 2.3.
const ROW: usize = 0;
const COLUMNS: usize = 60;
const SHEET: usize = 156;
const MERGED: usize = 176;
/// calamine takes it on trust that these are as long as they must be: a shared text, a number format and a cell's
/// format, and the heads of their lists.
const SHORTEST: [(usize, usize); 6] = [(19, 5), (44, 6), (47, 4), (159, 8), (615, 4), (617, 4)];

type Book<'a> = Xlsb<Cursor<&'a [u8]>>;

pub fn sheets(bytes: &[u8], mut archive: Archive) -> Result<Vec<Grid>, Refusal> {
    let parts = archive.parts()?;
    let paths = sheet_paths(&mut archive, &parts, |part| {
        let is_cut = |(kind, body): (usize, &[u8])| SHORTEST.iter().any(|it| it.0 == kind && body.len() < it.1);
        if records(part).any(is_cut) {
            return Err(damaged(()));
        }
        Ok(records(part).filter(|(kind, _)| *kind == SHEET).filter_map(|(_, body)| name_and_id(body)).collect())
    })?;
    let mut book = Xlsb::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = visible(book.sheets_metadata())?;
    Ok(read_sheets(archive, &parts, &paths, &names, |name, part, writer| read_sheet(&mut book, name, part, writer)))
}

fn read_sheet(book: &mut Book, name: &str, part: &[u8], writer: &mut GridWriter) -> Result<(), Refusal> {
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        writer.put(row as usize, column as usize, &shown(&cell.get_value().clone().into()))?;
    }
    drop(cells);
    let mut has_merged = false;
    for (kind, body) in records(part) {
        let [first, second] = [0, 4].map(|at| number(body, at));
        match kind {
            ROW if body.get(11).is_some_and(|flags| flags & 0x10 != 0) => writer.hide_rows(first..first + 1),
            COLUMNS if body.get(16).is_some_and(|flags| flags & 1 != 0) => writer.hide_columns(first..second + 1),
            MERGED => has_merged = true,
            _ => {}
        }
    }
    let areas = if has_merged { book.merge_cells_by_sheet_name(name).map_err(damaged)? } else { Vec::new() };
    areas.iter().try_for_each(|area| writer.merge(merged(area)))
}

/// The type and body of each record.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let kind = take_packed(&mut rest, 2)?;
        let length = take_packed(&mut rest, 4)?;
        Some((kind, rest.split_off(..length)?))
    })
}

/// A number with seven bits to a byte, in which the eighth says that another follows.
fn take_packed(rest: &mut &[u8], most_bytes: usize) -> Option<usize> {
    let length = rest.iter().take(most_bytes - 1).take_while(|byte| **byte >= 0x80).count() + 1;
    Some(rest.split_off(..length)?.iter().rfold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
}

/// A sheet's name, and the id of the link to its part.
fn name_and_id(sheet: &[u8]) -> Option<(String, String)> {
    let mut rest = sheet.get(8..)?;
    let mut text = || {
        let length = number(rest.split_off(..4)?, 0).checked_mul(2)?;
        Some(encoding_rs::UTF_16LE.decode_without_bom_handling(rest.split_off(..length)?).0.into_owned())
    };
    let id = text()?;
    Some((text()?, id))
}

/// The four bytes at an offset, or 0 past the end.
fn number(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |four| u32::from_le_bytes(*four) as usize)
}
