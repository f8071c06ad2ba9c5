//! What lies between societies: relations, treaties and wars, and the flags that call for a juncture.

use super::{Cause, Id, Phase, Round, Secrecy, Side, SocietyId, Stance, TreatyId};
use crate::fudge::Level;
use crate::words::words;

/// Two societies in no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair(SocietyId, SocietyId);

impl Pair {
    pub fn new(a: SocietyId, b: SocietyId) -> Self {
        Self(a.min(b), a.max(b))
    }

    pub fn both(self) -> [SocietyId; 2] {
        [self.0, self.1]
    }

    /// The partner of `one`, if `one` is in the pair.
    pub fn other(self, one: SocietyId) -> Option<SocietyId> {
        if one == self.0 { Some(self.1) } else { (one == self.1).then_some(self.0) }
    }
}

/// The level between a pair, until the next change. Fair unless set.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub id: Id<Relation>,
    pub pair: Pair,
    pub first_round: Round,
    /// When in that round it changed: a cause that arises in resolution waits for the next round.
    pub phase: Phase,
    pub level: Level,
    /// Set if the level was moved by so many steps, from where the public knew it to stand.
    pub step: Option<i32>,
    /// It repeats the step before it, from a secret level, for those who know both.
    pub echo: bool,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

words! {
    pub enum TreatyKind {
        Alliance = "alliance", "Alliance";
        /// Any other agreement.
        Pact = "pact", "Treaty";
        /// `society` is the vassal of `other`.
        Vassalage = "vassalage", "Vassalage";
        /// Laid by `society` on `other`.
        Sanctions = "sanctions", "Sanctions";
        /// Begun by `society` on `other`. More may join either side.
        War = "war", "War";
        /// Has no `other`.
        CivilWar = "civil-war", "Civil war";
    }
}

/// A treaty or a state of affairs, such as a war.
#[derive(Clone, Debug, PartialEq)]
pub struct Treaty {
    pub id: TreatyId,
    pub kind: TreatyKind,
    pub society: SocietyId,
    pub other: Option<SocietyId>,
    /// May be empty.
    pub name: String,
    /// What a war is fought over, in the GM's words. May be empty.
    pub grounds: String,
    pub first_round: Round,
    /// Without `ended_by` it runs out at the close of this round; with it, it ended during the round.
    pub last_round: Option<Round>,
    /// The last round that it was to have had, if an event cut it short.
    pub term: Option<Round>,
    pub cause: Cause,
    pub ended_by: Cause,
    pub secrecy: Secrecy,
    /// Who has joined or left a war, oldest first. They lie in a table of their own.
    pub stances: Vec<Stance>,
}

impl Treaty {
    /// Public, with no name and no end.
    pub fn new(kind: TreatyKind, society: SocietyId, other: Option<SocietyId>, first_round: Round) -> Self {
        Self {
            id: Id::NEW,
            kind,
            society,
            other,
            name: String::new(),
            grounds: String::new(),
            stances: Vec::new(),
            first_round,
            last_round: None,
            term: None,
            cause: Cause::NONE,
            ended_by: Cause::NONE,
            secrecy: Secrecy::PUBLIC,
        }
    }

    pub fn ended(self, round: Round, by: Cause) -> Self {
        Self { term: self.last_round, last_round: Some(round), ended_by: by, ..self }
    }

    pub fn is_open(&self, round: Round) -> bool {
        self.first_round <= round
            && self.last_round.is_none_or(|last| last > round || last == round && self.ended_by.is_none())
    }

    /// "Varn, vassal of Sele", after its own name if it has one.
    pub fn describe(&self, world: &super::World) -> String {
        if self.name.is_empty() { self.parties(world) } else { format!("{}: {}", self.name, self.parties(world)) }
    }

    pub fn parties(&self, world: &super::World) -> String {
        let one = world.name(self.society);
        let other = self.other.map_or("", |other| world.name(other));
        match self.kind {
            TreatyKind::War if !self.stances.is_empty() => {
                let [attackers, defenders] = Side::BOTH.map(|side| self.side_names(side, world));
                format!("War of {attackers} against {defenders}")
            }
            TreatyKind::Vassalage => format!("{one}, vassal of {other}"),
            TreatyKind::Sanctions => format!("Sanctions by {one} on {other}"),
            TreatyKind::CivilWar => format!("Civil war in {one}"),
            kind => format!("{kind} of {one} and {other}"),
        }
    }

    /// "401–420", or "since 401" if no end is known by a world's round.
    pub fn years(&self, world: &super::World) -> String {
        let calendar = &world.calendar;
        let first = world.calendar.first_year(self.first_round);
        match self.last_round.filter(|_| !self.is_open(world.round) || self.ended_by.is_none()) {
            Some(last) => calendar.span(first, calendar.last_year(last)),
            None => format!("since {}", calendar.year(first)),
        }
    }

    pub fn involves(&self, society: SocietyId) -> bool {
        self.side_of(society).is_some()
    }

    /// The other party, or in a war the leader of the other side, if `one` is a party.
    pub fn partner(&self, one: SocietyId) -> Option<SocietyId> {
        self.side(self.side_of(one)?.opposite()).first().copied()
    }
}

words! {
    pub enum FlagKind {
        Suppression = "suppression", "Suppression";
        Scandal = "scandal", "Scandal";
        /// By `other`, in the affairs of `society`.
        Meddling = "meddling", "Meddling";
    }
}

/// A cause for a critical juncture that the GM has marked.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub id: Id<Flag>,
    pub kind: FlagKind,
    pub society: SocietyId,
    pub other: Option<SocietyId>,
    /// The round in which it counts: the next one, if it was raised in resolution.
    pub round: Round,
    pub cause: Cause,
    pub secrecy: Secrecy,
}
