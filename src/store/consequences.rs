//! An event's changes, which lie in a table of their own, and the facts that point at an event.

use foldhash::HashMap;

use super::{Record, Result, Store};
use crate::world::{Consequence, Event, EventId, Fact, Id};

impl Store {
    /// Gives events that have just been read their consequences.
    pub(super) fn read_consequences(&self, events: &mut [Event]) -> Result<()> {
        const LISTED: &str = "AND position IS NOT NULL ORDER BY event, position";
        let consequences: Vec<Consequence> = match events {
            [] => return Ok(()),
            [only] => self.select(&format!("WHERE event = ? {LISTED}"), [only.id.number()])?,
            _ => {
                let ids = serde_json::to_string(&events.iter().map(|event| event.id).collect::<Vec<_>>())?;
                self.select(&format!("WHERE event IN (SELECT value FROM json_each(?)) {LISTED}"), [ids])?
            }
        };
        let mut lists: HashMap<_, _> = events.iter_mut().map(|event| (event.id, &mut event.consequences)).collect();
        for consequence in consequences {
            lists.entry(consequence.event).and_modify(|list| list.push(consequence));
        }
        // Most events have one or two, where a list grows by four, and a history holds them all.
        lists.into_values().for_each(Vec::shrink_to_fit);
        Ok(())
    }

    /// Those that a new result has dropped too.
    pub fn consequences_of(&self, event: EventId) -> Result<Vec<Consequence>> {
        self.select("WHERE event = ? ORDER BY position", [event.number()])
    }

    /// Those that have a secrecy of their own.
    pub fn consequences_apart(&self) -> Result<Vec<Consequence>> {
        self.select("WHERE known_to IS NOT NULL", [])
    }

    /// The facts of one kind that an event brought about, oldest first.
    pub fn caused<T: Record + Fact>(&self, event: EventId) -> Result<Vec<T>> {
        if T::HAS_CAUSE { self.select("WHERE cause = ? ORDER BY id", [event.number()]) } else { Ok(Vec::new()) }
    }

    pub fn ended<T: Record + Fact>(&self, event: EventId) -> Result<Vec<T>> {
        if T::HAS_END { self.select("WHERE ended_by = ? ORDER BY id", [event.number()]) } else { Ok(Vec::new()) }
    }

    /// The facts of one kind that a change made or ended.
    pub fn pointing_at<T: Record + Fact>(&self, consequence: Id<Consequence>) -> Result<Vec<T>> {
        let columns = [(T::HAS_CAUSE, "cause_consequence = ?1"), (T::HAS_END, "ended_by_consequence = ?1")];
        let tests: Vec<_> = columns.into_iter().filter(|(has, _)| *has).map(|(_, test)| test).collect();
        if tests.is_empty() {
            return Ok(Vec::new());
        }
        self.select(&format!("WHERE {}", tests.join(" OR ")), [consequence.number()])
    }

    /// The note that is a secret's cover story.
    pub fn cover_of(&self, secret: EventId) -> Result<Option<Event>> {
        Ok(self.select("WHERE covers = ?", [secret.number()])?.pop())
    }
}
