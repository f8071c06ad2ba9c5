//! Drives the whole window without a display, for journey tests: real widgets, a real file, and jobs waited for.
//!
//! ```ignore
//! let mut app = Driver::new();
//! app.press("Ctrl+3").click("New society").fill("Name", "Varn").press("Enter");
//! app.restart().press("Ctrl+3").sees("Varn");
//! ```
//!
//! Text is found whole if it can be, and otherwise as part of a longer text, in any letter case. Of several matches
//! the last is taken, which is the one in an open menu. With `ANNALS_SHOTS` set to a folder, `shot` saves pictures there.

mod machinery;
mod map;
#[cfg(feature = "bench")]
pub mod stopwatch;
#[cfg(test)]
mod table;

use std::path::{Path, PathBuf};

use futures_executor::block_on;
use iced::advanced::renderer::Headless;
use iced::advanced::{clipboard, graphics};
use iced::keyboard::key::{Named, NativeCode, Physical};
use iced::keyboard::{self, Key, Modifiers};
use iced::{Event, Renderer, Size, mouse, window};
use iced_runtime::user_interface::Cache;
use tempfile::TempDir;

use super::app::{App, Message, Timer};
use super::screen::{Action, Place};
use super::settings::Folders;
use super::theme;
use crate::campaign::{Campaign, Command, Founding, Receipt};
use crate::world::{Calendar, Year};

pub struct Driver {
    app: App,
    /// The window that is being driven.
    window: window::Id,
    size: Size,
    renderer: Renderer,
    cache: Cache,
    cursor: mouse::Cursor,
    folder: TempDir,
    /// What a paste reads and a copy writes.
    pub clipboard: Clipboard,
    /// Whether the program has asked to end.
    pub exited: bool,
}

#[derive(Default)]
pub struct Clipboard(pub String);

impl clipboard::Clipboard for Clipboard {
    fn read(&self, _: clipboard::Kind) -> Option<String> {
        Some(self.0.clone())
    }

    fn write(&mut self, _: clipboard::Kind, contents: String) {
        self.0 = contents;
    }
}

impl Driver {
    /// On the Welcome screen.
    pub fn welcome() -> Self {
        theme::fonts().into_iter().for_each(|font| graphics::text::font_system().write().unwrap().load_font(font));
        let renderer =
            block_on(<Renderer as Headless>::new(theme::SANS, theme::BODY.into(), Some("tiny-skia"))).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let (app, _) = App::new(Folders::under(folder.path()), None);
        let window = app.window;
        let size = Size::new(1280.0, 800.0);
        let cursor = mouse::Cursor::Unavailable;
        let (cache, clipboard) = Default::default();
        Self { app, window, size, renderer, cache, cursor, folder, clipboard, exited: false }
    }

    /// On the Desk of an empty campaign, "The Salt Coast", with rounds of ten years from 401.
    pub fn new() -> Self {
        let calendar = Calendar::new(Year(401), 10, true);
        let founding = Founding { title: "The Salt Coast".into(), calendar, seed: Some(1) };
        Self::opening(|path| drop(Campaign::create(path, founding).unwrap()))
    }

    /// On the Desk of a copy of a campaign that a test has set up.
    pub fn on(trial: &Campaign) -> Self {
        Self::opening(|path| assert!(std::fs::copy(trial.path(), path).unwrap() > 0))
    }

    /// On the Desk of the campaign that `make` writes at the path that it is given.
    pub fn opening(make: impl FnOnce(&Path)) -> Self {
        let mut driver = Self::welcome();
        let path = driver.path("campaign.annals");
        make(&path);
        driver.start(Some(path)).send(Message::Checklist(false));
        driver
    }

    /// On the Desk of the sample campaign.
    #[cfg(test)]
    pub fn sample() -> Self {
        Self::opening(|path| drop(Campaign::create_sample(path).unwrap()))
    }

    /// The labels of all that can be done just now.
    #[cfg(test)]
    pub fn commands(&self) -> Vec<String> {
        self.app.commands()
    }

