//! The Desk's lines for societies whose last reign ended with no successor.

use super::Message;
use super::agenda::Line;
use crate::campaign::{Result, person};
use crate::edition::Edition;
use crate::edition::marks::secret_words;
use crate::edition::past::EmptyThrone;
use crate::gui::screen::Place;
use crate::gui::view::does;
use crate::world::World;

/// After this many rounds the GM may well mean it to stay so.
const PRESSING_ROUNDS: i32 = 2;

/// Those that fell vacant lately, and those that have long been so.
pub fn vacant(world: &World, edition: &Edition) -> Result<[Vec<Line>; 2]> {
    let mut lines = [Vec::new(), Vec::new()];
    for throne in edition.empty_thrones(world)? {
        let EmptyThrone { reign, ruler: name, by_death } = throne;
        let year = reign.last_year.map(|year| format!(" in {}", world.calendar.year(year))).unwrap_or_default();
        let (detail, place) = match by_death {
            true => (format!("{} {name} died{year}. Name an heir", reign.title), Place::Heir(reign.person)),
            false => (format!("The reign of {name} ended{year}. Add a ruler"), Place::NewPerson(Some(reign.society))),
        };
        let text = format!("{} no ruler", does(world.name(reign.society), "has", "have"));
        let old = reign.last_round < Some(world.today - PRESSING_ROUNDS);
        let known = world.who_knows(&reign).narrowed(&edition.who_knows_end(reign.ended_by)?);
        let button = Some(("Leave it empty".into(), Message::Run(person::Command::LeaveVacant(reign.id).into())));
        let line =
            Line::new(world, Some(reign.society.into()), text, detail, place).marked(secret_words(&known, world));
        lines[usize::from(old)].push(Line { button, ..line });
    }
    Ok(lines)
}
