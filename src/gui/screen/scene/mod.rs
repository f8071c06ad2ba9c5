//! The Scene screen: a scene is set up, played turn by turn, and ended.

pub mod cards;
mod cast;
mod dialogs;
mod ending;
mod frame;
mod play;
mod setup;
mod sheet;
mod story;
mod table;
#[cfg(test)]
mod tests;
mod turn;

use iced::Element;

pub use sheet::{SheetEditor, SheetMessage, rank_picker};
pub use table::SceneStage;

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result};
use crate::gui::view::action_name;
use crate::gui::widget::{Pick, pick};
use crate::world::{Audience, Event, EventId, Status, World};

#[derive(Default)]
pub struct SceneScreen {
    /// None while one is set up.
    shown: Option<EventId>,
    play: Option<play::Play>,
    form: setup::Form,
}

#[derive(Clone, Debug)]
pub enum Message {
    Setup(setup::Message),
    Play(play::Message),
}

impl Screen for SceneScreen {
    type Message = Message;

    fn go(&mut self, place: &Place, campaign: &Campaign) -> Action<Message> {
        match *place {
            Place::Scene(id) => {
                self.shown = Some(id);
                play::Play::arrive(id, campaign).map(Message::Play)
            }
            Place::NewScene(origin) => {
                self.shown = None;
                self.form.start(origin, campaign).map(Message::Setup)
            }
            _ => Action::none(),
        }
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        // The scene is gone while its beginning is undone, and back after a redo.
        let scene = self.shown.map(|id| Result::Ok(campaign.edition(Audience::Gm)?.scene(id)?)).transpose()?.flatten();
        let Some(id) = scene.map(|scene| scene.event.id) else {
            self.play = None;
            return self.form.load(campaign);
        };
        match &mut self.play {
            Some(play) if play.sitting.id() == id => play.load(campaign),
            play => play::Play::new(id, campaign).map(|new| *play = Some(new)),
        }
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match (message, &mut self.play) {
            (Message::Setup(message), _) => self.form.update(message, campaign).map(Message::Setup),
            (Message::Play(message), Some(play)) => play.update(message).map(Message::Play),
            (Message::Play(_), None) => Action::none(),
        }
    }

    fn view(&self) -> Element<'_, Message> {
        match &self.play {
            Some(play) => play.view().map(Message::Play),
            None => self.form.view().map(Message::Setup),
        }
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        match &self.play {
            Some(play) => Some(play.dialog()?.map(Message::Play)),
            None => Some(self.form.dialog()?.map(Message::Setup)),
        }
    }

    fn drafts(&self) -> Vec<Command> {
        self.play.as_ref().map_or_else(|| self.form.drafts(), play::Play::drafts)
    }

    fn survey(&mut self, survey: &mut Survey) {
        match &mut self.play {
            Some(play) => play.survey(survey),
            None => self.form.survey(survey),
        }
    }

    fn bookmark(&mut self) -> super::Bookmark {
        super::Bookmark::at_event(self.shown)
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        match &self.play {
            Some(play) => Shortcut::map_all(play.shortcuts(), Message::Play),
            None => Shortcut::map_all(self.form.shortcuts(), Message::Setup),
        }
    }

    /// Alt lets a letter out of a field. Outside one, the letter alone will do.
    fn key(&self, key: &str) -> Option<Message> {
        let wanted = if key == "Ctrl+Enter" { "Enter".into() } else { format!("Alt+{key}") };
        let bound = |shortcut: &Shortcut<Message>| shortcut.key.is_some_and(|key| key.eq_ignore_ascii_case(&wanted));
        self.shortcuts().into_iter().find(bound)?.message
    }
}

/// This round's rolls, and the one that is linked already.
fn action_picker<'a, M: 'a>(
    world: &World,
    linked: Option<&Event>,
    chosen: Option<EventId>,
    on_pick: impl Fn(Option<EventId>) -> M + 'a,
) -> Pick<'a, M> {
    let rolls = world.events.iter().filter(|event| event.check.is_some() && event.status != Status::Void);
    let earlier = linked.filter(|linked| world.event(linked.id).is_none());
    let options = earlier.into_iter().chain(rolls).map(|event| (Some(event.id), action_name(world, event)));
    pick([(None, "No action".to_owned())].into_iter().chain(options), Some(chosen), on_pick)
}
