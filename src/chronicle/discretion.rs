//! An event is worded from what its own audience knows, even for a reader who knows more.
//!
//! The GM may copy any wording into the event's prose, which all of that audience then reads.

use std::collections::HashMap;

use super::record::grouped;
use super::setting::Setting;
use crate::edition::History;
use crate::world::*;

/// Those who know of an event, or will when it comes out.
#[derive(Clone, Copy)]
pub struct Hearers<'a> {
    pub secrecy: &'a Secrecy,
    /// The event's.
    pub round: Round,
    pub today: Round,
}

impl Hearers<'_> {
    /// Whether every one of them knows a fact too.
    pub fn know(&self, fact: &Secrecy) -> bool {
        let event = self.secrecy;
        let comes_out = if event.circle == Circle::All { Some(self.round) } else { event.revealed };
        let is_within = match (&event.circle, &fact.circle) {
            (Circle::Gm, _) => true,
            (Circle::Players(few), Circle::Players(more)) => few.is_subset(more),
            _ => false,
        };
        (event.prepared || !fact.prepared)
            && (is_within || !fact.is_secret(self.today))
            && comes_out.is_none_or(|round| !fact.is_secret(round.max(self.round)))
    }
}

/// Something that an event left behind, and which may have a secrecy of its own.
#[derive(Clone, Copy)]
enum Trace<'a> {
    Effect(&'a Effect),
    Begun(&'a Treaty),
    Ended(&'a Treaty),
    Fact(&'a Fact),
    Flag(&'a Flag),
    Offshoot(&'a Society),
}

impl<'a> Trace<'a> {
    fn cause(self) -> Option<EventId> {
        match self {
            Self::Effect(Effect { cause, .. })
            | Self::Begun(Treaty { cause, .. })
            | Self::Ended(Treaty { ended_by: cause, .. })
            | Self::Fact(Fact { cause, .. })
            | Self::Flag(Flag { cause, .. })
            | Self::Offshoot(Society { cause, .. }) => *cause,
        }
    }

    /// Its secrecy, if it is what this change left.
    fn of(self, change: &Change) -> Option<&'a Secrecy> {
        match (self, change) {
            (Self::Effect(it), Change::Effect { subject, attribute, .. }) => {
                (it.subject == *subject && it.attribute == *attribute).then_some(&it.secrecy)
            }
            (Self::Begun(it), &Change::Begin { kind, society, other })
            | (Self::Ended(it), &Change::End { kind, society, other }) => {
                (it.kind == kind && it.involves(society) && it.partner(society) == other).then_some(&it.secrecy)
            }
            (Self::Fact(it), Change::Detail { detail, .. }) => (it.detail == *detail).then_some(&it.secrecy),
            (Self::Flag(it), Change::Flag { kind, .. }) => (it.kind == *kind).then_some(&it.secrecy),
            (Self::Offshoot(it), Change::Split { .. }) => Some(&it.secrecy),
            _ => None,
        }
    }
}

/// Takes from each event the changes that are more secret than it is.
pub fn withhold(history: &mut History) {
    let traces = (history.effects.iter().map(Trace::Effect))
        .chain(history.treaties.iter().flat_map(|it| [Trace::Begun(it), Trace::Ended(it)]))
        .chain(history.facts.iter().map(Trace::Fact))
        .chain(history.world.flags.iter().filter(|it| it.secrecy.is_secret(history.world.today)).map(Trace::Flag))
        .chain(history.societies.iter().map(Trace::Offshoot));
    let traces = grouped(traces.filter_map(|trace| Some((trace.cause()?, trace))));
    let societies = history.societies.iter().map(|it| (Subject::from(it.id), &it.secrecy));
    let subjects: HashMap<_, _> =
        societies.chain(history.persons.iter().map(|it| (it.id.into(), &it.secrecy))).collect();
    for event in &mut history.events {
        let hearers = Hearers { secrecy: &event.secrecy, round: event.round, today: history.world.today };
        let traces = traces.get(&event.id).map_or(&[][..], Vec::as_slice);
        event.changes.retain(|change| {
            let named = change.subjects().into_iter().filter_map(|subject| subjects.get(&subject).copied());
            traces.iter().filter_map(|trace| trace.of(change)).chain(named).all(|secrecy| hearers.know(secrecy))
        });
    }
}

/// A round's world as the audience of one event knows it.
pub struct Discreet<'w> {
    world: &'w World,
    secrecy: Secrecy,
}

impl<'w> Discreet<'w> {
    pub fn new(world: &'w World, event: &Event) -> Self {
        Self { world, secrecy: narrowed(world, event) }
    }

    /// The event without the changes that are more secret than it is.
    pub fn withheld(&self, event: &Event) -> Event {
        let world = self.world;
        let values = world.societies.iter().map(|it| &it.values).chain(world.persons.iter().map(|it| &it.values));
        let traces: Vec<Trace> = (values.flat_map(|it| it.effects.iter().chain(&it.coming)).map(Trace::Effect))
            .chain(world.treaties.iter().flat_map(|it| [Trace::Begun(it), Trace::Ended(it)]))
            .chain(world.flags.iter().map(Trace::Flag))
            .chain(world.societies.iter().map(|it| Trace::Offshoot(&it.record)))
            .filter(|trace| trace.cause() == Some(event.id))
            .collect();
        let is_known = |change: &&Change| {
            let amended = event.amendments.iter().filter_map(|amendment| match amendment {
                Amendment::Audience { of, secrecy } if of == *change => Some(secrecy),
                _ => None,
            });
            traces.iter().filter_map(|trace| trace.of(change)).chain(amended).all(|secrecy| self.admits(secrecy))
                && change.subjects().into_iter().all(|subject| self.has_heard_of(subject))
        };
        // A world does not say who knows a sheet's details, so they go unnamed unless they are the event itself.
        let is_doubtful =
            world.audience == Audience::Gm && event.status == Status::Accepted && event.kind != EventKind::Milestone;
        let vouched = |change: &Change| match change {
            &Change::Detail { subject, detail: Detail::Agency(_) } if is_doubtful => {
                Some(Change::Detail { subject, detail: Detail::Agency(String::new()) })
            }
            Change::Detail { .. } if is_doubtful && event.kind != EventKind::Happening => None,
            _ => Some(change.clone()),
        };
        Event { changes: event.changes.iter().filter(is_known).filter_map(vouched).collect(), ..event.clone() }
    }

    fn has_heard_of(&self, subject: Subject) -> bool {
        secrecy_of(self.world, subject).is_none_or(|secrecy| self.admits(secrecy))
    }

    fn known<'o>(&self, mut offices: Vec<&'o Office>) -> Vec<&'o Office> {
        offices.retain(|office| self.admits(&narrowed(self.world, *office)));
        offices
    }
}

/// A fact's secrecy with that of its subjects, which a world does not add in.
pub fn narrowed(world: &World, fact: &impl Known) -> Secrecy {
    let subjects = fact.subjects().into_iter().flatten().filter_map(|subject| secrecy_of(world, subject));
    subjects.fold(fact.secrecy().clone(), |all, one| all.narrowed(one))
}

fn secrecy_of(world: &World, subject: Subject) -> Option<&Secrecy> {
    match subject {
        Subject::Society(id) => world.society(id).map(|sheet| &sheet.record.secrecy),
        Subject::Person(id) => world.person(id).map(|sheet| &sheet.record.secrecy),
    }
}

impl Setting for Discreet<'_> {
    fn world(&self) -> &World {
        self.world
    }

    fn round(&self) -> Round {
        self.world.round
    }

    fn admits(&self, secrecy: &Secrecy) -> bool {
        let today = self.world.today;
        Hearers { secrecy: &self.secrecy, round: today, today }.know(secrecy)
    }

    fn name(&self, subject: Subject) -> &str {
        self.world.name(subject)
    }

    fn former_name(&self, subject: Subject) -> &str {
        self.world.former_name(subject)
    }

    fn agency(&self, _society: SocietyId) -> &str {
        ""
    }

    fn person(&self, id: PersonId) -> Option<&Person> {
        Setting::person(self.world, id)
    }

    fn home(&self, id: PersonId) -> Option<SocietyId> {
        Setting::home(self.world, id).filter(|home| self.has_heard_of((*home).into()))
    }

    fn offices(&self, id: PersonId) -> Vec<&Office> {
        self.known(Setting::offices(self.world, id))
    }

    fn reigns(&self, society: SocietyId) -> Vec<&Office> {
        self.known(Setting::reigns(self.world, society))
    }

    fn treaties(&self) -> Vec<&Treaty> {
        self.world.treaties.iter().filter(|treaty| self.admits(&treaty.secrecy)).collect()
    }

    fn event(&self, id: EventId) -> Option<&Event> {
        self.world.event(id).filter(|event| self.admits(&event.secrecy))
    }
}
