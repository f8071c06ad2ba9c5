//! The records behind duels and scenes.

use crate::edition::History;
use crate::edition::duel::DuelSheet;
use crate::world::scene::Scene;
use crate::world::{Event, EventId, EventKind};

/// The event that a duel or scene bore on.
pub fn linked(history: &History, event: &Event) -> Option<EventId> {
    let action = scene(history, event).and_then(|scene| scene.action.as_ref());
    action.or_else(|| duel(history, event)?.linked.as_ref()).map(|linked| linked.id)
}

pub fn duel<'h>(history: &'h History, event: &Event) -> Option<&'h DuelSheet> {
    history.duels.iter().take_while(|_| event.kind() == EventKind::Duel).find(|sheet| sheet.event.id == event.id)
}

pub fn scene<'h>(history: &'h History, event: &Event) -> Option<&'h Scene> {
    history.scenes.iter().take_while(|_| event.kind() == EventKind::Scene).find(|scene| scene.event.id == event.id)
}
