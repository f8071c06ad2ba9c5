//! The desktop app, in three tiers: screens, views of a campaign's things, and plain widgets. `app` is their root.

mod app;
#[cfg(test)]
pub mod driver;
mod icon;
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
    if !has_display() {
        return Err(Error::NoDisplay);
    }
    let settings = iced::Settings {
        id: Some("annals".into()),
        fonts: theme::fonts(),
        default_font: theme::SANS,
        default_text_size: theme::BODY.into(),
        ..iced::Settings::default()
    };
    let daemon = iced::daemon(move || App::new(Folders::of_user(), campaign.clone()), App::update, App::view)
        .settings(settings)
        .title(App::title)
        .theme(|app: &App, _| app.theme())
        .style(App::style)
        .scale_factor(App::scale)
        .subscription(App::subscription);
    Ok(daemon.run()?)
}

/// iced panics where X11 and Wayland are both absent, so ask first.
fn has_display() -> bool {
    let set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(set)
}
