//! Who can know of an event, given the secret societies and persons in it, and how it looks to them.

use std::sync::Arc;

use super::{Campaign, Result};
use crate::world::*;

impl Campaign {
    /// What to word an event from. A public one gets the players' world if any sheet has a secret name or detail.
    pub fn as_known(&self, world: &Arc<World>, event: &Event) -> Result<(Arc<World>, Event)> {
        let hidden = self.store.hidden::<Fact>()?;
        if !event.secrecy.is_secret(world.today) && hidden.iter().any(|fact| fact.secrecy.is_secret(world.today)) {
            let public = self.world_for(Audience::Players, Some(event.round))?;
            if event.subjects().all(|subject| public.values(subject).is_some()) {
                let known = public.event(event.id).filter(|known| known.status == Status::Accepted);
                return Ok((public.clone(), known.unwrap_or(event).clone()));
            }
        }
        Ok((world.clone(), event.clone()))
    }

    /// Who knows of an event, given that they must also know all who take part in it.
    pub(super) fn audience_of(&self, event: &Event) -> Result<Secrecy> {
        event.subjects().try_fold(event.secrecy.clone(), |secrecy, subject| self.narrowed_by(secrecy, subject))
    }

    /// Narrows an audience to those who also know a society, or a person and the society that they come from.
    pub(super) fn narrowed_by(&self, secrecy: Secrecy, subject: Subject) -> Result<Secrecy> {
        let (own, home) = match subject {
            Subject::Society(id) => (self.store.get(id)?.secrecy, None),
            Subject::Person(id) => self.store.get(id).map(|person| (person.secrecy, person.society))?,
        };
        let is_open = own.admits(Audience::Players, self.header()?.round);
        let secrecy = if is_open { secrecy } else { secrecy.narrowed(&own) };
        home.map_or(Ok(secrecy.clone()), |home| self.narrowed_by(secrecy, home.into()))
    }
}
