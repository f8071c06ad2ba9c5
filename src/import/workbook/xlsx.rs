//! An xlsx workbook. calamine reads the cells; which rows and columns are hidden is read here, since it does not say.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};
use quick_xml::events::Event;

use super::archive::{Archive, attribute, number, walk};
use super::formats::Suffixes;
use super::{damaged, merged, shown, visible};
use crate::import::Place;
use crate::import::cell::NO_VALUE;
use crate::import::grid::{Grid, GridWriter, Size, too_large};
use crate::world::Refusal;

/// calamine holds these parts in memory, at many times their size. Each has a limit, in megabytes.
const HELD_PARTS: [(&str, u64); 8] = [
    ("sharedstrings.xml", 50),
    ("sharedstrings.bin", 50),
    ("styles.xml", 10),
    ("styles.bin", 10),
    ("workbook.xml", 10),
    ("workbook.bin", 10),
    (".rels", 10),
    ("theme1.xml", 10),
];
/// Likewise for what an xlsb file keeps of each other workbook that it links to.
const LARGEST_LINK: u64 = 50;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;
/// Each sheet's name, and the id of the link to its part.
type SheetLinks = Vec<(String, String)>;

pub fn sheets(bytes: &[u8], mut archive: Archive) -> Result<Vec<Grid>, Refusal> {
    let parts = archive.parts()?;
    let paths = sheet_paths(&mut archive, &parts, |_| Ok(Vec::new()))?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = visible(book.sheets_metadata())?;
    let styles = parts.iter().find(|(part, _)| part.ends_with("styles.xml"));
    let suffixes = styles.map_or(Ok(Suffixes::default()), |(part, _)| Suffixes::of_styles(&archive.unpack(part)?))?;
    Ok(read_sheets(archive, &parts, &paths, &names, |name, xml, writer| {
        read_sheet(&mut book, name, xml, &suffixes, writer)
    }))
}

/// Hands `read` the name and the part of each sheet.
pub fn read_sheets(
    mut archive: Archive,
    parts: &[(String, u64)],
    paths: &HashMap<String, String>,
    names: &[String],
    mut read: impl FnMut(&str, &[u8], &mut GridWriter) -> Result<(), Refusal>,
) -> Vec<Grid> {
    let part_of =
        |name: &String| parts.iter().position(|(part, _)| paths.get(name).is_some_and(|end| part.ends_with(end)));
    // The smallest first, so that a huge sheet cannot use up the room of its neighbours.
    let mut order: Vec<_> = names.iter().enumerate().map(|(at, name)| (part_of(name), at)).collect();
    order.sort();
    let mut grids = vec![Grid::default(); names.len()];
    let mut used = Size::default();
    for (part, at) in order {
        let mut writer = GridWriter::new(names[at].clone(), &mut used);
        let part = part.ok_or_else(|| damaged(())).and_then(|part| archive.unpack(&parts[part].0));
        let read = part.and_then(|part| read(&names[at], &part, &mut writer));
        grids[at] = writer.finish(read);
    }
    grids
}

/// How the name of each sheet's part ends, by the sheet's name. On the way, it checks the size of the held parts.
/// `in_binary` gives the sheets that a binary part lists.
pub fn sheet_paths(
    archive: &mut Archive,
    parts: &[(String, u64)],
    in_binary: fn(&[u8]) -> Result<SheetLinks, Refusal>,
) -> Result<HashMap<String, String>, Refusal> {
    let mut ids = Vec::new();
    let mut targets = HashMap::new();
    for (part, size) in parts {
        let name = part.to_lowercase();
        let is_link = name.contains("externallinks/") && name.ends_with(".bin");
        let held = HELD_PARTS.iter().find(|(end, _)| name.ends_with(end)).map(|(_, most)| *most);
        let Some(most) = held.or(is_link.then_some(LARGEST_LINK)) else { continue };
        if *size > most * 1_000_000 {
            return Err(too_large(format!("{most} MB for the workbook's part {part}")));
        }
        let xml = archive.unpack(part)?;
        if name.ends_with(".bin") {
            ids.extend(in_binary(&xml)?);
        }
        if !name.contains("workbook.xml") && !name.ends_with("workbook.bin.rels") {
            continue;
        }
        walk(&xml, |event| {
            let Event::Start(element) = event else { return Ok(()) };
            match element.local_name().as_ref() {
                "sheet" => ids.extend(attribute(&element, "name").zip(attribute(&element, "id"))),
                "Relationship" => targets.extend(attribute(&element, "Id").zip(attribute(&element, "Target"))),
                _ => {}
            }
            Ok(())
        })?;
    }
    let path = |id| targets.get(&id).map(|target| target.trim_start_matches(['.', '/']).to_owned());
    Ok(ids.into_iter().filter_map(|(name, id)| Some((name, path(id)?))).collect())
}

fn read_sheet(
    book: &mut Book,
    name: &str,
    xml: &[u8],
    suffixes: &Suffixes,
    writer: &mut GridWriter,
) -> Result<(), Refusal> {
    let suffixes = suffixes.in_sheet(xml)?;
    // Cell by cell, so that one stray value far down a sheet does not make us hold all the empty ones above it.
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
        let is_number = matches!(cell.value, DataRef::Int(_) | DataRef::Float(_));
        let mut text = match cell.value {
            DataRef::Empty if cell.formula.is_some() => NO_VALUE.into(),
            value => shown(&value.into()),
        };
        if is_number && !suffixes.is_empty() {
            let place = Place { row: Some(row), column: Some(column) };
            text.extend(suffixes.get(&place.label()).map(|suffix| format!(" {suffix}")));
        }
        writer.put(row, column, &text)?;
    }
    drop(cells);
    let mut row = 0;
    let mut has_merged = false;
    walk(xml, |event| {
        let Event::Start(element) = event else { return Ok(()) };
        let is_hidden = || attribute(&element, "hidden").is_some_and(|flag| flag == "1" || flag == "true");
        match element.local_name().as_ref() {
            "row" => {
                row = number(&element, "r").unwrap_or(row + 1);
                if is_hidden() {
                    writer.hide_rows(row.saturating_sub(1)..row);
                }
            }
            "col" if is_hidden() => {
                let [first, last] = ["min", "max"].map(|end| number(&element, end).unwrap_or(0));
                writer.hide_columns(first.saturating_sub(1)..last);
            }
            "mergeCell" => has_merged = true,
            _ => {}
        }
        Ok(())
    })?;
    if has_merged {
        book.merge_cells_by_sheet_name(name)
            .map_err(damaged)?
            .iter()
            .try_for_each(|area| writer.merge(merged(area)))?;
    }
    Ok(())
}
