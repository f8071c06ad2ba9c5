//! An event's place in a chapter: the storyline that it belongs to, and the length at which it is told.

use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::wars::fallen_in;
use crate::world::{Event, Milestone, Pair, Round, SocietyId};

/// A run of events that are told together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storyline {
    /// The societies that begin in this round.
    Foundings,
    /// All that passed between two societies who had a war or a crisis, or made and broke a treaty.
    Quarrel(Pair),
    Society(SocietyId),
    /// The end of a followed ruler's reign, told after everything that the ruler had a hand in.
    Passing(SocietyId),
    /// The secrets of an earlier round that came out in this one.
    Revealed(Round),
    World,
}

impl Storyline {
    pub fn societies(self) -> Vec<SocietyId> {
        match self {
            Self::Quarrel(pair) => pair.both().into(),
            Self::Society(id) | Self::Passing(id) => vec![id],
            Self::Foundings | Self::Revealed(_) | Self::World => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Full,
    /// In its storyline's passage, but in passing.
    Brief,
    Elsewhere,
    /// A death, or the accession that followed it.
    Obituary,
    Omitted,
}

#[derive(Clone, Copy)]
pub struct Slot<'r> {
    pub event: &'r Event,
    pub story: StoryKind,
    pub weight: i32,
    pub storyline: Storyline,
    pub tier: Tier,
}

impl Slot<'_> {
    pub fn leads(&self) -> bool {
        self.tier <= Tier::Brief
    }

    pub fn is_death(&self) -> bool {
        self.story == StoryKind::Milestone(Milestone::Death)
    }

    pub fn is_fall(&self) -> bool {
        self.fallen().is_some()
    }

    /// The society that it puts an end to.
    pub fn fallen(&self) -> Option<SocietyId> {
        let is_fall = matches!(self.story, StoryKind::Milestone(Milestone::Fall | Milestone::Merger));
        self.event.society.filter(|_| is_fall).or_else(|| fallen_in(self.event))
    }

    /// Matters of one theme stand together under "Elsewhere", and may share a sentence.
    pub fn theme(&self) -> u8 {
        match self.story {
            _ if matches!(self.storyline, Storyline::Quarrel(_)) => 0,
            StoryKind::War | StoryKind::Raid => 1,
            StoryKind::CivilWar | StoryKind::Revolution | StoryKind::Crisis | StoryKind::Milestone(_) => 2,
            StoryKind::Disaster | StoryKind::Happening => 3,
            StoryKind::Deed | StoryKind::Note | StoryKind::Tale => 4,
            StoryKind::Orientation | StoryKind::Drift => 5,
            StoryKind::Faith(_) => 6,
        }
    }

    /// Whether it is another society's doing, told in the passage of the one that it was done to.
    pub fn is_foreign(&self) -> bool {
        matches!((self.storyline, self.event.society), (Storyline::Society(own), Some(actor)) if own != actor)
    }

    /// "won" or "lost", for the society whose storyline it is in. What others did is neither its luck nor its fault.
    pub fn side(&self) -> Option<&'static str> {
        match self.story {
            _ if self.is_foreign() || !matches!(self.storyline, Storyline::Society(_)) => None,
            story if story.is_blow() => story.hurt(self.event).then_some("lost"),
            _ => Grade::of(self.event).map(Grade::side),
        }
    }

    /// Its society, if it concerns that one alone.
    pub fn seat(&self) -> Option<SocietyId> {
        self.event.society.filter(|_| match self.story {
            StoryKind::Milestone(turn) => turn == Milestone::Accession,
            StoryKind::Faith(_) => false,
            _ => self.event.target.is_none() && self.event.person.is_none(),
        })
    }

    /// Whether anybody has put words of their own to it.
    pub fn is_worded(&self) -> bool {
        !(self.event.prose.trim().is_empty() && self.event.title.is_empty() && self.event.incidentals.is_empty())
    }
}
