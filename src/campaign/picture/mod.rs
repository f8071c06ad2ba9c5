//! Commands on pictures. Secrecy and removal are in [`super::society::Command`], as for any fact.

#[cfg(test)]
mod tests;

use super::{Result, Tx, refuse};
use crate::picture::Renditions;
use crate::world::{Audience, Id, Illustration, Pictured, Round, Secrecy, text};

#[derive(Clone, Debug)]
pub enum Command {
    /// It takes the place of one that is of the same thing, name and round, and known to the same players.
    Set(NewPicture),
    /// With no round, it keeps its own.
    Describe { id: Id<Illustration>, caption: String, credit: String, round: Option<Round> },
}

#[derive(Clone, Debug)]
pub struct NewPicture {
    pub of: Pictured,
    /// What an article's text calls it. Empty for a thing's own picture.
    pub name: String,
    pub image: Renditions,
    pub caption: String,
    pub credit: String,
    /// The one in play, if None.
    pub round: Option<Round>,
    pub secrecy: Secrecy,
}

impl NewPicture {
    pub fn new(of: impl Into<Pictured>, image: Renditions) -> Self {
        let [name, caption, credit] = Default::default();
        Self { of: of.into(), name, image, caption, credit, round: None, secrecy: Secrecy::PUBLIC }
    }
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Set(new) => tx.set_picture(new),
            Self::Describe { id, caption, credit, round } => {
                let mut picture = tx.store.get(id)?;
                (picture.caption, picture.credit) = (text::line(&caption)?, text::line(&credit)?);
                if round.is_some_and(|round| round != picture.first_round) && picture.of.event().is_none() {
                    let origin = tx.decree(round, picture.secrecy)?;
                    (picture.first_round, picture.secrecy) = (origin.round, origin.secrecy);
                }
                tx.store.update(&picture)?;
                tx.name(format!("describe the picture of {}", tx.name_of_pictured(picture.of)?));
                Ok(())
            }
        }
    }
}

impl Tx<'_> {
    pub(super) fn set_picture(&mut self, new: NewPicture) -> Result<()> {
        let owner = self.name_of_pictured(new.of)?;
        let (first_round, secrecy) = match new.of {
            Pictured::Event(_) if new.round.is_some() => {
                return refuse("An event's picture is of the event's own round.", "Give no round.");
            }
            // The event hides it until that is revealed.
            Pictured::Event(id) if self.store.get(id)?.secrecy.prepared => (Round::FIRST, new.secrecy),
            Pictured::Event(_) => (Round::FIRST, self.stamp(new.secrecy, Round::FIRST)?),
            _ => self.decree(new.round, new.secrecy).map(|origin| (origin.round, origin.secrecy))?,
        };
        let picture = Illustration {
            id: Id::NEW,
            of: new.of,
            name: text::line(&new.name)?,
            full: self.store.keep_blob(new.image.full.bytes())?,
            small: self.store.keep_blob(new.image.small.bytes())?,
            caption: text::line(&new.caption)?,
            credit: text::line(&new.credit)?,
            first_round,
            secrecy,
        };
        let mut peers = self.store.illustrations_of(new.of)?;
        peers.retain(|old| old.first_round == first_round && text::same_name(&old.name, &picture.name));
        if peers.last().is_none_or(|last| *last != Illustration { id: last.id, ..picture.clone() }) {
            self.store.purge(peers.iter().filter(|old| old.secrecy == picture.secrecy).map(|old| old.id))?;
            self.store.insert(&picture)?;
        }
        // The table turns to the event, which it must not do for a picture that is kept from it.
        if let Some(event) = new.of.event().filter(|_| picture.secrecy == Secrecy::PUBLIC) {
            self.report(&self.store.get(event)?);
        }
        self.name(format!("set the picture of {owner}"));
        Ok(())
    }

    pub(super) fn name_of_pictured(&self, of: Pictured) -> Result<String> {
        let name = self.campaign.edition(Audience::Gm)?.name_of_pictured(of)?;
        name.map_or_else(|| refuse("What that picture is of is not in this campaign.", "It may have been removed."), Ok)
    }
}
