//! Routine business in few words: a society's lesser deeds as one sentence, and a deed that is all in its result.

use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::words::Words;
use crate::world::text::{list, running};
use crate::world::{Change, Event, EventKind, SocietyId, TreatyKind};

/// A gain, a loss or a step in relations, which needs no sentence of its own.
pub fn is_slight(change: &Change) -> bool {
    matches!(change, Change::Effect { .. } | Change::Relation { .. })
}

impl Narrator<'_> {
    /// Whether an action can be named in a list, with nothing lost.
    pub(super) fn is_routine(&self, event: &Event) -> bool {
        self.is_bare(event)
            && event.changes().all(is_slight)
            && self.voice.knows(&format!("item.{}", event.topic.key()))
    }

    /// Nobody has put words to it, nor to its kind in their own templates.
    fn is_bare(&self, event: &Event) -> bool {
        let is_reworded = |side| self.voice.is_changed(&format!("brief.{}.{side}", event.topic.key()));
        event.kind() == EventKind::Action
            && StoryKind::of(&self.at.world().rules, event) == StoryKind::Deed
            && Grade::of(event).is_some()
            && (event.person, event.project, event.year).eq(&(None, None, None))
            && event.title.is_empty()
            && event.incidentals.is_empty()
            && !["won", "lost"].into_iter().any(is_reworded)
    }

    /// Some routine actions of one society, by whether they went well.
    pub(super) fn routine(&mut self, society: SocietyId, events: &[&Event]) -> String {
        let at = self.at;
        let [won, lost] = [true, false].map(|went_well| {
            let own = events.iter().filter(|event| Grade::of(event).is_some_and(Grade::is_success) == went_well);
            let items = own.filter_map(|event| {
                let key = format!("item.{}", event.topic.key());
                self.voice.attempt(&[&format!("{key}.abroad"), &key], &at.parties(Some(society), event.target))
            });
            list(items)
        });
        let cues = at.cues(Some(society), None, events.first().copied());
        let (side, cues) = match (won.is_empty(), lost.is_empty()) {
            (false, false) => ("mixed", cues.with("first", won).with("second", lost)),
            (false, true) => ("won", cues.with("names", won)),
            (true, _) => ("lost", cues.with("names", lost)),
        };
        let family = if self.place == Some(society) { "routine" } else { "routine.alone" };
        self.place = Some(society);
        self.subject = None;
        self.last = None;
        self.has_begun = true;
        self.voice.say(&format!("{family}.{side}"), &cues)
    }

    /// An alliance made or a province settled, in one clause where the deed and its result would take two.
    pub(super) fn by_its_result(&mut self, event: &Event) -> Option<String> {
        let changes: Vec<&Change> = event.changes().filter(|change| !is_slight(change)).collect();
        let settles = self.at.world().rules.settles(&event.topic);
        match changes[..] {
            _ if !self.is_bare(event) => None,
            [treaty @ Change::Begin { kind: kind @ (TreatyKind::Alliance | TreatyKind::Pact), .. }]
                if !self.voice.is_changed(&format!("sealed.{}", kind.key())) =>
            {
                self.change(event, treaty)
            }
            [Change::Land { provinces, holder, .. }, ref rest @ ..] if settles && *holder == event.society => {
                let town = match rest {
                    [] => String::new(),
                    [Change::Town { name, .. }] => running(name),
                    _ => return None,
                };
                let cues: Cues = self.at.parties(event.society, None).with("place", self.lands(provinces)?);
                self.voice.attempt(&["land.settled.town", "land.settled.brief"], &cues.naming("name", &town))
            }
            _ => None,
        }
    }
}
