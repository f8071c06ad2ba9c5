//! Choosing a file or a folder. The path can always be typed, since not every desktop has a file chooser.

use std::path::PathBuf;

use iced::Element;
use iced::widget::row;
use rfd::AsyncFileDialog;

use super::input::Input;
use super::{line, secondary};

/// An [`super::input`] for a path, beside a button whose message the screen answers with `Action::browse`.
pub fn path_input<'a, M: Clone + 'a>(input: Input<'a, M>, browse: M) -> Element<'a, M> {
    line(row![input, secondary("Browse…", browse)]).into()
}

/// The path that was typed or pasted, without quotes, and with `~` as the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    match (text.strip_prefix("~/").or((text == "~").then_some("")), directories::BaseDirs::new()) {
        (Some(rest), Some(folders)) => folders.home_dir().join(rest),
        _ => text.into(),
    }
}

#[derive(Clone, Debug)]
pub enum Browse {
    /// A file that exists: the name of its kind, and its extensions.
    Open(&'static str, &'static [&'static str]),
    /// A file to write, starting from this path.
    Save(PathBuf),
    Folder,
}

impl Browse {
    /// Opens the desktop's chooser.
    pub async fn ask(self) -> Option<PathBuf> {
        let mut chooser = AsyncFileDialog::new();
        let chosen = match self {
            Self::Open(kind, extensions) => {
                chooser.add_filter(kind, extensions).add_filter("All files", &["*"]).pick_file().await
            }
            Self::Save(path) => {
                if let Some(folder) = path.parent() {
                    chooser = chooser.set_directory(folder);
                }
                chooser.set_file_name(path.file_name().unwrap_or_default().to_string_lossy()).save_file().await
            }
            Self::Folder => chooser.pick_folder().await,
        };
        chosen.map(|file| file.path().to_owned())
    }
}
