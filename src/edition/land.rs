//! The land of one round's world.

use std::collections::BTreeSet;

use super::{Edition, Viewpoint};
use crate::store::Result;
use crate::world::land::{Claim, Holders, Holding, Land, Map, ProvinceName};
use crate::world::{DatedDetail, Detail, Event, Fact, Round, Secrecy, Subject, World};

impl Edition<'_> {
    pub fn map(&self) -> Result<Option<Map>> {
        Ok(self.filter(self.store.all()?)?.pop())
    }

    /// Whoever does not know the map knows none of its places.
    pub(super) fn knows_map(&self) -> Result<bool> {
        if let Some(known) = self.knows_map.get() {
            return Ok(*known);
        }
        self.map().map(|map| *self.knows_map.get_or_init(|| map.is_some()))
    }

    /// With the names that its provinces had then, but as if nobody held any.
    pub(super) fn named_land(&self, round: Round) -> Result<Option<Land>> {
        let Some(map) = self.map()?.filter(|map| map.first_round <= round) else { return Ok(None) };
        let mut land = Land::new(map.clone(), self.store.ground(&map)?, self.is_gm() && self.header.preparing);
        let mut names = self.filter(self.store.all::<ProvinceName>()?)?;
        names.sort_by_key(|name| name.first_round);
        names.into_iter().filter(|name| name.first_round <= round).for_each(|name| land.learn_name(name));
        Ok(Some(land))
    }

    pub(super) fn land(&self, round: Round) -> Result<Option<Land>> {
        let Some(mut land) = self.named_land(round)? else { return Ok(None) };
        let secret = self.secret_subjects()?;
        let is_hidden = |it: &Holding| {
            it.secrecy != Secrecy::PUBLIC || it.subjects().iter().flatten().any(|it| secret.contains_key(it))
        };
        let (doubtful, mut holdings): (Vec<_>, Vec<_>) = self.store.holdings(round)?.into_iter().partition(is_hidden);
        for latest in doubtful {
            let mut all = self.store.holdings_of(latest.province, round)?;
            holdings.extend(all.split_off(all.iter().rposition(|it| !is_hidden(it)).unwrap_or(0)));
        }
        self.filter(holdings)?.into_iter().for_each(|holding| land.learn_holding(holding));
        self.filter(self.store.claims(round)?)?.into_iter().for_each(|claim: Claim| land.learn_claim(claim));
        Ok(Some(land))
    }
}

impl World {
    /// Who holds what, by all that this world's audience knows. None if there is no map.
    pub fn holders(&self) -> Option<Holders<'_>> {
        Some(Holders::new(self.land.as_ref()?, |_, _| true, |id| self.society(id).is_some_and(|it| !it.fallen)))
    }

    /// The same, as all who know of an event know it.
    pub fn holders_in(&self, event: &Event) -> Option<Holders<'_>> {
        self.holders_for(&self.who_knows(event))
    }

    pub fn holders_for(&self, news: &Secrecy) -> Option<Holders<'_>> {
        let land = self.land.as_ref()?;
        let news = Secrecy { prepared: news.prepared || land.preparing, ..news.clone() };
        let counts = |secrecy: &Secrecy, subjects: [Option<Subject>; 3]| {
            *secrecy == Secrecy::PUBLIC && self.secret_subjects.is_empty()
                || Viewpoint::Sharing(&news, self.today)
                    .knows(&self.who_knows_of(secrecy, subjects.into_iter().flatten()), self.today)
        };
        let is_fate = |it: &&DatedDetail| matches!(it.detail, Detail::Fallen(_));
        let standing = self.societies.iter().filter(|society| {
            let known = society.details.iter().filter(is_fate).rfind(|it| counts(&it.secrecy, [None; 3]));
            known.is_none_or(|it| it.detail != Detail::Fallen(true))
        });
        let standing: BTreeSet<_> = standing.map(|society| society.id).collect();
        counts(&land.map.secrecy, [None; 3]).then(|| Holders::new(land, counts, |id| standing.contains(&id)))
    }
}
