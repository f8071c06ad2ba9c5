//! A screen with its message type erased, so that the root treats all alike.

use std::any::Any;
use std::sync::Arc;

use iced::Element;

use super::picture::Sitting;
use super::{Action, Bookmark, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result};

/// Some screen's message.
#[derive(Clone, Debug)]
pub struct Envelope(Arc<dyn Any + Send + Sync>);

impl Envelope {
    pub fn new(message: impl Any + Send + Sync) -> Self {
        Self(Arc::new(message))
    }
}

/// The methods of [`Screen`], named apart so that a screen's own calls are never ambiguous.
pub trait Slot {
    fn arrive(&mut self, place: &Place, campaign: &Campaign) -> Action<Envelope>;
    fn reload(&mut self, campaign: &Campaign) -> Result<()>;
    fn follow_up(&mut self, campaign: &Campaign) -> Action<Envelope>;
    fn deliver(&mut self, envelope: &Envelope, campaign: &Campaign) -> Action<Envelope>;
    fn content(&self) -> Element<'_, Envelope>;
    fn open_dialog(&self) -> Option<Element<'_, Envelope>>;
    fn unsaved(&self) -> Vec<Command>;
    fn surveyed(&mut self, survey: &mut Survey);
    fn marked(&mut self) -> Bookmark;
    fn turned_to(&mut self, bookmark: Bookmark);
    fn sitting(&mut self) -> Option<Sitting>;
    fn offers(&self) -> Vec<Shortcut<Envelope>>;
    fn pressed(&self, key: &str) -> Option<Envelope>;
}

impl<S: Screen> Slot for S {
    fn arrive(&mut self, place: &Place, campaign: &Campaign) -> Action<Envelope> {
        self.go(place, campaign).map(Envelope::new)
    }

    fn reload(&mut self, campaign: &Campaign) -> Result<()> {
        self.load(campaign)
    }

    fn follow_up(&mut self, campaign: &Campaign) -> Action<Envelope> {
        self.loaded(campaign).map(Envelope::new)
    }

    fn deliver(&mut self, envelope: &Envelope, campaign: &Campaign) -> Action<Envelope> {
        match envelope.0.downcast_ref::<S::Message>() {
            Some(message) => self.update(message.clone(), campaign).map(Envelope::new),
            None => Action::none(),
        }
    }

    fn content(&self) -> Element<'_, Envelope> {
        self.view().map(Envelope::new)
    }

    fn open_dialog(&self) -> Option<Element<'_, Envelope>> {
        Some(self.dialog()?.map(Envelope::new))
    }

    fn unsaved(&self) -> Vec<Command> {
        self.drafts()
    }

    fn surveyed(&mut self, survey: &mut Survey) {
        self.survey(survey);
    }

    fn marked(&mut self) -> Bookmark {
        self.bookmark()
    }

    fn turned_to(&mut self, bookmark: Bookmark) {
        self.turn_to(bookmark);
    }

    fn sitting(&mut self) -> Option<Sitting> {
        self.pictured()
    }

    fn offers(&self) -> Vec<Shortcut<Envelope>> {
        Shortcut::map_all(self.shortcuts(), Envelope::new)
    }

    fn pressed(&self, key: &str) -> Option<Envelope> {
        let mut bound = self.shortcuts().into_iter().filter(|shortcut| shortcut.key == Some(key));
        bound.find_map(|shortcut| shortcut.message).or_else(|| self.key(key)).map(Envelope::new)
    }
}
