//! Creating, opening and copying the file, and bringing it up to the present format.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::error::Flaw;
use super::schema::Schema;
use super::upgrade::{Formats, MIGRATIONS, migrate, version};
use super::watch::{APPLICATION_ID, Watch};
use super::{Backups, Error, Occasion, Result, Store};
use crate::files::{self, Destination};
use crate::world::text;

/// How long to wait for another program's lock.
const PATIENCE: Duration = Duration::from_secs(3);
/// A thousand rounds of sixty societies come to a seventh of this.
pub(super) const MOST_MEGABYTES: i64 = 1000;
/// How many strange parts of a schema an error names.
const MOST_NAMED: usize = 3;

impl Store {
    /// An empty campaign in memory, to be filled and then saved with [`Self::save_new`].
    pub fn blank() -> Result<Self> {
        Self::new(blank(MIGRATIONS)?, Path::new(""))
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, MIGRATIONS)
    }

    pub(super) fn open_as(path: &Path, formats: Formats) -> Result<Self> {
        let (db, watch) = examine(path, formats)?;
        if version(&db)? < formats.len() {
            if let Err(Error::ReadOnly) = watch.check_writable() {
                return Ok(Self { stands_in: true, ..Self::peek(path)? });
            }
            let upgraded = watch
                .check_writable()
                .and_then(|()| migrate(&db, formats, || Backups::of(path).take(Occasion::Upgrade).map(drop)));
            upgraded.map_err(|cause| Error::Upgrade { path: path.into(), cause: cause.into() })?;
            Backups::of(path).sign();
        }
        // A viewer may have switched it to a write-ahead log, with which the one file is no longer the whole campaign.
        db.pragma_update(None, "journal_mode", "DELETE")?;
        let store = Self { watch: Some(watch), schema: Schema::of(&db)?, ..Self::new(db, path)? };
        store.refresh().map(|_| store)
    }

    /// A copy in memory of a campaign or a backup. The file stays as it is, even in an older format.
    pub fn peek(path: &Path) -> Result<Self> {
        let (file, _watch) = examine(path, MIGRATIONS)?;
        let mut db = Connection::open_in_memory()?;
        copy(&file, &mut db)?;
        migrate(&db, MIGRATIONS, || Ok(()))?;
        Self::new(db, path)
    }

    /// Writes the whole campaign to a file that does not exist yet. It appears complete or not at all.
    pub fn save_new(&self, path: &Path) -> Result<()> {
        if let Some(taken) = obstacle(path) {
            return Err(Error::Exists(taken));
        }
        write_new(path, |mut draft| copy(&self.db, &mut draft))
    }

    /// How long to wait for another program's lock from now on.
    pub fn set_patience(&self, patience: Duration) {
        // SQLite refuses this only to a connection that is closed.
        let _ = self.db.busy_timeout(patience);
    }

    pub fn was_replaced(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| matches!(watch.stamp(), Err(Error::Replaced)))
    }

    /// Another program may add a trigger while the file is open.
    pub(super) fn check_schema_is_unchanged(&self) -> Result<()> {
        check_is_ours(&self.path, Schema::of(&self.db)?.differences_from(&self.schema))
    }

    /// So that no campaign grows until it can no longer be opened.
    pub(super) fn check_room(&self) -> Result<()> {
        if is_too_large(&self.db)? { Err(Error::NoRoom) } else { Ok(()) }
    }
}

/// A name beside a file that nothing has yet: "coast (copy).annals", then "coast (copy 2).annals".
pub fn free_name(path: &Path, word: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let named = |number| match number {
        1 => path.with_file_name(format!("{stem} ({word}).annals")),
        _ => path.with_file_name(format!("{stem} ({word} {number}).annals")),
    };
    (1..1000).map(named).find(|name| obstacle(name).is_none()).unwrap_or_else(|| named(1))
}

/// The file itself, or a journal left by an earlier one, which SQLite would play into a new file of that name.
fn obstacle(path: &Path) -> Option<PathBuf> {
    let mut journal = path.as_os_str().to_owned();
    journal.push("-journal");
    [path.into(), PathBuf::from(journal)].into_iter().find(|taken| fs::symlink_metadata(taken).is_ok())
}

pub(super) fn blank(formats: Formats) -> Result<Connection> {
    let db = Connection::open_in_memory()?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    migrate(&db, formats, || Ok(())).map(|()| db)
}

pub(super) fn connect(path: &Path) -> Result<Connection> {
    // SQLite gives a meaning of its own to a relative name that starts with "file:" or a colon.
    let path = std::path::absolute(path).map_err(|source| Error::Io { path: path.into(), source })?;
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(PATIENCE)?;
    // We have none, and one that took a table's name would run at the next read.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    Ok(db)
}

/// Opens a file that is ours, whole, and of a format that we know.
pub(super) fn examine(path: &Path, formats: Formats) -> Result<(Connection, Watch)> {
    let unreadable = |flaw| Error::Unreadable { path: path.into(), flaw };
    let watch = Watch::new(path).map_err(unreadable)?;
    let db = connect(watch.path())?;
    let sound = db.unchecked_transaction().map_err(Error::from).and_then(|reading| match version(&reading)? {
        0 => Err(unreadable(Flaw::Foreign)),
        newer if newer > formats.len() => Err(Error::Newer(path.into())),
        _ if watch.is_cut_short() => Err(unreadable(Flaw::Truncated)),
        _ if is_too_large(&reading)? => Err(unreadable(Flaw::TooLarge)),
        _ => {
            check_is_ours(path, Schema::strange_parts(&reading, formats)?)?;
            match reading.query_row("SELECT count(*) FROM campaign", [], |row| row.get(0))? {
                1 => Ok(()),
                _ => Err(Error::Damaged("it holds no campaign".into())),
            }
        }
    });
    match sound {
        Err(Error::Damaged(_)) if watch.is_cut_short() => Err(unreadable(Flaw::Truncated)),
        Err(Error::Damaged(cause)) => Err(unreadable(Flaw::Damaged(cause))),
        sound => sound.map(|()| (db, watch)),
    }
}

fn check_is_ours(path: &Path, strange_parts: Vec<String>) -> Result<()> {
    if strange_parts.is_empty() {
        return Ok(());
    }
    Err(Error::Unreadable { path: path.into(), flaw: Flaw::Altered(text::first_of(strange_parts, MOST_NAMED)) })
}

fn is_too_large(db: &Connection) -> Result<bool> {
    let read = |pragma| db.prepare_cached(pragma)?.query_row([], |row| row.get::<_, i64>(0));
    Ok(read("PRAGMA page_count")? * read("PRAGMA page_size")? > MOST_MEGABYTES * 1_000_000)
}

pub(super) fn copy(from: &Connection, to: &mut Connection) -> Result<()> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::Locked),
    }
}

/// Fills a draft, and gives it its name only once it is on the disk.
pub(super) fn write_new(path: &Path, fill: impl FnOnce(Connection) -> Result<()>) -> Result<()> {
    let failed = |error| match error {
        files::Error::Exists(path) => Error::Exists(path),
        other => Error::Io { path: path.into(), source: other.into() },
    };
    let draft = Destination::unused(path).begin().map_err(failed)?;
    let db = connect(draft.path())?;
    // The source stays locked while it is copied, so the slow part comes afterwards.
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
    fill(db)?;
    draft.put_in_place().map_err(failed)
}
