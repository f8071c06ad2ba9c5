//! Noting what the GM has made of an event's consequences before they are taken back, and finding it again.

use super::{Result, Tx};
use crate::store::Record;
use crate::world::*;

impl Tx<'_> {
    /// Of an accepted event.
    pub(super) fn amendments(&self, event: &Event) -> Result<Vec<Amendment>> {
        let mut found = Vec::new();
        for change in &event.changes {
            let secrecy = match *change {
                Change::Effect { subject, ref attribute, .. } => self
                    .left(event, |it: &Effect| it.subject == subject && it.attribute == *attribute)?
                    .map(|it| it.secrecy),
                Change::Relation { .. } | Change::SetRelation { .. } => {
                    self.left(event, |it: &Relation| Some(it.pair) == change.relations())?.map(|it| it.secrecy)
                }
                Change::Detail { subject, ref detail } => self
                    .left(event, |it: &Fact| it.subject == subject && it.detail.same_kind(detail))?
                    .map(|it| it.secrecy),
                Change::Flag { kind, society, .. } => {
                    self.left(event, |it: &Flag| (it.kind, it.society) == (kind, society))?.map(|it| it.secrecy)
                }
                Change::Begin { kind, society, other } => {
                    let treaty =
                        self.left(event, |it: &Treaty| (it.kind, it.society, it.other) == (kind, society, other))?;
                    found.extend(treaty.as_ref().and_then(|treaty| terms(treaty, change)));
                    treaty.map(|it| it.secrecy)
                }
                Change::Split { .. } => self.left(event, |_: &Society| true)?.map(|it| it.secrecy),
                Change::End { .. } | Change::Death { .. } | Change::Discover { .. } => None,
            };
            let own = secrecy.filter(|own| *own != event.secrecy);
            found.extend(own.map(|secrecy| Amendment::Audience { of: change.clone(), secrecy }));
        }
        if event.kind == EventKind::Duel {
            let marks = self.store.caused::<Trait>(event.id)?.into_iter().filter(|it| it.kind == TraitKind::Mark);
            found.extend(marks.map(|it| Amendment::Mark { person: it.person, name: it.name, secrecy: it.secrecy }));
        }
        Ok(found)
    }

    /// The first such fact that an event caused.
    fn left<T: Record>(&self, event: &Event, fits: impl Fn(&T) -> bool) -> Result<Option<T>> {
        Ok(self.store.caused(event.id)?.into_iter().find(fits))
    }

    /// Gives a treaty that is begun again its name, and its end if the event that ended it still stands.
    pub(super) fn with_terms(&self, treaty: Treaty, change: &Change, kept: &[Amendment]) -> Result<Option<Treaty>> {
        for amendment in kept {
            if let Amendment::Terms { of, name, last_round, ended_by } = amendment.clone()
                && of == *change
            {
                let ending = ended_by.map(|id| self.store.find(id)).transpose()?.flatten();
                let stands = ended_by.is_none() || ending.is_some_and(|ending| ending.status == Status::Accepted);
                let (last_round, ended_by) = if stands { (last_round, ended_by) } else { (None, None) };
                return Ok(Some(Treaty { name, last_round, ended_by, ..treaty }));
            }
        }
        Ok(None)
    }
}

/// Who is to know what a change of an event leaves behind.
pub(super) fn audience(event: &Event, change: &Change, kept: &[Amendment]) -> Secrecy {
    let own = kept.iter().find_map(|amendment| match amendment {
        Amendment::Audience { of, secrecy } if of.is_like(change) => Some(secrecy),
        _ => None,
    });
    Secrecy { prepared: event.secrecy.prepared, ..own.unwrap_or(&event.secrecy).clone() }
}

fn terms(treaty: &Treaty, change: &Change) -> Option<Amendment> {
    // An end that this very event made is made again by its own change.
    let by_another = treaty.ended_by != treaty.cause;
    let (last_round, ended_by) = (treaty.last_round.filter(|_| by_another), treaty.ended_by.filter(|_| by_another));
    let name = treaty.name.clone();
    (!name.is_empty() || last_round.is_some()).then(|| Amendment::Terms {
        of: change.clone(),
        name,
        last_round,
        ended_by,
    })
}
