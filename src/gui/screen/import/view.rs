//! The Import screen's picture: where the table comes from, its cells under their meanings, and what would come of it.

use std::collections::BTreeSet;

use iced::widget::text::Wrapping;
use iced::widget::{Column, Row, column, container, row};
use iced::{Element, Fill, Shrink, border};

use super::{Draft, Import, Message, Outcome};
use crate::gui::theme::{GAP, GUTTER, Tone, colours};
use crate::gui::widget::*;
use crate::import::{Direction, Field, Kind, Meaning, Place};
use crate::words::Words;
use crate::world::text;

const PER_PAGE: usize = 25;
/// Past this many, the rest of the faults or warnings are only counted.
const MOST_REMARKS: usize = 100;
const CELL: f32 = 136.0;
const MARGIN: f32 = 36.0;

pub fn screen(state: &Import) -> Element<'_, Message> {
    let path = input("The path of a CSV, TSV or xlsx file", &state.path, Message::Path).on_submit(Message::ReadFile);
    let read = unless(
        secondary("Read", Message::ReadFile),
        state.path.trim().is_empty().then_some("Give a file's path first."),
    );
    let source =
        spread(path_input(path, Message::Browse), line(row![read, secondary("Paste a table", Message::Paste)]));
    let refusal = state.refusal.as_ref().map(|refusal| note(refusal, Tone::Bad));
    let rest: Element<_> = match &state.draft {
        Some(draft) => column![preview(draft), verdict(draft, state.ready().is_some())].spacing(GUTTER).into(),
        None => guide(),
    };
    let content = column![card(column![source, refusal].spacing(GAP), false).padding(12), rest].spacing(GUTTER);
    page(header(title("Import"), secondary("Export as CSV…", Message::OpenExport)), content)
}

fn guide<'a>() -> Element<'a, Message> {
    let entry = |&kind: &Kind| {
        let words = match kind {
            Kind::Societies => {
                "A name is enough. Levels are words or numbers. The States export of Azgaar's Fantasy Map Generator works as it is."
            }
            Kind::Relations => "A list of pairs, or a square matrix such as Azgaar's. Import the societies first.",
            Kind::Persons => "Years may be written as -63, 63 BC or a full date.",
            Kind::Orders => "The players' actions for the round in play, one to a row.",
        };
        let rated = matches!(kind, Kind::Societies | Kind::Persons).then_some("and attributes");
        let headings = Field::of(kind).iter().map(|field| field.label()).chain(rated);
        column![strong(kind.label()), muted(words), flow(headings.map(|label| chip(label, Tone::Plain).into()))]
            .spacing(6)
            .into()
    };
    let intro = column![
        heading("Bring the tables that you have"),
        muted(
            "Choose a file, or copy cells in a spreadsheet and paste them here. You see what would change before anything does."
        ),
    ];
    panel(scroll(column![intro.spacing(4), rule()].extend(Kind::ALL.iter().map(entry)).spacing(16))).into()
}

