//! The People screen: persons and organisations, the living and the dead.

mod list;
mod sheet;
mod tree;

use iced::Element;
use iced::widget::{column, row, space};

use super::scene::{SheetEditor, SheetMessage};
use super::sheet::{self as shared, Ask, Passages, SheetView};
use super::{Action, Place, SharedScreen, Shortcut, Survey};
use crate::campaign::telling::{self, Text};
use crate::campaign::{Command, Result};
use crate::edition::past::{EventFilter, Family};
use crate::edition::{Edition, Exhibit};
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::view::highest_office;
use crate::gui::widget::{Edit, Prose, empty, header, page, panel, primary, title};
use crate::picture::Rendition;
use crate::world::{
    AttrKey, DatedDetail, HeldField, Office, PersonId, PersonSheet, Round, SocietyId, Subject, Thread, World,
};

#[derive(Default)]
pub struct People {
    view: SheetView,
    list: list::List,
    chosen: Option<PersonId>,
    sheet: Option<PersonSheet>,
    portrait: Option<Exhibit>,
    /// Past ones too.
    offices: Vec<Office>,
    family: Family,
    fields: Vec<HeldField>,
    threads: Vec<Thread>,
    open: Option<AttrKey>,
    pane: Pane,
    passages: Passages,
    scenes: SheetEditor,
    notes: Prose,
    secrets: Vec<DatedDetail>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pane {
    #[default]
    Sheet,
    Family,
    Life,
    Scenes,
    Notes,
}

#[derive(Clone, Debug)]
pub enum Own {
    Choose(PersonId),
    Find(String),
    Home(Option<SocietyId>),
    Dead(bool),
    Page(usize),
    Open(AttrKey),
    Pane(Pane),
    Turn(usize),
    Notes(Edit),
    Scenes(SheetMessage),
}

type Message = shared::Message<Own>;

/// "Doge, aged 71".
pub fn standing(world: &World, sheet: &PersonSheet) -> String {
    let office = highest_office(&sheet.offices);
    let what = office.map_or(sheet.record.kind.to_string(), |office| office.title.clone());
    match sheet.record.age(&world.calendar, world.round) {
        _ if !sheet.alive => format!("{what}, dead"),
        Some(age) => format!("{what}, aged {age}"),
        None => what,
    }
}

/// "401–433", or "since 401".
pub fn tenure(world: &World, office: &Office) -> String {
    match office.last_year.filter(|_| office.last_round <= Some(world.round)) {
        Some(last) => world.calendar.span(office.first_year, last),
        None => format!("since {}", world.calendar.year(office.first_year)),
    }
}

impl People {
    fn adding(&self) -> Ask {
        Ask::NewPerson(self.list.home.or(self.sheet.as_ref().and_then(|sheet| sheet.society)), None)
    }

