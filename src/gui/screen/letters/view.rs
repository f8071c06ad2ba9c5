//! The players on the left, and on the right the chosen one's loose ends and letter.

use iced::widget::{column, container, row};
use iced::{Element, Fill, Shrink};

use super::{Draft, Letters, Message};
use crate::edition::letters::LooseEnds;
use crate::gui::screen::{Place, Tab};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::widget::{
    caps, chip, chip_button, empty, flow, header, heading, input, labelled, line, link, list_row, muted, note, page,
    panel, path_input, primary, progress, quiet, scroll, secondary, serif, small, spread, stepper, strong, tabs, title,
};
use crate::press::Paper;
use crate::publish::{Format, Written};
use crate::words::Words;
use crate::world::{Event, PlayerId, Round, World, text};

impl Letters {
    pub(super) fn page<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let shown = format!("Round {} · {}", world.round, world.years());
        let rounds = stepper(shown, world.round.0, 1..=world.today.0, |round| Message::Round(Round(round)));
        let Some(reader) = self.reader else {
            let add = primary("Add a player", Message::Go(Tab::Campaign.into())).into();
            let advice = "A letter tells a player what came of their orders.";
            return page(
                header(title("Letters"), row![]),
                panel(empty("There is nobody to write to", advice, Some(add))),
            );
        };
        let players = column(self.ends.iter().map(|(player, ends)| self.player_row(world, *player, ends))).spacing(2);
        let side = column![scroll(players).height(Fill), self.sending()].spacing(GAP);
        page(
            header(title("Letters"), rounds),
            row![panel(side).width(330), panel(self.reading(world, reader))].spacing(GUTTER),
        )
    }

    fn player_row<'a>(&self, world: &'a World, player: PlayerId, ends: &LooseEnds) -> Element<'a, Message> {
        let mut chips: Vec<Element<'a, Message>> =
            ends.lists().map(|(words, orders)| chip(format!("{} {words}", orders.len()), Tone::Warn).into()).collect();
        if chips.is_empty() && ends.orders > 0 {
            chips.push(chip("all answered", Tone::Good).into());
        }
        let is_current = |it: &Draft| self.wanted.is_some_and(|now| *it == Draft { player, ..now });
        chips.extend(self.copied.iter().any(is_current).then(|| chip("copied", Tone::Plain).into()));
        let name = strong(world.player(player).map_or("", |it| it.name.as_str()));
        let orders = small(if ends.orders == 0 { "no orders".into() } else { text::count(ends.orders, "order") });
        let content = column![spread(name, orders), (!chips.is_empty()).then(|| flow(chips))].spacing(4);
        list_row(content, self.reader == Some(player), Message::Reader(player)).into()
    }

    fn sending(&self) -> Element<'_, Message> {
        let formats = tabs(Format::FOR_TEXTS.iter().map(|it| (*it, it.label())), self.format, Message::Format);
        let papers = tabs(Paper::ALL.iter().map(|it| (*it, it.label())), self.paper, Message::Paper);
        let folder = path_input(input("Beside the campaign", &self.folder, Message::Folder), Message::Browse);
        let button: Element<'_, Message> = match &self.progress {
            Some(work) => progress("Writing…", work, Message::Cancel),
            None if self.replaces => primary("Replace every letter  Ctrl Enter", Message::Write).into(),
            None => primary("Write every letter  Ctrl Enter", Message::Write).into(),
        };
        let opened = self.written.first().and_then(|file| file.path.parent()).map(|folder| {
            spread(
                small(format!("Wrote {}.", text::count(self.written.len(), "file"))),
                quiet("Open the folder", Message::Open(folder.into())),
            )
        });
        let warnings = Written::all_warnings(&self.written).into_iter().map(|it| note(it, Tone::Warn).into());
        let warning = container(scroll(column(warnings).spacing(4)).height(Shrink)).max_height(160);
        column![
            labelled("As", formats),
            (self.format == Format::Pdf).then_some(papers),
            labelled("Folder", folder),
            button,
            opened,
            warning
        ]
        .spacing(GAP)
        .into()
    }

    fn reading<'a>(&'a self, world: &'a World, reader: PlayerId) -> Element<'a, Message> {
        let name = world.player(reader).map_or("", |it| it.name.as_str());
        let at = self.ends.iter().position(|(player, _)| *player == reader);
        let file =
            at.and_then(|at| self.written.get(at)).map(|file| link("Open the file", Message::Open(file.path.clone())));
        let head = spread(heading(format!("To {name}")), line(row![file, secondary("Copy as text  C", Message::Copy)]));
        let order =
            |order: &Event| chip_button(world.headline(order), Tone::Warn, Message::Go(Place::Event(order.id))).into();
        let list =
            |(words, orders): (&str, &[Event])| flow([caps(words).into()].into_iter().chain(orders.iter().map(order)));
        let ends = column(at.into_iter().flat_map(|at| self.ends[at].1.lists()).map(list)).spacing(6);
        let letter: Element<'a, Message> = match self.letter() {
            None => muted("Writing…").into(),
            Some(Ok(letter)) => container(serif(letter.text.as_str())).max_width(720).into(),
            Some(Err(cause)) => note(cause.as_str(), Tone::Bad).into(),
        };
        let private = small(format!("It may hold secrets, so send it to {name} alone."));
        let warning = self.letter().and_then(|it| it.as_ref().ok()?.warning.as_ref()).map(|it| note(it, Tone::Warn));
        column![column![head, private], ends, warning, scroll(letter).width(Fill)].spacing(GAP).into()
    }
}
