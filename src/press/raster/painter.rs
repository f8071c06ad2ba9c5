//! A map as pixels, frame after frame, for the window.

use tiny_skia::{Color, Pixmap};

use super::Pixels;
use super::easel::{Easel, Reductions};
use super::sprites::{Sprites, Type};
use crate::atlas::{Bounds, Medium, Overlay, Placings, Scenery, Subject, Viewport};
use crate::edition::map::MapView;
use crate::press::sketch::Phrases;
use crate::press::text::{Fonts, Shaper};

/// Keep one for each map on view: it holds on to what the next frame can use again.
#[derive(Default)]
pub struct MapPainter(Option<Box<Kept>>);

struct Kept {
    terrain: Terrain,
    placings: Placings,
    shaper: Shaper,
    phrases: Phrases,
    sprites: Sprites,
}

struct Terrain {
    scenery: Scenery,
    picture: Option<Reductions>,
    sprites: Sprites,
    last: Option<Sheet>,
}

/// The terrain under one frame.
struct Sheet {
    pixmap: Pixmap,
    /// The viewport's scale, and the pixels for each of its units.
    scales: [f32; 2],
    /// The pixel at the map's origin.
    origin: [i32; 2],
}

impl MapPainter {
    /// None if the viewport has no area.
    pub fn paint(
        &mut self,
        view: &MapView,
        overlay: &Overlay,
        viewport: Viewport,
        pixels_per_unit: f32,
    ) -> Option<Pixels> {
        let size = viewport.size.map(|side| (side * pixels_per_unit).round() as u32);
        let Kept { terrain, placings, shaper, phrases, sprites } = &mut **self.0.get_or_insert_with(|| Kept::new(view));
        if !terrain.scenery.suits(view) {
            (*terrain, *placings) = (Terrain::of(view), Placings::default());
        }
        // The map moves by whole pixels, so that what was painted for the last frame fits this one.
        let exact = viewport.to_output([0.0; 2]).map(|at| at * pixels_per_unit);
        let origin = exact.map(|at| at.round() as i32);
        let centre = [0, 1].map(|it| (viewport.size[it] / 2.0 - origin[it] as f32 / pixels_per_unit) / viewport.scale);
        let viewport = Viewport { centre, ..viewport };
        let mut pixmap = terrain.sheet(viewport, pixels_per_unit, origin, size)?.clone();

        let subject = Subject { view, overlay, viewport, medium: Medium::Screen };
        let drawing = terrain.scenery.draw(subject, placings, &mut |text, it| phrases.get(shaper, text, it).width);
        let mut easel = Easel::new(pixmap.as_mut(), pixels_per_unit, [0.0; 2]);
        easel.washes_darken = view.picture.is_none();
        easel.paint(&drawing.shapes, sprites);
        for (label, phrase) in phrases.set(shaper, drawing.labels) {
            sprites.write(&mut easel, &label, &phrase, Type { words: &shaper.words, faces: &shaper.faces });
        }
        Some(Pixels::of(pixmap))
    }
}

impl Kept {
    fn new(view: &MapView) -> Box<Self> {
        Box::new(Self {
            terrain: Terrain::of(view),
            placings: Placings::default(),
            shaper: Shaper::new(Fonts::WithSystem),
            phrases: Phrases::default(),
            sprites: Sprites::default(),
        })
    }
}

impl Terrain {
    fn of(view: &MapView) -> Self {
        let picture = view.picture.as_deref().map(Reductions::of);
        Self { scenery: Scenery::of(view), picture, sprites: Sprites::default(), last: None }
    }

    /// After a move, only the strips that have come into view are painted.
    fn sheet(&mut self, viewport: Viewport, zoom: f32, origin: [i32; 2], size: [u32; 2]) -> Option<&Pixmap> {
        let (scales, [width, height]) = ([viewport.scale, zoom], size.map(|side| side as i32));
        let fits = |last: &Sheet| last.scales == scales && [last.pixmap.width(), last.pixmap.height()] == size;
        let moved = |last: Sheet| ([0, 1].map(|axis| origin[axis].saturating_sub(last.origin[axis])), last.pixmap);
        let pixmap = match self.last.take().filter(fits).map(moved) {
            Some(([0, 0], same)) => same,
            Some(([right, down], last)) if (-width..width).contains(&right) && (-height..height).contains(&down) => {
                let mut pixmap = Pixmap::new(size[0], size[1])?;
                paste(&mut pixmap, &last, [right, down]);
                let upright = ([if right > 0 { 0 } else { width + right }, 0], [right.unsigned_abs(), size[1]]);
                let level = ([0, if down > 0 { 0 } else { height + down }], [size[0], down.unsigned_abs()]);
                for (corner, size) in [upright, level] {
                    self.part(viewport, zoom, corner, size).iter().for_each(|strip| paste(&mut pixmap, strip, corner));
                }
                pixmap
            }
            _ => self.part(viewport, zoom, [0; 2], size)?,
        };
        Some(&self.last.insert(Sheet { pixmap, scales, origin }).pixmap)
    }

    /// None if it has no area.
    fn part(&mut self, viewport: Viewport, zoom: f32, corner: [i32; 2], size: [u32; 2]) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(size[0], size[1])?;
        let area = Bounds::of_size(size.map(|side| side as f32));
        let area = area.map(|at| [0, 1].map(|axis| (at[axis] + corner[axis] as f32) / zoom));
        if self.picture.is_some() {
            pixmap.fill(Color::WHITE);
        }
        let mut easel = Easel::new(pixmap.as_mut(), zoom, corner.map(|at| -at as f32));
        self.picture.iter().for_each(|picture| easel.picture(picture, self.scenery.frame(viewport)));
        easel.paint(&self.scenery.shapes(viewport, area, Medium::Screen, 1.0), &mut self.sprites);
        Some(pixmap)
    }
}

fn paste(onto: &mut Pixmap, part: &Pixmap, [left, top]: [i32; 2]) {
    let (width, own) = (onto.width() as i32, part.width() as i32);
    let (from, to) = (left.max(0), (left + own).min(width));
    for row in (top.max(0)..(top + part.height() as i32).min(onto.height() as i32)).filter(|_| from < to) {
        let source = &part.pixels()[((row - top) * own + from - left) as usize..][..(to - from) as usize];
        onto.pixels_mut()[(row * width + from) as usize..][..source.len()].copy_from_slice(source);
    }
}
