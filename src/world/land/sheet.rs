//! The land in one round, as one audience knows it.

use std::sync::Arc;

use super::{Claim, Ground, Holding, Map, ProvinceId, ProvinceName};
use crate::geography::Region;
use crate::world::{Refusal, Secrecy, SocietyId, World, reading, text};

#[derive(Clone, Debug)]
pub struct Land {
    pub map: Map,
    pub ground: Arc<Ground>,
    /// In the ground's order.
    pub provinces: Vec<ProvinceSheet>,
    /// The GM is preparing in private, so what is prepared counts as if it were shown.
    pub preparing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProvinceSheet {
    pub id: ProvinceId,
    pub name: String,
    /// Oldest first, from the latest that everybody knows.
    pub holdings: Vec<Holding>,
    /// Those that run in this round.
    pub claims: Vec<Claim>,
    /// Oldest first.
    pub names: Vec<ProvinceName>,
}

impl Land {
    /// Before any fact: nobody holds anything.
    pub fn new(map: Map, ground: Arc<Ground>, preparing: bool) -> Self {
        let sheet = |province: &super::Province| ProvinceSheet {
            id: province.id,
            name: province.name.clone(),
            holdings: Vec::new(),
            claims: Vec::new(),
            names: Vec::new(),
        };
        Self { provinces: ground.provinces.iter().map(sheet).collect(), map, ground, preparing }
    }

    pub fn province(&self, id: ProvinceId) -> Option<&ProvinceSheet> {
        self.ground.region(id).map(|region| self.sheet(region))
    }

    pub fn sheet(&self, region: Region) -> &ProvinceSheet {
        &self.provinces[region.0]
    }

    /// By its name now, or else by an earlier one.
    pub fn find(&self, typed: &str) -> Result<&ProvinceSheet, Refusal> {
        let bore = |(sheet, first): &(&ProvinceSheet, &super::Province)| {
            sheet.names.iter().map(|it| &it.name).chain([&first.name]).any(|name| text::same_name(name, typed))
        };
        let folded = text::fold(typed.trim());
        (self.provinces.iter().find(|sheet| text::same_name(&sheet.name, typed)))
            .or_else(|| self.provinces.iter().zip(&self.ground.provinces).find(bore).map(|(sheet, _)| sheet))
            .or_else(|| self.provinces.iter().find(|sheet| text::fold(&sheet.name) == folded))
            .ok_or_else(|| reading::unknown("a province", typed, self.provinces.iter().map(|it| it.name.as_str())))
    }

    pub fn learn_holding(&mut self, holding: Holding) {
        self.sheet_mut(holding.province).into_iter().for_each(|sheet| sheet.holdings.push(holding.clone()));
    }

    pub fn learn_claim(&mut self, claim: Claim) {
        self.sheet_mut(claim.province).into_iter().for_each(|sheet| sheet.claims.push(claim.clone()));
    }

    pub fn learn_name(&mut self, name: ProvinceName) {
        if let Some(sheet) = self.sheet_mut(name.province) {
            sheet.name.clone_from(&name.name);
            sheet.names.push(name);
        }
    }

    fn sheet_mut(&mut self, id: ProvinceId) -> Option<&mut ProvinceSheet> {
        self.provinces.get_mut(self.ground.region(id)?.0)
    }
}

impl World {
    pub fn province(&self, id: ProvinceId) -> Option<&ProvinceSheet> {
        self.land.as_ref()?.province(id)
    }

    pub fn place_name(&self, id: ProvinceId) -> &str {
        self.province(id).map_or("a place unknown", |province| &province.name)
    }

    /// The fallen hold nothing.
    pub fn holder(&self, province: &ProvinceSheet) -> Option<SocietyId> {
        province.holdings.last()?.society.filter(|id| self.society(*id).is_some_and(|society| !society.fallen))
    }

    /// Who knows of a province by the name that this world has for it.
    pub fn who_knows_place_name(&self, id: ProvinceId) -> Secrecy {
        self.province(id).and_then(|it| it.names.last()).map_or(Secrecy::PUBLIC, |name| name.secrecy.clone())
    }
}
