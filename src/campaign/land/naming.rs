//! The names of provinces, and towns and labels.

use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::geography::Point;
use crate::world::land::{Landmark, LandmarkKind, ProvinceId, ProvinceName};
use crate::world::{Cause, Id, text};

/// As many as a town that the GM adds is taken to have, so that it is named before most others.
const PEOPLE_OF_A_NEW_TOWN: u32 = 20_000;

impl Tx<'_> {
    pub(super) fn rename_province(&mut self, province: ProvinceId, typed: &str, when: &When) -> Result<()> {
        let (first_round, secrecy) = self.on_the_map(when)?;
        let name = self.free_place_name(province, typed)?;
        self.name(format!("rename {} to {name}", self.world_at(first_round)?.place_name(province)));
        let earlier = self.store.of_province::<ProvinceName>(province)?;
        match earlier.into_iter().rfind(|it| it.first_round == first_round).filter(|it| it.secrecy == secrecy) {
            Some(old) => self.update_fact(ProvinceName { name, ..old }),
            None => self.add_fact(ProvinceName { id: Id::NEW, province, name, first_round, secrecy }).map(drop),
        }
    }

    pub(super) fn respell_province(&mut self, province: ProvinceId, typed: &str) -> Result<()> {
        let name = self.free_place_name(province, typed)?;
        let world = self.world()?;
        self.name(format!("correct {} to {name}", world.place_name(province)));
        match world.province(province).and_then(|sheet| sheet.names.last()) {
            Some(latest) => self.update_fact(ProvinceName { name, ..latest.clone() }),
            None => Ok(self.store.edit(province, |it| it.name = name).map(drop)?),
        }
    }

    /// The tidied name, unless another province bears it.
    pub(super) fn free_place_name(&self, own: ProvinceId, typed: &str) -> Result<String> {
        let name = text::name("A province", typed)?;
        let world = self.world()?;
        let mut provinces = world.land.iter().flat_map(|land| &land.provinces);
        match provinces.find(|other| other.id != own && text::same_name(&other.name, &name)) {
            Some(other) => {
                refuse(format!("There is a province called {} already.", other.name), "Choose another name.")
            }
            None => Ok(name),
        }
    }

    pub(super) fn add_landmark(&mut self, kind: LandmarkKind, typed: &str, at: Point, when: &When) -> Result<()> {
        let (first_round, secrecy) = self.on_the_map(when)?;
        let name = self.check_landmark(kind, typed, at)?;
        self.name(format!("add {name} to the map"));
        let people = if kind == LandmarkKind::Town { PEOPLE_OF_A_NEW_TOWN } else { 0 };
        self.add_fact(Landmark {
            id: Id::NEW,
            kind,
            name,
            at,
            people,
            first_round,
            through: None,
            cause: Cause::NONE,
            secrecy,
        })
        .map(drop)
    }

    pub(super) fn edit_landmark(&mut self, id: Id<Landmark>, typed: &str, at: Point) -> Result<()> {
        let old = self.store.get(id)?;
        let name = self.check_landmark(old.kind, typed, at)?;
        self.name(if name == old.name { format!("move {name}") } else { format!("rename {} to {name}", old.name) });
        self.update_fact(Landmark { name, at, ..old })
    }

    fn check_landmark(&mut self, kind: LandmarkKind, typed: &str, at: Point) -> Result<String> {
        let name = text::name(if kind == LandmarkKind::Town { "A town" } else { "A label" }, typed)?;
        let ground = self.ground()?;
        if !ground.terrain.mesh.contains(at) {
            return refuse(format!("{name} would lie beyond the edge of the map."), "Choose a point on the map.");
        }
        if kind == LandmarkKind::Town && ground.region_at(at).is_none() {
            self.warn(format!("{name} lies in the water, so it is in no province."));
        }
        Ok(name)
    }
}
