//! The root of the window: the open campaign, its screens, and the messages that belong to none of them.

mod checklist;
mod drafting;
mod elsewhere;
mod frame;
mod glossary;
mod keys;
mod lending;
mod message;
mod notices;
mod perform;
mod saving;
mod sidebar;
mod table;
mod table_controls;
mod view_as;
mod windows;

use std::collections::HashMap;
use std::path::PathBuf;

use iced::{Task, window};

use super::drafts::Drafts;
use super::icon;
use super::manual::{self, Manual};
use super::palette::{self, Palette};
use super::screen::{Action, Slot, Tab};
use super::settings::{Folders, Settings};
use super::table::{Showing, TableWindow};
use super::welcome::{self, Welcome};
use crate::campaign::{Campaign, Steps};
use crate::world::{Header, Player};
pub use message::Message;
use notices::Notices;
use saving::Waiting;
use view_as::PlayersView;
#[cfg(any(test, feature = "bench"))]
pub use windows::Timer;

const BROKE_DOWN: &str = "That work stopped on a fault in Annals. The campaign is unharmed.";

pub struct App {
    /// The GM's.
    pub window: window::Id,
    table: Option<window::Id>,
    /// How many pixels make a unit on the display that each window is on.
    display_scales: HashMap<window::Id, f32>,
    folders: Folders,
    settings: Settings,
    welcome: Welcome,
    manual: Manual,
    open: Option<Open>,
    /// Counts the campaigns opened, so that a late job never reports to the wrong one.
    opening: u32,
    layer: Option<Layer>,
    /// While set, the open campaign is a stand-in.
    loan: Option<lending::Loan>,
    notices: Notices,
    /// Those of the open campaign, or of the Welcome screen.
    drafts: Drafts,
    /// The GM's window is covered.
    hidden: bool,
    /// Changes to typed text since the last pause.
    edits: u64,
    jobs: usize,
    /// Letters are being typed at no field.
    is_typing_astray: bool,
    /// Raised to have the whole window painted at once: see [`App::style`].
    repaint: u8,
}

struct Open {
    campaign: Campaign,
    /// In the order of [`Tab`].
    screens: Vec<Box<dyn Slot>>,
    tab: Tab,
    earlier: Tab,
    /// While set, `screens` are a player's, and nothing around them may name a step or a draft.
    players_view: Option<PlayersView>,
    header: Header,
    players: Vec<Player>,
    steps: Steps,
    /// The screen could not be read, and may hold parts of what was selected before.
    is_unread: bool,
    /// The file has changed, and could not be looked at.
    is_behind: bool,
    /// Typed text whose write failed, oldest first.
    waiting: Vec<Waiting>,
    table: Option<TableWindow>,
    has_map: bool,
    checklist: Vec<checklist::Chore>,
}

/// What the root itself shows over a screen.
enum Layer {
    Palette(Palette),
    Shortcuts,
    Manual,
    /// With what is typed into its search.
    Glossary(String),
    Appearance,
    Drafts,
    /// The table's controls, with all that can be put on it.
    Table(Vec<(Showing, String)>),
    /// Asks before doing what would lose typed text.
    Leave(Box<Message>),
}

