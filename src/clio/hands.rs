//! Every pool of a few dice of one size, numbered, and the ways from one to another.

use std::collections::HashMap;

use super::{Face, Pool, Setup, Sides};

/// An index into [`Hands`]. The empty pool is 0.
pub(super) type Hand = usize;

#[derive(Default)]
pub(super) struct Hands {
    pub sides: Sides,
    pub index: HashMap<Pool, Hand>,
    /// By face − 1. A full hand has no further die, and leads to the empty one.
    pub with: Vec<Vec<Hand>>,
    /// Each face that shows, highest first, and the hand without one such die.
    pub singles: Vec<Vec<(Face, Hand)>>,
    /// By total − 1: how many dice each sum uses, and the hand without them.
    pub sums: Vec<Vec<Vec<(u8, Hand)>>>,
}

impl Hands {
    /// The most dice that make no more than so many different hands.
    pub fn dice_within(most_hands: usize, sides: Sides) -> u8 {
        let counts = (1..=usize::from(Setup::MOST_DICE)).scan(1, |count, dice| {
            *count = *count * (dice + usize::from(sides.get())) / dice;
            Some(*count)
        });
        counts.take_while(|count| *count <= most_hands).count() as u8
    }

    pub fn new(sides: Sides, most_dice: u8) -> Self {
        let mut pools = vec![Pool::EMPTY];
        let mut next = 0;
        while let Some(pool) = pools.get(next).copied().filter(|pool| pool.len() < most_dice) {
            pools.extend((1..=pool.lowest().unwrap_or(sides.get())).map(|face| pool.with(face)));
            next += 1;
        }
        let index: HashMap<Pool, Hand> = pools.iter().copied().zip(0..).collect();
        let hand = |pool: Pool| index.get(&pool).copied().unwrap_or(0);
        let faces = || 1..=sides.get();
        let sums = |pool: Pool, total| {
            pool.sums(total).into_iter().map(|sum| (sum.len(), hand(pool.rerolled(sum, Pool::EMPTY)))).collect()
        };
        Self {
            with: pools.iter().map(|pool| faces().map(|face| hand(pool.with(face))).collect()).collect(),
            singles: pools.iter().map(|pool| pool.distinct().map(|f| (f, hand(pool.without(f)))).collect()).collect(),
            sums: pools.iter().map(|&pool| faces().map(|total| sums(pool, total)).collect()).collect(),
            index,
            sides,
        }
    }

    pub fn count(&self) -> usize {
        self.with.len()
    }

    /// Each hand that so many dice can show, with its chance.
    pub fn rolls(&self, dice: u8) -> Vec<(Hand, f64)> {
        (0..dice).fold(vec![(0, 1.0)], |before, _| {
            let mut shares = vec![0.0; self.count()];
            for (hand, share) in before {
                self.with[hand].iter().for_each(|&next| shares[next] += share / f64::from(self.sides.get()));
            }
            shares.into_iter().enumerate().filter(|(_, share)| *share > 0.0).collect()
        })
    }
}
