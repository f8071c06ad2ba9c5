//! Names as they stand in a phrase.

use crate::world::{Office, SocietyId, World, text};

/// A name and the form of a verb that agrees with it: "Varn has", "The Free Ports have".
pub fn does(name: &str, one: &str, many: &str) -> String {
    format!("{name} {}", if text::is_plural(name) { many } else { one })
}

/// "King Orlan".
pub fn ruler(world: &World, society: SocietyId) -> Option<String> {
    let ruler = world.ruler(society)?;
    let reign = ruler.offices.iter().find(|office| office.rules && office.society == society)?;
    Some(if ruler.name.starts_with(&reign.title) {
        ruler.name.clone()
    } else {
        format!("{} {}", reign.title, ruler.name)
    })
}

/// "King of Karsk", for the highest and then the latest of some offices.
pub fn dignity(world: &World, offices: &[Office]) -> Option<String> {
    let office = offices.iter().max_by_key(|office| (office.rules, office.first_year))?;
    Some(format!("{} of {}", office.title, world.name(office.society)))
}
