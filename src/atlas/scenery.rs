//! All that is the same in every round and for every reader: the sea, the land's relief, and the lines of its provinces.

use std::sync::{Arc, Mutex, PoisonError};

use super::grid::Grid;
use super::outlines::{self, Beyond, Outline};
use super::relief::Relief;
use super::strand::Tracer;
use super::waters::{Ripples, Rivers};
use super::{Bounds, Ink, Line, Medium, Shape, Stroke, Viewport, cell_width};
use crate::cores::side_by_side;
use crate::edition::map::MapView;
use crate::geography::{Point, Region};
use crate::picture::Picture;
use crate::world::land::{Ground, Land};

/// What lies around the map, where an output shows more than all of it.
const MOUNT: Ink = Ink::solid([0xe9, 0xe3, 0xd5]);
const COAST: Ink = Ink::solid([0x33, 0x34, 0x33]);

/// It takes a while to make, so it is kept for as long as it [suits](Self::suits).
pub struct Scenery {
    pub(super) ground: Arc<Ground>,
    pub(super) outlines: Vec<Outline>,
    pub(super) regions: Grid<Option<Region>>,
    /// Of each province, in the map's units.
    pub(super) extents: Vec<Option<Bounds>>,
    /// The width of a usual province, in the map's units.
    pub(super) province_width: f32,
    surface: Surface,
}

enum Surface {
    Drawn(Box<Drawn>),
    Pictured(Arc<Picture>),
}

struct Drawn {
    ripples: Ripples,
    rivers: Rivers,
    relief: Relief,
}

impl Scenery {
    /// All the maps and plates of one ground share one.
    pub fn of(view: &MapView) -> Arc<Self> {
        Self::shared(&view.ground, view.picture.as_ref())
    }

    /// Begins on another thread what the first map of some land would otherwise wait for.
    pub fn prepare(land: &Land) {
        // A test would pay for a map that it may never draw.
        if land.map.picture.is_none() && !cfg!(test) {
            let ground = land.ground.clone();
            std::thread::spawn(move || Self::shared(&ground, None));
        }
    }

    fn shared(ground: &Arc<Ground>, picture: Option<&Arc<Picture>>) -> Arc<Self> {
        static MADE: Mutex<Vec<Arc<Scenery>>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        // A preview or an export has a ground of its own, and must not put out the window's.
        made.retain(|it| {
            Arc::strong_count(&it.ground) > 1 && !Arc::ptr_eq(&it.ground, ground) || it.is_of(ground, picture)
        });
        let kept = made.iter().find(|it| it.is_of(ground, picture)).cloned();
        kept.unwrap_or_else(|| made.push_mut(Self::new(ground, picture).into()).clone())
    }

    fn new(ground: &Arc<Ground>, picture: Option<&Arc<Picture>>) -> Self {
        let mesh = &ground.terrain.mesh;
        let coasts = || {
            let outlines = outlines::outlines(ground);
            let samples = (6 * mesh.count()).clamp(100_000, 600_000) as f32;
            let regions = Grid::of_regions(mesh.size(), (mesh.size()[0] * mesh.size()[1] / samples).sqrt(), &outlines);
            (outlines, regions)
        };
        let ((outlines, regions), surface) = if let Some(picture) = picture {
            (coasts(), Surface::Pictured(picture.clone()))
        } else {
            let rippled = |(outlines, regions): (Vec<_>, _)| (Ripples::new(&outlines, &regions), (outlines, regions));
            let ((ripples, coasts), (rivers, relief)) =
                side_by_side(|| rippled(coasts()), || (Rivers::new(ground), Relief::new(ground)));
            (coasts, Surface::Drawn(Box::new(Drawn { ripples, rivers, relief })))
        };
        let land: f32 = ground.layout.regions().map(|region| ground.layout.shape(region).area).sum();
        let province_width = (land / ground.provinces.len().max(1) as f32).sqrt();
        let mut extents = vec![None::<Bounds>; ground.provinces.len()];
        for Outline { strand, right, left, .. } in &outlines {
            for region in [Some(*right), left.region()].into_iter().flatten() {
                extents[region.0] = Some(extents[region.0].unwrap_or(strand.bounds).with(strand.bounds));
            }
        }
        Self { ground: ground.clone(), outlines, regions, extents, province_width, surface }
    }

