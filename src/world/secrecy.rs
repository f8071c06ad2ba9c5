//! The two words for secrets: a fact has a [`Secrecy`], which says who knows it, and an [`Audience`] is who is reading.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PlayerId, Round};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Audience {
    #[default]
    Gm,
    /// What every player knows.
    Players,
    Player(PlayerId),
}

/// Who knows a fact from the start. The GM always does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KnownTo {
    #[default]
    All,
    /// Shared, since every fact has room for one and is often copied.
    Players(Arc<BTreeSet<PlayerId>>),
    Gm,
}

impl KnownTo {
    /// These players, or the GM alone if there are none.
    pub fn of(players: impl IntoIterator<Item = PlayerId>) -> Self {
        let players: BTreeSet<_> = players.into_iter().collect();
        if players.is_empty() { Self::Gm } else { Self::Players(players.into()) }
    }
}

/// The default is known to all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrecy {
    pub known_to: KnownTo,
    /// The round in which a secret comes out to everybody.
    pub revealed: Option<Round>,
    /// Made ready in private. Until the GM shows it, nobody knows it, not even those that it is meant for.
    pub prepared: bool,
}

impl Secrecy {
    pub const PUBLIC: Self = Self { known_to: KnownTo::All, revealed: None, prepared: false };
    pub const GM: Self = Self { known_to: KnownTo::Gm, revealed: None, prepared: false };

    /// A secret of these players, or of the GM alone if there are none.
    pub fn among(players: impl IntoIterator<Item = PlayerId>) -> Self {
        Self { known_to: KnownTo::of(players), ..Self::PUBLIC }
    }

    /// The same, with a player let in on it.
    pub fn shared_with(mut self, player: Option<PlayerId>) -> Self {
        match &mut self.known_to {
            KnownTo::All => {}
            KnownTo::Players(players) => Arc::make_mut(players).extend(player),
            KnownTo::Gm => self.known_to = KnownTo::of(player),
        }
        self
    }

    pub fn shut_out(&mut self, player: PlayerId) {
        if let KnownTo::Players(players) = &self.known_to {
            self.known_to = KnownTo::of(players.iter().copied().filter(|other| *other != player));
        }
    }

    pub fn admits(&self, audience: Audience, today: Round) -> bool {
        match (audience, &self.known_to) {
            (Audience::Gm, _) => true,
            _ if self.prepared => false,
            _ if !self.is_secret(today) => true,
            (Audience::Player(player), KnownTo::Players(players)) => players.contains(&player),
            _ => false,
        }
    }

    /// Whether everybody knew it by the end of a round.
    pub fn is_public(&self, round: Round) -> bool {
        !self.prepared && !self.is_secret(round)
    }

    /// Whether this is old news to all who know `other`: it is public, or the very same secret.
    pub fn covers(&self, other: &Self, today: Round) -> bool {
        self.is_public(today) || self == other
    }

    /// Whether it is meant for fewer than all, and has not come out.
    pub fn is_secret(&self, today: Round) -> bool {
        self.known_to != KnownTo::All && self.revealed.is_none_or(|round| round > today)
    }

    /// The secrecy of a fact that follows from both: those who know the one and the other.
    pub fn narrowed(&self, other: &Self) -> Self {
        let later = self.revealed.zip(other.revealed).map(|(a, b)| a.max(b));
        let (known_to, revealed) = match (&self.known_to, &other.known_to) {
            (known_to, KnownTo::All) => (known_to.clone(), self.revealed),
            (KnownTo::All, known_to) => (known_to.clone(), other.revealed),
            (KnownTo::Players(a), KnownTo::Players(b)) => (KnownTo::of(a.intersection(b).copied()), later),
            _ => (KnownTo::Gm, later),
        };
        Self { known_to, revealed, prepared: self.prepared || other.prepared }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Id;

    const ADA: PlayerId = Id::new(1);
    const BEN: PlayerId = Id::new(2);

    fn known_by(secrecy: &Secrecy, today: i32) -> [bool; 4] {
        [Audience::Gm, Audience::Player(ADA), Audience::Player(BEN), Audience::Players]
            .map(|audience| secrecy.admits(audience, Round(today)))
    }

    #[test]
    fn a_secret_stays_with_its_players_until_it_comes_out() {
        let secret = Secrecy { revealed: Some(Round(5)), ..Secrecy::among([ADA]) };
        assert_eq!(known_by(&secret, 4), [true, true, false, false]);
        assert_eq!(known_by(&secret, 5), [true; 4]);
        assert_eq!(known_by(&Secrecy { prepared: true, ..secret }, 5), [true, false, false, false]);
    }

    #[test]
    fn what_follows_from_two_secrets_is_known_to_those_who_know_both() {
        assert_eq!(Secrecy::among([ADA, BEN]).narrowed(&Secrecy::among([BEN])), Secrecy::among([BEN]));
        assert_eq!(Secrecy::among([ADA]).narrowed(&Secrecy::among([BEN])), Secrecy::GM);
        assert_eq!(Secrecy::PUBLIC.narrowed(&Secrecy::among([BEN])), Secrecy::among([BEN]));
    }
}
