//! The next random number: seeded in play, scripted in tests.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub trait Chance {
    /// One of `0..sides`, each equally likely. `sides` is at least 1.
    fn below(&mut self, sides: u32) -> u32;

    /// From `low` to `high`, both included.
    fn between(&mut self, low: u32, high: u32) -> u32 {
        if high <= low { low } else { low + self.below(high - low + 1) }
    }

    /// True `ways` times in `of`.
    fn happens(&mut self, ways: u32, of: u32) -> bool {
        of > 0 && self.below(of) < ways
    }

    /// An index, as likely as its weight. None when all weights are zero.
    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let total = weights.iter().fold(0u32, |sum, weight| sum.saturating_add(*weight));
        let mut left = (total > 0).then(|| self.below(total))?;
        weights.iter().position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
    }
}

pub fn pick<'a, T>(chance: &mut (impl Chance + ?Sized), items: &'a [T]) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[chance.below(items.len() as u32) as usize])
}

pub fn shuffle<T>(chance: &mut (impl Chance + ?Sized), items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, chance.below(last as u32 + 1) as usize);
    }
}

/// ChaCha8 with our own range reduction, so that no upgrade of `rand` changes a campaign's dice.
#[derive(Debug)]
pub struct Seeded(ChaCha8Rng);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self::keyed(seed, "", &[])
    }

    /// A stream of its own for each purpose and key (round, subject, attempt), so that one roll never shifts another.
    pub fn keyed(seed: u64, purpose: &str, key: &[i64]) -> Self {
        let numbers: Vec<u8> = key.iter().flat_map(|part| part.to_le_bytes()).collect();
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        bytes[8..16].copy_from_slice(&fingerprint(purpose.as_bytes()).to_le_bytes());
        bytes[16..24].copy_from_slice(&fingerprint(&numbers).to_le_bytes());
        Self(ChaCha8Rng::from_seed(bytes))
    }

    /// A stream that depends on a text alone: wording and default arms, which must not betray ids or counts.
    pub fn of_text(text: &str) -> Self {
        Self::keyed(0, text, &[])
    }
}

impl Chance for Seeded {
    fn below(&mut self, sides: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32
    }
}

/// A seed for a new campaign, small enough to survive any JSON reader.
pub fn fresh_seed() -> u64 {
    u64::from(rand::rng().next_u32())
}

/// FNV-1a: unlike the standard hasher, the same in every build.
fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Gives the numbers that a test lists, then zeros.
#[cfg(test)]
#[derive(Clone, Debug, Default)]
pub struct Scripted(std::collections::VecDeque<u32>);

#[cfg(test)]
impl Scripted {
    pub fn new(numbers: impl IntoIterator<Item = u32>) -> Self {
        Self(numbers.into_iter().collect())
    }
}

#[cfg(test)]
impl Chance for Scripted {
    fn below(&mut self, sides: u32) -> u32 {
        let next = self.0.pop_front().unwrap_or(0);
        assert!(next < sides, "the script gives {next} where a number below {sides} is needed");
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_share_out_the_range() {
        let picks: Vec<_> = (0..5).map(|n| Scripted::new([n]).weighted(&[2, 0, 3])).collect();
        assert_eq!(picks, [Some(0), Some(0), Some(2), Some(2), Some(2)]);
        assert_eq!(Scripted::default().weighted(&[0, 0]), None);
    }

    #[test]
    fn a_stream_follows_from_its_key_alone() {
        let draw = |seed, purpose, key: &[i64]| Seeded::keyed(seed, purpose, key).below(u32::MAX);
        let first = draw(7, "roll", &[1, 2]);
        assert_eq!(first, draw(7, "roll", &[1, 2]));
        for other in [draw(8, "roll", &[1, 2]), draw(7, "drift", &[1, 2]), draw(7, "roll", &[2, 1])] {
            assert_ne!(first, other);
        }
    }
}
