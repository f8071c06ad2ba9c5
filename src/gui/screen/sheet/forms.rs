//! The form that a screen has open.

use std::sync::Arc;

use iced::Element;

use super::form::{self, Form, Message};
use super::{Ask, LandAsk};
use crate::campaign::{Campaign, Receipt};
use crate::edition::Edition;
use crate::gui::screen::{Action, Fields, Place, Survey};
use crate::world::{Audience, Event, World};

/// The words of an event have one draft, on whichever screen they are typed.
pub fn event_fields<'a>(survey: &'a mut Survey, part: &str, world: &World, event: &Event) -> &'a mut Fields {
    let key = format!("event {} by {:?}: {part}", event.id, event.actor());
    survey.fields(key, format!("{}, in round {}", world.headline(event), event.round)).at(Place::Event(event.id))
}

#[derive(Default)]
pub struct Forms {
    open: Option<(Ask, Form, Arc<World>)>,
}

impl Forms {
    /// `world` is the GM's, of the round that the form is about.
    pub fn open<M: Send + 'static>(&mut self, ask: Ask, world: Arc<World>, edition: &Edition) -> Action<M> {
        match ask.form(edition, &world) {
            Ok(form) => {
                self.open = Some((ask, form, world));
                Action::hush().and(Action::focus(form::FIRST))
            }
            Err(error) => Action::refuse(error),
        }
    }

    /// For a screen that only the GM has.
    pub fn open_for_gm<M: Send + 'static>(&mut self, ask: Ask, world: Arc<World>, campaign: &Campaign) -> Action<M> {
        campaign.edition(Audience::Gm).map_or_else(Action::refuse, |edition| self.open(ask, world, &edition))
    }

    /// The screen answers the message of `done` with [`Self::finish`].
    pub fn update<M: Send + 'static>(
        &mut self,
        message: Message,
        done: impl FnOnce(Receipt) -> M + 'static,
    ) -> Action<M> {
        self.open.take_if(|_| matches!(message, Message::Close));
        match self.open.as_mut().and_then(|(_, form, _)| form.update(message)) {
            Some(Ok(command)) => Action::run_then(command, done),
            Some(Err(refusal)) => Action::refuse(refusal),
            None => Action::none(),
        }
    }

    /// Most forms can be opened from several screens, and have the same draft on each.
    pub fn survey(&mut self, survey: &mut Survey) {
        let Some((ask, form, world)) = &mut self.open else { return };
        let key = match *ask {
            // The form itself shows the society, and lets the GM choose another.
            Ask::NewPerson(_, parent) => format!("{:?}", Ask::NewPerson(None, parent)),
            // No second click falls on the very same point.
            Ask::Land(LandAsk::NewLandmark(kind, _)) => format!("new {kind}"),
            Ask::Note(_) => format!("{ask:?} in round {}", world.round),
            _ => format!("{ask:?}"),
        };
        let title = match *ask {
            Ask::Note(Some(about)) | Ask::Thread(about) | Ask::NewEffect(about, _) => {
                format!("{}: {}", world.name(about), form.title)
            }
            Ask::NewTrait(about) | Ask::NewPerson(_, Some(about)) => format!("{}: {}", world.name(about), form.title),
            _ => form.title.clone(),
        };
        form.survey(survey.form(key, title));
    }

    pub fn finish(&mut self) {
        self.open = None;
    }

    pub fn view(&self) -> Option<Element<'_, Message>> {
        self.open.as_ref().map(|(_, form, world)| form.view(world))
    }
}
