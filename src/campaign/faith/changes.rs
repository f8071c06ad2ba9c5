//! What an event does to faiths, and what a split or a merger of societies does to their followings.

use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::{
    Cause, Change, Consequence, Event, Faith, FaithId, FaithKind, Followers, Following, Id, PageId, Secrecy, SocietyId,
    Sway, World, text,
};

impl Tx<'_> {
    /// Nobody knows of a sect who has not heard of its parent.
    pub(in crate::campaign) fn found_faith(
        &mut self,
        (name, kind): (&str, FaithKind),
        parent: Option<FaithId>,
        (society, level): (SocietyId, Level),
        origin: &Origin,
    ) -> Result<()> {
        let Origin { round: first_round, cause, mut secrecy } = origin.clone();
        if let Some(parent) = parent {
            let world = self.campaign.edition(crate::world::Audience::Gm)?.empty_world(first_round)?;
            let known = world.who_knows_with_faith(secrecy.clone(), Some(self.store.get(parent)?.id));
            secrecy =
                if known.is_secret(world.today) { Secrecy { prepared: secrecy.prepared, ..known } } else { secrecy };
        }
        let name = self.free_faith_name(Id::NEW, name)?;
        let cradle = Some(society);
        let id = self.store_faith(Faith { id: Id::NEW, name, kind, cradle, parent, first_round, cause, secrecy })?;
        self.sway(id, society, Sway::To(Some(level)), origin)
    }

    pub(super) fn store_faith(&mut self, faith: Faith) -> Result<FaithId> {
        if self.store.all::<Faith>()?.len() >= Faith::MOST {
            return refuse(format!("A campaign may have {} faiths.", Faith::MOST), "Remove one that died out.");
        }
        self.allow_preset(|preset| preset.converts, "spreads a faith")?;
        let faith = self.add_fact(faith)?;
        self.adopt_article(PageId::Faith(faith.id), &faith.name)?;
        Ok(faith.id)
    }

    /// The tidied name, unless another faith has it.
    pub(super) fn free_faith_name(&self, own: FaithId, typed: &str) -> Result<String> {
        let name = text::name("A faith", typed)?;
        match self.store.all::<Faith>()?.iter().find(|other| other.id != own && text::same_name(&other.name, &name)) {
            Some(other) => refuse(format!("There is a faith called {} already.", other.name), "Choose another name."),
            None => Ok(name),
        }
    }

    pub(in crate::campaign) fn sway(
        &mut self,
        faith: FaithId,
        society: SocietyId,
        sway: Sway,
        origin: &Origin,
    ) -> Result<()> {
        let Origin { round: first_round, cause, secrecy } = origin.clone();
        let fact =
            Following { id: Id::NEW, faith: self.store.get(faith)?.id, society, sway, first_round, cause, secrecy };
        let earlier = if cause.is_none() { self.store.followings_of(faith)? } else { Vec::new() };
        let latest = earlier.iter().rfind(|old| old.society == society && old.first_round == first_round);
        match latest.filter(|old| origin.corrects(old.first_round, old.cause, &old.secrecy)) {
            Some(old) => self.update_fact(Following { id: old.id, ..fact }),
            None => self.add_fact(fact).map(drop),
        }
    }

    /// A part that breaks away believes as the whole does. What was secret there stays so.
    pub(in crate::campaign) fn copy_followings(
        &mut self,
        world: &World,
        [whole, part]: [SocietyId; 2],
        event: &Event,
        origin: &Origin,
    ) -> Result<()> {
        let news = world.who_knows_of(&origin.secrecy, [whole.into()]);
        for (faith, level, secret) in as_known_and_in_truth(world, whole, &news) {
            let origin = match secret {
                Some(secret) => {
                    Origin { secrecy: origin.secrecy.narrowed(&secret), cause: Cause::of(event.id), ..origin.clone() }
                }
                None => origin.clone(),
            };
            self.sway(faith, part, Sway::To(level), &origin)?;
        }
        Ok(())
    }
}

/// A society's followings as all who know some news know them, and then each that is otherwise in truth, with who
/// knows that.
fn as_known_and_in_truth(
    world: &World,
    society: SocietyId,
    news: &Secrecy,
) -> Vec<(FaithId, Option<Level>, Option<Secrecy>)> {
    let own = |it: &Followers| it.society == society;
    let known: Vec<_> = world.followers_for(news).into_iter().filter(own).collect();
    let real: Vec<_> = world.followers().into_iter().filter(own).collect();
    let mut found: Vec<_> = known.iter().map(|it| (it.faith.id, Some(it.level), None)).collect();
    for it in real.iter().filter(|it| !known.iter().any(|seen| (seen.faith, seen.level) == (it.faith, it.level))) {
        let who = world.who_knows_followers(it);
        // It may differ by a secret that it no longer rests on.
        let is_secret = !who.prepared && world.is_narrower(&who, news);
        found.push((it.faith.id, Some(it.level), Some(if is_secret { who } else { Secrecy::GM })));
    }
    let gone = known.iter().filter(|seen| real.iter().all(|it| it.faith != seen.faith));
    found.extend(gone.map(|it| (it.faith.id, None, Some(Secrecy::GM))));
    found
}

/// A faith that is large in a society that is merged into another arrives there, unless it is known there already.
pub(in crate::campaign) fn pass_followers(world: &World, event: &mut Event, society: SocietyId, heir: SocietyId) {
    let news = world.who_knows(event);
    // The new facts name only the heir, so they must keep the secret of a society that nobody has heard of.
    let is_hidden = world.is_narrower(&news, &world.who_knows_of(&event.secrecy, [heir.into()]));
    let mut there: Vec<_> =
        world.followers_for(&news).iter().filter(|it| it.society == heir).map(|it| it.faith.id).collect();
    for (faith, level, secret) in as_known_and_in_truth(world, society, &news) {
        let Some(level) = level.filter(|level| *level >= world.rules.faiths.rivals_from && !there.contains(&faith))
        else {
            continue;
        };
        there.push(faith);
        let change =
            Change::Following { faith, society: heir, sway: Sway::Arrives(level.min(world.rules.faiths.foothold)) };
        let secret = if is_hidden { Some(Secrecy::GM) } else { secret };
        let secrecy = secret.map(|secret| Secrecy { prepared: false, ..secret.narrowed(&event.secrecy) });
        event.consequences.push(Consequence { secrecy, ..change.into() });
    }
}
