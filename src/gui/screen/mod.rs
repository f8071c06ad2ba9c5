//! What a screen is, and the list of them.
//!
//! A screen is its state, a `Message`, and an implementation of [`Screen`]. It reads the campaign in `load`, draws what
//! it read in `view`, and answers each message with an [`Action`]. It never writes: the root executes its commands,
//! shows their warnings, refusals and failures, and calls `load` again.
//!
//! - **Arriving.** `Action::go(place)` from anywhere calls `go` on the place's screen, then `load`, then `loaded`.
//!   A screen keeps its state while others are shown.
//! - **Reloading.** `load` runs after every command, undo, redo and write by another program, so whatever was selected
//!   may be gone. After changing a selection that needs other data, return `Action::reload()`. While `load` fails, the root
//!   does not show the screen, which would be part old and part new.
//! - **Typed text.** Hold a `widget::Prose` or `widget::Field`, give it the stored text in `load`, and return the command
//!   that saves it from `drafts`. The root runs those on a pause in typing and before anything else that the user does,
//!   and keeps them if the write fails. Forms hold plain strings, and clear them in the message of `Action::run_then`,
//!   which a refusal never sends. Name every field of either sort in `survey`, so that its text outlasts a closed dialog
//!   or a kill: see `gui::drafts`.
//! - **Keys.** `shortcuts` binds keys, fills the `?` list and offers each line in the command palette. A field that has
//!   the focus keeps what it can use, and a dialog keeps everything. Tab is the root's.
//! - **Players.** A screen that a player may be shown is a [`SharedScreen`], which is given an edition and no campaign.
//! - **Slow work** goes in `Action::job`, with a `Progress` that the screen keeps and shows through `widget::progress`.
//!
//! Journey tests drive all this through `gui::driver::Driver`.

mod action;
mod place;
mod shared;
mod sheet;
mod slot;

pub mod backups;
pub mod campaign;
pub mod chronicle;
pub mod desk;
pub mod draw;
pub mod duel;
pub mod faiths;
pub mod history;
pub mod import;
pub mod letters;
pub mod lore;
pub mod map;
pub mod new_map;
pub mod orders;
pub mod people;
pub mod picture;
pub mod relations;
pub mod round;
pub mod rules;
pub mod scene;
pub mod societies;
pub mod wiki;

use std::fmt::Debug;

use iced::Element;

pub use action::{Action, Reply, Step};
pub use place::{Origin, Place, Tab};
pub use shared::Bookmark;
use shared::{GmOnly, Shared, SharedScreen};
pub use sheet::Forms;
pub use slot::{Envelope, Slot};

pub use super::drafts::{Fields, Survey};
use crate::campaign::{Campaign, Command, Result};
use crate::world::Audience;

pub trait Screen: Default + 'static {
    /// Put what cannot be cloned in an `Arc`, and errors in a `String`.
    type Message: Clone + Debug + Send + Sync + 'static;

    /// Selects what `place` names. Its action is carried out after `load`.
    fn go(&mut self, _place: &Place, _campaign: &Campaign) -> Action<Self::Message> {
        Action::none()
    }

    /// Reads all that `view` needs.
    fn load(&mut self, campaign: &Campaign) -> Result<()>;

    /// Follows every `load`: the place to start a job that depends on what was read.
    fn loaded(&mut self, _campaign: &Campaign) -> Action<Self::Message> {
        Action::none()
    }

    fn update(&mut self, message: Self::Message, campaign: &Campaign) -> Action<Self::Message>;

    /// Usually a `widget::page`.
    fn view(&self) -> Element<'_, Self::Message>;

    /// A `widget::dialog` to show over the whole window.
    fn dialog(&self) -> Option<Element<'_, Self::Message>> {
        None
    }

    /// The commands that would save what has been typed and not yet stored.
    fn drafts(&self) -> Vec<Command> {
        Vec::new()
    }

    /// Names the fields on view, in the screen and in its dialog. Search boxes and filters are left out.
    fn survey(&mut self, _survey: &mut Survey) {}

    /// With [`Self::turn_to`], keeps the place when "View as" puts another audience's screen in place of this one.
    fn bookmark(&mut self) -> Bookmark {
        Bookmark::default()
    }

    fn turn_to(&mut self, _bookmark: Bookmark) {}

    /// What a picture that is dropped on the window is for.
    fn pictured(&mut self) -> Option<picture::Sitting> {
        None
    }

    /// What can be done just now.
    fn shortcuts(&self) -> Vec<Shortcut<Self::Message>> {
        Vec::new()
    }

    /// For keys that no shortcut binds, such as any digit.
    fn key(&self, _key: &str) -> Option<Self::Message> {
        None
    }
}

