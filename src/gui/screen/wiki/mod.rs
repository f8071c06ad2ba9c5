//! The Wiki screen: a folder of notes, seen before it comes in; and the lore written out as a wiki.

#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::wiki::{Command, Preview};
use crate::campaign::{Campaign, Result, Revision};
use crate::gui::view::is_present;
use crate::gui::widget::{Browse, typed_path};
use crate::import::wiki::NoteFolder;
use crate::progress::Progress;
use crate::publish::{self, wiki::WrittenWiki};
use crate::world::{Audience, Secrecy, World};

type Outcome<T> = std::result::Result<T, String>;

#[derive(Default)]
pub struct Wiki {
    world: Option<Arc<World>>,
    notes: Notes,
    writing: Writing,
}

/// A folder on its way in.
#[derive(Default)]
struct Notes {
    path: String,
    /// The path that was last read, which is no longer typing to be kept.
    read_path: String,
    /// Of a new article whose note does not say.
    secrecy: Secrecy,
    progress: Option<Progress>,
    folder: Option<Outcome<Arc<NoteFolder>>>,
    /// The state of the campaign that the folder has been held beside.
    tried_on: Option<Revision>,
    /// Counts the previews begun, so that only the latest is believed.
    trials: u64,
    /// None while it is being made.
    preview: Option<Outcome<Arc<Preview>>>,
    page: usize,
    remarks_page: usize,
}

#[derive(Default)]
struct Writing {
    /// All the players, unless another is chosen.
    audience: Option<Audience>,
    /// Empty for a folder beside the campaign.
    path: String,
    used_path: String,
    overwrites: bool,
    progress: Option<Progress>,
    outcome: Option<Outcome<WrittenWiki>>,
}

#[derive(Clone, Debug)]
pub enum Message {
    NotesPath(String),
    BrowseNotes,
    Chosen(PathBuf),
    ReadNotes,
    CancelReading,
    Read(Outcome<Arc<NoteFolder>>),
    Secrecy(Secrecy),
    Tried(u64, Outcome<Arc<Preview>>),
    Turn(usize),
    TurnRemarks(usize),
    Import,
    Imported(String),
    Audience(Audience),
    WikiPath(String),
    BrowseWiki,
    Overwrite(bool),
    Write,
    CancelWriting,
    Written(Outcome<WrittenWiki>),
    Open(PathBuf),
    Go(Place),
}

