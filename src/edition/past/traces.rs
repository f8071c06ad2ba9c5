//! Who knows what an event left behind, and which reign in a society was the last.

use crate::edition::Edition;
use crate::store::{Record, Result};
use crate::world::*;

impl Edition<'_> {
    /// For each of an event's changes, the audience of the fact that it made, or will make again once it is accepted.
    pub fn audiences_of_changes(&self, event: &Event) -> Result<Vec<Option<Secrecy>>> {
        let audience = |change: &Change| match *change {
            _ if event.status != Status::Accepted => Ok(event.own_audience(change).cloned()),
            Change::Effect { subject, ref attribute, by, .. } => {
                self.trace(event, |it: &Effect| (it.subject, &it.attribute, it.by) == (subject, attribute, by))
            }
            Change::Relation { .. } | Change::SetRelation { .. } => {
                self.trace(event, |it: &Relation| Some(it.pair) == change.relations())
            }
            Change::Begin { kind, society, other } => {
                self.trace(event, |it: &Treaty| (it.kind, it.society, it.other) == (kind, society, other))
            }
            Change::Detail { subject, ref detail } => {
                self.trace(event, |it: &Fact| it.subject == subject && it.detail.same_kind(detail))
            }
            Change::Flag { kind, society, .. } => {
                self.trace(event, |it: &Flag| (it.kind, it.society) == (kind, society))
            }
            Change::Split { .. } => self.trace(event, |_: &Society| true),
            Change::End { kind, .. } => {
                let ended = self.filter(self.store.ended::<Treaty>(event.id)?)?;
                Ok(ended.into_iter().find(|it| it.kind == kind).map(|it| it.secrecy))
            }
            _ => Ok(None),
        };
        event.changes.iter().map(audience).collect()
    }

    fn trace<T: Record + Known>(&self, event: &Event, fits: impl Fn(&T) -> bool) -> Result<Option<Secrecy>> {
        Ok(self.filter(self.store.caused::<T>(event.id)?)?.into_iter().find(fits).map(|it| it.secrecy().clone()))
    }

    /// The reign that ended last in a society, if none has followed it. Only the GM is told.
    pub fn vacant_reign(&self, society: SocietyId) -> Result<Option<Office>> {
        if !self.is_gm() || !self.store.reigns_from(society, self.today() + 1)?.is_empty() {
            return Ok(None);
        }
        self.store.last_ended_reign(society)
    }
}
