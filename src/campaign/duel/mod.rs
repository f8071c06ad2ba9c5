//! Commands on duels. A duel is named by its event.

mod ending;
mod moves;
mod start;
#[cfg(test)]
mod tests;

pub use start::{Figure, NewDuel, Strength};

use super::{Campaign, Error, Result, Tx, refuse};
use crate::clio::{Illegal, Move, Outcome, Pool, Seat};
use crate::edition::duel::DuelSheet;
use crate::world::duel::Sitter;
use crate::world::{Audience, Change, Event, EventId, FactId, Id, PersonId, Trait, TraitKind, text};

#[derive(Clone, Debug)]
pub enum Command {
    /// The duel's event is the first on the receipt.
    Start(Box<NewDuel>),
    /// With the app's dice, unless real ones are given. The detail may be empty.
    Play {
        duel: EventId,
        play: Move,
        rolled: Option<Pool>,
        detail: String,
    },
    /// The app plays its own seats until somebody else has a choice to make.
    Continue(EventId),
    /// The app plays every seat to the end.
    PlayOut(EventId),
    /// Ends a duel as the GM says, or changes how it ended.
    Decree(EventId, Outcome),
    /// Successive edits of one text make one undo step.
    Write(EventId, Text, String),
    Seat(EventId, Seat, Sitter),
    /// Leaves a mark on the hero's sheet.
    Mark(EventId, String),
    Unmark(Id<Trait>),
    /// Strikes a duel out, with all that came of it.
    Remove(EventId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Stakes,
    Opening,
    /// Of the move with this number.
    Detail(u32),
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Start(new) => tx.start_duel(*new).map(drop),
            Self::Play { duel, play, rolled, detail } => tx.duel_move(duel, play, rolled, &detail),
            Self::Continue(duel) => tx.app_plays(duel, false),
            Self::PlayOut(duel) => tx.app_plays(duel, true),
            Self::Decree(duel, outcome) => {
                let sheet = tx.campaign.duel(duel)?;
                tx.name(format!("decide {}", sheet.event.title));
                tx.end_duel(sheet, outcome)
            }
            Self::Write(duel, which, typed) => {
                let sheet = tx.campaign.duel(duel)?;
                let words = text::prose(&typed)?;
                tx.name_edit(format!("write about {}", sheet.event.title), format!("duel {duel} {which:?}"));
                match which {
                    Text::Stakes => drop(tx.store.edit(sheet.duel.id, |duel| duel.stakes = words)?),
                    Text::Opening => drop(tx.store.edit(sheet.duel.id, |duel| duel.opening = words)?),
                    Text::Detail(number) => tx.write_detail(&sheet, number, words)?,
                }
                Ok(())
            }
            Self::Seat(duel, seat, sitter) => {
                let id = tx.campaign.duel(duel)?.duel.id;
                let sitter = start::checked(sitter)?;
                tx.name(format!("let {sitter} play {}", seat.noun()));
                Ok(tx.store.edit(id, |duel| duel.sitters[seat as usize] = sitter).map(drop)?)
            }
            Self::Mark(duel, name) => {
                let mut sheet = tx.campaign.duel(duel)?;
                let name = text::name("A mark", &name)?;
                tx.name(format!("mark {}: {name}", sheet.name(Seat::Protagonist)));
                if sheet.marks.iter().any(|mark| text::same_name(&mark.name, &name)) {
                    return Ok(());
                }
                let person = hero_of(&sheet.event)?;
                tx.add_change(&mut sheet.event, Change::Mark { person, kind: TraitKind::Mark, name })
            }
            Self::Unmark(mark) => tx.remove(FactId::Trait(mark)),
            Self::Remove(duel) => tx.remove_duel(duel),
        }
    }
}

fn hero_of(duel: &Event) -> Result<PersonId> {
    duel.person.map_or_else(|| refuse("This duel has no hero any more.", ""), Ok)
}

impl From<Illegal> for Error {
    fn from(illegal: Illegal) -> Self {
        Self::Refused(illegal.into())
    }
}

impl Campaign {
    /// As the GM knows it.
    pub fn duel(&self, event: EventId) -> Result<DuelSheet> {
        let sheet = self.edition(Audience::Gm)?.duel(event)?;
        sheet.map_or_else(|| refuse(format!("There is no duel {event}."), "It may have been removed."), Ok)
    }

    pub fn latest_duels(&self, most: u32) -> Result<Vec<DuelSheet>> {
        Ok(self.edition(Audience::Gm)?.latest_duels(most as usize)?)
    }
}
