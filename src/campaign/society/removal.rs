//! Taking a society, a person or an event out of the history, with nothing left that refers to it.
//! What it did to others stays done, and what was secret because of it stays secret.

use std::collections::BTreeSet;

use crate::campaign::{Result, Tx};
use crate::world::{
    Change, Claim, DatedDetail, Detail, Effect, Event, EventId, EventKind, Fact, Flag, Holding, Landmark, Milestone,
    Modifier, Office, PageId, Person, PersonId, Rating, Round, SocietyId, Source, Status, Subject, Thread, Topic,
    Treaty, World, each_kind, text,
};

/// What is being removed.
#[derive(Default)]
struct Gone {
    subjects: BTreeSet<Subject>,
    events: BTreeSet<EventId>,
}

impl Gone {
    fn is_named_in(&self, change: &Change) -> bool {
        change.subjects().iter().any(|subject| self.subjects.contains(subject))
            || matches!(change, Change::Discover { event, .. } if self.events.contains(event))
    }

    /// Clears an event's roll of every reference that lies outside its keys.
    fn scrub(&self, event: &mut Event) {
        let stays = |modifier: &Modifier| match modifier.source {
            Source::Ability(person) => !self.subjects.contains(&person.into()),
            Source::Ally(society) => !self.subjects.contains(&society.into()),
            Source::Duel(story) | Source::Scene(story) | Source::Aid(story) => !self.events.contains(&story),
            Source::Gm | Source::Rule | Source::Asset(_) => true,
        };
        let sum = event.verdict.as_mut().and_then(|verdict| verdict.sum.as_mut());
        if let Some(check) = event.check.as_mut().filter(|_| sum.is_none()) {
            check.modifiers.retain(stays);
        }
        // A roll that has been made keeps its numbers.
        let mut counted: Vec<_> = event.check.iter_mut().flat_map(|check| &mut check.modifiers).collect();
        if let Some(sum) = sum {
            sum.inputs.retain(|input| !self.subjects.contains(&input.subject));
            counted.extend(&mut sum.modifiers);
        }
        counted.into_iter().filter(|modifier| !stays(modifier)).for_each(|modifier| modifier.source = Source::Gm);
    }
}

