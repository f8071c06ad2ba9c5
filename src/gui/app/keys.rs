//! The keys that work everywhere, and the list that `?` shows.

use iced::widget::{column, container, operation, row};
use iced::{Element, Fill, Task};

use super::{App, Message, table_controls};
use crate::campaign::setup;
use crate::gui::manual::Spot;
use crate::gui::screen::{Origin, Place, Shortcut, Tab};
use crate::gui::theme::PAD;
use crate::gui::widget::{self, body, dialog, key_name, section, small, spread};
use crate::words::Words;
use crate::world::Audience;

/// The sidebar's screens, by their keys.
pub const SCREEN_KEYS: [&str; 10] =
    ["Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+6", "Ctrl+7", "Ctrl+8", "Ctrl+9", "Ctrl+E"];

/// The keys that even a dialog lets through, and that the table window has too.
pub fn of_window(key: &str, table: bool) -> Option<Message> {
    match key {
        "F9" => Some(Message::ToggleTable),
        "F11" => Some(Message::FillScreen),
        "F12" => Some(Message::ToggleHidden),
        "Ctrl+=" | "Ctrl++" | "Ctrl+Shift+=" | "Ctrl+Shift++" => Some(Message::Zoom { table, by: 1 }),
        "Ctrl+-" => Some(Message::Zoom { table, by: -1 }),
        "Ctrl+0" => Some(Message::Zoom { table, by: 0 }),
        _ => table_controls::of_key(key),
    }
}

pub fn tab(key: &str) -> Task<Message> {
    let moved = match key {
        "Tab" => operation::focus_next(),
        "Shift+Tab" => operation::focus_previous(),
        _ => return Task::none(),
    };
    moved.chain(widget::select_focused()).chain(widget::reveal(None))
}

/// Whether it neither changes the campaign nor leads to what only the GM has.
pub fn suits_player(shortcut: &Shortcut<Message>) -> bool {
    match &shortcut.message {
        Some(Message::Go(place)) => place.has_players_view(),
        Some(Message::Run(_) | Message::Undo | Message::Redo | Message::ListDrafts | Message::CloseCampaign) => false,
        _ => true,
    }
}

fn places() -> Vec<Shortcut<Message>> {
    let go = |place: Place| Message::Go(place);
    let screens =
        SCREEN_KEYS.into_iter().zip(Tab::ALL).map(|(key, &tab)| Shortcut::new(key, tab.label(), go(tab.into())));
    let verbs = [
        ("Declare an action", Place::Declare(None)),
        ("Add a society", Place::NewSociety),
        ("Add a person", Place::NewPerson(None)),
        ("Write an article", Place::NewArticle(String::new())),
        ("Faiths and movements", Tab::Faiths.into()),
        ("Add a faith or movement", Place::NewFaith),
        ("Make peace, or end a war or treaty", Tab::Relations.into()),
        ("Make a map", Tab::NewMap.into()),
        ("Start a duel", Place::NewDuel(Origin::default())),
        ("Start a scene", Place::NewScene(Origin::default())),
        ("Quick draw: keywords or a check", Tab::Draw.into()),
        ("Export or print books and handouts: PDF, web page or text", Place::Export),
        ("Import or export a table", Tab::Import.into()),
        ("Import Markdown notes, or write a wiki for Obsidian", Tab::Wiki.into()),
        ("Backups: look through and restore", Tab::Backups.into()),
        ("Rename the campaign, or a player", Tab::Campaign.into()),
        ("Simulate rounds", Place::Simulate),
        ("Save a copy", Place::SaveCopy),
        ("Edit the keyword chart of scenes", Place::SceneTables),
    ];
    let others = [
        Shortcut::new("Ctrl+,", "Title, calendar and players", go(Tab::Campaign.into())),
        Shortcut::new("Ctrl+G", "Get orders from a player’s message", go(Tab::Orders.into())),
        Shortcut::new("Ctrl+L", "Letters to the players", go(Tab::Letters.into())),
        Shortcut::new("Ctrl+F", "Search the history", go(Place::Search(String::new()))),
    ];
    screens.chain(others).chain(verbs.map(|(label, place)| Shortcut::verb(label, go(place)))).collect()
}

