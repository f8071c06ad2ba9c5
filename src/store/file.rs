//! Creating, opening and copying the file, and bringing it up to the present format.

use std::{path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, backup::Backup};

use super::{Error, Result, Store};

/// "Anls".
const APPLICATION_ID: i32 = 0x416e_6c73;

/// The scripts of each format version, from 1. A new file runs them all.
const MIGRATIONS: &[&[&str]] = &[&[
    include_str!("../../schema/001_campaign.sql"),
    include_str!("../../schema/001_duel.sql"),
    include_str!("../../schema/001_scene.sql"),
    include_str!("../../schema/001_search.sql"),
]];

impl Store {
    /// An empty campaign in memory, to be filled and then saved with [`Self::save_new`].
    pub fn blank() -> Result<Self> {
        let db = Connection::open_in_memory()?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        migrate(&db, 0)?;
        Self::new(db, Path::new(""))
    }

    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Err(Error::NotFound(path.into()));
        }
        let db =
            Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        db.busy_timeout(Duration::from_secs(3))?;
        let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        if pragma("application_id").ok() != Some(APPLICATION_ID) {
            return Err(Error::Foreign(path.into()));
        }
        let version = pragma("user_version")? as usize;
        if version > MIGRATIONS.len() {
            return Err(Error::Newer(path.into()));
        }
        migrate(&db, version)?;
        Self::new(db, path)
    }

    /// Writes the whole campaign to a file that does not exist yet. It appears complete or not at all.
    pub fn save_new(&self, path: &Path) -> Result<()> {
        if path.exists() {
            return Err(Error::Exists(path.into()));
        }
        let failed = |source| Error::Io { path: path.into(), source };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new().make_in(folder, |at| std::fs::File::create_new(at)).map_err(failed)?;
        self.copy_into(&mut Connection::open(draft.path())?)?;
        draft.persist_noclobber(path).map_err(|error| failed(error.error))?;
        Ok(())
    }

    /// A copy in memory, for long work that must not hold the file.
    pub fn copy(&self) -> Result<Self> {
        let mut db = Connection::open_in_memory()?;
        self.copy_into(&mut db)?;
        Self::new(db, &self.path)
    }

    fn copy_into(&self, db: &mut Connection) -> Result<()> {
        Ok(Backup::new(&self.db, db)?.run_to_completion(i32::MAX, Duration::from_millis(20), None)?)
    }
}

fn migrate(db: &Connection, from: usize) -> Result<()> {
    if from < MIGRATIONS.len() {
        let upgrade = db.unchecked_transaction()?;
        MIGRATIONS[from..].concat().into_iter().try_for_each(|script| upgrade.execute_batch(script))?;
        upgrade.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
        upgrade.commit()?;
    }
    Ok(())
}
