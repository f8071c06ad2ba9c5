//! Pages and maps as pixels, for the window and for PNG.

mod easel;
mod painter;
mod sheet;
mod sprites;

use std::collections::HashMap;

use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use tiny_skia::{Color, ColorU8, FillRule, LineJoin, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform};

use super::Error;
use super::page::{Colour, Item, Pages, Paint, Path, Rect, Run};
use super::sketch::{Backdrop, Sketch};
use super::text::Face;
use crate::atlas::Ink;
use crate::picture::Image;
use easel::{Easel, Reductions};
pub use painter::MapPainter;
use sprites::{Sprites, Type};

pub struct Pixels {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
}

impl Pixels {
    fn of(pixmap: Pixmap) -> Self {
        Self { width: pixmap.width(), height: pixmap.height(), pixels: pixmap.take() }
    }
}

/// The first page, this many pixels wide.
pub fn png(pages: &Pages, width: u32) -> Result<Vec<u8>, Error> {
    let Pixels { width, height, pixels } = pages.picture(0, width).ok_or(Error::Png("it has no area".into()))?;
    let opaque: Vec<u8> = pixels.as_chunks::<4>().0.iter().flat_map(|it| [it[0], it[1], it[2]]).collect();
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Sub);
    encoder
        .write_image(&opaque, width, height, ExtendedColorType::Rgb8)
        .map_err(|cause| Error::Png(cause.to_string()))?;
    Ok(bytes)
}

impl Pages {
    /// A page's width over its height.
    pub fn aspect(&self) -> f32 {
        self.size.0 / self.size.1
    }

    /// Draws a page, counted from 0, this many pixels wide.
    pub fn picture(&self, page: usize, width: u32) -> Option<Pixels> {
        let height = (width as f32 / self.aspect()).round() as u32;
        let scale = width as f32 / self.size.0;
        let mut canvas = Canvas {
            pixmap: Pixmap::new(width, height)?,
            view: Transform::from_scale(scale, scale),
            outlines: HashMap::new(),
        };
        canvas.pixmap.fill(Color::WHITE);
        for item in &self.pages.get(page)?.items {
            match item {
                Item::Text(run) => canvas.run(run, self),
                Item::Path(path) => canvas.path(path),
                Item::Arms(arms, area) => Path::of_arms(arms, *area).iter().for_each(|path| canvas.path(path)),
                Item::Image(image, area) => canvas.image(image, *area),
                Item::Sketch(sketch, at) => canvas.sketch(sketch, *at, self),
            }
        }
        Some(Pixels::of(canvas.pixmap))
    }
}

struct Canvas {
    pixmap: Pixmap,
    view: Transform,
    /// By face and glyph, in the font's own units.
    outlines: HashMap<(usize, u16), Option<tiny_skia::Path>>,
}

impl Canvas {
    fn run(&mut self, run: &Run, pages: &Pages) {
        let ink = ink(run.colour);
        for &(x, word) in &run.words {
            let mut x = run.x + x;
            for glyph in &pages.word(word).glyphs {
                let face = &pages.faces[glyph.face];
                let scale = run.size / face.units_per_em();
                if let Some(path) =
                    self.outlines.entry((glyph.face, glyph.id)).or_insert_with(|| outline(face, glyph.id))
                {
                    let origin = (x + glyph.offset.0 * run.size, run.y - glyph.offset.1 * run.size);
                    let place = self.view.pre_translate(origin.0, origin.1).pre_scale(scale, -scale);
                    self.pixmap.fill_path(path, &ink, FillRule::Winding, place, None);
                }
                x += glyph.advance * run.size;
            }
        }
    }

    fn sketch(&mut self, sketch: &Sketch, (x, y): (f32, f32), pages: &Pages) {
        let zoom = self.view.sx;
        let mut sprites = Sprites::default();
        let [width, height] = sketch.size.map(|side| (side * zoom).round() as u32);
        let Some(mut pixmap) = Pixmap::new(width, height) else { return };
        if let Some((backdrop, viewport)) = pages.backdrop.as_ref().zip(sketch.viewport) {
            let fitting = backdrop.under(viewport);
            let easel = Easel::new(pixmap.as_mut(), zoom * fitting.zoom, fitting.offset.map(|at| at * zoom));
            let mut easel = Easel { pens: fitting.pens, ..easel };
            backdrop.picture.iter().for_each(|(picture, frame)| easel.picture(&Reductions::of(picture), *frame));
            easel.paint(&backdrop.shapes, &mut sprites);
        }
        let washes_darken = Backdrop::washes_darken(pages.backdrop.as_ref());
        let mut easel = Easel { washes_darken, smooths_all: true, ..Easel::new(pixmap.as_mut(), zoom, [0.0; 2]) };
        easel.paint(&sketch.shapes, &mut sprites);
        for (label, phrase) in &sketch.labels {
            let written = sprites.label(label, phrase, Type { words: &pages.words, faces: &pages.faces }, zoom);
            written.iter().for_each(|it| it.put_on(&mut easel));
        }
        let [left, top] = [x, y].map(|at| (at * zoom).round() as i32);
        self.pixmap.draw_pixmap(left, top, pixmap.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }

    fn image(&mut self, image: &Image, area: Rect) {
        let [left, top, width, height] =
            [area.x, area.y, area.width, area.height].map(|it| (it * self.view.sx).round());
        let [width, height] = [width as u32, height as u32];
        let Some((mut pixmap, pixels)) = Pixmap::new(width, height).zip(image.pixels([width, height])) else { return };
        for (to, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(pixels.into_rgba8().as_chunks().0) {
            *to = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        let paint = PixmapPaint::default();
        self.pixmap.draw_pixmap(left as i32, top as i32, pixmap.as_ref(), &paint, Transform::identity(), None);
    }

    fn path(&mut self, path: &Path) {
        let mut builder = PathBuilder::new();
        for (index, &(x, y)) in path.points.iter().enumerate() {
            if index == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
        }
        let Some(shape) = builder.finish() else { return };
        match path.paint {
            Paint::Fill(colour) => self.pixmap.fill_path(&shape, &ink(colour), FillRule::Winding, self.view, None),
            Paint::Line(pen) => {
                let dash = StrokeDash::new(pen.dashes.to_vec(), 0.0);
                let stroke = Stroke { width: pen.width, line_join: LineJoin::Round, dash, ..Stroke::default() };
                self.pixmap.stroke_path(&shape, &ink(pen.colour), &stroke, self.view, None);
            }
        }
    }
}

fn ink(colour: Colour) -> tiny_skia::Paint<'static> {
    easel::paint(Ink::solid(colour.0))
}

fn outline(face: &Face, glyph: u16) -> Option<tiny_skia::Path> {
    let mut tracer = Tracer(PathBuilder::new());
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    face.tables()?.outline_glyphs().get(GlyphId::from(glyph))?.draw(settings, &mut tracer).ok()?;
    tracer.0.finish()
}

struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, cy0, cx1, cy1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
