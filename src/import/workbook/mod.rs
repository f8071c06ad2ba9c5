//! The visible sheets of a workbook as grids: xlsx, xlsb, ods and the older xls.

mod archive;
mod formats;
mod ods;
mod xls;
mod xlsb;
mod xlsx;

use calamine::{Data, Dimensions, Sheet, SheetType, SheetVisible};

use super::cell::{SOME_ERROR, is_error};
use super::grid::{Grid, Merged, too_large};
use crate::world::Refusal;
use archive::Archive;

const MOST_SHEETS: usize = 200;

/// None if the bytes start neither as a zip archive does, nor as the container of older Office files.
pub fn sheets(bytes: &[u8]) -> Option<Result<Vec<Grid>, Refusal>> {
    if bytes.starts_with(b"PK\x03\x04") {
        Some(Archive::open(bytes).and_then(
            |archive| match [ods::CONTENT, xlsb::WORKBOOK].map(|part| archive.has(part)) {
                [true, _] => ods::sheets(archive),
                [_, true] => xlsb::sheets(bytes, archive),
                _ => xlsx::sheets(bytes, archive),
            },
        ))
    } else {
        bytes.starts_with(b"\xd0\xcf\x11\xe0").then(|| xls::sheets(bytes))
    }
}

fn visible(sheets: &[Sheet]) -> Result<Vec<String>, Refusal> {
    check_count(sheets.len())?;
    let shown =
        sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    Ok(shown.map(|sheet| sheet.name.clone()).collect())
}

fn check_count(sheets: usize) -> Result<(), Refusal> {
    if sheets > MOST_SHEETS { Err(too_large(format!("{MOST_SHEETS} sheets"))) } else { Ok(()) }
}

fn merged(area: &Dimensions) -> Merged {
    Merged {
        rows: area.start.0 as usize..area.end.0 as usize + 1,
        columns: area.start.1 as usize..area.end.1 as usize + 1,
    }
}

fn shown(value: &Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => match moment.as_datetime() {
            Some(moment) => moment.to_string().trim_end_matches(" 00:00:00").into(),
            None => value.to_string(),
        },
        Data::Error(error) => error_text(error.to_string()),
        _ => value.to_string(),
    }
}

fn error_text(shown: String) -> String {
    if is_error(&shown) { shown } else { SOME_ERROR.into() }
}

/// The libraries' own words for what is wrong would not help a GM.
fn damaged<E>(_: E) -> Refusal {
    Refusal::new(
        "This is not a workbook that can be read: it may be damaged, or locked with a password.",
        "Save it again as xlsx or CSV.",
    )
}
