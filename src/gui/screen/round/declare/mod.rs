//! The form for a new action: what has been chosen, and the declaration that it becomes.

mod view;

use super::terms::Terms;
use super::{Message, haste};
use crate::campaign::advice;
use crate::campaign::play::{Command as Play, Declaration};
use crate::gui::screen::{Action, Place, Survey};
use crate::world::ruleset::{Preset, Reach};
use crate::world::{Event, EventId, FaithId, Id, Modifier, ProvinceId, Secrecy, SocietyId, Source, Subject, World};

pub const PRESET: &str = "round-preset";
const TARGET: &str = "round-target";
const TITLE: &str = "round-title";

#[derive(Default)]
pub struct Form {
    actor: Option<Subject>,
    /// The action as it would be declared, once a preset is chosen.
    action: Option<Event>,
    /// It may be chosen on the map before there is an action.
    place: Option<ProvinceId>,
    title: String,
    terms: Terms,
    /// Secret has been ticked, which then holds for another kind or actor too.
    is_secret: bool,
    was_shown: bool,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Open(Option<Subject>),
    Actor(Subject),
    Preset(String),
    Target(Option<SocietyId>),
    Place(Option<ProvinceId>),
    Faith(FaithId),
    Title(String),
    Secret(bool),
    SecretResult(bool),
    Terms(Terms),
    Check(Box<Event>),
    Submit,
    Declared(EventId),
}

/// Whoever can act, the played first.
pub fn actors(world: &World) -> Vec<(Subject, String)> {
    let societies = world.living().map(|society| (society.id.into(), society.name.clone()));
    let persons = world.persons.iter().filter(|person| person.alive).map(|person| {
        (
            person.id.into(),
            person.society.map_or(person.name.clone(), |home| format!("{} ({})", person.name, world.name(home))),
        )
    });
    let mut actors: Vec<_> = societies.chain(persons).collect();
    actors.sort_by_cached_key(|(actor, _)| world.player_of(*actor).is_none());
    actors
}

/// Whether this kind of action is made toward another society.
fn is_aimed(preset: Option<&Preset>) -> bool {
    preset.is_some_and(|preset| preset.phase == Reach::External)
}

impl Form {
    pub fn actor(&self) -> Option<Subject> {
        self.actor
    }

    pub fn action(&self) -> Option<&Event> {
        self.action.as_ref()
    }

    fn is_unsent(&self) -> bool {
        !self.title.trim().is_empty()
    }

    pub fn is_blank(&self) -> bool {
        self.action.is_none() && !self.is_unsent()
    }

    /// "Varn: Raise a hearth tax".
    pub fn summary(&self, world: &World) -> String {
        let kind = self.action.as_ref().filter(|_| !self.is_unsent()).map(|action| world.headline(action));
        let who = self.actor.map_or(String::new(), |actor| format!("{}: ", world.name(actor)));
        who + kind.as_deref().unwrap_or(self.title.trim())
    }

    /// Takes effect with the next load.
    pub fn choose_actor(&mut self, actor: Option<Subject>) {
        self.actor = actor.or(self.actor);
    }

    pub fn choose_place(&mut self, place: Option<ProvinceId>) {
        self.place = place;
        self.action.iter_mut().for_each(|action| action.place = place);
    }

    pub fn load(&mut self, world: &World) {
        self.choose_place(self.place.filter(|id| world.province(*id).is_some()));
        if self.actor.is_none_or(|actor| world.values(actor).is_none()) {
            self.actor = actors(world).first().map(|(actor, _)| *actor);
        }
        let is_gone = |id: Option<EventId>| id.is_some_and(|id| world.event(id).is_none());
        self.terms.supports.take_if(|id| is_gone(Some(*id)));
        self.terms.condition.take_if(|condition| is_gone(condition.event()));
        if let Some(mut old) = self.action.take() {
            self.terms.apply(&mut old);
            old.faith.take_if(|id| world.faith(*id).is_none());
            let target = old.target.filter(|id| world.society(*id).is_some());
            if (old.actor(), old.round, old.target) == (self.actor, world.round, target) {
                self.action = Some(old);
            } else {
                let aimed = is_aimed(world.rules.preset_of(&old.topic));
                self.start(world, old.topic.key(), target.or(self.holder_of_place(world).filter(|_| aimed)));
            }
        }
    }

    fn start(&mut self, world: &World, preset: &str, target: Option<SocietyId>) {
        self.action = self.actor.zip(world.rules.preset(preset)).map(|(actor, preset)| {
            let target = target.filter(|id| preset.phase != Reach::Internal && actor != (*id).into());
            let mut action = Event { place: self.place, ..advice::action(world, actor, preset, target) };
            if self.is_secret {
                action.secrecy = world.secret_of(actor);
            }
            self.terms.apply(&mut action);
            action
        });
    }

    /// Whoever everybody takes to hold the chosen place, unless that is the actor's own society.
    fn holder_of_place(&self, world: &World) -> Option<SocietyId> {
        let holders = world.holders_for(&Secrecy::PUBLIC)?;
        holders
            .holder(holders.region(self.place?)?)
            .filter(|holder| self.actor.and_then(|it| world.home(it)) != Some(*holder))
    }

    /// Clears the form, and turns to the next player once this one's allowance is spent.
    pub fn declared(&mut self, world: &World) {
        self.action = None;
        self.place = None;
        self.title = String::new();
        (self.terms, self.is_secret) = Default::default();
        if self.actor.is_none_or(|actor| advice::allowance(world, actor).left() == 0) {
            self.actor = haste::next_to_act(world, self.actor).or(haste::next_to_act(world, None)).or(self.actor);
        }
    }

