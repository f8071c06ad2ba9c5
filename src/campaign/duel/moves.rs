//! A duel's moves, their details, and the threads that Nemesis's gifts open.

use crate::campaign::{Result, Tx, refuse};
use crate::clio::{Illegal, Move, Pool, Seat, Solver};
use crate::edition::duel::DuelSheet;
use crate::world::duel::{DuelMove, Sitter};
use crate::world::{Change, Event, EventId, Id, Status, Thread, text};

impl Tx<'_> {
    pub fn duel_move(&mut self, duel: EventId, play: Move, rolled: Option<Pool>, detail: &str) -> Result<()> {
        let mut sheet = self.campaign.duel(duel)?;
        if sheet.duel.outcome.is_some() {
            return Err(Illegal::Over.into());
        }
        if sheet.event.status == Status::Void {
            return refuse(format!("{} has been voided.", sheet.event.title), "Restore it first.");
        }
        let game = sheet.duel.game;
        let number = sheet.moves.len() as u32 + 1;
        let ours = game.sides.roll(play.rolls(), &mut self.duel_dice(&sheet.event, number)?);
        let seat = game.mover(play);
        let rolled = rolled.unwrap_or(ours);
        let detail = text::prose(detail.trim())?;
        sheet.duel.game = game.play(play, rolled)?;
        self.store.update(&sheet.duel)?;
        if matches!(play, Move::Accept(_)) {
            self.open_thread(&mut sheet.event, &detail)?;
        }
        let played = DuelMove { id: Id::NEW, event: duel, number, seat, play: Some(play), rolled, detail };
        sheet.moves.push(DuelMove { id: self.store.insert(&played)?, ..played });
        self.report(&sheet.event);
        let step = format!("{} {play}", sheet.name(seat));
        if let Some(outcome) = sheet.duel.game.outcome() {
            self.end_duel(sheet, outcome)?;
        }
        self.name(step);
        Ok(())
    }

    pub(super) fn open_thread(&mut self, duel: &mut Event, gift: &str) -> Result<()> {
        self.add_change(duel, Change::Thread { about: super::hero_of(duel)?, text: price(gift) })
    }

    pub(super) fn app_plays(&mut self, id: EventId, every_seat: bool) -> Result<()> {
        let mut solver = Solver::default();
        loop {
            let DuelSheet { mut duel, event, .. } = self.campaign.duel(id)?;
            self.name(format!("let the app play {}", event.title));
            if every_seat {
                duel.sitters.fill(Sitter::App);
            }
            let her_choice = duel.game.may_reroll() && *duel.sitter(Seat::Antagonist) != Sitter::App;
            match duel.apps_move(&mut solver) {
                Some(play) if !her_choice => self.duel_move(id, play, None, "")?,
                _ => return Ok(()),
            }
        }
    }

    pub(super) fn write_detail(&self, sheet: &DuelSheet, number: u32, detail: String) -> Result<()> {
        let Some(played) = sheet.moves.iter().find(|played| played.number == number) else {
            let hint = format!("It has had {}.", text::count(sheet.moves.len(), "move"));
            return refuse(format!("{} has no move {number}.", sheet.event.title), hint);
        };
        // A thread follows its gift's words until the GM gives it others.
        if matches!(played.play, Some(Move::Accept(_)))
            && let Some(thread) = sheet.threads.iter().find(|thread| thread.text == price(&played.detail))
        {
            self.store.update(&Thread { text: price(&detail), ..thread.clone() })?;
        }
        Ok(self.store.update(&DuelMove { detail, ..played.clone() })?)
    }
}

/// The thread that a gift opens.
fn price(detail: &str) -> String {
    match detail.trim() {
        "" => "Nemesis has yet to name the price of her gift.".into(),
        words => format!("Nemesis’s price: {words}"),
    }
}
