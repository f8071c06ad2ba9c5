//! A ruleset as settings with dotted keys, such as `presets.taxation.task`, which can be listed, checked and edited.

use std::collections::HashSet;

use serde_json::Value;

use super::reference::{Field, Origin, ReferenceTable, reference, tables};
use super::{LazyLock, Refusal, Role, Ruleset, find, is_military, label_of, reading, text};

const MOST_ROWS: usize = 500;

#[derive(Clone, Debug)]
pub struct Setting {
    pub key: String,
    pub field: &'static Field,
    /// As the GM would type it.
    pub value: String,
    /// None in a row that the standard rules lack.
    pub standard: Option<String>,
    pub origin: Origin,
    raw: Value,
    /// Where it is in the ruleset, as a JSON pointer.
    pointer: String,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// With the table's key before it.
    pub key: String,
    pub label: String,
    pub settings: Vec<Setting>,
    pointer: String,
}

/// One change to a ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// A setting, or a list of words with one to a line.
    Set {
        key: String,
        value: String,
    },
    Add {
        table: String,
        name: String,
    },
    /// A row, by its key. One that the past may name is retired instead.
    Remove {
        key: String,
    },
}

/// What is wrong with a ruleset, and where.
pub(super) struct Fault {
    pub pointer: String,
    pub refusal: Refusal,
}

/// A ruleset opened for look-up.
pub struct Settings<'a> {
    rules: &'a Ruleset,
    tree: Value,
}

static STANDARD_TREE: LazyLock<Value> = LazyLock::new(|| Ruleset::standard().settings().tree);

fn pointer(key: &str) -> String {
    format!("/{}", key.replace('.', "/"))
}

