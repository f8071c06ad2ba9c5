//! Faiths and movements, and their following in each society.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::ruleset::Preset;
use super::{Cause, Event, Id, Refusal, Round, Secrecy, SocietyId, World, reading, text};
use crate::fudge::{Ladder, Level, signed};
use crate::words::words;

pub type FaithId = Id<Faith>;

words! {
    /// Only two of one kind are rivals.
    #[derive(Default)]
    pub enum FaithKind {
        #[default]
        Faith = "faith", "Faith";
        Movement = "movement", "Movement";
    }
}

words! {
    /// What an event of a faith is about.
    pub enum FaithTurn {
        /// The changes found it, or bring back one that had died out.
        Founding = "founding", "Rise of a faith";
        /// From the society to the target, or with no target within the society.
        Spread = "spread", "Spread of a faith";
        Decline = "decline", "Decline of a faith";
        /// The event's faith is the parent.
        Schism = "schism", "Schism";
        /// It loses its last following.
        End = "end", "End of a faith";
    }
}

/// Whoever has not heard of it knows nothing that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Faith {
    pub id: FaithId,
    pub name: String,
    pub kind: FaithKind,
    /// The society in which it arose.
    pub cradle: Option<SocietyId>,
    /// The faith that it split from.
    pub parent: Option<FaithId>,
    pub first_round: Round,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Faith {
    /// How many a campaign may have.
    pub const MOST: usize = 2_000;

    /// "Faith, founded in Varn, 401–410".
    pub fn origin(&self, world: &World) -> String {
        let how = match self.parent {
            Some(parent) => format!("split from {}", text::running(world.faith_name(parent))),
            None if self.cause.is_some() => "founded".into(),
            None => "first known".into(),
        };
        let cradle = self.cradle.map(|id| format!(" in {}", text::running(world.name(id)))).unwrap_or_default();
        format!("{}, {how}{cradle}, {}", self.kind, world.calendar.years(self.first_round))
    }
}

/// How a following changes. A step is kept as a step, so that it moves a secret following and the one that the public
/// believes in alike, and so that it still fits when an earlier one is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sway {
    /// To a level, or to none.
    To(Option<Level>),
    /// At this level where there is none, and one step up where there is.
    Arrives(Level),
    /// None is the step below Miserable.
    By(i32),
}

impl Sway {
    pub fn after(self, before: Option<Level>) -> Option<Level> {
        match (self, before) {
            (Self::To(level), _) => level,
            (Self::Arrives(level), None) => Some(level),
            (Self::Arrives(_), _) => Self::By(1).after(before),
            (Self::By(steps), _) => {
                let value = before.map_or(Level::MIN.value() - 1, Level::value).saturating_add(steps);
                Level::new(value.min(Level::MAX.value()))
            }
        }
    }

    /// "following +1".
    pub fn describe(self) -> String {
        match self {
            Self::To(None) => "no following left".into(),
            Self::To(Some(level)) => format!("a {} following", level.word(Ladder::Level)),
            Self::Arrives(level) => format!("arrives, with a {} following", level.word(Ladder::Level)),
            Self::By(steps) => format!("following {}", signed(steps)),
        }
    }
}

/// One change in a faith's following in a society. Each reader has the level that those add up to which they know.
#[derive(Clone, Debug, PartialEq)]
pub struct Following {
    pub id: Id<Following>,
    pub faith: FaithId,
    pub society: SocietyId,
    pub sway: Sway,
    pub first_round: Round,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

/// A change in a following, with the levels between which it moved.
#[derive(Clone, Copy, Debug)]
pub struct FaithStep<'a> {
    pub fact: &'a Following,
    pub before: Option<Level>,
    pub after: Option<Level>,
}

/// Adds up some facts, given oldest first.
pub fn faith_steps<'a>(facts: impl IntoIterator<Item = &'a Following>) -> Vec<FaithStep<'a>> {
    let mut levels = HashMap::new();
    let step = |fact: &'a Following| {
        let level: &mut Option<Level> = levels.entry((fact.faith, fact.society)).or_default();
        let before = std::mem::replace(level, fact.sway.after(*level));
        FaithStep { fact, before, after: *level }
    };
    facts.into_iter().map(step).collect()
}

/// Those who follow one faith in one society.
#[derive(Clone, Debug, PartialEq)]
pub struct Followers<'a> {
    pub faith: &'a Faith,
    pub society: SocietyId,
    pub level: Level,
    /// The facts that the level comes from, oldest first.
    pub facts: Vec<&'a Following>,
}

impl Followers<'_> {
    pub fn word(&self) -> &'static str {
        self.level.word(Ladder::Level)
    }
}

/// A level in words, or "None".
pub fn following_word(level: Option<Level>) -> &'static str {
    level.map_or("None", |level| level.word(Ladder::Level))
}

