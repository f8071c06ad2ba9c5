//! What is wrong or doubtful in a table, where it is, and how many findings of one cause become one line.

use std::collections::BTreeMap;
use std::fmt;

use super::Field;
use crate::world::{Refusal, text};

/// Up to this many findings of one cause are told one by one, each with its own hint.
const MOST_APART: usize = 4;
/// How many cells a line for more than that names.
const EXAMPLES: usize = 3;

/// Counted from 0 in the grid as it came, and shown as a spreadsheet would: "Row 3, column C".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: Option<usize>,
    pub column: Option<usize>,
}

impl Place {
    /// As a spreadsheet labels it: "3", "C" or "C3".
    pub fn label(self) -> String {
        self.column.map(letters).into_iter().chain(self.row.map(|row| (row + 1).to_string())).collect()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.row.map(|row| row + 1), self.column.map(letters)) {
            (Some(row), Some(column)) => write!(f, "Row {row}, column {column}"),
            (Some(row), None) => write!(f, "Row {row}"),
            (None, Some(column)) => write!(f, "Column {column}"),
            (None, None) => Ok(()),
        }
    }
}

/// A to Z, then AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// Of the table as a whole. Each is told on its own.
    Table,
    /// The entries could lie in the rows or in the columns.
    Direction,
    DoubledHeading,
    LongRow,
    Missing(Field),
    DoubledName,
    Level,
    UnknownSociety,
    Unreadable(Field),
    Disagreement,
    ErrorValue,
    NoValue,
    KeptInNotes(Field),
    Unit,
    Hidden,
    NoEntry,
    Freeform,
}

impl Cause {
    /// What follows the count in a line for many, and what to do about them.
    fn for_many(self) -> (String, &'static str) {
        let (what, advice) = match self {
            Self::Table | Self::Direction => ("things are wrong", ""),
            Self::DoubledHeading => ("headings come twice", "Rename or remove one of each two."),
            Self::LongRow => ("rows are longer than the header", ""),
            Self::Missing(field) => {
                return (format!("entries have no {field}"), "Fill it in, or leave those entries out.");
            }
            Self::DoubledName => ("names come twice", "Join the entries, rename them, or leave them out."),
            Self::Level => (
                "cells hold no level",
                "Write a word such as Good, or a number from −4 to +4. If the column holds something else, give it \
                 the meaning “Keep in notes”.",
            ),
            Self::UnknownSociety => {
                ("cells name no society of this campaign", "Mend the names, or add those societies.")
            }
            Self::Unreadable(field) => {
                let advice = "Mend them. If the column holds something else, give it the meaning “Keep in notes”.";
                return (format!("cells cannot be read as {field}"), advice);
            }
            Self::Disagreement => ("cells disagree with others", "Keep one of each two."),
            Self::ErrorValue => ("cells hold an error, and give no value", "Mend the formulas."),
            Self::NoValue => ("formulas have no saved value", ""),
            Self::KeptInNotes(field) => {
                let what = format!("cells cannot be read for certain as {field}, and are kept in the notes");
                return (what, "To set the values, mend the cells and import again.");
            }
            Self::Unit => ("headings have a remark that is not understood", "Check the values."),
            Self::Hidden => ("entries are hidden in the spreadsheet, and were left out", "Unhide them to import them."),
            Self::NoEntry => ("captions, totals or stray cells were left out", ""),
            Self::Freeform => ("orders have no type, and were entered as freeform actions", ""),
        };
        (what.into(), advice)
    }
}

/// A fault or a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub place: Place,
    /// May be empty.
    pub heading: String,
    /// The start of the cell's text. May be empty.
    pub cell: String,
    pub message: Refusal,
}

impl Finding {
    pub fn new(cause: Cause, place: Place, cell: &str, message: Refusal) -> Self {
        Self { cause, place, heading: String::new(), cell: text::shortened(cell, 40), message }
    }

    pub fn of_table(message: Refusal) -> Self {
        Self::new(Cause::Table, Place::default(), "", message)
    }

