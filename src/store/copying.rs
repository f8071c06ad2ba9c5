//! Copies of a campaign that pictures have made large: in memory without them, and to a backup without holding the file.

use std::cell::OnceCell;
use std::fs::File;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;

use super::file::{blank, connect, copy};
use super::upgrade::MIGRATIONS;
use super::{Result, Store};

/// In bytes. With fewer in its blobs, a campaign is quicker to copy whole.
const HEAVY: i64 = 8_000_000;
/// In bytes. A larger campaign is copied to a nameless temporary file, of which SQLite keeps only a part in memory.
const LARGE: u64 = 64_000_000;
/// A backup holds the file for this many pages at a time, which is a few milliseconds.
const PAGES_AT_A_TIME: i32 = 1_000;
const PAUSE: Duration = Duration::from_millis(2);
/// Each write to the campaign starts a backup's copying again, so it waits for a lull. After this long, the writer has to wait.
const PATIENCE: Duration = Duration::from_secs(60);
const AFTER_A_SETBACK: Duration = Duration::from_millis(300);

/// The file that a light copy reads its pictures from. A blob never changes, so it is there as it was.
pub struct Lender {
    path: PathBuf,
    db: OnceCell<Connection>,
}

impl Lender {
    fn at(path: PathBuf) -> Self {
        Self { path, db: OnceCell::new() }
    }

    pub fn db(&self) -> Result<&Connection> {
        match self.db.get() {
            Some(db) => Ok(db),
            None => connect(&self.path).map(|db| self.db.get_or_init(|| db)),
        }
    }
}

impl Store {
    /// A private copy, for long work that must not hold the file. Its pictures may stay in the file, so it is no
    /// copy to save, dump or check.
    pub fn copy(&self) -> Result<Self> {
        let weight = self.rows("SELECT coalesce(sum(length(bytes)), 0) FROM blob", [], |cells| cells.take::<i64>())?;
        self.copy_as(weight.first() > Some(&HEAVY))
    }

    pub fn copy_as(&self, is_light: bool) -> Result<Self> {
        let file = self.watch.as_ref().filter(|it| is_light && self.db.is_autocommit() && it.stamp().is_ok());
        let is_large = self.path.metadata().is_ok_and(|file| file.len() > LARGE);
        let scratch = || if is_large { Connection::open("") } else { Connection::open_in_memory() };
        let mut db = scratch()?;
        let lender = match file.map(|watch| Lender::at(watch.path().into())) {
            Some(lender) => copy(&without_pictures(&lender, scratch()?)?, &mut db).map(|()| Some(lender))?,
            None => copy(&self.db, &mut db).map(|()| self.lender.as_ref().map(|it| Lender::at(it.path.clone())))?,
        };
        Ok(Self { land: self.land.clone(), images: self.images.clone(), lender, ..Self::new(db, &self.path)? })
    }
}

/// Every row as it is, but that the blobs of pictures are empty. The search index is written behind its own back, so
/// this connection is only fit to be copied.
fn without_pictures(lender: &Lender, mut db: Connection) -> Result<Connection> {
    const TABLES: &str = "SELECT name FROM pragma_table_list
                          WHERE schema = 'main' AND type IN ('table', 'shadow') AND name NOT LIKE 'sqlite%'";
    const BLOBS: &str = "INSERT INTO main.blob SELECT id, digest, CASE
                         WHEN digest IN (SELECT terrain FROM file.map UNION SELECT picture FROM file.map) THEN bytes
                         ELSE x'' END FROM file.blob";
    copy(&blank(MIGRATIONS)?, &mut db)?;
    db.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF")?;
    let tables: Vec<String> = db.prepare(TABLES)?.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    db.execute("ATTACH CAST(? AS TEXT) AS file", [lender.path.as_os_str().as_encoded_bytes()])?;
    let copying = db.unchecked_transaction()?;
    for table in tables.iter().filter(|table| *table != "blob") {
        let into = format!("main.\"{table}\"");
        copying.execute_batch(&format!("DELETE FROM {into}; INSERT INTO {into} SELECT * FROM file.\"{table}\""))?;
    }
    copying.execute_batch(BLOBS)?;
    copying.commit()?;
    Ok(db)
}

/// Lets go of the source between pieces, so that a step that is saved meanwhile need not wait for the whole.
pub(super) fn copy_in_pieces(from: &Connection, to: &mut Connection) -> Result<()> {
    let file = to.path().and_then(|path| File::options().write(true).open(path).ok());
    let backup = Backup::new(from, to)?;
    let mut left = i32::MAX;
    let began = Instant::now();
    loop {
        match backup.step(if began.elapsed() < PATIENCE { PAGES_AT_A_TIME } else { -1 })? {
            StepResult::Done => return Ok(()),
            StepResult::More => std::thread::sleep(PAUSE),
            _ => return Err(super::Error::Locked),
        }
        // Synced all at once, it would keep a step's own sync waiting. A failure shows when the whole is synced.
        let _ = file.as_ref().map(File::sync_data);
        let before = std::mem::replace(&mut left, backup.progress().remaining);
        if left >= before {
            std::thread::sleep(AFTER_A_SETBACK);
        }
    }
}
