//! The preview's grid: a page of the table's cells under their meanings. A click on a cell opens it to be mended.

use iced::widget::text::Wrapping;
use iced::widget::{Row, button, column, container, row};
use iced::{Element, Fill, Theme, border};

use super::{Draft, Message};
use crate::gui::theme::{GAP, Tone, colours};
use crate::gui::widget::{
    body, line, muted, pager, panel, pick, pick_word, scroll_both, small, spread, strong, tabs, tip,
};
use crate::import::{Direction, FieldColumn, Kind, Meaning, Place};
use crate::words::Words;
use crate::world::text;

pub const PER_PAGE: usize = 25;
const CELL: f32 = 136.0;
const MARGIN: f32 = 48.0;

pub fn view(draft: &Draft) -> Element<'_, Message> {
    let table = &draft.table;
    let grids = &draft.source.grids;
    let sheets = grids.iter().map(|grid| grid.name.as_str()).enumerate();
    let controls = spread(
        tabs(Kind::ALL.iter().map(|kind| (*kind, kind.label())), table.kind, Message::Kind),
        line(row![
            (grids.len() > 1).then(|| pick(sheets, Some(table.sheet), Message::Sheet).width(160)),
            pick_word(table.direction, Message::Direction).width(160),
        ]),
    );
    let heads = table.columns.iter().enumerate().map(|(at, head)| {
        let place = table.place(None, Some(head));
        let own = FieldColumn::headed(&head.heading, table.kind).filter(|it| !draft.meanings.contains(it));
        let choices = own.chain(draft.meanings.iter().cloned()).map(|meaning| (meaning.clone(), meaning.to_string()));
        let tone = if matches!(head.meaning, Meaning::Extra | Meaning::Skipped) { Tone::Warn } else { Tone::Good };
        let meaning = (!table.matrix)
            .then(|| pick(choices, Some(head.meaning.clone()), move |it| Message::Assign(at, it)).chip(tone));
        let words = column![small(place.to_string()), strong(brief(&head.heading)).wrapping(Wrapping::None)];
        // In a matrix a heading is a society's name. Elsewhere its meaning is chosen below it.
        let words = cell(words.spacing(3), CELL, mark(draft, place), table.matrix.then_some(Message::Open(place)));
        column![words, container(meaning).padding([0, 6]).width(CELL).clip(true)].into()
    });
    let entries = table.entries.iter().skip(draft.page * PER_PAGE).take(PER_PAGE).map(|entry| {
        let place = table.place(Some(entry), None);
        let is_out = table.is_left_out(place);
        let cells = table.columns.iter().zip(&entry.cells).map(|(head, words)| {
            let place = table.place(Some(entry), Some(head));
            let words =
                if is_out || head.meaning == Meaning::Skipped { muted(brief(words)) } else { body(brief(words)) };
            cell(words.wrapping(Wrapping::None), CELL, mark(draft, place), Some(Message::Open(place)))
        });
        let (label, toggle, says) = match is_out {
            true => ("out".into(), Message::TakeIn(place), format!("{place} is left out. Click to take it in.")),
            false => (
                place.label(),
                Message::LeaveOut(vec![place]),
                format!("Click to leave out this {}.", noun(table.direction)),
            ),
        };
        let label = small(label).line_height(iced::Pixels(20.0)).wrapping(Wrapping::None);
        row![tip(cell(label, MARGIN, mark(draft, place), Some(toggle)), says)].extend(cells).into()
    });
    let grid = column![row![cell(Row::new(), MARGIN, None, None)].extend(heads).padding([4, 0])].extend(entries);
    let hint = match table.matrix {
        true => "Read as: the row is this to the column. Click a cell to mend it.",
        false => "Click a label to change what it means, or a cell to mend it.",
    };
    let count =
        small(format!("{} from {}. {hint}", text::count(table.entries.len(), noun(table.direction)), draft.origin));
    let foot = spread(count, pager(draft.page, PER_PAGE, table.entries.len(), Message::Page));
    panel(column![controls, scroll_both(grid), foot].spacing(GAP)).padding(12).into()
}

/// What an entry is in the file.
pub fn noun(direction: Direction) -> &'static str {
    if direction == Direction::Rows { "row" } else { "column" }
}

fn mark(draft: &Draft, place: Place) -> Option<Tone> {
    let outcome = draft.outcome.as_deref();
    if outcome.is_some_and(|outcome| outcome.faulty.contains(&place)) {
        Some(Tone::Bad)
    } else if outcome.is_some_and(|outcome| outcome.doubtful.contains(&place)) {
        Some(Tone::Warn)
    } else {
        draft.table.is_mended(place).then_some(Tone::Good)
    }
}

fn cell<'a>(
    content: impl Into<Element<'a, Message>>,
    width: f32,
    mark: Option<Tone>,
    press: Option<Message>,
) -> Element<'a, Message> {
    let style = move |theme: &Theme, status| {
        let c = colours(theme);
        let hovered = (status == button::Status::Hovered).then_some(c.hovered);
        button::Style {
            background: mark.map(|tone| c.fill(tone)).or(hovered).map(Into::into),
            text_color: mark.map_or(c.ink, |tone| c.on_fill(tone)),
            border: border::rounded(4),
            ..button::Style::default()
        }
    };
    let content = container(content).width(Fill).clip(true);
    button(content).padding([3, 6]).width(width).on_press_maybe(press).style(style).into()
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
