//! What the players know of the round in play, and what is new in it since the last reading. The table moves on
//! nothing else, so a secret can neither change it nor set it in motion.

use std::collections::HashMap;

use crate::campaign::Result;
use crate::edition::Edition;
use crate::gui::view::treaty_name;
use crate::world::{Event, EventId, EventKind, Session, Status, World};

/// When more events than this change in one step, as in reading in orders, none takes the stage.
const MOST_AT_ONCE: usize = 3;

pub struct Known {
    pub world: World,
    /// Secrets of earlier rounds that are news in this one.
    pub come_out: Vec<Event>,
    /// The duels and scenes in play, of any round.
    in_play: Vec<Event>,
    /// How far each of those has come: a duel's moves, or a scene's turns and the draws of its last.
    progress: HashMap<EventId, (usize, usize)>,
    pub sessions: Vec<Session>,
}

/// What has become of one event.
pub struct News<'a> {
    pub event: &'a Event,
    /// Its dice have fallen, a move has been made or a card drawn.
    pub is_rolled: bool,
    pub is_settled: bool,
}

pub fn is_played_out(event: &Event) -> bool {
    matches!(event.kind(), EventKind::Duel | EventKind::Scene)
}

/// Not a note whose words have been rubbed out, nor a drift that moved nothing.
pub fn says_something(event: &Event) -> bool {
    let is_blank = event.title.is_empty() && event.prose.is_empty() && event.consequences.is_empty();
    !(is_blank && matches!(event.kind(), EventKind::Note | EventKind::Drift))
}

impl Known {
    pub fn read(edition: &Edition) -> Result<Self> {
        let mut world = edition.world(edition.today())?;
        world.events.retain(says_something);
        for treaty in &mut world.treaties {
            treaty.name = treaty_name(treaty, edition)?;
        }
        let mut come_out = edition.events_come_out(world.today)?;
        come_out.retain(|event| event.status == Status::Accepted && event.round < world.today);
        let mut in_play = edition.pending_events()?;
        in_play.retain(is_played_out);
        let mut progress = HashMap::new();
        for event in &in_play {
            let reached = match event.kind() {
                EventKind::Duel => edition.duel(event.id)?.map(|duel| (duel.moves.len(), 0)),
                _ => edition.scene(event.id)?.map(|scene| (scene.turns.len(), scene.turn.draws.len())),
            };
            progress.insert(event.id, reached.unwrap_or_default());
        }
        Ok(Self { world, come_out, in_play, progress, sessions: edition.sessions()? })
    }

    fn events(&self) -> impl Iterator<Item = &Event> {
        let earlier = self.in_play.iter().filter(|event| event.round != self.world.today);
        self.come_out.iter().chain(earlier).chain(&self.world.events)
    }

    pub fn event(&self, id: EventId) -> Option<&Event> {
        self.events().find(|event| event.id == id)
    }

    /// What the players are in the middle of, for a table that has only now been opened.
    pub fn in_hand(&self) -> Option<&Event> {
        self.in_play.last().or_else(|| self.world.events.iter().rfind(|event| event.status == Status::Rolled))
    }

    pub fn news_since(&self, old: &Self) -> Option<News<'_>> {
        let before: HashMap<_, _> = old.events().map(|event| (event.id, event)).collect();
        let changed = self.events().filter(|event| event.kind() != EventKind::Drift).filter_map(|event| {
            let was = before.get(&event.id);
            let has_moved = self.progress.get(&event.id).is_some_and(|now| old.progress.get(&event.id) != Some(now));
            let is_rolled = has_moved || event.verdict.is_some() && was.is_none_or(|was| was.verdict != event.verdict);
            let is_new = was.is_none_or(|was| was.status != event.status);
            (is_rolled || is_new).then(|| News { event, is_rolled, is_settled: is_new && !event.is_pending() })
        });
        let changed: Vec<_> = changed.collect();
        let is_few = changed.len() <= MOST_AT_ONCE;
        let weight = |it: &News| (is_played_out(it.event), it.event.verdict.is_some(), it.event.stands());
        changed.into_iter().filter(|it| is_few || before.contains_key(&it.event.id)).rev().max_by_key(weight)
    }
}
