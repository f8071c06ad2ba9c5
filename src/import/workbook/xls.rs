//! The older Excel format. calamine reads the cells, but holds every empty one up to the farthest value and does not
//! say what is hidden, so the file's records are looked over first.

use std::io::{Cursor, Read};
use std::ops::Range;

use calamine::{Reader, Xls};

use super::{check_count, damaged, merged, shown, visible};
use crate::import::grid::{Grid, GridWriter, Size};
use crate::world::Refusal;

/// The empty ones too, in all the sheets together.
const MOST_CELLS: usize = 4_000_000;

// The types of record, from [MS-XLS] 2.3.
const END: usize = 0x00a;
const PASSWORD: usize = 0x02f;
const COLUMNS: usize = 0x07d;
const SHEET: usize = 0x085;
const RUN_OF_NUMBERS: usize = 0x0bd;
const ROW: usize = 0x208;
/// Each starts with its row and column.
const CELLS: [usize; 8] = [0x006, RUN_OF_NUMBERS, 0x0d6, 0x0fd, 0x203, 0x204, 0x205, 0x27e];

/// What the records say of one sheet.
#[derive(Default)]
struct Outline {
    rows: usize,
    columns: usize,
    hidden_rows: Vec<Range<usize>>,
    hidden_columns: Vec<Range<usize>>,
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Grid>, Refusal> {
    let outlines = outlines(bytes)?;
    if outlines.iter().map(|sheet| sheet.rows * sheet.columns).sum::<usize>() > MOST_CELLS {
        let cause =
            format!("The limit for an xls file is {MOST_CELLS} cells, with the empty ones up to its farthest value.");
        return Err(Refusal::new(cause, "Save it as xlsx, or clear any stray cell far from the table."));
    }
    let mut book = Xls::new(Cursor::new(bytes)).map_err(damaged)?;
    let shown_names = visible(book.sheets_metadata())?;
    let mut used = Size::default();
    let mut grids = Vec::new();
    for (name, outline) in book.sheet_names().into_iter().zip(outlines).filter(|(name, _)| shown_names.contains(name)) {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let areas = book.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut writer = GridWriter::new(name, &mut used);
        outline.hidden_rows.into_iter().for_each(|rows| writer.hide_rows(rows));
        outline.hidden_columns.into_iter().for_each(|columns| writer.hide_columns(columns));
        let read = range
            .used_cells()
            .try_for_each(|(row, column, value)| writer.put(top as usize + row, left as usize + column, &shown(value)))
            .and_then(|()| areas.iter().try_for_each(|area| writer.merge(merged(area))));
        grids.push(writer.finish(read));
    }
    Ok(grids)
}

/// One for each sheet, hidden or not, in the workbook's order.
fn outlines(bytes: &[u8]) -> Result<Vec<Outline>, Refusal> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let stream = container.open_stream("Workbook").or_else(|_| container.open_stream("Book")).map_err(damaged)?;
    let mut book = Vec::new();
    stream.take(bytes.len() as u64).read_to_end(&mut book).map_err(damaged)?;
    let mut outlines = Vec::new();
    for (kind, body) in records(&book) {
        match kind {
            PASSWORD => return Err(damaged(())),
            SHEET => outlines.push(outline(book.get(number(body, 0) | number(body, 2) << 16..).unwrap_or_default())),
            _ => {}
        }
        check_count(outlines.len())?;
    }
    Ok(outlines)
}

fn outline(sheet: &[u8]) -> Outline {
    let mut outline = Outline::default();
    for (kind, body) in records(sheet) {
        let [first, second] = [0, 2].map(|at| number(body, at));
        match kind {
            ROW if number(body, 12) & 0x20 != 0 => outline.hidden_rows.push(first..first + 1),
            COLUMNS if number(body, 8) & 1 != 0 => outline.hidden_columns.push(first..second + 1),
            _ if CELLS.contains(&kind) => {
                let width = if kind == RUN_OF_NUMBERS { body.len() / 6 } else { 1 };
                outline.rows = outline.rows.max(first + 1);
                outline.columns = outline.columns.max(second + width);
            }
            _ => {}
        }
    }
    outline
}

/// The type and body of each record, up to the end of the workbook's head or of a sheet.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let kind = number(rest, 0);
        let (body, after) = rest.get(4..)?.split_at_checked(number(rest, 2))?;
        rest = after;
        (kind != END).then_some((kind, body))
    })
}

/// The two bytes at an offset, or 0 past the end.
fn number(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |two| u16::from_le_bytes(*two).into())
}
