//! Projects: works of several rounds. Each round's work is an action of its own, and the project is read from those.

use super::{Event, EventId, Id, PlayerId, Round, Secrecy, SocietyId, Status, Subject, World};
use crate::fudge::signed;
use crate::words::words;

pub type ProjectId = Id<Project>;

/// The most rounds that a project can take.
pub const LONGEST_PROJECT: u32 = 100;

words! {
    pub enum ProjectStage {
        Working = "working", "Under way";
        /// No part follows this one until the project is resumed.
        Paused = "paused", "Paused";
        /// No work, but the word that the project ends here.
        GivenUp = "given-up", "Given up";
    }
}

/// An action's place in a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProjectPart {
    pub id: ProjectId,
    /// From 1.
    pub part: u32,
    pub of: u32,
    /// The totals of the earlier parts, added up. None in a player's Edition, where it would betray a hidden modifier.
    pub before: Option<i32>,
    pub stage: ProjectStage,
}

impl ProjectPart {
    /// Whether the sum is read on the result table with this part.
    pub fn is_last(self) -> bool {
        self.part >= self.of && self.stage != ProjectStage::GivenUp
    }

    /// The parts that are still to come after this one.
    pub fn left(self) -> u32 {
        self.of.saturating_sub(self.part)
    }
}

/// A project that is under way or paused, as of its latest part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    pub id: ProjectId,
    pub actor: Subject,
    /// The dead are in no later world, so their name comes with it.
    pub actor_name: String,
    /// For a person's project, their society.
    pub society: Option<SocietyId>,
    pub target: Option<SocietyId>,
    pub sender: Option<PlayerId>,
    /// Its title, or else its preset's label.
    pub title: String,
    /// The preset's key.
    pub preset: String,
    /// The number of the latest part, which may still wait for its roll.
    pub part: u32,
    pub of: u32,
    /// The totals so far, added up. A player is given the sum of the results that they know.
    pub sum: i32,
    pub paused: bool,
    /// Its actor has died or fallen, so no part follows until it is handed to another.
    pub stalled: bool,
    pub latest: EventId,
    pub latest_round: Round,
    /// Whether the latest part still waits for the GM.
    pub waits: bool,
    pub secrecy: Secrecy,
}

impl Project {
    /// From the parts that an audience knows, earliest first. None once it is finished or given up.
    pub fn of(parts: &[Event], world: &World) -> Option<Self> {
        let latest = parts.iter().rfind(|part| part.stands())?;
        let ProjectPart { id, part, of, stage, .. } = latest.project?;
        let is_over = stage == ProjectStage::GivenUp || part >= of && latest.status == Status::Accepted;
        let actor = latest.actor().filter(|_| !is_over)?;
        // The result of the last part is that of the whole.
        let whole = latest.worth().filter(|_| part >= of);
        let known = || whole.unwrap_or_else(|| parts.iter().filter(|it| it.stands()).filter_map(Event::worth).sum());
        Some(Self {
            id,
            actor,
            actor_name: world.name(actor).into(),
            society: latest.society,
            target: latest.target,
            sender: latest.sender,
            title: world.headline(latest),
            preset: latest.topic.key().into(),
            part,
            of,
            sum: latest.project_sum().unwrap_or_else(known),
            paused: stage == ProjectStage::Paused,
            stalled: !world.can_act(actor) && !latest.is_pending(),
            latest: latest.id,
            latest_round: latest.round,
            waits: latest.is_pending(),
            secrecy: world.who_knows(latest),
        })
    }

    /// "part 2 of 4, +3 so far", or "paused after part 2 of 4, +3 so far".
    pub fn progress(&self) -> String {
        let paused = match (self.paused, self.stalled) {
            (_, true) => "at a standstill after ",
            (true, _) => "paused after ",
            _ => "",
        };
        format!("{paused}part {} of {}, {} so far", self.part, self.of, signed(self.sum))
    }

    /// Whether it has parts to come, and none in this round yet.
    pub fn needs_part(&self, round: Round) -> bool {
        self.latest_round < round && self.part < self.of
    }
}

impl Event {
    pub fn is_giving_up(&self) -> bool {
        self.project.is_some_and(|project| project.stage == ProjectStage::GivenUp)
    }

    /// Whether its result goes into another's: it is aid, or a part of a project that is not the last.
    pub fn is_contribution(&self) -> bool {
        self.supports.is_some() || self.project.is_some_and(|project| !project.is_last())
    }

    /// What its roll adds to a project: the raw total, or the result that the GM chose.
    pub fn worth(&self) -> Option<i32> {
        let verdict = self.verdict.as_ref()?;
        Some(verdict.total().filter(|_| !verdict.overridden).unwrap_or(verdict.outcome.value()))
    }

    /// The whole sum of its roll, and at the end of a project what the earlier parts add to that.
    pub fn working(&self) -> Option<String> {
        let own = self.verdict.as_ref()?.working()?;
        let before = self.project.filter(|project| project.is_last()).and_then(|project| project.before);
        Some(before.map_or(own.clone(), |before| format!("{own}, and {} from the earlier parts", signed(before))))
    }

    /// The totals of its project so far, its own too once it is rolled. None in a player's Edition.
    pub fn project_sum(&self) -> Option<i32> {
        let project = self.project?;
        let before = project.before?;
        Some(match &self.verdict {
            _ if !self.stands() => before,
            // The GM's word on the last part is the result of the whole.
            Some(verdict) if verdict.overridden && project.is_last() => verdict.outcome.value(),
            _ => before + self.worth().unwrap_or(0),
        })
    }
}

impl World {
    /// Whether a society stands, or a person lives.
    pub fn can_act(&self, actor: Subject) -> bool {
        match actor {
            Subject::Society(id) => self.society(id).is_some_and(|society| !society.fallen),
            Subject::Person(id) => self.person(id).is_some_and(|person| person.alive),
        }
    }

    pub fn project(&self, id: ProjectId) -> Option<&Project> {
        self.projects.iter().find(|project| project.id == id)
    }

    pub fn projects_of(&self, actor: Subject) -> impl Iterator<Item = &Project> {
        self.projects.iter().filter(move |project| project.actor == actor)
    }
}
