//! What is wrong or doubtful about a table's columns, before any entry is read.

use super::unit::{self, Unit};
use super::{Cause, Direction, Field, Finding, Findings, ImportTable, Kind, Meaning};
use crate::world::{Refusal, World, reading, text};

/// How many headings a message lists.
const MOST_LISTED: usize = 20;

/// The fault that makes it useless to read the entries, since every one would be at fault too.
pub fn fatal(table: &ImportTable) -> Option<Finding> {
    if let Some(fault) = table.faults.iter().find(|fault| matches!(fault.cause, Cause::Table | Cause::Direction)) {
        return Some(fault.clone());
    }
    let stand_in = table.kind == Kind::Orders && table.has(Field::Player);
    let needed = [
        Some(table.key()).filter(|_| !stand_in),
        (table.kind == Kind::Relations && !table.matrix).then_some(Field::Other),
    ];
    let field = needed.into_iter().flatten().find(|field| !table.has(*field))?;
    let found = listed(table.columns.iter().map(|column| text::quoted(&table.label(column))).collect());
    let found = if found.is_empty() { found } else { format!("The headings are {found}. ") };
    let hint = format!("{found}Head the column of names “{field}”, or give it that meaning.");
    Some(Finding::of_table(Refusal::new(format!("No column is headed “{field}”."), hint)))
}

pub fn check(table: &ImportTable, world: &World, findings: &mut Findings) {
    for (at, column) in table.columns.iter().enumerate().filter(|(_, column)| !column.meaning.repeats()) {
        let finding = |cause, message| Finding {
            heading: text::shortened(&column.heading, 40),
            ..Finding::new(cause, table.place(None, Some(column)), &column.heading, message)
        };
        if let Some(first) = table.columns[..at].iter().find(|other| other.meaning == column.meaning) {
            let cause = format!("{} gives {} already.", table.place(None, Some(first)), column.meaning);
            findings
                .faults
                .push(finding(Cause::DoubledHeading, Refusal::new(cause, "Rename or remove one of the two.")));
        }
        if let Unit::Unknown(remark) = unit::of(&column.heading, &column.meaning, &world.calendar) {
            let cause = format!("{} is not understood, and the cells were read as they stand.", text::quoted(&remark));
            findings.warnings.push(finding(Cause::Unit, Refusal::new(cause, "Check the values.")));
        }
    }
    findings.warnings.extend(not_understood(table, world));
}

/// One warning for all the columns that go into the notes, unless the GM sent them there.
fn not_understood(table: &ImportTable, world: &World) -> Option<Finding> {
    let choices: Vec<_> = Meaning::choices(table.kind, &world.rules).iter().map(Meaning::to_string).collect();
    let is_read = |at: usize| {
        let mut filled = table.entries.iter().filter(|entry| !entry.cell(at).is_empty());
        filled.any(|entry| !table.is_left_out(table.place(Some(entry), None)))
    };
    let extras =
        table.columns.iter().enumerate().filter(|(at, it)| it.meaning == Meaning::Extra && !it.sure && is_read(*at));
    let mut extras: Vec<_> = extras.map(|(_, column)| column).filter(|_| !table.matrix).collect();
    // Those with a reason are the ones that the GM will look for, so they must not be cut off the list.
    if extras.len() > MOST_LISTED {
        extras.sort_by_key(|column| column.doubt.is_none());
    }
    let named = extras.iter().map(|column| {
        let label = text::quoted(&table.label(column));
        match (&column.doubt, reading::nearest(&column.heading, choices.iter().map(String::as_str))) {
            (Some(doubt), _) => format!("{label} ({doubt})"),
            (None, Some(known)) if column.heading.len() > 4 => format!("{label} (a slip for {known}?)"),
            _ => label,
        }
    });
    let count = text::count(extras.len(), if table.direction == Direction::Rows { "column" } else { "row" });
    let warning = format!("{count} not understood, and kept in the notes: {}.", listed(named.collect()));
    (!extras.is_empty()).then(|| Finding::of_table(Refusal::because(warning)))
}

fn listed(headings: Vec<String>) -> String {
    text::first_of(headings, MOST_LISTED)
}