impl App {
    /// All that can be done just now, in named groups.
    pub(super) fn shortcuts(&self) -> Vec<(&'static str, Vec<Shortcut<Message>>)> {
        let mut everywhere = vec![
            Shortcut::new("Ctrl+K", "Find or do anything", Message::Find),
            Shortcut::new("F1", "Help: read the manual", Message::Help(None)),
            Shortcut::new("?", "List the shortcuts", Message::ListShortcuts),
            Shortcut::verb("Licences", Message::Help(Some(Spot::of_licences()))),
            Shortcut::verb("Glossary", Message::Glossary(String::new())),
            Shortcut::note("Tab", "Next field"),
            Shortcut::note("Escape", "Leave a field or a dialog"),
            Shortcut::new("Ctrl+=", "Larger text", Message::Zoom { table: false, by: 1 }),
            Shortcut::new("Ctrl+-", "Smaller text", Message::Zoom { table: false, by: -1 }),
            Shortcut::new("Ctrl+0", "Normal text size", Message::Zoom { table: false, by: 0 }),
            Shortcut::verb(if self.settings.dark { "Light theme" } else { "Dark theme" }, Message::ToggleDark),
            Shortcut::verb("Appearance", Message::Appearance),
            Shortcut::new("Ctrl+Q", "Quit", Message::CloseWindow(self.window)),
        ];
        let Some(open) = &self.open else { return vec![("Everywhere", everywhere)] };
        let preparing = open.header.preparing;
        let run = |command: setup::Command| Message::Run(command.into());
        let in_campaign = [
            Shortcut::new("Ctrl+Z", "Undo", Message::Undo),
            Shortcut::new("Ctrl+Y", "Redo", Message::Redo),
            Shortcut::new("F9", "Open or close the table window", Message::ToggleTable),
            Shortcut::new("F11", "Table window on the full screen", Message::FillScreen),
            Shortcut::new("F12", "Hide the GM’s window", Message::ToggleHidden),
            Shortcut::verb(
                if preparing { "Stop preparing in private" } else { "Prepare in private" },
                run(setup::Command::Prepare(!preparing)),
            ),
            Shortcut::verb(
                "Start a game session",
                run(setup::Command::StartSession(chrono::Local::now().date_naive())),
            ),
            Shortcut::new("Ctrl+O", "Open another campaign", Message::CloseCampaign),
        ];
        everywhere.splice(2..2, in_campaign);
        let players = open.players.iter().map(|player| (Audience::Player(player.id), player.name.as_str()));
        let audiences = [(Audience::Gm, "the GM"), (Audience::Players, "all players")].into_iter().chain(players);
        let others = audiences.filter(|(audience, _)| *audience != self.audience());
        everywhere.extend(
            others.map(|(audience, name)| Shortcut::verb(format!("View as {name}"), Message::ViewAs(audience))),
        );
        if open.players_view.is_none() {
            everywhere.extend(table_controls::shortcuts(open));
        }
        if open.players_view.is_none() && open.header.round == crate::world::Round::FIRST {
            let is_hidden = open.checklist.is_empty();
            let label = format!("{} the first round’s checklist", if is_hidden { "Show" } else { "Hide" });
            everywhere.push(Shortcut::verb(label, Message::Checklist(is_hidden)));
        }
        everywhere.push(Shortcut::verb("List the drafts", Message::ListDrafts));
        let mut places = places();
        if open.players_view.is_some() {
            // Their keys still answer, to say that this is a player's view.
            [&mut everywhere, &mut places]
                .into_iter()
                .for_each(|list| list.retain(|it| it.key.is_some() || suits_player(it)));
        }
        let address = |envelope| Message::Screen(self.opening, open.tab, envelope);
        let here =
            open.shown().into_iter().flat_map(|screen| screen.offers()).map(|shortcut| shortcut.map(address)).collect();
        vec![("On this screen", here), ("Go to", places), ("Everywhere", everywhere)]
    }

    /// A sentence that is typed at no field must not run a command with each letter. So after a letter that means nothing,
    /// the plain keys rest until the typing does.
    pub(super) fn is_stray(&mut self, key: &str, has_meaning: bool) -> bool {
        let is_plain = key.chars().count() == 1 || matches!(key, "Space" | "Enter");
        let goes_on = self.is_typing_astray && is_plain;
        if goes_on {
            self.notices.warn("No field has the cursor, so those keys did nothing. Click where you want to write.");
        }
        self.is_typing_astray =
            goes_on || !has_meaning && key.chars().count() == 1 && key.chars().all(char::is_alphabetic);
        // This sets the timer for the pause.
        self.edits += u64::from(self.is_typing_astray);
        self.is_typing_astray
    }

    /// What a key that no widget took should do.
    pub(super) fn meaning(&self, key: &str) -> Option<Message> {
        let in_dialog =
            self.layer.is_some() || self.open.as_ref().and_then(|open| open.shown()?.open_dialog()).is_some();
        if self.hidden || in_dialog || of_window(key, false).is_some() {
            return of_window(key, false);
        }
        let key = if key == "Ctrl+Shift+Z" { "Ctrl+Y" } else { key };
        let of_screen = self.open.as_ref().and_then(|open| Some((open.tab, open.shown()?.pressed(key)?)));
        let bound =
            || self.shortcuts().into_iter().flat_map(|group| group.1).find(|shortcut| shortcut.key == Some(key));
        match of_screen {
            Some((tab, envelope)) => Some(Message::Screen(self.opening, tab, envelope)),
            None if key == "Escape" => Some(Message::DismissNotices),
            None => bound()?.message,
        }
    }

    pub(super) fn shortcut_list(&self) -> Element<'_, Message> {
        let group = |(name, shortcuts): (&str, Vec<Shortcut<Message>>)| {
            let line =
                |shortcut: Shortcut<_>| Some(spread(body(shortcut.label), small(key_name(shortcut.key?))).into());
            let lines: Vec<_> = shortcuts.into_iter().filter_map(line).collect();
            (!lines.is_empty()).then(|| container(section(name, column(lines).spacing(5))).width(Fill).into())
        };
        let groups: Vec<Element<'_, Message>> = self.shortcuts().into_iter().filter_map(group).collect();
        let width = 40.0 + 310.0 * groups.len() as f32;
        dialog("Shortcuts", row(groups).spacing(2.0 * PAD), Message::CloseLayer).width(width).only_to_read().into()
    }
}
