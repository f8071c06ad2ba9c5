//! The History screen: the timeline, the list of what happened, the long stories, and search.

mod stories;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

use iced::Element;
use iced::widget::space;
use stories::Stories;
use timeline::Timeline;

use super::sheet::{self as shared, Ask, Passages, SheetView};
use super::{Action, Place, SharedScreen, Shortcut};
use crate::campaign::{Result, Revision};
use crate::chronicle::{Sentences, Theme};
use crate::edition::Edition;
use crate::edition::past::{EventFilter, Hit};
use crate::world::{EventKind, Person, PersonId, Refusal, Round, SocietyId, Subject, World, reading};

const SEARCH: &str = "history search";
const HITS: usize = 25;
/// The unwritten events that are told between one painting and the next.
const TOLD_AT_ONCE: usize = 60;

#[derive(Default)]
pub struct History {
    view: SheetView,
    mode: Mode,
    stories: Stories,
    society: Option<SocietyId>,
    person: Option<PersonId>,
    kind: Option<EventKind>,
    /// The first and last year, as typed.
    years: [String; 2],
    /// What is wrong with them.
    fault: Option<Refusal>,
    /// The living, and once a society is chosen, its dead too.
    persons: Vec<(PersonId, String)>,
    passages: Passages,
    timeline: Timeline,
    query: String,
    /// Up to the page in view, and one more if there are more.
    hits: Vec<Hit>,
    /// While a search is on view.
    sentences: Option<(Revision, Sentences)>,
    /// The search of them is to go on, and has been asked to.
    is_reading_on: bool,
    page: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Events,
    Stories,
}

#[derive(Clone, Debug)]
pub enum Own {
    Show(Mode),
    Theme(Option<Theme>),
    /// A story, by its place in the list.
    Open(usize),
    Society(Option<SocietyId>),
    Person(Option<PersonId>),
    Kind(Option<EventKind>),
    Year(usize, String),
    /// One society's round, from the timeline.
    Spot(SocietyId, Round),
    Clear,
    Search(String),
    ReadOn,
    Turn(usize),
    Page(usize),
    Timeline(timeline::Move),
}

type Message = shared::Message<Own>;

impl History {
    fn filter(&mut self, world: &World) -> EventFilter {
        self.fault = None;
        let mut rounds = [Round::FIRST, world.today];
        for (end, typed) in self.years.iter().enumerate().filter(|(_, typed)| !typed.trim().is_empty()) {
            match reading::year(typed, &world.calendar) {
                Ok(year) => rounds[end] = world.calendar.round_of(year).unwrap_or(Round(0)),
                Err(fault) => self.fault = Some(fault),
            }
        }
        EventFilter { society: self.society, person: self.person, kind: self.kind, rounds: rounds[0]..=rounds[1] }
    }

    fn wanted(&self) -> usize {
        (self.page + 1) * HITS + 1
    }

    fn search(&mut self, edition: &Edition) -> Result<()> {
        let wanted = self.wanted();
        self.hits = edition.search(&self.query, wanted)?;
        self.sentences.take_if(|(revision, _)| *revision != edition.revision());
        let (_, sentences) = self.sentences.get_or_insert_with(|| (edition.revision(), Sentences::new(edition)));
        sentences.add_to(&mut self.hits, &self.query, wanted);
        if self.hits.len() < wanted {
            sentences.read_on(edition, TOLD_AT_ONCE)?;
            sentences.add_to(&mut self.hits, &self.query, wanted);
        }
        Ok(())
    }

    /// The round that the search has got to, until it has filled the page or reached the first.
    fn unsearched(&self) -> Option<Round> {
        self.sentences.as_ref()?.1.unread().filter(|_| self.hits.len() < self.wanted())
    }

    fn clear(&mut self) {
        (self.society, self.person, self.kind, self.years, self.query, self.stories.theme) = Default::default();
    }

    fn note(&self) -> Ask {
        Ask::Note(self.person.map(Subject::from).or(self.society.map(Subject::from)))
    }
}

