//! Below the preview's grid: what the import would do, or its faults, each with the buttons that deal with it.

use iced::widget::{Column, Row, column, container, row};
use iced::{Element, Fill, Shrink};

use super::{Draft, Message, Outcome, grid};
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{card, checkbox, line, muted, note, primary, quiet, scroll, spread, strong, toned};
use crate::import::{Cause, Direction, ImportTable, ReportLine};
use crate::words::Words;
use crate::world::text;

pub fn view(draft: &Draft, ready: bool) -> Element<'_, Message> {
    let table = &draft.table;
    let outcome = draft.outcome.as_deref();
    let headline = match outcome.map(|outcome| &outcome.preview) {
        None => muted("Checking the table…"),
        Some(preview) if let Some(tally) = &preview.tally => {
            let more = if ready || tally.unchanged.is_empty() { "" } else { " The campaign has all of this." };
            strong(format!("{}: {}.{more}", table.kind, tally.summary()))
        }
        Some(preview) => {
            let count = text::count(preview.findings.faults.len(), "fault");
            toned(strong(format!("{count}: nothing can be imported yet")), Tone::Bad)
        }
    };
    let button = primary(format!("Import {}", table.kind.key()), Message::Import);
    let top = spread(headline, button.on_press_maybe(ready.then_some(Message::Import)));
    let offer = outcome.and_then(|outcome| offer_of_societies(table, outcome));
    let list = outcome.and_then(|outcome| list(table, outcome));
    card(column![top, offer, list].spacing(GAP), false).padding(12).into()
}

fn offer_of_societies<'a>(table: &ImportTable, outcome: &Outcome) -> Option<Element<'a, Message>> {
    let unknown = &outcome.preview.findings.unknown_societies;
    let names = text::first_of(unknown.values().map(|society| text::shortened(&society.name, 30)), 5);
    let label = format!("Add the societies that the campaign lacks: {names}");
    (!unknown.is_empty()).then(|| checkbox(label, table.adds_societies, Message::AddSocieties).into())
}

fn list<'a>(table: &ImportTable, outcome: &'a Outcome) -> Option<Element<'a, Message>> {
    let faults = outcome.faults.iter().map(|fault| remark(&fault.text, Tone::Bad, remedies(table, fault, true)));
    let warnings = outcome.warnings.iter().map(|it| remark(&it.text, Tone::Warn, remedies(table, it, false)));
    let others = outcome.preview.warnings.iter().map(|warning| remark(warning, Tone::Warn, Row::new()));
    let remarks: Vec<_> = faults.chain(warnings).chain(others).collect();
    (!remarks.is_empty()).then(|| {
        container(scroll(Column::with_children(remarks).spacing(4)).height(Shrink)).max_height(170).width(Fill).into()
    })
}

fn remark<'a>(words: &'a str, tone: Tone, remedies: Row<'a, Message>) -> Element<'a, Message> {
    line(row![note(words, tone).padding([4, 10]), remedies]).into()
}

fn remedies<'a>(table: &ImportTable, line: &ReportLine, is_fault: bool) -> Row<'a, Message> {
    if line.cause == Cause::Direction {
        return row(Direction::ALL.iter().map(|way| quiet(way.label(), Message::Direction(*way)).into()));
    }
    let first = line.places[0];
    let is_one = line.places.len() == 1;
    let noun = grid::noun(table.direction);
    let (entry, column) = table.positions(first);
    let open = match (entry, column) {
        (Some(_), Some(_)) => Some(if is_one { "Mend…" } else { "Mend the first…" }),
        (None, Some(_)) if table.matrix => Some("Mend…"),
        (Some(_), None) => Some("Show"),
        _ => None,
    };
    let leave_out = (is_fault && entry.is_some()).then(|| {
        let label = if is_one { format!("Leave out the {noun}") } else { format!("Leave out these {noun}s") };
        quiet(label, Message::LeaveOut(line.places.clone()))
    });
    row![open.map(|label| quiet(label, Message::Open(first))), leave_out]
}
