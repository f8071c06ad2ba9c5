//! Who may know a fact, and who is asking.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{PlayerId, Round};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    Gm,
    /// What every player knows.
    Players,
    Player(PlayerId),
}

/// Who knows a fact from the start. The GM always does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Circle {
    #[default]
    All,
    Players(BTreeSet<PlayerId>),
    Gm,
}

impl Circle {
    /// These players, or the GM alone if there are none.
    pub fn of(players: impl IntoIterator<Item = PlayerId>) -> Self {
        let players: BTreeSet<_> = players.into_iter().collect();
        if players.is_empty() { Self::Gm } else { Self::Players(players) }
    }
}

/// The default is known to all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrecy {
    pub circle: Circle,
    /// The round in which a secret comes out to everybody.
    pub revealed: Option<Round>,
    /// Made ready in private. Until the GM shows it, nobody knows it, not even its circle.
    pub prepared: bool,
}

impl Secrecy {
    pub const PUBLIC: Self = Self { circle: Circle::All, revealed: None, prepared: false };
    pub const GM: Self = Self { circle: Circle::Gm, revealed: None, prepared: false };

    /// A secret of these players, or of the GM alone if there are none.
    pub fn among(players: impl IntoIterator<Item = PlayerId>) -> Self {
        Self { circle: Circle::of(players), ..Self::PUBLIC }
    }

    /// The same, with a player let in on it.
    pub fn shared_with(mut self, player: Option<PlayerId>) -> Self {
        match &mut self.circle {
            Circle::All => {}
            Circle::Players(players) => players.extend(player),
            Circle::Gm => self.circle = Circle::of(player),
        }
        self
    }

    pub fn shut_out(&mut self, player: PlayerId) {
        if let Circle::Players(players) = &self.circle {
            self.circle = Circle::of(players.iter().copied().filter(|other| *other != player));
        }
    }

    pub fn admits(&self, audience: Audience, today: Round) -> bool {
        match (audience, &self.circle) {
            (Audience::Gm, _) => true,
            _ if self.prepared => false,
            _ if !self.is_secret(today) => true,
            (Audience::Player(player), Circle::Players(players)) => players.contains(&player),
            _ => false,
        }
    }

    /// Whether it is meant for fewer than all, and has not come out.
    pub fn is_secret(&self, today: Round) -> bool {
        self.circle != Circle::All && self.revealed.is_none_or(|round| round > today)
    }

    /// The audience of a fact that follows from both: those who know the one and the other.
    pub fn narrowed(&self, other: &Self) -> Self {
        let later = self.revealed.zip(other.revealed).map(|(a, b)| a.max(b));
        let (circle, revealed) = match (&self.circle, &other.circle) {
            (circle, Circle::All) => (circle.clone(), self.revealed),
            (Circle::All, circle) => (circle.clone(), other.revealed),
            (Circle::Players(a), Circle::Players(b)) => (Circle::of(a.intersection(b).copied()), later),
            _ => (Circle::Gm, later),
        };
        Self { circle, revealed, prepared: self.prepared || other.prepared }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Id;

    const ADA: PlayerId = Id::new(1);
    const BEN: PlayerId = Id::new(2);

    fn knowers(secrecy: &Secrecy, today: i32) -> [bool; 4] {
        [Audience::Gm, Audience::Player(ADA), Audience::Player(BEN), Audience::Players]
            .map(|audience| secrecy.admits(audience, Round(today)))
    }

    #[test]
    fn a_secret_stays_in_its_circle_until_it_comes_out() {
        let secret = Secrecy { revealed: Some(Round(5)), ..Secrecy::among([ADA]) };
        assert_eq!(knowers(&secret, 4), [true, true, false, false]);
        assert_eq!(knowers(&secret, 5), [true; 4]);
        assert_eq!(knowers(&Secrecy { prepared: true, ..secret }, 5), [true, false, false, false]);
    }

    #[test]
    fn what_follows_from_two_secrets_is_known_to_those_who_know_both() {
        assert_eq!(Secrecy::among([ADA, BEN]).narrowed(&Secrecy::among([BEN])), Secrecy::among([BEN]));
        assert_eq!(Secrecy::among([ADA]).narrowed(&Secrecy::among([BEN])), Secrecy::GM);
        assert_eq!(Secrecy::PUBLIC.narrowed(&Secrecy::among([BEN])), Secrecy::among([BEN]));
    }
}
