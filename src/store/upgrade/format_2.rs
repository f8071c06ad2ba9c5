//! From format 1 to format 2: each event's changes and cover story become rows, in the campaign and in its undo log.
//!
//! A step of the log holds rows of format 1. To convert one, the campaign is looked at as the step would leave it, and
//! each event that the step touches is converted as it would then stand.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::matching::{Linked, consequences};
use crate::store::journal::{Row, read_rows, write_row};
use crate::store::{Error, Patch, Result};

/// The tables and columns by which a fact refers to an event.
const LINKS: [(&str, &str); 13] = [
    ("society", "cause"),
    ("fact", "cause"),
    ("rating", "cause"),
    ("effect", "cause"),
    ("relation", "cause"),
    ("treaty", "cause"),
    ("flag", "cause"),
    ("office", "cause"),
    ("trait", "cause"),
    ("thread", "cause"),
    ("person", "ended_by"),
    ("treaty", "ended_by"),
    ("office", "ended_by"),
];

/// Rows to write, by table and id. None removes one, and some columns alone change just those.
type Writes = BTreeMap<(String, i64), Option<Row>>;

pub(super) fn convert(db: &Connection) -> Result<()> {
    let undo = steps(db, "NOT undone ORDER BY id DESC")?;
    let redo = steps(db, "undone ORDER BY id")?;
    let events: Vec<i64> = db
        .prepare("SELECT id FROM event ORDER BY id")?
        .query_map([], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?;
    let logged = undo.iter().chain(&redo).flat_map(|(_, patch)| patch.entries());
    let logged = logged.filter(|(table, ..)| *table == "event").map(|(_, id, _)| id);
    let mut ids = NewIds { last_event: logged.chain(events.last().copied()).max().unwrap_or(0), ..NewIds::default() };

    for event in events {
        let mut writes = Writes::new();
        State::new(db).convert_event(event, &mut ids, &mut writes)?;
        for ((table, id), mut row) in writes.into_iter().filter_map(|(key, row)| Some((key, row?))) {
            if table == "event" {
                // The next script drops these.
                row.extend(object(json!({"cover": "", "changes": "[]", "amendments": "[]"})));
            }
            write_row(db, &table, id, &row, !matches!(table.as_str(), "event" | "consequence"))?;
        }
    }
    for steps in [undo, redo] {
        let mut state = State::new(db);
        for (step, patch) in steps {
            let swap = serde_json::to_string(&state.convert_step(&patch, &mut ids)?)?;
            db.prepare_cached("UPDATE step SET swap = ?, merge = NULL WHERE id = ?")?.execute(params![swap, step])?;
        }
    }
    Ok(())
}

fn steps(db: &Connection, which: &str) -> Result<Vec<(i64, Patch)>> {
    let mut statement = db.prepare(&format!("SELECT id, swap FROM step WHERE {which}"))?;
    let rows = statement.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
    rows.map(|row| row.map_err(Error::from).and_then(|(id, swap)| Ok((id, serde_json::from_str(&swap)?)))).collect()
}

pub(super) fn object(json: Value) -> Row {
    if let Value::Object(row) = json { row } else { Row::new() }
}

/// An event's new rows have the same ids in every state of the campaign.
#[derive(Default)]
struct NewIds {
    consequences: HashMap<i64, Vec<i64>>,
    last_consequence: i64,
    notes: HashMap<i64, i64>,
    last_event: i64,
}

/// The campaign in format 1 as some steps would leave it. The file itself is not changed for that.
struct State<'a> {
    db: &'a Connection,
    changed: HashMap<&'static str, HashMap<i64, Option<Row>>>,
    /// For each event, the changed rows that have referred to it, by their place in [`LINKS`] and their id.
    referring: HashMap<i64, BTreeSet<(usize, i64)>>,
}

impl<'a> State<'a> {
    fn new(db: &'a Connection) -> Self {
        Self { db, changed: HashMap::new(), referring: HashMap::new() }
    }

    fn change_of(&self, table: &str, id: i64) -> Option<&Option<Row>> {
        self.changed.get(table)?.get(&id)
    }

    fn row(&self, table: &str, id: i64) -> Result<Option<Row>> {
        match self.change_of(table, id) {
            Some(row) => Ok(row.clone()),
            None => Ok(read_rows(self.db, table, "id", id)?.pop().map(|(_, row)| row)),
        }
    }

