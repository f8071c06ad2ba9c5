//! Changing who knows something. A fact that a change made has that change's secrecy, which is its event's unless the
//! GM has given it one of its own.

use super::{Result, Tx, refuse};
use crate::store::Record;
use crate::world::{
    AnyFact, Cause, Change, Consequence, Event, EventId, Fact, FactId, Id, Milestone, ResultSecrecy, Round, Secrecy,
    Subject, each_kind, on_kind,
};

/// These tell of nothing but one fact, and would give it away.
pub(super) const BEGINNINGS: &[Milestone] = &[
    Milestone::Renaming,
    Milestone::Fall,
    Milestone::Revival,
    Milestone::Treaty,
    Milestone::Joining,
    Milestone::Withdrawal,
    Milestone::Accession,
];
pub(super) const ENDINGS: &[Milestone] = &[Milestone::Peace, Milestone::Abdication];

/// As it will be once it is no longer only prepared.
fn shown(secrecy: Secrecy) -> Secrecy {
    Secrecy { prepared: false, ..secrecy }
}

impl Tx<'_> {
    pub fn set_secrecy(&mut self, fact: FactId, secrecy: Secrecy) -> Result<()> {
        let subject = match fact {
            FactId::Event(id) => {
                let mut event = self.store.get(id)?;
                self.check_coming_out(&event, &secrecy)?;
                self.name_after("change who knows", &event)?;
                return self.set_event_secrecy(&mut event, secrecy);
            }
            FactId::Relation(id) => return self.set_fact_secrecy(self.step_of(id)?, secrecy),
            FactId::Treaty(id) => {
                self.stances_follow(&self.store.get(id)?, &secrecy)?;
                return self.set_fact_secrecy(id, secrecy);
            }
            FactId::Faith(id) => return self.set_faith_secrecy(id, secrecy),
            FactId::Society(id) => Subject::from(id),
            FactId::Person(id) => id.into(),
            _ => return on_kind!(fact, id => self.set_fact_secrecy(id, secrecy)),
        };
        let secrecy = secrecy.shared_with(self.world()?.player_of(subject));
        on_kind!(fact, id => self.set_fact_secrecy(id, secrecy))?;
        self.name(format!("change who knows of {}", self.name_of(subject, self.today()?)?));
        Ok(())
    }

    pub(super) fn set_fact_secrecy<T: Record + Fact>(&mut self, id: Id<T>, secrecy: Secrecy) -> Result<()> {
        let mut fact = self.store.get(id)?;
        self.check_coming_out(&fact, &secrecy)?;
        self.name(format!("change who knows of {}", T::NOUN));
        let cause = fact.cause();
        let ended_by = fact.ended_by();
        let own = self.change_behind(&fact)?;
        if own.is_none() {
            fact.set_cause(Cause { consequence: None, ..cause });
        }
        *fact.secrecy_mut() = secrecy.clone();
        self.store.update(&fact)?;
        self.restate_after(fact)?;

        if let Some(mut milestone) = self.milestone_among(cause, BEGINNINGS)? {
            self.set_event_secrecy(&mut milestone, secrecy.clone())?;
        }
        if let Some(own) = own {
            let before = self.store.get(own.event)?;
            let apart = Secrecy { prepared: false, ..secrecy.clone() };
            let is_apart = apart != Secrecy { prepared: false, ..before.secrecy.clone() };
            self.store.update(&Consequence { secrecy: is_apart.then_some(apart), ..own })?;
            self.facts_follow(&before, &self.store.get(before.id)?)?;
        }
        match self.milestone_among(ended_by, ENDINGS)? {
            Some(mut milestone) => self.set_event_secrecy(&mut milestone, secrecy),
            None => Ok(()),
        }
    }

    /// Its consequences follow, but for those that have a secrecy of their own.
    pub fn set_event_secrecy(&mut self, event: &mut Event, secrecy: Secrecy) -> Result<()> {
        let before = event.clone();
        event.secrecy = secrecy;
        self.save_secrecy(&before, event)?;
        self.duels_follow(&before, &event.secrecy)
    }

    /// None leaves the result to whoever knows the event.
    pub fn set_result_secrecy(&mut self, id: EventId, secrecy: Option<Secrecy>) -> Result<()> {
        let before = self.store.get(id)?;
        if before.check.is_none() {
            return refuse(
                format!("Event {id} has no roll, and so no result of its own."),
                "Change who knows the event.",
            );
        }
        if let Some(secrecy) = &secrecy {
            let held = before.result_secrecy.clone().map_or(Secrecy::PUBLIC, |result| result.0);
            self.check_coming_out(&Event { secrecy: held, ..before.clone() }, secrecy)?;
        }
        let apart = secrecy.map(shown).filter(|result| *result != shown(before.secrecy.clone()));
        self.save_secrecy(&before, &mut Event { result_secrecy: apart.map(ResultSecrecy), ..before.clone() })?;
        self.name_after("change who knows the result of", &before)
    }

    /// The changes follow, and so does the rest of a project, unless the GM has given them a secrecy of their own.
    fn save_secrecy(&mut self, before: &Event, event: &mut Event) -> Result<()> {
        let has_result_apart = before.result_secrecy.is_some() || event.result_secrecy.is_some();
        for mut it in if has_result_apart { self.store.consequences_of(event.id)? } else { Vec::new() } {
            if it.secrecy == before.secrecy_for(&it.change) {
                it.secrecy = event.secrecy_for(&it.change);
                self.store.update(&it)?;
                event.consequences.iter_mut().filter(|own| own.id == it.id).for_each(|own| own.clone_from(&it));
            }
        }
        self.save(event)?;
        self.facts_follow(before, event)?;
        let Some(next) = self.later_parts(event)?.into_iter().next() else { return Ok(()) };
        let mut after = next.clone();
        if shown(next.secrecy.clone()) == shown(before.secrecy.clone()) {
            after.secrecy = Secrecy { prepared: next.secrecy.prepared, ..event.secrecy.clone() };
        }
        if next.result_secrecy == before.result_secrecy && next.check.is_some() {
            after.result_secrecy = event.result_secrecy.clone();
        }
        if after == next {
            return Ok(());
        }
        self.save_secrecy(&next, &mut after)?;
        self.duels_follow(&next, &after.secrecy)
    }

    fn facts_follow(&mut self, before: &Event, after: &Event) -> Result<()> {
        let shown = |secrecy: &Secrecy| shown(secrecy.clone());
        each_kind!(T => {
            // Restating relations may renumber their rows, so it waits until all of them are written.
            let mut changed = Vec::new();
            for mut fact in self.store.caused::<T>(after.id)? {
                let of = |event: &Event| {
                    let own = event.consequences.iter().find(|it| it.cause() == fact.cause());
                    own.map(|it| it.secrecy_in(event))
                };
                let (was, now) = of(before).zip(of(after)).unwrap_or_else(|| {
                    // With no change behind it, it may be the copy of some other secret, which must not come out.
                    let is_all_told = after.milestone() == Some(Milestone::Accession);
                    let now = if is_all_told { after.secrecy.clone() } else { after.secrecy.narrowed(&shown(fact.secrecy())) };
                    (before.secrecy.clone(), now)
                });
                let known = if shown(fact.secrecy()) == shown(&was) { now } else { fact.secrecy().clone() };
                *fact.secrecy_mut() = Secrecy { prepared: after.secrecy.prepared, ..known };
                self.store.update(&fact)?;
                changed.push(fact);
            }
            changed.into_iter().try_for_each(|fact| self.restate_after(fact))?;
        });
        Ok(())
    }

    /// Who knows a level of relations decides where each audience sees the later steps start from.
    pub(super) fn restate_after(&mut self, fact: impl Into<AnyFact>) -> Result<()> {
        match fact.into() {
            AnyFact::Relation(relation) => self.restate_relations(relation.pair, relation.first_round),
            _ => Ok(()),
        }
    }

    /// The change that a fact stands or falls with. The sheet that a split copies can be edited without touching the split.
    pub(super) fn change_behind<T: Fact>(&self, fact: &T) -> Result<Option<Consequence>> {
        let consequence = fact.cause().consequence.map(|id| self.store.get(id)).transpose()?;
        let is_part = matches!(fact.clone().into(), AnyFact::Society(_) | AnyFact::Faith(_));
        Ok(consequence.filter(|it| is_part || !matches!(it.change, Change::Split { .. } | Change::Faith { .. })))
    }

    fn check_coming_out(&mut self, fact: &impl Fact, secrecy: &Secrecy) -> Result<()> {
        let Some(round) = secrecy.revealed.filter(|_| secrecy.revealed != fact.secrecy().revealed) else {
            return Ok(());
        };
        let first = fact.dated().max(Round::FIRST);
        if !(first..=Round::LAST).contains(&round) {
            return refuse(
                format!("This secret cannot come out in round {round}."),
                format!("Give a round from {first} to {}.", Round::LAST),
            );
        }
        if round <= self.today()? {
            self.warn(format!("Play has reached round {round}, so everybody knows this now."));
        }
        Ok(())
    }
}
