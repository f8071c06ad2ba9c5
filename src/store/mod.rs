//! The campaign file: records in SQLite, written in transactions that can be undone.

mod audit;
mod backups;
mod blobs;
mod consequences;
mod copying;
mod error;
mod field;
mod file;
mod journal;
mod latest;
mod orders;
mod played;
mod queries;
mod record;
mod rulesets;
#[cfg(test)]
mod safety_tests;
mod schema;
mod series;
mod soundness;
mod tables;
mod undo;
mod upgrade;
mod values;
mod watch;
mod whole;

// Each area's own tables and queries.
mod articles;
mod duel;
mod faiths;
mod forces;
mod land;
mod own_fields;
mod pictures;
mod reigns;
mod scene;
mod search;
mod sheets;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rusqlite::Connection;

pub use audit::Audit;
pub use backups::{Backup, Backups, Glance, Occasion};
pub use error::{Error, Result};
pub use file::free_name;
use journal::Patch;
pub use played::Played;
pub use record::Record;
pub use search::{Indexed, SearchKey};
pub use sheets::EventFilter;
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
    /// None in memory.
    watch: Option<watch::Watch>,
    /// Of the file, as it was found to be ours.
    schema: schema::Schema,
    rulesets: rulesets::Cache,
    latest: latest::Cache,
    land: land::Cache,
    images: pictures::Cache,
    /// Set in a copy that has left its pictures in the file.
    lender: Option<copying::Lender>,
    /// It is the upgraded copy in memory of a read-only file in an older format, so a write would be lost.
    stands_in: bool,
}

/// Changes whenever what a query would return may have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    all: u64,
    besides_events: u64,
}

impl Revision {
    /// Unlike any of another store's, since a screen may outlast its campaign, as when a backup is restored.
    fn first() -> Self {
        static STORES: AtomicU64 = AtomicU64::new(0);
        let start = STORES.fetch_add(1 << 32, Ordering::Relaxed);
        Self { all: start, besides_events: start }
    }

    /// Whether nothing but events has been written between the two.
    pub fn differs_only_in_events(self, other: Self) -> bool {
        self.besides_events == other.besides_events
    }
}

/// An open write transaction. Dropped, it changes nothing.
pub struct Writing<'a>(&'a Store);

/// Keeps a run of queries consistent, and spares each of them locking the file.
pub struct ReadLock<'a>(Option<&'a Store>);

impl Store {
    fn new(db: Connection, path: &Path) -> Result<Self> {
        db.set_prepared_statement_cache_capacity(256);
        // Less than this, and a power cut could bring back the journal of the last step, which would take it back.
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
        // In kilobytes. It holds what a round of the largest campaigns is read from.
        db.pragma_update(None, "cache_size", -8_000)?;
        let store = Self {
            db,
            path: path.into(),
            journal: RefCell::default(),
            revision: Cell::new(Revision::first()),
            seen: Cell::new(0),
            watch: None,
            schema: schema::Schema::default(),
            rulesets: rulesets::Cache::default(),
            latest: latest::Cache::default(),
            land: land::Cache::default(),
            images: pictures::Cache::default(),
            lender: None,
            stands_in: false,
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
        let Some(watch) = &self.watch else { return Ok(false) };
        if !watch.has_changed()? {
            return Ok(false);
        }
        // A file that was copied over may have the same count of commits, and SQLite would trust its old pages.
        self.db.release_memory()?;
        let _reading = self.read()?;
        self.check_schema_is_unchanged()?;
        let version = self.data_version()?;
        let changed = watch.note(watch.stamp()?) | (self.seen.replace(version) != version);
        if changed {
            self.forget();
        }
        Ok(changed)
    }

    pub fn read(&self) -> Result<ReadLock<'_>> {
        let outermost = self.db.is_autocommit();
        if outermost {
            self.run("BEGIN")?;
        }
        Ok(ReadLock(outermost.then_some(self)))
    }

    /// Refuses if another program has written since the last [`Self::refresh`]: the caller's view is stale.
    pub fn write(&self) -> Result<Writing<'_>> {
        if self.stands_in {
            return Err(Error::ReadOnly);
        }
        self.watch.as_ref().map_or(Ok(()), watch::Watch::check_writable)?;
        self.run("BEGIN IMMEDIATE")?;
        let changed = self.watch.as_ref().map_or(Ok(false), watch::Watch::has_changed);
        match changed.and_then(|changed| Ok(changed || self.data_version()? != self.seen.get())) {
            Ok(false) => Ok(Writing(self)),
            stale => self.run("ROLLBACK").and(stale).and(Err(Error::Stale)),
        }
    }

    /// So that our own commit or rollback is not taken for another program's. If in doubt, it is.
    fn note_own_write(&self) {
        if let Some(watch) = &self.watch
            && let Ok(stamp) = watch.stamp()
            && self.data_version().is_ok_and(|version| version == self.seen.get())
        {
            watch.note(stamp);
        }
    }

    fn data_version(&self) -> Result<i64> {
        Ok(self.db.prepare_cached("PRAGMA data_version")?.query_row([], |row| row.get(0))?)
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.db.prepare_cached(sql)?.execute([])?;
        Ok(())
    }

    fn touch(&self, only_events: bool) {
        let Revision { all, besides_events } = self.revision();
        self.revision.set(Revision { all: all + 1, besides_events: besides_events + u64::from(!only_events) });
    }

    /// For when anything at all may have changed.
    fn forget(&self) {
        self.touch(false);
        self.rulesets.clear();
        self.latest.clear();
        self.land.doubt();
    }
}

impl Writing<'_> {
    /// Commits as one named undo step, or as part of the last one if both have the same `merge` key.
    /// Says whether anything had changed.
    pub fn commit(self, name: &str, merge: Option<&str>) -> Result<bool> {
        let swap = self.0.journal.take().into_swap();
        let changed = !swap.is_empty();
        if changed {
            let moves_blobs = swap.entries().any(|(table, ..)| blobs::USERS.contains(&table));
            self.0.log_step(name, merge, swap)?;
            // Only now, since the step may be all that points at one.
            if moves_blobs {
                self.0.drop_unused_blobs()?;
            }
        }
        self.finish().map(|()| changed)
    }

    /// Commits outside the undo log.
    pub fn finish(self) -> Result<()> {
        self.0.index_queue()?;
        self.0.index_articles()?;
        self.0.check_room()?;
        // A step committed to a file that has just lost its name would be acknowledged, and then lost.
        self.0.watch.as_ref().map_or(Ok(()), watch::Watch::check_writable)?;
        self.0.run("COMMIT")?;
        self.0.note_own_write();
        self.0.journal.take();
        std::mem::forget(self);
        Ok(())
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        // After some faults SQLite has rolled back already, and the fault itself is what gets reported.
        let _ = self.0.run("ROLLBACK");
        self.0.note_own_write();
        self.0.journal.take();
        self.0.forget();
    }
}

impl Drop for ReadLock<'_> {
    fn drop(&mut self) {
        if let Some(store) = self.0 {
            // Nothing was written, so nothing can be lost.
            let _ = store.run("COMMIT");
        }
    }
}
