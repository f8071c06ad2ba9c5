//! Keeps an eye on the open file for what SQLite does not notice: being removed, replaced or copied over.

use std::cell::Cell;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::Flaw;
use super::{Error, Result};

/// "Anls".
pub const APPLICATION_ID: u32 = 0x416e_6c73;
const MAGIC: &[u8] = b"SQLite format 3\0";

pub struct Watch {
    /// Stays open: on Unix, closing any handle to a file drops all the locks that this process has on it.
    file: File,
    path: PathBuf,
    seen: Cell<Stamp>,
}

/// Differs whenever the contents do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    commits: u32,
    length: u64,
    modified: Option<SystemTime>,
}

/// What SQLite's first hundred bytes say.
struct Preamble {
    commits: u32,
    length: u64,
}

impl Watch {
    /// Reads the first bytes itself, so that SQLite never touches a file that is not ours.
    pub fn new(path: &Path) -> std::result::Result<Self, Flaw> {
        let flaw =
            |error: io::Error| if error.kind() == io::ErrorKind::NotFound { Flaw::Absent } else { Flaw::Denied(error) };
        if !fs::metadata(path).map_err(flaw)?.is_file() {
            return Err(Flaw::Foreign);
        }
        let path = std::path::absolute(path).map_err(flaw)?;
        let watch = Self { file: File::open(&path).map_err(flaw)?, path, seen: Cell::default() };
        watch.preamble().map(|_| watch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn preamble(&self) -> std::result::Result<Preamble, Flaw> {
        let mut bytes = Vec::with_capacity(100);
        (&self.file).rewind().and_then(|()| (&self.file).take(100).read_to_end(&mut bytes)).map_err(Flaw::Denied)?;
        let number = |at: usize, width| bytes[at..at + width].iter().fold(0, |sum, byte| sum << 8 | u32::from(*byte));
        match bytes.len() {
            0 => Err(Flaw::Empty),
            length if !bytes.starts_with(&MAGIC[..length.min(MAGIC.len())]) => Err(Flaw::Foreign),
            1..100 => Err(Flaw::Truncated),
            _ if number(68, 4) != APPLICATION_ID => Err(Flaw::Foreign),
            _ => Ok(Preamble { commits: number(24, 4), length: u64::from(number(16, 2)) * u64::from(number(28, 4)) }),
        }
    }

    /// Only true to the facts once SQLite has rolled back any write that was interrupted.
    pub fn is_cut_short(&self) -> bool {
        self.preamble().ok().zip(self.file.metadata().ok()).is_some_and(|(promised, real)| real.len() < promised.length)
    }

    /// Fails if the path no longer leads to the campaign that was opened, or to a later state of it.
    pub fn stamp(&self) -> Result<Stamp> {
        let there = fs::metadata(&self.path).map_err(|_| Error::Removed)?;
        let preamble = self.preamble().map_err(|_| Error::Replaced)?;
        if !self.file.metadata().is_ok_and(|ours| same_file(&ours, &there))
            || preamble.commits < self.seen.get().commits
        {
            return Err(Error::Replaced);
        }
        Ok(Stamp { commits: preamble.commits, length: there.len(), modified: there.modified().ok() })
    }

    pub fn has_changed(&self) -> Result<bool> {
        Ok(self.stamp()? != self.seen.get())
    }

    /// Says whether the stamp is a new one.
    pub fn note(&self, stamp: Stamp) -> bool {
        self.seen.replace(stamp) != stamp
    }

    /// SQLite would still write to a file that was made read-only after it was opened.
    pub fn check_writable(&self) -> Result<()> {
        self.stamp()?;
        if self.file.metadata().is_ok_and(|file| file.permissions().readonly()) { Err(Error::ReadOnly) } else { Ok(()) }
    }
}

#[cfg(unix)]
fn same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// Windows lets nobody move or remove a file that SQLite has open.
#[cfg(not(unix))]
fn same_file(_: &Metadata, _: &Metadata) -> bool {
    true
}
