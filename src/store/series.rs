//! Which backups are whose. Each path has a folder of them, and each campaign that has lived there leaves a note in it.
//! Nothing is ever moved between folders, so a file that seemed gone, as on a drive that was unplugged, loses nothing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use rusqlite::{Connection, OpenFlags};
use serde::{Deserialize, Serialize};

use crate::files;

/// What a campaign shares with its copies, and with no other campaign.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity(String);

impl Identity {
    /// It becomes part of files' names, so it must be a mark as we make them.
    pub fn from_mark(mark: &str) -> Option<Self> {
        (mark.len() == 16 && mark.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| Self(mark.into()))
    }

    /// None in format 1, and where the file cannot be read.
    pub fn of(db: &Connection) -> Option<Self> {
        Self::from_mark(&db.query_row("SELECT mark FROM identity", [], |row| row.get::<_, String>(0)).ok()?)
    }

    /// Never waits for a lock, and never writes.
    pub fn at(path: &Path) -> Option<Self> {
        let db = path.is_file().then(|| Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY))?.ok()?;
        db.busy_timeout(std::time::Duration::ZERO).ok()?;
        db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false).ok()?;
        Self::of(&db)
    }

    pub fn mark(&self) -> &str {
        &self.0
    }
}

/// The backups of one campaign at one path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    pub identity: Identity,
    pub campaign: PathBuf,
    /// Where the same file first was: a move keeps this, and a copy has its own.
    first_path: PathBuf,
    began: DateTime<Utc>,
    #[serde(skip)]
    pub folder: PathBuf,
}

/// How another series of the same campaign stands to one.
#[derive(Clone, Copy, PartialEq)]
pub enum Kinship {
    /// The same file, before it was moved.
    Moved,
    /// Another file. Only what was backed up before this moment is the past of both.
    Copy(DateTime<Utc>),
}

impl Series {
    /// Of the campaign that was last backed up to a folder.
    pub fn latest_in(folder: &Path) -> Option<Self> {
        let notes = entries(folder).filter(|path| path.extension().is_some_and(|ending| ending == "json"));
        notes.filter_map(|note| Self::read(&note)).max_by_key(|series| series.began)
    }

    /// The series of the campaign at a path, begun now if it has none, and its others.
    pub fn with_kin(identity: &Identity, campaign: &Path, folder: &Path) -> (Self, Vec<(Self, Kinship)>) {
        let folders = folder.parent().into_iter().flat_map(entries).filter(|other| other != folder);
        let others: Vec<_> = folders.filter_map(|other| Self::read(&note(&other, identity))).collect();
        let own = Self::read(&note(folder, identity)).unwrap_or_else(|| {
            let left = others.iter().filter(|other| other.is_left()).max_by_key(|other| other.began);
            Self {
                identity: identity.clone(),
                campaign: campaign.into(),
                first_path: left.map_or(campaign, |left| &left.first_path).into(),
                began: Utc::now(),
                folder: folder.into(),
            }
        });
        let kin = |other: Self| match other.first_path == own.first_path && other.is_left() {
            true => (other, Kinship::Moved),
            false => (other, Kinship::Copy(own.began)),
        };
        let kin = others.into_iter().map(kin).collect();
        (own, kin)
    }

    /// Leaves the note, if it is not there yet. Without one, the backups are still found by their path.
    pub fn sign(&self) {
        let note = note(&self.folder, &self.identity);
        if let Some(text) = serde_json::to_vec_pretty(self).ok().filter(|_| !note.exists()) {
            let _ = files::replace_own(&note, &text);
        }
    }

    fn read(note: &Path) -> Option<Self> {
        let bytes = File::open(note).and_then(|file| files::read_within(file, 1)).ok()?;
        let series: Self = serde_json::from_slice(&bytes).ok()?;
        Some(Self { folder: note.parent()?.into(), identity: Identity::from_mark(series.identity.mark())?, ..series })
    }

    /// Whether the campaign is no longer at this path. A file that cannot be read may still be it.
    fn is_left(&self) -> bool {
        !self.campaign.exists() || Identity::at(&self.campaign).is_some_and(|there| there != self.identity)
    }
}

fn note(folder: &Path, identity: &Identity) -> PathBuf {
    folder.join(identity.mark()).with_extension("json")
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
