//! Land that leaves a realm without a war: with a part that breaks away, or with a people that returns.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::geography::{Layout, Region};
use crate::world::land::Holders;
use crate::world::{Ruleset, SocietyId};

/// However few the realms, one that has this per cent of all land is overgrown.
const TOO_MUCH_PERCENT: usize = 40;

/// Whether a realm has outgrown the others so far that it is hard to hold together.
pub fn is_overgrown(rules: &Ruleset, holders: &Holders, society: SocietyId) -> bool {
    let held: Vec<_> = holders.layout().regions().filter_map(|region| holders.holder(region)).collect();
    let own = held.iter().filter(|holder| **holder == society).count();
    let realms = BTreeSet::from_iter(&held).len();
    let percent = rules.land.overgrown_percent as usize;
    percent > 0
        && own > 2
        && (100 * own * realms >= percent * held.len() || 100 * own >= TOO_MUCH_PERCENT * holders.land.provinces.len())
}

/// Provinces that hang together, away from the capital. None if the society has fewer than two.
pub fn breakaway(rules: &Ruleset, holders: &Holders, society: SocietyId) -> Vec<Region> {
    let (layout, mut rest) = (holders.layout(), holders.held_by(society));
    let Some(capital) = holders.capital(society) else { return Vec::new() };
    let wanted = ((rest.len() * rules.land.split_percent as usize + 50) / 100).max(1);
    rest.retain(|region| *region != capital);
    let away = |region: &Region| layout.distance(capital, *region) as u32;
    let home = pieces(layout, &holders.held_by(society))
        .into_iter()
        .find(|piece| piece.contains(&capital))
        .unwrap_or_default();
    // A large land overseas goes first, and a lone outpost is passed over.
    let promise =
        |piece: &Vec<Region>| ((2 * piece.len()).min(wanted), !home.contains(&piece[0]), piece.iter().map(away).max());
    let Some(piece) = pieces(layout, &rest).into_iter().max_by_key(promise) else { return Vec::new() };
    let Some(start) = piece.iter().copied().max_by_key(away) else { return Vec::new() };
    let mut part = grow(layout, start, &piece, wanted, |region| {
        layout.distance(start, region) - layout.distance(capital, region) / 2.0
    });
    // What it would cut off from the capital goes with it.
    let left: Vec<_> = home.into_iter().filter(|region| !part.contains(region)).collect();
    part.extend(pieces(layout, &left).into_iter().filter(|piece| !piece.contains(&capital)).flatten());
    part
}

/// The smallest piece of a realm that is cut off from the rest and has no capital in it, with its chief neighbour.
pub fn outpost(holders: &Holders, society: SocietyId) -> Option<(Vec<Region>, SocietyId)> {
    let layout = holders.layout();
    let capital = holders.capital(society)?;
    let with_neighbour = |piece: Vec<Region>| {
        let around = piece.iter().flat_map(|region| &layout.shape(*region).neighbours);
        let others: Vec<_> =
            around.filter_map(|region| holders.holder(*region)).filter(|other| *other != society).collect();
        let chief = others.iter().copied().max_by_key(|one| others.iter().filter(|other| *other == one).count())?;
        Some((piece, chief))
    };
    let cut_off = pieces(layout, &holders.held_by(society)).into_iter().skip(1).rev();
    cut_off.filter(|piece| !piece.contains(&capital)).find_map(with_neighbour)
}

/// The core of a returning people's `heartland`, which lists its old capital first. Nobody loses their own capital to it.
pub fn homecoming(holders: &Holders, heartland: &[Region]) -> Vec<Region> {
    let is_spared =
        |region: &Region| holders.holder(*region).is_some_and(|holder| holders.capital(holder) == Some(*region));
    let open: Vec<_> = heartland.iter().copied().filter(|region| !is_spared(region)).collect();
    let Some(&start) = open.first() else { return Vec::new() };
    grow(holders.layout(), start, &open, heartland.len().div_ceil(2), |region| holders.layout().distance(start, region))
}

/// Up to `count` regions in one piece from `start`, always adding the cheapest of those that touch it.
fn grow(layout: &Layout, start: Region, within: &[Region], count: usize, cost: impl Fn(Region) -> f32) -> Vec<Region> {
    let mut open: BTreeSet<_> = within.iter().copied().filter(|region| *region != start).collect();
    let mut part = vec![start];
    let mut edge = Vec::new();
    let mut last = start;
    while part.len() < count {
        edge.extend(layout.shape(last).neighbours.iter().copied().filter(|region| open.remove(region)));
        let Some(at) = (0..edge.len()).min_by(|a, b| cost(edge[*a]).total_cmp(&cost(edge[*b]))) else { break };
        last = edge.remove(at);
        part.push(last);
    }
    part
}

/// Some regions sorted into those that touch by land, the largest piece first.
pub(super) fn pieces(layout: &Layout, regions: &[Region]) -> Vec<Vec<Region>> {
    let mut open: BTreeSet<_> = regions.iter().copied().collect();
    let mut pieces = Vec::new();
    while let Some(start) = open.pop_first() {
        let mut piece = vec![start];
        let mut next = 0;
        while let Some(&region) = piece.get(next) {
            piece.extend(layout.shape(region).neighbours.iter().filter(|it| open.remove(it)));
            next += 1;
        }
        pieces.push(piece);
    }
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    pieces
}
