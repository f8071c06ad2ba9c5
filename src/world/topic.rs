//! What sort of thing an event is, and within that sort, what it is about.

use super::FaithTurn;
use crate::words::{Words, words};

words! {
    pub enum EventKind {
        Action = "action", "Action";
        Disaster = "disaster", "Disaster";
        /// External if it has a target.
        Juncture = "juncture", "Juncture";
        /// A non-player event.
        Happening = "happening", "Event";
        /// A step of the slow drift.
        Drift = "drift", "Drift";
        /// A turn in a life or a society's course.
        Milestone = "milestone", "Milestone";
        /// A passage that the GM wrote.
        Note = "note", "Note";
        Duel = "duel", "Duel";
        Scene = "scene", "Scene";
        /// A turn in the course of a faith or movement.
        Faith = "faith", "Faith";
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
        /// Land passed to the society, from the target if there is one, or the society gave it up.
        Cession = "cession", "Cession";
        /// A treaty or war begun, as the changes say.
        Treaty = "treaty", "Treaty";
        /// A treaty or war ended, as the changes say.
        Peace = "peace", "Peace";
        /// The society joined a war against the target, as the changes say.
        Joining = "joining", "Joining a war";
        /// The society left a war that went on without it.
        Withdrawal = "withdrawal", "Leaving a war";
        Birth = "birth", "Birth";
        /// The person took the office that names this event as its cause.
        Accession = "accession", "Accession";
        /// The person left the office that names this event as its end.
        Abdication = "abdication", "Abdication";
        Death = "death", "Death";
    }
}

words! {
    pub enum JunctureCause {
        Suppression = "suppression", "Suppression";
        Scandal = "scandal", "A scandal";
        Consent = "consent", "Very low consent";
        Power = "power", "Very low power";
        Tolerance = "tolerance", "Very low tolerance";
        Depression = "depression", "A severe depression";
        Meddling = "meddling", "Severe meddling";
        Relations = "relations", "Ruinous relations";
    }
}

words! {
    pub enum Drift {
        /// Relations ease towards Fair.
        Relations = "relations", "Relations";
        /// A step up or down, by chance.
        Step = "step", "Step";
        /// An extreme rating wears down.
        Wear = "wear", "Wear";
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A preset's key.
    Action(String),
    /// Its key in the ruleset's table of disasters.
    Disaster(String),
    Juncture(Vec<JunctureCause>),
    /// Its key in the ruleset's table of non-player events.
    Happening(String),
    Drift(Drift),
    Milestone(Milestone),
    Faith(FaithTurn),
    Note,
    Duel,
    Scene,
}

impl Topic {
    /// From its kind and its [`Self::words`]. None if they do not fit.
    pub fn read(kind: EventKind, words: &str) -> Option<Self> {
        Some(match kind {
            EventKind::Action => Self::Action(words.into()),
            EventKind::Disaster => Self::Disaster(words.into()),
            EventKind::Juncture => Self::Juncture(words.split(' ').filter_map(JunctureCause::from_word).collect()),
            EventKind::Happening => Self::Happening(words.into()),
            EventKind::Drift => Self::Drift(Drift::from_word(words)?),
            EventKind::Milestone => Self::Milestone(Milestone::from_word(words)?),
            EventKind::Faith => Self::Faith(FaithTurn::from_word(words)?),
            EventKind::Note => Self::Note,
            EventKind::Duel => Self::Duel,
            EventKind::Scene => Self::Scene,
        })
    }

    pub fn kind(&self) -> EventKind {
        match self {
            Self::Action(_) => EventKind::Action,
            Self::Disaster(_) => EventKind::Disaster,
            Self::Juncture(_) => EventKind::Juncture,
            Self::Happening(_) => EventKind::Happening,
            Self::Drift(_) => EventKind::Drift,
            Self::Milestone(_) => EventKind::Milestone,
            Self::Faith(_) => EventKind::Faith,
            Self::Note => EventKind::Note,
            Self::Duel => EventKind::Duel,
            Self::Scene => EventKind::Scene,
        }
    }

    /// What templates and tables of wording know it by. For a juncture, that is its first cause.
    pub fn key(&self) -> &str {
        match self {
            Self::Action(key) | Self::Disaster(key) | Self::Happening(key) => key,
            Self::Juncture(causes) => causes.first().map_or("", |cause| cause.key()),
            Self::Drift(drift) => drift.key(),
            Self::Milestone(milestone) => milestone.key(),
            Self::Faith(turn) => turn.key(),
            Self::Note | Self::Duel | Self::Scene => "",
        }
    }

    /// As the file and JSON have it: the key, or all of a juncture's causes with spaces between.
    pub fn words(&self) -> String {
        match self {
            Self::Juncture(causes) => causes.iter().map(|cause| cause.key()).collect::<Vec<_>>().join(" "),
            _ => self.key().into(),
        }
    }

    pub fn preset(&self) -> Option<&str> {
        if let Self::Action(key) = self { Some(key) } else { None }
    }

    pub fn causes(&self) -> &[JunctureCause] {
        if let Self::Juncture(causes) = self { causes } else { &[] }
    }
}
