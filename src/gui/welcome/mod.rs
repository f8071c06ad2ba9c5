//! The Welcome screen: start a campaign, open one, or try the sample.

mod founding;
mod view;

use std::path::{Path, PathBuf};

use super::screen::backups::{Offer, OfferMessage};
use super::screen::{Action, Survey};
use super::settings::{Folders, Settings};
use super::widget::{Browse, typed_path};
use crate::campaign::{Campaign, Error, Result};
use crate::files::names;
use founding::Form;

const EXTENSION: &str = "annals";
/// The width of the dark panel at the left.
pub const PANEL: f32 = 340.0;

pub struct Welcome {
    /// Where new campaigns go.
    folder: PathBuf,
    /// Each with whether its file is there.
    recent: Vec<(PathBuf, bool)>,
    path: String,
    form: Option<Form>,
    /// Why a file would not open, and its backups.
    failure: Option<(String, Option<Offer>)>,
}

#[derive(Clone, Debug)]
pub enum Message {
    New,
    Sample,
    /// For the root.
    Help,
    Form(founding::Message),
    Cancel,
    Path(String),
    Browse,
    OpenTyped,
    Open(PathBuf),
    Offer(OfferMessage),
}

impl Welcome {
    pub fn new(folders: &Folders, settings: &Settings) -> Self {
        let recent = settings.recent.iter().map(|path| (path.clone(), path.exists())).collect();
        Self { folder: folders.campaigns.clone(), recent, path: String::new(), form: None, failure: None }
    }

    pub fn failed(&mut self, path: &Path, error: &Error) {
        self.failure = Some((error.to_string(), error.is_unreadable().then(|| Offer::new(path))));
    }

    /// Always a fresh one, so that trying it again never writes over what was played in the last.
    fn sample(&self) -> Result<PathBuf> {
        // If the folder cannot be made, neither can the file, and that error names the cause.
        let _ = std::fs::create_dir_all(&self.folder);
        let path = free_path(&self.folder, "Sample");
        Campaign::create_sample(&path).map(|_| path)
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        survey.form("open", "A campaign to open").line("File", &mut self.path);
        self.form.iter_mut().for_each(|form| form.survey(survey));
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match (message, &mut self.form, &mut self.failure) {
            (Message::New, form, _) => {
                *form = Some(Form::new(self.folder.clone()));
                return Action::focus(founding::TITLE);
            }
            (Message::Form(message), Some(form), _) => return form.update(message).map(Message::Form),
            (Message::Sample, ..) => return self.sample().map_or_else(Action::refuse, Action::open),
            (Message::Cancel, form, _) => *form = None,
            (Message::Path(path), ..) => self.path = path,
            (Message::Browse, ..) => {
                return Action::browse(Browse::Open("Annals campaigns", &[EXTENSION]), Message::Open);
            }
            (Message::OpenTyped, ..) if self.path.trim().is_empty() => return self.update(Message::Browse),
            (Message::OpenTyped, ..) => return Action::sent().and(Action::open(typed_path(&self.path))),
            (Message::Open(path), ..) => return Action::open(path),
            (Message::Offer(message), _, Some((_, Some(offer)))) => return offer.update(message).map(Message::Offer),
            (Message::Form(_) | Message::Offer(_) | Message::Help, ..) => {}
        }
        Action::none()
    }
}

/// A file in `folder` that is named after `title` and does not exist yet.
fn free_path(folder: &Path, title: &str) -> PathBuf {
    // The list of recent campaigns shows this name, so it gets no underscores.
    let words = title.split(|letter| names::is_forbidden(letter) || ". ".contains(letter)).filter(|it| !it.is_empty());
    let name = names::safe(&words.collect::<Vec<_>>().join(" "));
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Campaign");
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut paths =
        [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(format!("{name}.{EXTENSION}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
