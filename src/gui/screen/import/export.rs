//! The form that writes one of the campaign's tables as CSV.

use std::path::PathBuf;

use iced::Element;
use iced::widget::column;

use crate::campaign::Campaign;
use crate::gui::drafts::Survey;
use crate::gui::screen::Action;
use crate::gui::theme::Tone;
use crate::gui::widget::{Browse, dialog, input, labelled, muted, note, path_input, secondary, tabs, typed_path};
use crate::import::{self, Kind};
use crate::words::Words;

pub struct Form {
    kind: Kind,
    path: String,
    refusal: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Kind(Kind),
    Path(String),
    Browse,
    Write,
    Copy,
    Close,
}

impl Form {
    pub fn new(campaign: &Campaign) -> Self {
        Self { kind: Kind::Societies, path: usual_path(campaign, Kind::Societies), refusal: None }
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        survey.form("export table", "Export a table").line("File", &mut self.path).choice("Table", &mut self.kind);
    }

    pub fn view(&self) -> Element<'_, Message> {
        let body = column![
            tabs(Kind::ALL.iter().map(|kind| (*kind, kind.label())), self.kind, Message::Kind),
            labelled("File", path_input(input("Where to write it", &self.path, Message::Path), Message::Browse)),
            muted(
                "The table holds all that you know, secrets and notes too. Edit it in a spreadsheet and import it again."
            ),
            self.refusal.as_ref().map(|refusal| note(refusal, Tone::Bad)),
        ];
        // Whatever is there would be replaced, and the button says so.
        let verb = if typed_path(&self.path).exists() { "Replace the file" } else { "Write the file" };
        let form = dialog("Export a table", body.spacing(12), Message::Close).confirm(verb, Some(Message::Write));
        form.aside(secondary("Copy as text", Message::Copy)).into()
    }
}

fn usual_path(campaign: &Campaign, kind: Kind) -> String {
    let stem = campaign.path().file_stem().unwrap_or_default().to_string_lossy();
    campaign.path().with_file_name(format!("{stem} {}.csv", kind.key())).display().to_string()
}

pub fn update(open: &mut Option<Form>, message: Message, campaign: &Campaign) -> Action<Message> {
    let Some(form) = open else { return Action::none() };
    match message {
        Message::Kind(kind) => {
            if form.path == usual_path(campaign, form.kind) {
                form.path = usual_path(campaign, kind);
            }
            form.kind = kind;
        }
        Message::Path(path) => form.path = path,
        Message::Browse => {
            return Action::browse(Browse::Save(typed_path(&form.path)), |path: PathBuf| {
                Message::Path(path.display().to_string())
            });
        }
        Message::Write => {
            let path = typed_path(&form.path);
            match campaign.export(form.kind).and_then(|csv| Ok(import::save(&csv, &path)?)) {
                Ok(()) => {
                    *open = None;
                    return Action::sent().and(Action::notify(format!("Wrote {}", path.display())));
                }
                Err(error) => form.refusal = Some(error.to_string()),
            }
        }
        Message::Copy => {
            let csv = campaign.export(form.kind);
            *open = None;
            let copy = |csv: String| Action::task(iced::clipboard::write(csv.trim_start_matches('\u{feff}').into()));
            return csv
                .map_or_else(Action::refuse, |csv| copy(csv).and(Action::notify("The table is on the clipboard.")));
        }
        Message::Close => *open = None,
    }
    Action::none()
}
