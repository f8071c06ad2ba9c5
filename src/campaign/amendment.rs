//! Noting what the GM has made of an event's consequences, and holding to it when the event changes.

use super::{Result, Tx};
use crate::store::Record;
use crate::world::*;

/// A row that an event caused.
struct Left {
    table: &'static str,
    row: i64,
    secrecy: Secrecy,
    /// What else was the GM's own about it.
    edit: Option<Amendment>,
}

impl Left {
    fn of<T: Record + Known>(fact: &T) -> Self {
        let secrecy = Secrecy { prepared: false, ..fact.secrecy().clone() };
        Self { table: T::TABLE, row: fact.id().number(), secrecy, edit: None }
    }

    fn apart(&self) -> Amendment {
        Amendment::Apart { table: self.table.into(), row: self.row, secrecy: self.secrecy.clone() }
    }

    fn has_own_audience(&self, event: &Event) -> bool {
        self.secrecy != Secrecy { prepared: false, ..event.secrecy.clone() } || event.amendments.contains(&self.apart())
    }
}

impl Tx<'_> {
    /// Changes who knows an event. Its consequences follow, but for those that have an audience of their own.
    pub fn set_secrecy(&mut self, event: &mut Event, secrecy: Secrecy) -> Result<()> {
        let mut apart = Vec::new();
        each_consequence!(T => { apart.extend(self.follow::<T>(event, &secrecy)?) });
        apart.extend(self.follow::<Society>(event, &secrecy)?);
        self.duels_follow(event, &secrecy)?;
        if event.secrecy != secrecy {
            event.amendments.retain(|amendment| !matches!(amendment, Amendment::Apart { .. }));
            event.amendments.extend(apart);
        }
        event.secrecy = secrecy;
        self.save(event)
    }

    /// Gives those that did not follow.
    fn follow<T: Record + Known>(&self, event: &Event, secrecy: &Secrecy) -> Result<Vec<Amendment>> {
        let mut apart = Vec::new();
        for mut fact in self.store.caused::<T>(event.id)? {
            let left = Left::of(&fact);
            if left.has_own_audience(event) {
                apart.push(left.apart());
                fact.secrecy_mut().prepared = secrecy.prepared;
            } else {
                fact.secrecy_mut().clone_from(secrecy);
            }
            self.store.update(&fact)?;
        }
        Ok(apart)
    }

    /// What to keep of an accepted event whose consequences are about to be taken back.
    pub(super) fn amendments(&self, event: &Event) -> Result<Vec<Amendment>> {
        let mut kept = event.amendments.clone();
        kept.retain(|amendment| !matches!(amendment, Amendment::Apart { .. } | Amendment::Mark { .. }));
        for change in &event.changes {
            let Some(left) = self.left_by(event, change)? else { continue };
            kept.retain(|amendment| !amendment.follows(change));
            if left.has_own_audience(event) {
                kept.push(Amendment::Audience { of: change.clone(), secrecy: left.secrecy });
            }
            kept.extend(left.edit);
        }
        if event.kind == EventKind::Duel {
            let marks = self.store.caused::<Trait>(event.id)?.into_iter().filter(|it| it.kind == TraitKind::Mark);
            kept.extend(marks.map(|it| Amendment::Mark { person: it.person, name: it.name, secrecy: it.secrecy }));
        }
        Ok(kept)
    }

    /// After its changes are carried out again, their new rows stand apart as the old ones did.
    pub(super) fn note_apart(&mut self, event: &mut Event) -> Result<()> {
        let mut apart = Vec::new();
        for change in event.changes.iter().filter(|change| event.own_audience(change).is_some()) {
            apart.extend(self.left_by(event, change)?.map(|left| left.apart()));
        }
        if apart.is_empty() {
            return Ok(());
        }
        event.amendments.extend(apart);
        self.save(event)
    }

    fn left_by(&self, event: &Event, change: &Change) -> Result<Option<Left>> {
        Ok(match *change {
            Change::Effect { subject, ref attribute, .. } => {
                let ours = headline(&*self.store.rules(event.round)?, event);
                self.first(event, |it: &Effect| it.subject == subject && it.attribute == *attribute)?.map(|it| {
                    let label = Amendment::Label { of: change.clone(), label: it.label.clone() };
                    Left { edit: (it.label != ours).then_some(label), ..Left::of(&it) }
                })
            }
            Change::Relation { .. } | Change::SetRelation { .. } => {
                self.first(event, |it: &Relation| Some(it.pair) == change.relations())?.as_ref().map(Left::of)
            }
            Change::Detail { subject, ref detail } => self
                .first(event, |it: &Fact| it.subject == subject && it.detail.same_kind(detail))?
                .as_ref()
                .map(Left::of),
            Change::Flag { kind, society, .. } => {
                self.first(event, |it: &Flag| (it.kind, it.society) == (kind, society))?.as_ref().map(Left::of)
            }
            Change::Begin { kind, society, other } => self
                .first(event, |it: &Treaty| (it.kind, it.society, it.other) == (kind, society, other))?
                .map(|it| Left { edit: terms(&it, change), ..Left::of(&it) }),
            Change::Split { .. } => self.first(event, |_: &Society| true)?.as_ref().map(Left::of),
            Change::End { .. } | Change::Death { .. } | Change::Discover { .. } => None,
        })
    }

    fn first<T: Record>(&self, event: &Event, fits: impl Fn(&T) -> bool) -> Result<Option<T>> {
        Ok(self.store.caused(event.id)?.into_iter().find(fits))
    }

    /// Gives a treaty that is begun again its name, and its end if the event that ended it still stands.
    pub(super) fn with_terms(&self, treaty: Treaty, event: &Event, change: &Change) -> Result<Option<Treaty>> {
        for amendment in event.amendments.iter().filter(|amendment| amendment.follows(change)) {
            if let Amendment::Terms { name, last_round, ended_by, .. } = amendment.clone() {
                let ending = ended_by.map(|id| self.store.find(id)).transpose()?.flatten();
                let stands = ended_by.is_none() || ending.is_some_and(|ending| ending.status == Status::Accepted);
                let (last_round, ended_by) = if stands { (last_round, ended_by) } else { (None, None) };
                return Ok(Some(Treaty { name, last_round, ended_by, ..treaty }));
            }
        }
        Ok(None)
    }
}

