//! Whether the cells of a column bear out what its heading seems to mean.

use std::collections::HashSet;

use super::heading::Guess;
use super::names::{self, NameIndex};
use super::unit::{self, Unit};
use super::{Field, Kind, Meaning, cell, life, orders, persons, reader, relations, societies};
use crate::fudge::Ladder;
use crate::world::{Refusal, SocietyId, World, reading, text};

/// How many cells of a long column are tried.
const SAMPLE: usize = 200;

pub struct Judge<'a> {
    kind: Kind,
    world: &'a World,
    societies: NameIndex<'a, SocietyId>,
}

impl<'a> Judge<'a> {
    pub fn new(kind: Kind, world: &'a World) -> Self {
        Self { kind, world, societies: names::societies(world) }
    }

    /// Why a column cannot have the meaning that its heading suggests, if it cannot.
    ///
    /// A loose heading needs half of its cells to fit. A sure one needs just one, or none where an odd cell is a fault,
    /// since a column of mistyped levels must still stop the import.
    pub fn objection(&self, heading: &str, guess: &Guess, cells: &[&str]) -> Option<String> {
        let meaning = &guess.meaning;
        if let Unit::Unknown(remark) = unit::of(heading, meaning, &self.world.calendar) {
            // Words are levels whatever the heading says, but numbers may be on another scale.
            let is_scale = (remark.contains(|c: char| c.is_numeric() || c == '%')
                || text::fold(&remark).contains("rank"))
                && cells.iter().any(|cell| !cell.contains(char::is_alphabetic));
            if is_scale || !matches!(meaning, Meaning::Attribute { .. }) {
                return Some(format!("the unit {} is not known", text::quoted(&remark)));
            }
        }
        if *meaning == Meaning::Field(Field::Name) {
            if cells.first().is_some_and(|cell| cell.contains("://")) {
                return Some("it holds addresses".into());
            }
            let different = cells.iter().collect::<HashSet<_>>().len();
            return (!guess.sure && 2 * different <= cells.len()).then(|| "its names repeat".into());
        }
        if guess.sure && !is_lenient(meaning) {
            return None;
        }
        // A column that may hide something is never set aside lightly.
        let one_is_enough = guess.sure || *meaning == Meaning::Field(Field::Secret);
        let step = if one_is_enough { 1 } else { cells.len().div_ceil(SAMPLE).max(1) };
        let tried = || cells.iter().step_by(step).map(|it| self.misfit(cell::value(it, meaning), meaning));
        let needed = if one_is_enough { 1 } else { cells.len().div_ceil(step).div_ceil(2) };
        if tried().filter(Option::is_none).take(needed).count() == needed {
            return None;
        }
        tried().flatten().next().map(|refusal| refusal.cause.trim_end_matches('.').into())
    }

    /// Whether the cells are of a sort that can be checked, and at least half of them pass.
    pub fn confirms(&self, meaning: &Meaning, cells: &[&str]) -> Option<bool> {
        let is_free = self.misfit("\u{fffd}", meaning).is_none() || *meaning == Meaning::Field(Field::Player);
        let sample = &cells[..cells.len().min(SAMPLE)];
        let fitting = sample.iter().filter(|it| self.misfit(cell::value(it, meaning), meaning).is_none());
        (!is_free).then(|| !sample.is_empty() && 2 * fitting.count() >= sample.len())
    }

    fn misfit(&self, cell: &str, meaning: &Meaning) -> Option<Refusal> {
        let world = self.world;
        let level = || {
            let is_slip = reading::nearest(cell, Ladder::Level.words()).is_some();
            reading::level(cell, Ladder::Level).err().filter(|_| !is_slip)
        };
        let field = match meaning {
            Meaning::Field(field) => field,
            Meaning::Attribute { .. } => return level(),
            Meaning::Own(_) | Meaning::Extra | Meaning::Skipped => return None,
        };
        match field {
            Field::Society | Field::Other | Field::Target => self.societies.find(cell).err(),
            Field::Actor if world.persons.iter().any(|person| text::same_name(&person.name, cell)) => None,
            Field::Actor => self.societies.find(cell).err(),
            Field::Player if cell::is_nobody(cell) => None,
            Field::Player if world.players.iter().any(|player| text::same_name(&player.name, cell)) => None,
            Field::Player => Some(reading::unknown("a player of this campaign", cell, [])),
            Field::Orientation => societies::orientation(cell).err(),
            Field::Passive | Field::Active => societies::is_passive(cell, true).err(),
            Field::Army => societies::army(cell).err(),
            Field::Troops => societies::troops(cell).err(),
            Field::Population => reading::population(cell, 1e6, Some('.')).err(),
            Field::Colour => reading::colour(cell).err(),
            Field::Level | Field::Treaty => relations::stances(cell).err(),
            Field::Kind => persons::kind(cell).err(),
            Field::Pronoun => persons::pronoun(cell).err(),
            Field::Died if life::is_alive(cell) => None,
            Field::Born | Field::Died => {
                reading::year_in_table(cell.trim_end_matches('!'), None, &world.calendar).err()
            }
            Field::Lifespan => life::span(cell, None, &world.calendar).err(),
            Field::Type => orders::preset(world, cell).err(),
            Field::Using | Field::Improves | Field::Risks => orders::attributes(world, cell).err(),
            Field::Task => level(),
            Field::Modifier | Field::Slots => orders::small_number("a number", cell, true).err(),
            Field::Round => orders::round(cell).err(),
            Field::Secret => reader::is_secret(cell).err(),
            Field::Name | Field::Surname | Field::FullName | Field::Agency | Field::Epithet => None,
            Field::Ability | Field::Title | Field::Passage | Field::Notes => None,
        }
    }

    /// Whether a table is about nobody without this column, which therefore gives way only to a better one.
    pub fn is_needed(&self, meaning: &Meaning) -> bool {
        [Field::of(self.kind)[0], Field::Other].map(Meaning::Field).contains(meaning)
    }
}

/// Whether a cell that cannot be read is kept in the notes, and does not stop the import.
fn is_lenient(meaning: &Meaning) -> bool {
    use Field::{Active, Army, Colour, Orientation, Passive, Population, Pronoun, Troops};
    meaning.holds_years()
        || matches!(meaning, Meaning::Field(Orientation | Passive | Active | Army | Troops | Population | Colour))
        || matches!(meaning, Meaning::Field(Field::Kind | Pronoun))
}
