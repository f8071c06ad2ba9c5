//! What a cell's text stands for: nothing, a spreadsheet's error, or a value; and the apostrophe that says "just text".

use super::{Field, Meaning};
use crate::world::reading::{bare, without_footnotes};
use crate::world::text::is_control_code;

/// What people write in a cell to say that it holds nothing.
const BLANKS: [&str; 9] = ["", "-", "–", "—", "?", "n/a", "na", "none", "unknown"];
const NO_PLAYER: [&str; 6] = ["npc", "gm", "nonplayer", "nobody", "no", "np"];
const TOTALS: [&str; 7] = ["total", "totals", "sum", "grandtotal", "average", "mean", "median"];
/// Stands for a formula that was saved without its result.
pub const NO_VALUE: &str = "#NO VALUE!";
/// Stands for an error that a spreadsheet words in its user's language.
pub const SOME_ERROR: &str = "#ERROR!";
const ERRORS: [&str; 11] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", SOME_ERROR, NO_VALUE];

/// Without the space around it, a terminal's colours or stray control characters, and with one kind of line break.
pub fn clean(cell: &str) -> String {
    if !cell.contains(|c: char| c.is_control() || c == '\u{feff}') {
        return cell.trim().into();
    }
    let cell = cell.replace("\r\n", "\n").replace('\r', "\n");
    let mut parts = cell.split("\u{1b}[");
    let start = parts.next().unwrap_or_default();
    let uncoloured = parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    let uncoloured = uncoloured.map(|part| part.strip_prefix('m').unwrap_or(part));
    let mut cell: String = [start].into_iter().chain(uncoloured).collect();
    cell.retain(|c| matches!(c, '\n' | '\t') || !(c.is_control() || c == '\u{feff}'));
    cell.trim().into()
}

pub fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

/// Also in a text file, where a spreadsheet writes its errors out. LibreOffice numbers some: "Err:502".
pub fn is_error(cell: &str) -> bool {
    ERRORS.contains(&cell) || cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

pub fn has_value(cell: &str) -> bool {
    !is_blank(cell) && !is_error(cell)
}

pub fn is_total(cell: &str) -> bool {
    is_one_of(&TOTALS, cell)
}

/// Whether a cell for a player says that there is none.
pub fn is_nobody(cell: &str) -> bool {
    is_one_of(&NO_PLAYER, cell)
}

fn is_one_of(words: &[&str], cell: &str) -> bool {
    cell.len() < 30 && !cell.starts_with('\'') && words.contains(&bare(cell).as_str())
}

/// The items of a cell that lists several.
pub fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '/', '&', '\n'])
        .flat_map(|part| part.split(" and "))
        .map(str::trim)
        .filter(|item| !is_blank(item))
}

/// A cell's value: what follows a marking apostrophe, or else the text without an encyclopedia's footnotes.
pub fn value<'a>(cell: &'a str, meaning: &Meaning) -> &'a str {
    match cell.strip_prefix('\'').filter(|rest| needs_mark(rest, meaning)) {
        Some(text) => text,
        None if is_prose(meaning) => cell,
        None => without_footnotes(cell),
    }
}

/// A value as an export writes it. An apostrophe keeps a spreadsheet from running "=1+1", and an import from taking a
/// title "?" for an empty cell or a player "NPC" for nobody.
pub fn marked(value: String, meaning: &Meaning) -> String {
    let cell = clean(&value);
    if needs_mark(&cell, meaning) && cell.parse::<i32>().is_err() {
        return format!("'{cell}");
    }
    // An import would drop control codes, and a terminal would obey them.
    if value.contains(is_control_code) { cell } else { value }
}

fn needs_mark(cell: &str, meaning: &Meaning) -> bool {
    let cell = cell.trim_start_matches('\'').trim_start();
    cell.starts_with(['=', '+', '-', '@'])
        || !cell.is_empty() && !has_value(cell)
        || is_total(cell)
        || !is_prose(meaning) && without_footnotes(cell) != cell
        || *meaning == Meaning::Field(Field::Player) && is_nobody(cell)
}

fn is_prose(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Extra | Meaning::Own(_) | Meaning::Field(Field::Notes | Field::Passage | Field::Title))
}
