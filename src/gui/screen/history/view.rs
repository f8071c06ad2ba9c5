//! The History screen's layout: the filters over the list, or the hits of a search.

use iced::widget::{column, container, row};
use iced::{Element, Fill, Shrink};

use super::{HITS, History, Message, Mode, Own, SEARCH};
use crate::edition::past::{Found, Hit};
use crate::gui::screen::Place;
use crate::gui::screen::sheet::{Ask, more};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::secret_mark;
use crate::gui::widget::{
    chip, empty, flow, header, input, line, list_row, muted, page, panel, pick, quiet, scroll, serif, small, spread,
    strong, tabs, title, toned,
};
use crate::words::Words;
use crate::world::{EventKind, World};

impl History {
    pub(super) fn page_view<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let search =
            input("Search all names and prose", &self.query, |it| Message::Own(Own::Search(it))).id(SEARCH).width(300);
        let content: Element<'a, Message> = if self.query.trim().is_empty() && self.mode == Mode::Stories {
            self.stories.view(&self.view, world, self.society)
        } else if self.query.trim().is_empty() {
            let timeline =
                (!world.societies.is_empty()).then(|| panel(self.timeline.view(world, self.view.loads)).height(Shrink));
            let fault = self.fault.as_ref().map(|fault| toned(small(fault.to_string()), Tone::Bad));
            let list = column![self.filters(world), fault, scroll(self.passages.view(&self.view, world, Own::Turn))];
            column![timeline, panel(list.spacing(10))].spacing(GUTTER).into()
        } else {
            panel(self.hits(world)).padding(8).into()
        };
        let modes =
            tabs([(Mode::Events, "Events"), (Mode::Stories, "Stories")], self.mode, |it| Message::Own(Own::Show(it)));
        let head =
            header(line(row![title("History"), modes]).spacing(24), line(row![search, self.view.view_as(world)]));
        page(head, column![self.view.banner(world), content].spacing(GAP))
    }

    fn filters<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let tone = |set: bool| if set { Tone::Accent } else { Tone::Plain };
        let societies = [(None, "Every society")]
            .into_iter()
            .chain(world.societies.iter().map(|it| (Some(it.id), it.name.as_str())));
        let persons =
            [(None, "Anybody")].into_iter().chain(self.persons.iter().map(|(id, name)| (Some(*id), name.as_str())));
        let kinds =
            [(None, "Every kind")].into_iter().chain(EventKind::ALL.iter().map(|kind| (Some(*kind), kind.label())));
        let year = |end: usize, name| {
            input(name, &self.years[end], move |it| Message::Own(Own::Year(end, it))).compact().width(84).into()
        };
        let sifted =
            self.society.is_some() || self.person.is_some() || self.kind.is_some() || !self.years.concat().is_empty();
        let controls = [
            pick(societies, Some(self.society), |it| Message::Own(Own::Society(it)))
                .chip(tone(self.society.is_some()))
                .into(),
            pick(persons, Some(self.person), |it| Message::Own(Own::Person(it)))
                .chip(tone(self.person.is_some()))
                .into(),
            pick(kinds, Some(self.kind), |it| Message::Own(Own::Kind(it))).chip(tone(self.kind.is_some())).into(),
            year(0, "From year"),
            year(1, "To year"),
        ];
        let clear = sifted.then(|| quiet("Show all", Message::Own(Own::Clear)).into());
        spread(flow(controls.into_iter().chain(clear)), row![self.view.offer("Add a passage", self.note())]).into()
    }

    fn hits<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let searching =
            self.unsearched().map(|round| muted(format!("Searching back past {}…", world.calendar.years(round))));
        if self.hits.is_empty() && searching.is_none() {
            return empty(
                "Nothing found",
                "Every word must be there. Letter case and accents make no difference.",
                None,
            );
        }
        let one = |hit: &'a Hit| {
            let place = Place::from(hit);
            let reword =
                if let Found::Event(id) = hit.found { self.view.offer("Edit", Ask::Passage(id)) } else { None };
            let words =
                column![strong(hit.title.as_str()), (!hit.excerpt.is_empty()).then(|| serif(hit.excerpt.as_str()))];
            let years = container(muted(world.calendar.years(hit.round))).width(96);
            let cells = row![
                years,
                words.width(Fill),
                secret_mark(&hit.secrecy, world),
                chip(hit.found.key(), Tone::Plain),
                reword
            ]
            .spacing(GAP);
            let leads = self.view.is_gm() || place.has_players_view();
            let open = Message::Go(place);
            list_row(cells, false, open.clone()).on_press_maybe(leads.then_some(open)).into()
        };
        let older = self.hits.len() > (self.page + 1) * HITS;
        scroll(
            column(self.hits.iter().skip(self.page * HITS).take(HITS).map(one))
                .push(searching)
                .push(more(self.page, older, Own::Page))
                .spacing(2),
        )
        .into()
    }
}
