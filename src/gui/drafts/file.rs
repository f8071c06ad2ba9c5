//! The file of one campaign's drafts, which two windows may share. It exists only while there are any.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Draft, Key};
use crate::files::{self, Destination};

const MOST_MEGABYTES: usize = 50;

type Contents = BTreeMap<Key, Draft>;

pub struct DraftFile {
    pub path: PathBuf,
    /// What this window last read or wrote.
    known: Contents,
}

impl DraftFile {
    /// A file that cannot be read counts as empty here. [`Self::write`] never goes over it.
    pub fn open(path: PathBuf) -> (Self, Contents) {
        let known = read(&path).unwrap_or_default();
        (Self { path, known: known.clone() }, known)
    }

    pub fn holds(&self, drafts: &Contents) -> bool {
        self.known == *drafts
    }

    /// Writes only what this window has changed, so that another's drafts stay.
    pub fn write(&mut self, drafts: &Contents) -> io::Result<()> {
        if self.holds(drafts) {
            return Ok(());
        }
        let mut all = read(&self.path)?;
        all.retain(|key, theirs| drafts.contains_key(key) || self.known.get(key) != Some(theirs));
        let changed = drafts.iter().filter(|(key, draft)| self.known.get(*key) != Some(draft));
        all.extend(changed.map(|(key, draft)| (key.clone(), draft.clone())));
        if !all.is_empty() {
            let bytes = serde_json::to_vec_pretty(&all)?;
            files::check_size(&bytes, MOST_MEGABYTES)?;
            files::replace_own(&self.path, &bytes)?;
        } else if self.path.exists() {
            fs::remove_file(&self.path)?;
        }
        self.known.clone_from(drafts);
        Ok(())
    }
}

fn read(path: &Path) -> io::Result<Contents> {
    let bytes = match fs::File::open(path).and_then(|file| files::read_within(file, MOST_MEGABYTES)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::new()),
        read => read?,
    };
    serde_json::from_slice(&bytes).or_else(|_| {
        // A person may still find their words in it.
        let aside = path.with_extension(format!("{:x}.unreadable", crate::chance::fresh_seed()));
        Destination::unused(&aside).fill(&bytes)?.put_in_place()?;
        fs::remove_file(path).map(|()| Contents::new())
    })
}
