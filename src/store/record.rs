//! Reading and writing any record. All writes pass through here, which is why no feature has undo code.

use std::sync::LazyLock;

use rusqlite::{Params, params_from_iter, types::Value};

use super::field::{Cells, Field};
use super::{Error, Result, Store};
use crate::world::Id;
use crate::world::law::{Lawful, Scrutiny};

/// More than any table has.
const MOST_COLUMNS: usize = 100;

/// A struct that is one row of a table. Implemented by [`table!`].
pub trait Record: Lawful + Sized {
    const TABLE: &'static str;

    fn id(&self) -> Id<Self>;

    fn set_id(&mut self, id: Id<Self>);

    /// The quoted names of the columns after `id`, with commas between.
    fn columns() -> &'static str;

    /// The cells after `id`.
    fn cells(&self) -> Result<Vec<Value>>;

    fn from_cells(cells: &mut Cells<'_, '_>) -> Result<Self>;

    /// Reads what belongs to some records and lies in another table. Writing a record leaves that alone.
    fn complete(_store: &Store, _records: &mut [Self]) -> Result<()> {
        Ok(())
    }
}

/// `table!(Player, "player", [name]);` ties a struct with an `id` and these fields to the columns of the same names.
macro_rules! table {
    ($type:ty, $table:literal, [$($field:ident),+ $(,)?] $(, $rest:ident from $read:ident)?) => {
        impl $crate::store::Record for $type {
            const TABLE: &'static str = $table;

            fn id(&self) -> $crate::world::Id<Self> {
                self.id
            }

            fn set_id(&mut self, id: $crate::world::Id<Self>) {
                self.id = id;
            }

            fn columns() -> &'static str {
                static NAMES: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
                    [$($crate::store::record::names(stringify!($field), |record: &$type| &record.$field)),+].join(", ")
                });
                &NAMES
            }

            fn cells(&self) -> $crate::store::Result<Vec<rusqlite::types::Value>> {
                let mut row = Vec::new();
                $($crate::store::field::Field::write(&self.$field, &mut row)?;)+
                Ok(row)
            }

            fn from_cells(cells: &mut $crate::store::field::Cells<'_, '_>) -> $crate::store::Result<Self> {
                Ok(Self { id: cells.take()?, $($field: cells.take()?,)+ $($rest: Default::default())? })
            }

            $(fn complete(store: &$crate::store::Store, records: &mut [Self]) -> $crate::store::Result<()> {
                store.$read(records)
            })?
        }
    };
}
pub(super) use table;

/// The columns of a field. The accessor only carries its type.
pub(super) fn names<T, F: Field>(field: &str, _: fn(&T) -> &F) -> String {
    format!("\"{}\"", if F::COLUMNS.is_empty() { field.into() } else { F::COLUMNS.join("\", \"").replace("{}", field) })
}

impl Store {
    pub fn get<T: Record>(&self, id: Id<T>) -> Result<T> {
        self.find(id)?.ok_or(Error::Missing { table: T::TABLE, id: id.number() })
    }

    pub fn find<T: Record>(&self, id: Id<T>) -> Result<Option<T>> {
        Ok(self.select("WHERE id = ?", [id.number()])?.pop())
    }

    /// The whole table, oldest row first.
    pub fn all<T: Record>(&self) -> Result<Vec<T>> {
        self.select("ORDER BY id", [])
    }

    /// Stores a record under a new id, whatever its own.
    pub fn insert<T: Record>(&self, record: &T) -> Result<Id<T>> {
        self.insert_row(T::TABLE, T::columns(), lawful_cells(record)?).map(Id::new)
    }

    pub fn update<T: Record>(&self, record: &T) -> Result<()> {
        self.update_row(T::TABLE, record.id().number(), T::columns(), lawful_cells(record)?)
    }

    /// Reads a record, changes it and writes it back.
    pub fn edit<T: Record>(&self, id: Id<T>, change: impl FnOnce(&mut T)) -> Result<T> {
        let mut record = self.get(id)?;
        change(&mut record);
        self.update(&record).map(|()| record)
    }

    /// Nothing cascades: whatever refers to the record must go in the same transaction.
    pub fn delete<T: Record>(&self, id: Id<T>) -> Result<()> {
        self.put(T::TABLE, id.number(), None)
    }

    /// The records that a clause such as `WHERE round = ? ORDER BY id` picks.
    pub(super) fn select<T: Record>(&self, clause: &str, params: impl Params) -> Result<Vec<T>> {
        let mut records = self.rows(&selecting::<T>(clause), params, T::from_cells)?;
        T::complete(self, &mut records).map(|()| records)
    }

    /// The first of them that passes a test. The rest are not read.
    pub(super) fn first_that<T: Record>(
        &self,
        clause: &str,
        params: impl Params,
        passes: &dyn Fn(&T) -> bool,
    ) -> Result<Option<T>> {
        let mut statement = self.db.prepare_cached(&selecting::<T>(clause))?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            let mut record = T::from_cells(&mut Cells::new(row))?;
            T::complete(self, std::slice::from_mut(&mut record))?;
            if passes(&record) {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    pub(super) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: fn(&mut Cells<'_, '_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.db.prepare_cached(sql)?;
        let mut rows = statement.query(params)?;
        let mut found = Vec::new();
        while let Some(row) = rows.next()? {
            found.push(read(&mut Cells::new(row))?);
        }
        Ok(found)
    }

    fn insert_row(&self, table: &'static str, columns: &str, cells: Vec<Value>) -> Result<i64> {
        let sql = format!("INSERT INTO {table} ({columns}) VALUES ({})", marks(cells.len()));
        let id = self.db.prepare_cached(&sql)?.insert(params_from_iter(cells))?;
        self.overwrote(table, id, None);
        Ok(id)
    }

    fn update_row(&self, table: &'static str, id: i64, columns: &str, cells: Vec<Value>) -> Result<()> {
        // A row that the journal has already needs no second image, unless it turns out to be gone.
        let before = if self.journal.borrow().has(table, id) { None } else { self.image(table, id)? };
        let marks = marks(cells.len());
        let sql = format!("UPDATE {table} SET ({columns}) = ({marks}) WHERE id = ? AND ({columns}) IS NOT ({marks})");
        let params = params_from_iter(cells.into_iter().chain([Value::Integer(id)]));
        if self.db.prepare_cached(&sql)?.execute(params)? > 0 {
            self.overwrote(table, id, before);
        } else if before.is_none() && self.image(table, id)?.is_none() {
            return Err(Error::Missing { table, id });
        }
        Ok(())
    }
}

pub(super) fn selecting<T: Record>(clause: &str) -> String {
    format!("SELECT id, {} FROM {} {clause}", T::columns(), T::TABLE)
}

/// So that no command can write what `check` would call damage.
fn lawful_cells<T: Record>(record: &T) -> Result<Vec<Value>> {
    match Scrutiny::of(record).first_fault() {
        Some(breach) => Err(Error::Unlawful { table: T::TABLE, breach }),
        None => record.cells(),
    }
}

/// "?1, ?2, ?3".
pub(super) fn marks(count: usize) -> String {
    static MARKS: LazyLock<Vec<String>> =
        LazyLock::new(|| (1..=MOST_COLUMNS).map(|number| format!("?{number}")).collect());
    MARKS[..count.min(MOST_COLUMNS)].join(", ")
}
