//! The Import screen's picture: where the table comes from, its cells under their meanings, and what would come of it.

use iced::Element;
use iced::widget::{column, row};

use super::{Import, Message, grid, verdict};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::widget::{
    card, chip, flow, header, heading, input, line, muted, note, page, panel, path_input, rule, scroll, secondary,
    spread, strong, title, unless,
};
use crate::import::{Field, Kind};
use crate::words::Words;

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
        Some(draft) => column![grid::view(draft), verdict::view(draft, state.ready().is_some())].spacing(GUTTER).into(),
        None => guide(),
    };
    let content = column![card(column![source, refusal].spacing(GAP), false).padding(12), rest].spacing(GUTTER);
    let others =
        row![secondary("Import Markdown notes…", Message::OpenNotes), secondary("Export as CSV…", Message::OpenExport)];
    page(header(title("Import"), line(others)), content)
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
