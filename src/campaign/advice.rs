//! What the rules have to say about a world, for the two faces to show. None of it decides or writes anything.

use std::collections::BTreeSet;

pub use crate::rules::faith::Beliefs;
pub use crate::rules::land::{breakaway, free_land, last_province_lost, spoils};
pub use crate::rules::{
    Clash, Concern, Reminder, action, aid_given, allowance, army, asset_instead, asset_offers, circles, clashes,
    forces, junctures_due, objections, odds, offers, old_age, out_of_order, outlook, reading, reminders, reminders_for,
    reminders_of, sequels,
};
use crate::world::{Change, Consequence, Event, Sum, World, text};

/// The sum that an event was rolled with, or else the one that it would be rolled with now.
pub fn sum(world: &World, event: &Event) -> Option<Sum> {
    match &event.verdict {
        Some(verdict) => verdict.sum.as_deref().cloned(),
        None => crate::rules::sum(world, event),
    }
}

/// Sentences about the changes of an event that has not been accepted yet.
pub fn warnings(world: &World, event: &Event) -> Vec<String> {
    let mut found = crate::rules::warnings(world, event);
    let seen = event.consequences.iter().filter(|it| it.secrecy.is_none() && outruns(world, event, it));
    let names: BTreeSet<_> = seen.flat_map(|it| it.change.subjects()).map(|it| text::running(world.name(it))).collect();
    if !names.is_empty() {
        let names = text::list(names);
        found.push(format!(
            "Players who do not know of this will still see what it does to {names}, with no cause, unless you keep \
             those changes secret."
        ));
    }
    found
}

/// Whether more know of a change than of its event, as when a secret society harms a known one. The map hides its own.
pub fn outruns(world: &World, event: &Event, it: &Consequence) -> bool {
    !matches!(it.change, Change::Land { .. } | Change::Town { .. })
        && world.is_narrower(&world.who_knows(event), &world.who_knows_change(event, it))
}
