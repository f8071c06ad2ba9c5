//! What follows from a duel's end, and how a duel keeps step with the event that it is linked to.

use crate::campaign::{Result, Tx, refuse};
use crate::clio::{Move, Outcome, Pool};
use crate::edition::duel::DuelSheet;
use crate::world::duel::{Duel, DuelMove};
use crate::world::{Change, Event, EventId, Id, Secrecy, Source, Status};

impl Tx<'_> {
    pub(super) fn end_duel(&mut self, sheet: DuelSheet, outcome: Outcome) -> Result<()> {
        let DuelSheet { mut event, duel, mut moves, .. } = sheet;
        let duel = Duel { outcome: Some(outcome), ..duel };
        self.store.update(&duel)?;

        // The winner has a closing detail for each die left. Words from before a decree are kept.
        while let Some(unused) = moves.pop_if(|last| last.play.is_none() && last.detail.is_empty()) {
            self.store.delete(unused.id)?;
        }
        let seat = outcome.winner();
        let played = moves.iter().filter(|played| played.play.is_some()).count() as u32;
        for number in moves.len() as u32 + 1..=played + u32::from(duel.game.pool(seat).len().max(1)) {
            let rolled = Pool::EMPTY;
            let detail = String::new();
            self.store.insert(&DuelMove { id: Id::NEW, event: event.id, number, seat, play: None, rolled, detail })?;
        }

        // Not through `accept`, which would take back the threads and marks of a duel that is decided anew.
        event.status = Status::Accepted;
        self.save(&event)?;
        self.weigh_duel(&event)
    }

    /// Brings the linked roll into line with a duel's event: it has the modifier only while that is accepted.
    fn weigh_duel(&mut self, event: &Event) -> Result<()> {
        let Some(duel) = self.store.duel(event.id)? else { return Ok(()) };
        let Some(linked) = duel.linked.map(|id| self.store.get(id)).transpose()? else { return Ok(()) };
        let by = duel.modifier().filter(|by| *by != 0 && event.status == Status::Accepted);
        let source = Source::Duel(event.id);
        match linked.check {
            Some(check) if by.is_some() || check.modifiers.iter().any(|modifier| modifier.source == source) => {
                self.set_story_modifier(linked.id, source, by.map(|by| (event.title.clone(), by)))
            }
            _ => Ok(()),
        }
    }

    /// Brings a voided duel back as it stood, with its marks and the threads of its gifts.
    pub fn restore_duel(&mut self, id: EventId) -> Result<()> {
        let DuelSheet { mut event, duel, moves, .. } = self.campaign.duel(id)?;
        if event.status != Status::Void {
            return refuse(
                "A duel cannot be reopened.",
                "Undo its last move, or change its outcome on its own screen.",
            );
        }
        self.retract(&mut event, if duel.outcome.is_some() { Status::Accepted } else { Status::Declared })?;
        self.carry_out(&mut event)?;
        // A duel that was voided in format 1 did not keep its threads.
        let threads = event.changes().filter(|change| matches!(change, Change::Thread { .. })).count();
        for gift in moves.iter().filter(|played| matches!(played.play, Some(Move::Accept(_)))).skip(threads) {
            self.open_thread(&mut event, &gift.detail)?;
        }
        self.weigh_duel(&event)?;
        self.name(format!("restore {}", event.title));
        Ok(())
    }

    pub(super) fn remove_duel(&mut self, id: EventId) -> Result<()> {
        let DuelSheet { event, .. } = self.campaign.duel(id)?;
        self.weigh_duel(&Event { status: Status::Void, ..event.clone() })?;
        self.strike_out(id)?;
        self.name(format!("remove {}", event.title));
        Ok(())
    }

    /// An event's duels are hidden and revealed with it, but for those that have a secrecy of their own.
    pub fn duels_follow(&mut self, event: &Event, secrecy: &Secrecy) -> Result<()> {
        for duel in self.store.duels_linked_to(event.id)? {
            let mut own = self.store.get(duel.event)?;
            if own.secrecy == event.secrecy {
                self.set_event_secrecy(&mut own, secrecy.clone())?;
            }
        }
        Ok(())
    }
}
