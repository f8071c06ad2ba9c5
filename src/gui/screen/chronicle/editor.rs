//! The editor of a chapter's head, or of one passage.

use iced::Element;
use iced::widget::{Column, column, row};

use super::chapter::{Chapter, Message, WORDS};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::fact_secrecy_picker;
use crate::gui::widget::{
    caps, flow, heading, italic, line, link, note, quiet, scroll, secondary, section, small, spread, tabs,
};
use crate::words::Words;
use crate::world::{Event, Prominence, World};

pub fn view(chapter: &Chapter) -> Element<'_, Message> {
    let Some(world) = &chapter.world else { return column![].into() };
    let form = match &chapter.event {
        Some(event) => passage(chapter, event, world),
        None => head(chapter, world),
    };
    let fault = chapter.fault.as_ref().map(|fault| note(fault, Tone::Bad));
    scroll(column![fault, form.spacing(GUTTER)].spacing(GUTTER)).into()
}

fn head<'a>(chapter: &'a Chapter, world: &World) -> Column<'a, Message> {
    let round = chapter.round();
    let default = chapter.outline.as_ref().map_or("", |outline| &outline.title);
    let ages = chapter.ages.iter().map(|age| {
        let name = format!("{}, from {}", age.name, world.calendar.year(world.calendar.first_year(age.first_round)));
        Element::from(link(name, Message::Select(age.first_round, None)))
    });
    let age = column![chapter.age.view("Name an age that begins here", Message::Age).serif()].extend(ages);
    column![
        column![caps(format!("Round {round} · {}", world.calendar.years(round))), heading("The head of the chapter")],
        section("Title", chapter.title.view(default, Message::Title).serif()),
        words(chapter, "Opening", "Set the scene for these years"),
        section("Ages", age.spacing(GAP)),
        small("Every player reads the title, the opening and the names of the ages."),
        small("Until you name one, a long history is divided for you. Those ages are under History, Stories."),
    ]
}

fn passage<'a>(chapter: &'a Chapter, event: &'a Event, world: &World) -> Column<'a, Message> {
    let label = chapter.passage().map_or_else(|| world.headline(event), |passage| passage.label.clone());
    let about = flow([
        fact_secrecy_picker(event, world, Message::Secrecy),
        quiet("Go to the event", Message::Visit(event.id)).into(),
    ]);
    let places = tabs(Prominence::ALL.iter().map(|&place| (place, place.label())), event.prominence, Message::Place);
    let shift = |label, other: Option<_>| secondary(label, Message::Write).on_press_maybe(other.map(Message::Swap));
    let [earlier, later] = chapter.neighbours();
    let order = earlier.or(later).map(|_| line(row![shift("Earlier", earlier), shift("Later", later)]));
    let cover = (world.who_knows(event).is_secret(event.round) || !chapter.cover.text().is_empty()).then(|| {
        section(
            "Cover story",
            chapter.cover.view("What those outside the secret are told, if anything", Message::Cover),
        )
    });
    let is_cover = event
        .covers
        .map(|_| note("This is the cover story of a secret. Players read it as any other note.", Tone::Plain));
    column![
        column![caps(format!("Round {} · {}", event.round, world.calendar.years(event.round))), heading(label), about]
            .spacing(4),
        is_cover,
        words(chapter, "In the chronicle", "Tell it in your own words"),
        cover,
        section("Its place", column![places, order].spacing(GAP)),
        section("Title", chapter.title.view("A few words to know it by", Message::Title).serif()),
    ]
}

/// The editor, and under it what is printed while it is empty.
fn words<'a>(chapter: &'a Chapter, label: &str, invitation: &'a str) -> Column<'a, Message> {
    let advice: Element<'a, Message> = match chapter.wording() {
        wording if !wording.is_empty() && chapter.prose.text().trim().is_empty() => {
            let lead = spread(small("The book now says:"), quiet("Start from this", Message::AdoptWording));
            column![lead, italic(wording)].spacing(2).into()
        }
        _ => small("*Italics*, **bold**, and an empty line between paragraphs.").into(),
    };
    section(label, column![chapter.prose.view(invitation, Message::Prose).id(WORDS), advice].spacing(6))
}
