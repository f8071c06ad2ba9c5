//! The terrain and washes under the last frame, of which the next repaints only what has moved or changed.

use std::sync::Arc;

use tiny_skia::{Color, IntRect, Pixmap};

use super::easel::{Easel, Reductions};
use super::sprites::Sprites;
use crate::atlas::{Bounds, Colouring, Medium, Scenery, Subject};
use crate::cores::side_by_side;
use crate::edition::map::MapView;

/// An area of more pixels than this is painted in two halves at once.
const SHARED_AREA: u32 = 120_000;
/// With more changed provinces than this, it is quicker to paint all of them in one go.
const MOST_PATCHES: usize = 12;

pub struct Sheet {
    pub scenery: Arc<Scenery>,
    picture: Option<Reductions>,
    /// For each half.
    sprites: [Sprites; 2],
    last: Option<Layers>,
}

struct Layers {
    terrain: Pixmap,
    washed: Pixmap,
    colouring: Colouring,
    /// The viewport's scale, and the pixels for each of its units.
    scales: [f32; 2],
    /// The pixel at the map's origin.
    origin: [i32; 2],
}

/// What one frame is painted from.
#[derive(Clone, Copy)]
struct Source<'a> {
    scenery: &'a Scenery,
    picture: Option<&'a Reductions>,
    subject: Subject<'a>,
    zoom: f32,
}

impl Sheet {
    pub fn of(view: &MapView) -> Self {
        let picture = view.picture.as_deref().map(Reductions::of);
        Self { scenery: Scenery::of(view), picture, sprites: Default::default(), last: None }
    }

    /// The viewport must put the map's origin on the pixel `origin`. None if it has no area.
    pub fn paint(&mut self, subject: Subject, zoom: f32, origin: [i32; 2]) -> Option<&Pixmap> {
        let [width, height] = subject.viewport.size.map(|side| (side * zoom).round() as u32);
        let all = IntRect::from_xywh(0, 0, width, height)?;
        let scales = [subject.viewport.scale, zoom];
        let colouring = Colouring::of(subject);
        // What must be painted afresh, and what needs only new washes.
        let mut bare = vec![all];
        let mut stale = Vec::new();
        let (mut terrain, mut washed) = match self.last.take() {
            Some(mut last) if (last.terrain.width(), last.terrain.height()) == (width, height) => {
                let moved = [0, 1].map(|axis| origin[axis].saturating_sub(last.origin[axis]));
                if last.scales == scales && moved[0].unsigned_abs() < width && moved[1].unsigned_abs() < height {
                    shift(&mut last.terrain, moved);
                    shift(&mut last.washed, moved);
                    bare = uncovered(all, moved);
                    stale = patches(self.scenery.changes(&last.colouring, &colouring, subject), zoom, all);
                }
                (last.terrain, last.washed)
            }
            _ => (Pixmap::new(width, height)?, Pixmap::new(width, height)?),
        };
        let source = Source { scenery: &self.scenery, picture: self.picture.as_ref(), subject, zoom };
        for area in bare {
            for (area, [ground, coloured]) in
                in_halves(area, &mut self.sprites, &|it, sprites| source.both(it, sprites))
            {
                paste(&mut terrain, &ground, area);
                paste(&mut washed, &coloured, area);
            }
        }
        for area in stale {
            let wash = |area, sprites: &mut Sprites| Some(source.washed(terrain.clone_rect(area)?, area, sprites));
            in_halves(area, &mut self.sprites, &wash).for_each(|(area, part)| paste(&mut washed, &part, area));
        }
        Some(&self.last.insert(Layers { terrain, washed, colouring, scales, origin }).washed)
    }
}

