//! One change of one event, with what the GM has made of it. It is a row of its own, so that it outlasts a reroll or a
//! reopening, and so that each fact can point at the change that made it.

use serde::{Deserialize, Serialize};

use super::{Cause, Change, DatedDetail, Detail, Duration, Event, EventId, Id, Round, Secrecy, Sway};

#[derive(Clone, Debug, PartialEq)]
pub struct Consequence {
    pub id: Id<Consequence>,
    pub event: EventId,
    /// Its place among the event's changes. None once a new result has dropped it: it is then kept for the sake of the
    /// GM's edits, in case a later result brings it back.
    pub position: Option<u32>,
    pub change: Change,
    /// What the rules proposed, if the GM has made something else of it. If it is struck out, this equals `change`.
    /// Like `edits`, it is rare, and boxed for the sake of a long history's memory.
    pub proposed: Option<Box<Change>>,
    /// The GM added it, so it stays whatever the result.
    pub added: bool,
    /// Who knows it, if not simply those who know the event.
    pub secrecy: Option<Secrecy>,
    pub edits: Option<Box<Edits>>,
}

/// What had become of a change's fact when it was last taken back, to be put back when it is made again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    /// An effect's label, a treaty's name or a thread's text, if the GM wrote it.
    pub words: Option<String>,
    /// What a war is fought over.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub grounds: String,
    pub last_round: Option<Round>,
    /// The last round that a treaty was to have had, if an event cut it short.
    pub term: Option<Round>,
    pub ended_by: Cause,
}

impl Consequence {
    /// One that the GM adds by hand.
    pub fn added(change: Change) -> Self {
        Self { added: true, ..change.into() }
    }

    /// As the rules proposed it.
    pub fn original(&self) -> &Change {
        self.proposed.as_deref().unwrap_or(&self.change)
    }

    /// As the GM has edited it.
    pub fn edited(self, change: Change) -> Self {
        let proposed = Some(self.original().clone()).filter(|original| !self.added && *original != change);
        Self { change, proposed: proposed.map(Box::new), ..self }
    }

    pub fn struck_out(self) -> Self {
        let original = self.original().clone();
        Self { position: None, change: original.clone(), proposed: Some(original.into()), ..self }
    }

    /// For a new result that proposes a change like this one, with those of the GM's edits that still apply.
    /// None if it stays struck out.
    pub fn renewed(&self, new: Change) -> Option<Self> {
        let plain = Self { change: new.clone(), proposed: None, ..self.clone() };
        let Some(old) = self.proposed.as_deref().filter(|old| old.is_like(&new) && leaning(old) == leaning(&new))
        else {
            return Some(plain);
        };
        let change = match (old, self.change.clone(), new) {
            (old, own, _) if *old == own => return None,
            (
                &Change::Effect { by: old_by, duration: old_duration, may_last: was_offered, .. },
                Change::Effect { subject, attribute, by: own_by, duration: own_duration, .. },
                Change::Effect { by, duration, may_last, .. },
            ) => {
                let is_withdrawn = own_duration == Duration::Permanent && was_offered && !may_last;
                let by = if own_by == old_by { by } else { own_by };
                let duration = if own_duration == old_duration || is_withdrawn { duration } else { own_duration };
                Change::Effect { subject, attribute, by, duration, may_last }
            }
            (old, _, new) if old.provinces().len() != new.provinces().len() => new,
            (_, own, _) => own,
        };
        Some(plain.edited(change))
    }

    /// Sets a detail in a secret's place, for those who know both the secret and the event.
    pub fn in_secret(detail: Detail, secret: &DatedDetail, event: &Event) -> Self {
        let secrecy = Some(Secrecy { prepared: false, ..secret.secrecy.narrowed(&event.secrecy) });
        Self { secrecy, ..Change::Detail { subject: secret.subject, detail }.into() }
    }

    /// The secrecy of every fact that points at it. It is prepared for as long as its event is.
    pub fn secrecy_in(&self, event: &Event) -> Secrecy {
        Secrecy { prepared: event.secrecy.prepared, ..self.secrecy.as_ref().unwrap_or(&event.secrecy).clone() }
    }

    pub fn cause(&self) -> Cause {
        Cause { event: Some(self.event), consequence: Some(self.id) }
    }
}

/// Whether a change is for the better or for the worse, since an edit of a gain says nothing of a loss.
fn leaning(change: &Change) -> i32 {
    match change {
        Change::Effect { by, .. } | Change::Relation { by, .. } | Change::Following { sway: Sway::By(by), .. } => {
            by.signum()
        }
        Change::Following { sway: Sway::Arrives(_), .. } => 1,
        _ => 0,
    }
}

/// As the rules propose it, and not stored yet.
impl From<Change> for Consequence {
    fn from(change: Change) -> Self {
        Self {
            id: Id::NEW,
            event: Id::NEW,
            position: Some(0),
            change,
            proposed: None,
            added: false,
            secrecy: None,
            edits: None,
        }
    }
}
