//! Text as a grid: CSV with any usual separator, what a spreadsheet puts on the clipboard, or a Markdown table.
//!
//! The csv crate is not used here because it reads a quotation mark after ", " as text, and lets one that is never
//! closed swallow the rest of the file. Both are common in tables typed by hand.

use std::{borrow::Cow, collections::BTreeMap};

use super::grid::{Grid, GridWriter, Size};
use crate::world::Refusal;

/// The first wins a tie, as the least likely to be part of a sentence.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// How many bytes are looked at to find the separator.
const SAMPLE: usize = 500_000;
/// As wide as a spreadsheet. Further cells share the last place, so that a line of separators takes no memory.
const WIDEST_RECORD: usize = 16_384;

pub fn grid(text: &str) -> Result<Grid, Refusal> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let separator = declared(&text).unwrap_or_else(|| likeliest(&text[..text.floor_char_boundary(SAMPLE)]));
    let mut used = Size::default();
    let mut writer = GridWriter::new(String::new(), &mut used);
    for (row, cells) in records(&text, separator).enumerate().filter(|(_, cells)| !is_markup(cells)) {
        for (column, cell) in cells.iter().enumerate() {
            let bold = cell.trim().strip_prefix("**").and_then(|cell| cell.strip_suffix("**"));
            writer.put(row, column, bold.filter(|inner| separator == '|' && !inner.contains("**")).unwrap_or(cell))?;
        }
        writer.widen(row, cells.len());
    }
    Ok(Grid { separator: Some(separator), ..writer.finish(Ok(())) })
}

/// Excel's "sep=;".
fn declared(text: &str) -> Option<char> {
    let mut rest = text.lines().next()?.trim_start_matches('"').strip_prefix("sep=")?.chars();
    rest.next().filter(|separator| separator.is_ascii() && *separator != '"')
}

/// The separator that parts the largest share of the rows, and the most of them alike. A count would favour a wrong
/// one, which takes each line of a long quoted note for a row.
fn likeliest(text: &str) -> char {
    let score = |separator| {
        let mut widths = BTreeMap::new();
        for cells in records(text, separator).take(200).filter(|cells| !is_markup(cells)) {
            *widths.entry(cells.len()).or_insert(0) += 1;
        }
        let unparted = widths.remove(&1).unwrap_or(0);
        let parted: i32 = widths.values().sum();
        1000 * (parted + widths.values().max().unwrap_or(&0)) / (parted + unparted).max(1)
    };
    let scores = SEPARATORS.map(|separator| (score(separator), separator));
    scores
        .into_iter()
        .rev()
        .max_by_key(|&(score, _)| score)
        .filter(|&(score, _)| score > 0)
        .map_or(',', |(_, best)| best)
}

/// A line that belongs to the wrapping: a code fence, a Markdown rule, or Excel's hint.
fn is_markup(cells: &[Cow<str>]) -> bool {
    let is_hint = |first: &str| first.starts_with("```") || first.starts_with("sep=");
    let is_rule = cells.iter().all(|cell| cell.chars().all(|c| "-:= ".contains(c)));
    is_rule || cells.first().is_some_and(|first| is_hint(first)) && cells.iter().skip(1).all(|cell| cell.is_empty())
}

fn records(mut rest: &str, separator: char) -> impl Iterator<Item = Vec<Cow<'_, str>>> {
    std::iter::from_fn(move || {
        let mut cells = Vec::new();
        while !rest.is_empty() {
            let (cell, after) = quoted(rest, separator).unwrap_or_else(|| {
                let (cell, after) = rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
                (cell.into(), after)
            });
            if cells.len() < WIDEST_RECORD {
                cells.push(cell);
            } else if !cell.is_empty() {
                cells[WIDEST_RECORD - 1] = cell;
            }
            match after.strip_prefix(separator) {
                Some(more) => {
                    cells.extend(more.is_empty().then_some(Cow::Borrowed("")));
                    rest = more;
                }
                None => {
                    rest = after.strip_prefix('\n').unwrap_or(after);
                    break;
                }
            }
        }
        (!cells.is_empty()).then_some(cells)
    })
}

/// A cell that is wholly in quotation marks, and what follows it. Other marks are just text.
fn quoted(text: &str, separator: char) -> Option<(Cow<'_, str>, &str)> {
    let is_padding = |c: char| c != separator && c != '\n' && c.is_whitespace();
    let inner = text.trim_start_matches(is_padding).strip_prefix('"')?;
    let mut end = inner.find('"')?;
    while inner[end + 1..].starts_with('"') {
        end += 2 + inner[end + 2..].find('"')?;
    }
    let after = inner[end + 1..].trim_start_matches(is_padding);
    (after.is_empty() || after.starts_with([separator, '\n']))
        .then(|| (inner[..end].replace("\"\"", "\"").into(), after))
}
