//! Work that is done on a copy of a campaign, and then repeated on the campaign itself.

use std::sync::{Mutex, PoisonError};

use rusqlite::types::ValueRef;
use rusqlite::{Connection, params_from_iter};

use super::journal::{Journal, depth, quoted, writing_sql};
use super::{Result, Store, Writing};

/// A copy, and which of its rows were written.
#[derive(Debug)]
pub struct Played {
    copy: Mutex<Connection>,
    journal: Journal,
}

impl Writing<'_> {
    /// Neither commits nor rolls back, for a copy that is to become a [`Played`].
    pub fn leave_open(self) {
        std::mem::forget(self);
    }
}

impl Store {
    pub fn into_played(self) -> Played {
        Played { journal: self.journal.take(), copy: Mutex::new(self.db) }
    }

    /// The campaign must be as it was when it was copied.
    pub fn repeat(&self, played: &Played) -> Result<()> {
        let copy = played.copy.lock().unwrap_or_else(PoisonError::into_inner);
        let mut tables: Vec<_> = played.journal.0.iter().collect();
        tables.sort_by_key(|(table, _)| depth(table));
        let mut removed = Vec::new();
        for (table, rows) in tables {
            let mut read = copy.prepare(&format!("SELECT * FROM {} WHERE id = ?", quoted(table)))?;
            let (places, columns): (Vec<_>, Vec<_>) =
                read.column_names().enumerate().filter(|(_, name)| *name != "id").unzip();
            let mut insert = self.db.prepare(&writing_sql(table, &columns, false))?;
            let mut update = self.db.prepare(&writing_sql(table, &columns, true))?;
            for (&id, before) in rows {
                let mut found = read.query([id])?;
                let Some(row) = found.next()? else {
                    removed.push((table, id));
                    continue;
                };
                let cells = places.iter().map(|at| row.get_ref_unwrap(*at));
                let write = if before.is_some() { &mut update } else { &mut insert };
                write.execute(params_from_iter(cells.chain([ValueRef::Integer(id)])))?;
                self.overwrote(table, id, before.clone());
            }
        }
        removed.into_iter().rev().try_for_each(|(table, id)| self.put(table, id, None))
    }
}
