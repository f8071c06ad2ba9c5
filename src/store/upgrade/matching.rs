//! Works out which change of a format 1 event made each of its facts, since that format did not say.
//! A fact whose change cannot be told for certain points at none, and keeps its own secrecy.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use super::format_2::object;
use crate::store::Result;
use crate::store::journal::Row;

/// A fact that an event made or ended.
pub(super) struct Linked {
    pub table: &'static str,
    /// `cause` or `ended_by`.
    pub column: &'static str,
    pub id: i64,
    pub row: Value,
    /// Its place among the event's consequences.
    pub consequence: Option<usize>,
}

/// The columns `known_to` and `revealed`.
type Knowledge = (Value, Value);

#[derive(Default)]
struct Found {
    change: Value,
    dropped: bool,
    added: bool,
    own: Option<Knowledge>,
    edits: Row,
    has_fact: bool,
}

/// The rows of an event's consequences. Each of its facts is told which of them is its own.
pub(super) fn consequences(event: &Value, linked: &mut [Linked]) -> Result<Vec<Row>> {
    let list = |column: &str| serde_json::from_str::<Vec<Value>>(event[column].as_str().unwrap_or_default());
    let amendments = list("amendments")?;
    let mut found: Vec<_> = list("changes")?.into_iter().map(|change| Found { change, ..Found::default() }).collect();
    for exact in [true, false] {
        pair_off(&mut found, linked, exact);
    }
    for (index, one) in found.iter().enumerate() {
        link_the_rest(index, &one.change, event, linked);
    }
    for fact in linked.iter_mut() {
        if let Some(change) = story_change(event, fact) {
            fact.consequence = Some(found.len());
            found.push(Found { change, added: true, ..Found::default() });
        }
    }
    amendments.iter().for_each(|amendment| amend(&mut found, amendment));
    for (index, one) in found.iter_mut().enumerate().filter(|(_, one)| !one.dropped) {
        let made = linked.iter().filter(|fact| fact.column == "cause");
        let is_main = |fact: &&Linked| one.change["change"] != "split" || fact.table == "society";
        if let Some(fact) = made.clone().filter(is_main).find(|fact| fact.consequence == Some(index)) {
            let is_apart = |it: &Value| it["amendment"] == "apart" && it["table"] == fact.table && it["row"] == fact.id;
            let is_secret_mark = fact.table == "trait" && fact.row["kind"] == "secret" && fact.row["known_to"] != "all";
            let stands_apart = is_secret_mark || amendments.iter().any(is_apart);
            one.own = Some(knowledge(&fact.row)).filter(|own| stands_apart || *own != knowledge(event));
        } else if event["status"] == "accepted" && !["begin", "split"].iter().any(|it| one.change["change"] == *it) {
            // A change was known only by a fact that it had left, so in doubt it is the GM's alone.
            let Some(key) = change_key(&one.change, false) else { continue };
            let mut possible = made.filter(|fact| fact_key(fact, false).as_ref() == Some(&key)).peekable();
            if possible.peek().is_none() || possible.any(|fact| knowledge(&fact.row) != knowledge(event)) {
                one.own = Some(("gm".into(), Value::Null));
            }
        }
    }
    Ok(found.into_iter().enumerate().map(|(index, one)| one.into_row(index)).collect())
}

impl Found {
    fn into_row(self, index: usize) -> Row {
        let prepared = self.own.as_ref().map(|_| 0);
        let (known_to, revealed) = self.own.unwrap_or_default();
        object(json!({
            "position": (!self.dropped).then_some(index), "change": self.change.to_string(), "added": i32::from(self.added),
            "known_to": known_to, "revealed": revealed, "prepared": prepared,
            "edits": (!self.edits.is_empty()).then(|| Value::from(self.edits).to_string()),
        }))
    }
}

fn knowledge(row: &Value) -> Knowledge {
    (row["known_to"].clone(), row["revealed"].clone())
}

/// From a secrecy in JSON, as an amendment holds it.
fn knowledge_in(secrecy: &Value) -> Knowledge {
    let players = secrecy["circle"]["players"].as_array().filter(|ids| !ids.is_empty());
    let players = players.map(|ids| ids.iter().map(Value::to_string).collect::<Vec<_>>().join(" "));
    let known_to = players.unwrap_or_else(|| if secrecy["circle"] == "all" { "all" } else { "gm" }.into());
    (known_to.into(), secrecy["revealed"].clone())
}

/// Two societies in no order, or one.
fn pair(it: &Value) -> Value {
    let mut both = [it["society"].as_i64(), it["other"].as_i64()];
    both.sort();
    json!(both)
}

/// What a change and the fact that it made have in common. With `exact`, that includes by how much.
fn change_key(change: &Value, exact: bool) -> Option<String> {
    let subject = [&change["subject"]["society"], &change["subject"]["person"]];
    let key = match change["change"].as_str()? {
        "effect" => json!(["effect", subject, change["attribute"], exact.then(|| &change["by"])]),
        "detail" => json!(["fact", subject, change["detail"]["key"]]),
        "relation" | "set-relation" => json!(["relation", pair(change)]),
        "begin" => json!(["treaty", change["kind"], change["society"], change["other"]]),
        "flag" => json!(["flag", change["kind"], change["society"], change["other"]]),
        "split" => json!(["society", exact.then(|| &change["name"])]),
        _ => return None,
    };
    Some(key.to_string())
}

