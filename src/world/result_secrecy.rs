//! An action and its result can each be secret without the other.

use serde::{Deserialize, Serialize};

use super::{Change, Event, Secrecy, Status, Subject};

/// Who knows how an event came out, where those are not simply all who know the event. They know its changes. Its dice,
/// its result and its passage are for those who know both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultSecrecy(pub Secrecy);

impl Event {
    /// Who knows a change that the GM has said nothing about. None if that is whoever knows the event.
    pub fn secrecy_for(&self, change: &Change) -> Option<Secrecy> {
        let ResultSecrecy(result) = self.result_secrecy.as_ref()?;
        let of_action = Secrecy { prepared: false, ..self.secrecy.clone() };
        let own = if self.points_to_actor(change) { result.narrowed(&of_action) } else { result.clone() };
        Some(own).filter(|own| *own != of_action)
    }

    /// Whether a change would tell who was behind a secret: it ties the actor to another, or is its gain beside their loss.
    fn points_to_actor(&self, change: &Change) -> bool {
        let is_own = |subject: &Subject| [self.actor(), self.society.map(Subject::from)].contains(&Some(*subject));
        let hits_another = |other: &Change| matches!(other, Change::Effect { subject, .. } if !is_own(subject));
        match change {
            Change::Effect { subject, .. } => is_own(subject) && self.changes().any(hits_another),
            Change::Discover { .. } | Change::Thread { .. } => true,
            _ => self.target.is_some() && change.subjects().iter().any(is_own),
        }
    }

    /// Whether this is all that somebody has of it: that it was attempted.
    pub fn hides_result(&self) -> bool {
        self.status == Status::Accepted && self.result_secrecy.is_some() && self.verdict.is_none()
    }

    /// As those know it who know only that it was attempted.
    pub fn as_attempt(&self) -> Self {
        Self { verdict: None, prose: String::new(), incidentals: Vec::new(), consequences: Vec::new(), ..self.clone() }
    }
}
