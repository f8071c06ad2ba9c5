//! The names of realms, each across the heart of its land.

use std::collections::HashMap;

use super::Names;
use super::fit::{Placing, Search, Title};
use super::towns::Town;
use crate::atlas::bounds::Room;
use crate::atlas::{Bounds, Ink, Lettering, Medium};
use crate::geography::{Point, Region, distance};
use crate::world::SocietyId;
use crate::world::text::running;

const SIZES: [f32; 8] = [31.0, 26.5, 23.0, 20.0, 17.0, 14.5, 12.5, 10.5];
/// A realm is searched for a place for its name at about this many points.
const SAMPLES: f32 = 110.0;

/// Where names were put last time, so that they stay there while the frame moves.
#[derive(Default)]
pub struct Placings(HashMap<SocietyId, Kept>);

struct Kept {
    /// What the placings were made for.
    given: (Vec<Region>, Vec<Title>, [f32; 2]),
    /// The best place of all, and the last that was shown, with their middles in the map's units.
    home: Option<Placing>,
    shown: Option<Placing>,
}

impl Names<'_> {
    /// Returns the realms in view, each with its number if it has been given one in place of its name.
    pub(super) fn realms(&mut self, placings: &mut Placings, towns: &[Town]) -> Vec<(usize, Option<usize>)> {
        let politics = self.politics;
        let mut lands = vec![Vec::new(); politics.view.realms.len()];
        for region in self.scenery.ground.layout.regions() {
            politics.holder(region).into_iter().for_each(|realm| lands[realm].push(region));
        }
        let mut extents = vec![None; lands.len()];
        for outline in &self.scenery.outlines {
            let bounds = outline.strand.bounds.map(|at| self.viewport.to_output(at));
            for realm in [Some(outline.right), outline.left.region()].into_iter().filter_map(|it| politics.holder(it?))
            {
                extents[realm] = Some(extents[realm].map_or(bounds, |so_far| bounds.with(so_far)));
            }
        }
        let mut dots = Room::new(self.surround, 48.0 * self.unit);
        towns.iter().take(200).for_each(|town| dots.take(self.dot(town)));

        let mut seen = Vec::new();
        for (realm, land) in lands.into_iter().enumerate() {
            let Some(extent) = extents[realm].filter(|extent| extent.overlaps(self.frame)) else { continue };
            let is_named = self.name_realm(realm, land, extent, placings, &dots);
            seen.push((realm, extent, is_named));
        }
        seen.sort_by_key(|(realm, ..)| &politics.view.realms[*realm].name);
        let mut numbers = 1..;
        let keyed =
            seen.into_iter().filter_map(|(realm, extent, is_named)| match is_named || self.medium == Medium::Screen {
                true => Some((realm, None)),
                false => self.number_realm(realm, extent, &mut numbers).map(|number| (realm, Some(number))),
            });
        keyed.collect()
    }

    fn name_realm(
        &mut self,
        at: usize,
        land: Vec<Region>,
        extent: Bounds,
        placings: &mut Placings,
        dots: &Room,
    ) -> bool {
        let (politics, viewport) = (self.politics, self.viewport);
        let realm = &politics.view.realms[at];
        let note = politics.overlord(at).map(|it| format!("vassal of {}", running(&politics.view.realms[it].name)));
        let ink = if realm.is_secret { Ink::VIOLET } else { Ink::BLACK.mixed(Ink::solid(politics.colour(at)), 0.3) };
        let titles = Title::ways(&realm.name, note.as_deref(), Lettering::SmallCaps, ink, self.ruler);
        let given = (land, titles, [viewport.scale, self.unit]);
        let moved = |mut placing: Placing, change: &dyn Fn(Point) -> Point| {
            placing.curve.middle = change(placing.curve.middle);
            placing
        };
        let on_map = |placing| moved(placing, &|at| viewport.to_map(at));
        let crowding = |bounds: Bounds| {
            0.22 * self.scenery.ruggedness(viewport.to_map(bounds.centre()))
                + if dots.is_free(bounds) { 0.0 } else { 0.2 }
        };
        let is_clear = |bounds| self.frame.encloses(bounds) && self.room.is_free(bounds);

        let kept = placings.0.remove(&realm.society).filter(|kept| kept.given == given);
        let mut kept = kept.unwrap_or_else(|| {
            let search = || self.search(at, &given.1, extent, &|bounds| Some(crowding(bounds)));
            let home = (self.medium == Medium::Screen).then(search).flatten().map(on_map);
            Kept { given, home, shown: None }
        });
        let titles = &kept.given.1;
        let mut earlier =
            [kept.home, kept.shown].into_iter().flatten().map(|it| moved(it, &|at| viewport.to_output(at)));
        let placing = earlier.find(|placing| placing.boxes(titles).all(is_clear)).or_else(|| {
            // A name that has no room in the whole realm has none in a part of it.
            let seen = extent.cut_to(self.frame).filter(|_| kept.home.is_some() || self.medium == Medium::Paper)?;
            self.search(at, titles, seen, &|bounds| is_clear(bounds).then(|| crowding(bounds)))
        });
        if let Some(placing) = placing {
            placing.boxes(titles).for_each(|bounds| self.room.take(bounds.grown(1.5 * self.unit)));
            self.labels.extend(placing.labels(titles));
        }
        kept.shown = placing.map(on_map);
        placings.0.insert(realm.society, kept);
        placing.is_some()
    }

    fn search(
        &self,
        realm: usize,
        titles: &[Title],
        within: Bounds,
        toll: &dyn Fn(Bounds) -> Option<f32>,
    ) -> Option<Placing> {
        let (centres, step) = self.spots(realm, within);
        let width = (centres.len() as f32).sqrt() * step;
        let largest = SIZES.iter().position(|size| size * self.unit <= 8.0 * self.unit + 0.08 * width);
        let sizes: Vec<_> = SIZES[largest.unwrap_or(SIZES.len() - 1)..].iter().map(|size| size * self.unit).collect();
        let search =
            Search { titles, sizes: &sizes, centres: &centres, aim: heart(&centres, step)?, reach: 0.4 * width };
        search.best(&|at| self.holds(realm, at), toll)
    }

    /// None if too little of the realm is in view to put a number on.
    fn number_realm(
        &mut self,
        realm: usize,
        extent: Bounds,
        numbers: &mut std::ops::RangeFrom<usize>,
    ) -> Option<usize> {
        let size = 12.0 * self.unit;
        let (mut spots, step) = self.spots(realm, extent.cut_to(self.frame.grown(-0.6 * size))?);
        let aim = heart(&spots, step)?;
        spots.sort_by(|a, b| distance(*a, aim).total_cmp(&distance(*b, aim)));
        let number = numbers.next()?;
        let text = number.to_string();
        let place = |at: &Point| Bounds::about(*at, [0.55 * size * text.len() as f32, 0.9 * size]);
        let bounds = spots.iter().map(place).find(|bounds| self.room.is_free(*bounds)).unwrap_or(place(&aim));
        let ink = if self.politics.view.realms[realm].is_secret { Ink::VIOLET } else { Ink::BLACK };
        self.write(&text, Lettering::Bold, size, ink, bounds);
        Some(number)
    }

    /// Evenly spread points of a realm within some bounds, and how far apart they are.
    fn spots(&self, realm: usize, within: Bounds) -> (Vec<Point>, f32) {
        let lattice = |step: f32| -> Vec<Point> {
            let [columns, rows] = within.size().map(|length| (length / step).ceil() as u32);
            let spot = |at: u32| {
                [(at % columns, 0), (at / columns, 1)].map(|(it, axis)| within.min[axis] + (it as f32 + 0.5) * step)
            };
            (0..columns * rows).map(spot).filter(|at| within.contains(*at) && self.holds(realm, *at)).collect()
        };
        // A scattered realm fills little of its bounds, so a first look finds out how much.
        let [width, height] = within.size();
        let first = (width * height / (4.0 * SAMPLES)).sqrt().max(self.unit);
        let share = (lattice(first).len() as f32 / SAMPLES).max(0.1);
        let step = (first * share.sqrt()).max(3.0 * self.unit);
        (lattice(step), step)
    }

    fn holds(&self, realm: usize, at: Point) -> bool {
        self.region_at(at).and_then(|region| self.politics.holder(region)) == Some(realm)
    }
}

/// The spot that has most of the others close around it.
fn heart(spots: &[Point], step: f32) -> Option<Point> {
    let reach = spots.len() as f32 * step * step / 5.0;
    let company = |[x, y]: Point| {
        spots.iter().map(|other| 1.0 / (reach + (other[0] - x).powi(2) + (other[1] - y).powi(2))).sum::<f32>()
    };
    spots.iter().map(|at| (*at, company(*at))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}