    /// A path in the test's own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn campaign(&self) -> &Campaign {
        self.app.campaign().expect("a campaign is open")
    }

    /// Sets the scene with a command, which must succeed.
    #[track_caller]
    pub fn run(&mut self, command: impl Into<Command>) -> Receipt {
        let (sender, receipts) = std::sync::mpsc::channel();
        let task = self.app.perform(Action::run_then(command, move |receipt| {
            sender.send(receipt).unwrap();
            Message::Redraw
        }));
        self.finish(task);
        let Ok(receipt) = receipts.try_recv() else { panic!("the command did not go through: {:?}", self.texts()) };
        receipt
    }

    #[cfg(test)]
    pub fn drop_file(&mut self, file: &Path) -> &mut Self {
        let task = self.app.update(Message::Dropped(self.app.window, file.into()));
        self.finish(task);
        self
    }

    pub fn go(&mut self, place: impl Into<Place>) -> &mut Self {
        self.send(Message::Go(place.into()))
    }

    /// Lets typing rest, which saves it, and lets the window notice other programs' writes.
    pub fn pause(&mut self) -> &mut Self {
        for timer in self.app.timers() {
            self.send(timer.message());
        }
        self.send(Message::Look)
    }

    /// Lets a second go by in which the typing never rested, ends the program as a kill would, and starts it again.
    pub fn kill(&mut self) -> &mut Self {
        if self.app.timers().contains(&Timer::Drafts) {
            self.send(Timer::Drafts.message());
        }
        self.start(self.app.campaign().map(|campaign| campaign.path().to_owned()))
    }

    /// Presses the command key, ends the program there and then as macOS does at ⌘Q, and starts it again.
    #[cfg(test)]
    pub fn quit_as_a_mac_does(&mut self) -> &mut Self {
        self.event(Event::Keyboard(keyboard::Event::ModifiersChanged(Modifiers::LOGO)));
        self.start(self.app.campaign().map(|campaign| campaign.path().to_owned()))
    }

    /// Asks the GM's window to close, as its close button does.
    pub fn close(&mut self) -> &mut Self {
        self.send(Message::CloseWindow(self.app.window))
    }

    /// Closes the window, and starts the program again on the same campaign.
    #[track_caller]
    pub fn restart(&mut self) -> &mut Self {
        let path = self.app.campaign().map(|campaign| campaign.path().to_owned());
        assert!(self.close().exited, "the window would not close: {:#?}", self.texts());
        self.start(path)
    }

    pub fn start(&mut self, path: Option<PathBuf>) -> &mut Self {
        let (app, task) = App::new(Folders::under(self.folder.path()), path);
        self.window = app.window;
        self.app = app;
        self.cache = Cache::new();
        self.exited = false;
        self.finish(task);
        self
    }

    /// Turns to the table window, which F9 must have opened, or back to the GM's.
    pub fn at_table(&mut self, table: bool) -> &mut Self {
        self.window = if table { self.app.table_window().expect("the table window is open") } else { self.app.window };
        self.cache = Cache::new();
        self
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.size = Size::new(width, height);
        self
    }

    /// Every text in the window, or in the open dialog, whether or not it is scrolled into view.
    pub fn texts(&mut self) -> Vec<String> {
        self.survey().into_iter().filter_map(|seen| seen.text).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        !self.matches(text).is_empty()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.find(text, None);
        self
    }

    #[track_caller]
    pub fn never_sees(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "“{text}” is shown: {:#?}", self.texts());
        self
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let index = self.find(text, None);
        self.click_on(index)
    }

    /// Clicks one of several matches, counted from 0.
    #[track_caller]
    pub fn click_nth(&mut self, text: &str, nth: usize) -> &mut Self {
        let index = self.find(text, Some(nth));
        self.click_on(index)
    }

    /// For what has no text, such as a drawing or a ladder.
    pub fn click_at(&mut self, point: iced::Point) -> &mut Self {
        super::widget::forget_last_click();
        self.cursor = mouse::Cursor::Available(point);
        self.mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            .mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
    }

    /// Replaces the text of the field or editor that has this placeholder or text, or that follows this label.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) -> &mut Self {
        self.enter(field).press("Ctrl+A");
        if text.is_empty() { self.press("Backspace") } else { self.type_text(text) }
    }

    /// Opens the pick that shows this text or follows this label, and takes the first option that fits.
    #[track_caller]
    pub fn pick(&mut self, pick: &str, option: &str) -> &mut Self {
        self.enter(pick).type_text(option).sees(option).press("Enter")
    }

    /// Types wherever the focus is. A line's first letter may open a pick, and the rest arrive within one frame.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for line in text.split_inclusive('\n') {
            let name = |letter| if letter == ' ' { "Space".into() } else { String::from(letter) };
            let mut strokes = line.trim_end_matches('\n').chars().map(|letter| stroke(&name(letter)));
            self.events(&strokes.next().unwrap_or_default());
            self.events(&strokes.flatten().collect::<Vec<_>>());
            if line.ends_with('\n') {
                self.press("Enter");
            }
        }
        self
    }

    /// Presses a key by the name that a `Shortcut` gives it.
    pub fn press(&mut self, name: &str) -> &mut Self {
        self.events(&stroke(name));
        self
    }

    /// Saves the window as `name.ppm` in the folder that `ANNALS_SHOTS` names, if it names one.
    pub fn shot(&mut self, name: &str) -> &mut Self {
        let Some(folder) = std::env::var_os("ANNALS_SHOTS") else { return self };
        let mut picture = format!("P6 {} {} 255\n", self.size.width as u32, self.size.height as u32).into_bytes();
        picture.extend(self.pixels().chunks(4).flat_map(|pixel| &pixel[..3]));
        std::fs::write(Path::new(&folder).join(format!("{name}.ppm")), picture).unwrap();
        self
    }
}

