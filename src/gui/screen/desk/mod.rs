//! The Desk: where play stopped, what is prepared, and all that the GM should keep in mind.

mod agenda;
mod forecast;
mod orders;
mod projects;
mod sessions;
#[cfg(test)]
mod tests;
mod thread;
mod thrones;
mod view;

use std::sync::Arc;

use iced::Element;

use super::{Action, Place, Screen, Shortcut, Survey, Tab};
use crate::campaign::play::{self, Steering};
use crate::campaign::setup::{self, Piece};
use crate::campaign::{Campaign, Command, Result, telling};
use crate::world::{Id, ProjectId, Thread, World};
use agenda::{Agenda, Section};
use forecast::Outlook;
use sessions::Log;
use thread::ThreadForm;

#[derive(Default)]
pub struct Desk {
    world: Option<Arc<World>>,
    preparing: bool,
    agenda: Agenda,
    /// The lists that show more than their first few lines, each with its page.
    unfolded: Vec<(Section, usize)>,
    log: Log,
    outlook: Outlook,
    thread: Option<ThreadForm>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Go(Place),
    Run(Command),
    /// To a page of a long list, or back to its first few lines.
    Unfold(Section, Option<usize>),
    Prepare(bool),
    Reveal(Piece),
    /// For the round in play, or as a hook for the next.
    NewThread {
        hook: bool,
    },
    EditThread(Thread),
    TieOff(Id<Thread>),
    Steer(ProjectId, Steering),
    Thread(thread::Message),
    Log(sessions::Message),
    Outlook(forecast::Message),
}

impl Screen for Desk {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        self.world = Some(campaign.world()?);
        self.preparing = campaign.header()?.preparing;
        self.agenda = Agenda::read(campaign)?;
        self.outlook.load(campaign);
        self.log.load(campaign)
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Go(place) => Action::go(place),
            Message::Run(command) => Action::run(command),
            Message::Unfold(section, page) => {
                self.unfolded.retain(|(other, _)| *other != section);
                self.unfolded.extend(page.map(|page| (section, page)));
                Action::none()
            }
            Message::Prepare(on) => Action::run(setup::Command::Prepare(on)),
            Message::Reveal(piece) => Action::run(setup::Command::Reveal(piece)),
            Message::NewThread { hook } => match &self.world {
                Some(world) => self.open_thread(ThreadForm::blank(world.today + i32::from(hook))),
                None => Action::none(),
            },
            Message::EditThread(thread) => self.open_thread(ThreadForm::of(thread)),
            Message::TieOff(id) => Action::run(telling::Command::CloseThread(id, true)),
            Message::Steer(project, steering) => Action::run(play::Command::Steer(project, steering)),
            Message::Thread(thread::Message::Close | thread::Message::Done) => {
                self.thread = None;
                Action::none()
            }
            Message::Thread(message) => match (&mut self.thread, &self.world) {
                (Some(form), Some(world)) => form.update(message, world.today).map(Message::Thread),
                _ => Action::none(),
            },
            Message::Log(message) => self.log.update(message).map(Message::Log),
            Message::Outlook(message) => self.outlook.update(message, campaign).map(Message::Outlook),
        }
    }

    fn view(&self) -> Element<'_, Message> {
        self.world.as_ref().map_or_else(|| iced::widget::space().into(), |world| self.page(world))
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        Some(self.thread.as_ref()?.view(self.world.as_ref()?).map(Message::Thread))
    }

    fn drafts(&self) -> Vec<Command> {
        self.log.draft().into_iter().collect()
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.log.survey(survey);
        self.thread.iter_mut().for_each(|form| form.survey(survey));
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let prepare = if self.preparing { "Stop preparing in private" } else { "Prepare in private" };
        let mut shortcuts = vec![
            Shortcut::new("Enter", "Carry on with the round", Message::Go(self.next_place())),
            Shortcut::new("s", "Start a game session", Message::Log(sessions::Message::Start)),
            Shortcut::new("p", prepare, Message::Prepare(!self.preparing)),
            Shortcut::new("t", "Add a story thread", Message::NewThread { hook: false }),
            Shortcut::new("h", "Plan a hook for a later round", Message::NewThread { hook: true }),
            Shortcut::new("f", "Forecast the next rounds", Message::Outlook(forecast::Message::Start)),
        ];
        if let Some(&piece) = self.agenda.due.first() {
            shortcuts.push(Shortcut::new("r", "Reveal the next prepared piece", Message::Reveal(piece)));
            shortcuts.push(Shortcut::verb("Reveal all that is prepared", Message::Reveal(Piece::Everything)));
        }
        shortcuts
    }
}

impl Desk {
    fn open_thread(&mut self, form: ThreadForm) -> Action<Message> {
        self.thread = Some(form);
        Action::hush().and(Action::focus(thread::WORDS))
    }

    fn is_empty(&self) -> bool {
        self.world.as_ref().is_none_or(|world| world.societies.is_empty())
    }

    fn next_place(&self) -> Place {
        if self.is_empty() { Place::NewSociety } else { Tab::Round.into() }
    }
}
