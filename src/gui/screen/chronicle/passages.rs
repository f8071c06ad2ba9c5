//! The list beside the editor: a chapter's passages as they are told, or those of any round that nobody has written.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::chapter::{Chapter, List, Message, SELECTED};
use crate::chronicle::Passage;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::mark;
use crate::gui::widget::{
    body, caps, chip_button, empty, line, list_row, muted, pager, pick, quiet, scroll, small, strong, tabs,
};
use crate::world::{EventId, Prominence, Round, World, text};

const PARTS: [(Prominence, &str); 3] =
    [(Prominence::Leading, "Told in full"), (Prominence::Elsewhere, "Elsewhere"), (Prominence::Omitted, "Omitted")];
const PER_PAGE: usize = 40;

/// From the top of the list down.
pub fn listed(chapter: &Chapter) -> impl Iterator<Item = &Passage> {
    PARTS.into_iter().flat_map(|(part, _)| chapter.passages().iter().filter(move |passage| passage.placed == part))
}

pub fn view(chapter: &Chapter) -> Element<'_, Message> {
    let Some(world) = &chapter.world else { return column![].into() };
    let lists = tabs([(List::Passages, "Chapter"), (List::Unwritten, "Unwritten")], chapter.list, Message::List);
    let list = match chapter.list {
        List::Passages => passages(chapter, world),
        List::Unwritten => unwritten(chapter, world),
    };
    column![container(lists).padding(4), list].spacing(4).into()
}

fn passages<'a>(chapter: &'a Chapter, world: &World) -> Element<'a, Message> {
    let round = chapter.round();
    let rounds =
        (1..=world.today.0).rev().map(Round).map(|round| (round, format!("{round} · {}", world.calendar.years(round))));
    let turn = |sign, to: Round| {
        let exists = (Round::FIRST..=world.today).contains(&to);
        chip_button(sign, Tone::Plain, Message::Select(to, None))
            .on_press_maybe(exists.then_some(Message::Select(to, None)))
    };
    let picker = pick(rounds, Some(round), |round| Message::Select(round, None)).width(Fill);
    let turner = line(row![turn("‹", round - 1), picker, turn("›", round + 1)]).spacing(4).padding([0, 4]);

    let title = chapter.outline.as_ref().map(|outline| &outline.title).filter(|_| chapter.written_title.is_empty());
    let head = column![strong(title.unwrap_or(&chapter.written_title)), small("Title, opening and age")];
    let mut rows = column![entry(chapter, round, None, head)].spacing(1);
    let mut part = None;
    for passage in listed(chapter) {
        if part.replace(passage.placed) != Some(passage.placed) {
            rows = rows.extend(PARTS.iter().filter(|part| part.0 == passage.placed).map(|part| label_of(part.1)));
        }
        let written = passage.prose.trim().lines().next().map(|words| small(text::shortened(words, 26)));
        rows = rows.push(entry(
            chapter,
            round,
            Some(passage.event),
            column![body(&passage.label), written, mark(passage.mark.clone())],
        ));
    }
    if part.is_none() && chapter.outline.is_some() {
        rows = rows.push(
            container(muted("Nothing has happened in these years yet. What you accept in the round is told here."))
                .padding(8),
        );
    }
    column![turner, scroll(rows), container(quiet("+ Add a passage", Message::Add)).padding(3)].spacing(GAP).into()
}

fn unwritten<'a>(chapter: &'a Chapter, world: &World) -> Element<'a, Message> {
    let Some(all) = &chapter.unwritten else { return container(muted("Looking…")).padding(8).into() };
    if all.is_empty() {
        return empty("All written", "Every leading event has words of your own.", None);
    }
    let page = chapter.unwritten_page.min((all.len() - 1) / PER_PAGE);
    let mut rows = Column::new().spacing(1);
    let mut round = None;
    for passage in all.iter().skip(page * PER_PAGE).take(PER_PAGE) {
        if round.replace(passage.round) != Some(passage.round) {
            rows = rows.push(label_of(&format!("Round {} · {}", passage.round, world.calendar.years(passage.round))));
        }
        rows = rows.push(entry(chapter, passage.round, Some(passage.event), column![body(&passage.label)]));
    }
    let advice = container(small("Leading events that are still in the templates’ words.")).padding([0, 8]);
    column![advice, scroll(rows), pager(page, PER_PAGE, all.len(), Message::UnwrittenPage)].spacing(4).into()
}

fn label_of<'a>(part: &str) -> Element<'a, Message> {
    container(caps(part)).padding(iced::padding::left(8).top(10).bottom(2)).into()
}

fn entry<'a>(
    chapter: &Chapter,
    round: Round,
    event: Option<EventId>,
    face: Column<'a, Message>,
) -> Element<'a, Message> {
    let selected = chapter.event.as_ref().map(|event| event.id) == event;
    let entry = container(list_row(face, selected, Message::Select(round, event)));
    if selected { entry.id(SELECTED).into() } else { entry.into() }
}
