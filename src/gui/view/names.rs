//! Names as they stand in a phrase.

use crate::campaign::Result;
use crate::edition::Edition;
use crate::world::{Event, Office, SocietyId, Treaty, TreatyKind, World, text};

/// "King Orlan", or "King Orlan and Queen Ysa".
pub fn ruler(world: &World, society: SocietyId) -> Option<String> {
    let styled = world.reigns(society).into_iter().map(|(ruler, reign)| match ruler.name.starts_with(&reign.title) {
        true => ruler.name.clone(),
        false => format!("{} {}", reign.title, ruler.name),
    });
    Some(text::list(styled)).filter(|names| !names.is_empty())
}

/// The one by which somebody is called: a reign before any other, and then the latest.
pub fn highest_office(offices: &[Office]) -> Option<&Office> {
    offices.iter().max_by_key(|office| (office.rules, office.first_year))
}

/// "King of Karsk", for the highest of some offices.
pub fn dignity(world: &World, offices: &[Office]) -> Option<String> {
    let office = highest_office(offices)?;
    Some(format!("{} of {}", office.title, world.name(office.society)))
}

/// Its own name, or else the title of the action that made it, where that reads as one: "The Salt Pact". May be empty.
pub fn treaty_name(treaty: &Treaty, edition: &Edition) -> Result<String> {
    const NOUNS: [&str; 9] = ["Accord", "Alliance", "Compact", "Covenant", "League", "Oath", "Pact", "Treaty", "Union"];
    let nameless = treaty.name.is_empty() && matches!(treaty.kind, TreatyKind::Alliance | TreatyKind::Pact);
    let cause = treaty.cause.event.filter(|_| nameless).map(|id| edition.event(id)).transpose()?.flatten();
    let title = cause.map(|cause| cause.title).filter(|title| title.split(' ').any(|word| NOUNS.contains(&word)));
    Ok(title.unwrap_or_else(|| treaty.name.clone()))
}

/// "Varn: Raise a hearth tax".
pub fn action_name(world: &World, action: &Event) -> String {
    match action.actor() {
        Some(actor) => format!("{}: {}", world.name(actor), world.headline(action)),
        None => world.headline(action),
    }
}
