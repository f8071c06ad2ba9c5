//! The form for a new campaign.

use std::path::PathBuf;

use iced::Element;
use iced::widget::column;

use super::{EXTENSION, free_path};
use crate::campaign::{Campaign, Founding, Result};
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::Tone;
use crate::gui::view::{CalendarEdit, CalendarForm};
use crate::gui::widget::{Browse, input, labelled, note, path_input, typed_path};
use crate::world::{Calendar, Round};

pub const TITLE: &str = "title";

pub struct Form {
    folder: PathBuf,
    title: String,
    calendar: CalendarForm,
    path: String,
    /// Until the GM chooses a file, its name follows the title.
    path_chosen: bool,
    refusal: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Title(String),
    Calendar(CalendarEdit),
    Path(String),
    Browse,
    Create,
}

impl Form {
    pub fn new(folder: PathBuf) -> Self {
        let calendar = CalendarForm::new(&Calendar::default(), Round::FIRST);
        let path = free_path(&folder, "").display().to_string();
        Self { folder, title: String::new(), calendar, path, path_chosen: false, refusal: None }
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        self.refusal = None;
        match message {
            Message::Title(title) => {
                if !self.path_chosen {
                    self.path = free_path(&self.folder, &title).display().to_string();
                }
                self.title = title;
            }
            Message::Calendar(edit) => self.calendar.update(edit),
            Message::Path(path) => {
                self.path = path;
                self.path_chosen = true;
            }
            Message::Browse => {
                let chosen = |path: PathBuf| Message::Path(path.display().to_string());
                return Action::browse(Browse::Save(typed_path(&self.path)), chosen);
            }
            Message::Create => match self.create() {
                Ok(path) => return Action::sent().and(Action::open(path)),
                Err(error) => self.refusal = Some(error.to_string()),
            },
        }
        Action::none()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let title_was = self.title.clone();
        let mut chosen = if self.path_chosen { self.path.clone() } else { String::new() };
        let chosen_was = chosen.clone();
        let fields = survey.form("founding", "A new campaign").line("Title", &mut self.title).line("File", &mut chosen);
        self.calendar.survey(fields);
        if self.title != title_was || chosen != chosen_was {
            self.path_chosen = !chosen.is_empty();
            self.path =
                if self.path_chosen { chosen } else { free_path(&self.folder, &self.title).display().to_string() };
        }
    }

    fn create(&self) -> Result<PathBuf> {
        let founding = Founding { title: self.title.clone(), calendar: self.calendar.read()?, seed: None };
        let mut path = self.folder.join(typed_path(&self.path));
        if path.is_dir() || path == self.folder.join("") {
            path = free_path(&path, &self.title);
        } else if path.extension().is_none() {
            path.set_extension(EXTENSION);
        }
        // Only our own folder is made. If that fails, so does the file, with the cause.
        if path.parent() == Some(&self.folder) {
            let _ = std::fs::create_dir_all(&self.folder);
        }
        Campaign::create(&path, founding).map(|_| path)
    }

    pub fn view(&self) -> Element<'_, Message> {
        column![
            labelled("Title", input("The Salt Coast", &self.title, Message::Title).serif().id(TITLE)),
            self.calendar.view().map(Message::Calendar),
            labelled("File", path_input(input("Where to keep it", &self.path, Message::Path), Message::Browse)),
            self.refusal.as_deref().map(|refusal| note(refusal, Tone::Bad)),
        ]
        .spacing(12)
        .into()
    }
}
