//! A map that is made, and not part of a campaign yet. All three ways to get a map give one, which is what a preview shows.

use std::sync::Arc;

use super::{Cell, Point, Terrain};
use crate::picture::Picture;
use crate::words::words;

#[derive(Clone, Debug)]
pub struct Survey {
    pub terrain: Arc<Terrain>,
    /// The GM's own picture, which fills the frame and is shown in place of the terrain.
    pub picture: Option<Arc<Picture>>,
    /// Every cell of land is in exactly one, and no two have the same name.
    pub provinces: Vec<SurveyedProvince>,
    pub towns: Vec<SurveyedTown>,
    pub labels: Vec<SurveyedLabel>,
    /// The states that came with an imported map.
    pub states: Vec<SurveyedState>,
    /// Between two of the states, by their places in the list.
    pub diplomacy: Vec<(usize, Diplomacy, usize)>,
    pub warnings: Vec<String>,
}

impl Survey {
    pub const MOST_PROVINCES: usize = 5_000;

    /// With nothing on it yet.
    pub fn of(terrain: Arc<Terrain>) -> Self {
        Self {
            terrain,
            picture: None,
            provinces: Vec::new(),
            towns: Vec::new(),
            labels: Vec::new(),
            states: Vec::new(),
            diplomacy: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SurveyedProvince {
    pub name: String,
    pub cells: Vec<Cell>,
    /// Its place among the states.
    pub state: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SurveyedTown {
    pub name: String,
    /// Always within a cell of land.
    pub at: Point,
    /// Roughly. The larger towns are named first on a crowded map.
    pub people: u32,
}

/// The name of a sea or a stretch of country.
#[derive(Clone, Debug, PartialEq)]
pub struct SurveyedLabel {
    pub name: String,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SurveyedState {
    pub name: String,
    /// Such as "Kingdom of Conzia". May be empty.
    pub full_name: String,
    pub colour: Option<[u8; 3]>,
    pub people: u64,
    /// Its place among the provinces.
    pub capital: Option<usize>,
}

words! {
    /// How one state stands to another, in Azgaar's words.
    pub enum Diplomacy {
        Ally = "ally", "Ally";
        Friendly = "friendly", "Friendly";
        Suspicion = "suspicion", "Suspicion";
        Rival = "rival", "Rival";
        Enemy = "enemy", "Enemy";
        Vassal = "vassal", "Vassal";
    }
}
