//! The table window: what the players may see, in large type. It is made from their Edition and from nothing else.

mod map;
#[cfg(test)]
mod map_tests;
#[cfg(test)]
mod tests;
mod view;

use map::TableMap;
pub use map::{MapOrder, ShownMap};

use super::screen::{duel, scene};
use super::view::treaty_name;
use crate::campaign::Result;
use crate::chronicle;
use crate::edition::{Edition, Exhibit};
use crate::picture::Rendition;
use crate::world::{Event, EventId, EventKind, Round, Status, World};

pub struct TableWindow {
    world: World,
    /// Secrets of earlier rounds that are news in this one.
    come_out: Vec<Event>,
    featured: Option<(Event, Stage)>,
    /// That of the featured event, or else the portrait of whoever acts in it.
    picture: Option<Exhibit>,
    /// The GM has put it there, in place of all the rest.
    map: Option<TableMap>,
}

/// How the featured event is shown.
enum Stage {
    /// With what the chronicle would say of it, once it is accepted.
    Roll(Option<String>),
    /// The same, beside the land that it moved.
    Conquest(String, Box<TableMap>),
    Duel(Box<duel::DuelStage>),
    Scene(Box<scene::SceneStage>),
}

impl TableWindow {
    /// Features the first of `candidates` that the players know of. Passing over the others in silence means that
    /// playing a secret changes nothing here.
    pub fn load(edition: &Edition, candidates: &[EventId]) -> Result<Self> {
        let mut world = edition.world(edition.today())?;
        world.events.retain(|event| !says_nothing(event));
        for treaty in &mut world.treaties {
            treaty.name = treaty_name(treaty, edition)?;
        }
        let mut come_out = edition.events_come_out(world.today)?;
        come_out.retain(|event| event.status == Status::Accepted && event.round < world.today);
        let mut in_play = edition.pending_events()?;
        in_play.retain(|event| matches!(event.kind(), EventKind::Duel | EventKind::Scene));
        let known = || world.events.iter().chain(&in_play).chain(&come_out);
        let chosen = candidates.iter().find_map(|id| known().find(|event| event.id == *id));
        let event = chosen.or(in_play.last()).or_else(|| world.events.iter().rfind(|event| event.verdict.is_some()));
        let featured =
            event.map(|event| Ok::<_, crate::campaign::Error>((event.clone(), Stage::load(edition, &world, event)?)));
        let featured = featured.transpose()?;
        let picture = event.map(|event| picture_for(edition, event)).transpose()?.flatten();
        Ok(Self { featured, picture, world, come_out, map: None })
    }

    pub fn featured(&self) -> Option<EventId> {
        self.featured.as_ref().map(|(event, _)| event.id)
    }

    /// Whether another event has taken the stage, or the one that had it has been rolled or accepted.
    pub fn has_news_since(&self, old: &Self) -> bool {
        let news = |table: &Self| table.featured.as_ref().map(|(it, _)| (it.id, it.status, it.verdict.clone()));
        news(self).is_some_and(|now| Some(now) != news(old))
    }

    pub fn show_map(&mut self, edition: &Edition, shown: &ShownMap) -> Result<()> {
        self.map = TableMap::of_round(edition, &self.world, shown)?;
        Ok(())
    }

    pub fn turn_map_to(&mut self, round: Round, edition: &Edition) -> Result<()> {
        self.map.iter_mut().try_for_each(|map| map.turn_to(round, edition, &self.world))
    }

    pub fn has_map(&self) -> bool {
        self.map.is_some()
    }
}

fn picture_for(edition: &Edition, event: &Event) -> Result<Option<Exhibit>> {
    Ok(match (edition.exhibit(event.id, event.round, Rendition::Full)?, event.person) {
        (None, Some(person)) => edition.exhibit(person, event.round, Rendition::Full)?,
        (own, _) => own,
    })
}

/// A note whose words have been rubbed out.
fn says_nothing(event: &Event) -> bool {
    event.kind() == EventKind::Note && event.title.is_empty() && event.prose.is_empty() && event.consequences.is_empty()
}

impl Stage {
    fn load(edition: &Edition, world: &World, event: &Event) -> Result<Self> {
        Ok(match event.kind() {
            EventKind::Duel => Self::Duel(Box::new(duel::DuelStage::load(edition, event)?)),
            EventKind::Scene => Self::Scene(Box::new(scene::SceneStage::load(edition, event)?)),
            _ => match TableMap::of_event(edition, world, event)? {
                Some(map) => Self::Conquest(chronicle::sentence(world, event), Box::new(map)),
                None => Self::Roll((event.status == Status::Accepted).then(|| chronicle::sentence(world, event))),
            },
        })
    }
}
