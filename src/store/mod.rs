//! The campaign file: records in SQLite, written in transactions that can be undone.

mod error;
mod field;
mod file;
mod journal;
mod queries;
mod record;
mod rulesets;
mod tables;
mod undo;

// Each area's own tables and queries.
mod duel;
mod scene;
mod search;
mod sheets;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

pub use error::{Error, Result};
pub use journal::Patch;
pub use record::Record;
pub use undo::Steps;

pub struct Store {
    db: Connection,
    /// Of the file, or of the file that this is a copy of.
    path: PathBuf,
    /// What the open transaction has overwritten.
    journal: RefCell<journal::Journal>,
    revision: Cell<Revision>,
    /// SQLite's count of other connections' commits, when we last caught up.
    seen: Cell<i64>,
    rulesets: rulesets::Cache,
}

/// Changes whenever what a query would return may have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// An open write transaction. Dropped, it changes nothing.
pub struct Writing<'a>(&'a Store);

/// Keeps a run of queries consistent, and spares each of them locking the file.
pub struct Reading<'a>(Option<&'a Store>);

impl Store {
    fn new(db: Connection, path: &Path) -> Result<Self> {
        db.set_prepared_statement_cache_capacity(256);
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")?;
        let store = Self {
            db,
            path: path.into(),
            journal: RefCell::default(),
            revision: Cell::default(),
            seen: Cell::new(0),
            rulesets: rulesets::Cache::default(),
        };
        store.seen.set(store.data_version()?);
        Ok(store)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn revision(&self) -> Revision {
        self.revision.get()
    }

    /// Catches up with other programs' writes, and says whether there were any.
    pub fn refresh(&self) -> Result<bool> {
        let version = self.data_version()?;
        let changed = self.seen.replace(version) != version;
        if changed {
            self.forget();
        }
        Ok(changed)
    }

    pub fn read(&self) -> Result<Reading<'_>> {
        let outermost = self.db.is_autocommit();
        if outermost {
            self.run("BEGIN")?;
        }
        Ok(Reading(outermost.then_some(self)))
    }

    /// Refuses if another program has written since the last [`Self::refresh`]: the caller's view is stale.
    pub fn write(&self) -> Result<Writing<'_>> {
        self.run("BEGIN IMMEDIATE")?;
        let writing = Writing(self);
        if self.data_version()? == self.seen.get() { Ok(writing) } else { Err(Error::Stale) }
    }

    fn data_version(&self) -> Result<i64> {
        Ok(self.db.prepare_cached("PRAGMA data_version")?.query_row([], |row| row.get(0))?)
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.db.prepare_cached(sql)?.execute([])?;
        Ok(())
    }

    fn touch(&self) {
        self.revision.set(Revision(self.revision().0 + 1));
    }

    /// For when anything at all may have changed.
    fn forget(&self) {
        self.touch();
        self.rulesets.clear();
    }
}

impl Writing<'_> {
    /// Commits as one named undo step, or as part of the last one if both have the same `merge` key.
    /// Says whether anything had changed.
    pub fn commit(self, name: &str, merge: Option<&str>) -> Result<bool> {
        let swap = self.0.journal.take().into_swap();
        let changed = !swap.is_empty();
        if changed {
            self.0.log_step(name, merge, swap)?;
        }
        self.finish().map(|()| changed)
    }

    /// Commits outside the undo log.
    pub fn finish(self) -> Result<()> {
        self.0.run("COMMIT")?;
        self.0.journal.take();
        std::mem::forget(self);
        Ok(())
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        // After some faults SQLite has rolled back already, and the fault itself is what gets reported.
        let _ = self.0.run("ROLLBACK");
        self.0.journal.take();
        self.0.forget();
    }
}

impl Drop for Reading<'_> {
    fn drop(&mut self) {
        if let Some(store) = self.0 {
            // Nothing was written, so nothing can be lost.
            let _ = store.run("COMMIT");
        }
    }
}