impl SharedScreen for History {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        None
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        let Place::Search(words) = place else { return Action::none() };
        self.query = words.clone();
        self.page = 0;
        Action::focus(SEARCH)
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        let world = self.view.load(edition)?;
        if !self.query.trim().is_empty() {
            return self.search(edition);
        }
        self.sentences = None;
        self.society = self.society.filter(|id| world.society(*id).is_some());
        if self.mode == Mode::Stories {
            self.stories.load(edition, self.society);
            return Ok(());
        }
        let living = world.persons.iter().rev().filter(|it| self.society.is_none() || it.society == self.society);
        let mut persons = self.society.map(|id| edition.natives(id)).transpose()?.unwrap_or_default();
        persons.retain(|it| world.person(it.id).is_none());
        persons.extend(living.map(|it| it.record.clone()));
        let chosen = self.person.map(|id| edition.person(id, world.round)).transpose()?.flatten();
        self.person = chosen.as_ref().map(|it| it.id);
        let missing = chosen.filter(|chosen| persons.iter().all(|it| it.id != chosen.id));
        persons.extend(missing.map(|it| it.record));
        let name = |it: Person| match it.died {
            Some(year) => (it.id, format!("{} (died {})", it.name, world.calendar.year(year))),
            None => (it.id, world.person(it.id).map_or(it.name, |sheet| sheet.name.clone())),
        };
        self.persons = persons.into_iter().rev().map(name).collect();
        let filter = self.filter(&world);
        self.timeline.load(edition, &world, self.kind)?;
        self.passages.load(edition, filter)
    }

    fn loaded(&mut self) -> Action<Message> {
        if self.unsearched().is_none() || std::mem::replace(&mut self.is_reading_on, true) {
            return Action::none();
        }
        Action::task(iced::Task::done(Message::Own(Own::ReadOn)))
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        let Message::Own(own) = message else { return self.view.update(message) };
        match own {
            Own::Show(mode) => {
                self.mode = mode;
                self.query = String::new();
            }
            Own::Theme(theme) => {
                self.stories.theme = theme;
                self.stories.open = 0;
            }
            Own::Open(place) => {
                self.stories.open = place;
                return Action::reveal(stories::SELECTED);
            }
            Own::Society(society) => {
                self.society = society;
                self.stories.open = 0;
            }
            Own::Person(person) => self.person = person,
            Own::Kind(kind) => self.kind = kind,
            Own::Year(end, typed) => self.years[end] = typed,
            Own::Spot(society, round) => {
                let Some(calendar) = self.view.world.as_ref().map(|world| &world.calendar) else {
                    return Action::none();
                };
                self.years = [calendar.first_year(round), calendar.last_year(round)].map(|year| calendar.year(year));
                self.society = Some(society);
                self.person = None;
            }
            Own::Clear => self.clear(),
            Own::Search(query) => {
                self.query = query;
                self.page = 0;
            }
            Own::ReadOn => self.is_reading_on = false,
            Own::Turn(page) => self.passages.page = page,
            Own::Page(page) => self.page = page,
            Own::Timeline(step) => self.timeline.update(step),
        }
        Action::reload()
    }

    fn view(&self) -> Element<'_, Message> {
        self.view.world.as_deref().map_or_else(|| space().into(), |world| self.page_view(world))
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.view.dialog()
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let note = self.view.is_gm().then(|| Shortcut::new("n", "Add a passage", Message::Ask(self.note())));
        let keys = [
            Shortcut::new("/", "Search", Message::Go(Place::Search(self.query.clone()))),
            Shortcut::new("Escape", "Clear the search and the filters", Message::Own(Own::Clear)),
        ];
        let (other, label) = match self.mode {
            Mode::Events => (Mode::Stories, "The long stories"),
            Mode::Stories => (Mode::Events, "The events"),
        };
        let steps =
            [("Up", "Previous story", -1), ("Down", "Next story", 1)].into_iter().filter(|_| other == Mode::Events);
        let steps =
            steps.filter_map(|(key, label, by)| Some(Shortcut::new(key, label, Message::Own(self.stories.step(by)?))));
        keys.into_iter()
            .chain(note)
            .chain([Shortcut::new("s", label, Message::Own(Own::Show(other)))])
            .chain(steps)
            .collect()
    }
}
