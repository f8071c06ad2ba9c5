//! Changing who knows something. A fact that a change made has that change's secrecy, which is its event's unless the
//! GM has given it one of its own.

use super::{Result, Tx, refuse};
use crate::store::Record;
use crate::world::{
    AnyFact, Cause, Change, Consequence, Event, Fact, FactId, Id, Milestone, Round, Secrecy, Subject, each_kind,
    on_kind,
};

/// These tell of nothing but one fact, and would give it away.
pub(super) const BEGINNINGS: &[Milestone] =
    &[Milestone::Renaming, Milestone::Fall, Milestone::Revival, Milestone::Treaty, Milestone::Accession];
pub(super) const ENDINGS: &[Milestone] = &[Milestone::Peace, Milestone::Abdication];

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
        let (cause, ended_by, own) = (fact.cause(), fact.ended_by(), self.change_behind(&fact)?);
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
        self.save(event)?;
        self.facts_follow(&before, event)?;
        self.duels_follow(&before, &event.secrecy)
    }

    fn facts_follow(&mut self, before: &Event, after: &Event) -> Result<()> {
        let shown = |secrecy: &Secrecy| Secrecy { prepared: false, ..secrecy.clone() };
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
        let is_part = matches!(fact.clone().into(), AnyFact::Society(_));
        Ok(consequence.filter(|it| is_part || !matches!(it.change, Change::Split { .. })))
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
