//! What the window remembers between runs, in the platform's folder for settings. No campaign depends on it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

/// In per cent.
pub const TEXT_SIZES: std::ops::RangeInclusive<i32> = 70..=200;
const RECENT: usize = 8;
const MOST_MEGABYTES: usize = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub dark: bool,
    pub text_size: i32,
    pub table_text_size: i32,
    pub table_motion: bool,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// The campaigns whose first round goes without its checklist.
    pub unguided: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dark: false,
            text_size: 100,
            table_text_size: 100,
            table_motion: true,
            recent: Vec::new(),
            unguided: Vec::new(),
        }
    }
}

/// Where the window keeps things.
#[derive(Clone, Debug)]
pub struct Folders {
    pub settings: PathBuf,
    /// For typed text that is not in a campaign yet.
    pub drafts: PathBuf,
    /// Where a new campaign goes unless the GM says otherwise.
    pub campaigns: PathBuf,
    /// Where the desktop looks for applications and icons.
    pub desktop: PathBuf,
}

impl Folders {
    pub fn of_user() -> Self {
        let ours = directories::ProjectDirs::from("", "", "Annals");
        let theirs = directories::UserDirs::new();
        let documents = theirs.as_ref().map(|user| user.document_dir().unwrap_or(user.home_dir()));
        Self {
            drafts: ours.as_ref().map(|ours| ours.data_local_dir().join("drafts")).unwrap_or_default(),
            settings: ours.map(|ours| ours.config_dir().to_owned()).unwrap_or_default(),
            campaigns: documents.map(|folder| folder.join("Annals")).unwrap_or_default(),
            desktop: directories::BaseDirs::new().map(|base| base.data_dir().to_owned()).unwrap_or_default(),
        }
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn under(folder: &Path) -> Self {
        Self {
            settings: folder.join("settings"),
            drafts: folder.join("drafts"),
            campaigns: folder.join("campaigns"),
            desktop: folder.join("desktop"),
        }
    }

    pub fn welcome_drafts(&self) -> PathBuf {
        self.drafts.join("welcome.json")
    }

    fn file(&self) -> PathBuf {
        self.settings.join("settings.toml")
    }
}

impl Settings {
    /// A missing or spoilt file gives the defaults: nothing in it is worth stopping for.
    pub fn read(folders: &Folders) -> Self {
        let bytes = fs::File::open(folders.file()).and_then(|file| crate::files::read_within(file, MOST_MEGABYTES));
        toml::from_slice::<Self>(&bytes.unwrap_or_default()).unwrap_or_default().within_limits()
    }

    pub fn within_limits(mut self) -> Self {
        for size in [&mut self.text_size, &mut self.table_text_size] {
            *size = (*size).clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end());
        }
        self
    }

    pub fn write(&self, folders: &Folders) -> io::Result<()> {
        let text = toml::to_string_pretty(self).map_err(io::Error::other)?;
        Ok(crate::files::replace_own(&folders.file(), text.as_bytes())?)
    }

    pub fn remember(&mut self, campaign: &Path) {
        put_first(&mut self.recent, campaign);
    }

    pub fn guides(&self, campaign: &Path) -> bool {
        !std::path::absolute(campaign).is_ok_and(|path| self.unguided.contains(&path))
    }

    pub fn guide(&mut self, campaign: &Path, is_wanted: bool) {
        match is_wanted {
            true => self.unguided.retain(|known| !std::path::absolute(campaign).is_ok_and(|path| *known == path)),
            false => put_first(&mut self.unguided, campaign),
        }
    }
}

fn put_first(list: &mut Vec<PathBuf>, campaign: &Path) {
    // TOML cannot hold a path that is not Unicode.
    if let Some(path) = std::path::absolute(campaign).ok().filter(|path| path.to_str().is_some()) {
        list.retain(|known| *known != path);
        list.insert(0, path);
        list.truncate(RECENT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spoilt_file_never_leaves_the_window_unusable() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders::under(folder.path());
        Settings::default().write(&folders).unwrap();
        for (text, size) in [("dark = [", 100), ("text-size = 0", 70), ("text-size = 9000\nnew-key = 1", 200)] {
            fs::write(folders.file(), text).unwrap();
            assert_eq!(Settings::read(&folders).text_size, size);
        }
    }
}
