//! A map's terrain with its provinces: the same in every round and for every audience.

use std::sync::Arc;

use super::{Province, ProvinceId};
use crate::geography::{Layout, Point, Region, Survey, Terrain};
use crate::world::Id;

#[derive(Debug)]
pub struct Ground {
    pub terrain: Arc<Terrain>,
    /// By id. A [`Region`] is a place in this list.
    pub provinces: Vec<Province>,
    pub layout: Layout,
}

impl Ground {
    pub fn new(terrain: Arc<Terrain>, provinces: Vec<Province>) -> Self {
        let layout = Layout::new(&terrain.mesh, provinces.iter().map(|province| province.cells.as_slice()));
        Self { terrain, provinces, layout }
    }

    /// For a map that is not stored yet. Its provinces are numbered from 1.
    pub fn of_survey(survey: &Survey) -> Self {
        let numbered = survey.provinces.iter().zip((1..).map(Id::new));
        let provinces = numbered.map(|(it, id)| Province { id, name: it.name.clone(), cells: it.cells.clone() });
        Self::new(survey.terrain.clone(), provinces.collect())
    }

    pub fn region(&self, province: ProvinceId) -> Option<Region> {
        self.provinces.binary_search_by_key(&province, |it| it.id).ok().map(Region)
    }

    pub fn id(&self, region: Region) -> ProvinceId {
        self.provinces[region.0].id
    }

    /// None at sea.
    pub fn region_at(&self, point: Point) -> Option<Region> {
        self.layout.region_of(self.terrain.mesh.cell_at(point)?)
    }
}
