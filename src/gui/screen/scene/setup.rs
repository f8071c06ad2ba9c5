//! Setting a scene up: who is in it, where each of them starts, and what each wants.

use std::sync::Arc;

use iced::widget::{column, row, space};
use iced::{Element, Fill};

use super::{SheetEditor, SheetMessage, action_picker};
use crate::campaign::person::{self, NewPerson};
use crate::campaign::scene::{Command as Do, Entrant, Setup};
use crate::campaign::{Campaign, Command, Result};
use crate::clamp::{Character, Seat};
use crate::gui::screen::{Action, Origin, Place, Shortcut, Survey, Tab};
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::view::secrecy_picker;
use crate::gui::widget::{
    body, caps, chip_button, dialog, header, heading, input, labelled, line, list_row, muted, page, panel, pick,
    primary, quiet, rule, scroll, secondary, section, small, spread, tip, title, unless,
};
use crate::world::{Audience, Event, EventId, PersonId, Secrecy, Status, Subject, World};

const TITLE: &str = "scene-title";
/// How many earlier scenes are listed. History has the rest.
const EARLIER: usize = 12;

#[derive(Default)]
pub struct Form {
    setup: Setup,
    newcomer: String,
    sheet_of: Option<PersonId>,
    sheet: SheetEditor,
    world: Option<Arc<World>>,
    /// One for each of the cast.
    characters: Vec<Character>,
    action: Option<Event>,
    audience: Secrecy,
    earlier: Vec<Event>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Title(String),
    Add(PersonId),
    Newcomer(String),
    Create,
    Created(Option<PersonId>),
    Remove(usize),
    Raise(usize),
    Place(usize, String),
    Aim(usize, String),
    First(Option<Seat>),
    Link(Option<EventId>),
    Secrecy(Secrecy),
    ShowSheet(Option<PersonId>),
    Sheet(SheetMessage),
    Begin,
    Begun(Option<EventId>),
    Go(Place),
    Back,
}

