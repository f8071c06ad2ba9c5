//! A command at work: the open transaction, its dice, and the receipt that it is writing.

use std::sync::Arc;

use super::{Campaign, Receipt, Result};
use crate::chance::Seeded;
use crate::store::Store;
use crate::world::*;

pub(super) struct Tx<'a> {
    pub campaign: &'a Campaign,
    pub store: &'a Store,
    pub receipt: Receipt,
    merge: Option<String>,
}

impl<'a> Tx<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        Self { campaign, store: &campaign.store, receipt: Receipt::default(), merge: None }
    }

    pub fn finish(self) -> (Receipt, Option<String>) {
        (self.receipt, self.merge)
    }

    /// Names the undo step, in lower case. The last call wins.
    pub fn name(&mut self, name: impl Into<String>) {
        (self.receipt.name, self.merge) = (name.into(), None);
    }

    /// Names an edit of one text. Successive edits with the same key make one undo step.
    pub fn name_edit(&mut self, name: impl Into<String>, key: String) {
        (self.receipt.name, self.merge) = (name.into(), Some(key));
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.receipt.warnings.contains(&warning) {
            self.receipt.warnings.push(warning);
        }
    }

    /// Puts an event on the receipt, in place of its earlier state.
    pub fn report(&mut self, event: &Event) {
        match self.receipt.events.iter_mut().rev().take(256).find(|listed| listed.id == event.id) {
            Some(listed) => listed.clone_from(event),
            None => self.receipt.events.push(event.clone()),
        }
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
