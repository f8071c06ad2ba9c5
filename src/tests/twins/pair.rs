//! Two campaigns played side by side, from one seed.

use std::fs;

use super::script::{Dealer, Kind, Step};
use super::settings;
use super::twin::Twin;

/// How often a kind of step is filled in anew before it counts as impossible.
const TRIES: usize = 8;

pub struct Pair {
    pub seed: u64,
    pub twins: [Twin; 2],
    pub dealer: Dealer,
    /// Those that went through.
    pub steps: Vec<Step>,
    /// The twin that gets every secret, or None to toss for each.
    pub keeper: Option<usize>,
    /// How many of the twins run the steps.
    played: usize,
}

impl Pair {
    /// With the opening played.
    pub fn new(seed: u64) -> Self {
        let mut pair = Self::empty(seed);
        pair.play_section("opening");
        pair
    }

    /// For the tests that read one campaign: the first twin gets every secret, and the second is not played.
    pub fn alone(seed: u64) -> Self {
        let mut pair = Self { keeper: Some(0), played: 1, ..Self::empty(seed) };
        pair.play_section("opening");
        pair
    }

    fn empty(seed: u64) -> Self {
        let twins = [Twin::new(), Twin::new()];
        Self { seed, twins, dealer: Dealer::new(seed), steps: Vec::new(), keeper: None, played: 2 }
    }

    /// A new pair with some of this one's steps. Those that no longer go through are left out.
    pub fn replay(&self, steps: &[Step]) -> Self {
        let mut pair = Self { played: self.played, ..Self::empty(self.seed) };
        pair.dealer.pools.clone_from(&self.dealer.pools);
        for step in steps {
            let _ = pair.run(step);
        }
        pair
    }

    /// The wanted kinds of some sections, shuffled.
    pub fn deck(&mut self, sections: &[&str]) -> Vec<Kind> {
        let mut deck = self.dealer.kinds(sections);
        deck.retain(|kind| settings::wants(&kind.name));
        self.dealer.shuffle(&mut deck);
        deck
    }

    pub fn play_section(&mut self, section: &str) {
        let kinds = self.dealer.kinds(&[section]);
        self.play(&kinds);
    }

    /// Plays each kind once. One that cannot be played yet waits for the others, and must go through then.
    pub fn play(&mut self, kinds: &[Kind]) {
        for kind in self.play_those_ready(kinds) {
            if let Err(refusal) = self.play_one(&kind) {
                let is_excused = kind.name.ends_with('?') || settings::is_narrowed();
                assert!(is_excused, "seed {}: “{}” never goes through. {refusal}", self.seed, kind.name);
            }
        }
    }

    /// Gives those that could not be played.
    pub fn play_those_ready(&mut self, kinds: &[Kind]) -> Vec<Kind> {
        kinds.iter().filter(|kind| self.play_one(kind).is_err()).cloned().collect()
    }

    fn play_one(&mut self, kind: &Kind) -> Result<(), String> {
        let mut refusal = "No step makes what it needs.".to_owned();
        for _ in 0..TRIES {
            let keeper = self.keeper.unwrap_or_else(|| self.dealer.any_twin());
            let Some((step, pools)) = self.dealer.deal(kind, keeper) else { continue };
            match self.run(&step) {
                Ok(()) => {
                    self.dealer.pools = pools;
                    return Ok(());
                }
                Err(error) => refusal = error,
            }
        }
        Err(refusal)
    }

    /// A step that either twin refuses is taken back in both, since only the GM hears a refusal.
    fn run(&mut self, step: &Step) -> Result<(), String> {
        let before = self.twins.each_ref().map(|twin| fs::read(twin.file()));
        let outcome = step.lines.iter().try_for_each(|(runs, line)| {
            let mut twins = self.twins[..self.played].iter_mut().zip(runs).filter(|(_, runs)| **runs);
            twins.try_for_each(|(twin, _)| twin.run(line).map_err(|error| format!("{line}: {error}")))
        });
        if outcome.is_ok() {
            self.steps.push(step.clone());
        } else {
            for (twin, bytes) in self.twins.iter().zip(before) {
                bytes.into_iter().for_each(|bytes| fs::write(twin.file(), bytes).unwrap());
            }
        }
        outcome
    }

    /// Every word made so far for the pools whose names start so, in either twin.
    pub fn made(&self, prefix: &str) -> Vec<String> {
        let pools = self.dealer.pools.iter().flatten().filter(|(pool, _)| pool.starts_with(prefix));
        pools.flat_map(|(_, words)| words.clone()).collect()
    }

    /// Saves both campaigns, if a folder for them is named.
    pub fn keep(&self, name: &str) {
        let Some(folder) = settings::keep_in() else { return };
        for (twin, letter) in self.twins[..self.played].iter().zip(["a", "b"]) {
            fs::copy(twin.file(), folder.join(format!("{name}-{}{letter}.annals", self.seed))).unwrap();
        }
    }
}
