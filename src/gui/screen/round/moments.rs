//! Duels and scenes as the Round screen shows them: those that a roll still waits for, and the tale of one in hand.

use iced::widget::row;
use iced::{Element, Fill};

use super::{Message, RoundScreen};
use crate::campaign::Result;
use crate::chronicle;
use crate::edition::Edition;
use crate::gui::screen::Place;
use crate::gui::theme::Tone;
use crate::gui::widget::{line, link, note};
use crate::world::{Event, EventId, EventKind, World};

/// A duel or scene that is in play, and bears on a roll.
pub struct Moment {
    event: Event,
    roll: EventId,
}

impl Moment {
    pub fn in_play(edition: &Edition) -> Result<Vec<Self>> {
        let mut moments = Vec::new();
        for event in edition.pending_events()? {
            let linked = match event.kind() {
                EventKind::Duel => edition.duel(event.id)?.and_then(|sheet| sheet.linked),
                EventKind::Scene => edition.scene(event.id)?.and_then(|scene| scene.action),
                _ => None,
            };
            moments.extend(linked.map(|linked| Self { event, roll: linked.id }));
        }
        Ok(moments)
    }

    pub fn word(&self) -> &'static str {
        if self.event.kind() == EventKind::Duel { "duel" } else { "scene" }
    }

    pub fn open(&self) -> Message {
        let id = self.event.id;
        Message::Go(if self.event.kind() == EventKind::Duel { Place::Duel(id) } else { Place::Scene(id) })
    }

    pub fn notice<'a>(&self, world: &World) -> Element<'a, Message> {
        let word = self.word();
        let name = world.headline(&self.event);
        let words = note(format!("The {word} “{name}” is still in play, and may change this roll."), Tone::Warn);
        line(row![words.width(Fill), link(format!("Go to the {word}"), self.open())]).into()
    }
}

impl RoundScreen {
    pub(super) fn moments_of(&self, roll: EventId) -> impl Iterator<Item = &Moment> {
        self.moments.iter().filter(move |moment| moment.roll == roll)
    }
}

/// A duel's legend with its ending, or a scene's vignette, as far as it has come. None for any other event.
pub fn tale(edition: &Edition, event: &Event) -> Result<Option<String>> {
    Ok(match event.kind() {
        EventKind::Duel => edition.duel(event.id)?.map(|sheet| {
            let ending = sheet.ending().map_or("It is still in play.".into(), |ending| ending + ".");
            format!("{}\n\n{ending}", sheet.legend()).trim().to_owned()
        }),
        EventKind::Scene => edition.scene(event.id)?.map(|scene| chronicle::vignette(&scene).join("\n\n")),
        _ => None,
    })
}
