//! The Desk's lines for societies whose last reign ended with no successor.

use super::agenda::Line;
use crate::campaign::Result;
use crate::edition::Edition;
use crate::gui::screen::Place;
use crate::gui::view::does;
use crate::world::*;

/// After this many rounds the GM may well mean it to stay so.
const PRESSING_ROUNDS: i32 = 2;

/// Those that fell vacant lately, and those that have long been so.
pub fn vacant(world: &World, edition: &Edition) -> Result<[Vec<Line>; 2]> {
    let mut lines = [Vec::new(), Vec::new()];
    for society in world.living().filter(|society| world.ruler(society.id).is_none()) {
        let Some(reign) = edition.vacant_reign(society.id)? else { continue };
        let Some(last) = edition.fact(reign.person)? else { continue };
        let name = edition.name_in(last.id.into(), world.today)?.unwrap_or(last.name);
        let year = reign.last_year.map(|year| format!(" in {}", world.calendar.year(year))).unwrap_or_default();
        // An heir takes over only the offices that a death left empty.
        let (detail, place) = match (last.ended_by, last.last_round) == (reign.ended_by, reign.last_round) {
            true => (format!("{} {name} died{year}. Name an heir", reign.title), Place::Heir(last.id)),
            false => (format!("The reign of {name} ended{year}. Add a ruler"), Place::NewPerson(Some(society.id))),
        };
        let text = format!("{} no ruler", does(&society.name, "has", "have"));
        let old = reign.last_round < Some(world.today - PRESSING_ROUNDS);
        lines[usize::from(old)].push(Line::new(world, Some(society.id.into()), text, detail, place));
    }
    Ok(lines)
}
