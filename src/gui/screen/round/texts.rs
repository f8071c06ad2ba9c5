//! The words of the event in hand, which save themselves.

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::{Message, run};
use crate::campaign::Command;
use crate::campaign::play::Command as Play;
use crate::campaign::telling::{Command as Telling, Text};
use crate::gui::screen::sheet::event_fields;
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::GAP;
use crate::gui::widget::{self, Field, Prose, heading, input, labelled, line, popover, quiet, section, small};
use crate::world::{Benefit, Change, Detail, Event, EventKind, World, reading};

pub const PROSE: &str = "round-prose";

/// Letters to a line of the editor at its narrowest.
const LINE: usize = 48;

#[derive(Default)]
pub struct Texts {
    /// As it was last read.
    event: Option<Event>,
    title: Field,
    year: String,
    prose: Prose,
    cover: Prose,
    incidentals: Vec<Field>,
    /// For each change, the name that it gives, if any.
    names: Vec<Field>,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Title(String),
    Year(String),
    SetYear,
    Prose(widget::Edit),
    /// Puts what the chronicle would say in the editor, to be reworded.
    Adopt(String),
    Cover(widget::Edit),
    Incidental(usize, String),
    Name(usize, String),
}

fn name_in(change: &mut Change) -> Option<&mut String> {
    match change {
        Change::Split { name, .. }
        | Change::Town { name, .. }
        | Change::Faith { name, .. }
        | Change::Asset { benefit: Benefit { name, .. }, .. }
        | Change::Formation { name, strength: Some(_), .. }
        | Change::Detail { detail: Detail::Name(name) | Detail::Agency(name), .. } => Some(name),
        _ => None,
    }
}

impl Texts {
    pub fn load(&mut self, world: &World, event: Option<&Event>, cover: &str) {
        let Some(event) = event else { return *self = Self::default() };
        if self.event.as_ref().is_none_or(|old| (old.id, old.year) != (event.id, event.year)) {
            self.year = event.year.map(|year| world.calendar.year(year)).unwrap_or_default();
        }
        self.title.load(event.id, &event.title);
        self.prose.load(event.id, &event.prose);
        self.cover.load(event.id, cover);
        self.incidentals.resize_with(event.incidentals.len(), Field::default);
        self.incidentals.iter_mut().zip(&event.incidentals).for_each(|(field, line)| field.load(event.id, line));
        self.names.resize_with(event.consequences.len(), Field::default);
        for (field, mut change) in self.names.iter_mut().zip(event.changes().cloned()) {
            field.load(event.id, name_in(&mut change).map_or("", |name| name));
        }
        self.event = Some(event.clone());
    }

    pub fn update(&mut self, edit: Edit, world: &World) -> Action<Message> {
        match edit {
            Edit::Title(typed) => self.title.update(typed),
            Edit::Year(typed) => self.year = typed,
            Edit::Prose(edit) => self.prose.update(edit),
            Edit::Adopt(told) => {
                self.prose.set(&told);
                return Action::focus(PROSE);
            }
            Edit::Cover(edit) => {
                self.cover.update(edit);
                // It comes last, and so is often half out of view.
                return Action::task(widget::reveal(None));
            }
            Edit::Incidental(index, typed) => self.incidentals.get_mut(index).map_or((), |field| field.update(typed)),
            Edit::Name(index, typed) => self.names.get_mut(index).map_or((), |field| field.update(typed)),
            Edit::SetYear => {
                let year = Some(self.year.trim())
                    .filter(|typed| !typed.is_empty())
                    .map(|typed| reading::year(typed, &world.calendar));
                return match (year.transpose(), &self.event) {
                    (Ok(year), Some(event)) => Action::run(Telling::SetYear(event.id, year)),
                    (Err(refusal), _) => Action::refuse(refusal),
                    _ => Action::none(),
                };
            }
        }
        Action::none()
    }

    pub fn drafts(&self) -> Vec<Command> {
        let Some(event) = &self.event else { return Vec::new() };
        let id = event.id;
        let texts = [
            (Text::Title(id), self.title.draft()),
            (Text::Prose(id), self.prose.draft()),
            (Text::Cover(id), self.cover.draft()),
        ];
        let mut drafts: Vec<Command> =
            texts.into_iter().filter_map(|(text, typed)| Some(Telling::Write(text, typed?).into())).collect();
        if self.incidentals.iter().any(|field| field.draft().is_some()) {
            drafts.push(
                Telling::SetIncidentals(id, self.incidentals.iter().map(|field| field.text().into()).collect()).into(),
            );
        }
        let mut changes = event.consequences.clone();
        for (field, change) in self.names.iter().zip(changes.iter_mut().map(|it| &mut it.change)) {
            if let (Some(typed), Some(name)) = (field.draft().filter(|typed| !typed.trim().is_empty()), name_in(change))
            {
                *name = typed;
            }
        }
        drafts.extend((changes != event.consequences).then(|| Play::SetChanges(id, changes).into()));
        drafts
    }

