//! Sharing provinces out: how many each society is due, and which, so that each realm is in one piece.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::chance::{Chance, Seeded};
use crate::fudge::Level;
use crate::geography::{Layout, Region, distance, mean, pieces};
use crate::world::land::Ground;

/// How many times as much land goes with each step of Scope.
const STEP: f64 = 1.6;
/// How often the land is shared out afresh while some society gets less than its due.
const ATTEMPTS: i64 = 6;
/// One society in this many settles wherever it likes, and not beside another.
const LONERS: u32 = 8;

#[derive(Clone, Debug)]
pub struct Claimant {
    pub name: String,
    pub scope: Level,
}

impl Claimant {
    pub fn weight(&self) -> f64 {
        STEP.powi(self.scope.value())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Most have a neighbour.
    Together,
    /// Where each settles hardly depends on where others are.
    Apart,
}

#[derive(Clone)]
pub struct FreeLand<'a> {
    layout: &'a Layout,
    is_free: Vec<bool>,
    /// Another map is shared out in another way.
    salt: &'a str,
}

impl<'a> FreeLand<'a> {
    pub fn new(ground: &'a Ground) -> Self {
        let salt = ground.provinces.first().map_or("", |province| &province.name);
        Self { layout: &ground.layout, is_free: vec![true; ground.provinces.len()], salt }
    }

    pub fn count(&self) -> usize {
        self.is_free.iter().filter(|is_free| **is_free).count()
    }

    /// About `total` provinces in all, and at least one each while any is left. Each claimant's are in order.
    pub fn share(&mut self, claimants: &[&Claimant], total: usize, manner: Manner) -> Vec<Vec<Region>> {
        let weights: Vec<f64> = claimants.iter().map(|claimant| claimant.weight()).collect();
        let dues = dues(&weights, total, self.stretches().iter().map(Vec::len).max().unwrap_or(0));
        let mut best = (self.clone(), vec![Vec::new(); claimants.len()]);
        for attempt in 0..ATTEMPTS {
            let mut left = self.clone();
            let lands = left.settle_all(claimants, &dues, manner, attempt);
            if left.count() < best.0.count() {
                best = (left, lands);
            }
            if best.1.iter().map(Vec::len).eq(dues.iter().copied()) {
                break;
            }
        }
        *self = best.0;
        best.1
    }

    /// The largest go first. Once one has got less than its due, no smaller one gets more than that.
    fn settle_all(
        &mut self,
        claimants: &[&Claimant],
        dues: &[usize],
        manner: Manner,
        attempt: i64,
    ) -> Vec<Vec<Region>> {
        let mut order: Vec<usize> = (0..claimants.len()).collect();
        order.sort_by_key(|at| Reverse(claimants[*at].scope));
        let mut lands = vec![Vec::new(); claimants.len()];
        let mut most = usize::MAX;
        for peers in order.chunk_by(|a, b| claimants[*a].scope == claimants[*b].scope) {
            for &at in peers {
                let mut chance = Seeded::keyed(0, &format!("{} {}", self.salt, claimants[at].name), &[attempt]);
                lands[at] = self.settle(dues[at].min(most), manner, &mut chance);
            }
            most = peers.iter().map(|at| lands[*at].len()).min().unwrap_or(most);
        }
        lands
    }

    fn settle(&mut self, due: usize, manner: Manner, chance: &mut impl Chance) -> Vec<Region> {
        // A liking for each province, free or not, so that a choice changes only if what was chosen is taken.
        let likings: Vec<u32> = self.is_free.iter().map(|_| chance.below(u32::MAX)).collect();
        let stretches = self.stretches();
        let due = due.min(stretches.iter().map(Vec::len).max().unwrap_or(0));
        let roomy = stretches.iter().filter(|stretch| stretch.len() >= due);
        let Some(stretch) = roomy.max_by_key(|stretch| stretch.iter().map(|at| likings[*at]).max()) else {
            return Vec::new();
        };
        let wants_company = manner == Manner::Together && !chance.happens(1, LONERS);
        let has_company = |at: usize| self.around(Region(at)).any(|other| !self.is_free[other.0]);
        let home = stretch.iter().max_by_key(|at| (wants_company && has_company(**at), likings[**at]));
        self.grow(home.copied().map(Region).into_iter().collect(), due)
    }

    /// Takes the province nearest to the realm's middle again and again, and sooner one that it half surrounds.
    fn grow(&mut self, mut reach: BTreeSet<Region>, due: usize) -> Vec<Region> {
        let layout = self.layout;
        let mut own = BTreeSet::new();
        while own.len() < due {
            let middle = mean(own.iter().map(|region| layout.shape(*region).centre));
            let cost = |region: &Region| {
                let embrace = self.around(*region).filter(|it| own.contains(it)).count() as f32;
                let ways_out = self.around(*region).filter(|it| self.is_free[it.0]).count() as f32;
                distance(layout.shape(*region).centre, middle) * (4.0 + ways_out) / (4.0 + embrace)
            };
            let costed = reach.iter().map(|region| (cost(region), *region));
            let Some((_, next)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            reach.remove(&next);
            own.insert(next);
            self.is_free[next.0] = false;
            reach.extend(self.around(next).filter(|it| self.is_free[it.0]));
        }
        own.into_iter().collect()
    }

    fn around(&self, region: Region) -> impl Iterator<Item = Region> + use<'a> {
        self.layout.shape(region).neighbours.iter().copied()
    }

    /// The free provinces, by which hang together.
    fn stretches(&self) -> Vec<Vec<usize>> {
        pieces(self.is_free.len(), |at| self.is_free[at], |at| self.around(Region(at)).map(|region| region.0))
    }
}

/// One each, and then one at a time to whoever has least for their weight. It stops early when that one would outgrow
/// the `room` that there is in one piece, so that the others stay in proportion.
fn dues(weights: &[f64], total: usize, room: usize) -> Vec<usize> {
    let mut dues = vec![1; weights.len()];
    for _ in weights.len()..total {
        let plenty = |at: &usize| (dues[*at] as f64 + 0.5) / weights[*at];
        match (0..weights.len()).min_by(|a, b| plenty(a).total_cmp(&plenty(b))) {
            Some(at) if dues[at] < room => dues[at] += 1,
            _ => break,
        }
    }
    dues
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dues_follow_the_weights_as_far_as_there_is_room() {
        assert_eq!(dues(&[1.0, 1.6, 2.56], 52, 100), [10, 16, 26]);
        assert_eq!(dues(&[1.0, 2.0], 30, 8), [4, 8]);
        assert_eq!(dues(&[0.1, 10.0], 5, 100), [1, 4]);
        assert_eq!(dues(&[1.0, 1.0, 1.0], 2, 100), [1, 1, 1]);
    }
}
