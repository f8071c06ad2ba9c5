//! Pictures and terrain: large things in rows that never change. Records point at them by their content, so the undo
//! log holds no copy.

use rusqlite::{Connection, OptionalExtension, params};

use super::field::one_column;
use super::{Error, Result, Store};
use crate::picture::Digest;

one_column!(Digest, |digest| digest.0.clone(), |cells| cells.take().map(Digest));

/// The tables that point at blobs.
pub(super) const USERS: [&str; 2] = ["map", "illustration"];
/// Every digest that a record points at.
pub(super) const IN_USE: &str = "SELECT terrain FROM map UNION SELECT picture FROM map WHERE picture IS NOT NULL
                                 UNION SELECT \"full\" FROM illustration UNION SELECT small FROM illustration";

impl Store {
    pub fn keep_blob(&self, bytes: &[u8]) -> Result<Digest> {
        let digest = Digest::of(bytes);
        self.db
            .prepare_cached("INSERT OR IGNORE INTO blob (digest, bytes) VALUES (?, ?)")?
            .execute(params![digest.0, bytes])?;
        Ok(digest)
    }

    pub(super) fn blob(&self, digest: &Digest) -> Result<Vec<u8>> {
        let read = |db: &Connection| -> Result<Option<Vec<u8>>> {
            let mut statement = db.prepare_cached("SELECT bytes FROM blob WHERE digest = ?")?;
            Ok(statement.query_row([&digest.0], |row| row.get(0)).optional()?)
        };
        let bytes = match (read(&self.db)?, &self.lender) {
            (Some(bytes), Some(lender)) if bytes.is_empty() => read(lender.db()?)?,
            (bytes, _) => bytes,
        };
        bytes.ok_or_else(|| Error::Damaged("a picture or a map's terrain is missing".into()))
    }

    /// Removes those that no record points at, and that no undo or redo could bring back.
    pub(super) fn drop_unused_blobs(&self) -> Result<()> {
        let sql = format!(
            "DELETE FROM blob WHERE digest NOT IN ({IN_USE}) AND NOT EXISTS (SELECT 1 FROM step WHERE instr(swap, digest))"
        );
        self.run(&sql)
    }

    pub(super) fn take_blobs_from(&self, other: &Self) -> Result<()> {
        other.digests(IN_USE)?.iter().try_for_each(|digest| self.keep_blob(&other.blob(digest)?).map(drop))
    }

    /// Those whose bytes are not what they were.
    pub(super) fn altered_blobs(&self) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for digest in self.digests("SELECT digest FROM blob")? {
            if Digest::of(&self.blob(&digest)?) != digest {
                found.push(format!("the picture or terrain {} has been altered", digest.0));
            }
        }
        Ok(found)
    }

    fn digests(&self, sql: &str) -> Result<Vec<Digest>> {
        self.rows(sql, [], |cells| cells.take())
    }
}
