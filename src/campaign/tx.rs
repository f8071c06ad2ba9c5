//! A command at work: the open transaction, its dice, and the receipt that it is writing.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::play::Changed;
use super::{Campaign, Receipt, Result};
use crate::chance::Seeded;
use crate::store::{Record, Store};
use crate::world::{AnyFact, Audience, Event, EventId, Fact, Header, Round, Secrecy, World, headline};

pub(super) struct Tx<'a> {
    pub campaign: &'a Campaign,
    pub store: &'a Store,
    pub receipt: Receipt,
    /// Where each event was put on the receipt.
    reported: HashMap<EventId, usize>,
    merge: Option<String>,
    /// The facts written since a simulation last took them for its world. None in play.
    pub written: Option<RefCell<Vec<AnyFact>>>,
    /// What `follow_up` has yet to see to.
    pub changed: VecDeque<Changed>,
}

impl<'a> Tx<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        Self {
            campaign,
            store: &campaign.store,
            receipt: Receipt::default(),
            reported: HashMap::new(),
            merge: None,
            written: None,
            changed: VecDeque::new(),
        }
    }

    pub fn finish(self) -> (Receipt, Option<String>) {
        (self.receipt, self.merge)
    }

    /// Names the undo step, in lower case. The last call wins.
    pub fn name(&mut self, name: impl Into<String>) {
        self.receipt.name = name.into();
        self.merge = None;
    }

    /// Names an edit of one text. Successive edits with the same key make one undo step.
    pub fn name_edit(&mut self, name: impl Into<String>, key: String) {
        self.receipt.name = name.into();
        self.merge = Some(key);
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.receipt.warnings.contains(&warning) {
            self.receipt.warnings.push(warning);
        }
    }

    /// Puts an event on the receipt, in place of its earlier state.
    pub fn report(&mut self, event: &Event) {
        if let Some(written) = &self.written {
            return written.borrow_mut().push(event.clone().into());
        }
        let events = &mut self.receipt.events;
        // Some commands take events off the receipt, which moves the rest.
        let place = self.reported.get(&event.id).and_then(|&at| match events.get(at) {
            Some(listed) if listed.id == event.id => Some(at),
            _ => events.iter().position(|listed| listed.id == event.id),
        });
        self.reported.insert(event.id, place.unwrap_or(events.len()));
        match place {
            Some(at) => events[at].clone_from(event),
            None => events.push(event.clone()),
        }
    }

    /// Stores a new fact, and gives it with its id.
    pub fn add_fact<T: Record + Fact>(&self, mut fact: T) -> Result<T> {
        fact.set_id(self.store.insert(&fact)?);
        self.written.iter().for_each(|written| written.borrow_mut().push(fact.clone().into()));
        Ok(fact)
    }

    pub fn update_fact<T: Record + Fact>(&self, fact: T) -> Result<()> {
        self.store.update(&fact)?;
        self.written.iter().for_each(|written| written.borrow_mut().push(fact.clone().into()));
        Ok(())
    }

    /// Names the step for a verb and an event, as in "roll Hearth tax".
    pub fn name_after(&mut self, verb: &str, event: &Event) -> Result<()> {
        self.name(format!("{verb} {}", headline(&*self.store.rules(event.round)?, event)));
        Ok(())
    }

    pub fn header(&self) -> Result<Header> {
        self.campaign.header()
    }

    /// The round in play.
    pub fn today(&self) -> Result<Round> {
        Ok(self.header()?.round)
    }

    /// The GM's world of the round in play. It is loaded anew after any write, so loops should keep their own.
    pub fn world(&self) -> Result<Arc<World>> {
        self.campaign.world()
    }

    pub fn world_at(&self, round: Round) -> Result<Arc<World>> {
        self.campaign.world_for(Audience::Gm, Some(round))
    }

    /// Dice of their own for a purpose and key. Undo and repeat gives the same.
    pub fn chance(&self, purpose: &str, key: &[i64]) -> Result<Seeded> {
        Ok(Seeded::keyed(self.header()?.seed, purpose, key))
    }

    /// The secrecy for a new fact of a round: prepared, if the GM is preparing or the round is yet to come.
    pub fn stamp(&self, secrecy: Secrecy, round: Round) -> Result<Secrecy> {
        let header = self.header()?;
        Ok(Secrecy { prepared: secrecy.prepared || header.preparing || round > header.round, ..secrecy })
    }
}