impl Source<'_> {
    /// The terrain of an area, bare and washed.
    fn both(self, area: IntRect, sprites: &mut Sprites) -> Option<[Pixmap; 2]> {
        let viewport = self.subject.viewport;
        let mut pixmap = Pixmap::new(area.width(), area.height())?;
        if self.picture.is_some() {
            pixmap.fill(Color::WHITE);
        }
        let mut easel = self.easel(&mut pixmap, area);
        self.picture.iter().for_each(|picture| easel.picture(picture, self.scenery.frame(viewport)));
        easel.paint(&self.scenery.shapes(viewport, self.bounds(area), Medium::Screen, 1.0), sprites);
        Some([pixmap.clone(), self.washed(pixmap, area, sprites)])
    }

    fn washed(self, mut terrain: Pixmap, area: IntRect, sprites: &mut Sprites) -> Pixmap {
        self.easel(&mut terrain, area).paint(&self.scenery.washes(self.subject, self.bounds(area)), sprites);
        terrain
    }

    fn easel(self, pixmap: &mut Pixmap, area: IntRect) -> Easel<'_> {
        let easel = Easel::new(pixmap.as_mut(), self.zoom, [-area.x() as f32, -area.y() as f32]);
        Easel { washes_darken: self.picture.is_none(), ..easel }
    }

    fn bounds(self, area: IntRect) -> Bounds {
        let area = area.to_rect();
        Bounds { min: [area.left(), area.top()], max: [area.right(), area.bottom()] }
            .map(|at| at.map(|it| it / self.zoom))
    }
}

fn in_halves<T: Send>(
    area: IntRect,
    [ours, theirs]: &mut [Sprites; 2],
    paint: &(dyn Fn(IntRect, &mut Sprites) -> Option<T> + Sync),
) -> impl Iterator<Item = (IntRect, T)> + use<T> {
    let middle = area.top().midpoint(area.bottom());
    let half = |top, bottom| IntRect::from_ltrb(area.left(), top, area.right(), bottom);
    let halves = half(area.top(), middle).zip(half(middle, area.bottom()));
    let paint = |area, sprites: &mut Sprites| Some((area, paint(area, sprites)?));
    let parts = match halves.filter(|_| area.width() * area.height() > SHARED_AREA) {
        Some((upper, lower)) => side_by_side(|| paint(upper, ours), || paint(lower, theirs)).into(),
        None => [paint(area, ours), None],
    };
    parts.into_iter().flatten()
}

/// The pixels that some changes touch, in few pieces.
fn patches(mut changes: Vec<Bounds>, zoom: f32, all: IntRect) -> Vec<IntRect> {
    let area = |bounds: &Bounds| bounds.size()[0] * bounds.size()[1];
    let whole = changes.iter().copied().reduce(Bounds::with);
    if changes.len() > MOST_PATCHES || whole.is_some_and(|whole| changes.iter().map(area).sum::<f32>() > area(&whole)) {
        changes = Vec::from_iter(whole);
    }
    let pixels = |Bounds { min, max }| {
        let [left, top] = min.map(|at| (at * zoom) as i32);
        let [right, bottom] = max.map(|at| (at * zoom).ceil() as i32);
        IntRect::from_ltrb(left, top, right, bottom)?.intersect(&all)
    };
    changes.into_iter().filter_map(pixels).collect()
}

/// The strips that a move brings into view.
fn uncovered(all: IntRect, [right, down]: [i32; 2]) -> Vec<IntRect> {
    let upright =
        IntRect::from_xywh(if right > 0 { 0 } else { all.right() + right }, 0, right.unsigned_abs(), all.height());
    let level = IntRect::from_xywh(0, if down > 0 { 0 } else { all.bottom() + down }, all.width(), down.unsigned_abs());
    upright.into_iter().chain(level).collect()
}

/// What leaves at one side comes in at the other, in the strips that are about to be painted over.
fn shift(pixmap: &mut Pixmap, [right, down]: [i32; 2]) {
    let by = down as isize * pixmap.width() as isize + right as isize;
    let pixels = pixmap.pixels_mut();
    let (from, to) = ((-by).max(0) as usize, by.max(0) as usize);
    if by != 0 {
        pixels.copy_within(from..pixels.len() - to, to);
    }
}

fn paste(onto: &mut Pixmap, part: &Pixmap, area: IntRect) {
    let (width, own) = (onto.width() as usize, part.width() as usize);
    let rows = onto.pixels_mut().chunks_exact_mut(width).skip(area.y() as usize);
    for (row, source) in rows.zip(part.pixels().chunks_exact(own)) {
        row[area.x() as usize..][..own].copy_from_slice(source);
    }
}
