//! Who was near each realm when it first held land. A map chooses colours by this, so that they never need to change.

use std::collections::BTreeMap;

use crate::geography::Region;
use crate::world::land::{Ground, Holding};
use crate::world::{Round, SocietyId};

/// Realms that are further off than this many provinces are not near.
const FURTHEST: u8 = 5;

/// Other realms, nearest first, each with how many provinces away it is. A neighbour is 1 away.
pub type Near = Vec<(SocietyId, u8)>;

#[derive(Clone, Debug)]
pub struct FirstLand {
    pub round: Round,
    pub near: Near,
}

/// By society, and by whether the land is secret: a realm starts afresh with its first public land.
/// Only public holdings make a realm near. `holdings` are oldest first.
pub fn first_lands(ground: &Ground, holdings: &[Holding], today: Round) -> BTreeMap<(SocietyId, bool), FirstLand> {
    let mut firsts = BTreeMap::new();
    let mut holders = vec![None; ground.provinces.len()];
    for round in holdings.chunk_by(|a, b| a.first_round == b.first_round) {
        let mut homes: BTreeMap<_, Vec<Region>> = BTreeMap::new();
        for holding in round {
            let Some(region) = ground.region(holding.province) else { continue };
            let is_secret = !holding.secrecy.is_public(today);
            if !is_secret {
                holders[region.0] = holding.society;
            }
            if let Some(society) = holding.society.filter(|it| !firsts.contains_key(&(*it, is_secret))) {
                homes.entry((society, is_secret)).or_default().push(region);
            }
        }
        for (realm, home) in homes {
            firsts
                .insert(realm, FirstLand { round: round[0].first_round, near: near(ground, &holders, realm.0, home) });
        }
    }
    firsts
}

fn near(ground: &Ground, holders: &[Option<SocietyId>], own: SocietyId, mut ring: Vec<Region>) -> Near {
    let mut seen = vec![false; holders.len()];
    ring.iter().for_each(|region| seen[region.0] = true);
    let mut near = Near::new();
    for steps in 1..=FURTHEST {
        let around = ring.iter().flat_map(|region| &ground.layout.shape(*region).neighbours);
        ring = around.copied().filter(|region| !std::mem::replace(&mut seen[region.0], true)).collect();
        for holder in ring.iter().filter_map(|region| holders[region.0]) {
            if holder != own && near.iter().all(|(other, _)| *other != holder) {
                near.push((holder, steps));
            }
        }
    }
    near
}
