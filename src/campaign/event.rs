//! An event's way into history and out again, with its changes and its cover story.

use super::{Result, Tx};
use crate::world::{Change, Consequence, Event, EventId, EventKind, Id, Status, Topic, text};

impl Tx<'_> {
    /// Stores a new event at the end of its round, and gives it and its changes their ids.
    pub fn add_event(&mut self, mut event: Event) -> Result<Event> {
        event.title = text::line(&event.title)?;
        event.prose = text::prose(&event.prose)?;
        event.order = text::prose(&event.order)?;
        event.position = self.store.next_position(event.round)?;
        event.secrecy = self.stamp(event.secrecy, event.round)?;
        event.id = self.store.insert(&event)?;
        self.store_changes(&mut event, Vec::new())?;
        if event.project.is_some() || event.supports.is_some() {
            self.note_change(&event)?;
        }
        self.report(&event);
        Ok(event)
    }

    /// Writes the event itself. Its changes are written by [`Self::save_with_changes`].
    pub fn save(&mut self, event: &Event) -> Result<()> {
        self.report(event);
        self.store.update(event)?;
        self.update_cover(event)
    }

    pub fn save_with_changes(&mut self, event: &mut Event) -> Result<()> {
        self.note_change(event)?;
        self.store_changes(event, self.store.consequences_of(event.id)?)?;
        self.save(event)
    }

    /// Makes the stored rows match an event's list. A change that is proposed anew takes over the row of one like it, and
    /// with that what the GM had made of it.
    fn store_changes(&self, event: &mut Event, mut unlisted: Vec<Consequence>) -> Result<()> {
        unlisted.retain(|old| event.consequences.iter().all(|listed| listed.id != old.id));
        event.consequences.retain_mut(|it| {
            let like = |change: fn(&Consequence) -> &Change| {
                unlisted.iter().position(|old| !old.added && change(old).is_like(&it.change))
            };
            let earlier =
                (it.id == Id::NEW && !it.added).then(|| like(Consequence::original).or(like(|old| &old.change)));
            let Some(at) = earlier.flatten() else { return true };
            let Some(renewed) = unlisted[at].renewed(it.change.clone()) else { return false };
            unlisted.remove(at);
            *it = renewed;
            true
        });
        let implied: Vec<_> = event.changes().map(|change| event.secrecy_for(change)).collect();
        for ((it, implied), position) in event.consequences.iter_mut().zip(implied).zip(0..) {
            if let Some(implied) = implied.filter(|_| it.id == Id::NEW) {
                it.secrecy = Some(it.secrecy.as_ref().map_or(implied.clone(), |own| own.narrowed(&implied)));
            }
            it.event = event.id;
            it.position = Some(position);
            if it.id == Id::NEW { it.id = self.store.insert(it)? } else { self.store.update(it)? }
        }
        for old in unlisted {
            if !old.added && (old.secrecy.is_some() || old.edits.is_some() || old.proposed.is_some()) {
                self.store.update(&Consequence { position: None, ..old })?;
            } else {
                self.store.delete(old.id)?;
            }
        }
        Ok(())
    }

    /// Stores a new event that needs no roll, and carries out its changes.
    pub fn record(&mut self, event: Event) -> Result<Event> {
        let mut event = self.add_event(Event { status: Status::Accepted, ..event })?;
        self.carry_out(&mut event).map(|()| event)
    }

    /// Makes a stored event part of history. If it was already, its earlier changes are taken back first.
    pub fn accept(&mut self, event: &mut Event) -> Result<()> {
        self.retract(event, Status::Accepted)?;
        self.carry_out(event)
    }

    /// Takes back whatever a stored event has caused or ended, and saves it with a new status.
    pub fn retract(&mut self, event: &mut Event, status: Status) -> Result<()> {
        let mut stored = self.store.get(event.id)?;
        // A duel leaves its marks and threads as it is played.
        if stored.status == Status::Accepted || stored.kind() == EventKind::Duel {
            self.take_back(&mut stored, None)?;
            for it in &mut event.consequences {
                it.edits = stored.consequences.iter().find(|old| old.id == it.id).and_then(|old| old.edits.clone());
            }
        }
        event.status = status;
        self.save_with_changes(event)
    }

    /// Gives an event that stands one more change, and carries that out.
    pub fn add_change(&mut self, event: &mut Event, change: Change) -> Result<()> {
        event.consequences.push(Consequence::added(change));
        self.save_with_changes(event)?;
        event.consequences.last().filter(|_| event.status != Status::Void).map_or(Ok(()), |it| self.apply(event, it))
    }

    /// Takes one change out of its event, with all that it did.
    pub fn remove_change(&mut self, consequence: &Consequence) -> Result<()> {
        self.take_back(&mut self.store.get(consequence.event)?, Some(consequence.id))?;
        Ok(self.store.delete(consequence.id)?)
    }

    /// Gives a secret a cover story, which is an ordinary public note. No words take it away.
    pub fn write_cover(&mut self, id: EventId, words: String) -> Result<()> {
        let secret = self.store.get(id)?;
        match self.store.cover_of(id)? {
            Some(note) if words.is_empty() => self.strike_out(note.id)?,
            Some(note) => self.store.update(&Event { prose: words, ..note })?,
            None if words.is_empty() => {}
            None => {
                let mut note =
                    Event { covers: Some(id), prose: words, ..Event::new(Topic::Note, secret.round, secret.phase) };
                if is_history(&secret) {
                    note.secrecy = self.stamp(note.secrecy, note.round)?;
                }
                self.store.insert(&note)?;
            }
        }
        self.save(&secret)
    }

    /// A cover story is told once its secret is part of history, as a note added just then would be. It stays while the
    /// GM reopens the secret, or the players would see it go.
    fn update_cover(&mut self, secret: &Event) -> Result<()> {
        let Some(mut note) = self.store.cover_of(secret.id)? else { return Ok(()) };
        match note.status {
            Status::Draft if is_history(secret) && !note.prose.trim().is_empty() => {
                note.phase = self.phase_in(note.round)?;
                note.position = self.store.next_position(note.round)?;
                self.accept(&mut note)
            }
            Status::Accepted if secret.status == Status::Void => self.retract(&mut note, Status::Draft),
            _ => Ok(()),
        }
    }
}

fn is_history(event: &Event) -> bool {
    event.status == Status::Accepted && !event.secrecy.prepared
}
