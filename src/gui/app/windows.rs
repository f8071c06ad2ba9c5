//! The two windows, and what wakes the program. When nothing happens, nothing runs but a look at the file's date.

use std::path::{Path, PathBuf};
use std::time::Duration;

use iced::futures::channel::mpsc;
use iced::{Size, Subscription, Task, Theme, time, window};

use super::{App, Message, Open};
use crate::gui::screen::Action;
use crate::gui::screen::picture::Sitting;
use crate::gui::{icon, table, theme};

/// Each is set only while it has work to do.
#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Timer {
    /// Starts again with each edit.
    Pause(u64),
    /// Runs on through typing that never pauses.
    Drafts,
    Retry,
}

impl Timer {
    fn period(self) -> Duration {
        Duration::from_millis(match self {
            Self::Pause(_) => 900,
            Self::Drafts => 1000,
            Self::Retry => 1500,
        })
    }

    pub fn message(self) -> Message {
        match self {
            Self::Pause(_) => Message::Paused,
            Self::Drafts => Message::WriteDrafts,
            Self::Retry => Message::Retry,
        }
    }
}

fn open(size: Size, min_size: Size) -> (window::Id, Task<Message>) {
    let (id, opened) = window::open(window::Settings {
        size,
        min_size: Some(min_size),
        icon: icon::window_icon(),
        exit_on_close_request: false,
        // The desktop finds its entry, and so the icon, by this name.
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific { application_id: "annals".into(), ..Default::default() },
        ..window::Settings::default()
    });
    (id, opened.then(|id| window::scale_factor(id).map(move |scale| Message::Rescaled(id, scale))))
}

pub fn open_for_gm() -> (window::Id, Task<Message>) {
    const USUAL: Size = Size::new(1280.0, 800.0);
    /// For the title bar and the desktop's own.
    const BARS: f32 = 80.0;
    let (id, opened) = open(USUAL, Size::new(900.0, 600.0));
    // Otherwise the foot, where the messages are, would be off a small display.
    let fit = window::monitor_size(id).and_then(move |display| {
        let is_small = display.width < USUAL.width || display.height < USUAL.height + BARS;
        if is_small { window::maximize(id, true) } else { Task::none() }
    });
    (id, opened.chain(fit))
}

/// Speaks only when the file's date or size changes, or it comes or goes.
fn watch(path: &Path) -> mpsc::Receiver<Message> {
    let (mut sender, receiver) = mpsc::channel(0);
    let path = path.to_owned();
    std::thread::spawn(move || {
        let mut last = None;
        while !sender.is_closed() {
            let now = path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
            if now != last && sender.try_send(Message::Look).is_ok() {
                last = now;
            }
            std::thread::sleep(Duration::from_millis(700));
        }
    });
    receiver
}

impl App {
    pub fn title(&self, window: window::Id) -> String {
        match &self.open {
            Some(open) if window == self.window => format!("{} – Annals", open.header.title),
            Some(open) => format!("{} – the table", open.header.title),
            None => "Annals".into(),
        }
    }

    pub fn theme(&self) -> Theme {
        theme::theme(self.settings.dark)
    }

    /// The renderer repaints each changed word on its own, with all that lies beneath it, which for a new screen is many
    /// times the work of painting once. A new background, though no eye could tell, makes it paint once.
    pub fn style(&self, theme: &Theme) -> iced::theme::Style {
        let c = theme::colours(theme);
        let background_color = iced::Color { r: c.page.r + f32::from(self.repaint) / 1_000_000.0, ..c.page };
        iced::theme::Style { background_color, text_color: c.ink }
    }

    pub fn scale(&self, window: window::Id) -> f32 {
        // The table scales itself to its window.
        if window == self.window { self.settings.text_size as f32 / 100.0 } else { 1.0 }
    }

    /// Those on which the saving of typed text depends.
    pub fn timers(&self) -> Vec<Timer> {
        let is_stuck = self.has_unsaved() || self.open.as_ref().is_some_and(|open| open.is_unread || open.is_behind);
        let may_pass =
            self.notices.failure.as_ref().is_some_and(|cause| !cause.file_is_gone() && !cause.is_unreadable());
        let timers = [
            (!self.drafts.is_on_disk()).then_some(Timer::Drafts),
            (self.edits > 0).then_some(Timer::Pause(self.edits)),
            (is_stuck && may_pass).then_some(Timer::Retry),
        ];
        timers.into_iter().flatten().collect()
    }

    pub fn subscription(&self) -> Subscription<Message> {
        let file = |path: &Path| Subscription::run_with(path.to_owned(), |path: &PathBuf| watch(path));
        // A timer that is given a new key starts again.
        let set = |timer: Timer| time::every(timer.period()).with(timer).map(|(timer, _)| timer.message());
        let saving = Subscription::batch(self.timers().into_iter().map(set));
        let stay = self.open.as_ref().and_then(|open| open.table.as_ref()?.stay());
        let timers = [
            Some(saving),
            stay.map(|(since, length)| time::every(length).with(since).map(|_| Message::TableRests)),
            (self.jobs > 0).then(|| time::every(Duration::from_millis(120)).map(|_| Message::Redraw)),
            self.notices
                .wait()
                .map(|(key, seconds)| time::every(time::seconds(seconds)).with(key).map(|_| Message::DismissNotices)),
        ];
        let watching = self.open.as_ref().map(|open| file(open.campaign.path()));
        let of_windows = iced::event::listen_with(|event, _, id| match event {
            iced::Event::Window(window::Event::CloseRequested) => Some(Message::CloseWindow(id)),
            iced::Event::Window(window::Event::Rescaled(scale)) => Some(Message::Rescaled(id, scale)),
            iced::Event::Window(window::Event::FileDropped(file)) => Some(Message::Dropped(id, file)),
            _ => None,
        });
        Subscription::batch(timers.into_iter().flatten().chain(watching).chain([of_windows]))
    }

    /// A file is taken for a picture of whatever is on view.
    pub(super) fn take_dropped(&mut self, window: window::Id, file: PathBuf) -> Task<Message> {
        let is_free = window == self.window && !self.hidden && self.layer.is_none() && !self.is_shown_to_player();
        let is_ready = |open: &&mut Open| is_free && open.shown().is_some_and(|screen| screen.open_dialog().is_none());
        let Some(open) = self.open.as_mut().filter(is_ready) else { return Task::none() };
        match open.screens[open.tab as usize].sitting() {
            Some(sitting) => self.go(Sitting { file: Some(file), ..sitting }.into()),
            None => self
                .perform(Action::warn("Open a person, a society, an article or an event, and drop its picture there.")),
        }
    }

    pub(super) fn toggle_table(&mut self) -> Task<Message> {
        if self.table.is_some() || self.open.is_none() {
            return self.close_table();
        }
        let (id, opened) = open(table::STAGE, Size::new(400.0, 240.0));
        self.table = Some(id);
        Task::batch([opened, self.reload()])
    }

    pub(super) fn close_table(&mut self) -> Task<Message> {
        self.open.iter_mut().for_each(|open| open.table = None);
        self.table.take().map_or_else(Task::none, window::close)
    }

    pub(super) fn fill_screen(&self) -> Task<Message> {
        let id = self.table.unwrap_or(self.window);
        window::mode(id).then(move |mode| {
            window::set_mode(
                id,
                if mode == window::Mode::Fullscreen { window::Mode::Windowed } else { window::Mode::Fullscreen },
            )
        })
    }
}
