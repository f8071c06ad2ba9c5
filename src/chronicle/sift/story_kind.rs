//! What an event is about, how it went, and how much it matters to a historian.

use crate::world::ruleset::{Conflict, Deed};
use crate::world::{Change, Event, EventKind, FaithTurn, Milestone, Ruleset, TreatyKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryKind {
    War,
    CivilWar,
    /// A raid or a blockade.
    Raid,
    /// Any other action.
    Deed,
    Disaster,
    Crisis,
    Revolution,
    Orientation,
    /// Any other non-player event.
    Happening,
    Drift,
    Milestone(Milestone),
    Faith(FaithTurn),
    Note,
    /// A duel or a scene.
    Tale,
}

impl StoryKind {
    pub fn of(rules: &Ruleset, event: &Event) -> Self {
        match event.kind() {
            EventKind::Action if event.is_contribution() => Self::Deed,
            EventKind::Action => match rules.preset_of(&event.topic).and_then(|preset| preset.conflict) {
                Some(Conflict::CivilWar) => Self::CivilWar,
                Some(Conflict::War) if event.target.is_some() => Self::War,
                Some(Conflict::Raid) if event.target.is_some() => Self::Raid,
                _ => Self::Deed,
            },
            EventKind::Happening => {
                match rules.non_player.events.iter().find(|row| row.key == event.topic.key()).map(|row| row.does) {
                    Some(Deed::War) if event.target.is_some() => Self::War,
                    Some(Deed::Raid) if event.target.is_some() => Self::Raid,
                    Some(Deed::CivilWar) => Self::CivilWar,
                    Some(Deed::Revolution) => Self::Revolution,
                    Some(Deed::Orientation) => Self::Orientation,
                    _ => Self::Happening,
                }
            }
            EventKind::Disaster => Self::Disaster,
            EventKind::Juncture => Self::Crisis,
            EventKind::Drift => Self::Drift,
            EventKind::Milestone => event.milestone().map_or(Self::Note, Self::Milestone),
            EventKind::Faith => event.turn_of_faith().map_or(Self::Note, Self::Faith),
            EventKind::Note => Self::Note,
            EventKind::Duel | EventKind::Scene => Self::Tale,
        }
    }

    /// The word that stands for it in the keys of templates.
    pub fn key(self, event: &Event) -> &str {
        match self {
            _ if event.supports.is_some() => "aid",
            _ if event.is_contribution() => "project",
            Self::War => "war",
            Self::CivilWar => "civil-war",
            Self::Raid if event.topic.key() != "block" => "raid",
            Self::Crisis => "crisis",
            Self::Faith(turn) => {
                ["faith.founding", "faith.spread", "faith.decline", "faith.schism", "faith.end"][turn as usize]
            }
            Self::Revolution => "revolution",
            _ => event.topic.key(),
        }
    }

    /// Whether it is something that befalls a society, and not something that it does.
    pub fn is_blow(self) -> bool {
        matches!(self, Self::CivilWar | Self::Disaster | Self::Crisis | Self::Revolution | Self::Happening)
    }

    /// Whether it is a blow that told. One that was weathered is no misfortune to set other things against.
    pub fn hurt(self, event: &Event) -> bool {
        match (self, Grade::of(event)) {
            (Self::CivilWar, grade) => grade < Some(Grade::Won),
            (_, Some(grade)) => self.is_blow() && grade <= Grade::Lost,
            (_, None) => self.is_blow() && event.topic.key() != "quiet",
        }
    }

    /// Roughly from 0 to 100.
    pub fn weight(self, event: &Event) -> i32 {
        let force = event.verdict.as_ref().map_or(0, |verdict| verdict.outcome.value().abs());
        let own = match self {
            Self::War if event.verdict.is_none() => 20,
            Self::War => 56 + force * 5,
            Self::CivilWar => 40 + force * 4,
            Self::Raid => 18 + force * 5,
            Self::Deed if event.project.is_some_and(|it| it.is_last()) => 34 + force * 7,
            Self::Deed if event.is_contribution() => 14,
            Self::Deed => 14 + force * 7,
            Self::Disaster => 20 + force * 10,
            Self::Crisis => 32 + force * 5,
            Self::Revolution => 38,
            Self::Orientation | Self::Happening => 12,
            Self::Drift => 2,
            Self::Faith(FaithTurn::Spread | FaithTurn::Decline) => 13,
            Self::Faith(_) => 42,
            Self::Milestone(Milestone::Fall | Milestone::Merger) => 90,
            Self::Milestone(Milestone::Split | Milestone::Founding | Milestone::Revival) => 70,
            Self::Milestone(Milestone::Treaty | Milestone::Peace | Milestone::Renaming) => 30,
            Self::Milestone(Milestone::Cession) => 36,
            Self::Milestone(Milestone::Joining | Milestone::Withdrawal) => 45,
            Self::Milestone(_) => 16,
            Self::Note => 20,
            Self::Tale => 60,
        };
        let lasting = event.changes().map(|change| match change {
            Change::Split { .. } => 35,
            Change::Land { claims: true, .. } => 20,
            Change::Begin { kind: TreatyKind::Alliance | TreatyKind::Vassalage, .. } => 15,
            Change::Begin { kind: TreatyKind::War, .. } | Change::End { kind: TreatyKind::War, .. } => 15,
            _ => 0,
        });
        let written = [(&event.prose, 30), (&event.title, 12)].map(|(text, worth)| worth * i32::from(!text.is_empty()));
        own + lasting.max().unwrap_or(0) + written.iter().sum::<i32>()
    }
}

/// How a roll went, without the game's words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Ruin,
    Lost,
    Short,
    Narrow,
    Won,
    Triumph,
}

impl Grade {
    /// None for aid and for an unfinished project, which settle nothing by themselves.
    pub fn of(event: &Event) -> Option<Self> {
        Self::of_roll(event).filter(|_| !event.is_contribution())
    }

    pub fn of_roll(event: &Event) -> Option<Self> {
        Some(match event.verdict.as_ref()?.outcome.value() {
            ..=-3 => Self::Ruin,
            -2 => Self::Lost,
            -1 => Self::Short,
            0 => Self::Narrow,
            1 | 2 => Self::Won,
            3.. => Self::Triumph,
        })
    }

    pub fn key(self) -> &'static str {
        ["ruin", "lost", "short", "narrow", "won", "triumph"][self as usize]
    }

    pub fn is_success(self) -> bool {
        self >= Self::Narrow
    }

    /// "won" or "lost".
    pub fn side(self) -> &'static str {
        if self.is_success() { Self::Won } else { Self::Lost }.key()
    }
}