    /// The facts that an event made or ended, each table's oldest first.
    fn linked(&self, event: i64) -> Result<Vec<Linked>> {
        let mut found = BTreeMap::new();
        for (link, (table, column)) in LINKS.into_iter().enumerate() {
            let stored = read_rows(self.db, table, column, event)?.into_iter();
            found.extend(
                stored.filter(|(id, _)| self.change_of(table, *id).is_none()).map(|(id, row)| ((link, id), row)),
            );
        }
        for &(link, id) in self.referring.get(&event).into_iter().flatten() {
            let (table, column) = LINKS[link];
            let row = self.row(table, id)?.filter(|row| row.get(column).and_then(Value::as_i64) == Some(event));
            found.extend(row.map(|row| ((link, id), row)));
        }
        let linked = |((link, id), row): ((usize, i64), Row)| {
            let (table, column) = LINKS[link];
            Linked { table, column, id, row: row.into(), consequence: None }
        };
        Ok(found.into_iter().map(linked).collect())
    }

    /// Adds the rows and columns that format 2 has for an event, and removes those that it has only in other states.
    fn convert_event(&self, id: i64, ids: &mut NewIds, writes: &mut Writes) -> Result<()> {
        let own = ids.consequences.entry(id).or_default();
        writes.extend(own.iter().map(|id| (("consequence".into(), *id), None)));
        writes.extend(ids.notes.get(&id).map(|note| (("event".into(), *note), None)));
        let Some(event) = self.row("event", id)?.map(Value::from) else { return Ok(()) };

        let mut linked = self.linked(id)?;
        for (index, mut row) in consequences(&event, &mut linked)?.into_iter().enumerate() {
            if index == own.len() {
                ids.last_consequence += 1;
                own.push(ids.last_consequence);
            }
            row.insert("event".into(), id.into());
            writes.insert(("consequence".into(), own[index]), Some(row));
        }
        for fact in linked {
            let row = writes.entry((fact.table.into(), fact.id)).or_default().get_or_insert_default();
            row.insert(format!("{}_consequence", fact.column), fact.consequence.map(|index| own[index]).into());
        }
        if event["cover"] != "" {
            let note = ids.notes.entry(id).or_insert_with(|| {
                ids.last_event += 1;
                ids.last_event
            });
            writes.insert(("event".into(), *note), Some(cover_note(id, &event)));
        }
        Ok(())
    }

    /// Moves on by a step, and gives that step in format 2.
    fn convert_step(&mut self, patch: &Patch, ids: &mut NewIds) -> Result<Patch> {
        let mut writes = Writes::new();
        let mut touched = BTreeSet::new();
        for (table, id, image) in patch.entries() {
            let row: Option<Row> = image.map(|image| serde_json::from_str(image)).transpose()?;
            writes.insert((table.into(), id), row.clone().map(|row| with_new_columns(table, row)));
            let links: Vec<_> = LINKS.into_iter().enumerate().filter(|(_, link)| link.0 == table).collect();
            let Some(table) = links.first().map(|(_, link)| link.0).or((table == "event").then_some("event")) else {
                continue;
            };
            touched.extend((table == "event").then_some(id));
            let before = if links.is_empty() { None } else { self.row(table, id)? };
            for (link, (_, column)) in links {
                let event = |row: &Option<Row>| row.as_ref()?.get(column)?.as_i64();
                touched.extend([event(&before), event(&row)].into_iter().flatten());
                if let Some(event) = event(&row) {
                    self.referring.entry(event).or_default().insert((link, id));
                }
            }
            self.changed.entry(table).or_default().insert(id, row);
        }
        for event in touched {
            self.convert_event(event, ids, &mut writes)?;
        }
        let image = |row: Option<Row>| row.map(|row| Value::from(row).to_string());
        Ok(writes.into_iter().map(|((table, id), row)| (table, id, image(row))).collect())
    }
}

fn with_new_columns(table: &str, mut row: Row) -> Row {
    let links = LINKS.into_iter().filter(|link| link.0 == table);
    row.extend(links.map(|(_, column)| (format!("{column}_consequence"), Value::Null)));
    row.extend(object(match table {
        "event" => json!({"covers": null}),
        "relation" => json!({"step": null, "echo": 0}),
        "treaty" => json!({"term": null}),
        _ => Value::Null,
    }));
    row.retain(|column, _| table != "event" || !["changes", "amendments", "cover"].contains(&column.as_str()));
    row
}

fn cover_note(id: i64, secret: &Value) -> Row {
    let has_words = secret["cover"].as_str().is_some_and(|words| !words.trim().is_empty());
    let is_told = has_words && secret["status"] == "accepted" && secret["prepared"] == 0;
    object(json!({
        "round": secret["round"], "phase": "resolution", "position": secret["position"], "year": null,
        "kind": "note", "topic": "", "society": null, "person": null, "target": null,
        "status": if is_told { "accepted" } else { "draft" }, "slots": 0, "attempt": 0,
        "prominence": "auto", "told_at": null, "known_to": "all", "revealed": null, "prepared": 0,
        "title": "", "prose": secret["cover"], "incidentals": "[]", "check": null, "verdict": null, "covers": id,
    }))
}