/// The events of one key, with those held around it.
fn stroke(name: &str) -> Vec<Event> {
    let mut rest = name;
    let mut held = Modifiers::empty();
    for (prefix, key) in [("Ctrl+", Modifiers::COMMAND), ("Alt+", Modifiers::ALT), ("Shift+", Modifiers::SHIFT)] {
        if let Some(after) = rest.strip_prefix(prefix) {
            rest = after;
            held |= key;
        }
    }
    let (key, text) = key_named(rest, held.is_empty());
    let physical_key = Physical::Unidentified(NativeCode::Unidentified);
    let location = keyboard::Location::Standard;
    let press = keyboard::Event::KeyPressed {
        key: key.clone(),
        modified_key: key.clone(),
        physical_key,
        location,
        modifiers: held,
        text: text.map(Into::into),
        repeat: false,
    };
    let release =
        keyboard::Event::KeyReleased { modified_key: key.clone(), key, physical_key, location, modifiers: held };
    let hold = |keys| Event::Keyboard(keyboard::Event::ModifiersChanged(keys));
    let tap = vec![Event::Keyboard(press), Event::Keyboard(release)];
    if held.is_empty() { tap } else { [vec![hold(held)], tap, vec![hold(Modifiers::empty())]].concat() }
}

fn key_named(name: &str, plain: bool) -> (Key, Option<&str>) {
    use Named::*;
    const KEYS: [Named; 26] = [
        Enter, Escape, Tab, Space, Backspace, Delete, Home, End, PageUp, PageDown, ArrowUp, ArrowDown, ArrowLeft,
        ArrowRight, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    ];
    match KEYS.into_iter().find(|key| format!("{key:?}").trim_start_matches("Arrow") == name) {
        Some(key) => (Key::Named(key), (key == Space).then_some(" ")),
        None if plain => (Key::Character(name.into()), Some(name)),
        None => (Key::Character(name.to_lowercase().into()), Some(name)),
    }
}