    fn turns(&self) -> Vec<(Ask, &'static str)> {
        let Some(PersonSheet { id, society, ref record, .. }) = self.sheet else { return Vec::new() };
        vec![
            (Ask::Appoint(id), "Take an office"),
            (Ask::NewPerson(society, Some(id)), "A child is born"),
            (Ask::Rename(id.into()), "Rename"),
            (Ask::Succession(id), "An heir takes over"),
            (Ask::Death(id), if record.died.is_some() { "Change or take back the death" } else { "Death" }),
            (Ask::Remove(id.into()), "Remove from the campaign"),
        ]
    }
}

impl SharedScreen for People {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        self.sheet.as_ref().map(|sheet| Place::Person(sheet.id))
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        match *place {
            Place::Person(id) => {
                self.chosen = Some(id);
                self.view.seek(id.into());
            }
            Place::NewPerson(home) => {
                self.view.round = None;
                self.view.asked = Some(Ask::NewPerson(home, None));
            }
            Place::Heir(id) => {
                self.view.round = None;
                self.chosen = Some(id);
                self.view.asked = Some(Ask::Succession(id));
            }
            _ => {}
        }
        Action::none()
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        let world = self.view.load(edition)?;
        self.list.load(edition, &world)?;
        self.sheet = None;
        for id in self.chosen.into_iter().chain(self.list.first()) {
            if self.sheet.is_none() {
                self.sheet = edition.person(id, world.round)?.filter(|it| it.record.first_round <= world.round);
            }
        }
        let Some(sheet) = &mut self.sheet else { return Ok(()) };
        let id = sheet.id;
        let subject = Subject::from(sheet.id);
        self.chosen.get_or_insert(id);
        sheet.values = edition.course(subject)?.values(world.round);
        self.offices = edition.offices_of(id)?;
        self.offices.retain(|office| office.first_round <= world.round);
        self.view
            .load_ends(edition, self.offices.iter().map(|office| office.ended_by).chain([sheet.record.ended_by]))?;
        self.fields = edition.fields(subject, world.round)?;
        self.secrets = edition.secret_facts(subject)?;
        self.secrets.retain(|fact| fact.first_round <= world.round);
        self.portrait = edition.exhibit(id, world.round, Rendition::Small)?;
        self.family = edition.family(id, world.round)?;
        self.threads = world.threads.iter().filter(|thread| thread.about == Some(subject)).cloned().collect();
        if self.view.is_gm() {
            self.notes.load(id, &sheet.record.notes);
        }
        if self.pane == Pane::Life {
            let filter = EventFilter { person: Some(id), rounds: Round::FIRST..=world.round, ..EventFilter::default() };
            self.passages.load(edition, filter)?;
        }
        self.scenes.load(edition, id, world.round)
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        let Message::Own(own) = message else { return self.view.update(message) };
        let reloads = !matches!(own, Own::Open(_) | Own::Notes(_) | Own::Page(_));
        match own {
            Own::Choose(id) => self.chosen = Some(id),
            Own::Find(words) => {
                self.list.words = words;
                self.list.page = 0;
            }
            Own::Home(home) => {
                self.list.home = home;
                self.list.page = 0;
            }
            Own::Dead(dead) => {
                self.list.dead = dead;
                self.list.page = 0;
            }
            Own::Page(page) => self.list.page = page,
            Own::Open(key) => self.open = Some(key).filter(|key| self.open.as_ref() != Some(key)),
            Own::Pane(pane) => self.pane = pane,
            Own::Turn(page) => self.passages.page = page,
            Own::Notes(edit) => self.notes.update(edit),
            Own::Scenes(message) => return self.scenes.update(message).map(|it| Message::Own(Own::Scenes(it))),
        }
        if reloads { Action::reload() } else { Action::none() }
    }

    fn view(&self) -> Element<'_, Message> {
        let Some(world) = self.view.world.as_deref() else { return space().into() };
        let add = self.view.is_gm().then(|| primary("Add a person", Message::Ask(self.adding())));
        let sheet = match &self.sheet {
            Some(sheet) => self.sheet_view(world, sheet),
            None => empty(
                "Nobody here",
                "Rulers, heroes, saints and organisations can act, hold office and leave heirs.",
                self.view.is_gm().then(|| primary("Add a person", Message::Ask(self.adding())).into()),
            ),
        };
        let left = column![self.list.view(world, self.sheet.as_ref().map(|sheet| sheet.id)), add].spacing(GAP);
        let panels = row![panel(left).padding(8).width(240), panel(sheet)].spacing(GUTTER);
        page(header(title("People"), self.view.controls(world)), column![self.view.banner(world), panels].spacing(GAP))
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.view.dialog()
    }

    fn drafts(&self) -> Vec<Command> {
        let Some(sheet) = self.sheet.as_ref().filter(|_| self.view.is_gm()) else { return Vec::new() };
        let notes = self.notes.draft().map(|text| telling::Command::Write(Text::Notes(sheet.id.into()), text).into());
        notes.into_iter().chain(self.scenes.drafts()).collect()
    }

    fn survey(&mut self, survey: &mut Survey) {
        if let Some(sheet) = &self.sheet {
            let fields = survey.fields(format!("person {}", sheet.id), &sheet.name).at(Place::Person(sheet.id));
            self.scenes.survey(fields.saving_prose("Notes", &mut self.notes));
        }
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut keys = self.view.shortcuts(self.turns());
        for (key, name, by) in [("Down", "The next person", 1), ("Up", "The person before", -1)] {
            let beside = self.sheet.as_ref().and_then(|sheet| self.list.beside(sheet.id, by));
            keys.extend(beside.map(|id| Shortcut::new(key, name, Message::Own(Own::Choose(id)))));
        }
        if self.view.is_gm() {
            keys.push(Shortcut::new("n", "Add a person", Message::Ask(self.adding())));
            keys.extend(
                self.sheet.as_ref().map(|it| Shortcut::new("e", "Edit the sheet", Message::Ask(Ask::Person(it.id)))),
            );
        }
        keys
    }
}