pub(super) fn own_label<'a>(event: &'a Event, change: &Change) -> Option<&'a str> {
    event.amendments.iter().filter(|amendment| amendment.follows(change)).find_map(|amendment| match amendment {
        Amendment::Label { label, .. } => Some(label.as_str()),
        _ => None,
    })
}

/// Puts the GM's list in place of an event's changes, and notes which of them the tables had no part in.
pub(super) fn edit_changes(event: &mut Event, changes: Vec<Change>) {
    let was_added = |old: &Change| event.amendments.iter().filter_map(Amendment::added).any(|it| it.is_like(old));
    let is_added = |(at, new): &(usize, &Change)| {
        let edited = event.changes.get(*at).filter(|_| changes.len() == event.changes.len());
        event.changes.iter().find(|old| old.is_like(new)).or(edited).is_none_or(was_added)
    };
    let added = changes.iter().enumerate().filter(is_added);
    let added: Vec<_> = added.map(|(_, change)| Amendment::Added { change: change.clone() }).collect();
    event.amendments.retain(|amendment| amendment.added().is_none());
    event.amendments.extend(added);
    event.changes = changes;
}

/// Brings back, after a new proposal, those of the earlier changes that the GM had added, and gives them.
pub(super) fn keep_added(event: &mut Event, earlier: &[Change]) -> Vec<Change> {
    let is_added = |old: &&Change| event.amendments.iter().filter_map(Amendment::added).any(|it| it.is_like(old));
    let lost: Vec<_> = earlier.iter().filter(is_added).filter(|old| !event.changes.contains(old)).cloned().collect();
    event.changes.retain(|proposed| !lost.iter().any(|own| own.is_like(proposed)));
    event.changes.extend(lost.iter().cloned());
    lost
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
