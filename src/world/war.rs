//! The two sides of a war. Its record is a [`Treaty`] of the two who began it, and all who join or leave are stances.

use serde::{Deserialize, Serialize};

use super::{Cause, Id, Round, Secrecy, SocietyId, Treaty, TreatyKind, World, text};
use crate::words::words;

words! {
    pub enum Side {
        Attackers = "attackers", "Attackers";
        Defenders = "defenders", "Defenders";
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attackers, Self::Defenders];

    pub fn opposite(self) -> Self {
        if self == Self::Attackers { Self::Defenders } else { Self::Attackers }
    }
}

/// A war, by how it began. Its row goes and comes back whenever that event is reopened, so an id would not last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WarKey {
    pub attacker: SocietyId,
    pub defender: SocietyId,
    pub round: Round,
}

/// Where a society stands in a war from a round on. The latest that one knows of holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Stance {
    pub id: Id<Stance>,
    pub war: WarKey,
    pub society: SocietyId,
    /// None once it has left.
    pub side: Option<Side>,
    pub first_round: Round,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

impl Treaty {
    /// None for anything but a war between societies.
    pub fn war_key(&self) -> Option<WarKey> {
        let defender = self.other.filter(|_| self.kind == TreatyKind::War)?;
        Some(WarKey { attacker: self.society, defender, round: self.first_round })
    }

    /// With only some of its stances.
    pub fn keeping(mut self, counts: impl Fn(&Stance) -> bool) -> Self {
        self.stances.retain(counts);
        self
    }

    pub fn in_round(self, round: Round) -> Self {
        self.keeping(|stance| stance.first_round <= round)
    }

    /// Without the joinings and leavings that would be news to somebody who knows `news`.
    pub fn known_with(&self, news: &Secrecy, today: Round) -> Self {
        self.clone().keeping(|stance| stance.secrecy.covers(news, today))
    }

    pub fn stance_of(&self, society: SocietyId) -> Option<&Stance> {
        self.stances.iter().rfind(|stance| stance.society == society)
    }

    /// The two parties to any other treaty count as its two sides.
    pub fn side_of(&self, society: SocietyId) -> Option<Side> {
        self.stance_of(society).map_or(self.first_side_of(society), |stance| stance.side)
    }

    pub fn first_side_of(&self, society: SocietyId) -> Option<Side> {
        let defends = (self.other == Some(society)).then_some(Side::Defenders);
        (self.society == society).then_some(Side::Attackers).or(defends)
    }

    /// All who have been on a side, in the order in which they came to it.
    pub fn ever_on(&self, side: Side) -> Vec<SocietyId> {
        let mut all = Vec::from_iter(if side == Side::Attackers { Some(self.society) } else { self.other });
        for stance in self.stances.iter().filter(|stance| stance.side == Some(side)) {
            if !all.contains(&stance.society) {
                all.push(stance.society);
            }
        }
        all
    }

    /// Those who are on it now. The first leads it.
    pub fn side(&self, side: Side) -> Vec<SocietyId> {
        self.ever_on(side).into_iter().filter(|society| self.side_of(*society) == Some(side)).collect()
    }

    /// Every two that it lies between, the one from the first side first.
    pub fn pairs(&self) -> Vec<[SocietyId; 2]> {
        let [first, second] = Side::BOTH.map(|side| self.side(side));
        first.iter().flat_map(|one| second.iter().map(|other| [*one, *other])).collect()
    }

    pub fn has_involved(&self, society: SocietyId) -> bool {
        Side::BOTH.iter().any(|side| self.ever_on(*side).contains(&society))
    }

    /// Whether it lies between two societies, either way round, or with no `other` within one.
    pub fn binds(&self, one: SocietyId, other: Option<SocietyId>) -> bool {
        match (self.side_of(one), other) {
            (None, _) => false,
            (Some(_), None) => self.other.is_none(),
            (Some(side), Some(other)) => self.side_of(other) == Some(side.opposite()),
        }
    }

    /// Whether it did so at any time in a round, by the stances that `counts` admits.
    pub fn bound_in(
        &self,
        round: Round,
        one: SocietyId,
        other: Option<SocietyId>,
        counts: impl Fn(&Stance) -> bool,
    ) -> bool {
        let was_on = |society: SocietyId, side: Side| {
            let stances = || self.stances.iter().filter(|it| it.society == society && counts(it));
            let at_first =
                stances().rfind(|it| it.first_round < round).map_or(self.first_side_of(society), |it| it.side);
            at_first == Some(side) || stances().any(|it| it.first_round == round && it.side == Some(side))
        };
        let opposes = |side: Side| other.map_or(self.other.is_none(), |other| was_on(other, side.opposite()));
        Side::BOTH.into_iter().any(|side| was_on(one, side) && opposes(side))
    }

    /// Who speaks for each side, for all that those know who know of the war.
    pub fn leaders(&self, today: Round) -> (SocietyId, Option<SocietyId>) {
        let known = self.known_with(&self.secrecy, today);
        let [attacker, defender] = Side::BOTH.map(|side| known.side(side).first().copied());
        (attacker.unwrap_or(self.society), defender.or(self.other))
    }

    /// Whether a society stands where it does in secret from some who know of the war.
    pub fn hides(&self, society: SocietyId, today: Round) -> bool {
        self.stance_of(society).is_some_and(|stance| !stance.secrecy.covers(&self.secrecy, today))
    }

    /// "Varn and Kharg (in secret)".
    pub fn side_names(&self, side: Side, world: &World) -> String {
        let mark = |society| if self.hides(society, world.today) { " (in secret)" } else { "" };
        text::list(self.side(side).into_iter().map(|it| text::running(world.name(it)) + mark(it)))
    }
}

impl World {
    /// One that is open in this round, or ended in it.
    pub fn war(&self, key: WarKey) -> Option<&Treaty> {
        self.treaties.iter().find(|treaty| treaty.war_key() == Some(key))
    }

    /// Its own name, or "the war of Varn and Sele".
    pub fn war_name(&self, key: WarKey) -> String {
        let [attacker, defender] = [key.attacker, key.defender].map(|id| text::running(self.name(id)));
        let name = self.war(key).map(|war| text::running(&war.name)).filter(|name| !name.is_empty());
        name.unwrap_or_else(|| format!("the war of {attacker} and {defender}"))
    }
}
