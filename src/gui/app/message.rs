//! All that can happen at the root of the window.

use std::path::PathBuf;

use iced::window;

use super::elsewhere;
use crate::campaign::Command;
use crate::gui::manual::{self, Spot};
use crate::gui::screen::{Envelope, Place, Tab};
use crate::gui::table::TableOrder;
use crate::gui::{drafts, palette, welcome};
use crate::world::Audience;

#[derive(Clone, Debug)]
pub enum Message {
    /// For a screen of the campaign of this opening.
    Screen(u32, Tab, Envelope),
    Welcome(welcome::Message),
    Palette(palette::Message),
    /// A message that came of typing in a field.
    Typed(Box<Message>),
    /// A job's last word, or `None` if it broke down.
    JobDone(Option<Box<Message>>),
    /// A long write has ended.
    Returned,
    Errand(elsewhere::Errand),
    Glossary(String),
    Checklist(bool),
    Key(String),
    Go(Place),
    Run(Command),
    ViewAs(Audience),
    Undo,
    Redo,
    Find,
    ListShortcuts,
    /// Opens the manual at a spot, or where it was left.
    Help(Option<Spot>),
    Manual(manual::Message),
    Appearance,
    CloseLayer,
    ToggleTable,
    Table(TableOrder),
    TableControls,
    /// The event on the table has had its time.
    TableRests,
    ToggleMotion,
    FillScreen,
    ToggleHidden,
    ToggleDark,
    AddToDesktop,
    /// Steps of text size, for the table window or the GM's. Zero is back to normal.
    Zoom {
        table: bool,
        by: i32,
    },
    CloseCampaign,
    Open(PathBuf),
    CloseWindow(window::Id),
    /// Goes ahead with an `Open`, `CloseCampaign` or `CloseWindow`, whatever is unsaved.
    Abandon(Box<Message>),
    Retry,
    /// Shows a screen that cannot be read as it first was, with nothing selected.
    ResetScreen,
    ListDrafts,
    GoToDraft(Place),
    DiscardDraft(drafts::Key),
    Copy(String),
    WriteDrafts,
    /// Opens the file that is now at the campaign's path.
    Reopen,
    DismissFailure,
    Dismiss(String),
    DismissNotices,
    NoChooser,
    /// A file was dropped on a window.
    Dropped(window::Id, PathBuf),
    /// The typing rests, or the GM turns to something outside the window.
    Paused,
    /// The file may have changed.
    Look,
    Rescaled(window::Id, f32),
    Redraw,
}
