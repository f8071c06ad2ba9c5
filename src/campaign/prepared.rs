//! What the GM has made ready in private, and revealing it piece by piece.

use super::{Campaign, Result, Tx};
use crate::world::*;

/// Something prepared, to show at the table. A secret stays a secret, now known to its circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// With its consequences.
    Event(EventId),
    /// A new society or person, and the changes to their sheet that no event caused.
    Sheet(Subject),
    Thread(Id<Thread>),
    /// All that is prepared for the rounds up to the one in play.
    Everything,
}

impl Tx<'_> {
    pub(super) fn reveal(&mut self, piece: Piece, today: Round) -> Result<()> {
        let world = self.world()?;
        self.name(match piece {
            Piece::Event(id) => format!("reveal {}", world.headline(&self.store.get(id)?)),
            Piece::Sheet(subject) => format!("reveal {}", world.name(subject)),
            Piece::Thread(_) => "reveal a thread".into(),
            Piece::Everything => "reveal all that is prepared".into(),
        });
        for mut event in self.store.prepared::<Event>()? {
            if piece == Piece::Event(event.id) || piece == Piece::Everything && event.round <= today {
                let secrecy = Secrecy { prepared: false, ..event.secrecy.clone() };
                self.set_secrecy(&mut event, secrecy)?;
                // Nobody can hear of a deed without hearing of the doer.
                for subject in event.subjects().filter(|subject| world.is_prepared(*subject)) {
                    self.show(Piece::Sheet(subject), today)?;
                }
            }
        }
        self.show(piece, today)
    }

    fn show(&self, piece: Piece, today: Round) -> Result<()> {
        for mut thread in self.store.prepared::<Thread>()? {
            if piece == Piece::Thread(thread.id) || piece == Piece::Everything && thread.first_round <= today {
                thread.secrecy.prepared = false;
                self.store.update(&thread)?;
            }
        }
        each_consequence!(T in [Society, Person, Fact, Rating, Effect, Flag, Relation, Treaty, Office, Kin, Trait] => {
            for mut fact in self.store.prepared::<T>()? {
                let is_due = piece == Piece::Everything && fact.dated() <= today;
                if sheet_of(&mut fact).is_some_and(|own| piece == own || is_due) {
                    fact.secrecy_mut().prepared = false;
                    self.store.update(&fact)?;
                }
            }
        });
        Ok(())
    }
}

/// The piece that a fact is revealed with, unless an event caused it.
fn sheet_of(fact: &mut impl Known) -> Option<Piece> {
    let caused = fact.cause_mut().is_some_and(|cause| cause.is_some());
    fact.subjects()[0].filter(|_| !caused).map(Piece::Sheet)
}

impl Campaign {
    /// What is prepared and not yet revealed, with the round of each, earliest first.
    pub fn prepared(&self) -> Result<Vec<(Round, Piece)>> {
        let _reading = self.store.read()?;
        let mut events = self.store.prepared::<Event>()?;
        events.retain(|event| event.status != Status::Void);
        events.sort_by_key(|event| (event.round, event.phase, event.position));
        let mut pieces: Vec<_> = events.iter().map(|event| (event.round, Piece::Event(event.id))).collect();
        let threads = self.store.prepared::<Thread>()?.into_iter().filter(|thread| thread.cause.is_none());
        pieces.extend(threads.map(|thread| (thread.first_round, Piece::Thread(thread.id))));
        let today = self.header()?.round;
        let mut sheets = std::collections::BTreeMap::new();
        each_consequence!(T in [Society, Person, Fact, Rating, Effect, Flag, Relation, Treaty, Office, Kin, Trait] => {
            for mut fact in self.store.prepared::<T>()? {
                if let Some(piece) = sheet_of(&mut fact) {
                    sheets.entry(piece).or_insert(fact.dated().max(today));
                }
            }
        });
        pieces.extend(sheets.into_iter().map(|(piece, round)| (round, piece)));
        pieces.sort_by_key(|(round, _)| *round);
        Ok(pieces)
    }
}