    pub fn survey(&mut self, survey: &mut Survey, world: &World, real_dice: &mut String) {
        let Some(event) = &self.event else { return };
        event_fields(survey, "words", world, event)
            .saving_line("Title", &mut self.title)
            .saving_prose("Passage", &mut self.prose)
            .saving_prose("Cover story", &mut self.cover);
        let year = event.year.map(|year| world.calendar.year(year)).unwrap_or_default();
        let fields = event_fields(survey, "play", world, event)
            .line_over("Year", &mut self.year, &year)
            .line("Real dice", real_dice);
        for (label, list) in [("Incidental", &mut self.incidentals), ("Name in change", &mut self.names)] {
            for (field, number) in list.iter_mut().zip(1..) {
                fields.saving_line(&format!("{label} {number}"), field);
            }
        }
    }

    pub fn name_field(&self, index: usize) -> Option<Element<'_, Message>> {
        name_in(&mut self.event.as_ref()?.changes().nth(index)?.clone())?;
        Some(self.names.get(index)?.view("Name", move |typed| Message::Text(Edit::Name(index, typed))).into())
    }

    pub fn title<'a>(&'a self, world: &World, event: &Event) -> Element<'a, Message> {
        let title = self.title.view("A few words", |typed| Message::Text(Edit::Title(typed))).serif();
        let year = input(&world.years(), &self.year, |typed| Message::Text(Edit::Year(typed)))
            .on_submit(Message::Text(Edit::SetYear));
        let year = line(row![year, quiet("set", Message::Text(Edit::SetYear))]);
        let fields =
            column![labelled("Title", title), labelled("The very year, if it matters", year)].spacing(GAP).width(320);
        popover(widget::flow([heading(world.headline(event)).into(), small("rename").into()]), fields)
    }

    fn passage<'a>(&'a self, told: Option<&'a str>) -> Column<'a, Message> {
        let hint = told.unwrap_or("What happened? Words are optional.");
        let prose = self.prose.view(hint, |edit| Message::Text(Edit::Prose(edit)));
        let adopt = told.filter(|_| self.prose.text().is_empty());
        let adopt = adopt.map(|told| quiet("Start from these words", Message::Text(Edit::Adopt(told.into()))));
        column![prose.id(PROSE).lines(hint.chars().count().div_ceil(LINE).max(3)), adopt]
    }

    /// `told` is what the chronicle says where nobody writes.
    pub fn view<'a>(&'a self, world: &World, event: &Event, told: Option<&'a String>) -> Element<'a, Message> {
        let told = told.map(String::as_str).filter(|told| !told.is_empty());
        // A duel or scene is worded on its own screen, where its record is in view.
        let mut parts = match event.kind() {
            EventKind::Duel | EventKind::Scene => column![widget::serif(told.unwrap_or("Nothing has been told yet."))],
            _ => self
                .passage(told.filter(|_| event.prose.is_empty() && (event.check.is_none() || event.verdict.is_some()))),
        }
        .spacing(6);
        for (index, field) in self.incidentals.iter().enumerate() {
            let mut rest = event.incidentals.clone();
            rest.remove(index.min(rest.len().saturating_sub(1)));
            let edit = field.view("An incidental", move |typed| Message::Text(Edit::Incidental(index, typed))).serif();
            let words = popover(widget::serif(field.text()).width(Fill), column![edit].width(560));
            let another = quiet("another", run(Play::Suggest(event.id, Some(index))));
            parts = parts
                .push(line(row![words, another, quiet("×", run(Telling::SetIncidentals(event.id, rest)))]).spacing(2));
        }
        let cover = (world.who_knows(event).is_secret(world.today) || !self.cover.text().is_empty()).then(|| {
            let cover =
                self.cover.view("What everybody else is told, if anything", |edit| Message::Text(Edit::Cover(edit)));
            section("The cover story", cover.lines(2))
        });
        column![section("In the chronicle", parts), cover].spacing(12).into()
    }
}
