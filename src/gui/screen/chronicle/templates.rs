//! The dialog that gives a campaign a folder of its own templates.

use std::path::PathBuf;

use iced::Element;
use iced::widget::column;

use crate::campaign::{Campaign, telling};
use crate::chronicle::Templates;
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::Tone;
use crate::gui::widget::{Browse, dialog, input, labelled, muted, note, path_input, secondary, small, typed_path};
use crate::publish;
use crate::world::text;

pub struct TemplateForm {
    folder: String,
    outcome: Option<(String, Tone)>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Folder(String),
    Browse,
    CopyOurs,
    Use,
    Close,
}

impl TemplateForm {
    pub fn new(folder: String) -> Self {
        Self { folder, outcome: None }
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        let typed = typed_path(&self.folder);
        let folder = (!typed.as_os_str().is_empty()).then(|| publish::beside(campaign, &typed));
        match message {
            Message::Folder(folder) => *self = Self::new(folder),
            Message::Browse => {
                return Action::browse(Browse::Folder, |folder: PathBuf| Message::Folder(folder.display().to_string()));
            }
            Message::CopyOurs => {
                if folder.is_none() {
                    self.folder = "templates".into();
                }
                let folder = folder.unwrap_or_else(|| publish::beside(campaign, self.folder.as_ref()));
                self.outcome = Some(match Templates::write_out(&folder) {
                    Ok(count) => {
                        (format!("Wrote {} to {}.", text::count(count, "new file"), folder.display()), Tone::Good)
                    }
                    Err(error) => (error.to_string(), Tone::Bad),
                });
            }
            Message::Use => match Templates::load(folder.as_deref()) {
                Ok(_) => {
                    return Action::run_then(telling::Command::SetTemplates(typed.display().to_string()), |_| {
                        Message::Close
                    });
                }
                Err(error) => self.outcome = Some((error.to_string(), Tone::Bad)),
            },
            Message::Close => {}
        }
        Action::none()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        survey.form("templates", "Templates").line("Folder", &mut self.folder);
    }

    pub fn view(&self) -> Element<'_, Message> {
        let form = column![
            muted(
                "Where nobody has written anything, the chronicle takes its sentences from templates. To reword them, \
                 copy them into a folder and edit the files there."
            ),
            labelled(
                "Folder",
                path_input(input("None: Annals’ own wording", &self.folder, Message::Folder), Message::Browse)
            ),
            small("A plain name means a folder beside the campaign’s file."),
            self.outcome.as_ref().map(|(words, tone)| note(words, *tone)),
        ];
        let copy = secondary("Copy the templates there", Message::CopyOurs);
        dialog("Templates", form.spacing(10), Message::Close).confirm("Use", Some(Message::Use)).aside(copy).into()
    }
}
