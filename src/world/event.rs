//! Events: everything that happens in a round and can be told in the chronicle.

use super::{
    Amendment, Change, Check, EventId, Id, PersonId, Phase, Round, Secrecy, SocietyId, Subject, Verdict, Year,
};
use crate::words::{Words, words};

words! {
    pub enum EventKind {
        /// The topic is a preset's key.
        Action = "action", "Action";
        /// The topic is the kind of disaster.
        Disaster = "disaster", "Disaster";
        /// External if it has a target. The topic lists the keys of its causes, with spaces between.
        Juncture = "juncture", "Juncture";
        /// A non-player event. The topic is its key in the ruleset's table.
        Happening = "happening", "Event";
        /// A step of the slow drift.
        Drift = "drift", "Drift";
        /// A turn in a life or a society's course. The topic is a [`Milestone`]'s key.
        Milestone = "milestone", "Milestone";
        /// A passage that the GM wrote.
        Note = "note", "Note";
        Duel = "duel", "Duel";
        Scene = "scene", "Scene";
    }
}

words! {
    pub enum Milestone {
        Founding = "founding", "Founding";
        /// The new name is in the changes.
        Renaming = "renaming", "Renaming";
        /// The target broke away from the society.
        Split = "split", "Split";
        /// The society was taken into the target.
        Merger = "merger", "Merger";
        Fall = "fall", "Fall";
        Revival = "revival", "Revival";
        /// A treaty or war begun, as the changes say.
        Treaty = "treaty", "Treaty";
        /// A treaty or war ended, as the changes say.
        Peace = "peace", "Peace";
        Birth = "birth", "Birth";
        /// The person took the office that names this event as its cause.
        Accession = "accession", "Accession";
        /// The person left the office that names this event as its end.
        Abdication = "abdication", "Abdication";
        Death = "death", "Death";
    }
}

words! {
    pub enum Status {
        /// Put forward by the app, for the GM to reroll, edit or veto. No player sees it.
        Draft = "draft", "Draft";
        /// Waiting for its roll; or a duel or scene in play.
        Declared = "declared", "Declared";
        /// The dice have fallen, and the changes are a proposal.
        Rolled = "rolled", "Rolled";
        /// Part of history. Its changes have been carried out.
        Accepted = "accepted", "Accepted";
        /// Vetoed, dismissed or voided. No player sees it.
        Void = "void", "Void";
    }
}

words! {
    /// The GM's say in how the chronicle tells an event.
    #[derive(Default)]
    pub enum Prominence {
        #[default]
        Auto = "auto", "Automatic";
        Leading = "leading", "Leading";
        Elsewhere = "elsewhere", "Elsewhere";
        Omitted = "omitted", "Omitted";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: EventId,
    pub round: Round,
    /// The phase that it belongs to. For an action, the one in which it is declared.
    pub phase: Phase,
    /// The order of play within the round. Like an id, it is for sorting only.
    pub position: i32,
    /// The very year, if the GM gave one.
    pub year: Option<Year>,
    pub kind: EventKind,
    pub topic: String,
    /// Who acts or is struck. For a person's action, their society.
    pub society: Option<SocietyId>,
    pub person: Option<PersonId>,
    pub target: Option<SocietyId>,
    /// A few words, such as "Demand the salt toll". Empty unless somebody wrote them.
    pub title: String,
    /// The passage for the chronicle. Empty unless somebody wrote it.
    pub prose: String,
    /// What those who do not know this secret are told. It is a public fact.
    pub cover: String,
    /// Incidentals and reactions that the GM has taken up, a sentence each.
    pub incidentals: Vec<String>,
    pub status: Status,
    /// How much of the actor's allowance it takes. Each slot past the first gives +1.
    pub slots: u32,
    /// How often it has been rerolled.
    pub attempt: u32,
    /// None if there is nothing to roll, and in a player's Edition.
    pub check: Option<Check>,
    pub verdict: Option<Verdict>,
    pub changes: Vec<Change>,
    /// Empty in a player's Edition.
    pub amendments: Vec<Amendment>,
    pub prominence: Prominence,
    /// The place that the GM gave it in its chapter.
    pub told_at: Option<i32>,
    pub secrecy: Secrecy,
}

impl Event {
    /// A public draft with nothing in it yet.
    pub fn new(kind: EventKind, topic: &str, round: Round, phase: Phase) -> Self {
        Self {
            id: Id::NEW,
            round,
            phase,
            position: 0,
            year: None,
            kind,
            topic: topic.into(),
            society: None,
            person: None,
            target: None,
            title: String::new(),
            prose: String::new(),
            cover: String::new(),
            incidentals: Vec::new(),
            status: Status::Draft,
            slots: 0,
            attempt: 0,
            check: None,
            verdict: None,
            changes: Vec::new(),
            amendments: Vec::new(),
            prominence: Prominence::Auto,
            told_at: None,
            secrecy: Secrecy::PUBLIC,
        }
    }

    /// The person if there is one, otherwise the society.
    pub fn actor(&self) -> Option<Subject> {
        self.person.map(Subject::from).or(self.society.map(Subject::from))
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        [self.society.map(Subject::from), self.person.map(Subject::from), self.target.map(Subject::from)]
            .into_iter()
            .flatten()
    }

    /// "Varn → Sele", or "Varn", or nothing.
    pub fn parties<'a>(&self, name: impl Fn(Subject) -> &'a str) -> String {
        let parties = [self.actor(), self.target.map(Subject::from)].into_iter().flatten();
        parties.map(name).collect::<Vec<_>>().join(" → ")
    }

    /// Who knew what such a change had left behind when it was last taken back, if not just those who knew the event.
    pub fn own_audience(&self, change: &Change) -> Option<&Secrecy> {
        self.amendments.iter().find_map(|amendment| match amendment {
            Amendment::Audience { of, secrecy } if of.is_like(change) => Some(secrecy),
            _ => None,
        })
    }

    pub fn milestone(&self) -> Option<Milestone> {
        Milestone::from_word(&self.topic).filter(|_| self.kind == EventKind::Milestone)
    }

    /// Whether it still waits for the GM.
    pub fn is_pending(&self) -> bool {
        matches!(self.status, Status::Draft | Status::Declared | Status::Rolled)
    }

    /// The first round of its effects: the next one for an action, and its own for all else.
    pub fn effects_start(&self) -> Round {
        self.round + i32::from(self.kind == EventKind::Action)
    }
}
