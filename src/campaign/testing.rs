//! A campaign in a real file, for tests.

use std::ops::{Deref, DerefMut};

use super::person::NewPerson;
use super::society::NewSociety;
use super::*;
use crate::fudge::Level;
use crate::world::{PersonId, SocietyId, Year};

pub struct Trial {
    campaign: Campaign,
    pub folder: tempfile::TempDir,
}

impl Trial {
    /// Rounds of ten years from 401, on seed 1.
    pub fn new() -> Self {
        Self::seeded(1)
    }

    pub fn seeded(seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let founding =
            Founding { title: "Trial".into(), calendar: Calendar::new(Year(401), 10, true), seed: Some(seed) };
        Self { campaign: Campaign::create(&folder.path().join("trial.annals"), founding).unwrap(), folder }
    }

    /// As after a restart.
    pub fn reopen(&mut self) {
        self.campaign = Campaign::open(self.campaign.path()).unwrap();
    }

    #[track_caller]
    pub fn run(&mut self, command: impl Into<Command>) -> Receipt {
        self.execute(command).unwrap()
    }

    /// The message of a command that must be refused.
    #[track_caller]
    pub fn refused(&mut self, command: impl Into<Command>) -> String {
        match self.execute(command) {
            Err(Error::Refused(refusal)) => refusal.to_string(),
            other => panic!("expected a refusal, got {other:?}"),
        }
    }

    pub fn society(&mut self, name: &str, player: Option<&str>, ratings: &[(&str, i32)]) -> SocietyId {
        let ratings = ratings.iter().map(|&(key, level)| (key.into(), Level::clamped(level))).collect();
        let new = NewSociety { player: player.map(Into::into), ratings, ..NewSociety::named(name) };
        self.run(society::Command::Add(new)).subject().unwrap().society().unwrap()
    }

    pub fn person(&mut self, name: &str, society: SocietyId) -> PersonId {
        let new = NewPerson { name: name.into(), society: Some(society), ..NewPerson::default() };
        self.run(person::Command::Add(new)).subject().unwrap().person().unwrap()
    }

    /// A value as the GM sees it in a round.
    pub fn value(&self, subject: impl Into<Subject>, key: &str, round: i32) -> i32 {
        let world = self.world_for(Audience::Gm, Some(Round(round))).unwrap();
        world.values(subject).unwrap().level(&key.into()).value()
    }
}

impl Deref for Trial {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

impl DerefMut for Trial {
    fn deref_mut(&mut self) -> &mut Campaign {
        &mut self.campaign
    }
}
