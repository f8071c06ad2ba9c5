//! Rounds played unattended: for a new world's past, for an interregnum, and many times over for a forecast.

mod choice;
mod conquest;
mod fate;
mod forecast;
#[cfg(test)]
mod land_tests;
mod lives;
mod orders;
mod round;
#[cfg(test)]
pub mod tests;

use std::{fmt, path::PathBuf, sync::Arc};

pub use forecast::{Forecast, Prospect};
use round::Run;

use super::{Campaign, Receipt, Result, Revision, Tx, refuse};
use crate::progress::Progress;
use crate::store::Played;
use crate::world::{Change, Detail, Event, EventKind, Round, TreatyKind, text};

pub const MOST_ROUNDS: u32 = 10_000;

/// Keeps the rounds that a [`Simulation`] played, as one undo step.
#[derive(Clone, Debug)]
pub struct Command {
    played: Arc<Played>,
    base: (PathBuf, Revision),
    warnings: Vec<String>,
    pub summary: Summary,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        if (tx.campaign.path(), tx.campaign.revision()) != (self.base.0.as_path(), self.base.1) {
            return refuse("The campaign changed while the simulation ran, so it was not kept.", "Start it again.");
        }
        tx.store.repeat(&self.played)?;
        tx.receipt.warnings.extend(self.warnings);
        tx.name(format!("simulate {}", text::count(self.summary.rounds as usize, "round")));
        Ok(())
    }
}

/// A copy of a campaign, which can be played on another thread while the file stays free.
pub struct Simulation {
    copy: Campaign,
    base: (PathBuf, Revision),
}

impl Campaign {
    pub fn simulation(&self) -> Result<Simulation> {
        Ok(Simulation { copy: self.copy()?, base: (self.path().into(), self.revision()) })
    }

    /// Plays whole rounds, starting with what is left of this one, and waits for the end.
    pub fn simulate(&mut self, rounds: u32, progress: &Progress) -> Result<(Receipt, Summary)> {
        let played = self.simulation()?.play(rounds, progress)?;
        let summary = played.summary;
        Ok((self.execute(played)?, summary))
    }
}

impl Simulation {
    /// The same campaign always gives the same history.
    pub fn play(self, rounds: u32, progress: &Progress) -> Result<Command> {
        let header = self.copy.header()?;
        check_rounds(rounds, header.round)?;
        header.calendar.check_year(header.calendar.last_year(header.round + rounds as i32))?;
        if self.copy.world()?.living().next().is_none() {
            return refuse("There is no living society to simulate.", "Add a society first.");
        }
        let writing = self.copy.store.write()?;
        let mut run = Run::new(Tx::new(&self.copy), header.seed)?.with_chronicle()?;
        let mut summary = Summary { rounds, ..Summary::default() };
        for done in 0..rounds {
            progress.report(done as usize, rounds as usize)?;
            run.play_round()?.iter().for_each(|event| summary.count(event));
        }

        let mut warnings = Vec::new();
        let left = self.copy.store.pending_events()?.iter().filter(|event| event.round < run.world.round + 1).count();
        if left > 0 {
            let left = text::count(left, "event");
            warnings.push(format!("{left} from before the simulation, such as a duel in play, had to be left open."));
        }
        if header.preparing {
            warnings.push("You are preparing in private, so the players see none of this until you reveal it.".into());
        }
        writing.leave_open();
        drop(run);
        Ok(Command { played: Arc::new(self.copy.store.into_played()), base: self.base, warnings, summary })
    }
}

fn check_rounds(rounds: u32, today: Round) -> Result<()> {
    let most = MOST_ROUNDS.min((Round::LAST.0 - today.0).max(0).unsigned_abs());
    if (1..=most).contains(&rounds) {
        Ok(())
    } else {
        refuse(format!("{rounds} rounds cannot be played at once."), format!("Give a number from 1 to {most}."))
    }
}

/// What happened in a simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Summary {
    pub rounds: u32,
    pub events: usize,
    /// An external one counts once, though both sides roll.
    pub junctures: usize,
    pub wars: usize,
    pub civil_wars: usize,
    /// Societies that broke away or revived.
    pub risen: usize,
    pub fallen: usize,
    pub deaths: usize,
}

impl Summary {
    fn count(&mut self, event: &Event) {
        self.events += 1;
        let first_side = event.target.is_none() || event.society < event.target;
        self.junctures += usize::from(event.kind() == EventKind::Juncture && first_side);
        for change in event.changes() {
            match change {
                Change::Begin { kind: TreatyKind::War, .. } => self.wars += 1,
                Change::Begin { kind: TreatyKind::CivilWar, .. } => self.civil_wars += 1,
                Change::Split { .. } | Change::Detail { detail: Detail::Fallen(false), .. } => self.risen += 1,
                Change::Detail { detail: Detail::Fallen(true), .. } => self.fallen += 1,
                Change::Death { .. } => self.deaths += 1,
                _ => {}
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts =
            [(self.wars, "war"), (self.civil_wars, "civil war"), (self.junctures, "juncture"), (self.deaths, "death")];
        let rounds = text::count(self.rounds as usize, "round");
        let events = text::count(self.events, "event");
        write!(f, "{rounds} brought {events}, with {}.", text::list(counts.map(|(n, noun)| text::count(n, noun))))?;
        if self.risen + self.fallen > 0 {
            write!(f, " Of the societies, {} rose and {} fell.", self.risen, self.fallen)?;
        }
        Ok(())
    }
}
