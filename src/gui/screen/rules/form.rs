//! The dialog that asks for one line: a setting's value, a new row's name, or a file of rules.

use std::path::PathBuf;

use iced::Element;
use iced::widget::column;

use crate::campaign::{Campaign, Receipt, house};
use crate::gui::screen::{Action, Survey};
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{Browse, dialog, input, muted, note, path_input, typed_path};
use crate::world::Refusal;
use crate::world::ruleset::{Edit, Kind, ReferenceTable, Setting};

pub const FIELD: &str = "rule";

#[derive(Clone, Debug)]
pub enum Purpose {
    Set(Box<Setting>),
    Add(&'static ReferenceTable),
    Load,
    Save,
}

pub struct Form {
    purpose: Purpose,
    text: String,
    refusal: Option<String>,
    /// The file to save to exists, and the GM has been told.
    replacing: bool,
}

#[derive(Clone, Debug)]
pub enum Message {
    Type(String),
    Browse,
    Chosen(PathBuf),
    Confirm,
    Done(Result<Receipt, Refusal>),
    Close,
}

impl Form {
    pub fn new(purpose: Purpose, campaign: &Campaign) -> Self {
        let text = match &purpose {
            Purpose::Set(setting) => setting.value.clone(),
            Purpose::Save => campaign.path().with_extension("rules.toml").display().to_string(),
            Purpose::Add(_) | Purpose::Load => String::new(),
        };
        Self { purpose, text, refusal: None, replacing: false }
    }

    pub fn adds_to(&self) -> Option<&'static str> {
        if let Purpose::Add(table) = self.purpose { Some(&table.key) } else { None }
    }

    pub fn update(slot: &mut Option<Self>, message: Message, campaign: &Campaign) -> Action<Message> {
        let Some(form) = slot else { return Action::none() };
        let path = typed_path(&form.text);
        let edit = |edit| Action::attempt(house::Command::Edit(edit), Message::Done);
        match (message, &form.purpose) {
            (Message::Type(text), _) => {
                form.text = text;
                form.refusal = None;
                form.replacing = false;
            }
            (Message::Chosen(path), _) => {
                return Self::update(slot, Message::Type(path.display().to_string()), campaign);
            }
            (Message::Browse, Purpose::Save) => return Action::browse(Browse::Save(path), Message::Chosen),
            (Message::Browse, _) => return Action::browse(Browse::Open("Rules", &["toml"]), Message::Chosen),
            (Message::Confirm, Purpose::Set(setting)) => {
                return edit(Edit::Set { key: setting.key.clone(), value: form.text.clone() });
            }
            (Message::Confirm, Purpose::Add(table)) => {
                return edit(Edit::Add { table: table.key.clone(), name: form.text.clone() });
            }
            (Message::Confirm, Purpose::Load) => match house::Command::load(&path) {
                Ok(command) => return Action::attempt(command, Message::Done),
                Err(error) => form.refusal = Some(error.to_string()),
            },
            (Message::Confirm, Purpose::Save) if path.is_file() && !form.replacing => form.replacing = true,
            (Message::Confirm, Purpose::Save) => match campaign.save_rules(&path) {
                Ok(()) => {
                    *slot = None;
                    return Action::sent().and(Action::notify(format!("Wrote {}.", path.display())));
                }
                Err(error) => {
                    form.refusal = Some(error.to_string());
                    form.replacing = false;
                }
            },
            (Message::Done(Err(refusal)), _) => form.refusal = Some(refusal.to_string()),
            (Message::Done(Ok(receipt)), Purpose::Load) => {
                *slot = None;
                return Action::notify(if receipt.changed {
                    "The rules are loaded."
                } else {
                    "Those are your rules already."
                });
            }
            (Message::Done(Ok(_)) | Message::Close, _) => *slot = None,
        }
        Action::none()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let (key, name) = match &self.purpose {
            Purpose::Set(setting) => (format!("rule {}", setting.key), &*setting.field.label),
            Purpose::Add(table) => (format!("new row of {}", table.key), "The name of a new row"),
            Purpose::Load => ("load rules".into(), "The file to load"),
            Purpose::Save => ("save rules".into(), "The file to save to"),
        };
        survey.form(key, "The rules").line(name, &mut self.text);
    }

    pub fn view(&self) -> Element<'_, Message> {
        let (title, advice, placeholder, confirm) = match &self.purpose {
            Purpose::Set(setting) => {
                let range = setting.field.range();
                let advice = match setting.field.kind {
                    Kind::Number => format!("A number from {} to {}.", range.start(), range.end()),
                    Kind::Span => "A number, or a range to roll within, such as 2-3.".into(),
                    Kind::Text => "An ability helps with the presets that have the same word here.".into(),
                    _ => "Past rounds keep the name that they had.".into(),
                };
                (setting.field.label.clone(), advice, "Value", "Change")
            }
            Purpose::Add(table) => {
                let title = format!("New {}", table.noun.as_deref().unwrap_or("row"));
                (title, "Name it here, then fill it in.".into(), "Its name", "Add")
            }
            Purpose::Load => {
                let advice = "The file’s rules take the place of yours from this round on. Undo brings yours back.";
                ("Load rules".into(), advice.into(), "The path of a .toml file", "Load")
            }
            Purpose::Save => {
                let advice = "A TOML file, which you can edit and load into any campaign.";
                (
                    "Save the rules".into(),
                    advice.into(),
                    "Where to write it",
                    if self.replacing { "Replace" } else { "Save" },
                )
            }
        };
        let field = input(placeholder, &self.text, Message::Type).id(FIELD);
        let is_file = matches!(self.purpose, Purpose::Load | Purpose::Save);
        let field = if is_file { path_input(field, Message::Browse) } else { field.into() };
        let exists = self.replacing.then(|| note("That file exists already.", Tone::Warn));
        let refusal = self.refusal.as_ref().map(|refusal| note(refusal, Tone::Bad));
        let ready = (!is_file || !self.text.trim().is_empty()).then_some(Message::Confirm);
        dialog(title, column![muted(advice), field, exists, refusal].spacing(GAP), Message::Close)
            .confirm(confirm, ready)
            .into()
    }
}