fn preview(draft: &Draft) -> Element<'_, Message> {
    let (table, grids) = (&draft.table, &draft.source.grids);
    let sheets = grids.iter().map(|grid| grid.name.as_str()).enumerate();
    let controls = spread(
        tabs(Kind::ALL.iter().map(|kind| (*kind, kind.label())), table.kind, Message::Kind),
        line(row![
            (grids.len() > 1).then(|| pick(sheets, Some(table.sheet), Message::Sheet).width(160)),
            pick_word(table.direction, Message::Direction).width(160),
        ]),
    );
    let faulty: BTreeSet<Place> = match draft.outcome.as_deref() {
        Some(Outcome::Faulty(faults)) => faults.iter().map(|fault| fault.place).collect(),
        _ => BTreeSet::new(),
    };
    let heads = table.columns.iter().enumerate().map(|(at, head)| {
        let place = table.place(None, Some(head));
        let choices = draft.meanings.iter().map(|meaning| (meaning.clone(), meaning.to_string()));
        let tone = if matches!(head.meaning, Meaning::Extra | Meaning::Skipped) { Tone::Warn } else { Tone::Good };
        let meaning = (!table.matrix)
            .then(|| pick(choices, Some(head.meaning.clone()), move |it| Message::Assign(at, it)).chip(tone));
        let words = column![small(place.to_string()), strong(brief(&head.heading)).wrapping(Wrapping::None), meaning];
        cell(words.spacing(3), CELL, faulty.contains(&place))
    });
    let entries = table.entries.iter().skip(draft.page * PER_PAGE).take(PER_PAGE).map(|entry| {
        let cells = table.columns.iter().zip(&entry.cells).map(|(head, words)| {
            let words = if head.meaning == Meaning::Skipped { muted(brief(words)) } else { body(brief(words)) };
            cell(words.wrapping(Wrapping::None), CELL, faulty.contains(&table.place(Some(entry), Some(head))))
        });
        let place = table.place(Some(entry), None);
        row![cell(small(place.label()).line_height(iced::Pixels(20.0)), MARGIN, faulty.contains(&place))]
            .extend(cells)
            .into()
    });
    let grid = column![row![cell(Row::new(), MARGIN, false)].extend(heads)].extend(entries);
    let noun = if table.direction == Direction::Rows { "row" } else { "column" };
    let hint =
        if table.matrix { "Read as: the row is this to the column." } else { "Click a label to change what it means." };
    let count = small(format!("{} from {}. {hint}", text::count(table.entries.len(), noun), draft.origin));
    let foot = spread(count, pager(draft.page, PER_PAGE, table.entries.len(), Message::Page));
    panel(column![controls, scroll_both(grid), foot].spacing(GAP)).padding(12).into()
}

fn cell<'a>(content: impl Into<Element<'a, Message>>, width: f32, faulty: bool) -> Element<'a, Message> {
    let style = move |theme: &iced::Theme| match faulty {
        true => container::background(colours(theme).fill(Tone::Bad))
            .color(colours(theme).on_fill(Tone::Bad))
            .border(border::rounded(4)),
        false => container::Style::default(),
    };
    container(content).padding([3, 6]).width(width).clip(true).style(style).into()
}

/// As much as a cell has room for, on one line.
fn brief(words: &str) -> String {
    let mut letters = words.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(16).collect();
    match (letters.next(), letters.next()) {
        (last, None) => start.chars().chain(last).collect(),
        _ => format!("{}…", start.trim_end()),
    }
}

fn verdict(draft: &Draft, ready: bool) -> Element<'_, Message> {
    let (headline, remarks, tone): (_, Vec<String>, _) = match draft.outcome.as_deref() {
        None => (muted("Checking the table…"), Vec::new(), Tone::Plain),
        Some(Outcome::Faulty(faults)) => {
            let words = format!("{}: nothing can be imported yet", text::count(faults.len(), "fault"));
            (toned(strong(words), Tone::Bad), faults.iter().map(ToString::to_string).collect(), Tone::Bad)
        }
        Some(Outcome::Fits { tally, warnings, .. }) => {
            let more = if ready { "" } else { " The campaign has all of this." };
            (strong(format!("{}: {}.{more}", draft.table.kind, tally.summary())), warnings.clone(), Tone::Warn)
        }
    };
    let more = (remarks.len() > MOST_REMARKS).then(|| small(format!("and {} more", remarks.len() - MOST_REMARKS)));
    let list = (!remarks.is_empty()).then(|| {
        let notes = remarks.into_iter().take(MOST_REMARKS).map(|remark| note(remark, tone).padding([4, 10]).into());
        container(scroll(Column::with_children(notes).push(more).spacing(4)).height(Shrink)).max_height(150).width(Fill)
    });
    let label = format!("Import {}", draft.table.kind.key());
    let button = primary(label, Message::Import).on_press_maybe(ready.then_some(Message::Import));
    card(column![spread(headline, button), list].spacing(GAP), false).padding(12).into()
}
