//! The land. Geography is fixed, and who holds it is history: a province's holder, name and claims are dated facts.

mod ground;
mod holders;
mod sheet;

pub use ground::Ground;
pub use holders::{Holders, capital};
pub use sheet::{Land, ProvinceSheet};

use super::{Cause, Id, Round, Secrecy, SocietyId};
use crate::geography::{Cell, Point, Survey};
use crate::picture::Digest;
use crate::words::words;

pub type ProvinceId = Id<Province>;

/// A secret society that had a hand in a fact of the map. Whoever has not heard of it sees no trace of the fact.
pub type Through = Option<SocietyId>;

/// A campaign has one, or none. Whoever knows it knows all its provinces.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub id: Id<Map>,
    pub terrain: Digest,
    pub picture: Option<Digest>,
    /// The round in which it was added. It says nothing of the rounds before.
    pub first_round: Round,
    pub secrecy: Secrecy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Province {
    pub id: ProvinceId,
    /// Its first name. Later ones are facts.
    pub name: String,
    /// In order.
    pub cells: Vec<Cell>,
}

impl Province {
    /// How many a map may have.
    pub const MOST: usize = Survey::MOST_PROVINCES;
}

/// Who holds a province from a round on. The latest that one knows of counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Holding {
    pub id: Id<Holding>,
    pub province: ProvinceId,
    /// None for nobody.
    pub society: Option<SocietyId>,
    /// The holder makes its capital here.
    pub capital: bool,
    pub first_round: Round,
    pub through: Through,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

/// It means nothing while the claimant holds the province.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub id: Id<Claim>,
    pub province: ProvinceId,
    pub society: SocietyId,
    pub first_round: Round,
    pub last_round: Round,
    pub through: Through,
    pub cause: Cause,
    pub secrecy: Secrecy,
}

/// A province's name from a round on.
#[derive(Clone, Debug, PartialEq)]
pub struct ProvinceName {
    pub id: Id<ProvinceName>,
    pub province: ProvinceId,
    pub name: String,
    pub first_round: Round,
    pub secrecy: Secrecy,
}

words! {
    pub enum LandmarkKind {
        Town = "town", "Town";
        /// The name of a sea or a stretch of country.
        Label = "label", "Label";
    }
}

/// A name at a point of the map. It lies in whichever province has that point.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub id: Id<Landmark>,
    pub kind: LandmarkKind,
    pub name: String,
    pub at: Point,
    /// Roughly, for a town. The larger are named first on a crowded map.
    pub people: u32,
    pub first_round: Round,
    pub through: Through,
    pub cause: Cause,
    pub secrecy: Secrecy,
}