impl Screen for Wiki {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        self.writing.audience = self.writing.audience.filter(|&audience| is_present(audience, &world));
        self.world = Some(world);
        Ok(())
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        let notes = &mut self.notes;
        let Some(Ok(folder)) = notes.folder.clone().filter(|_| notes.tried_on != Some(campaign.revision())) else {
            return Action::none();
        };
        notes.tried_on = Some(campaign.revision());
        notes.preview = None;
        notes.trials += 1;
        let trial = notes.trials;
        let secrecy = notes.secrecy.clone();
        let file = campaign.path().to_owned();
        let preview = move || Campaign::open(&file)?.copy()?.preview_notes(&folder, &secrecy);
        Action::job(move || Message::Tried(trial, preview().map(Arc::new).map_err(|error| error.to_string())))
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        let (notes, writing) = (&mut self.notes, &mut self.writing);
        match message {
            Message::NotesPath(path) => notes.path = path,
            Message::BrowseNotes => return Action::browse(Browse::Folder, Message::Chosen),
            Message::Chosen(path) => {
                notes.path = path.display().to_string();
                return notes.read(campaign);
            }
            Message::ReadNotes => return notes.read(campaign),
            Message::CancelReading => notes.progress.iter().for_each(Progress::cancel),
            Message::Read(folder) => {
                notes.progress = None;
                notes.folder = Some(folder);
                return notes.try_again().and(Action::unfocus());
            }
            Message::Secrecy(secrecy) => {
                notes.secrecy = secrecy;
                return notes.try_again();
            }
            Message::Tried(trial, preview) if trial == notes.trials => {
                notes.preview = Some(preview);
                notes.page = 0;
                notes.remarks_page = 0;
            }
            Message::Tried(..) => {}
            Message::Turn(page) => notes.page = page,
            Message::TurnRemarks(page) => notes.remarks_page = page,
            Message::Import => {
                let Some((folder, preview)) = notes.ready() else { return Action::none() };
                let said = format!("Imported: {}. One undo takes it all back.", preview.tally().summary());
                return Action::run_then(Command::Import(folder.clone(), notes.secrecy.clone()), |_| {
                    Message::Imported(said)
                });
            }
            Message::Imported(said) => return Action::notify(said),
            Message::Audience(audience) => {
                // The last folder may be one that its readers can open.
                if audience != writing.audience() && writing.path == writing.used_path {
                    writing.path.clear();
                    writing.used_path.clear();
                }
                writing.audience = Some(audience);
                writing.outcome = None;
            }
            Message::WikiPath(path) => writing.path = path,
            Message::BrowseWiki => {
                return Action::browse(Browse::Folder, |path| Message::WikiPath(path.display().to_string()));
            }
            Message::Overwrite(overwrites) => writing.overwrites = overwrites,
            Message::Write => {
                return self.world.as_ref().map_or_else(Action::none, |world| writing.start(world, campaign));
            }
            Message::CancelWriting => writing.progress.iter().for_each(Progress::cancel),
            Message::Written(outcome) => {
                // The GM may be on another screen by now.
                let word = outcome.as_ref().map_or_else(Action::refuse, |wiki| {
                    Action::notify_written("The wiki is written.", !wiki.warnings.is_empty())
                });
                writing.progress = None;
                writing.overwrites &= outcome.is_err();
                writing.outcome = Some(outcome);
                return word;
            }
            Message::Open(path) => return Action::open_outside(&path),
            Message::Go(place) => return Action::go(place),
        }
        Action::none()
    }

    fn view(&self) -> Element<'_, Message> {
        self.world.as_ref().map_or_else(|| iced::widget::space().into(), |world| self.page(world))
    }

    fn survey(&mut self, survey: &mut Survey) {
        let (notes, writing) = (&mut self.notes, &mut self.writing);
        survey.fields("notes", "Import a folder of notes").line_over("Folder", &mut notes.path, &notes.read_path);
        survey.fields("wiki", "Where the wiki goes").line_over("Folder", &mut writing.path, &writing.used_path);
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut shortcuts = vec![
            Shortcut::new("o", "Choose a folder of notes", Message::BrowseNotes),
            Shortcut::new("w", "Write the wiki", Message::Write),
        ];
        shortcuts.extend(self.notes.ready().map(|_| Shortcut::new("Ctrl+Enter", "Import the notes", Message::Import)));
        shortcuts
    }
}

impl Notes {
    fn read(&mut self, campaign: &Campaign) -> Action<Message> {
        if self.progress.is_some() || self.path.trim().is_empty() {
            return Action::none();
        }
        self.read_path.clone_from(&self.path);
        self.folder = None;
        self.preview = None;
        let path = publish::beside(campaign, &typed_path(&self.path));
        let progress = self.progress.insert(Progress::default()).clone();
        Action::job(move || {
            Message::Read(NoteFolder::open(&path, &progress).map(Arc::new).map_err(|it| it.to_string()))
        })
    }

    fn try_again(&mut self) -> Action<Message> {
        self.tried_on = None;
        Action::reload()
    }

    /// The folder, if it would change something.
    fn ready(&self) -> Option<(&Arc<NoteFolder>, &Preview)> {
        let folder = self.folder.as_ref()?.as_ref().ok()?;
        let preview = self.preview.as_ref()?.as_ref().ok()?;
        (preview.changes() > 0).then_some((folder, preview))
    }
}

impl Writing {
    fn audience(&self) -> Audience {
        self.audience.unwrap_or(Audience::Players)
    }

    /// It says whose wiki it is, so that the GM's is not mistaken for the players'.
    fn usual_name(&self, world: &World) -> String {
        let reader = match self.audience() {
            Audience::Gm => "GM",
            Audience::Players => "all players",
            Audience::Player(id) => world.player(id).map_or("", |player| player.name.as_str()),
        };
        [world.title.as_str(), "wiki", reader].map(crate::files::names::safe).join(" - ")
    }

    fn start(&mut self, world: &World, campaign: &Campaign) -> Action<Message> {
        if self.progress.is_some() {
            return Action::none();
        }
        let typed = if self.path.trim().is_empty() { self.usual_name(world).into() } else { typed_path(&self.path) };
        let folder = publish::beside(campaign, &typed);
        let file = campaign.path().to_owned();
        let audience = self.audience();
        let overwrites = self.overwrites;
        self.used_path.clone_from(&self.path);
        self.outcome = None;
        let progress = self.progress.insert(Progress::default()).clone();
        let write =
            move || publish::wiki::write(&Campaign::open(&file)?.copy()?, audience, &folder, overwrites, &progress);
        Action::job(move || Message::Written(write().map_err(|error| error.to_string())))
    }
}
