//! The Round screen: the round's agenda, the event or form in hand, and the society that it concerns.

mod additions;
mod agenda;
mod aside;
mod changes;
mod check;
mod declare;
mod event;
mod faiths;
mod forces;
mod frame;
#[cfg(test)]
mod guard_tests;
mod haste;
#[cfg(test)]
mod journey_tests;
mod keys;
mod land;
mod layers;
mod letter;
mod moments;
mod next;
#[cfg(test)]
mod order_tests;
mod overview;
mod roll;
mod small_map;
mod taking_back;
mod terms;
#[cfg(test)]
mod tests;
mod texts;
mod update;

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use iced::{Element, Size};

use super::picture::Sitting;
use super::sheet::FormMessage;
use super::{Action, Forms, Place, Screen, Shortcut, Survey};
use crate::campaign::play::Blow;
use crate::campaign::{Campaign, Command, Result, advice};
use crate::edition::Exhibit;
use crate::picture::Rendition;
use crate::world::{Audience, Event, EventId, FaithId, Id, Phase, Round, SocietyId, Status, Subject, World};

#[derive(Default)]
pub struct RoundScreen {
    /// A round other than the one in play.
    shown: Option<Round>,
    world: Option<Arc<World>>,
    drafted: bool,
    due: Vec<Event>,
    moments: Vec<moments::Moment>,
    /// What the chronicle would say of the events on view.
    told: HashMap<EventId, String>,
    /// Those of the events on view.
    pictures: HashMap<EventId, Exhibit>,
    /// The GM has gone to choose a picture, and comes back to the round that they left.
    is_picturing: bool,
    selected: Selected,
    /// The round and phase for which `selected` was chosen.
    chosen_for: Option<(Round, Phase)>,
    /// A link has just chosen what is selected.
    linked: bool,
    /// The event in hand has just been given a result, whose changes must be on view before they are accepted.
    has_new_result: bool,
    listing: agenda::Listing,
    form: declare::Form,
    texts: texts::Texts,
    small_map: small_map::SmallMap,
    letter: letter::Letter,
    real_dice: String,
    /// What the agenda and the event had when they were last laid out.
    room: Cell<Size>,
    modifier_name: String,
    layer: Option<Layer>,
    /// For a new note, which nobody may see before its audience is chosen.
    note: Forms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selected {
    #[default]
    Overview,
    Declare,
    Event(EventId),
    /// A juncture that is due, by its societies.
    Due(SocietyId, Option<SocietyId>),
}

#[derive(Clone, Debug)]
pub enum Layer {
    /// What closing the round would leave undone.
    Close(Vec<String>),
    Strike(Option<SocietyId>, Blow),
    /// The later events that rest on one that is to be taken back.
    Resting(taking_back::Way, EventId, Vec<Event>),
    /// Asks about an action that is filled in but not declared, before this step is taken.
    Undeclared(Box<Message>),
}

#[derive(Clone, Debug)]
pub enum Message {
    Select(Selected),
    /// Up or down the agenda.
    Step(isize),
    Show(Round),
    List(agenda::Listing),
    Go(Place),
    Run(Command),
    /// Runs a command, then selects the event that it made.
    Make(Command),
    /// Runs a command, then moves on to what is pending.
    Finish(Command),
    Finished,
    RunThen(Command, Box<Message>),
    /// As `Finished`, and rolls what is then in hand.
    RollNext,
    EndTurn,
    TurnEnded(Option<Subject>),
    TakeBack(taking_back::Way, EventId),
    Made(Option<Box<Event>>),
    /// The one next step of whatever is in hand.
    Proceed,
    NextPhase,
    ToPhase(Phase),
    /// Declares the action in the form, and then takes this step.
    DeclareThen(Box<Message>),
    /// Empties the form, likewise.
    ClearThen(Box<Message>),
    /// Runs a command, and takes the focus from the list that it was chosen in.
    Chosen(Command),
    Picture,
    NewNote,
    Note(FormMessage),
    Move(isize),
    Focus(&'static str),
    Form(declare::Edit),
    Check(Box<Event>),
    /// What the action in hand preaches.
    Faith(FaithId),
    Text(texts::Edit),
    Letter(letter::Edit),
    RealDice(String),
    ModifierName(String),
    Layer(Option<Layer>),
}

impl Screen for RoundScreen {
    type Message = Message;

