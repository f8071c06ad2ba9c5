//! Faiths in play. Every rule here decides from the followings that an event's own audience knows, and does nothing in
//! a campaign that has no faith.

mod convert;
mod table;

pub(super) use convert::{conversion, objections};
pub use convert::{mission, own_faith};
pub use table::turn;
pub(super) use table::{again, draft};

use crate::fudge::Level;
use crate::world::{Change, Faith, FaithId, Followers, Secrecy, SocietyId, Sway, World};

/// No faith is overgrown that fewer societies follow, however small the world.
const FEWEST_OVERGROWN: usize = 3;

/// Who follows what, for all who know some piece of news.
pub struct Beliefs<'a> {
    world: &'a World,
    /// The largest first.
    followers: Vec<Followers<'a>>,
}

impl<'a> Beliefs<'a> {
    pub fn of(world: &'a World, news: &Secrecy) -> Self {
        Self { world, followers: world.followers_for(news) }
    }

    /// As all know them who have heard of a society.
    fn around(world: &'a World, society: SocietyId) -> Self {
        Self::of(world, &world.who_knows_of(&Secrecy::PUBLIC, [society.into()]))
    }

    fn within(&self, society: SocietyId) -> impl Iterator<Item = &Followers<'a>> {
        self.followers.iter().filter(move |it| it.society == society)
    }

    pub fn level(&self, faith: FaithId, society: SocietyId) -> Option<Level> {
        self.within(society).find(|it| it.faith.id == faith).map(|it| it.level)
    }

    /// In how many societies it is followed.
    pub fn extent(&self, faith: FaithId) -> usize {
        self.followers.iter().filter(|it| it.faith.id == faith).count()
    }

    fn is_young(&self, faith: &Faith) -> bool {
        self.world.round < faith.first_round + self.world.rules.faiths.young_rounds as i32
    }

    fn is_overgrown(&self, faith: FaithId) -> bool {
        let extent = self.extent(faith);
        let percent = self.world.rules.faiths.overgrown_percent as usize;
        percent > 0 && extent >= FEWEST_OVERGROWN && extent * 100 >= percent * self.world.living().count()
    }

    fn rivals(&self, faith: &Faith, society: SocietyId) -> Vec<&Followers<'a>> {
        self.within(society).filter(|it| it.faith.kind == faith.kind && it.faith.id != faith.id).collect()
    }

    /// Whether a faith would come to a society, or grow there, with nobody's order behind it.
    fn has_room(&self, faith: &Faith, society: SocietyId) -> bool {
        let is_crowded = self.rivals(faith, society).len() >= self.world.rules.faiths.crowded_from as usize;
        match self.level(faith.id, society) {
            Some(level) => level < Level::MAX,
            None => !is_crowded && !self.is_overgrown(faith.id),
        }
    }

    /// One step up, and what that costs the largest rival.
    pub fn gain(&self, faith: &Faith, society: SocietyId) -> Vec<Change> {
        let rules = &self.world.rules.faiths;
        let before = self.level(faith.id, society);
        let sway = if before.is_some() { Sway::By(1) } else { Sway::Arrives(rules.foothold) };
        let own = (before != Some(Level::MAX)).then_some(Change::Following { faith: faith.id, society, sway });
        let rivals = self.rivals(faith, society);
        let rival = rivals.first().filter(|_| sway.after(before) >= Some(rules.rivals_from));
        own.into_iter().chain(rival.and_then(|rival| self.loss(rival.faith.id, society))).collect()
    }

    /// One step down. None where there is nothing to lose.
    pub fn loss(&self, faith: FaithId, society: SocietyId) -> Option<Change> {
        let is_last = self.level(faith, society)? <= self.world.rules.faiths.foothold;
        Some(Change::Following { faith, society, sway: if is_last { Sway::To(None) } else { Sway::By(-1) } })
    }
}
