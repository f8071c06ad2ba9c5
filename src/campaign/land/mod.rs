//! The map: making it, redrawing it, and the GM's word on who holds what.

mod changes;
#[cfg(test)]
mod editing_tests;
mod holding;
mod making;
mod naming;
#[cfg(test)]
mod play_tests;
mod redraw;
#[cfg(test)]
pub mod squares;

use std::sync::Arc;

pub use making::{Holder, MapPlan, Roster, Share};

use super::society::When;
use super::{Result, Tx, refuse};
use crate::geography::{Cell, Point};
use crate::world::land::{Claim, Ground, Holding, Landmark, LandmarkKind, Map, ProvinceId};
use crate::world::{Id, Round, Secrecy, SocietyId};

/// A town, a label or a later name is removed like any other fact, and all are made secret like any other.
#[derive(Clone, Debug)]
pub enum Command {
    /// Stores a map that a [`Roster`] has planned. Unless it may `replace` one, the campaign must have none.
    Make {
        plan: Arc<MapPlan>,
        replace: bool,
    },
    /// A cession, which the chronicle tells. With no society, the land is given up.
    Give {
        provinces: Vec<ProvinceId>,
        to: Option<SocietyId>,
        when: When,
    },
    /// The same as the GM's own word, of which nothing is told.
    Paint {
        provinces: Vec<ProvinceId>,
        holder: Option<SocietyId>,
        when: When,
    },
    MakeCapital(ProvinceId, When),
    Claim(ProvinceId, SocietyId, When),
    /// As if it had never been. The rest of the land that passed with it stays as it is.
    RemoveHolding(Id<Holding>),
    /// The conquest that left it stands.
    RemoveClaim(Id<Claim>),
    /// A new name from a round on.
    Rename(ProvinceId, String, When),
    /// Corrects the name that it bears now, in every round that has it.
    Respell(ProvinceId, String),
    /// Moves cells into a province, for every round. On a map made from a picture, None makes them water.
    Redraw {
        cells: Vec<Cell>,
        into: Option<ProvinceId>,
    },
    /// Makes a province of some cells, with the history of the one that gives it most of them.
    Carve {
        cells: Vec<Cell>,
        name: String,
    },
    /// The first takes the history of the second.
    Merge {
        province: ProvinceId,
        into: ProvinceId,
    },
    AddLandmark {
        kind: LandmarkKind,
        name: String,
        at: Point,
        when: When,
    },
    EditLandmark {
        id: Id<Landmark>,
        name: String,
        at: Point,
    },
    /// Takes the map out of the campaign, with all that is said of its places.
    RemoveMap,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Make { plan, replace } => tx.make_map(&plan, replace),
            Self::Give { provinces, to, when } => tx.cede(provinces, to, &when),
            Self::Paint { provinces, holder, when } => tx.paint(&provinces, holder, &when),
            Self::MakeCapital(province, when) => tx.make_capital(province, &when),
            Self::Claim(province, society, when) => tx.lay_claim(province, society, &when),
            Self::RemoveHolding(id) => tx.remove_holding(id),
            Self::RemoveClaim(id) => tx.remove_claim(id),
            Self::Rename(province, name, when) => tx.keeping_links(|tx| tx.rename_province(province, &name, &when)),
            Self::Respell(province, name) => tx.keeping_links(|tx| tx.respell_province(province, &name)),
            Self::Redraw { cells, into } => tx.redraw(&cells, into),
            Self::Carve { cells, name } => tx.carve(&cells, &name),
            Self::Merge { province, into } => tx.merge_provinces(province, into),
            Self::AddLandmark { kind, name, at, when } => tx.add_landmark(kind, &name, at, &when),
            Self::EditLandmark { id, name, at } => tx.edit_landmark(id, &name, at),
            Self::RemoveMap => tx.remove_map(),
        }
    }
}

impl Tx<'_> {
    fn map(&self) -> Result<Map> {
        let missing =
            || refuse("This campaign has no map.", "Make one on the Map screen, or with `annals map generate`.");
        self.store.all::<Map>()?.pop().map_or_else(missing, Ok)
    }

    fn ground(&self) -> Result<Arc<Ground>> {
        Ok(self.store.ground(&self.map()?)?)
    }

    /// The round that the GM means, which the map must have reached, and who knows what is said of it.
    fn on_the_map(&self, when: &When) -> Result<(Round, Secrecy)> {
        let map = self.map()?;
        let round = self.round_for(when)?;
        if round < map.first_round {
            return refuse(
                format!("The map begins in round {}.", map.first_round),
                "Choose that round or a later one.",
            );
        }
        Ok((round, self.stamp(when.secrecy.clone(), round)?))
    }
}
