//! The Societies screen: all of them at a glance, and the sheet of one.

mod arms;
mod chart;
mod forces;
#[cfg(test)]
mod forces_tests;
mod land;
mod overview;
#[cfg(test)]
mod own_field_tests;
mod panes;
mod sheet;
#[cfg(test)]
mod tests;

use iced::Element;
use iced::widget::space;
use land::SmallMap;

use super::sheet::{self as shared, Ask, Passages, SheetView};
use super::{Action, Place, SharedScreen, Shortcut, Survey};
use crate::campaign::society::{self, NewSociety};
use crate::campaign::telling::{self, Text};
use crate::campaign::{Command, Result};
use crate::edition::Edition;
use crate::edition::past::{Course, EventFilter};
use crate::gui::widget::{Edit, Prose};
use crate::world::{
    AttrKey, DatedDetail, HeldField, Illustration, Office, Role, Round, SocietyId, SocietySheet, Subject, Thread,
    TreatyKind, ruleset,
};

const NAME: &str = "new society";

#[derive(Default)]
pub struct Societies {
    view: SheetView,
    chosen: Option<SocietyId>,
    /// The chosen one, if the audience knows it in the round in view. The open attribute lists every effect.
    sheet: Option<SocietySheet>,
    emblem: Option<Illustration>,
    map: Option<SmallMap>,
    course: Course,
    open: Option<AttrKey>,
    /// The attributes last opened, the latest first.
    charted: Vec<AttrKey>,
    pane: Pane,
    passages: Passages,
    /// The latest reigns, newest first, and who held each.
    reigns: Vec<(Office, String)>,
    threads: Vec<Thread>,
    secrets: Vec<DatedDetail>,
    fields: Vec<HeldField>,
    notes: Prose,
    page: usize,
    has_arrived: bool,
    name: String,
    player: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pane {
    #[default]
    History,
    People,
    Land,
    Relations,
    Forces,
    Faiths,
    Threads,
    Notes,
}

#[derive(Clone, Debug)]
pub enum Own {
    Choose(Option<SocietyId>),
    Open(AttrKey),
    Pane(Pane),
    Turn(usize),
    Page(usize),
    Notes(Edit),
    Name(String),
    Player(String),
    Add,
    Added,
}

type Message = shared::Message<Own>;

impl Societies {
    fn turns(&self) -> Vec<(Ask, &'static str)> {
        let Some(SocietySheet { id, fallen, .. }) = self.sheet else { return vec![(Ask::Found, "Found a society")] };
        vec![
            (Ask::Rename(id.into()), "Rename"),
            (Ask::Split(id), "Split"),
            (Ask::Merge(id), "Merge into another"),
            (Ask::NewTreaty(TreatyKind::Vassalage, Some(id), None), "Make it a vassal"),
            (Ask::NewTreaty(TreatyKind::CivilWar, Some(id), None), "Begin a civil war"),
            (Ask::Flag(id), "Flag a scandal, suppression or meddling"),
            (Ask::Fate(id), if fallen { "Revive it" } else { "Let it fall" }),
            (Ask::Remove(id.into()), "Remove from the campaign"),
        ]
    }
}

impl SharedScreen for Societies {
    type Own = Own;

    fn shared_view(&mut self) -> &mut SheetView {
        &mut self.view
    }

    fn place(&self) -> Option<Place> {
        self.sheet.as_ref().map(|sheet| Place::Society(sheet.id))
    }

    fn go(&mut self, place: &Place) -> Action<Message> {
        match *place {
            Place::Society(id) => {
                self.chosen = Some(id);
                self.view.seek(id.into());
            }
            Place::NewSociety => {
                self.chosen = None;
                self.view.round = None;
                return Action::focus(NAME);
            }
            _ => self.has_arrived = true,
        }
        Action::none()
    }

