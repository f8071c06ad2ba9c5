//! A table of key persons, heroes, saints and organisations.

use std::collections::{BTreeMap, HashMap};

use super::cell::items;
use super::grid::Line;
use super::life::{Life, LifeReader};
use super::reader::EntryReader;
use super::{Field, FieldColumn, Notes};
use crate::fudge::Level;
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, PersonKind, Pronoun, Refusal, Ruleset, SocietyId, Year, text};

const MOST_ABILITIES: usize = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PersonRow {
    pub name: String,
    pub epithet: Option<String>,
    pub society: Option<SocietyId>,
    /// Some(None) for nobody.
    pub player: Option<Option<String>>,
    pub kind: Option<PersonKind>,
    pub pronoun: Option<Pronoun>,
    pub born: Option<Year>,
    pub died: Option<Year>,
    /// Named as the rules name them, where the rules know them.
    pub abilities: Vec<String>,
    pub levels: BTreeMap<AttrKey, Level>,
    pub secret: Option<bool>,
    pub fields: Vec<(FieldColumn, String)>,
    pub notes: Notes,
}

pub fn read(reader: &mut EntryReader) -> Vec<PersonRow> {
    // The campaign may have two persons of one name and the same years, and its export must read back.
    let mut known: HashMap<_, usize> = HashMap::new();
    for person in &reader.world.persons {
        let life = Life { born: person.record.born, died: person.record.died };
        *known.entry((text::name_key(&person.name), life)).or_default() += 1;
    }
    let lives = LifeReader::new(reader);
    let mut seen = HashMap::new();
    let mut rows = Vec::new();
    for entry in reader.entries() {
        let (name, beside_name) = lives.split_name(reader.name(entry, "A person").unwrap_or_default());
        let key = text::name_key(&name);
        let life = lives.read(reader, entry, beside_name, |life| known.contains_key(&(key.clone(), life)));
        let unclaimed = known.get_mut(&(key.clone(), life)).filter(|count| **count > 0).map(|count| *count -= 1);
        // Names recur in a dynasty. Where the birth is not known, whatever is written of the years tells them apart.
        let written = [Field::Born, Field::Died, Field::Lifespan].map(|field| reader.value(entry, field));
        let first = *seen.entry((key, life.born.ok_or(written))).or_insert(entry);
        if first.index != entry.index && unclaimed.is_none() && !name.is_empty() {
            reader.refuse_double(entry, &name, first);
        }
        rows.push(row(reader, entry, name, life));
    }
    rows
}

fn row<'a>(reader: &mut EntryReader<'a>, entry: &'a Line, name: String, life: Life) -> PersonRow {
    let rules = &reader.world.rules;
    PersonRow {
        name,
        abilities: reader.all(entry, Field::Ability, |cell| abilities(cell, rules)).concat(),
        epithet: reader.get_or_keep(entry, Field::Epithet, text::line),
        society: reader.value(entry, Field::Society).and_then(|name| reader.society(entry, Field::Society, name)),
        player: reader.player(entry),
        kind: reader.get_or_keep(entry, Field::Kind, kind),
        pronoun: reader.get_or_keep(entry, Field::Pronoun, pronoun),
        born: life.born,
        died: life.died,
        levels: reader.levels(entry),
        secret: reader.secret(entry),
        fields: reader.own_fields(entry),
        notes: reader.notes(entry),
    }
}

/// Those that a cell lists, named as the rules name them where the rules know them.
pub fn abilities(cell: &str, rules: &Ruleset) -> Result<Vec<String>, Refusal> {
    let known = |name: &str| rules.find_ability(name.trim_end_matches('.')).ok().map(|it| it.name.clone());
    let mut names = Vec::new();
    for part in cell.split(';') {
        match known(part.trim()) {
            Some(name) => names.push(name),
            None => {
                for item in items(part) {
                    names.push(known(item).map_or_else(|| text::line(item), Ok)?);
                }
            }
        }
        if names.len() > MOST_ABILITIES {
            return Err(Refusal::new(format!("A cell may list {MOST_ABILITIES} abilities."), "Shorten it."));
        }
    }
    names.retain(|name| text::name("An ability", name).is_ok());
    Ok(names)
}

pub fn kind(cell: &str) -> Result<PersonKind, Refusal> {
    match bare(cell).as_str() {
        "person" | "npc" | "pc" | "character" => Ok(PersonKind::KeyPerson),
        "heroine" => Ok(PersonKind::Hero),
        _ => reading::word("a kind of person", cell),
    }
}

pub fn pronoun(cell: &str) -> Result<Pronoun, Refusal> {
    match bare(cell).as_str() {
        "f" | "female" | "feminine" | "woman" | "her" | "sheher" | "sheherhers" => Ok(Pronoun::She),
        "m" | "male" | "masculine" | "man" | "him" | "hehim" | "hehimhis" => Ok(Pronoun::He),
        "x" | "other" | "nonbinary" | "them" | "theythem" | "theythemtheirs" | "it" => Ok(Pronoun::They),
        _ => reading::word("a pronoun", cell),
    }
}
