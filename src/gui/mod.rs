//! The desktop app, in three tiers: screens, views of a campaign's things, and plain widgets. `app` is their root.

mod app;
mod drafts;
#[cfg(any(test, feature = "bench"))]
#[allow(clippy::unwrap_used, reason = "test code")]
#[cfg_attr(not(test), allow(dead_code, reason = "the benchmark uses only a part"))]
pub mod driver;
#[cfg(target_os = "macos")]
mod finder;
mod glossary;
mod icon;
mod manual;
mod palette;
mod screen;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod welcome;
mod widget;

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use app::App;
use settings::Folders;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no display to open a window on. The subcommands need none: `annals --help` lists them.")]
    NoDisplay,
    #[error("The window could not be opened: {0}. The subcommands need none: `annals --help` lists them.")]
    Window(#[from] iced::Error),
}

/// Shows a campaign, or the Welcome screen, until the GM closes the window.
pub fn run(campaign: Option<PathBuf>) -> Result<(), Error> {
    let settings = iced::Settings {
        id: Some("annals".into()),
        fonts: theme::fonts(),
        default_font: theme::SANS,
        default_text_size: theme::BODY.into(),
        ..iced::Settings::default()
    };
    let start = move || {
        let (app, task) = App::new(Folders::of_user(), campaign.clone());
        #[cfg(target_os = "macos")]
        let task = iced::Task::batch([task, iced::Task::run(finder::opened_files(), app::Message::Open)]);
        (app, task)
    };
    let daemon = iced::daemon(start, App::update, App::view)
        .settings(settings)
        .title(App::title)
        .theme(|app: &App, _| app.theme())
        .style(App::style)
        .scale_factor(App::scale)
        .subscription(App::subscription);
    needing_a_display(|| daemon.run())
}

/// iced panics when it cannot reach a display, be it unset or gone. That is no fault of ours, so it gets plain words.
fn needing_a_display(run: impl FnOnce() -> iced::Result) -> Result<(), Error> {
    let lacks_display =
        |cause: &(dyn Any + Send)| cause.downcast_ref::<String>().is_some_and(|it| it.starts_with("Create event loop"));
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !lacks_display(info.payload()) {
            usual(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(result) => Ok(result?),
        Err(cause) if lacks_display(cause.as_ref()) => Err(Error::NoDisplay),
        Err(cause) => panic::resume_unwind(cause),
    }
}
