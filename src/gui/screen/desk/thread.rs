//! The form for a story thread, or for a hook: a thread that starts in a later round.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::campaign::telling::Command;
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::PAD;
use crate::gui::view::secrecy_picker;
use crate::gui::widget::{Edit, Prose, danger, dialog, labelled, pick, small, stepper};
use crate::world::{Cause, Id, Round, Secrecy, Subject, Thread, World, text};

pub const WORDS: &str = "thread";

pub struct ThreadForm {
    thread: Thread,
    words: Prose,
}

#[derive(Clone, Debug)]
pub enum Message {
    Words(Edit),
    About(Option<Subject>),
    Round(i32),
    Secrecy(Secrecy),
    Save,
    Remove,
    Close,
    Done,
}

impl ThreadForm {
    pub fn blank(first_round: Round) -> Self {
        let text = String::new();
        let secrecy = Secrecy::GM;
        Self::of(Thread { id: Id::NEW, about: None, text, first_round, last_round: None, cause: Cause::NONE, secrecy })
    }

    pub fn of(thread: Thread) -> Self {
        Self { words: Prose::new(&thread.text), thread }
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let thread = &mut self.thread;
        let title = if thread.id == Id::NEW {
            "A new story thread".into()
        } else {
            format!("The thread {}", text::quoted(&thread.text))
        };
        survey
            .form(format!("thread {}", thread.id), title)
            .prose("What is left open", &mut self.words)
            .change("About", &mut thread.about)
            .change("Starts in", &mut thread.first_round)
            .change("Who knows", &mut thread.secrecy);
    }

    pub fn update(&mut self, message: Message, today: Round) -> Action<Message> {
        match message {
            Message::Words(edit) => self.words.update(edit),
            Message::About(about) => self.thread.about = about,
            Message::Round(round) => self.thread.first_round = Round(round),
            Message::Secrecy(secrecy) => self.thread.secrecy = secrecy,
            Message::Save => {
                let mut thread = Thread { text: self.words.text().into(), ..self.thread.clone() };
                thread.secrecy.prepared |= thread.first_round > today;
                let command = match thread {
                    Thread { id, text, about, first_round, secrecy, .. } if id == Id::NEW => {
                        Command::AddThread { text, about, round: Some(first_round), secrecy }
                    }
                    thread => Command::EditThread(thread),
                };
                return Action::run_then(command, |_| Message::Done);
            }
            Message::Remove => return Action::run_then(Command::RemoveThread(self.thread.id), |_| Message::Done),
            Message::Close | Message::Done => {}
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let (thread, round) = (&self.thread, self.thread.first_round);
        let societies = world.living().map(|society| (Some(Subject::from(society.id)), society.name.as_str()));
        let persons = world.persons.iter().map(|person| (Some(person.id.into()), person.name.as_str()));
        let subjects = [(None, "The world at large")].into_iter().chain(societies).chain(persons);
        let starts = stepper(
            format!("Round {round} · {}", world.calendar.years(round)),
            round.0,
            1..=Round::LAST.0,
            Message::Round,
        );
        let is_hook = round > world.today;
        let fields = column![
            self.words.view("Will the marshal keep her oath?", Message::Words).id(WORDS),
            labelled("About", pick(subjects, Some(thread.about), Message::About).width(Fill)),
            row![
                labelled("Starts in", starts),
                labelled("Who knows", secrecy_picker(&thread.secrecy, world, Message::Secrecy))
            ]
            .spacing(PAD),
            is_hook.then(|| small("It waits on the Desk, hidden, until its round has come and you reveal it.")),
        ];
        let form = dialog(
            if is_hook { "A hook for a later round" } else { "A story thread" },
            fields.spacing(12),
            Message::Close,
        );
        let form = form.confirm("Keep it", Some(Message::Save));
        if thread.id == Id::NEW { form.into() } else { form.aside(danger("Remove", Message::Remove)).into() }
    }
}