    fn load(&mut self, edition: &Edition) -> Result<()> {
        let world = self.view.load(edition)?;
        self.sheet = self.chosen.and_then(|id| world.society(id)).cloned();
        let Some(sheet) = &mut self.sheet else { return Ok(()) };
        let subject = Subject::from(sheet.id);

        if self.charted.is_empty() {
            self.charted
                .extend([Role::Economy, Role::Consent].iter().filter_map(|role| world.rules.key_of(*role)).cloned());
        }
        self.course = edition.course_of(subject, &self.charted, self.open.as_ref())?;
        if let Some(key) = &self.open {
            self.course.unfold(&mut sheet.values, key, world.round);
        }
        self.map = SmallMap::load(edition, &world, sheet.id)?;
        if world.land.is_none() && self.pane == Pane::Land {
            self.pane = Pane::History;
        }
        self.emblem = edition.picture(sheet.id, world.round)?;
        self.fields = edition.fields(subject, world.round)?;
        self.secrets = edition.secret_facts(subject)?;
        self.secrets.retain(|fact| fact.first_round <= world.round);
        self.threads = world.threads.iter().filter(|thread| thread.about == Some(subject)).cloned().collect();
        if self.view.is_gm() {
            self.notes.load(sheet.id, &sheet.record.notes);
        }
        match self.pane {
            Pane::History => {
                let filter = EventFilter {
                    society: Some(sheet.id),
                    rounds: Round::FIRST..=world.round,
                    ..EventFilter::default()
                };
                self.passages.load(edition, filter)?;
            }
            Pane::People => {
                self.reigns.clear();
                let reigns = edition.offices_in(sheet.id)?.into_iter().rev();
                for reign in reigns.filter(|it| it.rules && it.first_round <= world.round).take(30) {
                    let name = edition.name_in(reign.person.into(), world.round)?.unwrap_or_default();
                    self.reigns.push((reign, name));
                }
                self.view.load_ends(edition, self.reigns.iter().map(|(reign, _)| reign.ended_by))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn loaded(&mut self) -> Action<Message> {
        let is_empty = self.view.world.as_ref().is_some_and(|world| world.societies.is_empty());
        if std::mem::take(&mut self.has_arrived) && is_empty { Action::focus(NAME) } else { Action::none() }
    }

    fn update(&mut self, message: Message) -> Action<Message> {
        let Message::Own(own) = message else { return self.view.update(message) };
        let reloads = matches!(own, Own::Choose(_) | Own::Open(_) | Own::Pane(_) | Own::Turn(_));
        match own {
            Own::Choose(id) => self.chosen = id,
            Own::Pane(pane) => self.pane = pane,
            Own::Turn(page) => self.passages.page = page,
            Own::Page(page) => self.page = page,
            Own::Open(key) => {
                if !ruleset::is_military(&key) && !self.charted.contains(&key) {
                    self.charted.insert(0, key.clone());
                    self.charted.truncate(2);
                }
                self.open = Some(key).filter(|key| self.open.as_ref() != Some(key));
            }
            Own::Notes(edit) => self.notes.update(edit),
            Own::Name(name) => self.name = name,
            Own::Player(player) => self.player = player,
            Own::Add => {
                let player = Some(self.player.clone()).filter(|name| !name.trim().is_empty());
                let new = NewSociety { player, round: self.view.when().round, ..NewSociety::named(&self.name) };
                return Action::run_then(society::Command::Add(new), |_| Message::Own(Own::Added));
            }
            Own::Added => {
                (self.name, self.player) = Default::default();
                return Action::focus(NAME);
            }
        }
        if reloads { Action::reload() } else { Action::none() }
    }

    fn view(&self) -> Element<'_, Message> {
        match (self.view.world.as_deref(), &self.sheet) {
            (Some(world), Some(sheet)) => self.sheet_view(world, sheet),
            (Some(world), None) => self.overview(world),
            (None, _) => space().into(),
        }
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        self.view.dialog()
    }

    fn drafts(&self) -> Vec<Command> {
        let typed = self.sheet.as_ref().zip(self.notes.draft()).filter(|_| self.view.is_gm());
        typed
            .map(|(sheet, text)| telling::Command::Write(Text::Notes(sheet.id.into()), text).into())
            .into_iter()
            .collect()
    }

    fn survey(&mut self, survey: &mut Survey) {
        match &self.sheet {
            Some(sheet) => survey
                .fields(format!("society {}", sheet.id), &sheet.name)
                .at(Place::Society(sheet.id))
                .saving_prose("Notes", &mut self.notes),
            None => survey
                .fields("new society", "A new society")
                .at(Place::NewSociety)
                .line("Name", &mut self.name)
                .line("Player", &mut self.player),
        };
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut keys = self.view.shortcuts(self.turns());
        keys.extend(self.view.is_gm().then(|| Shortcut::new("n", "Add a society", Message::Go(Place::NewSociety))));
        let all = self.view.world.iter().flat_map(|world| &world.societies).map(|it| it.id).collect::<Vec<_>>();
        let at = all.iter().position(|id| Some(*id) == self.chosen);
        let choose = |at: Option<usize>| Message::Own(Own::Choose(at.and_then(|at| all.get(at)).copied()));
        keys.push(Shortcut::new("Down", "The next society", choose(Some(at.map_or(0, |at| at + 1)))));
        keys.push(Shortcut::new("Up", "The society before", choose(at.and_then(|at| at.checked_sub(1)))));
        if let Some(sheet) = &self.sheet {
            let forces = [
                (Ask::Field(Subject::from(sheet.id).into(), None), "Add a field of your own"),
                (Ask::Asset(sheet.id, None), "Add an asset"),
                (Ask::NewArmy(sheet.id), "Raise an army or fleet"),
            ];
            keys.extend(
                forces
                    .into_iter()
                    .filter(|_| self.view.is_gm())
                    .map(|(ask, name)| Shortcut::verb(name, Message::Ask(ask))),
            );
            keys.push(Shortcut::new("Escape", "All societies", choose(None)));
            keys.extend(
                self.view.is_gm().then(|| Shortcut::new("e", "Edit the sheet", Message::Ask(Ask::Society(sheet.id)))),
            );
        }
        keys
    }
}