impl World {
    pub fn faith(&self, id: FaithId) -> Option<&Faith> {
        self.faiths.iter().find(|faith| faith.id == id)
    }

    pub fn faith_name(&self, id: FaithId) -> &str {
        self.faith(id).map_or("a faith unknown", |faith| &faith.name)
    }

    /// For an event of a faith that has no title: "Spread of the Lamp".
    pub(super) fn headline_of_faith(&self, event: &Event) -> Option<String> {
        let words = match event.turn_of_faith().filter(|_| event.title.is_empty())? {
            FaithTurn::Founding => "Rise of",
            FaithTurn::Spread => "Spread of",
            FaithTurn::Decline => "Decline of",
            FaithTurn::Schism => "Schism in",
            FaithTurn::End => "End of",
        };
        Some(format!("{words} {}", text::running(&self.faith(event.faith?)?.name)))
    }

    /// By this round, those that have died out too.
    pub fn faiths_founded(&self) -> impl Iterator<Item = &Faith> + Clone {
        self.faiths.iter().filter(|faith| faith.first_round <= self.round)
    }

    /// Those in use that have something to work on: land to settle, or a faith to preach.
    pub fn presets_on_offer(&self) -> impl Iterator<Item = &Preset> + Clone {
        let has_land = self.land.is_some();
        let has_faith = self.faiths_founded().next().is_some();
        self.rules.presets_in_use().filter(move |it| (!it.settles || has_land) && (!it.converts || has_faith))
    }

    /// By its name, with or without its article and its accents.
    pub fn faith_called(&self, typed: &str) -> Option<&Faith> {
        let bare = |name: &str| {
            let key = text::fold(&text::name_key(name));
            key.strip_prefix("the ").unwrap_or(&key).to_owned()
        };
        let exact = self.faiths.iter().find(|faith| text::same_name(&faith.name, typed));
        exact.or_else(|| self.faiths.iter().find(|faith| bare(&faith.name) == bare(typed)))
    }

    pub fn find_faith(&self, typed: &str) -> Result<&Faith, Refusal> {
        self.faith_called(typed).ok_or_else(|| {
            reading::unknown("a faith in this campaign", typed, self.faiths.iter().map(|faith| faith.name.as_str()))
        })
    }

    /// Where a faith has its largest following, and so where a sect of it arises unless the GM says otherwise.
    pub fn stronghold_of(&self, faith: FaithId) -> Option<SocietyId> {
        self.followers().iter().find(|it| it.faith.id == faith).map(|it| it.society)
    }

    /// In the societies that have not fallen, the largest following first.
    pub fn followers(&self) -> Vec<Followers<'_>> {
        self.followers_among(&self.followings, |society| self.society(society).is_some_and(|it| !it.fallen))
    }

    /// The same, from some facts, oldest first, in the societies that `stand`.
    pub fn followers_among<'a>(
        &'a self,
        facts: impl IntoIterator<Item = &'a Following>,
        stands: impl Fn(SocietyId) -> bool,
    ) -> Vec<Followers<'a>> {
        let mut sums: BTreeMap<_, (Option<Level>, Vec<&Following>)> = BTreeMap::new();
        for FaithStep { fact, before, after } in faith_steps(facts) {
            let (level, facts) = sums.entry((fact.faith, fact.society)).or_default();
            if before.is_none() || matches!(fact.sway, Sway::To(_)) {
                facts.clear();
            }
            facts.push(fact);
            *level = after;
        }
        let found = sums.into_iter().filter(|((_, society), _)| stands(*society));
        let mut followers: Vec<_> = found
            .filter_map(|((faith, society), (level, facts))| {
                Some(Followers { level: level?, faith: self.faith(faith)?, society, facts })
            })
            .collect();
        followers.sort_by_cached_key(|it| (Reverse(it.level), text::fold(&it.faith.name), self.name(it.society)));
        followers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(sway: Sway, before: Option<i32>) -> Option<i32> {
        sway.after(before.map(Level::clamped)).map(Level::value)
    }

    #[test]
    fn a_following_runs_from_none_to_the_top_of_the_ladder() {
        assert_eq!(after(Sway::By(1), None), Some(-4));
        assert_eq!(after(Sway::By(-1), Some(-4)), None);
        assert_eq!(after(Sway::By(-1), None), None);
        assert_eq!(after(Sway::By(3), Some(3)), Some(4));
        assert_eq!(after(Sway::To(None), Some(3)), None);
    }

    #[test]
    fn an_arrival_where_there_are_followers_already_is_a_step() {
        let arrives = Sway::Arrives(Level::clamped(-2));
        assert_eq!([None, Some(-2), Some(2)].map(|before| after(arrives, before)), [Some(-2), Some(-1), Some(3)]);
    }
}
