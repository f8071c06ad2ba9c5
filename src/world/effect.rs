//! Ratings, the improvements and regressions on top of them, and the values that they add up to.

use std::{borrow::Cow, collections::BTreeMap, fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{Cause, Id, Round, Secrecy, Subject};
use crate::fudge::Level;

/// An attribute's lasting, lower-case key, such as `wealth` or `religion.tolerance`. Renaming it keeps the key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AttrKey(Cow<'static, str>);

impl AttrKey {
    /// Force and Size are derived and never clamped, but effects can fall on them.
    pub const FORCE: Self = Self(Cow::Borrowed("force"));
    pub const SIZE: Self = Self(Cow::Borrowed("size"));

    pub fn new(key: impl Into<String>) -> Self {
        Self(Cow::Owned(key.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for AttrKey {
    fn from(key: &str) -> Self {
        Self::new(key)
    }
}

impl fmt::Display for AttrKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A level that was set outright. It supersedes earlier permanent steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub id: Id<Rating>,
    pub subject: Subject,
    pub attribute: AttrKey,
    pub first_round: Round,
    pub level: Level,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

/// How long an effect lasts. Zero rounds makes history but changes no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duration {
    Rounds(u32),
    Permanent,
}

impl Duration {
    pub fn last_round(self, first: Round) -> Option<Round> {
        match self {
            Self::Rounds(rounds) => Some(first + (rounds.min(Round::LAST.0 as u32) as i32 - 1)),
            Self::Permanent => None,
        }
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rounds(1) => f.write_str("1 round"),
            Self::Rounds(rounds) => write!(f, "{rounds} rounds"),
            Self::Permanent => f.write_str("permanent"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub id: Id<Effect>,
    pub subject: Subject,
    pub attribute: AttrKey,
    pub by: i32,
    pub first_round: Round,
    /// None when permanent.
    pub last_round: Option<Round>,
    /// The cause in a few words. Empty for an audience that does not know the causing event.
    pub label: String,
    /// The first rating that was set in this permanent step's first round after the step was made, or `Id::NEW`.
    /// That one and those after it supersede the step.
    pub under_rating: Id<Rating>,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Effect {
    /// Whether it counts in a round, given the rating that holds then.
    pub fn counts(&self, round: Round, rating: Option<&Rating>) -> bool {
        self.first_round <= round
            && match self.last_round {
                Some(last) => round <= last,
                None => rating.is_none_or(|rating| {
                    let is_under = self.under_rating != Id::NEW && self.under_rating <= rating.id;
                    rating.first_round < self.first_round || rating.first_round == self.first_round && !is_under
                }),
            }
    }
}

/// A subject's attributes in one round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub ratings: BTreeMap<AttrKey, Rating>,
    /// The sum of old permanent steps, which are not listed one by one so that a long campaign loads as fast as a short.
    pub old_steps: BTreeMap<AttrKey, i32>,
    /// The other effects that count in this round, oldest first.
    pub effects: Vec<Effect>,
    /// Effects that start next round.
    pub coming: Vec<Effect>,
}

impl Values {
    pub fn rating(&self, key: &AttrKey) -> Level {
        self.ratings.get(key).map_or(Level::FAIR, |rating| rating.level)
    }

    pub fn effects_on<'a>(&'a self, key: &'a AttrKey) -> impl Iterator<Item = &'a Effect> {
        self.effects.iter().filter(move |effect| effect.attribute == *key)
    }

    /// The rating and its permanent steps, not clamped: where the value returns to.
    pub fn lasting(&self, key: &AttrKey) -> i32 {
        let steps = self.effects_on(key).filter(|effect| effect.last_round.is_none()).map(|effect| effect.by);
        self.rating(key).value() + self.old_steps.get(key).unwrap_or(&0) + steps.sum::<i32>()
    }

    /// The rating and every effect, not clamped. For Force and Size, what the effects add.
    pub fn total(&self, key: &AttrKey) -> i32 {
        let timed = self.effects_on(key).filter(|effect| effect.last_round.is_some()).map(|effect| effect.by);
        self.lasting(key) + timed.sum::<i32>()
    }

    /// Who knows the secrets that a value rests on: its rating, and those of its effects that `counts`.
    pub fn secrecy_of(&self, key: &AttrKey, today: Round, counts: impl Fn(&Effect) -> bool) -> Secrecy {
        let effects = self.effects_on(key).filter(|effect| counts(effect)).map(|effect| &effect.secrecy);
        let all = self.ratings.get(key).map(|rating| &rating.secrecy).into_iter().chain(effects);
        all.filter(|secrecy| !secrecy.is_public(today)).fold(Secrecy::PUBLIC, |known, one| known.narrowed(one))
    }

    /// The value in play: the total, clamped once.
    pub fn level(&self, key: &AttrKey) -> Level {
        Level::clamped(self.total(key))
    }
}

/// One attribute's value in each of a run of rounds, from all its ratings, oldest first, and its effects.
pub fn levels(ratings: &[&Rating], effects: &[&Effect], rounds: RangeInclusive<Round>) -> Vec<Level> {
    /// What changes as a round starts.
    #[derive(Clone, Default)]
    struct Turn<'a> {
        rating: Option<&'a Rating>,
        lasting: i32,
        timed: i32,
    }
    let first = *rounds.start();
    let count = (rounds.end().0 + 1 - rounds.start().0).max(0);
    let mut turns = vec![Turn::default(); count as usize + 1];
    let at = |round: Round| (round.0 - first.0).clamp(0, count) as usize;
    ratings.iter().for_each(|rating| turns[at(rating.first_round)].rating = Some(rating));
    for effect in effects {
        let turn = &mut turns[at(effect.first_round)];
        match effect.last_round {
            None => turn.lasting += effect.by * i32::from(effect.counts(effect.first_round, turn.rating)),
            Some(last) => {
                turn.timed += effect.by;
                turns[at(last + 1)].timed -= effect.by;
            }
        }
    }
    let (mut lasting, mut timed) = (0, 0);
    let level = |turn: &Turn| {
        lasting = turn.rating.map_or(lasting, |rating| rating.level.value()) + turn.lasting;
        timed += turn.timed;
        Level::clamped(lasting + timed)
    };
    turns[..count as usize].iter().map(level).collect()
}
