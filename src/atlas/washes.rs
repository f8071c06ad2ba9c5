//! The colour that is laid over the terrain: realms and their borders, and provinces that are singled out.

use std::collections::HashMap;

use super::outlines;
use super::strand::{Piece, Tracer};
use super::{Bounds, Ink, Line, Overlay, Scenery, Shape, Stroke};
use crate::edition::map::MapView;
use crate::geography::Region;
use crate::world::{Rgb, SocietyId};

const BORDER: Ink = Ink::solid([0x45, 0x36, 0x2c]);
const WASH: u8 = 17;
/// A wash that stands for a value must be strong enough to be compared with others.
const TINT: u8 = 52;
/// The band inside a border is laid on in coats: how far in each reaches, as a share of the widest, and its opacity.
const COATS: [(f32, u8); 3] = [(1.0, 11), (0.62, 16), (0.32, 35)];
const WIDEST_BAND: f32 = 8.5;

/// The ways in which provinces are ruled over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hatching {
    Changed,
    Claimed,
    Secret,
}

impl Hatching {
    /// Lines across some bounds. They are counted from `origin`, so that they move with the map.
    pub fn lines(self, bounds: Bounds, origin: [f32; 2], colour: Rgb, unit: f32) -> Stroke {
        let ink = Ink::solid(colour).mixed(Ink::BLACK, 0.22);
        let (slope, gap, width, ink) = match self {
            Self::Changed => (-1.0, 7.5, 1.0, ink.thinned(80)),
            Self::Claimed => (1.0, 13.0, 0.9, ink.thinned(70)),
            Self::Secret => (0.0, 6.0, 0.8, Ink::VIOLET.thinned(50)),
        };
        let height_at = |x: f32, number: f32| origin[1] + number * gap * unit + slope * (x - origin[0]);
        let numbers = bounds.ring().into_iter().map(|[x, y]| (y - height_at(x, 0.0)) / (gap * unit));
        let (first, last) = numbers.fold((f32::MAX, f32::MIN), |(least, most), it| (least.min(it), most.max(it)));
        let line = |number: i32| [bounds.min[0], bounds.max[0]].map(|x| [x, height_at(x, number as f32)]).into();
        Stroke::new((first.ceil() as i32..=last.floor() as i32).map(line).collect(), ink, width * unit)
    }
}

/// The colours of one realm's land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    pub wash: Ink,
    /// A vassal's is its overlord's.
    pub band: Rgb,
}

impl Livery {
    /// `outline` may be coarser than `rings`, since the edges of the band are soft.
    pub fn shape(self, rings: Vec<Line>, outline: &[Line], band: f32) -> Shape {
        let coat = |(reach, opacity)| Stroke::new(outline.into(), Ink { rgb: self.band, opacity }, 2.0 * reach * band);
        Shape::Wash { rings, ink: self.wash, strokes: COATS.map(coat).into() }
    }
}

/// Who holds what, with realms known by their places in the view.
pub(super) struct Politics<'a> {
    pub view: &'a MapView,
    pub overlay: &'a Overlay,
    /// For each province.
    pub holders: Vec<Option<usize>>,
    places: HashMap<SocietyId, usize>,
    colours: HashMap<SocietyId, Rgb>,
}

impl<'a> Politics<'a> {
    pub fn new(view: &'a MapView, overlay: &'a Overlay) -> Self {
        let places: HashMap<_, _> = view.realms.iter().enumerate().map(|(at, realm)| (realm.society, at)).collect();
        let holders = view.provinces.iter().map(|it| places.get(&it.holder?).copied()).collect();
        Self { view, overlay, holders, places, colours: super::colours(view) }
    }

    pub fn holder(&self, region: Region) -> Option<usize> {
        self.holders.get(region.0).copied().flatten()
    }

    pub fn overlord(&self, realm: usize) -> Option<usize> {
        self.places.get(&self.view.realms[realm].overlord?).copied()
    }

    pub fn livery(&self, realm: usize) -> Option<Livery> {
        let society = self.view.realms[realm].society;
        if let Some(tints) = &self.overlay.tints {
            return tints.get(&society).map(|&rgb| Livery { wash: Ink { rgb, opacity: TINT }, band: rgb });
        }
        let opacity = if self.view.picture.is_some() { WASH + 6 } else { WASH };
        let band = deepened(self.colour(self.overlord(realm).unwrap_or(realm)));
        Some(Livery { wash: Ink { rgb: self.colour(realm), opacity }, band })
    }

    /// Past the last realm, it is nobody's.
    pub fn colour(&self, realm: usize) -> Rgb {
        self.view.realms.get(realm).and_then(|it| self.colours.get(&it.society)).copied().unwrap_or(Ink::BROWN.rgb)
    }

