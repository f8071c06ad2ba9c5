//! An OpenDocument spreadsheet. calamine is not used here because it holds every empty cell up to the farthest value,
//! and tells nothing of merged or hidden cells.

use std::collections::HashSet;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::archive::{Archive, attribute, number, walk};
use super::{check_count, damaged, error_text};
use crate::import::cell::NO_VALUE;
use crate::import::grid::{Grid, GridWriter, Merged, Size};
use crate::world::Refusal;
use quick_xml::Reader;

pub const CONTENT: &str = "content.xml";
/// A longer run of spaces is only layout.
const MOST_SPACES: usize = 20;

pub fn sheets(mut archive: Archive) -> Result<Vec<Grid>, Refusal> {
    let xml = archive.unpack(CONTENT)?;
    let mut reader = Reader::from_reader(xml.as_slice());
    let mut style = None;
    let mut hidden_styles = HashSet::new();
    let mut used = Size::default();
    let mut grids = Vec::new();
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(grids),
            Event::Start(element) if element.local_name().as_ref() == "table" => {
                let span = reader.read_to_end(element.name()).map_err(damaged)?;
                if attribute(&element, "style-name").is_none_or(|style| !hidden_styles.contains(&style)) {
                    let writer = GridWriter::new(attribute(&element, "name").unwrap_or_default(), &mut used);
                    grids.push(sheet(&xml[span.start as usize..span.end as usize], writer));
                    check_count(grids.len())?;
                }
            }
            Event::Start(element) | Event::Empty(element) => match element.local_name().as_ref() {
                "style" => style = attribute(&element, "name"),
                "table-properties" if attribute(&element, "display").is_some_and(|shown| shown == "false") => {
                    hidden_styles.extend(style.take());
                }
                _ => {}
            },
            _ => {}
        }
    }
}

fn sheet(xml: &[u8], writer: GridWriter) -> Grid {
    let mut sheet = OdsSheet { writer, row: 0, rows: 1, column: 0, cell: None, merged: Vec::new() };
    let read = walk(xml, |event| sheet.visit(event));
    let read = read.and_then(|()| sheet.merged.drain(..).try_for_each(|area| sheet.writer.merge(area)));
    sheet.writer.finish(read)
}

struct OdsSheet<'a> {
    writer: GridWriter<'a>,
    row: usize,
    /// How often the present row is repeated.
    rows: usize,
    column: usize,
    cell: Option<OdsCell>,
    merged: Vec<Merged>,
}

impl OdsSheet<'_> {
    fn visit(&mut self, event: Event) -> Result<(), Refusal> {
        match (event, &mut self.cell) {
            (Event::End(element), Some(_)) if element.local_name().as_ref().ends_with("table-cell") => {
                return self.end_cell();
            }
            (event, Some(cell)) => cell.visit(event),
            (Event::Start(element), None) => self.start(&element),
            (Event::End(element), None) if element.local_name().as_ref() == "table-row" => self.row += self.rows,
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, element: &BytesStart) {
        let count = |name| number(element, name).unwrap_or(1);
        let is_hidden = || attribute(element, "visibility").is_some_and(|it| it != "visible");
        match element.local_name().as_ref() {
            "table-column" => {
                let columns = self.column..self.column + count("number-columns-repeated");
                self.column = columns.end;
                if is_hidden() {
                    self.writer.hide_columns(columns);
                }
            }
            "table-row" => {
                self.rows = count("number-rows-repeated");
                self.column = 0;
                if is_hidden() {
                    self.writer.hide_rows(self.row..self.row + self.rows);
                }
            }
            "table-cell" | "covered-table-cell" => {
                let rows = self.row..self.row + count("number-rows-spanned");
                let columns = self.column..self.column + count("number-columns-spanned");
                if rows.len() > 1 || columns.len() > 1 {
                    self.merged.push(Merged { rows, columns });
                }
                self.cell = Some(OdsCell::new(element));
            }
            _ => {}
        }
    }

    fn end_cell(&mut self) -> Result<(), Refusal> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let columns = self.column..self.column + cell.repeated;
        self.column = columns.end;
        let text = cell.shown();
        if text.is_empty() || columns.is_empty() {
            return Ok(());
        }
        (self.row..self.row + self.rows)
            .try_for_each(|row| columns.clone().try_for_each(|column| self.writer.put(row, column, &text)))
    }
}

struct OdsCell {
    repeated: usize,
    /// "float", "string", "error" and so on. None for an empty cell, and for a formula that was never worked out.
    value_type: Option<String>,
    /// A number or date, whatever format it is shown in.
    value: Option<String>,
    has_formula: bool,
    /// Each paragraph after a line break.
    text: String,
    /// How deep the reader is in the cell's elements, and in its own paragraphs as opposed to a comment or a drawing.
    depth: usize,
    in_paragraph: bool,
}

impl OdsCell {
    fn new(element: &BytesStart) -> Self {
        Self {
            repeated: number(element, "number-columns-repeated").unwrap_or(1),
            value_type: attribute(element, "value-type"),
            value: ["value", "date-value", "boolean-value"].into_iter().find_map(|name| attribute(element, name)),
            has_formula: attribute(element, "formula").is_some(),
            text: String::new(),
            depth: 0,
            in_paragraph: false,
        }
    }

    fn visit(&mut self, event: Event) {
        match event {
            Event::Start(element) => {
                let name = element.local_name();
                if self.depth == 0 {
                    self.in_paragraph = name.as_ref() == "p";
                }
                self.depth += 1;
                match name.as_ref() {
                    _ if !self.in_paragraph => {}
                    "p" | "line-break" => self.text.push('\n'),
                    "tab" => self.text.push('\t'),
                    "s" => self.text += &" ".repeat(number(&element, "c").unwrap_or(1).min(MOST_SPACES)),
                    _ => {}
                }
            }
            Event::End(_) => {
                self.depth = self.depth.saturating_sub(1);
                self.in_paragraph &= self.depth > 0;
            }
            Event::Text(text) if self.in_paragraph => self.text += &text.xml10_content(),
            Event::GeneralRef(entity) if self.in_paragraph => match entity.resolve_char_ref() {
                Ok(Some(letter)) => self.text.push(letter),
                _ => self.text += resolve_predefined_entity(&entity.xml10_content()).unwrap_or_default(),
            },
            _ => {}
        }
    }

    fn shown(self) -> String {
        let text = self.text.trim();
        match self.value_type.as_deref() {
            Some("error") => error_text(text.into()),
            None if self.has_formula && self.text.is_empty() => NO_VALUE.into(),
            Some("string") | None => text.into(),
            Some(_) => self.value.unwrap_or_else(|| text.into()),
        }
    }
}
