//! A page as pixels, for the window's preview.

use std::collections::HashMap;

use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{Color, FillRule, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::page::{Colour, Item, Pages, Paint, Path, Run};
use super::text::Face;

pub struct Pixels {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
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
                Item::Arms(arms, area) => Path::of_arms(*arms, *area).iter().for_each(|path| canvas.path(path)),
            }
        }
        Some(Pixels { width, height, pixels: canvas.pixmap.take() })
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

fn ink(Colour([red, green, blue]): Colour) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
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
