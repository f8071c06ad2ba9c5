//! The New map screen: a map from a seed, an export or a picture, seen with its realms before it goes in.

mod controls;
mod form;
mod preview;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use iced::Element;

use super::{Action, Screen, Shortcut, Survey, Tab};
use crate::campaign::land::{Command, Roster};
use crate::campaign::{Campaign, Result, Revision};
use crate::gui::view::map::Camera;
use crate::progress::Progress;
use crate::world::Audience;
use crate::world::land::Map;
use form::{Form, Way};
use preview::{Preview, Source};

#[derive(Default)]
pub struct NewMap {
    form: Form,
    roster: Option<Arc<Roster>>,
    /// The map that this one would replace.
    present: Option<Map>,
    is_preparing: bool,
    /// The latest that was made. It stays on view while the next is made.
    preview: Option<Arc<Preview>>,
    camera: Camera,
    state: State,
    /// What was last asked for, and of which state of the campaign.
    asked: Option<(Source, Revision)>,
    /// Counts the jobs begun, so that only the latest is believed.
    jobs: u64,
}

#[derive(Default)]
enum State {
    /// For a file to be chosen.
    #[default]
    Waiting,
    Working(Progress),
    Ready,
    Refused(String),
}

#[derive(Clone, Debug)]
pub enum Message {
    Form(form::Message),
    Previewed(u64, std::result::Result<Arc<Preview>, String>),
    Cancel,
    Make,
    Made,
    Back,
}

impl Screen for NewMap {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let roster = campaign.roster()?;
        self.form.suit(&roster, campaign.map_seed()?);
        self.roster = Some(Arc::new(roster));
        self.present = campaign.edition(Audience::Gm)?.map()?;
        self.is_preparing = campaign.header()?.preparing;
        Ok(())
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        let source = match self.form.source() {
            Ok(Some(source)) => source,
            Ok(None) => return self.stop(State::Waiting),
            Err(refusal) => return self.stop(State::Refused(refusal.to_string())),
        };
        let asked = Some((source.clone(), campaign.revision()));
        let Some(roster) = self.roster.clone().filter(|_| self.asked != asked) else { return Action::none() };
        let progress = Progress::default();
        let stopped = self.stop(State::Working(progress.clone()));
        self.asked = asked;
        self.preview.take_if(|old| !old.source.is_of_a_piece_with(&source));
        let job = self.jobs;
        let earlier = self.preview.clone();
        stopped.and(Action::job(move || {
            let preview = Preview::make(source, earlier.as_deref(), &roster, &progress);
            Message::Previewed(job, preview.map(Arc::new).map_err(|error| error.to_string()))
        }))
    }

    fn update(&mut self, message: Message, _: &Campaign) -> Action<Message> {
        match message {
            Message::Form(message) => {
                if matches!(message, form::Message::Way(way) if way != self.form.way) {
                    self.preview = None;
                }
                return self.form.update(message).map(Message::Form);
            }
            Message::Previewed(job, _) if job != self.jobs => {}
            Message::Previewed(_, Err(cause)) => self.state = State::Refused(cause),
            Message::Previewed(_, Ok(preview)) => {
                if self.preview.replace(preview).is_none() {
                    self.camera = Camera::default();
                }
                self.state = State::Ready;
            }
            Message::Cancel => return self.stop(State::Refused("Cancelled. Nothing was changed.".into())),
            Message::Make => {
                let Some(preview) = self.ready() else { return Action::none() };
                let make = Command::Make { plan: preview.plan.clone(), replace: self.present.is_some() };
                return Action::run_then(make, |_| Message::Made);
            }
            Message::Made => return Action::go(Tab::Map),
            Message::Back => return Action::back(),
        }
        Action::none()
    }

    fn view(&self) -> Element<'_, Message> {
        view::screen(self)
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.form.survey(survey);
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let other = match self.form.way {
            Way::Generate => Shortcut::new("r", "Reroll the map", form::Message::Reroll),
            Way::Azgaar | Way::Picture => Shortcut::new("o", "Choose the map's file", form::Message::Browse),
        };
        let make = self.ready().map(|_| Shortcut::new("Ctrl+Enter", self.verb(), Message::Make));
        [other.map(Message::Form)].into_iter().chain(make).collect()
    }
}

impl NewMap {
    /// The preview, if it is of what the form asks for.
    fn ready(&self) -> Option<&Preview> {
        self.preview.as_deref().filter(|_| matches!(self.state, State::Ready))
    }

    fn verb(&self) -> &'static str {
        if self.present.is_some() { "Replace the map" } else { "Use this map" }
    }

    /// Ends any job, and disbelieves what it may still send.
    fn stop(&mut self, next: State) -> Action<Message> {
        if let State::Working(progress) = std::mem::replace(&mut self.state, next) {
            progress.cancel();
        }
        self.jobs += 1;
        self.asked = None;
        Action::none()
    }
}
