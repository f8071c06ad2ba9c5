//! What the GM has made ready in private, and revealing it piece by piece.

use super::{Campaign, Result, Tx};
use crate::world::{
    AnyFact, ArticleId, Event, EventId, Fact, FaithId, FieldOwner, Id, Map, Round, Secrecy, Status, Subject, Thread,
    each_kind, text,
};

/// Something prepared, to show at the table. A secret stays a secret, now known to those that it was meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// With its consequences.
    Event(EventId),
    /// A new society or person, and the changes to their sheet that no event caused.
    Sheet(Subject),
    Thread(Id<Thread>),
    /// A new article, and any rewriting of one.
    Article(ArticleId),
    /// A new faith, and the followings of it that no event caused.
    Faith(FaithId),
    /// A new map with all that no event caused on it. Or, on a map that is known, what belongs to no society.
    Map,
    /// All that is prepared for the rounds up to the one in play.
    Everything,
}

impl Tx<'_> {
    pub(super) fn reveal(&mut self, piece: Piece, today: Round) -> Result<()> {
        let world = self.world()?;
        let is_meant = |it: &Event| piece == Piece::Event(it.id) || piece == Piece::Everything && it.round <= today;
        let name = match piece {
            Piece::Event(id) => format!("reveal {}", world.headline(&self.store.get(id)?)),
            Piece::Sheet(subject) => format!("reveal {}", world.name(subject)),
            Piece::Thread(_) => "reveal a thread".into(),
            Piece::Article(_) => "reveal an article".into(),
            Piece::Map => "reveal the map".into(),
            Piece::Faith(id) => format!("reveal {}", text::running(world.faith_name(id))),
            Piece::Everything => "reveal all that is prepared".into(),
        };
        for id in self.store.prepared::<Event>()?.into_iter().filter(is_meant).map(|event| event.id) {
            // Nobody sees a draft, so showing one takes accepting it.
            if self.store.get(id).is_ok_and(|it| it.status == Status::Draft && it.covers.is_none() && it.round <= today)
            {
                self.approve(id)?;
            }
            let mut event = self.store.get(id)?;
            let secrecy = Secrecy { prepared: false, ..event.secrecy.clone() };
            self.set_event_secrecy(&mut event, secrecy)?;
            // Nobody can hear of a deed without hearing of the doer.
            for subject in event.subjects().filter(|subject| world.is_prepared(*subject)) {
                self.show(Piece::Sheet(subject), today)?;
            }
            if let Some(faith) = event.faith.and_then(|id| world.faith(id)).filter(|faith| faith.secrecy.prepared) {
                self.show(Piece::Faith(faith.id), today)?;
            }
        }
        self.show(piece, today)?;
        self.name(name);
        Ok(())
    }

    fn show(&mut self, piece: Piece, today: Round) -> Result<()> {
        let mut shown = Vec::new();
        let is_map_hidden = !self.store.prepared::<Map>()?.is_empty();
        each_kind!(T => {
            for mut fact in self.store.prepared::<T>()? {
                let is_due = piece == Piece::Everything && fact.dated() <= today;
                if piece_of(&fact, is_map_hidden).is_some_and(|own| piece == own || is_due) {
                    fact.secrecy_mut().prepared = false;
                    self.store.update(&fact)?;
                    shown.push(AnyFact::from(fact));
                }
            }
        });
        shown.into_iter().try_for_each(|fact| self.restate_after(fact))
    }
}

/// The piece that a fact is revealed with. None for an event, and for all that an event caused.
fn piece_of(fact: &impl Fact, is_map_hidden: bool) -> Option<Piece> {
    match fact.clone().into() {
        _ if fact.cause().is_some() => None,
        AnyFact::Event(_) => None,
        AnyFact::Illustration(it) if it.of.subject().is_none() => {
            it.of.event().map(Piece::Event).or(it.of.article().map(Piece::Article))
        }
        AnyFact::Thread(thread) => Some(Piece::Thread(thread.id)),
        AnyFact::Article(article) => Some(Piece::Article(article.id)),
        AnyFact::ArticleSection(section) => Some(Piece::Article(section.article)),
        AnyFact::OwnField(field) if let FieldOwner::Article(id) = field.owner => Some(Piece::Article(id)),
        AnyFact::Faith(faith) => Some(Piece::Faith(faith.id)),
        AnyFact::Following(following) => Some(Piece::Faith(following.faith)),
        AnyFact::Holding(_) | AnyFact::Claim(_) if is_map_hidden => Some(Piece::Map),
        AnyFact::Map(_) | AnyFact::ProvinceName(_) | AnyFact::Landmark(_) => Some(Piece::Map),
        AnyFact::Holding(holding) if holding.society.is_none() => Some(Piece::Map),
        _ => fact.subjects()[0].map(Piece::Sheet),
    }
}

impl Campaign {
    /// What is prepared and not yet revealed, with the round of each, earliest first.
    pub fn prepared(&self) -> Result<Vec<(Round, Piece)>> {
        let _reading = self.store.read()?;
        let mut events = self.store.prepared::<Event>()?;
        events.retain(|event| event.status != Status::Void);
        events.sort_by_key(|event| (event.round, event.phase, event.position));
        let mut pieces: Vec<_> = events.iter().map(|event| (event.round, Piece::Event(event.id))).collect();
        let today = self.header()?.round;
        let is_map_hidden = !self.store.prepared::<Map>()?.is_empty();
        let mut sheets = std::collections::BTreeMap::new();
        each_kind!(T => {
            for fact in self.store.prepared::<T>()? {
                if let Some(piece) = piece_of(&fact, is_map_hidden) {
                    sheets.entry(piece).or_insert(fact.dated().max(today));
                }
            }
        });
        pieces.extend(sheets.into_iter().map(|(piece, round)| (round, piece)));
        pieces.sort_by_key(|(round, _)| *round);
        Ok(pieces)
    }
}
