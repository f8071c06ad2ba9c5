//! A table of societies, the States export of Azgaar's Fantasy Map Generator among them.

use std::collections::{BTreeMap, HashMap};

use super::grid::Line;
use super::reader::EntryReader;
use super::unit::Unit;
use super::{Cause, Field, FieldColumn, Notes};
use crate::fudge::Level;
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, Detail, Refusal, Rgb, Role, text};

/// The fewest people for each Scope above the lowest.
const SCOPES: [u64; 8] = [50, 2_000, 50_000, 1_000_000, 6_000_000, 14_000_000, 50_000_000, 200_000_000];
/// The rows of Azgaar's exports of states, cultures and religions that stand for having none.
const UNCLAIMED: [&str; 3] = ["Neutrals", "Wildlands", "No religion"];

pub fn scope_of(people: u64) -> Level {
    Level::clamped(SCOPES.partition_point(|&least| least <= people) as i32 - 4)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SocietyRow {
    pub name: String,
    /// Some(None) for nobody.
    pub player: Option<Option<String>>,
    /// Its full name, ruling agency, orientation and army.
    pub details: Vec<Detail>,
    pub levels: BTreeMap<AttrKey, Level>,
    pub colour: Option<Rgb>,
    pub secret: Option<bool>,
    pub fields: Vec<(FieldColumn, String)>,
    pub notes: Notes,
}

pub fn read(reader: &mut EntryReader) -> Vec<SocietyRow> {
    let table = reader.table;
    let from_azgaar = table.columns.iter().any(|it| ["burgs", "expansionism"].contains(&bare(&it.heading).as_str()));
    let each = if let Unit::People(each) = reader.unit(Field::Population) { each } else { 1.0 };
    let counts = table.position(Field::Population).map(|at| table.values(at)).unwrap_or_default();
    let point = reading::decimal_mark(counts).or(table.usual_decimal_mark);
    let mut seen = HashMap::new();
    let mut rows = Vec::new();
    for entry in reader.entries() {
        let name = reader.name(entry, "A society").unwrap_or_default();
        if from_azgaar && UNCLAIMED.iter().any(|none| none.eq_ignore_ascii_case(&name)) {
            let warning = format!("{} is the map's unclaimed land, and was left out.", text::quoted(&name));
            reader.warn(Cause::NoEntry, entry, warning);
            continue;
        }
        let first = *seen.entry(text::name_key(&name)).or_insert(entry);
        if first.index != entry.index && !name.is_empty() {
            reader.refuse_double(entry, &name, first);
        }
        let mut levels = reader.levels(entry);
        let people = reader.get_or_keep(entry, Field::Population, |cell| reading::population(cell, each, point));
        if let (Some(people), Some(scope)) = (people, reader.world.rules.key_of(Role::Scope)) {
            levels.entry(scope.clone()).or_insert(scope_of(people));
        }
        rows.push(SocietyRow {
            name,
            player: reader.player(entry),
            details: details(reader, entry),
            levels,
            colour: reader.get_or_keep(entry, Field::Colour, reading::colour),
            secret: reader.secret(entry),
            fields: reader.own_fields(entry),
            notes: reader.notes(entry),
        });
    }
    rows
}

fn details<'a>(reader: &mut EntryReader<'a>, entry: &'a Line) -> Vec<Detail> {
    let mut details = Vec::new();
    details.extend(reader.get_or_keep(entry, Field::FullName, text::line).map(Detail::Style));
    details.extend(reader.get_or_keep(entry, Field::Agency, text::line).map(Detail::Agency));
    details.extend(reader.get_or_keep(entry, Field::Passive, |cell| is_passive(cell, true)).map(Detail::Passive));
    details.extend(reader.get_or_keep(entry, Field::Active, |cell| is_passive(cell, false)).map(Detail::Passive));
    details.extend(reader.get_or_keep(entry, Field::Orientation, orientation).unwrap_or_default());
    details.extend(reader.get_or_keep(entry, Field::Army, army).unwrap_or_default());
    details.extend(reader.get_or_keep(entry, Field::Troops, troops));
    if details.iter().any(|one| details.iter().any(|other| one.same_kind(other) && one != other)) {
        let refusal = Refusal::new("Two cells disagree on its army, or on whether it is passive.", "Keep one.");
        reader.fault(Cause::Disagreement, Some(entry), None, refusal);
    }
    details
}

/// `yes` is what a yes in the column stands for.
pub fn is_passive(cell: &str, yes: bool) -> Result<bool, Refusal> {
    passive(cell).map_or_else(|| reading::yes_or_no(cell).map(|answer| answer == yes), Ok)
}

pub fn troops(cell: &str) -> Result<Detail, Refusal> {
    reading::word("a kind of troops", cell).map(Detail::Troops)
}

fn passive(word: &str) -> Option<bool> {
    [("passive", true), ("active", false)]
        .into_iter()
        .find(|(known, _)| *known == bare(word))
        .map(|(_, passive)| passive)
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| c.is_whitespace() || ",;/()".contains(c)).filter(|word| !word.is_empty())
}

/// "Peace", or with its flag, as in "Peace (passive)".
pub fn orientation(cell: &str) -> Result<Vec<Detail>, Refusal> {
    let cell = &text::line(cell)?;
    let (flags, rest): (Vec<_>, Vec<_>) = words(cell).partition(|word| passive(word).is_some());
    let orientation = (!rest.is_empty()).then(|| reading::word("an orientation", &rest.join(" "))).transpose()?;
    Ok(flags.into_iter().filter_map(passive).map(Detail::Passive).chain(orientation.map(Detail::Orientation)).collect())
}

/// "Standing", or with its troops, as in "Standing mercenaries".
pub fn army(cell: &str) -> Result<Vec<Detail>, Refusal> {
    let cell = &text::line(cell)?;
    let base = |word: &str| reading::word("a kind of army", word).map(Detail::Army);
    let (bases, rest): (Vec<_>, Vec<_>) =
        words(cell).filter(|word| bare(word) != "army").partition(|word| base(word).is_ok());
    let rest = rest.join(" ");
    let troops = (!rest.is_empty()).then(|| match reading::word("a kind of troops", &rest) {
        Err(_) if bases.is_empty() => base(&rest),
        troops => troops.map(Detail::Troops),
    });
    bases.iter().map(|word| base(word)).chain(troops).collect()
}
