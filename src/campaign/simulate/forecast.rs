//! The next few rounds played many times, to see what is likely to befall each society.

use super::{Simulation, check_rounds, round::Run};
use crate::campaign::{Result, Tx, refuse};
use crate::chance::{Chance, Seeded};
use crate::progress::Progress;
use crate::world::{Change, Detail, Event, EventKind, Round, SocietyId, SocietySheet, TreatyKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub first_round: Round,
    pub last_round: Round,
    pub runs: u32,
    /// One for each living society, by name.
    pub prospects: Vec<Prospect>,
}

/// The share of runs, from 0 to 1, in which each thing befell a society at least once.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub society: SocietyId,
    pub name: String,
    pub juncture: f64,
    /// A war or civil war, whether it is open now or breaks out.
    pub war: f64,
    /// It falls, splits, is made a vassal, or its rulers lose a civil war.
    pub collapse: f64,
}

impl Forecast {
    pub const ROUNDS: u32 = 3;
    pub const RUNS: u32 = 200;
    const MOST_RUNS: u32 = 100_000;

    /// How far a share may be out, 19 times in 20, at worst.
    pub fn margin(&self) -> f64 {
        0.98 / f64::from(self.runs).sqrt()
    }
}

impl Simulation {
    /// Plays from the round in play on, with dice of its own: it neither moves the campaign's nor gives them away.
    pub fn forecast(self, rounds: u32, runs: u32, progress: &Progress) -> Result<Forecast> {
        let (header, world) = (self.copy.header()?, self.copy.world()?);
        check_rounds(rounds, header.round)?;
        if !(1..=Forecast::MOST_RUNS).contains(&runs) {
            let hint = format!("Give a number from 1 to {}.", Forecast::MOST_RUNS);
            return refuse(format!("A forecast cannot have {runs} runs."), hint);
        }
        let mut counts: Vec<_> = world.living().map(|society| (society, [0; 3])).collect();
        let mut seeds = Seeded::keyed(header.seed, "forecast", &[header.round.0.into()]);
        for done in 0..runs {
            // Dropped without a commit, which puts the copy back for the next run.
            let _writing = self.copy.store.write()?;
            let mut run = Run::new(Tx::new(&self.copy), u64::from(seeds.below(u32::MAX)) << 32 | u64::from(done))?;
            let mut events = Vec::new();
            for round in 0..rounds {
                progress.report((done * rounds + round) as usize, (runs * rounds) as usize)?;
                events.extend(run.play_round()?);
            }
            for (society, [juncture, war, collapse]) in &mut counts {
                let id = society.id;
                let at_war = world.open_treaties().any(|treaty| is_war(treaty.kind) && treaty.involves(id));
                *juncture +=
                    u32::from(events.iter().any(|it| it.kind() == EventKind::Juncture && it.society == Some(id)));
                *war += u32::from(at_war || events.iter().any(|event| brings_war(event, id)));
                *collapse += u32::from(events.iter().any(|event| brings_collapse(event, id)));
            }
        }
        let prospect = |(society, counts): (&SocietySheet, [u32; 3])| {
            let [juncture, war, collapse] = counts.map(|count| f64::from(count) / f64::from(runs));
            Prospect { society: society.id, name: society.name.clone(), juncture, war, collapse }
        };
        let first_round = header.round;
        let last_round = header.round + (rounds as i32 - 1);
        Ok(Forecast { first_round, last_round, runs, prospects: counts.into_iter().map(prospect).collect() })
    }
}

fn is_war(kind: TreatyKind) -> bool {
    matches!(kind, TreatyKind::War | TreatyKind::CivilWar)
}

fn brings_war(event: &Event, id: SocietyId) -> bool {
    event.changes().any(|change| {
        matches!(*change, Change::Begin { kind, .. } if is_war(kind)) && change.subjects().contains(&id.into())
    })
}

fn brings_collapse(event: &Event, id: SocietyId) -> bool {
    event.changes().any(|change| match *change {
        Change::Split { society, .. } | Change::Begin { kind: TreatyKind::Vassalage, society, .. } => society == id,
        Change::Detail { subject, detail: Detail::Fallen(true) } => subject == id.into(),
        Change::Detail { subject, detail: Detail::Agency(_) } => {
            subject == id.into() && event.kind() == EventKind::Action
        }
        _ => false,
    })
}
