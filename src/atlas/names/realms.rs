//! The names of realms, each across the heart of its land, and again on any large part that lies apart.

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
/// A country is searched for a place for its name at about this many points.
const SAMPLES: f32 = 70.0;
/// A part that lies apart is named if it is drawn this wide.
const NAMED_WIDTH: f32 = 48.0;

/// Where names were put last time, so that they stay there while the frame moves.
#[derive(Default)]
pub struct Placings(HashMap<(SocietyId, Region), Kept>);

struct Kept {
    /// What the placings were made for.
    given: (Vec<Region>, Vec<Title>, [f32; 2]),
    /// The best place of all, and the last that was shown, with their middles in the map's units.
    home: Option<Placing>,
    shown: Option<Placing>,
}

/// As much of a realm as hangs together by land.
struct Country {
    realm: usize,
    /// In order.
    regions: Vec<Region>,
    area: f32,
    /// In output units.
    extent: Bounds,
}

impl Names<'_> {
    /// Returns the realms in view by name, each with its number if it has been given one in place of its name.
    pub(super) fn realms(&mut self, placings: &mut Placings, towns: &[Town]) -> Vec<(usize, Option<usize>)> {
        let realms = &self.politics.view.realms;
        let mut dots = Room::new(self.surround, 48.0 * self.unit);
        towns.iter().take(200).for_each(|town| dots.take(self.dot(town)));
        let mut countries = self.countries();
        countries.retain(|country| country.extent.overlaps(self.frame));
        countries.sort_by(|a, b| {
            (&realms[a.realm].name, a.realm).cmp(&(&realms[b.realm].name, b.realm)).then(b.area.total_cmp(&a.area))
        });
        let mut earlier = std::mem::take(placings);
        let mut seen = Vec::new();
        for parts in countries.chunk_by(|a, b| a.realm == b.realm) {
            let mut is_named = false;
            for (number, country) in parts.iter().enumerate() {
                if number == 0 || country.area.sqrt() * self.viewport.scale >= NAMED_WIDTH * self.unit {
                    let key = (realms[country.realm].society, country.regions[0]);
                    let kept = self.name_country(country, earlier.0.remove(&key), &dots);
                    is_named |= kept.shown.is_some();
                    placings.0.insert(key, kept);
                }
            }
            seen.push((parts, is_named || self.medium == Medium::Screen));
        }
        let mut keyed = Vec::new();
        let mut next = 1;
        for (parts, is_named) in seen {
            if is_named {
                keyed.push((parts[0].realm, None));
            } else if parts.iter().any(|country| self.number_country(country, next).is_some()) {
                keyed.push((parts[0].realm, Some(next)));
                next += 1;
            }
        }
        keyed
    }

    fn countries(&self) -> Vec<Country> {
        let layout = &self.scenery.ground.layout;
        let politics = self.politics;
        let mut seen = vec![false; self.scenery.ground.provinces.len()];
        let mut countries = Vec::new();
        for (start, realm) in layout.regions().filter_map(|region| Some((region, politics.holder(region)?))) {
            let mut joins =
                |it: &Region| politics.holder(*it) == Some(realm) && !std::mem::replace(&mut seen[it.0], true);
            let mut regions: Vec<_> = [start].into_iter().filter(&mut joins).collect();
            let mut next = 0;
            while let Some(&region) = regions.get(next) {
                regions.extend(layout.shape(region).neighbours.iter().copied().filter(&mut joins));
                next += 1;
            }
            regions.sort_unstable();
            let area = regions.iter().map(|region| layout.shape(*region).area).sum();
            if let Some(extent) = regions.iter().filter_map(|it| self.scenery.extents[it.0]).reduce(Bounds::with) {
                countries.push(Country { realm, regions, area, extent: extent.map(|at| self.viewport.to_output(at)) });
            }
        }
        countries
    }

    fn name_country(&mut self, country: &Country, kept: Option<Kept>, dots: &Room) -> Kept {
        let (politics, viewport) = (self.politics, self.viewport);
        let realm = &politics.view.realms[country.realm];
        let overlord = politics.overlord(country.realm);
        let note = overlord.map(|it| format!("vassal of {}", running(&politics.view.realms[it].name)));
        let own = Ink::BLACK.mixed(Ink::solid(politics.colour(country.realm)), 0.25);
        let ink = if realm.is_secret { Ink::VIOLET } else { own };
        let titles = Title::ways(&realm.name, note.as_deref(), Lettering::SmallCaps, ink, self.ruler);
        let given = (country.regions.clone(), titles, [viewport.scale, self.unit]);
        let moved = |mut placing: Placing, change: &dyn Fn(Point) -> Point| {
            placing.curve.middle = change(placing.curve.middle);
            placing
        };
        let on_map = |placing| moved(placing, &|at| viewport.to_map(at));
        let crowding = |bounds: Bounds| {
            let ruggedness = self.scenery.ruggedness(viewport.to_map(bounds.centre()));
            0.22 * ruggedness + if dots.is_free(bounds) { 0.0 } else { 0.2 }
        };
        let is_clear = |bounds| self.frame.encloses(bounds) && self.room.is_free(bounds);

        let mut kept = kept.filter(|kept| kept.given == given).unwrap_or_else(|| {
            let search = || self.search(country, &given.1, country.extent, &|bounds| Some(crowding(bounds)));
            let home = (self.medium == Medium::Screen).then(search).flatten().map(on_map);
            Kept { given, home, shown: None }
        });
        let titles = &kept.given.1;
        let mut earlier =
            [kept.home, kept.shown].into_iter().flatten().map(|it| moved(it, &|at| viewport.to_output(at)));
        let placing = earlier.find(|placing| placing.boxes(titles).all(is_clear)).or_else(|| {
            // A name that has no room in the whole country has none in a part of it.
            let may_fit = kept.home.is_some() || self.medium == Medium::Paper;
            let seen = country.extent.cut_to(self.frame).filter(|_| may_fit)?;
            self.search(country, titles, seen, &|bounds| is_clear(bounds).then(|| crowding(bounds)))
        });
        if let Some(placing) = placing {
            placing.boxes(titles).for_each(|bounds| self.room.take(bounds.grown(1.5 * self.unit)));
            self.labels.extend(placing.labels(titles));
        }
        kept.shown = placing.map(on_map);
        kept
    }

    fn search(
        &self,
        country: &Country,
        titles: &[Title],
        within: Bounds,
        toll: &dyn Fn(Bounds) -> Option<f32>,
    ) -> Option<Placing> {
        let (centres, step) = self.spots(country, within);
        let width = (centres.len() as f32).sqrt() * step;
        let largest = SIZES.iter().position(|size| size * self.unit <= 8.0 * self.unit + 0.08 * width);
        let sizes: Vec<_> = SIZES[largest.unwrap_or(SIZES.len() - 1)..].iter().map(|size| size * self.unit).collect();
        let aim = heart(&centres, step)?;
        let search = Search { titles, sizes: &sizes, centres: &centres, aim, reach: 0.4 * width, room: within.size() };
        let holds = |at| self.region_at(at).and_then(|region| self.politics.holder(region)) == Some(country.realm);
        search.best(&holds, toll)
    }

    /// None if too little of the country is in view to put a number on.
    fn number_country(&mut self, country: &Country, number: usize) -> Option<()> {
        let size = 12.0 * self.unit;
        let text = number.to_string();
        let (mut spots, step) = self.spots(country, country.extent.cut_to(self.frame.grown(-0.6 * size))?);
        let aim = heart(&spots, step)?;
        spots.sort_by(|a, b| distance(*a, aim).total_cmp(&distance(*b, aim)));
        let place = |at: &Point| Bounds::about(*at, [0.55 * size * text.len() as f32, 0.9 * size]);
        let bounds = spots.iter().map(place).find(|bounds| self.room.is_free(*bounds)).unwrap_or(place(&aim));
        let ink = if self.politics.view.realms[country.realm].is_secret { Ink::VIOLET } else { Ink::BLACK };
        self.write(&text, Lettering::Bold, size, ink, bounds);
        Some(())
    }

    /// Evenly spread points of a country within some bounds, and how far apart they are.
    fn spots(&self, country: &Country, within: Bounds) -> (Vec<Point>, f32) {
        let [width, height] = within.size();
        let area = (country.area * self.viewport.scale.powi(2)).min(0.7 * width * height);
        let step = (area / SAMPLES).sqrt().max(3.0 * self.unit);
        let [columns, rows] = within.size().map(|length| (length / step).round().max(1.0) as u32);
        let along = |number: u32, count: u32, length: f32| (number as f32 + 0.5) / count as f32 * length;
        let spot = |at: u32| {
            [within.min[0] + along(at % columns, columns, width), within.min[1] + along(at / columns, rows, height)]
        };
        let is_own = |at: &Point| self.region_at(*at).is_some_and(|it| country.regions.binary_search(&it).is_ok());
        ((0..columns * rows).map(spot).filter(is_own).collect(), step)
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
