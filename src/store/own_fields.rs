//! The table and queries of the GM's own fields.

use rusqlite::params;
use rusqlite::types::Value;

use super::field::{Cells, Field};
use super::record::table;
use super::{Error, Result, Store};
use crate::world::{ArticleId, FieldOwner, Id, OwnField};

table!(OwnField, "own_field", [owner, name, value, first_round, secrecy]);

fn article(owner: FieldOwner) -> Option<ArticleId> {
    if let FieldOwner::Article(id) = owner { Some(id) } else { None }
}

impl Field for FieldOwner {
    const COLUMNS: &'static [&'static str] = &["society", "person", "article"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.subject().write(row)?;
        article(*self).write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match (cells.take()?, cells.take()?) {
            (Some(subject), None) => Ok(Self::Subject(subject)),
            (None, Some(article)) => Ok(Self::Article(article)),
            _ => Err(Error::Damaged("a field must belong to one society, person or article".into())),
        }
    }
}

impl Store {
    /// Oldest first.
    pub fn fields_of(&self, owner: FieldOwner) -> Result<Vec<OwnField>> {
        let (society, person) = owner.subject().map_or((None, None), super::queries::about);
        let clause = "WHERE society IS ? AND person IS ? AND article IS ? ORDER BY first_round, id";
        self.select(clause, params![society, person, article(owner).map(Id::number)])
    }

    /// Everybody's, oldest first.
    pub fn fields(&self) -> Result<Vec<OwnField>> {
        self.select("ORDER BY first_round, id", [])
    }

    /// Every spelling that is in use.
    pub fn field_names(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT name FROM own_field ORDER BY name", [], |cells| cells.take())
    }
}
