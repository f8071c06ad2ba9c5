//! The campaign as a whole, table by table: dumped as JSON, loaded from that, or made the same as another.
//! The tables are found in the schema, so that a new one needs no code here.

use std::collections::BTreeMap;
use std::path::Path;

use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{Connection, params_from_iter};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::blobs::IN_USE;
use super::field::{to_cell, to_json};
use super::file;
use super::record::marks;
use super::upgrade::{MIGRATIONS, migrate, version};
use super::{Error, Result, Store};
use crate::world::text;

/// The columns that hold JSON, which a dump nests. Any other is dumped as the text that it is.
const NESTED: &[&str] = &[
    "calendar",
    "rules",
    "arms",
    "incidentals",
    "check",
    "verdict",
    "change",
    "proposed",
    "edits",
    "together",
    "draws",
    "keywords",
    "sitters",
    "setup",
    "game",
    "cells",
    "other_names",
    "about",
];

/// In bytes. A ruleset, the largest record, has less than half of this. A picture's row is not counted.
const LONGEST_ROW: usize = 10_000_000;

/// A dump with its rows still as text, in which they take a tenth of the memory.
#[derive(Deserialize)]
struct Dump<'a> {
    application: String,
    format: usize,
    #[serde(borrow)]
    tables: BTreeMap<String, &'a RawValue>,
}

/// In the order of the schema, which has parents early. Not the undo log, the identity, or what triggers keep.
pub(super) fn tables(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema WHERE name IN (SELECT name FROM pragma_table_list WHERE type = 'table')
               AND type = 'table' AND name NOT IN ('step', 'identity', 'effect_total')
               AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'search%' ORDER BY rowid";
    Ok(db.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

fn columns(db: &Connection, table: &str) -> Result<Vec<String>> {
    let mut names = db.prepare("SELECT name FROM pragma_table_info(?)")?;
    Ok(names.query_map([table], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

impl Store {
    pub fn dump(&self) -> Result<Value> {
        let _reading = self.read()?;
        let mut dumped = Map::new();
        for table in tables(&self.db)? {
            let names = columns(&self.db, &table)?;
            // Only the undo log, which a dump leaves out, has a use for the other blobs.
            let wanted = if table == "blob" { format!("WHERE digest IN ({IN_USE})") } else { String::new() };
            let mut statement = self.db.prepare(&format!("SELECT * FROM \"{table}\" {wanted} ORDER BY id"))?;
            let rows = statement.query_map([], |row| {
                let cell = |(at, name): (usize, &String)| Ok((name.clone(), dumped_cell(name, row.get_ref(at)?)));
                names.iter().enumerate().map(cell).collect::<rusqlite::Result<Map<_, _>>>()
            });
            let rows: Vec<_> = rows?.collect::<rusqlite::Result<_>>()?;
            dumped.insert(table, rows.into());
        }
        let mut dump = json!({"application": "annals", "format": version(&self.db)?});
        dump["tables"] = dumped.into();
        Ok(dump)
    }

    /// A campaign in memory, in the present format whatever the dump's. It is not checked yet.
    pub fn load(dump: &str) -> Result<Self> {
        let (format, given) = match serde_json::from_str::<Dump>(dump) {
            Ok(dump) if dump.application == "annals" && dump.format > 0 => (dump.format, dump.tables),
            Err(error) if !error.is_data() => return Err(Error::Dump(format!("it is not JSON: {error}"))),
            _ => return Err(Error::Dump("it is not what `annals dump` writes".into())),
        };
        let newer = || Error::Dump("it comes from a newer version of Annals. Upgrade Annals to load it".into());
        let db = file::blank(MIGRATIONS.get(..format).ok_or_else(newer)?)?;
        let known = tables(&db)?;
        if let Some(stranger) = given.keys().find(|table| !known.contains(table)) {
            return Err(Error::Dump(format!("a campaign has no table {}", text::quoted(stranger))));
        }
        // The check that follows names each row that dangles, which a failed commit would not.
        db.pragma_update(None, "foreign_keys", false)?;
        let loading = db.unchecked_transaction()?;
        for table in &known {
            let rows = given.get(table).and_then(|rows| serde_json::from_str::<Vec<_>>(rows.get()).ok());
            let missing = || Error::Dump(format!("the table “{table}” is missing, or is no list"));
            fill(&db, table, &rows.ok_or_else(missing)?)?;
        }
        loading.commit()?;
        migrate(&db, MIGRATIONS, || Ok(()))?;
        Self::new(db, Path::new(""))
    }

    /// Makes every row as it is in another campaign, within the open transaction, so that it can be undone.
    pub fn become_like(&self, other: &Self) -> Result<()> {
        let mut surplus = Vec::new();
        self.take_blobs_from(other)?;
        for table in tables(&other.db)?.into_iter().filter(|table| table != "blob") {
            let mut ours = self.cells(&table)?;
            for (id, theirs) in other.cells(&table)? {
                if ours.remove(&id) != Some(theirs) {
                    self.put(&table, id, other.image(&table, id)?.as_ref())?;
                }
            }
            surplus.push((table, ours.into_keys().collect::<Vec<_>>()));
        }
        // Children first, or SQLite searches their tables for each parent that goes.
        surplus.iter().rev().try_for_each(|(table, ids)| ids.iter().try_for_each(|id| self.put(table, *id, None)))
    }

    fn cells(&self, table: &str) -> Result<BTreeMap<i64, Vec<Cell>>> {
        let mut statement = self.db.prepare(&format!("SELECT * FROM \"{table}\""))?;
        let width = statement.column_count();
        let rows = statement.query_map([], |row| {
            Ok((row.get("id")?, (0..width).map(|at| row.get(at)).collect::<rusqlite::Result<_>>()?))
        });
        Ok(rows?.collect::<rusqlite::Result<_>>()?)
    }
}

fn dumped_cell(column: &str, cell: ValueRef) -> Value {
    let text = cell.as_str().ok().filter(|text| NESTED.contains(&column) && text.starts_with(['{', '[']));
    text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| to_json(cell))
}

fn fill(db: &Connection, table: &str, rows: &[&RawValue]) -> Result<()> {
    let names = columns(db, table)?;
    let mut insert = db.prepare(&format!("INSERT INTO \"{table}\" VALUES ({})", marks(names.len())))?;
    for (at, row) in rows.iter().enumerate() {
        let fault = |cause: String| Error::Dump(format!("in row {} of the table “{table}”, {cause}", at + 1));
        if row.get().len() > LONGEST_ROW && table != "blob" {
            return Err(fault(format!("the limit of {} MB for a row is passed", LONGEST_ROW / 1_000_000)));
        }
        let row: Value = serde_json::from_str(row.get()).map_err(|error| fault(error.to_string()))?;
        if let Some(stranger) = row.as_object().into_iter().flat_map(Map::keys).find(|name| !names.contains(name)) {
            return Err(fault(format!("there can be no {}", text::quoted(stranger))));
        }
        let cell = |name: &String| row.get(name).map(to_cell).ok_or_else(|| fault(format!("“{name}” is missing")));
        let cells = names.iter().map(cell).collect::<Result<Vec<_>>>()?;
        insert.execute(params_from_iter(cells)).map_err(|error| fault(error.to_string()))?;
    }
    Ok(())
}
