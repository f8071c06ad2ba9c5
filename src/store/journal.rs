//! Images of rows: what a transaction overwrote, and how to put rows back.

use std::collections::BTreeMap;

use rusqlite::{Connection, params_from_iter};
use serde::{Deserialize, Serialize};

use super::field::{to_cell, to_json};
use super::{Record, Result, Store, record::marks};
use crate::world::Id;

/// More rows than fit into a campaign file.
const MOST_REMOVED: u64 = 10_000_000;

/// A whole row as JSON text, by column name, so that it outlasts a migration that adds a column.
pub type Image = String;

/// The cells of a row but its id, by column name.
pub(super) type Row = serde_json::Map<String, serde_json::Value>;

/// For each table and id, the row as it was when the transaction first touched it. None if it was not there.
#[derive(Debug, Default)]
pub struct Journal(pub(super) BTreeMap<String, BTreeMap<i64, Option<Image>>>);

/// Rows to put in place of the present ones, by table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Rows>")]
pub struct Patch(BTreeMap<String, Rows>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Rows {
    /// Runs of ids to remove. A simulation inserts thousands in a row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remove: Vec<(i64, i64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    put: Vec<(i64, Image)>,
}

impl Journal {
    pub fn has(&self, table: &str, id: i64) -> bool {
        self.0.get(table).is_some_and(|rows| rows.contains_key(&id))
    }

    fn note(&mut self, table: &str, id: i64, before: Option<Image>) {
        match self.0.get_mut(table) {
            Some(rows) => drop(rows.entry(id).or_insert(before)),
            None => drop(self.0.insert(table.into(), [(id, before)].into())),
        }
    }

    /// The patch that takes the transaction back.
    pub fn into_swap(self) -> Patch {
        let pack = |images: BTreeMap<i64, Option<Image>>| {
            let mut rows = Rows::default();
            for (id, image) in images {
                match (image, rows.remove.last_mut()) {
                    (Some(image), _) => rows.put.push((id, image)),
                    (None, Some((_, last))) if *last + 1 == id => *last = id,
                    (None, _) => rows.remove.push((id, id)),
                }
            }
            rows
        };
        Patch(self.0.into_iter().map(|(table, images)| (table, pack(images))).collect())
    }
}

/// A run of ids takes a few bytes to write, however long it is.
impl TryFrom<BTreeMap<String, Rows>> for Patch {
    type Error = String;

    fn try_from(tables: BTreeMap<String, Rows>) -> std::result::Result<Self, String> {
        let runs = tables.values().flat_map(|rows| &rows.remove).map(|(first, last)| last.abs_diff(*first));
        match runs.fold(0, u64::saturating_add) {
            0..=MOST_REMOVED => Ok(Self(tables)),
            _ => Err(format!("an undo step is past the limit of {MOST_REMOVED} rows")),
        }
    }
}

impl Patch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One patch that takes back this earlier step and a later one.
    pub(super) fn then(self, later: Self) -> Self {
        self.entries().chain(later.entries()).map(|(table, id, image)| (table.to_owned(), id, image.cloned())).collect()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, i64, Option<&Image>)> {
        self.0.iter().flat_map(|(table, rows)| {
            let removed = rows.remove.iter().flat_map(|&(first, last)| first..=last).map(|id| (id, None));
            let put = rows.put.iter().map(|(id, image)| (*id, Some(image)));
            removed.chain(put).map(move |(id, image)| (table.as_str(), id, image))
        })
    }
}

/// Of two entries for one row, the first counts.
impl FromIterator<(String, i64, Option<Image>)> for Patch {
    fn from_iter<I: IntoIterator<Item = (String, i64, Option<Image>)>>(entries: I) -> Self {
        let mut journal = Journal::default();
        entries.into_iter().for_each(|(table, id, image)| journal.note(&table, id, image));
        journal.into_swap()
    }
}

impl Store {
    /// Whether the open transaction has touched any record of a kind.
    pub fn has_written<T: Record>(&self) -> bool {
        self.journal.borrow().0.contains_key(T::TABLE)
    }

    pub fn is_written<T: Record>(&self, id: Id<T>) -> bool {
        self.journal.borrow().has(T::TABLE, id.number())
    }

    pub(super) fn apply(&self, patch: &Patch) -> Result<()> {
        let mut entries: Vec<_> = patch.entries().collect();
        entries.sort_by_key(|(table, _, image)| if image.is_some() { depth(table) } else { 9 - depth(table) });
        entries.into_iter().try_for_each(|(table, id, image)| self.put(table, id, image))
    }

    pub(super) fn overwrote(&self, table: &str, id: i64, before: Option<Image>) {
        self.journal.borrow_mut().note(table, id, before);
        self.latest.note(table, id);
        if matches!(table, "ruleset" | "province") {
            self.forget()
        } else {
            self.touch(matches!(table, "event" | "consequence"))
        }
    }

    pub(super) fn image(&self, table: &str, id: i64) -> Result<Option<Image>> {
        Ok(read_rows(&self.db, table, "id", id)?.pop().map(|(_, row)| serde_json::to_string(&row)).transpose()?)
    }

    /// Makes a row look like an image, or removes it. A row that is there keeps the columns that the image lacks.
    pub(super) fn put(&self, table: &str, id: i64, image: Option<&Image>) -> Result<()> {
        let before = self.image(table, id)?;
        match image {
            Some(image) => write_row(&self.db, table, id, &serde_json::from_str(image)?, before.is_some())?,
            None if before.is_none() => return Ok(()),
            None => {
                self.db.prepare_cached(&format!("DELETE FROM {} WHERE id = ?", quoted(table)))?.execute([id])?;
            }
        }
        self.overwrote(table, id, before);
        Ok(())
    }
}

/// The rows of a table that have a number in a column, with their ids.
pub(super) fn read_rows(db: &Connection, table: &str, column: &str, number: i64) -> Result<Vec<(i64, Row)>> {
    let mut statement = db.prepare_cached(&format!("SELECT * FROM {} WHERE {column} = ?", quoted(table)))?;
    let read = |row: &rusqlite::Row<'_>| {
        let names = row.as_ref().column_names().enumerate().filter(|(_, name)| *name != "id");
        let cells = names.map(|(at, name)| Ok((name.to_owned(), to_json(row.get_ref(at)?))));
        Ok((row.get("id")?, cells.collect::<rusqlite::Result<_>>()?))
    };
    Ok(statement.query_map([number], read)?.collect::<rusqlite::Result<_>>()?)
}

pub(super) fn write_row(db: &Connection, table: &str, id: i64, row: &Row, is_there: bool) -> Result<()> {
    let sql = writing_sql(table, &row.keys().map(String::as_str).collect::<Vec<_>>(), is_there);
    db.prepare_cached(&sql)?.execute(params_from_iter(row.values().map(to_cell).chain([id.into()])))?;
    Ok(())
}

/// Takes the columns' values, and then the id.
pub(super) fn writing_sql(table: &str, columns: &[&str], is_there: bool) -> String {
    let name = quoted(table);
    let marks = marks(columns.len());
    let columns = columns.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    match is_there {
        true => format!("UPDATE {name} SET ({columns}) = ({marks}) WHERE id = ?"),
        false => format!("INSERT INTO {name} ({columns}, id) VALUES ({marks}, ?)"),
    }
}

/// A dangling key makes SQLite search the child tables at each write, so parents come first and go last.
pub(super) fn depth(table: &str) -> usize {
    ["society", "person", "province", "event", "consequence", "article"]
        .iter()
        .position(|parent| *parent == table)
        .unwrap_or(6)
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
