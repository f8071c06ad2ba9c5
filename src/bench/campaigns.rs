//! The three campaigns that are measured.

use std::path::Path;
use std::time::Duration;

use super::{Result, timed};
use crate::campaign::society::{Command, NewSociety};
use crate::campaign::{Campaign, Founding, land};
use crate::chance::{Chance, Seeded};
use crate::fudge::Level;
use crate::geography::Survey;
use crate::progress::Progress;
use crate::words::Words;
use crate::world::*;

#[derive(Clone, Copy)]
pub struct Size {
    pub name: &'static str,
    rounds: u32,
    societies: usize,
    played: usize,
    /// How often it is simulated and printed.
    pub runs: usize,
}

pub const SIZES: [Size; 3] = [
    Size { name: "usual", rounds: 100, societies: 12, played: 4, runs: 7 },
    Size { name: "long", rounds: 1000, societies: 12, played: 4, runs: 3 },
    Size { name: "vast", rounds: 1000, societies: 60, played: 12, runs: 1 },
];

impl Size {
    /// Writes the campaign, over that of an earlier run, and gives the time that its rounds took to play and save.
    pub fn simulate(self, path: &Path) -> Result<Duration> {
        self.simulate_on(path, None)
    }

    pub fn simulate_on(self, path: &Path, map: Option<Survey>) -> Result<Duration> {
        if path.exists() {
            std::fs::remove_file(path)?;
        }
        let founding =
            Founding { title: format!("The {} campaign", self.name), calendar: Calendar::default(), seed: Some(1) };
        let mut campaign = Campaign::create(path, founding)?;
        let chance = &mut Seeded::new(1);
        for number in 0..self.societies {
            let world = campaign.world()?;
            let name =
                world.rules.lore.names.society(None, |name| world.societies.iter().any(|it| it.name == name), chance);
            let ratings =
                world.rules.keys().map(|key| (key.clone(), Level::clamped(chance.below(3) as i32 - 1))).collect();
            campaign.execute(Command::Add(NewSociety {
                player: (number < self.played).then(|| format!("Player {}", number + 1)),
                details: vec![Detail::Orientation(Orientation::ALL[number % Orientation::ALL.len()])],
                ratings,
                ..NewSociety::named(&name)
            }))?;
        }
        if let Some(survey) = map {
            let plan = campaign.roster()?.plan(survey)?.into();
            campaign.execute(land::Command::Make { plan, replace: false })?;
        }
        timed(|| campaign.simulate(self.rounds, &Progress::default()))
    }
}
