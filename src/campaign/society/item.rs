//! Any one fact on a sheet: changing who knows it, and taking it out of the history.

use crate::campaign::{Result, Tx};
use crate::store::Record;
use crate::world::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Subject(Subject),
    Event(EventId),
    Fact(Id<Fact>),
    Rating(Id<Rating>),
    Effect(Id<Effect>),
    Relation(Id<Relation>),
    Treaty(TreatyId),
    Flag(Id<Flag>),
    Office(Id<Office>),
    Kin(Id<Kin>),
    Trait(Id<Trait>),
}

impl Tx<'_> {
    pub(super) fn classify(&mut self, item: Item, secrecy: Secrecy) -> Result<()> {
        let what = match item {
            Item::Subject(subject) => {
                let player = self.world()?.player_of(subject);
                let secrecy = secrecy.shared_with(player);
                match subject {
                    Subject::Society(id) => drop(self.hide(id, &secrecy)?),
                    Subject::Person(id) => drop(self.hide(id, &secrecy)?),
                }
                self.name_of(subject, self.today()?)?
            }
            Item::Event(id) => self.set_secrecy(&mut self.store.get(id)?, secrecy).map(|()| "an event".to_owned())?,
            Item::Fact(id) => {
                let cause = self.hide(id, &secrecy)?.cause;
                self.hide_milestones([cause], &[Milestone::Renaming, Milestone::Fall, Milestone::Revival], &secrecy)?;
                "a detail".into()
            }
            Item::Treaty(id) => {
                let treaty = self.hide(id, &secrecy)?;
                self.hide_milestones(
                    [treaty.cause, treaty.ended_by],
                    &[Milestone::Treaty, Milestone::Peace],
                    &secrecy,
                )?;
                "a treaty".into()
            }
            Item::Office(id) => {
                let office = self.hide(id, &secrecy)?;
                self.hide_milestones([office.cause], &[Milestone::Accession], &secrecy)?;
                self.hide_milestones([office.ended_by], &[Milestone::Abdication], &secrecy)?;
                "an office".into()
            }
            Item::Rating(id) => self.hide(id, &secrecy).map(|_| "a rating")?.into(),
            Item::Effect(id) => self.hide(id, &secrecy).map(|_| "an effect")?.into(),
            Item::Relation(id) => self.hide(id, &secrecy).map(|_| "a relation")?.into(),
            Item::Flag(id) => self.hide(id, &secrecy).map(|_| "a flag")?.into(),
            Item::Kin(id) => self.hide(id, &secrecy).map(|_| "a family tie")?.into(),
            Item::Trait(id) => self.hide(id, &secrecy).map(|_| "a trait")?.into(),
        };
        self.name(format!("change who knows of {what}"));
        Ok(())
    }

    fn hide<T: Record + Known>(&self, id: Id<T>, secrecy: &Secrecy) -> Result<T> {
        Ok(self.store.edit(id, |fact| fact.secrecy_mut().clone_from(secrecy))?)
    }

    /// A milestone that tells of nothing but a fact would give it away.
    fn hide_milestones<const N: usize>(
        &mut self,
        events: [Option<EventId>; N],
        kinds: &[Milestone],
        secrecy: &Secrecy,
    ) -> Result<()> {
        for id in events {
            if let Some(mut event) = self.milestone_among(id, kinds)? {
                self.set_secrecy(&mut event, secrecy.clone())?;
            }
        }
        Ok(())
    }

    pub fn milestone_among(&self, id: Option<EventId>, kinds: &[Milestone]) -> Result<Option<Event>> {
        let event = id.map(|id| self.store.get(id)).transpose()?;
        Ok(event.filter(|event| event.milestone().is_some_and(|kind| kinds.contains(&kind))))
    }

    /// Removes the event if it is one of these milestones.
    pub fn remove_milestone(&mut self, id: Option<EventId>, kinds: &[Milestone]) -> Result<()> {
        self.milestone_among(id, kinds)?.map_or(Ok(()), |event| self.strike_out(event.id))
    }

    pub(super) fn remove_item(&mut self, item: Item) -> Result<()> {
        let what: String = match item {
            Item::Subject(Subject::Society(id)) => return self.remove_society(id, false),
            Item::Subject(Subject::Person(id)) => return self.remove_person(id),
            Item::Effect(id) => return self.remove_effect(id),
            Item::Event(id) => {
                let event = self.store.get(id)?;
                self.strike_out(id)?;
                headline(&*self.store.rules(event.round)?, &event)
            }
            Item::Fact(id) => {
                let Fact { subject, detail, cause, first_round, .. } = self.store.get(id)?;
                let set = Change::Detail { subject, detail };
                self.amend_cause(cause, |change| *change == set, |_| false)?;
                self.retcon(subject, first_round, |tx| Ok(tx.store.delete(id)?))?;
                self.remove_milestone(cause, &[Milestone::Renaming, Milestone::Fall, Milestone::Revival])?;
                "a detail".into()
            }
            Item::Rating(id) => self.remove_rating(id).map(|()| "a rating")?.into(),
            Item::Relation(id) => {
                let Relation { pair, cause, .. } = self.store.get(id)?;
                let set = |change: &Change| {
                    matches!(*change, Change::Relation { society, other, .. } | Change::SetRelation { society, other, .. }
                        if Pair::new(society, other) == pair)
                };
                self.amend_cause(cause, set, |_| false)?;
                self.store.delete(id).map(|()| "a change in relations")?.into()
            }
            Item::Treaty(id) => self.remove_treaty(id)?,
            Item::Flag(id) => {
                let Flag { kind, society, other, cause, .. } = self.store.get(id)?;
                self.amend_cause(cause, |change| *change == Change::Flag { kind, society, other }, |_| false)?;
                self.store.delete(id).map(|()| "a flag")?.into()
            }
            Item::Office(id) => {
                let office = self.store.get(id)?;
                self.store.delete(id)?;
                self.remove_milestone(office.ended_by, &[Milestone::Abdication])?;
                self.remove_milestone(office.cause, &[Milestone::Accession])?;
                format!("the office of {}", office.title)
            }
            Item::Kin(id) => self.store.delete(id).map(|()| "a family tie")?.into(),
            Item::Trait(id) => {
                let name = self.store.get(id)?.name;
                self.store.delete(id).map(|()| name)?
            }
        };
        self.name(format!("remove {what}"));
        Ok(())
    }

    fn remove_rating(&mut self, id: Id<Rating>) -> Result<()> {
        let rating = self.store.get(id)?;
        self.retcon(rating.subject, rating.first_round, |tx| Ok(tx.store.delete(id)?))
    }

    fn remove_treaty(&mut self, id: TreatyId) -> Result<String> {
        let treaty = self.store.get(id)?;
        self.store.delete(id)?;
        let about_it = |change: &Change| {
            matches!(*change, Change::Begin { kind, society, other } | Change::End { kind, society, other }
                if kind == treaty.kind && treaty.involves(society) && treaty.partner(society) == other)
        };
        for event in [treaty.ended_by, treaty.cause] {
            self.amend_cause(event, about_it, |_| false)?;
        }
        self.remove_milestone(treaty.ended_by, &[Milestone::Peace])?;
        self.remove_milestone(treaty.cause, &[Milestone::Treaty])?;
        self.treaty_name(&treaty)
    }
}