    pub fn update(&mut self, edit: Edit, world: &World) -> Action<Message> {
        let target = self.action.as_ref().and_then(|action| action.target);
        match edit {
            Edit::Open(actor) => self.choose_actor(actor),
            Edit::Actor(actor) => {
                self.actor = Some(actor);
                self.load(world);
                return Action::focus(if self.action.is_none() { PRESET } else { TITLE });
            }
            Edit::Preset(key) => {
                self.is_secret |= self.action.as_ref().is_some_and(|old| old.secrecy != Secrecy::PUBLIC);
                let aimed = is_aimed(world.rules.preset(&key));
                let target = target.or(self.holder_of_place(world).filter(|_| aimed));
                self.start(world, &key, target);
                return Action::focus(if aimed && target.is_none() { TARGET } else { TITLE });
            }
            Edit::Target(target) => {
                let Some(old) = self.action.take() else { return Action::none() };
                self.start(world, old.topic.key(), target);
                self.action
                    .iter_mut()
                    .for_each(|action| (action.secrecy, action.faith) = (old.secrecy.clone(), old.faith));
                return Action::focus(TITLE);
            }
            Edit::Place(place) => {
                self.choose_place(place);
                let preset = self.action.as_ref().and_then(|action| world.rules.preset_of(&action.topic));
                let aimed = is_aimed(preset);
                if let Some(holder) = self.holder_of_place(world).filter(|holder| aimed && target != Some(*holder)) {
                    return self.update(Edit::Target(Some(holder)), world);
                }
            }
            Edit::Faith(faith) => self.action.iter_mut().for_each(|action| action.faith = Some(faith)),
            Edit::Title(title) => self.title = title,
            Edit::Secret(secret) => {
                self.is_secret = secret;
                let secrecy = self.actor.filter(|_| secret).map_or(Secrecy::PUBLIC, |actor| world.secret_of(actor));
                self.action.iter_mut().for_each(|action| action.secrecy = secrecy.clone());
            }
            Edit::SecretResult(secret_result) => {
                self.terms.secret_result = secret_result;
                self.load(world);
            }
            Edit::Terms(terms) => {
                self.terms = terms;
                self.load(world);
                return Action::focus(TITLE);
            }
            Edit::Check(action) => self.action = Some(*action),
            Edit::Submit => {
                let declared = |receipt: crate::campaign::Receipt| {
                    Message::Form(Edit::Declared(receipt.event().map_or(Id::NEW, |event| event.id)))
                };
                return match self.declaration() {
                    Some(declaration) => Action::run_then(Play::Declare(declaration), declared),
                    None => Action::refuse("Choose what kind of action it is.").and(Action::focus(PRESET)),
                };
            }
            Edit::Declared(_) => {
                self.declared(world);
                return Action::focus(PRESET);
            }
        }
        Action::none()
    }

    /// Its draft comes back when it is first shown. From then on it can be declared or dropped from anywhere in the round.
    pub fn survey(&mut self, survey: &mut Survey, world: &World, is_shown: bool) {
        self.was_shown |= is_shown;
        if !self.was_shown {
            return;
        }
        let shown = self
            .action
            .as_ref()
            .map(|it| (it.topic.words(), it.target, it.check.clone(), it.slots, it.secrecy.clone(), it.faith));
        let mut terms = shown.clone();
        let fields = survey.fields("declare", "An action to declare").at(Place::Declare(None));
        fields.line("What is attempted", &mut self.title).choice("Who", &mut self.actor).choice("Terms", &mut terms);
        fields.choice("Where", &mut self.place).choice("Rounds, aid and condition", &mut self.terms);
        self.choose_place(self.place.filter(|id| world.province(*id).is_some()));
        if terms != shown {
            self.action = None;
            if let Some((preset, target, check, slots, secrecy, faith)) = terms
                && self.actor.is_some_and(|actor| world.values(actor).is_some())
            {
                self.is_secret = secrecy != Secrecy::PUBLIC;
                self.start(world, &preset, target.filter(|id| world.society(*id).is_some()));
                self.action = self.action.take().map(|action| Event { check, slots, secrecy, faith, ..action });
            }
        }
    }

    pub fn declaration(&self) -> Option<Declaration> {
        let action = self.action.clone()?;
        let (actor, check) = (action.actor()?, action.check?);
        // The actor's own abilities come with the preset.
        let own = |modifier: &Modifier| Some(modifier.source) == actor.person().map(Source::Ability);
        Some(Declaration {
            target: action.target,
            place: action.place,
            title: self.title.clone(),
            skill: Some(check.skill),
            task: Some(check.task),
            improves: check.improves,
            risks: check.risks,
            modifiers: check.modifiers.into_iter().filter(|modifier| !own(modifier)).collect(),
            slots: action.slots,
            forced: check.forced,
            faith: action.faith,
            army: check.army,
            opposing_army: check.opposing_army.filter(|_| action.target.is_some()),
            secret: Some(action.secrecy != Secrecy::PUBLIC),
            secret_result: self.terms.secret_result,
            over: self.terms.over,
            supports: action.supports,
            condition: action.condition,
            round: Some(action.round),
            ..Declaration::new(actor, action.topic.key())
        })
    }
}
