//! The campaign's tables as CSV, in a form that an import reads back unchanged.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::cell::marked;
use super::{Field, FieldColumn, Kind, Meaning, meaning};
use crate::files::{self, TextKind};
use crate::fudge::{Ladder, Level};
use crate::world::{
    AttrKey, Event, EventKind, FieldOwner, HeldField, PersonSheet, Refusal, Secrecy, Skill, SocietyId, SocietySheet,
    Source, Status, Subject, Task, TraitKind, Values, World, text,
};

/// Everything that the GM knows, secrets too. `world.persons` should hold the dead as well.
/// It starts with a byte-order mark, without which Excel misreads accents.
pub fn csv(kind: Kind, world: &World, own: &[HeldField]) -> String {
    let derived = [Field::Active, Field::Population, Field::Round, Field::Surname, Field::Lifespan];
    let fields = Field::of(kind).iter().filter(|field| !derived.contains(field));
    let mut columns: Vec<_> = fields.map(|&field| Meaning::Field(field)).collect();
    let before_secret =
        columns.iter().position(|column| *column == Meaning::Field(Field::Secret)).unwrap_or(columns.len());
    columns.splice(before_secret..before_secret, meaning::attributes(kind, &world.rules).map(Meaning::from));
    let mut own_cells: HashMap<FieldOwner, Vec<(FieldColumn, &str)>> = HashMap::new();
    let mut own_columns = BTreeMap::new();
    for held in own {
        for (column, value) in FieldColumn::cells(held, world.today) {
            own_columns
                .entry((text::name_key(&column.name), column.secret))
                .or_insert_with(|| Meaning::Own(column.clone()));
            own_cells.entry(held.latest.owner).or_default().push((column, value));
        }
    }
    columns.extend(own_columns.into_values());
    let row = |sheet: Option<(Subject, &Values)>, field: &dyn Fn(Field) -> String| -> Vec<String> {
        let cell = |column: &Meaning| match (column, sheet) {
            (Meaning::Own(wanted), Some((subject, _))) => {
                let mut cells = own_cells.get(&subject.into()).into_iter().flatten();
                cells.find(|(column, _)| column == wanted).map_or("", |(_, value)| value).into()
            }
            (Meaning::Field(which), _) => field(*which),
            // Timed effects are left out, or an import would make them last.
            (Meaning::Attribute { key, .. }, Some((_, values))) => {
                Level::clamped(values.lasting(key)).word(world.rules.ladder_of(key)).into()
            }
            _ => String::new(),
        };
        columns.iter().map(cell).collect()
    };
    let is_order = |event: &&Event| event.kind() == EventKind::Action && event.status != Status::Void;
    let rows: Vec<_> = match kind {
        Kind::Societies => world
            .living()
            .map(|sheet| row(Some((sheet.id.into(), &sheet.values)), &|field| society(world, sheet, field)))
            .collect(),
        Kind::Persons => world
            .persons
            .iter()
            .map(|sheet| row(Some((sheet.id.into(), &sheet.values)), &|field| person(world, sheet, field)))
            .collect(),
        Kind::Orders => {
            world.events.iter().filter(is_order).map(|event| row(None, &|field| order(world, event, field))).collect()
        }
        Kind::Relations => relations(world),
    };
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    for cells in [columns.iter().map(Meaning::to_string).collect()].into_iter().chain(rows) {
        writer
            .write_record(cells.into_iter().zip(&columns).map(|(cell, column)| marked(cell, column)))
            .expect("rows of one width can be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory needs no flushing")).into_owned()
}

/// Writes a table, whole or not at all. It replaces an earlier table, and nothing else.
pub fn save(csv: &str, path: &Path) -> Result<(), Refusal> {
    files::replace_text(path, TextKind { name: "a CSV file", ending: "csv" }, csv).map_err(Refusal::because)
}

