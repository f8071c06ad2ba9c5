//! Names and signs put on a map, the most needed first, each where it hides no other.

mod fit;
mod realms;
mod towns;

use std::cmp::Reverse;

use super::bounds::Room;
use super::washes::Politics;
use super::{Bounds, Curve, Ink, Label, Lettering, Medium, Scenery, Shape, Symbol, Viewport};
use crate::geography::{Point, Region, distance};
use crate::world::land::{Landmark, LandmarkKind};
use fit::{Search, Title};
pub use realms::Placings;

/// Gives the width of some text, in ems.
pub type Ruler<'a> = &'a mut dyn FnMut(&str, Lettering) -> f32;

/// Names are placed this far beyond the frame too, so that those within it stay put as it moves.
const SURROUND: f32 = 160.0;
const MARK: f32 = 21.0;
const COMPASS: f32 = 62.0;
/// A province that is drawn this wide is named without being asked.
const NAMED_WIDTH: f32 = 150.0;

pub(super) struct Names<'a> {
    scenery: &'a Scenery,
    politics: &'a Politics<'a>,
    viewport: Viewport,
    medium: Medium,
    ruler: Ruler<'a>,
    /// Of type and signs.
    unit: f32,
    /// Nothing is placed across this.
    frame: Bounds,
    surround: Bounds,
    room: Room,
    pub labels: Vec<Label>,
    pub stamps: Vec<Shape>,
}

impl<'a> Names<'a> {
    pub fn new(
        scenery: &'a Scenery,
        politics: &'a Politics,
        viewport: Viewport,
        medium: Medium,
        ruler: Ruler<'a>,
    ) -> Self {
        let unit = medium.unit() * politics.overlay.text_scale.clamp(0.25, 8.0);
        let output = Bounds::of_size(viewport.size);
        let frame = output.cut_to(scenery.frame(viewport)).unwrap_or(output).grown(-3.0 * unit);
        let surround = frame.grown(if medium == Medium::Screen { SURROUND * unit } else { 0.0 });
        let room = Room::new(surround, 48.0 * unit);
        let labels = Vec::new();
        let stamps = Vec::new();
        Self { scenery, politics, viewport, medium, ruler, unit, frame, surround, room, labels, stamps }
    }

    /// Returns the realms in view, each with the number that stands for it if its name has no room.
    pub fn place_all(&mut self, placings: &mut Placings) -> Vec<(usize, Option<usize>)> {
        let overlay = self.politics.overlay;
        let towns = self.towns();
        let (capitals, others) = towns.split_at(towns.partition_point(|town| town.is_capital));
        capitals.iter().for_each(|town| self.room.take(self.dot(town)));
        self.marks();
        let realms = self.realms(placings, &towns);
        let mut named = vec![false; self.politics.holders.len()];
        let singled_out = overlay.changed.iter().map(|(region, _)| region).chain(&overlay.selected);
        let singled_out: Vec<_> = singled_out.copied().collect();
        let mut spacing = Room::new(self.surround, 48.0 * self.unit);
        self.place_towns(capitals, &mut spacing);
        self.provinces(&singled_out, &mut named, 0.0);
        self.seas();
        let all: Vec<_> = self.scenery.ground.layout.regions().collect();
        if overlay.province_names {
            self.provinces(&all, &mut named, 0.0);
        }
        self.place_towns(others, &mut spacing);
        self.provinces(&all, &mut named, NAMED_WIDTH);
        if self.medium == Medium::Paper {
            self.compass();
        }
        realms
    }

    fn marks(&mut self) {
        let size = MARK * self.unit;
        for mark in self.politics.overlay.marks.iter().filter(|mark| mark.region.0 < self.politics.holders.len()) {
            let [x, y] = self.centre_of(mark.region);
            let places = [[0.0, 0.0], [0.0, -0.9], [-1.1, 0.0], [1.1, 0.0], [0.0, 1.1], [-1.1, -1.1], [1.1, -1.1]];
            let mut places = places.into_iter().map(|[right, down]| [x + right * size, y + down * size]);
            let at = places.find(|at| self.room.is_free(Bounds::about(*at, [size; 2]))).unwrap_or([x, y]);
            self.room.take(Bounds::about(at, [size; 2]));
            if self.frame.grown(if self.medium == Medium::Screen { size } else { -size / 3.0 }).contains(at) {
                let symbol = Symbol::Mark { kind: mark.kind, is_secret: mark.is_secret };
                self.stamps.push(Shape::Stamp { symbol, at, size });
            }
        }
    }

