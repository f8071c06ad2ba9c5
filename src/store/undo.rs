//! The undo log. Undo and redo are one operation: put a step's rows in place, and keep those that they replace.

use std::sync::LazyLock;

use rusqlite::params;

use super::{Patch, Result, Store};

/// How many steps can be undone.
const KEPT: i64 = 1000;

/// Marks the merge keys of this run of the program, so that no step of another run is ever merged with one of ours.
static RUN: LazyLock<u64> = LazyLock::new(crate::chance::fresh_seed);

const LAST_DONE: &str = "FROM step WHERE NOT undone ORDER BY id DESC LIMIT 1";
const FIRST_UNDONE: &str = "FROM step WHERE undone ORDER BY id LIMIT 1";

/// The names of the steps that undo and redo would take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    pub undo: Option<String>,
    pub redo: Option<String>,
}

impl Store {
    pub fn steps(&self) -> Result<Steps> {
        let name = |which| self.rows(&format!("SELECT name {which}"), [], |cells| cells.take::<String>());
        Ok(Steps { undo: name(LAST_DONE)?.pop(), redo: name(FIRST_UNDONE)?.pop() })
    }

    /// Gives the step's name, or None if there is nothing to undo.
    pub fn undo(&self) -> Result<Option<String>> {
        self.swap(LAST_DONE)
    }

    pub fn redo(&self) -> Result<Option<String>> {
        self.swap(FIRST_UNDONE)
    }

    fn swap(&self, which: &str) -> Result<Option<String>> {
        let writing = self.write()?;
        let step = self.rows(&format!("SELECT id, name, swap {which}"), [], |cells| {
            Ok((cells.take::<i64>()?, cells.take::<String>()?, serde_json::from_str::<Patch>(cells.text()?)?))
        });
        let Some((id, name, patch)) = step?.pop() else { return Ok(None) };
        self.apply(&patch)?;
        let back = serde_json::to_string(&self.journal.take().into_swap())?;
        let sql = "UPDATE step SET undone = NOT undone, merge = NULL, swap = ? WHERE id = ?";
        self.db.prepare_cached(sql)?.execute(params![back, id])?;
        writing.finish().map(|()| Some(name))
    }

    pub(super) fn log_step(&self, name: &str, merge: Option<&str>, mut swap: Patch) -> Result<()> {
        let merge = merge.map(|key| format!("{:x} {key}", *RUN));
        if merge.is_some() {
            let sql = "DELETE FROM step WHERE id = (SELECT max(id) FROM step) AND merge = ? RETURNING swap";
            if let Some(earlier) = self.rows(sql, [&merge], |cells| cells.take::<String>())?.pop() {
                swap = serde_json::from_str::<Patch>(&earlier)?.then(swap);
            }
        }
        self.run("DELETE FROM step WHERE undone")?;
        let sql = "INSERT INTO step (name, merge, undone, swap) VALUES (?, ?, 0, ?)";
        let id = self.db.prepare_cached(sql)?.insert(params![name, merge, serde_json::to_string(&swap)?])?;
        self.db.prepare_cached("DELETE FROM step WHERE id <= ?")?.execute([id - KEPT])?;
        Ok(())
    }
}
