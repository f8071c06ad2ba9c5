//! Taking a society, a person or an event out of the history, with nothing left that refers to it.
//! What it did to others stays done, and what was secret because of it stays secret.

use std::collections::BTreeSet;

use crate::campaign::{Result, Tx};
use crate::world::*;

/// What is being removed.
#[derive(Default)]
struct Gone {
    subjects: BTreeSet<Subject>,
    events: BTreeSet<EventId>,
}

impl Gone {
    /// Clears an event of every reference that lies outside its keys.
    fn scrub(&self, event: &mut Event) {
        let stays = |modifier: &Modifier| match modifier.source {
            Source::Ability(person) => !self.subjects.contains(&person.into()),
            Source::Ally(society) => !self.subjects.contains(&society.into()),
            Source::Duel(story) | Source::Scene(story) => !self.events.contains(&story),
            Source::Gm | Source::Rule => true,
        };
        event.changes.retain(|change| {
            !change.subjects().iter().any(|subject| self.subjects.contains(subject))
                && !matches!(change, Change::Discover { event, .. } if self.events.contains(event))
        });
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
        let mut touched: Vec<Subject> = event.changes.iter().flat_map(Change::subjects).collect();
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
        let (society, name) = (self.store.get(id)?, self.name_of(id, self.today()?)?);
        let mut gone = Gone { subjects: [id.into()].into(), ..Gone::default() };
        let moves = self.store.all::<Fact>()?;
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
        self.store.purge(moves.iter().filter(|it| it.detail == Detail::Home(Some(id))).map(|it| it.id))?;
        self.store.purge(self.store.involving::<Treaty>(id)?.iter().map(|treaty| treaty.id))?;
        self.store.purge(self.store.involving::<Flag>(id)?.iter().map(|flag| flag.id))?;
        self.amend_cause(society.cause, |change| matches!(change, Change::Split { .. }), |_| false)?;
        self.remove_subjects(gone)?;
        self.name(format!("remove {name}"));
        Ok(())
    }

    pub(super) fn remove_person(&mut self, id: PersonId) -> Result<()> {
        let name = self.name_of(id, self.today()?)?;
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
        for mut event in self.store.all::<Event>()? {
            let lost: Vec<_> = event.subjects().filter(|subject| gone.subjects.contains(subject)).collect();
            if gone.events.contains(&event.id) || !lost.is_empty() && !outlasts(&event, &lost) {
                written += usize::from(!event.prose.is_empty());
                self.unlabel(&event)?;
                gone.events.insert(event.id);
                continue;
            }
            if !lost.is_empty() {
                for &subject in &lost {
                    event.secrecy = event.secrecy.narrowed(&self.secrecy_of(subject)?);
                }
                if event.is_pending() && event.target.is_some_and(|target| lost.contains(&target.into())) {
                    (event.status, voided) = (Status::Void, voided + 1);
                }
                self.store.update(&event)?;
            }
            kept.push(event);
        }
        for &subject in &gone.subjects {
            self.clear_sheet(subject)?;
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

    fn secrecy_of(&self, subject: Subject) -> Result<Secrecy> {
        Ok(match subject {
            Subject::Society(id) => self.store.get(id)?.secrecy,
            Subject::Person(id) => {
                let person = self.store.get(id)?;
                let home = person.society.map(|home| self.store.get(home)).transpose()?;
                home.map_or(person.secrecy.clone(), |home| person.secrecy.narrowed(&home.secrecy))
            }
        })
    }

    /// An effect's label names its cause, which those who did not know the cause must not read once that is gone.
    fn unlabel(&self, event: &Event) -> Result<()> {
        let mut secrecy = event.secrecy.clone();
        for subject in event.subjects() {
            secrecy = secrecy.narrowed(&self.secrecy_of(subject)?);
        }
        if secrecy != Secrecy::PUBLIC {
            for effect in self.store.caused::<Effect>(event.id)? {
                self.store.update(&Effect { label: String::new(), ..effect })?;
            }
        }
        Ok(())
    }

    fn clear_sheet(&self, subject: Subject) -> Result<()> {
        each_consequence!(T in [Fact, Rating, Effect] => {
            self.store.about::<T>(subject)?.iter().try_for_each(|fact| self.store.delete(fact.id))?;
        });
        let secrecy = self.secrecy_of(subject)?;
        for thread in self.store.about::<Thread>(subject)? {
            self.store.update(&Thread { about: None, secrecy: thread.secrecy.narrowed(&secrecy), ..thread })?;
        }
        Ok(())
    }

    /// Scrubs the events that stay, and deletes those that go.
    fn sweep(&self, gone: &Gone, events: Vec<Event>) -> Result<()> {
        for event in events {
            let mut scrubbed = event.clone();
            gone.scrub(&mut scrubbed);
            if scrubbed != event {
                self.store.update(&scrubbed)?;
            }
        }
        Ok(self.store.purge(gone.events.iter().copied())?)
    }
}

/// Whether an event still means something without some of its subjects.
fn outlasts(event: &Event, lost: &[Subject]) -> bool {
    let actor_stays = event.actor().is_some_and(|actor| !lost.contains(&actor));
    match event.kind {
        EventKind::Note => true,
        EventKind::Milestone => {
            actor_stays && matches!(event.milestone(), Some(Milestone::Birth | Milestone::Death | Milestone::Renaming))
        }
        EventKind::Juncture | EventKind::Drift => false,
        _ => actor_stays,
    }
}
