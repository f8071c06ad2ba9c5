//! The form that writes the campaign, or one of its backups, to a new file.

use std::path::PathBuf;

use iced::Element;
use iced::widget::{column, row};

use crate::campaign::Campaign;
use crate::campaign::safety::{Backup, free_name, restore_to};
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::Tone;
use crate::gui::widget::{Browse, dialog, input, labelled, line, muted, note, path_input, secondary, typed_path};

pub struct Form {
    /// What is copied, if not the campaign.
    backup: Option<Backup>,
    path: String,
    /// Another file has taken the place of the campaign's.
    replaced: bool,
    refusal: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Path(String),
    Browse,
    Save { and_move: bool },
    Reopen,
    Close,
}

impl Form {
    pub fn new(campaign: &Campaign, backup: Option<Backup>) -> Self {
        let path = free_name(campaign.path(), if backup.is_some() { "restored" } else { "copy" }).display().to_string();
        Self { replaced: backup.is_none() && campaign.was_replaced(), backup, path, refusal: None }
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let title =
            self.backup.as_ref().map_or("A copy of the campaign".into(), |it| format!("The backup of {}", it.when()));
        survey.form(format!("save {title}"), title).line("New file", &mut self.path);
    }

    pub fn view(&self) -> Element<'_, Message> {
        let (name, advice) = match &self.backup {
            Some(backup) => ("Save the backup as a campaign", format!("The campaign as it was on {}.", backup.when())),
            None => {
                ("Save a copy", "If you carry on in the copy, any text that could not be saved goes there too.".into())
            }
        };
        let replaced = self.replaced.then(|| {
            let words =
                muted("Another file has taken this campaign's place. What you see now is lost unless you save a copy.");
            line(row![words.width(iced::Fill), secondary("Open the new file", Message::Reopen)])
        });
        let body = column![
            labelled("New file", path_input(input("Where to write it", &self.path, Message::Path), Message::Browse)),
            muted(advice),
            replaced,
            self.refusal.as_ref().map(|refusal| note(refusal, Tone::Bad)),
        ];
        let form = dialog(name, body.spacing(12), Message::Close)
            .aside(secondary("Only save", Message::Save { and_move: false }));
        form.confirm("Save and carry on there", Some(Message::Save { and_move: true })).width(560.0).into()
    }
}

pub fn update(open: &mut Option<Form>, message: Message, campaign: &Campaign) -> Action<Message> {
    let Some(form) = open else { return Action::none() };
    match message {
        Message::Path(path) => form.path = path,
        Message::Browse => {
            return Action::browse(Browse::Save(typed_path(&form.path)), |path: PathBuf| {
                Message::Path(path.display().to_string())
            });
        }
        Message::Save { and_move } => {
            let mut path = typed_path(&form.path);
            if path.extension().is_none() {
                path.set_extension("annals");
            }
            let saved = match &form.backup {
                Some(backup) => restore_to(&path, backup),
                None => campaign.save_copy(&path),
            };
            if let Err(error) = saved {
                form.refusal = Some(error.to_string());
                return Action::none();
            }
            let said = Action::notify(format!("Saved as {}", path.display()));
            return match (and_move, open.take().and_then(|form| form.backup)) {
                (false, _) => Action::sent().and(said),
                (true, Some(_)) => Action::sent().and(Action::open(path)).and(said),
                (true, None) => Action::sent().and(Action::move_to(path)).and(Action::back()).and(said),
            };
        }
        Message::Reopen => {
            *open = None;
            return Action::open(campaign.path().into());
        }
        Message::Close => *open = None,
    }
    Action::none()
}