    fn go(&mut self, place: &Place, campaign: &Campaign) -> Action<Message> {
        let was_picturing = std::mem::take(&mut self.is_picturing);
        match *place {
            Place::Event(id) => {
                let event = campaign.edition(Audience::Gm).ok().and_then(|edition| edition.event(id).ok()?);
                self.shown = event.map(|event| event.round);
                self.selected = Selected::Event(id);
                self.linked = true;
            }
            Place::Declare(actor) => {
                self.shown = None;
                self.selected = Selected::Declare;
                self.linked = true;
                self.form.choose_actor(actor);
                return Action::focus(declare::PRESET);
            }
            Place::DeclareAt(province) => {
                self.shown = None;
                self.selected = Selected::Declare;
                self.linked = true;
                self.form.choose_place(Some(province));
                return Action::focus(declare::PRESET);
            }
            _ if was_picturing => {}
            _ => self.shown = None,
        }
        Action::none()
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world_for(Audience::Gm, self.shown)?;
        self.shown = self.shown.filter(|round| *round != world.today);
        self.drafted = campaign.header()?.drafted >= Some(world.round);
        self.due = if self.shown.is_none() { advice::junctures_due(&world) } else { Vec::new() };
        let moved = self.chosen_for.replace((world.round, world.phase)) != Some((world.round, world.phase));
        if moved && !self.linked && self.form.is_blank() {
            self.form.choose_actor(haste::next_to_act(&world, None));
        }
        self.form.load(&world);
        // After an undo, the next key must not fall on the action that followed.
        let was_accepted =
            |id| self.world.as_ref().and_then(|old| old.event(id)).is_some_and(|it| it.status == Status::Accepted);
        let reopened = world.events.iter().find(|it| it.status == Status::Rolled && was_accepted(it.id));
        self.selected = reopened.filter(|_| !self.linked).map_or(self.selected, Selected::of);
        self.has_new_result |= self.event().is_some_and(|old| {
            world.event(old.id).is_some_and(|new| new.status == Status::Rolled && new.verdict != old.verdict)
        });
        self.world = Some(world.clone());
        if moved && !self.linked || !self.selection_exists() {
            self.selected = self.first_in_hand(&world);
        }
        self.linked = false;
        let event = self.event().cloned();
        let edition = campaign.edition(Audience::Gm)?;
        let cover = event.as_ref().map(|event| edition.cover_story(event.id)).transpose()?;
        self.texts.load(&world, event.as_ref(), &cover.unwrap_or_default());
        self.letter.load(event.as_ref());
        let listed = (self.selected == Selected::Overview).then(|| overview::listed(&world)).into_iter().flatten();
        self.told = listed.map(|event| (event.id, crate::chronicle::sentence(&world, event))).collect();
        self.pictures.clear();
        for &id in self.told.keys().chain(event.as_ref().map(|event| &event.id)) {
            self.pictures.extend(edition.exhibit(id, world.round, Rendition::Small)?.map(|exhibit| (id, exhibit)));
        }
        self.small_map.load(campaign, &world, event.as_ref(), self.selected == Selected::Declare)?;
        self.moments = moments::Moment::in_play(&edition)?;

        if let Some(event) = &event {
            // These words can be taken over as the event's own.
            self.told.insert(event.id, crate::chronicle::sentence(&world, event));
            self.told.extend(moments::tale(&edition, event)?.map(|tale| (event.id, tale)));
        }
        Ok(())
    }

    fn loaded(&mut self, _: &Campaign) -> Action<Message> {
        if std::mem::take(&mut self.has_new_result) { Action::reveal(event::CHANGES) } else { Action::none() }
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match self.world.clone() {
            Some(world) => self.answer(message, &world, campaign),
            None => Action::none(),
        }
    }

    fn view(&self) -> Element<'_, Message> {
        self.world.as_ref().map_or_else(|| iced::widget::space().into(), |world| self.frame(world))
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        let note = self.note.view().map(|note| note.map(Message::Note));
        note.or_else(|| Some(self.layer_view(self.world.as_ref()?, self.layer.as_ref()?)))
    }

    fn drafts(&self) -> Vec<Command> {
        [self.texts.drafts(), self.letter.drafts()].concat()
    }

    fn survey(&mut self, survey: &mut Survey) {
        let Some(world) = &self.world else { return };
        self.form.survey(survey, world, self.selected == Selected::Declare);
        self.texts.survey(survey, world, &mut self.real_dice);
        self.letter.survey(survey, world);
        survey.fields("modifier", "A new modifier").line("What helps or hinders", &mut self.modifier_name);
        self.note.survey(survey);
    }

    fn pictured(&mut self) -> Option<Sitting> {
        let sitting = self.event().map(|event| Sitting::of(event.id, None));
        self.is_picturing = sitting.is_some();
        sitting
    }

    fn bookmark(&mut self) -> super::Bookmark {
        super::Bookmark::at_event(self.event().map(|event| event.id))
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        self.world.as_ref().map_or_else(Vec::new, |world| self.keys(world))
    }

    fn key(&self, key: &str) -> Option<Message> {
        self.digit(key, self.world.as_ref()?)
    }
}

impl RoundScreen {
    fn event(&self) -> Option<&Event> {
        let Selected::Event(id) = self.selected else { return None };
        self.world.as_ref()?.event(id)
    }

    fn juncture(&self) -> Option<&Event> {
        self.due.iter().find(|due| Selected::of(due) == self.selected)
    }

    fn selection_exists(&self) -> bool {
        matches!(self.selected, Selected::Overview | Selected::Declare) || self.event().or(self.juncture()).is_some()
    }
}

impl Selected {
    fn of(event: &Event) -> Self {
        match event.society {
            Some(society) if event.id == Id::NEW => Self::Due(society, event.target),
            _ => Self::Event(event.id),
        }
    }
}

fn run(command: impl Into<Command>) -> Message {
    Message::Run(command.into())
}