fn society(world: &World, sheet: &SocietySheet, field: Field) -> String {
    match field {
        Field::Name => sheet.name.clone(),
        Field::FullName => sheet.style.clone(),
        Field::Player => player(world, sheet.id.into()),
        Field::Agency => sheet.agency.clone(),
        Field::Orientation => sheet.orientation.to_string(),
        Field::Passive => yes_or_no(sheet.passive),
        Field::Army => sheet.army.to_string(),
        Field::Troops => sheet.troops.to_string(),
        Field::Colour => {
            sheet.record.arms.colour.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).unwrap_or_default()
        }
        Field::Secret => secret(world, &sheet.record.secrecy),
        Field::Notes => sheet.record.notes.clone(),
        _ => String::new(),
    }
}

fn person(world: &World, sheet: &PersonSheet, field: Field) -> String {
    let record = &sheet.record;
    match field {
        Field::Name => sheet.name.clone(),
        Field::Epithet => sheet.style.clone(),
        Field::Society => name(world, sheet.society),
        Field::Player => player(world, sheet.id.into()),
        Field::Kind => record.kind.to_string(),
        Field::Pronoun => record.pronoun.to_string(),
        Field::Born => record.born.map(|year| year.0.to_string()).unwrap_or_default(),
        Field::Died => record.died.map(|year| year.0.to_string()).unwrap_or_default(),
        Field::Ability => {
            sheet.traits_of(TraitKind::Ability).map(|held| held.name.as_str()).collect::<Vec<_>>().join("; ")
        }
        Field::Secret => secret(world, &record.secrecy),
        Field::Notes => record.notes.clone(),
        _ => String::new(),
    }
}

pub(super) fn order(world: &World, event: &Event, field: Field) -> String {
    let names = |keys: &[AttrKey]| keys.iter().map(|key| world.rules.name_of(key)).collect::<Vec<_>>().join("; ");
    match (field, &event.check) {
        (Field::Actor, _) => event.actor().map(|actor| world.name(actor).into()).unwrap_or_default(),
        (Field::Player, _) => event.actor().map(|actor| player(world, actor)).unwrap_or_default(),
        (Field::Type, _) => event.topic.words(),
        (Field::Title, _) => event.title.clone(),
        (Field::Target, _) => name(world, event.target),
        (Field::Slots, _) => event.slots.to_string(),
        (Field::Passage, _) => event.prose.clone(),
        (Field::Secret, _) => secret(world, &event.secrecy),
        (Field::Using, Some(check)) if let Skill::Attributes(keys) = &check.skill => names(keys),
        (Field::Task, Some(check)) if let Task::Level(level) = check.task => level.word(Ladder::Task).into(),
        (Field::Improves, Some(check)) => names(&check.improves),
        (Field::Risks, Some(check)) => names(&check.risks),
        (Field::Modifier, Some(check)) => {
            let own = check.modifiers.iter().filter(|modifier| modifier.source == Source::Gm);
            own.map(|modifier| modifier.by).sum::<i32>().to_string()
        }
        _ => String::new(),
    }
}

/// A row for each level that is set, and one for each open treaty.
fn relations(world: &World) -> Vec<Vec<String>> {
    let row = |[a, b]: [SocietyId; 2], level: &str, treaty: String, secrecy| {
        vec![world.name(a).into(), world.name(b).into(), level.into(), treaty, secret(world, secrecy)]
    };
    let by_name = |[a, b]: [SocietyId; 2]| if world.name(a) <= world.name(b) { [a, b] } else { [b, a] };
    let levels = world
        .relations
        .values()
        .map(|set| row(by_name(set.pair.both()), set.level.word(Ladder::Level), String::new(), &set.secrecy));
    let treaties = world
        .open_treaties()
        .filter_map(|open| Some(row([open.society, open.other?], "", open.kind.to_string(), &open.secrecy)));
    let mut rows: Vec<_> = levels.chain(treaties).collect();
    rows.sort();
    rows
}

fn name(world: &World, society: Option<SocietyId>) -> String {
    society.map(|id| world.name(id).into()).unwrap_or_default()
}

fn player(world: &World, subject: Subject) -> String {
    world.player_of(subject).and_then(|id| world.player(id)).map(|player| player.name.clone()).unwrap_or_default()
}

fn secret(world: &World, secrecy: &Secrecy) -> String {
    yes_or_no(secrecy.is_secret(world.today))
}

fn yes_or_no(yes: bool) -> String {
    if yes { "yes" } else { "no" }.into()
}