/// A table's rows, with their keys and their places in it.
fn entries<'a>(tree: &'a Value, table: &ReferenceTable) -> Vec<(&'a str, String, &'a Value)> {
    match tree.pointer(&pointer(&table.key)) {
        Some(Value::Object(rows)) => rows.iter().map(|(key, row)| (key.as_str(), key.clone(), row)).collect(),
        Some(Value::Array(rows)) => {
            let keyed = |(at, row): (usize, &'a Value)| (row["key"].as_str().unwrap_or_default(), at.to_string(), row);
            rows.iter().enumerate().map(keyed).collect()
        }
        _ => Vec::new(),
    }
}

impl Settings<'_> {
    pub fn get(&self, field: &'static Field) -> Setting {
        self.within(&self.tree, Some(&STANDARD_TREE), field, field.origin)
    }

    fn within(&self, own: &Value, standard: Option<&Value>, field: &'static Field, origin: Origin) -> Setting {
        let pointer = pointer(&field.key);
        let raw = field.filled(own.pointer(&pointer));
        let standard = standard.map(|standard| field.filled(standard.pointer(&pointer)));
        Setting {
            key: field.key.clone(),
            field,
            value: field.show(self.rules, &raw),
            origin: if standard.as_ref() == Some(&raw) { origin } else { Origin::House },
            standard: standard.map(|standard| field.show(self.rules, &standard)),
            raw,
            pointer,
        }
    }

    pub fn rows(&self, table: &'static ReferenceTable) -> Vec<Row> {
        let standard = entries(&STANDARD_TREE, table);
        let row = |(own_key, place, own): (&str, String, &Value)| {
            let key = format!("{}.{own_key}", table.key);
            let pointer = format!("{}/{place}", pointer(&table.key));
            let standard = standard.iter().find(|(key, ..)| *key == own_key).map(|(.., row)| *row);
            let setting = |field| {
                let setting = self.within(own, standard, field, table.origin);
                Setting {
                    key: format!("{key}.{}", setting.key),
                    pointer: format!("{pointer}{}", setting.pointer),
                    ..setting
                }
            };
            let settings: Vec<_> = table.fields.iter().map(setting).collect();
            let name = settings.first().filter(|_| table.noun.is_some());
            Row { label: name.map_or_else(|| label_of(own_key), |name| name.value.clone()), key, settings, pointer }
        };
        entries(&self.tree, table).into_iter().map(row).collect()
    }

    /// In the order of the reference.
    pub fn all(&self) -> Vec<Setting> {
        let of = |section: &'static super::reference::Section| {
            let cells = section.tables.iter().flat_map(|table| self.rows(table)).flat_map(|row| row.settings);
            section.settings.iter().map(|field| self.get(field)).chain(cells)
        };
        reference().iter().flat_map(of).collect()
    }

    pub fn find(&self, typed: &str) -> Result<Setting, Refusal> {
        let all = self.all();
        let wanted = typed.trim().replace('_', "-");
        if let Some(found) = all.iter().find(|setting| text::same_name(&setting.key, &wanted)) {
            return Ok(found.clone());
        }
        let mut refusal = reading::unknown("a setting", typed, all.iter().map(|setting| setting.key.as_str()));
        if refusal.hint.is_empty() {
            refusal.hint = "“annals rule show” lists them all.".into();
        }
        Err(refusal)
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        let fault = |pointer: &str, key: &str, Refusal { cause, hint }| {
            Err(Fault { pointer: pointer.into(), refusal: Refusal::new(format!("{key}: {cause}"), hint) })
        };
        if let Some(table) = tables().find(|table| entries(&self.tree, table).len() > MOST_ROWS) {
            let refusal = Refusal::new(format!("The limit for a table is {MOST_ROWS} rows."), "Take some out.");
            return fault(&pointer(&table.key), &table.key, refusal);
        }
        for table in tables().filter(|table| table.noun.is_some()) {
            let (mut keys, mut labels) = (HashSet::new(), HashSet::new());
            for row in &self.rows(table) {
                let own = &row.key[table.key.len() + 1..];
                let reserved = table.key == "attributes" && is_military(&own.into());
                if own.is_empty() || own != key_for(own) || reserved {
                    let hint = "Use lower-case letters, digits and hyphens, and neither force nor size.";
                    return fault(&row.pointer, &row.key, Refusal::new("This cannot be a key.", hint));
                }
                if !keys.insert(row.key.clone()) || !labels.insert(row.label.trim().to_lowercase()) {
                    let cause = format!("An earlier row has this key, or the name {}.", text::quoted(&row.label));
                    return fault(&row.pointer, &row.key, Refusal::new(cause, "Each needs its own."));
                }
            }
        }
        let in_use = || self.rules.attributes.iter().enumerate().filter(|(_, attribute)| !attribute.retired);
        for (at, attribute) in
            in_use().filter(|(_, attribute)| attribute.role.is_some_and(|role| role != Role::Tolerance))
        {
            if let Some((_, first)) = in_use().find(|(before, other)| *before < at && other.role == attribute.role) {
                let cause = format!("{} and {} have the same role.", first.name, attribute.name);
                let key = format!("attributes.{}", attribute.key);
                return fault(&format!("/attributes/{at}"), &key, Refusal::new(cause, "Take it from one of them."));
            }
        }
        if self.rules.presets_in_use().next().is_none() {
            return fault("/presets", "presets", Refusal::new("No preset is in use.", "Keep at least one."));
        }
        self.all().iter().try_for_each(|setting| {
            setting
                .field
                .check(self.rules, &setting.raw)
                .or_else(|refusal| fault(&setting.pointer, &setting.key, refusal))
        })
    }

    fn set(&mut self, key: &str, typed: &str) -> Result<(), Refusal> {
        let setting = self.find(key)?;
        let value = setting.field.read(self.rules, typed)?;
        setting.field.check(self.rules, &value)?;
        let mut place = &mut self.tree;
        for step in setting.pointer.split('/').skip(1) {
            place = match step.parse::<usize>().ok().filter(|_| place.is_array()) {
                Some(at) => &mut place[at],
                None => &mut place[step],
            };
        }
        *place = value;
        Ok(())
    }

    fn add(&mut self, typed: &str, name: &str) -> Result<(), Refusal> {
        let open = tables().filter(|table| table.noun.is_some());
        let table = find("a table that takes new rows", typed, open, |table| {
            [&table.key, table.noun.as_deref().unwrap_or_default()]
        })?;
        let name = text::name("A new row", name)?;
        let rows = entries(&self.tree, table);
        let stem = Some(key_for(&name)).filter(|key| !key.is_empty()).or(table.noun.clone()).unwrap_or_default();
        let mut keys = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let key = keys.find(|key| rows.iter().all(|(taken, ..)| taken != key));
        let mut row = table.blank.clone();
        row.insert("key".into(), key.into());
        row.extend(table.fields.first().map(|field| (field.key.clone(), name.into())));
        if let Some(Value::Array(rows)) = self.tree.pointer_mut(&pointer(&table.key)) {
            rows.push(row.into());
        }
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<(), Refusal> {
        let open = tables().filter(|table| table.noun.is_some());
        let rows: Vec<_> =
            open.flat_map(|table| self.rows(table).into_iter().enumerate().map(move |row| (table, row))).collect();
        let (table, (at, row)) =
            find("a row that can be removed", key, rows.iter(), |(_, (_, row))| [&row.key, &row.key])?;
        if table.retires {
            return self.set(&format!("{}.retired", row.key), "on");
        }
        if let Some(Value::Array(rows)) = self.tree.pointer_mut(&pointer(&table.key)) {
            rows.remove(*at);
        }
        Ok(())
    }
}

/// "sea-power" for "Sea power".
fn key_for(name: &str) -> String {
    let folded = text::fold(name);
    text::words(&folded).collect::<Vec<_>>().join("-")
}

impl Ruleset {
    pub fn settings(&self) -> Settings<'_> {
        Settings { rules: self, tree: serde_json::to_value(self).unwrap_or_default() }
    }

    /// Refuses rules that could not be played by.
    pub fn check(&self) -> Result<(), Refusal> {
        self.settings().check().map_err(|fault| fault.refusal)
    }

    pub fn edited(&self, edit: &Edit) -> Result<Self, Refusal> {
        let mut settings = self.settings();
        match edit {
            Edit::Set { key, value } if key.starts_with("lore.") => return self.with_words(key, value),
            Edit::Set { key, value } => settings.set(key, value)?,
            Edit::Add { table, name } => settings.add(table, name)?,
            Edit::Remove { key } => settings.remove(key)?,
        }
        let edited: Self = serde_json::from_value(settings.tree).map_err(Refusal::because)?;
        edited.check().map(|()| edited)
    }
}