impl Form {
    pub fn start(&mut self, origin: Origin, campaign: &Campaign) -> Action<Message> {
        let typed = |entrant: &Entrant| !entrant.place.is_empty() || !entrant.aim.is_empty();
        if self.setup.title.is_empty() && !self.setup.cast.iter().any(typed) {
            self.setup = Setup::default();
        }
        let event = origin.event.and_then(|id| campaign.edition(Audience::Gm).ok()?.event(id).ok()?);
        let ruler = || Some(campaign.world().ok()?.ruler(event.as_ref()?.society?)?.id);
        if let Some(person) = origin.person.or(event.as_ref().and_then(|event| event.person)).or_else(ruler) {
            self.add(person);
        }
        match event {
            Some(event) if event.check.is_some() => self.setup.action = Some(event.id),
            Some(event) if event.secrecy != Secrecy::PUBLIC => self.setup.secrecy = Some(event.secrecy),
            _ => {}
        }
        Action::reload().and(Action::focus(TITLE))
    }

    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        let edition = campaign.edition(Audience::Gm)?;
        // An undo may have taken away a person or the action.
        let found = self.setup.cast.iter().map(|entrant| edition.character(entrant.person, world.round));
        let found = found.collect::<std::result::Result<Vec<_>, _>>()?;
        let mut there = found.iter().map(Option::is_some);
        self.setup.cast.retain(|_| there.next().unwrap_or(false));
        self.characters = found.into_iter().flatten().collect();
        self.setup.first = self.setup.first.filter(|seat| seat.0 < self.characters.len());
        self.action = self.setup.action.map_or(Ok(None), |action| edition.event(action))?;
        self.setup.action = self.action.as_ref().map(|action| action.id);
        self.audience = campaign.scene_audience(&self.setup)?;
        self.earlier = edition.scene_events(None)?.into_iter().rev().collect();
        self.earlier.sort_by_key(|scene| scene.status != Status::Declared);
        self.earlier.truncate(EARLIER);
        if let Some(person) = self.sheet_of {
            self.sheet.load(&campaign.edition(Audience::Gm)?, person, world.round)?;
        }
        self.world = Some(world);
        Ok(())
    }

    /// A newcomer starts where the one before does, as most do.
    fn add(&mut self, person: PersonId) {
        if self.setup.cast.iter().all(|entrant| entrant.person != person) {
            let place = self.setup.cast.last().map(|last| last.place.clone()).unwrap_or_default();
            self.setup.cast.push(Entrant { person, place, aim: String::new() });
        }
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        let cast = &mut self.setup.cast;
        let mut then = Action::reload();
        match message {
            Message::Title(typed) => {
                self.setup.title = typed;
                then = Action::none();
            }
            Message::Newcomer(typed) => {
                self.newcomer = typed;
                then = Action::none();
            }
            Message::Place(at, typed) if at < cast.len() => (cast[at].place, then) = (typed, Action::none()),
            Message::Aim(at, typed) if at < cast.len() => (cast[at].aim, then) = (typed, Action::none()),
            Message::Remove(at) if at < cast.len() => {
                cast.remove(at);
                self.setup.first = None;
            }
            Message::Raise(at) if (1..cast.len()).contains(&at) => {
                cast.swap(at - 1, at);
                self.setup.first = None;
            }
            Message::Place(..) | Message::Aim(..) | Message::Remove(_) | Message::Raise(_) => {}
            Message::Add(person) => {
                self.add(person);
                then = then.and(Action::focus(place_id(self.setup.cast.len() - 1)));
            }
            Message::Create => {
                if let Ok(known) = campaign.find_person(&self.newcomer) {
                    return self.update(Message::Created(Some(known)), campaign);
                }
                let new =
                    NewPerson { name: self.newcomer.clone(), secrecy: self.audience.clone(), ..NewPerson::default() };
                let made =
                    |receipt: crate::campaign::Receipt| Message::Created(receipt.subject().and_then(Subject::person));
                return Action::run_then(person::Command::Add(new), made);
            }
            Message::Created(person) => {
                self.newcomer.clear();
                return person.map_or(then, |person| self.update(Message::Add(person), campaign));
            }
            Message::First(first) => self.setup.first = first,
            Message::Link(action) => self.setup.action = action,
            Message::Secrecy(secrecy) => self.setup.secrecy = Some(secrecy),
            Message::ShowSheet(person) => self.sheet_of = person,
            Message::Sheet(message) => return self.sheet.update(message).map(Message::Sheet),
            Message::Begin => {
                let begin = Do::Begin(self.setup.clone());
                return Action::run_then(begin, |receipt| Message::Begun(receipt.event().map(|event| event.id)));
            }
            Message::Begun(id) => {
                self.setup = Setup::default();
                return id.map_or(then, |id| Action::go(Place::Scene(id)));
            }
            Message::Go(place) => return Action::go(place),
            Message::Back => return Action::back(),
        }
        then
    }

    fn is_unsent(&self) -> bool {
        let cast = self.setup.cast.iter().flat_map(|entrant| [&entrant.place, &entrant.aim]);
        cast.chain([&self.setup.title, &self.newcomer]).any(|typed| !typed.trim().is_empty())
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let fields = survey.form("new scene", "A new scene").at(Place::NewScene(Origin::default()));
        let shown: Vec<_> = self.setup.cast.iter().map(|entrant| entrant.person).collect();
        let mut cast = shown.clone();
        fields.rows("Cast", &mut cast);
        if cast != shown && !self.is_unsent() {
            self.setup.cast = cast.into_iter().map(|person| Entrant::new(person, "", "")).collect();
        }
        fields.line("Title", &mut self.setup.title).line("A new name", &mut self.newcomer);
        for (entrant, number) in self.setup.cast.iter_mut().zip(1..) {
            fields.line_over(&format!("Character {number} starts"), &mut entrant.place, "");
            fields.line_over(&format!("Character {number} wants to"), &mut entrant.aim, "");
        }
        let Setup { first, action, secrecy, .. } = &mut self.setup;
        fields.choice("First", first).choice("Linked to", action).choice("Who knows", secrecy);
        if let Some((person, world)) = self.sheet_of.zip(self.world.as_ref()) {
            self.sheet.survey(survey.fields(format!("sheet of {person}"), world.name(person)));
        }
    }

    pub fn drafts(&self) -> Vec<Command> {
        self.sheet_of.map(|_| self.sheet.drafts()).unwrap_or_default()
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        vec![Shortcut::new("Ctrl+Enter", "Begin the scene", Message::Begin)]
    }

    pub fn dialog(&self) -> Option<Element<'_, Message>> {
        let name = self.world.as_ref()?.name(self.sheet_of?);
        Some(dialog(name, self.sheet.view().map(Message::Sheet), Message::ShowSheet(None)).into())
    }

    pub fn view(&self) -> Element<'_, Message> {
        let Some(world) = &self.world else { return space().into() };
        let buttons = line(row![
            secondary("Quick draw", Message::Go(Tab::Draw.into())),
            secondary("Back", Message::Back),
            unless(
                primary("Begin the scene", Message::Begin),
                self.characters.is_empty().then_some("Add a character first.")
            ),
        ]);
        let name = column![caps(format!("Scene · {}", world.years())), title("A new scene")];
        page(
            header(name, buttons),
            row![panel(scroll(self.cast(world))), panel(scroll(self.terms(world))).width(290)].spacing(GUTTER),
        )
    }

    fn cast<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let member = |(at, (entrant, character)): (usize, (&'a Entrant, &'a Character))| {
            let sheet = chip_button(character.sheet.ranks(), Tone::Plain, Message::ShowSheet(Some(entrant.person)));
            let order = (at > 0).then(|| quiet("earlier", Message::Raise(at)));
            let place = input("in the fever ward", &entrant.place, move |typed| Message::Place(at, typed));
            let aim = input("find her son", &entrant.aim, move |typed| Message::Aim(at, typed));
            column![
                rule(),
                spread(
                    heading(&character.name),
                    line(row![order, quiet("remove", Message::Remove(at)), tip(sheet, "Open the sheet")])
                ),
                row![labelled("Starts", place.serif().id(place_id(at))), labelled("Wants to", aim.serif())]
                    .spacing(GAP),
            ]
            .spacing(GAP)
            .into()
        };
        let members = column(self.setup.cast.iter().zip(&self.characters).enumerate().map(member)).spacing(12);
        let others = world.persons.iter().filter(|person| person.alive);
        let others = others.filter(|person| self.setup.cast.iter().all(|entrant| entrant.person != person.id));
        let add = pick(others.map(|person| (person.id, person.name.as_str())), None, Message::Add);
        let newcomer = input("or a new name, then Enter", &self.newcomer, Message::Newcomer).on_submit(Message::Create);
        let title = input("The lazaret at the ford", &self.setup.title, Message::Title).serif().id(TITLE);
        column![
            section("Title", title),
            section("Characters, in the order of play", members),
            row![add.placeholder("Add a character").width(Fill), newcomer].spacing(GAP),
            muted("Anybody can enter at once, on rank D in everything. Click the ranks to change them."),
        ]
        .spacing(PAD)
        .into()
    }

    fn terms<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let seats = self.characters.iter().enumerate().map(|(at, who)| (Some(Seat(at)), who.name.as_str()));
        let first = pick([(None, "By lot")].into_iter().chain(seats), Some(self.setup.first), Message::First);
        let action = action_picker(world, self.action.as_ref(), self.setup.action, Message::Link).width(Fill);
        let earlier = self.earlier.iter().map(|scene| {
            let state = match scene.status {
                Status::Declared => "in play".into(),
                Status::Void => "abandoned".into(),
                _ => world.calendar.years(scene.round),
            };
            list_row(spread(body(world.headline(scene)), small(state)), false, Message::Go(Place::Scene(scene.id)))
                .into()
        });
        column![
            section("First to play", first.width(Fill)),
            section("Linked to", column![action, small("The ending may give it +1 or −1.")].spacing(4)),
            section("Who knows of it", secrecy_picker(&self.audience, world, Message::Secrecy)),
            (!self.earlier.is_empty()).then(|| section("Earlier scenes", column(earlier))),
        ]
        .spacing(PAD)
        .into()
    }
}

fn place_id(at: usize) -> String {
    format!("scene-place-{at}")
}
