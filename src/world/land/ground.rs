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

#[cfg(test)]
impl Ground {
    /// A square province for each letter, named by it and numbered in reading order. A `~` is sea.
    pub fn of_letters(rows: &[&str]) -> Self {
        use crate::geography::{Cell, Mesh};

        let letters: Vec<char> = rows.concat().chars().collect();
        let heights = letters.iter().map(|letter| if *letter == '~' { 0 } else { Terrain::LAND }).collect();
        let mesh = Mesh::of_squares(rows[0].len() as u32, rows.len() as u32);
        let land = letters.iter().zip((0..).map(Cell)).filter(|(letter, _)| **letter != '~').zip((1..).map(Id::new));
        let provinces = land.map(|((letter, cell), id)| Province { id, name: letter.to_string(), cells: vec![cell] });
        Self::new(Arc::new(Terrain { mesh, heights, rivers: Vec::new() }), provinces.collect())
    }
}
