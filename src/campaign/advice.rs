//! What the rules have to say about a world, for the two faces to show. None of it decides or writes anything.

pub use crate::rules::faith::Beliefs;
pub use crate::rules::land::{breakaway, free_land, last_province_lost, spoils};
pub use crate::rules::{
    Clash, Concern, Reminder, action, aid_given, allowance, army, asset_instead, asset_offers, circles, clashes,
    forces, junctures_due, objections, odds, offers, old_age, out_of_order, outlook, reading, reminders, reminders_for,
    reminders_of, sequels, warnings,
};
use crate::world::{Event, Sum, World};

/// The sum that an event was rolled with, or else the one that it would be rolled with now.
pub fn sum(world: &World, event: &Event) -> Option<Sum> {
    match &event.verdict {
        Some(verdict) => verdict.sum.as_deref().cloned(),
        None => crate::rules::sum(world, event),
    }
}