    pub fn suits(&self, view: &MapView) -> bool {
        self.is_of(&view.ground, view.picture.as_ref())
    }

    fn is_of(&self, ground: &Arc<Ground>, picture: Option<&Arc<Picture>>) -> bool {
        Arc::ptr_eq(&self.ground, ground) && self.picture() == picture
    }

    /// It fills the map's frame, under the shapes.
    pub fn picture(&self) -> Option<&Arc<Picture>> {
        if let Surface::Pictured(picture) = &self.surface { Some(picture) } else { None }
    }

    /// How much the drawing of the ground at a point would disturb a name, from 0 to 1.
    pub(super) fn ruggedness(&self, at: Point) -> f32 {
        if let Surface::Drawn(drawn) = &self.surface { drawn.relief.ruggedness(at) } else { 0.0 }
    }

    /// The map's frame, in output units.
    pub fn frame(&self, viewport: Viewport) -> Bounds {
        Bounds::of_size(self.ground.terrain.mesh.size()).map(|at| viewport.to_output(at))
    }

    /// What covers an area of the output, fine enough to be enlarged so many times.
    pub fn shapes(&self, viewport: Viewport, area: Bounds, medium: Medium, enlarged: f32) -> Vec<Shape> {
        let unit = medium.unit();
        let tracer = Tracer::new(viewport, area, 4.0 * unit, medium.tolerance() / enlarged);
        let sheet = area.grown(4.0 * unit).ring();
        let lines = |wanted: fn(Beyond) -> bool| {
            tracer.lines(self.outlines.iter().filter(|it| wanted(it.left)).map(|it| &it.strand))
        };
        // Where provinces are drawn very small, their lines would only soil the page.
        let strength = (self.province_width * viewport.scale / unit * 1.3).clamp(12.0, 42.0);
        let provinces = |lines, ink| Shape::Stroke(Stroke::new(lines, ink, 0.7 * unit));
        let mut shapes = Vec::new();
        let cell = cell_width(&self.ground.terrain.mesh);
        match &self.surface {
            Surface::Pictured(_) => {
                shapes.push(provinces(lines(|left| left != Beyond::Frame), Ink::BLACK.thinned(strength as u8)));
            }
            Surface::Drawn(drawn) => {
                let Drawn { ripples, rivers, relief } = &**drawn;
                shapes.push(Shape::Fill { rings: vec![sheet.clone()], ink: Ink::PAPER });
                shapes.extend(relief.tones(tracer.coarser(2.0)));
                shapes.push(provinces(lines(|left| left.region().is_some()), Ink::BROWN.thinned(strength as u8)));
                shapes.extend(rivers.shapes(tracer, unit, (viewport.scale * cell / unit / 14.0).clamp(1.0, 1.7)));
                let land = outlines::rings(&self.outlines, 1, |_| Some(0)).concat();
                shapes.extend(ripples.sea(tracer, tracer.rings(&land), &sheet, unit));
                shapes.extend(coast(lines(|left| left == Beyond::Water), unit));
                shapes.extend(relief.icons(tracer, unit));
            }
        }
        let frame = self.frame(viewport);
        if !frame.grown(-unit).encloses(area) {
            let edge: Vec<_> = frame.cut_to(area.grown(4.0 * unit)).map(Bounds::ring).into_iter().collect();
            shapes.push(Shape::Fill { rings: [&[sheet], &edge[..]].concat(), ink: MOUNT });
            shapes.push(Shape::Stroke(Stroke::new(edge, Ink::BROWN, unit)));
        }
        shapes
    }
}

/// Drawn twice, a little apart, so that it is heavier on the side away from the light, as an engraver would have it.
fn coast(lines: Vec<Line>, unit: f32) -> [Shape; 2] {
    let shifted = |line: &Line| line.iter().map(|[x, y]| [x + 0.4 * unit, y + 0.5 * unit]).collect();
    let shadow = Stroke::new(lines.iter().map(shifted).collect(), COAST.mixed(Ink::WATER, 0.5), 0.8 * unit);
    [shadow, Stroke::new(lines, COAST, 0.9 * unit)].map(Shape::Stroke)
}
