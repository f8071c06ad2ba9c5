//! Taking any one fact out of the history, with the change or milestone that tells of it.

use crate::campaign::secrecy::{BEGINNINGS, ENDINGS};
use crate::campaign::{Result, Tx};
use crate::store::Record;
use crate::world::{Cause, Change, Event, Fact, FactId, Id, Milestone, Treaty, on_kind};

impl Tx<'_> {
    pub fn milestone_among(&self, cause: Cause, kinds: &[Milestone]) -> Result<Option<Event>> {
        let event = cause.event.map(|id| self.store.get(id)).transpose()?;
        Ok(event.filter(|event| event.milestone().is_some_and(|kind| kinds.contains(&kind))))
    }

    /// Removes the event if it is one of these milestones.
    pub fn remove_milestone(&mut self, cause: Cause, kinds: &[Milestone]) -> Result<()> {
        self.milestone_among(cause, kinds)?.map_or(Ok(()), |event| self.strike_out(event.id))
    }

    pub(in crate::campaign) fn remove(&mut self, fact: FactId) -> Result<()> {
        let name = match fact {
            FactId::Society(id) => return self.remove_society(id, false),
            FactId::Person(id) => return self.remove_person(id),
            FactId::Faith(id) => return self.remove_faith(id),
            FactId::Relation(id) => return self.remove_fact(self.step_of(id)?),
            FactId::Event(id) => {
                let event = self.store.get(id)?;
                self.strike_out(id)?;
                return self.name_after("remove", &event);
            }
            FactId::Effect(id) => Some(self.effect_name(&self.store.get(id)?)?),
            FactId::Treaty(id) => {
                let treaty = self.store.get(id)?;
                self.remove_stances(&treaty)?;
                Some(self.treaty_name(&treaty)?)
            }
            FactId::Asset(id) => Some(self.store.get(id)?.benefit.name),
            FactId::Illustration(id) => {
                Some(format!("the picture of {}", self.name_of_pictured(self.store.get(id)?.of)?))
            }
            FactId::Office(id) => Some(format!("the office of {}", self.store.get(id)?.title)),
            FactId::Trait(id) => Some(self.store.get(id)?.name),
            _ => None,
        };
        let on_sheet = match fact {
            FactId::DatedDetail(id) => self.store.get(id).map(|it| Some((it.subject, it.first_round)))?,
            FactId::Rating(id) => self.store.get(id).map(|it| Some((it.subject, it.first_round)))?,
            FactId::Effect(id) => self.store.get(id).map(|it| Some((it.subject, it.first_round)))?,
            _ => None,
        };
        let remove = |tx: &mut Self| on_kind!(fact, id => tx.remove_fact(id));
        match on_sheet {
            Some((subject, round)) => self.retcon(subject, round, remove)?,
            None => remove(self)?,
        }
        name.into_iter().for_each(|name| self.name(format!("remove {name}")));
        Ok(())
    }

    fn remove_fact<T: Record + Fact>(&mut self, id: Id<T>) -> Result<()> {
        let fact = self.store.get(id)?;
        match self.change_behind(&fact)? {
            Some(consequence) => self.remove_change(&consequence)?,
            None => {
                self.store.delete(id)?;
                self.restate_after(fact.clone())?;
            }
        }
        if let Some(ending) = fact.ended_by().consequence.map(|id| self.store.find(id)).transpose()?.flatten()
            && matches!(ending.change, Change::End { .. })
            && self.store.pointing_at::<Treaty>(ending.id)?.is_empty()
        {
            self.store.delete(ending.id)?;
        }
        self.remove_milestone(fact.ended_by(), ENDINGS)?;
        self.remove_milestone(fact.cause(), BEGINNINGS)?;
        self.name(format!("remove {}", T::NOUN));
        Ok(())
    }
}