impl App {
    pub fn new(folders: Folders, campaign: Option<PathBuf>) -> (Self, Task<Message>) {
        let settings = Settings::read(&folders);
        let (window, shown) = windows::open_for_gm();
        let mut app = Self {
            window,
            table: None,
            display_scales: HashMap::new(),
            welcome: Welcome::new(&folders, &settings),
            drafts: Drafts::open(folders.welcome_drafts()),
            manual: Manual::default(),
            folders,
            settings,
            open: None,
            opening: 0,
            layer: None,
            loan: None,
            notices: Notices::default(),
            hidden: false,
            edits: 0,
            jobs: 0,
            is_typing_astray: false,
            repaint: 0,
        };
        let opened = campaign.map_or_else(Task::none, |path| app.perform(Action::open(path)));
        app.survey();
        (app, Task::batch([shown, opened]))
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn campaign(&self) -> Option<&Campaign> {
        self.open.as_ref().map(|open| &open.campaign)
    }

    #[cfg(test)]
    pub fn commands(&self) -> Vec<String> {
        self.shortcuts().into_iter().flat_map(|group| group.1).map(|shortcut| shortcut.label).collect()
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn table_window(&self) -> Option<window::Id> {
        self.table
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let Some(message) = self.hold(message) else { return Task::none() };
        self.set_patience();
        let is_typing = matches!(message, Message::Typed(_));
        let task = match message {
            Message::Redraw => return Task::none(),
            Message::Key(key) => {
                let meaning = self.meaning(&key);
                if self.is_stray(&key, meaning.is_some()) {
                    return Task::none();
                }
                return meaning.map_or_else(|| keys::tab(&key), |message| self.update(message));
            }
            Message::Typed(message) if matches!(*message, Message::Key(_)) => return self.update(*message),
            Message::Typed(message) => {
                self.edits += 1;
                self.handle(*message)
            }
            Message::Look => self.look(),
            // It comes with each frame of a scroll, which must not repaint the whole window.
            Message::Manual(manual::Message::Scrolled(_)) => return self.handle(message),
            Message::Paused if self.edits == 0 && self.drafts.is_on_disk() => return Task::none(),
            Message::TableRests => return self.rest_table(),
            Message::WriteDrafts => Task::none(),
            Message::Returned => self.take_back(),
            Message::Retry => self.retry(),
            message => {
                self.repaint = self.repaint.wrapping_add(1);
                self.is_typing_astray = false;
                match message {
                    // First, since the campaign's file may keep the window waiting.
                    Message::Paused => self.drafts.write(),
                    Message::JobDone(_) => {}
                    _ => self.notices.mark_seen(),
                }
                let saved = self.save();
                self.set_patience();
                Task::batch([saved, self.handle(message)])
            }
        };
        self.survey();
        // Typing is left to a timer, so that no key waits for the disk.
        if !is_typing {
            self.drafts.write();
        }
        task
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Screen(opening, tab, envelope) => {
                let Some(open) = self.open.as_mut().filter(|_| opening == self.opening) else { return Task::none() };
                let action = open.screens[tab as usize].deliver(&envelope, &open.campaign);
                return self.perform_for(tab, action);
            }
            Message::Welcome(welcome::Message::Help) => return self.handle(Message::Help(None)),
            Message::Welcome(message) => {
                let action = self.welcome.update(message);
                return self.perform(action.map(Message::Welcome));
            }
            Message::Palette(message) => return self.in_palette(message),
            Message::JobDone(message) => {
                self.jobs = self.jobs.saturating_sub(1);
                match (message, self.open.as_mut().and_then(|open| open.players_view.as_mut())) {
                    (Some(message), Some(view)) => view.held.push(*message),
                    (Some(message), None) => return self.handle(*message),
                    (None, _) => self.notices.refuse(BROKE_DOWN),
                }
            }
            Message::Go(place) => return self.go(place),
            Message::Errand(errand) => return self.run_errand(errand),
            Message::Glossary(typed) => return self.look_up(typed),
            Message::Checklist(is_shown) => return self.show_checklist(is_shown),
            Message::Run(command) => return self.perform(Action::run(command)),
            Message::ViewAs(audience) => return self.view_as(audience),
            Message::Undo => return self.step(Campaign::undo, "Undone"),
            Message::Redo => return self.step(Campaign::redo, "Redone"),
            Message::Find => return self.open_palette(),
            Message::ListShortcuts => self.layer = Some(Layer::Shortcuts),
            Message::Help(spot) => {
                self.layer = Some(Layer::Manual);
                let action = self.manual.open(spot);
                return self.perform(action.map(Message::Manual));
            }
            Message::Manual(manual::Message::Close) => self.layer = None,
            Message::Manual(message) => {
                let action = self.manual.update(message);
                return self.perform(action.map(Message::Manual));
            }
            Message::Appearance => self.layer = Some(Layer::Appearance),
            Message::CloseLayer => self.layer = None,
            Message::ToggleTable => return self.toggle_table(),
            Message::Table(order) => return self.order_table(order),
            Message::TableControls => return self.open_table_controls(),
            Message::ToggleMotion => self.change_settings(|settings| settings.table_motion = !settings.table_motion),
            Message::FillScreen => return self.fill_screen(),
            Message::ToggleHidden => self.hidden = !self.hidden,
            Message::ToggleDark => self.change_settings(|settings| settings.dark = !settings.dark),
            Message::AddToDesktop => {
                match std::env::current_exe()
                    .and_then(|program| icon::install_desktop_entry(&self.folders.desktop, &program))
                {
                    Ok(()) => self.notices.tell("Annals is now among your applications."),
                    Err(error) => {
                        self.notices.refuse(format!("Cannot write in {}: {error}.", self.folders.desktop.display()))
                    }
                }
            }
            Message::Zoom { table, by } => self.change_settings(|settings| {
                let size = if table { &mut settings.table_text_size } else { &mut settings.text_size };
                *size = if by == 0 { 100 } else { *size + 10 * by };
            }),
            Message::CloseWindow(id) if id != self.window => return self.close_table(),
            Message::Open(_) | Message::CloseCampaign if self.is_shown_to_player() => {
                self.notices.say_to_player(view_as::READ_ONLY)
            }
            Message::Open(_) | Message::CloseWindow(_) | Message::CloseCampaign => return self.leave(message),
            Message::Abandon(then) => return self.abandon(&then),
            Message::ResetScreen => return self.reset_screen(),
            Message::ListDrafts => self.layer = Some(Layer::Drafts),
            Message::GoToDraft(place) => {
                self.layer = None;
                return self.go(place);
            }
            Message::DiscardDraft(key) => self.drafts.discard(&key),
            Message::Copy(text) => {
                self.notices.tell("Copied.");
                return iced::clipboard::write(text);
            }
            Message::Reopen => {
                let path = self.open.as_ref().map(|open| open.campaign.path().to_owned());
                return self.perform(path.map_or_else(Action::none, Action::move_to));
            }
            Message::DismissFailure => self.notices.failure = None,
            Message::Dismiss(words) => self.notices.dismiss(&words),
            Message::DismissNotices => self.notices.clear(),
            Message::Rescaled(window, scale) => drop(self.display_scales.insert(window, scale)),
            Message::Dropped(window, file) => return self.take_dropped(window, file),
            Message::NoChooser => {
                self.notices.warn("This desktop has no file chooser. Type or paste the path instead.")
            }
            Message::Paused | Message::Typed(_) | Message::Key(_) | Message::Look | Message::Redraw => {}
            Message::Retry | Message::WriteDrafts | Message::Returned | Message::TableRests => {}
        }
        Task::none()
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.settings = self.settings.clone().within_limits();
        if let Err(error) = self.settings.write(&self.folders) {
            let folder = self.folders.settings.display();
            self.notices.warn(format!("Settings could not be saved in {folder}: {error}. They hold until you quit."));
        }
    }

    fn open_palette(&mut self) -> Task<Message> {
        let verbs = self.shortcuts().into_iter().flat_map(|(_, shortcuts)| shortcuts);
        let verbs = verbs.filter(|verb| !self.is_shown_to_player() || keys::suits_player(verb));
        let verbs = verbs.chain(self.commands_elsewhere()).chain(glossary::look_ups()).collect();
        self.layer = Some(Layer::Palette(Palette::new(verbs)));
        iced::widget::operation::focus(palette::FIELD)
    }

    fn in_palette(&mut self, message: palette::Message) -> Task<Message> {
        let audience = self.audience();
        let Some(Layer::Palette(palette)) = &mut self.layer else { return Task::none() };
        // Its rows change with every key.
        self.repaint = self.repaint.wrapping_add(1);
        let searched = self.open.as_ref().filter(|_| !matches!(message, palette::Message::Move(_)));
        let chosen = palette.update(message, searched.map(|open| open.campaign.edition_to_show(audience)));
        match chosen {
            Some(chosen) => {
                self.layer = None;
                self.handle(chosen)
            }
            None => Task::none(),
        }
    }
}

impl Open {
    /// None while it cannot be read.
    fn shown(&self) -> Option<&dyn Slot> {
        (!self.is_unread).then(|| self.screens[self.tab as usize].as_ref())
    }
}