    /// "C3 “Graet”", or "row 3".
    fn example(&self) -> String {
        let place = match self.place {
            Place { row: Some(_), column: None } => format!("row {}", self.place.label()),
            Place { row: None, column: Some(_) } => format!("column {}", self.place.label()),
            _ => self.place.label(),
        };
        if self.cell.is_empty() { place } else { format!("{place} {}", text::quoted(&self.cell)) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { place, message, .. } if *place == Place::default() => message.fmt(f),
            Self { place, heading, message, .. } if heading.is_empty() => write!(f, "{place}: {message}"),
            Self { place, heading, message, .. } => write!(f, "{place} ({heading}): {message}"),
        }
    }
}

/// One line of a report: a single finding, or all those of one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct ReportLine {
    pub cause: Cause,
    /// Never empty.
    pub places: Vec<Place>,
    pub text: String,
}

/// The lines that tell of the findings, in the order of the rows.
pub fn report(findings: &[Finding]) -> Vec<ReportLine> {
    let mut by_cause: BTreeMap<Cause, Vec<&Finding>> = BTreeMap::new();
    findings.iter().for_each(|finding| by_cause.entry(finding.cause).or_default().push(finding));
    let mut lines = Vec::new();
    for (cause, mut alike) in by_cause {
        alike.sort_by_key(|finding| finding.place);
        if cause == Cause::Table || alike.len() <= MOST_APART {
            lines.extend(alike.iter().map(|it| ReportLine { cause, places: vec![it.place], text: it.to_string() }));
        } else {
            lines.push(ReportLine {
                cause,
                places: alike.iter().map(|it| it.place).collect(),
                text: summed_up(&alike),
            });
        }
    }
    lines.sort_by_key(|line| line.places[0]);
    lines
}

fn summed_up(alike: &[&Finding]) -> String {
    let first = alike[0];
    let (what, advice) = first.cause.for_many();
    let heading = match alike.iter().all(|finding| finding.heading == first.heading) && !first.heading.is_empty() {
        true => format!(" (under {})", text::quoted(&first.heading)),
        false => String::new(),
    };
    // One slip, copied down a column, has one remedy.
    let hint = &first.message.hint;
    let is_shared = alike.iter().all(|finding| finding.message.hint == *hint);
    let advice = if is_shared && (advice.is_empty() || hint.starts_with("Did you mean")) { hint } else { advice };
    let examples = alike.iter().take(EXAMPLES).map(|finding| finding.example());
    let examples = text::list(examples.chain([format!("{} more", alike.len() - EXAMPLES)]));
    Refusal::new(format!("{} {what}{heading}: {examples}.", alike.len()), advice).to_string()
}

/// All that reading a table brought to light.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Any one of these stops the import.
    pub faults: Vec<Finding>,
    /// What was guessed, passed over or put in the notes.
    pub warnings: Vec<Finding>,
    /// The societies that the table names and the campaign lacks, by the key of their name.
    pub unknown_societies: BTreeMap<String, UnknownSociety>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnknownSociety {
    pub name: String,
    /// Only secret entries name it, so to add it in public would tell something of them.
    pub secret: bool,
}

impl Findings {
    /// The one message of an import that has faults. It has the warnings too, which often explain them.
    pub fn refusal(&self) -> Refusal {
        let list = |findings| report(findings).iter().map(|line| format!("\n  {}", line.text)).collect::<String>();
        let count = text::count(self.faults.len(), "fault");
        let also = if self.warnings.is_empty() { "" } else { "\nWarnings:" };
        let offer = match self.faults.iter().any(|fault| fault.cause == Cause::UnknownSociety) {
            true => "\nTo add the societies that the campaign lacks, import again with --add-societies.",
            false => "",
        };
        Refusal::because(format!(
            "Nothing was imported. The table has {count}:{}{also}{}{offer}",
            list(&self.faults),
            list(&self.warnings)
        ))
    }
}