impl Tx<'_> {
    /// Takes back what an event did, and deletes it.
    pub fn strike_out(&mut self, id: EventId) -> Result<()> {
        // The part that broke away could not go while the event named it.
        let mut event = self.store.edit(id, |event| event.target = None)?;
        let mut touched: Vec<Subject> = event.changes().flat_map(Change::subjects).collect();
        touched.sort();
        touched.dedup();
        self.retract_noting(&mut event, &touched)?;
        self.receipt.events.retain(|listed| listed.id != id);
        self.sweep(&Gone { events: [id].into(), ..Gone::default() }, self.store.events(event.round..=Round::LAST)?)
    }

    fn retract_noting(&mut self, event: &mut Event, touched: &[Subject]) -> Result<()> {
        match touched.split_first() {
            Some((&first, rest)) => self.retcon(first, event.round, |tx| tx.retract_noting(event, rest)),
            None => self.retract(event, Status::Void),
        }
    }

    pub(super) fn remove_society(&mut self, id: SocietyId, with_people: bool) -> Result<()> {
        let society = self.store.get(id)?;
        let name = self.name_of(id, self.today()?)?;
        let mut gone = Gone { subjects: [id.into()].into(), ..Gone::default() };
        let moves = self.store.all::<DatedDetail>()?;
        let moves: Vec<_> = moves.into_iter().filter(|fact| matches!(fact.detail, Detail::Home(_))).collect();
        for mut person in self.store.all::<Person>()? {
            let last_move = moves.iter().filter(|it| it.subject == person.id.into()).max_by_key(|it| it.first_round);
            if with_people && last_move.map_or(person.society == Some(id), |it| it.detail == Detail::Home(Some(id))) {
                gone.subjects.insert(person.id.into());
            } else if person.society == Some(id) {
                person.secrecy = person.secrecy.narrowed(&society.secrecy);
                self.store.update(&person)?;
            }
        }
        self.release_articles(&gone.subjects.iter().map(|it| (*it).into()).collect::<Vec<_>>())?;
        self.store.purge(moves.iter().filter(|it| it.detail == Detail::Home(Some(id))).map(|it| it.id))?;
        self.store.purge(self.store.involving::<Treaty>(id)?.iter().map(|treaty| treaty.id))?;
        self.store.purge(self.store.involving::<Flag>(id)?.iter().map(|flag| flag.id))?;
        self.store.purge(self.store.holdings_by(id)?.iter().map(|holding| holding.id))?;
        self.store.purge(self.store.through::<Holding>(id)?.iter().map(|it| it.id))?;
        self.store.purge(self.store.through::<Claim>(id)?.iter().map(|it| it.id))?;
        self.store.purge(self.store.through::<Landmark>(id)?.iter().map(|it| it.id))?;
        self.uproot_faiths(id)?;
        self.store.purge(society.cause.consequence)?;
        self.remove_subjects(gone)?;
        self.name(format!("remove {name}"));
        Ok(())
    }

    pub(super) fn remove_person(&mut self, id: PersonId) -> Result<()> {
        let name = self.name_of(id, self.today()?)?;
        self.release_articles(&[PageId::Person(id)])?;
        // Whoever they displaced has the office again.
        for office in self.store.of_person::<Office>(id)? {
            if let Some(mut accession) = self.milestone_among(office.cause, &[Milestone::Accession])? {
                self.retract(&mut accession, Status::Void)?;
            }
        }
        self.remove_subjects(Gone { subjects: [id.into()].into(), ..Gone::default() })?;
        self.name(format!("remove {name}"));
        Ok(())
    }

    fn remove_subjects(&mut self, mut gone: Gone) -> Result<()> {
        let mut kept = Vec::new();
        let (mut voided, mut written) = (0, 0);
        let world = self.world()?;
        for mut event in self.store.all::<Event>()? {
            let lost: Vec<_> = event.subjects().filter(|subject| gone.subjects.contains(subject)).collect();
            if !lost.is_empty()
                && !world.who_knows(&event).is_public(world.today)
                && self.has_ended_others(&event, &gone)?
            {
                // Without an event to keep it, the end of a life or a treaty would be known to all.
                event = Event {
                    title: world.headline(&event),
                    topic: Topic::Note,
                    check: None,
                    verdict: None,
                    project: None,
                    ..event
                };
            }
            if gone.events.contains(&event.id) || !lost.is_empty() && !outlasts(&event, &lost) {
                written += usize::from(!event.prose.is_empty());
                self.unlabel(&world, &event)?;
                gone.events.insert(event.id);
                continue;
            }
            if !lost.is_empty() {
                event.secrecy = world.who_knows_of(&event.secrecy, lost.iter().copied());
                if event.is_pending() && event.target.is_some_and(|target| lost.contains(&target.into())) {
                    event.status = Status::Void;
                    voided += 1;
                }
                self.store.update(&event)?;
            }
            kept.push(event);
        }
        for &subject in &gone.subjects {
            self.clear_sheet(&world, subject)?;
        }
        self.sweep(&gone, kept)?;
        self.store.purge(gone.subjects.iter().filter_map(|subject| subject.person()))?;
        self.store.purge(gone.subjects.iter().filter_map(|subject| subject.society()))?;
        self.receipt.events.clear();
        if voided > 0 {
            self.warn(format!("{} aimed at it had to be voided.", text::count(voided, "pending action")));
        }
        if written > 0 {
            self.warn(format!(
                "{} went with it. Undo brings everything back.",
                text::count(written, "written passage")
            ));
        }
        Ok(())
    }

    fn has_ended_others(&self, event: &Event, gone: &Gone) -> Result<bool> {
        each_kind!(T => {
            let stays = |fact: &T| !Fact::subjects(fact).iter().flatten().any(|subject| gone.subjects.contains(subject));
            if self.store.ended::<T>(event.id)?.iter().any(stays) {
                return Ok(true);
            }
        });
        Ok(false)
    }

    /// An effect's label names its cause, which those who did not know the cause must not read once that is gone.
    fn unlabel(&self, world: &World, event: &Event) -> Result<()> {
        if !world.who_knows(event).is_public(world.today) {
            for effect in self.store.caused::<Effect>(event.id)? {
                self.store.update(&Effect { label: String::new(), ..effect })?;
            }
        }
        Ok(())
    }

    fn clear_sheet(&self, world: &World, subject: Subject) -> Result<()> {
        self.store.purge(self.store.about::<DatedDetail>(subject)?.iter().map(|it| it.id))?;
        self.store.purge(self.store.about::<Rating>(subject)?.iter().map(|it| it.id))?;
        self.store.purge(self.store.about::<Effect>(subject)?.iter().map(|it| it.id))?;
        for thread in self.store.about::<Thread>(subject)? {
            self.store.update(&Thread { about: None, secrecy: world.who_knows(&thread), ..thread })?;
        }
        Ok(())
    }

    /// Scrubs the events that stay, and deletes those that go.
    fn sweep(&self, gone: &Gone, events: Vec<Event>) -> Result<()> {
        let mut changes = Vec::new();
        for event in events {
            changes.extend(event.consequences.iter().filter(|it| gone.is_named_in(&it.change)).map(|it| it.id));
            let mut scrubbed = event.clone();
            gone.scrub(&mut scrubbed);
            if scrubbed != event {
                self.store.update(&scrubbed)?;
            }
        }
        self.store.purge(changes)?;
        for &secret in &gone.events {
            // A cover story that has been told is a note like any other.
            self.store
                .purge(self.store.cover_of(secret)?.filter(|note| note.status == Status::Draft).map(|note| note.id))?;
        }
        Ok(self.store.purge(gone.events.iter().copied())?)
    }
}

/// Whether an event still means something without some of its subjects.
fn outlasts(event: &Event, lost: &[Subject]) -> bool {
    let actor_stays = event.actor().is_some_and(|actor| !lost.contains(&actor));
    match event.kind() {
        EventKind::Note => true,
        EventKind::Milestone => {
            actor_stays && matches!(event.milestone(), Some(Milestone::Birth | Milestone::Death | Milestone::Renaming))
        }
        EventKind::Juncture | EventKind::Drift | EventKind::Faith => false,

        _ => actor_stays,
    }
}
