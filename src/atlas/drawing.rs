//! What one round adds to the scenery: washes, borders, signs and names, and what a key would have to explain.

use super::names::{Names, Placings, Ruler};
use super::strand::Tracer;
use super::washes::{Hatching, Livery, MARGIN, Politics};
use super::{Bounds, Label, Medium, Overlay, Scenery, Shape, Viewport};
use crate::edition::map::MapView;
use crate::world::Rgb;

/// Lines on paper are made coarser until they have no more points than this, which keeps a book's file small.
/// A map that is larger than a book's plate may have one for each so many square points.
const MOST_POINTS: f32 = 4_000.0;
const AREA_FOR_A_POINT: f32 = 42.0;

#[derive(Debug)]
pub struct Drawing {
    pub viewport: Viewport,
    /// From back to front, over the washes and under the labels.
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

/// All that decides how each province is washed, so that a screen can repaint just those that change.
pub struct Colouring(Vec<Coat>);

#[derive(Clone, Copy, PartialEq)]
struct Coat {
    /// With its overlord.
    holder: Option<(usize, Option<usize>, Option<Livery>)>,
    hatchings: [Option<(usize, Rgb)>; 3],
    is_selected: bool,
}

impl Colouring {
    pub fn of(subject: Subject) -> Self {
        let politics = Politics::new(subject.view, subject.overlay);
        let realm = |at: usize| (at, politics.overlord(at), politics.livery(at));
        let realms: Vec<_> = (0..subject.view.realms.len()).map(realm).collect();
        let coat = |holder: &Option<usize>| Coat {
            holder: holder.map(|at| realms[at]),
            hatchings: [None; 3],
            is_selected: false,
        };
        let mut coats: Vec<_> = politics.holders.iter().map(coat).collect();
        for (hatching, groups) in politics.hatched() {
            for (coat, group) in coats.iter_mut().zip(groups) {
                coat.hatchings[hatching as usize] = group.map(|group| (group, politics.colour(group)));
            }
        }
        for region in &subject.overlay.selected {
            coats.get_mut(region.0).into_iter().for_each(|coat| coat.is_selected = true);
        }
        Self(coats)
    }
}

impl Scenery {
    /// Those that cover an area of the output.
    pub fn washes(&self, subject: Subject, area: Bounds) -> Vec<Shape> {
        let Subject { view, overlay, viewport, medium } = subject;
        let politics = Politics::new(view, overlay);
        let unit = medium.unit();
        let mut tracer = Tracer::new(viewport, area, MARGIN * unit, 1.8 * medium.tolerance());
        let mut shapes = politics.shapes(self, tracer, unit);
        let most = MOST_POINTS.max(viewport.size[0] * viewport.size[1] / AREA_FOR_A_POINT);
        for _ in 0..3 {
            let excess = shapes.iter().map(points).sum::<usize>() as f32 / most;
            if medium == Medium::Paper && excess > 1.0 {
                tracer = tracer.coarser((1.1 * excess.powf(1.4)).min(3.0));
                shapes = politics.shapes(self, tracer, unit);
            }
        }
        shapes
    }

    /// The parts of the output whose washes differ.
    pub fn changes(&self, before: &Colouring, after: &Colouring, subject: Subject) -> Vec<Bounds> {
        let Subject { viewport, medium, .. } = subject;
        let changed = before.0.iter().zip(&after.0).zip(&self.extents).filter(|((before, after), _)| before != after);
        let reach = |extent: Bounds| extent.map(|at| viewport.to_output(at)).grown(MARGIN * medium.unit());
        changed.filter_map(|(_, extent)| reach((*extent)?).cut_to(Bounds::of_size(viewport.size))).collect()
    }

    /// The signs and the names, which go over the washes.
    pub fn names(&self, subject: Subject, placings: &mut Placings, ruler: Ruler) -> Drawing {
        let Subject { view, overlay, viewport, medium } = subject;
        let politics = Politics::new(view, overlay);
        let mut names = Names::new(self, &politics, viewport, medium, ruler);
        let keyed = |(realm, number): (usize, _)| KeyedRealm {
            name: view.realms[realm].name.clone(),
            livery: politics.livery(realm),
            number,
            is_secret: view.realms[realm].is_secret,
        };
        let realms = names.place_all(placings).into_iter().map(keyed).collect();

        let area = Bounds::of_size(viewport.size).map(|at| viewport.to_map(at));
        let is_seen = |groups: &[Option<usize>]| {
            groups
                .iter()
                .zip(&self.extents)
                .any(|(group, extent)| group.and(*extent).is_some_and(|it| it.overlaps(area)))
        };
        let hatchings =
            politics.hatched().into_iter().filter(|(_, groups)| is_seen(groups)).map(|(it, _)| it).collect();
        Drawing { viewport, shapes: names.stamps, labels: names.labels, realms, hatchings }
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