    /// Those that are drawn at least so wide, and do not bear the name of a town that is shown.
    fn provinces(&mut self, regions: &[Region], named: &mut [bool], least_width: f32) {
        let size = 11.5 * self.unit;
        for &region in regions {
            let Some(province) = self.politics.view.provinces.get(region.0) else { continue };
            let width = self.scenery.ground.layout.shape(region).area.sqrt() * self.viewport.scale;
            let [x, y] = self.centre_of(region);
            if named[region.0] || width < least_width.max(16.0) * self.unit || !self.surround.contains([x, y]) {
                continue;
            }
            let is_near = |label: &Label| distance(label.baseline.middle, [x, y]) < width + 4.0 * size;
            named[region.0] = self.labels.iter().any(|label| label.text == province.name && is_near(label));
            let length = (self.ruler)(&province.name, Lettering::Italic) * size;
            let is_own = |at: &Point| self.region_at(*at) == Some(region);
            let places = [0.0, 1.45, -1.45, 2.6, -2.6].into_iter().map(|down| [x, y + down * size]);
            let mut places = places.filter(is_own).map(|at| Bounds::about(at, [length + 0.3 * size, size]));
            let may_show = |it: &Bounds| self.medium == Medium::Screen || self.frame.encloses(*it);
            if let Some(bounds) = places.find(|it| !named[region.0] && self.room.is_free(*it) && may_show(it)) {
                named[region.0] = true;
                let ink = if least_width > 0.0 { Ink::BROWN } else { Ink::BROWN.mixed(Ink::BLACK, 0.6) };
                self.write(&province.name, Lettering::Italic, size, ink, bounds);
            }
        }
    }

    /// And stretches of country.
    fn seas(&mut self) {
        for landmark in self.landmarks(LandmarkKind::Label) {
            let at = self.viewport.to_output(landmark.at);
            if !self.surround.contains(at) {
                continue;
            }
            let is_water = |at: Point| self.scenery.regions.at(self.viewport.to_map(at)) == Some(None);
            let at_sea = is_water(at);
            let ink = if at_sea { Ink::WATER.mixed(Ink::BLACK, 0.15) } else { Ink::BROWN };
            let ink = if is_secret(self.politics, landmark) { Ink::VIOLET } else { ink };
            let titles = Title::ways(&landmark.name, None, Lettering::Italic, ink, self.ruler);
            let step = 13.0 * self.unit;
            let around = (0..63_u8).map(|it| [f32::from(it % 9) - 4.0, f32::from(it / 9) - 3.0]);
            let centres: Vec<_> = around.map(|[right, down]| [at[0] + right * step, at[1] + down * step]).collect();
            let sizes = [16.0, 13.5, 11.5].map(|size| size * self.unit);
            let limit = if self.medium == Medium::Screen { self.surround } else { self.frame };
            let search = Search {
                titles: &titles,
                sizes: &sizes,
                centres: &centres,
                aim: at,
                reach: 6.0 * step,
                room: limit.size(),
            };
            let is_free = |bounds: Bounds| limit.encloses(bounds) && self.room.is_free(bounds);
            let on_its_own = search.best(&|at| is_water(at) == at_sea, &|it| is_free(it).then_some(0.0));
            let anywhere = || Search { sizes: &sizes[2..], ..search }.best(&|_| true, &|it| is_free(it).then_some(0.0));
            if let Some(placing) = on_its_own.or_else(|| (!at_sea).then(anywhere).flatten()) {
                let boxes: Vec<_> = placing.boxes(&titles).collect();
                boxes.iter().for_each(|bounds| self.room.take(*bounds));
                if boxes.iter().all(|bounds| self.frame.encloses(*bounds)) {
                    self.labels.extend(placing.labels(&titles));
                }
            }
        }
    }

    /// In a corner, if one has open sea.
    fn compass(&mut self) {
        let size = COMPASS * self.unit;
        let is_clear = |at: &Point| {
            let spot = |it: u8| {
                [at[0] + (f32::from(it % 7) - 3.0) * size / 4.5, at[1] + (f32::from(it / 7) - 3.0) * size / 4.5]
            };
            self.room.is_free(Bounds::about(*at, [1.2 * size; 2]))
                && (0..49).all(|it| self.region_at(spot(it)).is_none())
        };
        let corners =
            [0.72, 1.1].into_iter().flat_map(|inset| self.frame.grown(-inset * size).ring().into_iter().rev().skip(1));
        let has_room = self.scenery.picture().is_none() && self.frame.size().iter().all(|side| *side > 5.0 * size);
        let at = corners.filter(|_| has_room).find(is_clear);
        self.stamps.extend(at.map(|at| Shape::Stamp { symbol: Symbol::Compass, at, size }));
    }

    /// Takes the room for a level line of text, and shows it unless the frame would cut it.
    fn write(&mut self, text: &str, lettering: Lettering, size: f32, ink: Ink, bounds: Bounds) {
        self.room.take(bounds);
        if self.frame.encloses(bounds) {
            let [x, y] = bounds.centre();
            let baseline = Curve::level([x, y + 0.28 * size], (self.ruler)(text, lettering) * size);
            self.labels.push(Label { text: text.into(), lettering, size, ink, baseline });
        }
    }

    /// The larger first, in an order that owes nothing to when they were entered.
    fn landmarks(&self, kind: LandmarkKind) -> Vec<&'a Landmark> {
        let mut landmarks: Vec<&Landmark> =
            self.politics.view.landmarks.iter().map(|it| &**it).filter(|it| it.kind == kind).collect();
        landmarks.sort_by_key(|it| (Reverse(it.people), &it.name, it.at.map(f32::to_bits)));
        landmarks
    }

    fn centre_of(&self, region: Region) -> Point {
        self.viewport.to_output(self.scenery.ground.layout.shape(region).centre)
    }

    /// Under a point of the output.
    fn region_at(&self, at: Point) -> Option<Region> {
        self.scenery.regions.at(self.viewport.to_map(at)).flatten()
    }
}

fn is_secret(politics: &Politics, landmark: &Landmark) -> bool {
    !landmark.secrecy.is_public(politics.view.today)
}
