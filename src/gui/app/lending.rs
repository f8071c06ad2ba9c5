//! Long writes. The campaign is lent to another thread, and the window goes on painting but does nothing else until it is back.

use std::time::Instant;

use iced::futures::channel::oneshot;
use iced::widget::column;
use iced::{Element, Task};

use super::{App, Message};
use crate::campaign::{Campaign, Command, land};
use crate::gui::screen::Action;
use crate::gui::widget::{card, heading, muted};

type Finish = Box<dyn FnOnce(&mut App) -> Task<Message>>;

pub struct Loan {
    doing: &'static str,
    since: Instant,
    /// What came in meanwhile.
    held: Vec<Message>,
    take_back: Finish,
}

/// What the window says while it runs, if a command can take long.
pub fn wait_for(command: &Command) -> Option<&'static str> {
    match command {
        Command::Simulate(_) => Some("Saving the rounds"),
        Command::Import(_) | Command::Wiki(_) => Some("Importing"),
        Command::Land(it) if matches!(**it, land::Command::Make { .. }) => Some("Saving the map"),
        _ => None,
    }
}

impl App {
    pub(super) fn lend<T: Send + 'static>(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&mut Campaign) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) -> Task<Message> + 'static,
    ) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        let mut campaign = match Campaign::stand_in() {
            Ok(stand_in) => std::mem::replace(&mut open.campaign, stand_in),
            Err(error) => return self.perform(Action::refuse(error)),
        };
        let path = campaign.path().to_owned();
        let (working, ended) = oneshot::channel::<()>();
        let thread = std::thread::spawn(move || {
            // Dropped however the work ends.
            let _working = working;
            let made = work(&mut campaign);
            (campaign, made)
        });
        let take_back = move |app: &mut Self| match (thread.join(), &mut app.open) {
            (Ok((campaign, made)), Some(open)) => {
                open.campaign = campaign;
                then(app, made)
            }
            _ => {
                app.open = None;
                let reopened = app.open_campaign(&path);
                app.notices.refuse(super::BROKE_DOWN);
                reopened
            }
        };
        self.loan = Some(Loan { doing, since: Instant::now(), held: Vec::new(), take_back: Box::new(take_back) });
        self.jobs += 1;
        Task::perform(ended, |_| Message::Returned)
    }

    /// Keeps a message for when the campaign is back, or else hands it on. Keys are dropped: they were pressed in impatience.
    pub(super) fn hold(&mut self, message: Message) -> Option<Message> {
        match (&mut self.loan, message) {
            (None, message) | (_, message @ (Message::Returned | Message::Redraw)) => return Some(message),
            (_, Message::Key(_) | Message::Typed(_)) => {}
            (Some(loan), message) => loan.held.push(message),
        }
        None
    }

    pub(super) fn take_back(&mut self) -> Task<Message> {
        let Some(loan) = self.loan.take() else { return Task::none() };
        self.jobs = self.jobs.saturating_sub(1);
        let mut tasks = vec![(loan.take_back)(self)];
        tasks.extend(loan.held.into_iter().map(|message| self.update(message)));
        Task::batch(tasks)
    }
}

impl Loan {
    pub fn view(&self) -> Element<'_, Message> {
        let waited =
            format!("{} s so far. The campaign changes all at once, or not at all.", self.since.elapsed().as_secs());
        card(column![heading(format!("{}…", self.doing)), muted(waited)].spacing(6), false).max_width(440).into()
    }
}
