//! What one round adds to the scenery: washes, borders, signs and names, and what a key would have to explain.

use super::names::{Names, Placings, Ruler};
use super::strand::Tracer;
use super::washes::{Hatching, Livery, MARGIN, Politics};
use super::{Bounds, Label, Medium, Overlay, Scenery, Shape, Viewport};
use crate::edition::map::MapView;

/// Lines on paper are made coarser until they have no more points than this, which keeps a book's file small.
/// A map that is larger than a book's plate may have one for each so many square points.
const MOST_POINTS: f32 = 4_000.0;
const AREA_FOR_A_POINT: f32 = 42.0;

#[derive(Debug)]
pub struct Drawing {
    pub viewport: Viewport,
    /// From back to front, over the scenery and under the labels.
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    /// The realms in view, by name.
    pub realms: Vec<KeyedRealm>,
    /// Those that are in view.
    pub hatchings: Vec<Hatching>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyedRealm {
    pub name: String,
    pub livery: Option<Livery>,
    /// What stands for it on paper, where its name has no room.
    pub number: Option<usize>,
    pub is_secret: bool,
}

/// One round's map, as it is to be shown.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub view: &'a MapView,
    pub overlay: &'a Overlay,
    pub viewport: Viewport,
    pub medium: Medium,
}

impl Scenery {
    pub fn draw(&self, subject: Subject, placings: &mut Placings, ruler: Ruler) -> Drawing {
        let Subject { view, overlay, viewport, medium } = subject;
        let politics = Politics::new(view, overlay);
        let (output, unit) = (Bounds::of_size(viewport.size), medium.unit());
        let mut tracer = Tracer::new(viewport, output, MARGIN * unit, 1.5 * medium.tolerance());
        let mut shapes = politics.shapes(self, tracer, unit);
        let most = MOST_POINTS.max(viewport.size[0] * viewport.size[1] / AREA_FOR_A_POINT);
        for _ in 0..3 {
            let excess = shapes.iter().map(points).sum::<usize>() as f32 / most;
            if medium == Medium::Paper && excess > 1.0 {
                tracer = tracer.coarser((1.1 * excess.powf(1.4)).min(3.0));
                shapes = politics.shapes(self, tracer, unit);
            }
        }

        let mut names = Names::new(self, &politics, viewport, medium, ruler);
        let keyed = |(realm, number): (usize, _)| KeyedRealm {
            name: view.realms[realm].name.clone(),
            livery: politics.livery(realm),
            number,
            is_secret: view.realms[realm].is_secret,
        };
        let realms = names.place_all(placings).into_iter().map(keyed).collect();
        shapes.append(&mut names.stamps);

        let area = output.map(|at| viewport.to_map(at));
        let is_seen = |groups: &[Option<usize>]| {
            groups
                .iter()
                .zip(&self.extents)
                .any(|(group, extent)| group.and(*extent).is_some_and(|it| it.overlaps(area)))
        };
        let hatchings =
            politics.hatched().into_iter().filter(|(_, groups)| is_seen(groups)).map(|(it, _)| it).collect();
        Drawing { viewport, shapes, labels: names.labels, realms, hatchings }
    }
}

/// The coats of a band share one line, which a file holds about once.
fn points(shape: &Shape) -> usize {
    match shape {
        Shape::Wash { rings, strokes, .. } => {
            rings.iter().chain(strokes.iter().take(1).flat_map(|it| &it.lines)).map(Vec::len).sum()
        }
        Shape::Stroke(stroke) => stroke.lines.iter().map(Vec::len).sum(),
        Shape::Fill { .. } | Shape::Stamp { .. } => 0,
    }
}
