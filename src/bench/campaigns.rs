//! The three campaigns that are measured.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use super::{Result, lore, pictures, timed};
use crate::campaign::society::{Command, NewSociety};
use crate::campaign::{Campaign, Founding, land};
use crate::chance::{Chance, Seeded};
use crate::fudge::Level;
use crate::geography::{Recipe, Shape, Survey, generate};
use crate::progress::Progress;
use crate::words::Words;
use crate::world::{Calendar, Detail, Orientation};

const CELLS: usize = 10_000;
const PROVINCES_EACH: usize = 10;
/// Each round has an article.
const ROUNDS_TO_A_PICTURE: usize = 20;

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
    Size { name: "usual", rounds: 100, societies: 12, played: 4, runs: 15 },
    Size { name: "long", rounds: 1000, societies: 12, played: 4, runs: 3 },
    Size { name: "vast", rounds: 1000, societies: 60, played: 12, runs: 1 },
];

impl Size {
    /// A young world of many societies, none of them played.
    pub const fn wide(societies: usize) -> Self {
        Self { name: "wide", rounds: 2, societies, played: 0, runs: 5 }
    }

    pub fn map(self) -> Result<Survey> {
        let recipe =
            Recipe { seed: 1, shape: Shape::Continent, provinces: PROVINCES_EACH * self.societies, cells: CELLS };
        Ok(generate(&recipe, &Progress::default())?)
    }

    pub fn add_lore(self, path: &Path) -> Result<()> {
        let mut campaign = Campaign::open(path)?;
        let rounds = self.rounds as usize;
        lore::write_articles(&mut campaign, rounds)?;
        pictures::add(&mut campaign, rounds / ROUNDS_TO_A_PICTURE)
    }

    /// Writes the campaign, over that of an earlier run, and gives the time that its rounds took to play and save.
    pub fn simulate(self, path: &Path, map: Option<Survey>) -> Result<Duration> {
        if path.exists() {
            std::fs::remove_file(path)?;
        }
        let founding =
            Founding { title: format!("The {} campaign", self.name), calendar: Calendar::default(), seed: Some(1) };
        let mut campaign = Campaign::create(path, founding)?;
        let chance = &mut Seeded::new(1);
        let rules = campaign.world()?.rules.clone();
        let mut names = HashSet::new();
        for number in 0..self.societies {
            let name = rules.lore.names.society(None, |name| names.contains(name), chance);
            let ratings = rules.keys().map(|key| (key.clone(), Level::clamped(chance.below(3) as i32 - 1))).collect();
            campaign.execute(Command::Add(NewSociety {
                player: (number < self.played).then(|| format!("Player {}", number + 1)),
                details: vec![Detail::Orientation(Orientation::ALL[number % Orientation::ALL.len()])],
                ratings,
                ..NewSociety::named(&name)
            }))?;
            names.insert(name);
        }
        if let Some(survey) = map {
            let plan = campaign.roster()?.plan(survey)?.into();
            campaign.execute(land::Command::Make { plan, replace: false })?;
        }
        timed(|| campaign.simulate(self.rounds, &Progress::default()))
    }
}
