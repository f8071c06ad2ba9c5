//! The Backups screen's picture: the list, and what the chosen backup holds.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Backups, Inside, Message};
use crate::campaign::safety::{Backup, Glance, Occasion};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::named;
use crate::gui::widget::{
    chip, empty, flow, header, heading, line, list_row, muted, note, page, panel, primary, rule, scroll, secondary,
    section, serif, small, spread, strong, title,
};
use crate::world::{Round, text};

pub const SELECTED: &str = "selected backup";

pub fn screen(state: &Backups) -> Element<'_, Message> {
    let buttons = line(row![
        secondary("Check the file", Message::Check),
        secondary("Save a copy…", Message::OpenCopy(None)),
        secondary("Back up now", Message::Take),
    ]);
    let content: Element<_> = match state.place().map(|at| &state.list[at]) {
        Some((backup, glance)) => row![list(state), detail(state, backup, glance.as_ref())].spacing(GUTTER).into(),
        None => {
            let advice = "Annals takes one when you open a campaign that has changed, and at the close of each round.";
            panel(empty("No backups yet", advice, Some(primary("Take one now", Message::Take).into()))).into()
        }
    };
    // Those from before a move stay where they were taken.
    let folder = state.place().and_then(|at| state.list[at].0.path.parent()).unwrap_or(&state.folder);
    let place = small(format!("Kept in {}. Old automatic ones are thinned out; the rest stay.", folder.display()));
    page(header(title("Backups"), buttons), column![content, place].spacing(GAP))
}

/// When it was taken, why, and how far play had come.
pub fn summary<'a, M: 'a>(backup: &Backup, glance: Option<&Glance>) -> Element<'a, M> {
    let round = glance
        .map_or_else(|| chip("Unreadable", Tone::Bad), |glance| chip(format!("Round {}", glance.round), Tone::Plain));
    let kept = !backup.occasion.is_automatic();
    let why = small(match glance.filter(|_| backup.occasion == Occasion::Round) {
        Some(glance) => format!("After round {} was closed", glance.round - 1),
        None => format!("{}{}", backup.occasion, if kept { " · kept" } else { "" }),
    });
    spread(column![strong(backup.when()), why, backup.source().map(|it| small(text::capitalised(&it)))], round).into()
}

fn list(state: &Backups) -> Element<'_, Message> {
    let rows = state.list.iter().enumerate().map(|(at, (backup, glance))| {
        let selected = state.selected.as_ref() == Some(backup);
        let entry = container(list_row(summary(backup, glance.as_ref()), selected, Message::Select(at)));
        if selected { entry.id(SELECTED) } else { entry }.into()
    });
    panel(scroll(column(rows).spacing(2))).padding(8).width(290).into()
}

fn detail<'a>(state: &'a Backups, backup: &Backup, glance: Option<&Glance>) -> Element<'a, Message> {
    let inside = match &state.inside {
        Some(Ok(inside)) => inside,
        Some(Err(cause)) => return panel(note(cause, Tone::Bad)).into(),
        None => return panel(muted("Reading the backup…")).into(),
    };
    let world = &inside.world;
    let behind = match state.today.unwrap_or(world.round).0 - world.round.0 {
        0 => "the round in play".into(),
        rounds @ 1.. => format!("{} ago", text::count(rounds as usize, "round")),
        rounds => format!("{} ahead", text::count(rounds.unsigned_abs() as usize, "round")),
    };
    let Round(round) = world.round;
    let step = glance.and_then(|glance| glance.last_step.as_ref());
    let head = column![
        heading(format!("{}, round {round}", world.title)),
        muted(format!("{} · {} phase · {behind}", world.years(), world.phase)),
        step.map(|step| muted(format!("Last step: {step}"))),
    ];
    let foot = spread(
        small("A restore keeps what you have now, as a backup and as a step to undo."),
        line(row![
            secondary("Save as a campaign…", Message::OpenCopy(Some(backup.clone()))),
            primary("Restore", Message::Restore)
        ]),
    );
    panel(column![head.spacing(2), rule(), scroll(contents(inside)).height(Fill), rule(), foot].spacing(12)).into()
}

fn contents(Inside { world, events }: &Inside) -> Element<'_, Message> {
    let societies = world.living().take(60).map(|society| container(named(society)).padding([0, 4]).into());
    let living = world.living().count();
    let label = format!(
        "{living} {} · {}",
        if living == 1 { "society" } else { "societies" },
        text::count(world.persons.len(), "person")
    );
    let lines = events.iter().map(|(years, words, secret)| {
        row![muted(years).width(110), column![serif(words), secret.as_ref().map(|mark| chip(mark, Tone::Secret))]]
            .spacing(GAP)
            .into()
    });
    let latest = (!events.is_empty()).then(|| section("The last that happened", column(lines).spacing(6)));
    column![section(label, flow(societies)), latest].spacing(18).into()
}
