//! The log of game sessions, with their real dates and the GM's notes.

use chrono::{Local, NaiveDate};
use iced::Element;
use iced::widget::{column, container};

use crate::campaign::{Campaign, Command, Result, setup};
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::Tone;
use crate::gui::widget::{
    Edit, Field, Prose, body, caps, list_row, muted, pager, quiet, scroll, small, spread, strong, toned,
};
use crate::world::{Audience, Id, Session, text};

const PAGE: usize = 12;

#[derive(Default)]
pub struct Log {
    /// The latest first.
    sessions: Vec<Session>,
    /// The one whose date and notes are open for writing.
    open: Option<Id<Session>>,
    page: usize,
    date: Field,
    notes: Prose,
}

#[derive(Clone, Debug)]
pub enum Message {
    Start,
    /// With `None`, the latest.
    Open(Option<Id<Session>>),
    Turn(usize),
    Date(String),
    Notes(Edit),
    Remove(Id<Session>),
}

impl Log {
    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        self.sessions = campaign.edition(Audience::Gm)?.sessions()?;
        self.sessions.reverse();
        self.page = self.page.min(self.sessions.len().saturating_sub(1) / PAGE);
        let open = self.opened().or(self.sessions.first()).cloned();
        self.open = open.as_ref().map(|session| session.id);
        let (date, notes) = open.map(|session| (session.date.to_string(), session.notes)).unwrap_or_default();
        self.date.load(self.open, &date);
        self.notes.load(self.open, &notes);
        Ok(())
    }

    fn opened(&self) -> Option<&Session> {
        self.sessions.iter().find(|session| Some(session.id) == self.open)
    }

    /// Only a date written in full, so that one half typed is never saved.
    fn typed_date(&self) -> Option<NaiveDate> {
        let typed = self.date.text().trim();
        typed.parse().ok().filter(|date: &NaiveDate| date.to_string() == typed)
    }

    pub fn draft(&self) -> Option<Command> {
        let stored = self.opened()?;
        let date = self.typed_date().unwrap_or(stored.date);
        let changed = date != stored.date || self.notes.draft().is_some();
        changed
            .then(|| setup::Command::EditSession(Session { date, notes: self.notes.text().into(), ..*stored }).into())
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let Some(&Session { id, date, .. }) = self.opened() else { return };
        survey
            .fields(format!("session {id}"), format!("The game session of {date}"))
            .saving_prose("Notes", &mut self.notes)
            .saving_line("Date", &mut self.date);
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Start => {
                return Action::run_then(setup::Command::StartSession(Local::now().date_naive()), |_| {
                    Message::Open(None)
                });
            }
            Message::Open(id) => {
                self.open = id;
                self.page = if id.is_some() { self.page } else { 0 };
                return Action::reload();
            }
            Message::Turn(page) => self.page = page,
            Message::Date(text) => self.date.update(text),
            Message::Notes(edit) => self.notes.update(edit),
            Message::Remove(id) => return Action::run(setup::Command::RemoveSession(id)),
        }
        Action::none()
    }

    /// The open session stays at the top, so that its fields keep the focus when a new date moves it in the list.
    pub fn view(&self) -> Element<'_, Message> {
        let day = |session: &Session| session.date.format("%-d %B %Y").to_string();
        let top: Element<'_, Message> = match self.opened() {
            None => muted("Start a session when you sit down to play. Its date and your notes are kept here.").into(),
            Some(session) => column![
                spread(strong(day(session)), small(format!("from round {}", session.round))),
                self.notes.view("Who came, what was agreed, what to pick up next time", Message::Notes),
                spread(
                    self.date.view("2031-12-24", Message::Date).compact().width(104),
                    quiet("Remove", Message::Remove(session.id))
                ),
                self.typed_date().is_none().then(|| toned(small("Write the date as 2031-12-24."), Tone::Bad)),
            ]
            .spacing(6)
            .into(),
        };
        let entry = |session: &Session| {
            let start = session.notes.lines().next().map(|notes| small(text::quoted(notes)));
            let words = column![spread(body(day(session)), small(format!("round {}", session.round))), start];
            list_row(words, Some(session.id) == self.open, Message::Open(Some(session.id))).into()
        };
        let listed = self.sessions.iter().skip(self.page * PAGE).take(PAGE).filter(|_| self.sessions.len() > 1);
        let content = column![
            container(column![caps("Game sessions"), top].spacing(10)).padding([6, 8]),
            column(listed.map(entry)),
            container(pager(self.page, PAGE, self.sessions.len(), Message::Turn)).padding([0, 8]),
        ];
        scroll(content.spacing(4)).into()
    }
}
