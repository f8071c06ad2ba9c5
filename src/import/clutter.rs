//! What a spreadsheet holds besides its entries: hidden rows, captions, footnotes, stray cells and a closing total.

use super::cell::{has_value, is_total};
use super::grid::Grid;
use super::table::Column;
use super::{Cause, Field, Finding, ImportTable, Meaning};
use crate::world::{Refusal, text};

/// A lone cell this many lines below the one before it is no entry.
const FAR: usize = 20;
/// How a line of remarks starts.
const REMARKS: [&str; 6] = ["#", "*", "source:", "sources:", "note:", "notes:"];

/// Leaves each out with a warning. The GM can take it back in.
pub fn leave_out(table: &mut ImportTable, grid: &Grid) {
    let headed = table.columns.iter().filter(|column| !column.heading.is_empty()).count();
    let is_unheaded = |column: &Column| column.heading.is_empty() && column.meaning == Meaning::Extra;
    let mut last_entry = None;
    let mut entries = 0;
    for (at, entry) in table.entries.iter().enumerate().filter(|(_, entry)| entry.filled().any(has_value)) {
        let place = table.place(Some(entry), None);
        let start = entry.filled().next().unwrap_or_default();
        let filled = entry.filled().count();
        let is_far = at > 0 && entry.index - table.entries[at - 1].index > FAR;
        let is_remark = || REMARKS.iter().any(|lead| text::fold(start).starts_with(lead));
        let is_caption = place.row.is_some_and(|row| grid.captions.contains(&row))
            || filled > 3 && filled >= headed && entry.filled().all(|cell| cell == start);
        let is_stray = table.columns.iter().zip(&entry.cells).all(|(column, it)| it.is_empty() || is_unheaded(column));
        let (cause, what, hint) = if grid.hides(place) {
            (Cause::Hidden, "is hidden in the spreadsheet", "Unhide it to import it.")
        } else if is_caption || filled == 1 && headed > 1 && is_remark() {
            (Cause::NoEntry, "is a caption or a remark", "")
        } else if at == 0
            && table.entries.len() > 2
            && table.has(Field::Population)
            && entry.filled().take(2).any(|it| it == "World")
        {
            (Cause::NoEntry, "heads a list of countries as their total", "")
        } else if is_stray || filled == 1 && is_far {
            (Cause::NoEntry, "lies apart from the table", "")
        } else {
            last_entry = Some((place, start));
            entries += 1;
            continue;
        };
        let name = table.position(table.key()).map(|at| entry.cell(at)).filter(|name| !name.is_empty());
        let start = name.unwrap_or(start);
        let message = Refusal::new(format!("{} {what}, and was left out.", text::quoted(start)), hint);
        table.left_out.insert(place, Some(Finding::new(cause, place, start, message)));
    }
    if let Some((place, start)) = last_entry.filter(|(_, start)| entries > 1 && is_total(start)) {
        let message = Refusal::because("This is a total, and was left out.");
        table.left_out.insert(place, Some(Finding::new(Cause::NoEntry, place, start, message)));
    }
    for (place, cell) in &grid.strays {
        let message = Refusal::because(format!("{} lies apart from the table, and was left out.", text::quoted(cell)));
        table.warnings.push(Finding::new(Cause::NoEntry, *place, cell, message));
    }
    let hidden = table.columns.iter().filter(|column| grid.hides(table.place(None, Some(column))));
    let hidden: Vec<_> = hidden.map(|column| text::quoted(&table.label(column))).collect();
    if !hidden.is_empty() {
        let warning = format!("Hidden in the spreadsheet, and read all the same: {}.", text::first_of(hidden, 10));
        table.warnings.push(Finding::of_table(Refusal::because(warning)));
    }
}
