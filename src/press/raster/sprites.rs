//! Symbols and labels, each painted once into a small picture and then copied wherever it is wanted.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use tiny_skia::{FillRule, LineJoin, PathBuilder, Pixmap, PixmapMut, Transform};

use super::easel::{Easel, paint};
use super::outline;
use crate::atlas::{Curve, Ink, Label, Lettering, Symbol};
use crate::geography::Point;
use crate::press::sketch::Phrase;
use crate::press::text::{Face, Lexicon};

/// Past this many bytes of labels, all are forgotten.
const MOST_BYTES: usize = 24 << 20;

/// All that decides a label's pixels. The numbers are the bits of its zoom, its size and its curve.
type Look = (String, Lettering, Ink, [u32; 5]);

#[derive(Default)]
pub struct Sprites {
    /// By width in pixels.
    symbols: BTreeMap<(Symbol, u32), Option<Sprite>>,
    labels: HashMap<Look, Option<Arc<Sprite>>>,
    bytes: usize,
}

struct Sprite {
    pixmap: Pixmap,
    /// The pixel that goes where the sprite is wanted.
    anchor: [i32; 2],
}

/// A label in pixels, and its place.
pub struct Written(Arc<Sprite>, Point);

impl Written {
    pub fn put_on(&self, easel: &mut Easel) {
        let at = easel.place(self.1);
        self.0.copy(&mut easel.pixmap, at);
    }
}

/// What labels were shaped with.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub words: &'a Lexicon,
    pub faces: &'a [Face],
}

impl Sprites {
    pub fn stamp(&mut self, onto: &mut PixmapMut, symbol: Symbol, at: Point, size: f32) {
        let size = size.round();
        let sprite = self.symbols.entry((symbol, size as u32)).or_insert_with(|| {
            let reach = (Symbol::REACH * size).ceil();
            let mut pixmap = Pixmap::new(2 * reach as u32, 2 * reach as u32)?;
            let mut easel = Easel { smooths_all: true, ..Easel::new(pixmap.as_mut(), size, [reach; 2]) };
            easel.paint(&symbol.shapes(), &mut Self::default());
            Some(Sprite { pixmap, anchor: [reach as i32; 2] })
        });
        sprite.iter().for_each(|sprite| sprite.copy(onto, at));
    }

    /// None if it has nothing to show.
    pub fn label(&mut self, label: &Label, phrase: &Phrase, with: Type, zoom: f32) -> Option<Written> {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let Curve { middle, length, angle, turn } = label.baseline;
        let form = [zoom, label.size, length, angle, turn].map(f32::to_bits);
        let sprite = self.labels.entry((label.text.clone(), label.lettering, label.ink, form)).or_insert_with(|| {
            let about_origin = Label { baseline: Curve { middle: [0.0; 2], ..label.baseline }, ..label.clone() };
            let sprite = Sprite::of_label(&about_origin, phrase, with, zoom)?;
            self.bytes += sprite.pixmap.data().len();
            Some(sprite.into())
        });
        Some(Written(sprite.clone()?, middle))
    }
}

impl Sprite {
    fn of_label(label: &Label, phrase: &Phrase, with: Type, zoom: f32) -> Option<Self> {
        let mut path = PathBuilder::new();
        for letter in phrase.letters(label, with.words) {
            let face = &with.faces[letter.glyph.face];
            let scale = label.size / face.units_per_em();
            let place = Transform::from_scale(zoom, zoom).pre_translate(letter.at[0], letter.at[1]);
            let place = place.pre_rotate(letter.angle.to_degrees()).pre_scale(scale, -scale);
            outline(face, letter.glyph.id).and_then(|it| it.transform(place)).iter().for_each(|it| path.push_path(it));
        }
        let path = path.finish()?;
        let halo =
            tiny_skia::Stroke { width: label.halo_width() * zoom, line_join: LineJoin::Round, ..Default::default() };
        let bounds = path.bounds().outset(halo.width, halo.width)?.round_out()?;
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        let shift = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        pixmap.stroke_path(&path, &paint(Label::HALO), &halo, shift, None);
        pixmap.fill_path(&path, &paint(label.ink), FillRule::Winding, shift, None);
        // Small type without hinting comes out pale, and a second coat makes up for it.
        pixmap.fill_path(&path, &paint(label.ink.thinned(45)), FillRule::Winding, shift, None);
        Some(Self { pixmap, anchor: [-bounds.x(), -bounds.y()] })
    }

    /// To the nearest pixel. This is several times quicker than tiny-skia's general way.
    fn copy(&self, onto: &mut PixmapMut, at: Point) {
        let [left, top] = [0, 1].map(|axis| ((at[axis] + 0.501).floor() as i32).saturating_sub(self.anchor[axis]));
        let width = onto.width() as i32;
        let height = onto.height() as i32;
        let own = self.pixmap.width() as i32;
        let from = left.max(0);
        let to = left.saturating_add(own).min(width);
        let source = self.pixmap.data();
        let target = onto.data_mut();
        for row in (top.max(0)..top.saturating_add(self.pixmap.height() as i32).min(height)).filter(|_| from < to) {
            let over = &source[4 * ((row - top) * own + from - left) as usize..][..4 * (to - from) as usize];
            let under = &mut target[4 * (row * width + from) as usize..];
            for (over, under) in over.as_chunks::<4>().0.iter().zip(under.as_chunks_mut::<4>().0) {
                if over[3] > 0 {
                    let through = u16::from(!over[3]);
                    for part in 0..4 {
                        under[part] = over[part] + (u16::from(under[part]) * through / 255) as u8;
                    }
                }
            }
        }
    }
}
