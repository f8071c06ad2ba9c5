//! Taking a faith out of the history, and keeping its secret when something that it rests on goes.

use crate::campaign::{Result, Tx, refuse};
use crate::world::{Change, Event, EventKind, Faith, FaithId, PageId, Secrecy, SocietyId, text};

impl Tx<'_> {
    /// Its own events go with it. An action that preached it stays, with its other changes, and so do its sects and its article.
    pub(in crate::campaign) fn remove_faith(&mut self, id: FaithId) -> Result<()> {
        let (faith, world) = (self.store.get(id)?, self.world()?);
        self.release_articles(&[PageId::Faith(id)])?;
        let mut written = 0;
        for mut it in self.store.changes_of_faith(id)? {
            match &mut it.change {
                Change::Faith { parent, .. } => {
                    *parent = None;
                    self.store.update(&it)?;
                }
                _ => self.remove_change(&it)?,
            }
        }
        for event in self.store.events_of_faith(id)? {
            if event.kind() == EventKind::Faith && event.consequences.is_empty() {
                written += usize::from(!event.prose.is_empty());
                self.strike_out(event.id)?;
            } else {
                let secrecy = world.who_knows_with_faith(event.secrecy.clone(), Some(id));
                self.store.update(&Event { faith: None, secrecy, ..event })?;
            }
        }
        self.store.purge([id])?;
        self.store.purge(faith.cause.consequence)?;
        if let Some(founding) = self.founding_of(&faith)? {
            written += usize::from(!founding.prose.is_empty());
            self.strike_out(founding.id)?;
        }
        self.receipt.events.clear();
        if written > 0 {
            self.warn(format!(
                "{} went with it. Undo brings everything back.",
                text::count(written, "written passage")
            ));
        }
        self.name(format!("remove {}", text::running(&faith.name)));
        Ok(())
    }

    /// The event that tells of nothing but its beginning.
    fn founding_of(&self, faith: &Faith) -> Result<Option<Event>> {
        let event = faith.cause.event.map(|id| self.store.get(id)).transpose()?;
        Ok(event.filter(|event| event.kind() == EventKind::Faith))
    }

    /// Its founding would give it away, and so follows.
    pub(in crate::campaign) fn set_faith_secrecy(&mut self, id: FaithId, secrecy: Secrecy) -> Result<()> {
        let faith = self.store.get(id)?;
        self.set_fact_secrecy(id, secrecy.clone())?;
        if let Some(mut founding) = self.founding_of(&faith)? {
            self.set_event_secrecy(&mut founding, secrecy.clone())?;
            self.set_fact_secrecy(id, secrecy)?;
        }
        self.name(format!("change who knows of {}", text::running(&faith.name)));
        Ok(())
    }

    /// For a faith that has just been taken back with its founding.
    pub(in crate::campaign) fn check_faith_unused(&self, faith: &Faith) -> Result<()> {
        if !self.store.is_referred_to(faith.id)? && self.store.changes_of_faith(faith.id)?.is_empty() {
            return Ok(());
        }
        let cause = format!("{} came of this event, and has a history of its own by now.", faith.name);
        refuse(cause, "Change the faith itself, or remove it.")
    }

    /// Before a society is removed: a faith that arose there stays, and as secret as that society was.
    pub(in crate::campaign) fn uproot_faiths(&mut self, society: SocietyId) -> Result<()> {
        let world = self.world()?;
        for faith in world.faiths.iter().filter(|faith| faith.cradle == Some(society)) {
            self.store.update(&Faith { cradle: None, secrecy: world.who_knows(faith), ..faith.clone() })?;
        }
        Ok(())
    }
}
