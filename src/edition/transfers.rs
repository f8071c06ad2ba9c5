//! Land that changed hands: in a round, or by one event.

use super::map::{LandHistory, MapView};
use crate::geography::Region;
use crate::world::{Event, Round, SocietyId};

/// Some provinces that passed between the same two holders. None is nobody.
#[derive(Clone, Debug, PartialEq)]
pub struct Transfer {
    pub regions: Vec<Region>,
    pub from: Option<SocietyId>,
    pub to: Option<SocietyId>,
}

impl LandHistory {
    /// As a round began.
    pub fn before(&self, round: Round) -> MapView {
        if round > self.map.first_round { self.at(round - 1) } else { self.opening() }
    }

    /// From the start of a round to its end, which is `after`.
    pub fn transfers_in(&self, after: &MapView) -> Vec<Transfer> {
        let before = self.before(after.round);
        let holder = |view: &MapView, region: Region| view.provinces[region.0].holder;
        grouped(self.ground.layout.regions().map(|region| (region, holder(&before, region), holder(after, region))))
    }

    pub fn transfers_by(&self, event: &Event) -> Vec<Transfer> {
        let mut holders: Vec<_> = self.before(event.round).provinces.iter().map(|it| it.holder).collect();
        let mut passed = Vec::new();
        for holding in self.holdings.iter().filter(|it| it.first_round == event.round) {
            let Some(region) = self.ground.region(holding.province) else { continue };
            let from = std::mem::replace(&mut holders[region.0], holding.society);
            passed.extend(holding.cause.is(event.id).then_some((region, from, holding.society)));
        }
        grouped(passed.into_iter())
    }
}

impl Transfer {
    /// Each province with its former holder, as a map hatches them.
    pub fn hatched(transfers: &[Self]) -> Vec<(Region, Option<SocietyId>)> {
        transfers.iter().flat_map(|it| it.regions.iter().map(|region| (*region, it.from))).collect()
    }
}

/// In the order of their first provinces, which no secret can shift.
fn grouped(passed: impl Iterator<Item = (Region, Option<SocietyId>, Option<SocietyId>)>) -> Vec<Transfer> {
    let mut transfers: Vec<Transfer> = Vec::new();
    for (region, from, to) in passed.filter(|(_, from, to)| from != to) {
        match transfers.iter_mut().rfind(|it| (it.from, it.to) == (from, to)) {
            Some(transfer) => transfer.regions.push(region),
            None => transfers.push(Transfer { regions: vec![region], from, to }),
        }
    }
    transfers
}
