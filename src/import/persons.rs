//! A table of key persons, heroes, saints and organisations.

use std::collections::BTreeMap;

use super::cells::{self, Reader};
use super::source::Line;
use super::{Field, Notes};
use crate::fudge::Level;
use crate::world::reading::{self, bare};
use crate::world::{AttrKey, PersonKind, Pronoun, Refusal, SocietyId, World, Year, text};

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
    pub notes: Notes,
}

pub fn read(reader: &mut Reader) -> Vec<PersonRow> {
    reader.entries().into_iter().map(|entry| row(reader, entry)).collect()
}

fn row<'a>(reader: &mut Reader<'a>, entry: &'a Line) -> PersonRow {
    let world = reader.world;
    let year = |cell: &str| year(cell, world);
    let born = reader.get(entry, Field::Born, year);
    let lives = ["alive", "living", "no"].contains(&bare(reader.raw(entry, Field::Died)).as_str());
    let died = if lives { None } else { reader.get(entry, Field::Died, year) };
    if let Some((born, died)) = born.zip(died).filter(|(born, died)| died < born) {
        let cause = format!(
            "The death in {} comes before the birth in {}.",
            world.calendar.year(died),
            world.calendar.year(born)
        );
        reader.refuse(entry, Field::Died, Refusal::new(cause, "Write an early year as -63 or 63 BC."));
    }
    let listed =
        reader.all(entry, Field::Ability, |cell| cells::items(cell).map(text::line).collect::<Result<Vec<_>, _>>());
    let known = |name: String| world.rules.find_ability(name.trim_end_matches('.')).map_or(name, |it| it.name.clone());
    PersonRow {
        abilities: listed.concat().into_iter().map(known).collect(),
        name: reader.name(entry, "A person", born),
        epithet: reader.get(entry, Field::Epithet, text::line),
        society: reader.get(entry, Field::Society, |cell| cells::society(world, cell)),
        player: reader.player(entry),
        kind: reader.get(entry, Field::Kind, kind),
        pronoun: reader.get(entry, Field::Pronoun, pronoun),
        born,
        died,
        levels: reader.levels(entry),
        secret: reader.secret(entry),
        notes: reader.notes(entry),
    }
}

/// A date that has lost its format in a spreadsheet is a count of days since 1900, which must not pass for a year.
fn year(cell: &str, world: &World) -> Result<Year, Refusal> {
    let year = reading::year(cell, &world.calendar)?;
    let ahead = world.calendar.between(world.calendar.last_year(world.round), year);
    if cell.len() == 5 && cell.bytes().all(|byte| byte.is_ascii_digit()) && ahead > 5000 {
        let cause = format!("{cell} looks like a spreadsheet's number for a date.");
        return Err(Refusal::new(cause, format!("Format the cell as a date, or write +{cell} if the year is meant.")));
    }
    Ok(year)
}

fn kind(cell: &str) -> Result<PersonKind, Refusal> {
    match bare(cell).as_str() {
        "person" | "npc" => Ok(PersonKind::KeyPerson),
        "heroine" => Ok(PersonKind::Hero),
        _ => reading::word("a kind of person", cell),
    }
}

fn pronoun(cell: &str) -> Result<Pronoun, Refusal> {
    match bare(cell).as_str() {
        "f" | "female" | "woman" | "her" | "sheher" => Ok(Pronoun::She),
        "m" | "male" | "man" | "him" | "hehim" => Ok(Pronoun::He),
        "x" | "other" | "nonbinary" | "them" | "theythem" | "it" => Ok(Pronoun::They),
        _ => reading::word("a pronoun", cell),
    }
}
