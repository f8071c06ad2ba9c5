//! The form that a screen has open, and the shelf on which typing waits when a form is closed without it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use iced::Element;

use super::Ask;
use super::form::{self, Entry, Form, Message};
use crate::campaign::{Campaign, Receipt};
use crate::gui::screen::Action;
use crate::gui::widget::KEPT;
use crate::world::World;

type Answers = Vec<(String, Entry)>;

/// One for all screens, since most forms can be opened from several. It holds answers and not forms, so that a form
/// is always made from the campaign as it is now.
#[derive(Clone, Default)]
pub struct Shelf(Rc<RefCell<Vec<(Ask, Answers)>>>);

impl Shelf {
    /// Where a new passage or person was asked for makes no difference.
    fn key(ask: &Ask) -> Ask {
        match *ask {
            Ask::Note(_) => Ask::Note(None),
            Ask::NewPerson(_, parent) => Ask::NewPerson(None, parent),
            _ => ask.clone(),
        }
    }

    fn take(&self, ask: &Ask) -> Option<Answers> {
        let (mut kept, key) = (self.0.borrow_mut(), Self::key(ask));
        let at = kept.iter().position(|(other, _)| *other == key)?;
        Some(kept.remove(at).1)
    }

    pub fn holds_prose(&self) -> bool {
        self.0.borrow().iter().flat_map(|(_, answers)| answers).any(|(_, entry)| matches!(entry, Entry::Prose(_)))
    }
}

#[derive(Default)]
pub struct Forms {
    open: Option<(Ask, Form, Arc<World>)>,
    pub shelf: Shelf,
}

impl Forms {
    /// `world` is the GM's, of the round that the form is about.
    pub fn open<M: Send + 'static>(&mut self, ask: Ask, world: Arc<World>, campaign: &Campaign) -> Action<M> {
        match ask.form(campaign, &world) {
            Ok(mut form) => {
                if let Some(answers) = self.shelf.take(&ask) {
                    form.restore(answers);
                }
                self.open = Some((ask, form, world));
                Action::hush().and(Action::focus(form::FIRST))
            }
            Err(error) => Action::refuse(error),
        }
    }

    /// The screen answers the message of `done` with [`Self::finish`].
    pub fn update<M: Send + 'static>(
        &mut self,
        message: Message,
        campaign: &Campaign,
        done: impl FnOnce(Receipt) -> M + 'static,
    ) -> Action<M> {
        let Some((ask, mut form, world)) = self.open.take() else { return Action::none() };
        match message {
            Message::Close => form.into_typed().map_or_else(Action::none, |answers| {
                self.shelf.0.borrow_mut().push((Shelf::key(&ask), answers));
                Action::notify(KEPT)
            }),
            Message::Discard => self.open(ask, world, campaign),
            message => {
                let command = form.update(message);
                self.open = Some((ask, form, world));
                match command {
                    Some(Ok(command)) => Action::run_then(command, done),
                    Some(Err(refusal)) => Action::refuse(refusal),
                    None => Action::none(),
                }
            }
        }
    }

    pub fn finish(&mut self) {
        self.open = None;
    }

    pub fn view(&self) -> Option<Element<'_, Message>> {
        self.open.as_ref().map(|(_, form, world)| form.view(world))
    }
}
