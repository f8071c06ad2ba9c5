//! Changing which cells make up a province. Geography has no history, so a stroke holds for every round.

use std::collections::{BTreeMap, BTreeSet};

use crate::campaign::{Result, Tx, refuse};
use crate::geography::Cell;
use crate::store::Record;
use crate::world::land::{Claim, Holding, Landmark, Province, ProvinceId};
use crate::world::{Change, Consequence, Event, Id, Milestone, PageId, Topic, text};

const NOTHING_LEFT: &str = "Nothing is left of";

impl Tx<'_> {
    pub(super) fn redraw(&mut self, cells: &[Cell], into: Option<ProvinceId>) -> Result<()> {
        if into.is_none() && self.map()?.picture.is_none() {
            return refuse(
                "The coast of this map is fixed.",
                "Only a map made from a picture can have water painted on it.",
            );
        }
        let name = into.map(|id| self.world().map(|world| world.place_name(id).to_owned())).transpose()?;
        self.move_cells(&self.paintable(cells)?, into)?;
        self.name(name.map_or("paint water".into(), |name| format!("redraw {name}")));
        Ok(())
    }

    pub(super) fn carve(&mut self, cells: &[Cell], typed: &str) -> Result<()> {
        let cells = self.paintable(cells)?;
        let name = self.free_place_name(Id::NEW, typed)?;
        let ground = self.ground()?;
        if cells.is_empty() {
            return refuse("There is no land there to make a province of.", "Paint over some land.");
        }
        if ground.provinces.len() >= Province::MOST {
            return refuse(format!("A map has at most {} provinces.", Province::MOST), "Merge some first.");
        }
        let mut shares = BTreeMap::new();
        cells
            .iter()
            .filter_map(|cell| ground.layout.region_of(*cell))
            .for_each(|it| *shares.entry(it).or_insert(0) += 1);
        self.name(format!("draw {name}"));
        let province = self.store.insert(&Province { id: Id::NEW, name, cells: Vec::new() })?;
        if let Some(parent) = shares.into_iter().max_by_key(|(_, share)| *share).map(|(region, _)| ground.id(region)) {
            for holding in self.store.of_province::<Holding>(parent)? {
                self.add_fact(Holding { province, capital: false, ..holding })?;
            }
            for claim in self.store.of_province::<Claim>(parent)? {
                self.add_fact(Claim { province, ..claim })?;
            }
            // An event that is accepted again then hands over both parts.
            self.edit_changes(parent, |provinces| provinces.push(province))?;
        }
        self.move_cells(&cells, Some(province))
    }

    pub(super) fn merge_provinces(&mut self, province: ProvinceId, into: ProvinceId) -> Result<()> {
        if province == into {
            return refuse("A province cannot be merged into itself.", "Choose two different provinces.");
        }
        let world = self.world()?;
        self.move_cells(&self.store.get(province)?.cells.into_iter().collect(), Some(into))?;
        // That nothing is left of it is no news.
        self.receipt.warnings.retain(|warning| !warning.starts_with(NOTHING_LEFT));
        let holders = [province, into].map(|id| world.province(id).and_then(|sheet| world.holder(sheet)));
        if let Some(loser) = holders[0].filter(|_| holders[0] != holders[1]) {
            self.warn(format!("{} no longer holds this land, in any round.", world.name(loser)));
        }
        self.name(format!("merge {} into {}", world.place_name(province), world.place_name(into)));
        Ok(())
    }

    pub(super) fn remove_map(&mut self) -> Result<()> {
        let map = self.map()?;
        let provinces = self.store.all::<Province>()?;
        self.release_articles(&provinces.iter().map(|it| PageId::Province(it.id)).collect::<Vec<_>>())?;
        provinces.iter().try_for_each(|province| self.remove_province(province.id, None))?;
        self.store.purge(self.store.all::<Landmark>()?.iter().map(Record::id))?;
        self.store.delete(map.id)?;
        self.name("remove the map");
        Ok(())
    }

    /// Where the terrain is ours, its coast stays.
    fn paintable(&self, cells: &[Cell]) -> Result<BTreeSet<Cell>> {
        let is_picture = self.map()?.picture.is_some();
        let terrain = self.ground()?.terrain.clone();
        let cells = cells.iter().copied().filter(|cell| cell.index() < terrain.mesh.count());
        Ok(cells.filter(|cell| is_picture || terrain.is_land(*cell)).collect())
    }

    /// A province that is left with no cells goes.
    fn move_cells(&mut self, cells: &BTreeSet<Cell>, into: Option<ProvinceId>) -> Result<()> {
        let world = self.world()?;
        let mut gone = Vec::new();
        let mut untold = Vec::new();
        for mut province in self.store.all::<Province>()? {
            let before = province.cells.len();
            if Some(province.id) == into {
                province.cells = Vec::from_iter(cells | &province.cells.iter().copied().collect());
            } else {
                province.cells.retain(|cell| !cells.contains(cell));
            }
            if province.cells.is_empty() {
                gone.push(world.place_name(province.id));
                let changes = self.store.changes_of_land()?.into_iter().filter(|it| it.position.is_some());
                let of_it_alone = changes.filter(|it| it.change.provinces() == [province.id]);
                let lost = of_it_alone.filter(|it| matches!(it.change, Change::Land { .. } | Change::Town { .. }));
                untold.extend(lost.map(|it| text::quoted(&it.change.describe(&world))));
                self.remove_province(province.id, into)?;
            } else if province.cells.len() != before {
                self.store.update(&province)?;
            }
        }
        if !untold.is_empty() {
            self.warn(format!("This goes out of the history with it: {}.", text::first_of(untold, 4)));
        }
        if !gone.is_empty() {
            let them = if gone.len() == 1 { "it" } else { "them" };
            self.warn(format!("{NOTHING_LEFT} {}. Undo brings {them} back.", text::first_of(gone, 4)));
        }
        Ok(())
    }

    /// What happened there has now happened in the `heir`.
    fn remove_province(&mut self, province: ProvinceId, heir: Option<ProvinceId>) -> Result<()> {
        self.release_articles(&[PageId::Province(province)])?;
        self.edit_changes(province, |provinces| provinces.retain(|it| *it != province))?;
        for event in self.store.events_placed(province)? {
            self.move_event(event, heir)?;
        }
        for mut asset in self.store.assets_in(province)? {
            asset.benefit.province = heir;
            self.store.update(&asset)?;
        }
        Ok(self.store.purge([province])?)
    }

    /// A cession that is left with no land goes, but for any words that the GM wrote.
    pub(super) fn move_event(&mut self, event: Event, place: Option<ProvinceId>) -> Result<()> {
        match event.milestone() == Some(Milestone::Cession) && event.consequences.is_empty() {
            true if event.prose.is_empty() => self.strike_out(event.id),
            true => Ok(self.store.update(&Event { topic: Topic::Note, place, ..event })?),
            false => Ok(self.store.update(&Event { place, ..event })?),
        }
    }

    /// Edits the provinces of each change that names one. A change of land that is left with none goes.
    fn edit_changes(&self, province: ProvinceId, edit: impl Fn(&mut Vec<ProvinceId>)) -> Result<()> {
        let naming = |it: &Consequence| it.change.provinces().contains(&province);
        for mut it in self.store.changes_of_land()?.into_iter().filter(naming) {
            let mut provinces = it.change.provinces().to_vec();
            edit(&mut provinces);
            match &mut it.change {
                Change::Land { .. } | Change::Town { .. } if provinces.is_empty() => self.store.purge([it.id])?,
                Change::Land { provinces: own, .. } | Change::Split { provinces: own, .. } => {
                    *own = provinces;
                    self.store.update(&it)?;
                }
                Change::Asset { benefit, .. } => {
                    benefit.province = provinces.first().copied();
                    self.store.update(&it)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