    pub fn shapes(&self, scenery: &Scenery, tracer: Tracer, unit: f32) -> Vec<Shape> {
        let band = (0.2 * scenery.province_width * tracer.viewport.scale).clamp(4.5 * unit, WIDEST_BAND * unit);
        let realms = outlines::rings(&scenery.outlines, self.view.realms.len(), |region| self.holder(region));
        let wash = |(realm, rings): (usize, &Vec<Vec<Piece>>)| {
            let edge = Some(tracer.rings(rings)).filter(|edge| !edge.is_empty())?;
            Some(self.livery(realm)?.shape(edge, &tracer.coarser(2.2).rings(rings), band))
        };
        let mut shapes: Vec<_> = realms.iter().enumerate().filter_map(wash).collect();
        for (hatching, groups) in self.hatched() {
            shapes.extend(self.hatch(scenery, tracer, hatching, &groups, unit));
        }
        shapes.extend(self.borders(scenery, tracer, unit));
        if !self.overlay.selected.is_empty() {
            let selected = self.each_province(self.overlay.selected.iter().map(|region| (*region, 0)));
            let rings = tracer.rings(&outlines::rings(&scenery.outlines, 1, |region| selected[region.0]).concat());
            shapes.push(Shape::Fill { rings: rings.clone(), ink: Ink::solid([0xff; 3]).thinned(28) });
            shapes.push(Shape::Stroke(Stroke::new(rings.clone(), Ink::PAPER, 4.6 * unit)));
            shapes.push(Shape::Stroke(Stroke::new(rings, Ink::RED, 2.2 * unit)));
        }
        shapes
    }

    /// For each hatching in use, the realm in whose colour each province has it. One past the last stands for nobody.
    pub fn hatched(&self) -> Vec<(Hatching, Vec<Option<usize>>)> {
        let nobody = self.view.realms.len();
        let place = |society: Option<&SocietyId>| society.and_then(|it| self.places.get(it)).map_or(nobody, |at| *at);
        let provinces = || self.view.provinces.iter().zip((0..).map(Region));
        let changed = self.overlay.changed.iter().map(|(region, former)| (*region, place(former.as_ref())));
        let claimed = provinces().filter(|_| self.overlay.claims).filter_map(|(province, region)| {
            Some((region, province.claimants.iter().map(|society| place(Some(society))).min()?))
        });
        let secret = provinces().filter(|(province, _)| province.is_secret).map(|(_, region)| (region, nobody));
        let all = [
            (Hatching::Changed, self.each_province(changed)),
            (Hatching::Claimed, self.each_province(claimed)),
            (Hatching::Secret, self.each_province(secret)),
        ];
        all.into_iter().filter(|(_, groups)| groups.iter().any(Option::is_some)).collect()
    }

    fn each_province(&self, some: impl Iterator<Item = (Region, usize)>) -> Vec<Option<usize>> {
        let mut groups = vec![None; self.view.ground.provinces.len()];
        for (region, group) in some {
            groups.get_mut(region.0).into_iter().for_each(|it| *it = Some(group));
        }
        groups
    }

    fn hatch(
        &self,
        scenery: &Scenery,
        tracer: Tracer,
        how: Hatching,
        groups: &[Option<usize>],
        unit: f32,
    ) -> Vec<Shape> {
        let viewport = tracer.viewport;
        let nobody = self.view.realms.len();
        let mut shapes = Vec::new();
        for (group, rings) in outlines::rings(&scenery.outlines, nobody + 1, |it| groups[it.0]).iter().enumerate() {
            let strands = || rings.iter().flatten().map(|piece| piece.strand);
            let bounds = strands().map(|strand| strand.bounds).reduce(Bounds::with);
            let Some(bounds) = bounds.and_then(|bounds| bounds.cut_to(tracer.area)) else { continue };
            let colour = self.colour(group);
            let lines = how.lines(bounds.map(|at| viewport.to_output(at)), viewport.to_output([0.0; 2]), colour, unit);
            let edge = Stroke::new(tracer.coarser(2.0).lines(strands()), lines.ink.thinned(100), unit);
            let (edge, opacity) = match how {
                Hatching::Changed => (Stroke { width: 0.7 * unit, ..edge }, 0),
                Hatching::Claimed => (edge.dashed(4.0 * unit, 3.0 * unit), 0),
                Hatching::Secret => (Stroke { width: 1.5 * unit, ..edge }.dashed(4.0 * unit, 3.5 * unit), 7),
            };
            shapes.push(Shape::Wash {
                rings: tracer.rings(rings),
                ink: lines.ink.thinned(opacity),
                strokes: vec![lines],
            });
            shapes.push(Shape::Stroke(edge));
        }
        shapes
    }

    /// The line between a vassal and its overlord is broken.
    fn borders(&self, scenery: &Scenery, tracer: Tracer, unit: f32) -> [Shape; 2] {
        let (mut full, mut broken) = (Vec::new(), Vec::new());
        for outline in &scenery.outlines {
            let Some(left) = outline.left.region() else { continue };
            match (self.holder(outline.right), self.holder(left)) {
                (one, other) if one == other => {}
                (Some(one), Some(other)) if self.overlord(one) == Some(other) || self.overlord(other) == Some(one) => {
                    broken.push(&outline.strand);
                }
                _ => full.push(&outline.strand),
            }
        }
        let stroke = |strands| Stroke::new(tracer.lines(strands), BORDER, unit);
        [stroke(full), stroke(broken).dashed(3.0 * unit, 3.0 * unit)].map(Shape::Stroke)
    }
}

/// A pale colour, as from an imported map, would make no band to speak of.
fn deepened(colour: Rgb) -> Rgb {
    let palest = colour.into_iter().min().unwrap_or(0).saturating_sub(80);
    colour.map(|part| part - (f32::from(palest) * (1.0 - 0.6 * f32::from(part - palest) / 255.0)) as u8)
}

/// How far beyond an area a line may lie and still colour it.
pub(super) const MARGIN: f32 = WIDEST_BAND + 2.0;