/// Keys go by name: `r`, `R` (with Shift), `1`, `Enter`, `Escape`, `Space`, `Up`, `F2`, `Ctrl+Enter`, `Alt+Down`.
#[derive(Clone, Debug)]
pub struct Shortcut<M> {
    pub key: Option<&'static str>,
    pub label: String,
    pub message: Option<M>,
}

impl<M> Shortcut<M> {
    pub fn new(key: &'static str, label: impl Into<String>, message: M) -> Self {
        Self { key: Some(key), label: label.into(), message: Some(message) }
    }

    /// Has no key, and is found in the command palette.
    pub fn verb(label: impl Into<String>, message: M) -> Self {
        Self { key: None, label: label.into(), message: Some(message) }
    }

    /// Only a line of the `?` list, for what [`Screen::key`] handles: `note("1–9", "Choose a die")`.
    pub fn note(keys: &'static str, label: impl Into<String>) -> Self {
        Self { key: Some(keys), label: label.into(), message: None }
    }

    /// Each key, label and message, but for those that have no message just now.
    pub fn possible(keys: impl IntoIterator<Item = (&'static str, &'static str, Option<M>)>) -> Vec<Self> {
        keys.into_iter().filter_map(|(key, label, message)| Some(Self::new(key, label, message?))).collect()
    }

    /// For a part of a screen that has messages of its own.
    pub fn map_all<N>(shortcuts: Vec<Self>, wrap: impl Fn(M) -> N) -> Vec<Shortcut<N>> {
        shortcuts.into_iter().map(|shortcut| shortcut.map(&wrap)).collect()
    }

    pub fn map<N>(self, wrap: impl FnOnce(M) -> N) -> Shortcut<N> {
        Shortcut { key: self.key, label: self.label, message: self.message.map(wrap) }
    }
}

impl Tab {
    pub fn screen(self, audience: Audience) -> Box<dyn Slot> {
        match self {
            Self::Societies => Box::new(Shared::<societies::Societies>::new(audience)),
            Self::People => Box::new(Shared::<people::People>::new(audience)),
            Self::Relations => Box::new(Shared::<relations::Relations>::new(audience)),
            Self::History => Box::new(Shared::<history::History>::new(audience)),
            Self::Map => Box::new(Shared::<map::MapScreen>::new(audience)),
            Self::Lore => Box::new(Shared::<lore::Lore>::new(audience)),
            Self::Faiths => Box::new(Shared::<faiths::Faiths>::new(audience)),
            _ if audience != Audience::Gm => Box::new(GmOnly),
            Self::Desk => Box::<desk::Desk>::default(),
            Self::Round => Box::<round::RoundScreen>::default(),
            Self::Chronicle => Box::<chronicle::Chronicle>::default(),
            Self::Rules => Box::<rules::Rules>::default(),
            Self::NewMap => Box::<new_map::NewMap>::default(),
            Self::Picture => Box::<picture::PictureScreen>::default(),
            Self::Letters => Box::<letters::Letters>::default(),
            Self::Duel => Box::<duel::DuelScreen>::default(),
            Self::Scene => Box::<scene::SceneScreen>::default(),
            Self::Draw => Box::<draw::QuickDraw>::default(),
            Self::Orders => Box::<orders::Orders>::default(),
            Self::Import => Box::<import::Import>::default(),
            Self::Wiki => Box::<wiki::Wiki>::default(),
            Self::Backups => Box::<backups::Backups>::default(),
            Self::Campaign => Box::<campaign::CampaignScreen>::default(),
        }
    }
}