fn fact_key(fact: &Linked, exact: bool) -> Option<String> {
    let row = &fact.row;
    let subject = [&row["society"], &row["person"]];
    let key = match (fact.column, fact.table) {
        ("cause", "effect") => json!(["effect", subject, row["attribute"], exact.then(|| &row["by"])]),
        ("cause", "fact") => json!(["fact", subject, row["key"]]),
        ("cause", "relation") => json!(["relation", pair(row)]),
        ("cause", table @ ("treaty" | "flag")) => json!([table, row["kind"], row["society"], row["other"]]),
        ("cause", "society") => json!(["society", exact.then(|| &row["name"])]),
        _ => return None,
    };
    Some(key.to_string())
}

/// Changes were carried out in order, so where as many facts as changes share a key, they pair off in order.
fn pair_off(found: &mut [Found], linked: &mut [Linked], exact: bool) {
    let mut groups: BTreeMap<String, (Vec<usize>, Vec<&mut Linked>)> = BTreeMap::new();
    for (index, one) in found.iter().enumerate().filter(|(_, one)| !one.has_fact) {
        if let Some(key) = change_key(&one.change, exact) {
            groups.entry(key).or_default().0.push(index);
        }
    }
    for fact in linked.iter_mut().filter(|fact| fact.consequence.is_none()) {
        if let Some((_, facts)) = fact_key(fact, exact).and_then(|key| groups.get_mut(&key)) {
            facts.push(fact);
        }
    }
    for (changes, facts) in groups.into_values() {
        // A step in relations left a second, more secret row after its own, if it moved a secret level too.
        let has_echo = changes.len() == 1 && facts.first().is_some_and(|fact| fact.table == "relation");
        if has_echo || changes.len() == facts.len() {
            for (index, fact) in changes.into_iter().zip(facts) {
                fact.consequence = Some(index);
                found[index].has_fact = true;
            }
        }
    }
}

/// The ends that a change made, and the sheet that a split copied.
fn link_the_rest(index: usize, change: &Value, event: &Value, linked: &mut [Linked]) {
    let is = |kind: &str| change["change"] == kind;
    let fallen = (is("detail") && change["detail"] == json!({"key": "fallen", "value": true}))
        .then(|| &change["subject"]["society"]);
    let is_only_split = is("split") && linked.iter().filter(|fact| fact.table == "society").count() <= 1;
    let mut copied = HashSet::new();
    for fact in linked {
        let row = &fact.row;
        let follows = is_only_split && knowledge(row) == knowledge(event);
        let is_its = match (fact.column, fact.table) {
            ("ended_by", "person") => is("death") && change["person"] == fact.id,
            ("ended_by", "office") => {
                is("death") && change["person"] == row["person"] || fallen == Some(&row["society"])
            }
            ("ended_by", _) if is("end") => row["kind"] == change["kind"] && pair(row) == pair(change),
            ("ended_by", _) => fallen.is_some_and(|id| *id == row["society"] || *id == row["other"]),
            (_, "effect") => follows && row["society"] == change["society"] && row["by"] == -1,
            // A second row for the same thing is the copy of a secret on the parent's sheet.
            (_, "rating" | "fact") => copied.insert(json!([row["attribute"], row["key"]]).to_string()) && follows,
            _ => false,
        };
        // An office that ends with both its holder and its society goes with the holder.
        if is_its && (fact.consequence.is_none() || is("death")) {
            fact.consequence = Some(index);
        }
    }
}

/// The change that stands for a mark or a thread, which a duel or scene used to write without one.
fn story_change(event: &Value, fact: &Linked) -> Option<Value> {
    let row = &fact.row;
    match fact.table {
        "trait" => Some(json!({"change": "mark", "person": row["person"], "kind": row["kind"], "name": row["name"]})),
        "thread" if !row["person"].is_null() && row["person"] == event["person"] => {
            Some(json!({"change": "thread", "about": row["person"], "text": row["text"]}))
        }
        _ => None,
    }
}

/// Puts what the GM had made of a change on its row. An edit to one that a new result dropped gets a row too.
fn amend(found: &mut Vec<Found>, amendment: &Value) {
    let likeness = |change: &Value| change_key(change, false).unwrap_or_else(|| change.to_string());
    let kind = amendment["amendment"].as_str().unwrap_or_default();
    let of = &amendment[if kind == "added" { "change" } else { "of" }];
    let is_like = |one: &Found| likeness(&one.change) == likeness(of);
    if kind == "mark" {
        let change =
            json!({"change": "mark", "person": amendment["person"], "kind": "mark", "name": amendment["name"]});
        let own = Some(knowledge_in(&amendment["secrecy"])).filter(|(known_to, _)| known_to != "all");
        found.push(Found { change, added: true, own, ..Found::default() });
    } else if ["audience", "label", "terms"].contains(&kind) && !found.iter().any(is_like) {
        found.push(Found { change: of.clone(), dropped: true, ..Found::default() });
    }
    for one in found.iter_mut().filter(|one| is_like(one)) {
        match kind {
            "added" => one.added = !one.dropped,
            "audience" => one.own = Some(knowledge_in(&amendment["secrecy"])),
            "label" => one.edits = object(json!({"words": amendment["label"]})),
            "terms" => {
                let ended_by = json!({"event": amendment["ended_by"], "consequence": null});
                let terms =
                    json!({"words": amendment["name"], "last_round": amendment["last_round"], "ended_by": ended_by});
                one.edits = object(terms);
            }
            _ => {}
        }
    }
}
