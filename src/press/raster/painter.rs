//! A map as pixels, frame after frame, for the window.

use super::Pixels;
use super::easel::Easel;
use super::sheet::Sheet;
use super::sprites::{Sprites, Type};
use crate::atlas::{Medium, Overlay, Placings, Subject, Viewport};
use crate::cores::side_by_side;
use crate::edition::map::MapView;
use crate::press::sketch::Phrases;
use crate::press::text::{Fonts, Shaper};

/// Keep one for each map on view: it holds on to what the next frame can use again.
#[derive(Default)]
pub struct MapPainter(Option<Box<Kept>>);

struct Kept {
    sheet: Sheet,
    placings: Placings,
    shaper: Shaper,
    phrases: Phrases,
    sprites: Sprites,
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
        let Kept { sheet, placings, shaper, phrases, sprites } = &mut **self.0.get_or_insert_with(|| Kept::new(view));
        if !sheet.scenery.suits(view) {
            *sheet = Sheet::of(view);
            *placings = Placings::default();
        }
        // The map moves by whole pixels, so that what was painted for the last frame fits this one.
        let origin = viewport.to_output([0.0; 2]).map(|at| (at * pixels_per_unit).round() as i32);
        let centre = [0, 1].map(|it| (viewport.size[it] / 2.0 - origin[it] as f32 / pixels_per_unit) / viewport.scale);
        let subject = Subject { view, overlay, viewport: Viewport { centre, ..viewport }, medium: Medium::Screen };
        let scenery = sheet.scenery.clone();
        let letter = || {
            let names = scenery.names(subject, placings, &mut |text, it| phrases.get(shaper, text, it).width);
            let labels = phrases.set(shaper, names.labels);
            let with = Type { words: &shaper.words, faces: &shaper.faces };
            let written =
                labels.iter().filter_map(|(label, phrase)| sprites.label(label, phrase, with, pixels_per_unit));
            (names.shapes, written.collect::<Vec<_>>())
        };
        let (pixmap, (signs, labels)) = side_by_side(|| sheet.paint(subject, pixels_per_unit, origin).cloned(), letter);
        let mut pixmap = pixmap?;
        let mut easel = Easel::new(pixmap.as_mut(), pixels_per_unit, [0.0; 2]);
        easel.paint(&signs, sprites);
        labels.iter().for_each(|label| label.put_on(&mut easel));
        Some(Pixels::of(pixmap))
    }
}

impl Kept {
    fn new(view: &MapView) -> Box<Self> {
        Box::new(Self {
            sheet: Sheet::of(view),
            placings: Placings::default(),
            shaper: Shaper::new(Fonts::WithSystem),
            phrases: Phrases::default(),
            sprites: Sprites::default(),
        })
    }
}
