//! A table of societies, the States export of Azgaar's Fantasy Map Generator among them.

use std::collections::BTreeMap;

use super::cells::Reader;
use super::source::Line;
use super::{Field, Notes};
use crate::fudge::Level;
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, Detail, Refusal, Rgb, Role, text};

/// The fewest people for each Scope above the lowest.
const SCOPES: [u64; 8] = [50, 2_000, 50_000, 1_000_000, 6_000_000, 14_000_000, 50_000_000, 200_000_000];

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
    pub notes: Notes,
}

pub fn read(reader: &mut Reader) -> Vec<SocietyRow> {
    let from_azgaar =
        reader.table.columns.iter().any(|column| ["burgs", "expansionism"].contains(&bare(&column.heading).as_str()));
    let mut rows = Vec::new();
    for entry in reader.entries() {
        if from_azgaar && reader.raw(entry, Field::Name).eq_ignore_ascii_case("neutrals") {
            reader.warn(entry, "“Neutrals” is the map's unclaimed land, and was left out.");
        } else {
            rows.push(row(reader, entry));
        }
    }
    rows
}

fn row<'a>(reader: &mut Reader<'a>, entry: &'a Line) -> SocietyRow {
    let mut levels = reader.levels(entry);
    let people = reader.get(entry, Field::Population, reading::population);
    if let (Some(people), Some(scope)) = (people, reader.world.rules.key_of(Role::Scope)) {
        levels
            .entry(scope.clone())
            .or_insert(Level::clamped(SCOPES.partition_point(|&least| least <= people) as i32 - 4));
    }
    let mut details: Vec<_> = [
        reader.get(entry, Field::FullName, text::line).map(Detail::Style),
        reader.get(entry, Field::Agency, text::line).map(Detail::Agency),
        reader
            .get(entry, Field::Passive, |cell| passive(cell).map_or_else(|| reading::yes_or_no(cell), Ok))
            .map(Detail::Passive),
        reader
            .get(entry, Field::Active, |cell| {
                passive(cell).map_or_else(|| reading::yes_or_no(cell).map(|yes| !yes), Ok)
            })
            .map(Detail::Passive),
    ]
    .into_iter()
    .flatten()
    .collect();
    details.extend(reader.get(entry, Field::Orientation, orientation).unwrap_or_default());
    details.extend(reader.get(entry, Field::Army, army).unwrap_or_default());
    details
        .extend(reader.get(entry, Field::Troops, |cell| reading::word("a kind of troops", cell)).map(Detail::Troops));
    if details.iter().any(|one| details.iter().any(|other| one.same_kind(other) && one != other)) {
        reader.fault(
            Some(entry),
            None,
            Refusal::new("Two cells disagree on its army, or on whether it is passive.", "Keep one."),
        );
    }
    SocietyRow {
        name: reader.name(entry, "A society", None),
        player: reader.player(entry),
        details,
        levels,
        colour: reader.get(entry, Field::Colour, reading::colour),
        secret: reader.secret(entry),
        notes: reader.notes(entry),
    }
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
fn orientation(cell: &str) -> Result<Vec<Detail>, Refusal> {
    let (flags, rest): (Vec<_>, Vec<_>) = words(cell).partition(|word| passive(word).is_some());
    let orientation = (!rest.is_empty()).then(|| reading::word("an orientation", &rest.join(" "))).transpose()?;
    Ok(flags.into_iter().filter_map(passive).map(Detail::Passive).chain(orientation.map(Detail::Orientation)).collect())
}

/// "Standing", or with its troops, as in "Standing mercenaries".
fn army(cell: &str) -> Result<Vec<Detail>, Refusal> {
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
