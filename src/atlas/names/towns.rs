//! Towns: a sign for each, with its name on whichever side has room.

use super::{Names, is_secret};
use crate::atlas::bounds::Room;
use crate::atlas::{Bounds, Ink, Lettering, Medium, Shape, Symbol};
use crate::geography::Point;
use crate::world::land::LandmarkKind;

/// Each town keeps a space this wide and high to itself, so that a map of many is not all names.
const SPACING: [f32; 2] = [50.0, 34.0];

pub(super) struct Town<'a> {
    name: &'a str,
    /// In output units.
    pub at: Point,
    pub is_capital: bool,
    is_secret: bool,
}

impl<'a> Names<'a> {
    /// Capitals first, and then the larger. A realm's capital is the largest town of its capital province, or else the
    /// province itself.
    pub(super) fn towns(&self) -> Vec<Town<'a>> {
        let view = self.politics.view;
        let mut seats = vec![None; view.provinces.len()];
        view.realms
            .iter()
            .filter_map(|realm| Some((realm.capital?, realm)))
            .for_each(|(at, it)| seats[at.0] = Some(it));
        let mut towns = Vec::new();
        for landmark in self.landmarks(LandmarkKind::Town) {
            let is_secret = is_secret(self.politics, landmark);
            let seat = view.ground.region_at(landmark.at).filter(|_| !is_secret).and_then(|it| seats[it.0].take());
            let at = self.viewport.to_output(landmark.at);
            towns.push(Town { name: &landmark.name, at, is_capital: seat.is_some(), is_secret });
        }
        for (region, realm) in view.ground.layout.regions().filter_map(|it| Some((it, seats[it.0]?))) {
            let name = &view.provinces[region.0].name;
            let at = self.centre_of(region);
            towns.push(Town { name, at, is_capital: true, is_secret: realm.is_secret });
        }
        towns.retain(|town| self.surround.contains(town.at));
        towns.sort_by_key(|town| (!town.is_capital, !town.is_secret));
        towns
    }

    pub(super) fn dot(&self, town: &Town) -> Bounds {
        Bounds::about(town.at, [if town.is_capital { 10.5 } else { 5.6 } * self.unit; 2])
    }

    /// A town with no room for its name is left out, but for the sign of a capital.
    pub(super) fn place_towns(&mut self, towns: &[Town], spacing: &mut Room) {
        for town in towns {
            let dot = self.dot(town);
            let space = Bounds::about(town.at, SPACING.map(|side| side * self.unit));
            let has_room = town.is_capital || self.room.is_free(dot) && (town.is_secret || spacing.is_free(space));
            if !has_room || !self.name_town(town) && !town.is_capital {
                continue;
            }
            self.room.take(dot);
            spacing.take(space);
            if self.frame.encloses(dot) {
                let is_secret = town.is_secret;
                let symbol = if town.is_capital { Symbol::Capital { is_secret } } else { Symbol::Town { is_secret } };
                self.stamps.push(Shape::Stamp { symbol, at: town.at, size: dot.size()[0] });
            }
        }
    }

    /// On a screen the frame has no say in the side, or names would hop about as it moves.
    fn name_town(&mut self, town: &Town) -> bool {
        let (lettering, size) = if town.is_capital { (Lettering::Bold, 12.5) } else { (Lettering::Upright, 12.0) };
        let size = size * self.unit;
        let [width, height] = [(self.ruler)(town.name, lettering) * size + 0.2 * size, size];
        let gap = self.dot(town).size()[0] / 2.0 + 1.4 * self.unit;
        let (across, down) = (gap + width / 2.0, gap + height / 2.0);
        let sides = [[across, 0.0], [-across, 0.0], [0.0, -down], [0.0, down]];
        let mut places =
            sides.into_iter().map(|[x, y]| Bounds::about([town.at[0] + x, town.at[1] + y], [width, height]));
        let limit = if self.medium == Medium::Screen {
            self.scenery.frame(self.viewport).grown(-3.0 * self.unit)
        } else {
            self.frame
        };
        let place = places.find(|bounds| limit.encloses(*bounds) && self.room.is_free(*bounds));
        let ink = if town.is_secret { Ink::VIOLET } else { Ink::BLACK };
        place.inspect(|bounds| self.write(town.name, lettering, size, ink, *bounds)).is_some()
    }
}
