//! Faiths and their followings, as the audience knows them. A secret faith hides all that names it.

use std::sync::Arc;

use super::Edition;
use super::viewpoint::both;
use crate::store::Result;
use crate::world::{DatedDetail, Detail, Faith, FaithId, Followers, Following, Secrecy, SocietyId, World, text};

impl Edition<'_> {
    /// By name.
    pub fn faiths(&self) -> Result<Arc<Vec<Faith>>> {
        if let Some(read) = self.faiths.get() {
            return Ok(read.clone());
        }
        let mut faiths = self.store.all::<Faith>()?;
        faiths.retain(|faith| self.knows(faith));
        let known: Vec<_> = faiths.iter().map(|faith| faith.id).collect();
        for faith in &mut faiths {
            faith.parent.take_if(|parent| !known.contains(parent));
        }
        faiths.sort_by_cached_key(|faith| (text::fold(&faith.name), faith.name.clone()));
        let faiths = self.disclose(faiths)?;
        Ok(self.faiths.get_or_init(|| Arc::new(faiths)).clone())
    }

    /// A player's edition reads its faiths when it is made.
    pub(super) fn has_heard_of_faith(&self, id: FaithId) -> bool {
        self.is_gm() || self.faiths.get().is_some_and(|faiths| faiths.iter().any(|faith| faith.id == id))
    }

    /// Of every round, oldest first, each with who really knows it.
    pub fn followings(&self) -> Result<Vec<Following>> {
        let mut facts = self.filter(self.store.all::<Following>()?)?;
        facts.sort_by_key(|fact| fact.first_round);
        facts.into_iter().map(|fact| Ok(Following { secrecy: self.who_knows(&fact)?, ..fact })).collect()
    }

    /// Oldest first.
    pub fn followings_of(&self, faith: FaithId) -> Result<Vec<Following>> {
        self.filter(self.store.followings_of(faith)?)
    }
}

impl World {
    /// The followings as all who know some news know them, the largest first.
    pub fn followers_for(&self, news: &Secrecy) -> Vec<Followers<'_>> {
        let stands = |id: SocietyId| {
            let is_fate = |it: &&DatedDetail| matches!(it.detail, Detail::Fallen(_)) && self.is_known_with(*it, news);
            let fate = self.society(id).map(|sheet| sheet.details.iter().rfind(is_fate));
            fate.is_some_and(|fate| fate.is_none_or(|it| it.detail != Detail::Fallen(true)))
        };
        self.followers_among(self.followings.iter().filter(|it| self.is_known_with(*it, news)), stands)
    }

    /// Who knows that a following stands at its level.
    pub fn who_knows_followers(&self, followers: &Followers) -> Secrecy {
        followers.facts.iter().fold(Secrecy::PUBLIC, |all, fact| both(&all, &self.who_knows(*fact), self.today))
    }

    /// Those who know something and have heard of a faith too.
    pub fn who_knows_with_faith(&self, known: Secrecy, faith: Option<FaithId>) -> Secrecy {
        match faith.and_then(|id| self.faith(id)) {
            Some(faith) => both(&known, &self.who_knows(faith), self.today),
            None => known,
        }
    }
}
