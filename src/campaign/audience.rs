//! Who can know of something that secret societies or persons take part in.

use super::{Campaign, Result};
use crate::world::*;

impl Campaign {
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
