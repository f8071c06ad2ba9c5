//! Dice of one size, and pools of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Illegal;
use crate::chance::Chance;

/// The number that a die shows, from 1.
pub type Face = u8;

/// The size of a duel's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Sides(u8);

impl Sides {
    pub const SIX: Self = Self(6);
    pub const USUAL: [Self; 6] = [Self(4), Self(6), Self(8), Self(10), Self(12), Self(20)];
    const MOST: u8 = 20;

    pub fn get(self) -> u8 {
        self.0
    }

    pub fn roll(self, dice: u8, chance: &mut (impl Chance + ?Sized)) -> Pool {
        (0..dice).fold(Pool::EMPTY, |pool, _| pool.with(chance.between(1, self.0.into()) as Face))
    }

    /// Real dice as typed: `3 5`, `3,5`, or just `35` where no face has two digits.
    pub fn read(self, text: &str, dice: u8) -> Result<Pool, Illegal> {
        let pool = if self.0 < 10 {
            let spaced: String = text.chars().flat_map(|c| [c, ' ']).collect();
            spaced.parse().map_err(|_| Illegal::NotDice(text.trim().to_owned()))?
        } else {
            text.parse()?
        };
        self.check(pool, dice).map(|()| pool)
    }

    /// Whether a roll of so many dice could have come up like this.
    pub(super) fn check(self, rolled: Pool, dice: u8) -> Result<(), Illegal> {
        match rolled.highest() {
            Some(face) if face > self.0 => Err(Illegal::NoSuchFace { face, sides: self }),
            _ if rolled.len() != dice => Err(Illegal::WrongCount { needed: dice, given: rolled.len() }),
            _ => Ok(()),
        }
    }
}

impl Default for Sides {
    fn default() -> Self {
        Self::SIX
    }
}

impl TryFrom<u8> for Sides {
    type Error = Illegal;

    fn try_from(sides: u8) -> Result<Self, Illegal> {
        (2..=Self::MOST).contains(&sides).then_some(Self(sides)).ok_or(Illegal::DieSize(sides.to_string()))
    }
}

impl From<Sides> for u8 {
    fn from(sides: Sides) -> Self {
        sides.0
    }
}

impl FromStr for Sides {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let sides: u8 =
            text.trim().trim_start_matches(['d', 'D']).parse().map_err(|_| Illegal::DieSize(text.into()))?;
        sides.try_into()
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}", self.0)
    }
}

/// Some dice, in no order. Written highest first: `6 4 4`.
///
/// A count for each face is packed into one number, since an estimate copies millions of pools.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pool {
    counts: u128,
    len: u8,
}

impl Pool {
    pub const EMPTY: Self = Self { counts: 0, len: 0 };
    /// A full pool that has been given all of Nemesis's.
    const MOST: u8 = 24;
    const BITS: u32 = 6;

    /// A single die, if a die can show that.
    pub fn one(face: Face) -> Option<Self> {
        Self::shift(face).map(|_| Self::EMPTY.with(face))
    }

    pub fn len(self) -> u8 {
        self.len
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    pub fn count(self, face: Face) -> u8 {
        Self::shift(face).map_or(0, |shift| (self.counts >> shift) as u8 & ((1 << Self::BITS) - 1))
    }

    pub fn highest(self) -> Option<Face> {
        self.counts.checked_ilog2().map(|bit| (bit / Self::BITS + 1) as Face)
    }

    pub fn lowest(self) -> Option<Face> {
        (!self.is_empty()).then(|| (self.counts.trailing_zeros() / Self::BITS + 1) as Face)
    }

    pub fn total(self) -> u16 {
        self.faces().map(u16::from).sum()
    }

    /// Every die, highest first.
    pub fn faces(self) -> impl Iterator<Item = Face> {
        let mut left = self;
        std::iter::from_fn(move || left.highest().inspect(|&face| left = left.without(face)))
    }

    /// Each face that shows, once, highest first.
    pub fn distinct(self) -> impl Iterator<Item = Face> {
        let mut last = None;
        self.faces().filter(move |&face| last.replace(face) != Some(face))
    }

    pub fn with(self, face: Face) -> Self {
        Self::shift(face).map_or(self, |shift| Self { counts: self.counts + (1 << shift), len: self.len + 1 })
    }

    /// The pool less one die of that face, if it has one.
    pub fn without(self, face: Face) -> Self {
        match Self::shift(face) {
            Some(shift) if self.count(face) > 0 => Self { counts: self.counts - (1 << shift), len: self.len - 1 },
            _ => self,
        }
    }

    pub fn holds(self, dice: Self) -> bool {
        dice.distinct().all(|face| self.count(face) >= dice.count(face))
    }

    /// The pool after these of its dice have come up anew.
    pub(super) fn rerolled(self, old: Self, new: Self) -> Self {
        new.faces().fold(old.faces().fold(self, Self::without), Self::with)
    }

    /// Every different choice of two or more dice that adds up to exactly `total`.
    pub fn sums(self, total: Face) -> Vec<Self> {
        fn extend(chosen: Pool, left: Pool, missing: Face, limit: Face, found: &mut Vec<Pool>) {
            if missing == 0 {
                return found.push(chosen);
            }
            for face in left.distinct().filter(|&face| face <= limit.min(missing)) {
                extend(chosen.with(face), left.without(face), missing - face, face, found);
            }
        }
        let mut found = Vec::new();
        if total > 1 {
            extend(Self::EMPTY, self, total, total - 1, &mut found);
        }
        found
    }

    /// `2 + 2`, for dice that are added up.
    pub fn joined(self, between: &str) -> String {
        self.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(between)
    }

    fn shift(face: Face) -> Option<u32> {
        (1..=Sides::MOST).contains(&face).then(|| u32::from(face - 1) * Self::BITS)
    }
}

impl FromStr for Pool {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '+')).filter(|w| !w.is_empty());
        words.try_fold(Self::EMPTY, |pool, word| match word.parse() {
            Ok(face @ 1..=Sides::MOST) if pool.len < Self::MOST => Ok(pool.with(face)),
            _ => Err(Illegal::NotDice(text.trim().to_owned())),
        })
    }
}

impl TryFrom<String> for Pool {
    type Error = Illegal;

    fn try_from(text: String) -> Result<Self, Illegal> {
        text.parse()
    }
}

impl From<Pool> for String {
    fn from(pool: Pool) -> Self {
        pool.joined(" ")
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.joined(" "))
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
