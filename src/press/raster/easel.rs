//! A map's shapes painted in pixels.

use tiny_skia::{
    BlendMode, FillRule, FilterQuality, IntSize, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pattern, Pixmap,
    PixmapMut, PixmapPaint, Rect, SpreadMode, StrokeDash, Transform,
};

use super::sprites::Sprites;
use crate::atlas::{Bounds, Ink, Line, Shape, Stroke};
use crate::geography::Point;
use crate::picture::Picture;

/// Paint that is thinner than this has no edge worth smoothing.
const FAINT: u8 = 35;

pub struct Easel<'a> {
    pub pixmap: PixmapMut<'a>,
    /// Pixels for each of the shapes' units.
    pub zoom: f32,
    /// The pixel at the shapes' origin.
    pub offset: Point,
    /// What the pens' widths are multiplied by, besides the zoom.
    pub pens: f32,
    pub washes_darken: bool,
    /// Smoothing takes most of the time, and on a map nearly every fill has a line along its edge, which hides the steps.
    pub smooths_all: bool,
}

impl<'a> Easel<'a> {
    pub fn new(pixmap: PixmapMut<'a>, zoom: f32, offset: Point) -> Self {
        Self { pixmap, zoom, offset, pens: 1.0, washes_darken: true, smooths_all: false }
    }

    pub fn place(&self, [x, y]: Point) -> Point {
        [x * self.zoom + self.offset[0], y * self.zoom + self.offset[1]]
    }

    pub fn paint(&mut self, shapes: &[Shape], sprites: &mut Sprites) {
        let mut mask = None;
        for shape in shapes {
            match shape {
                Shape::Fill { rings, ink } => {
                    self.path(rings).into_iter().for_each(|path| self.fill(&path, *ink, BlendMode::SourceOver));
                }
                Shape::Stroke(stroke) => self.stroke(stroke, None),
                Shape::Wash { rings, ink, strokes } => {
                    mask = mask.or_else(|| Mask::new(self.pixmap.width(), self.pixmap.height()));
                    if let Some((path, mask)) = self.path(rings).zip(mask.as_mut()) {
                        self.wash(&path, *ink, strokes, mask);
                    }
                }
                Shape::Stamp { symbol, at, size } => {
                    let at = self.place(*at);
                    sprites.stamp(&mut self.pixmap, *symbol, at, size * self.zoom);
                }
            }
        }
    }

    pub fn picture(&mut self, picture: &Reductions, frame: Bounds) {
        let frame = frame.map(|at| self.place(at));
        let ([left, top], [width, height]) = (frame.min, frame.size());
        let source = picture.0.iter().rfind(|it| it.width() as f32 >= width).or(picture.0.first());
        let Some((source, area)) = source.zip(Rect::from_xywh(left, top, width, height)) else { return };
        let fit =
            Transform::from_row(width / source.width() as f32, 0.0, 0.0, height / source.height() as f32, left, top);
        let shader = Pattern::new(source.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, fit);
        let paint = Paint { shader, blend_mode: BlendMode::Source, anti_alias: false, ..Paint::default() };
        self.pixmap.fill_path(&PathBuilder::from_rect(area), &paint, FillRule::Winding, Transform::identity(), None);
    }

    /// The mask is clear before and after.
    fn wash(&mut self, path: &Path, ink: Ink, strokes: &[Stroke], mask: &mut Mask) {
        self.fill(path, ink, self.wash_mode());
        mask.fill_path(path, FillRule::EvenOdd, false, Transform::identity());
        strokes.iter().for_each(|stroke| self.stroke(stroke, Some(mask)));
        let bounds = path.bounds();
        let width = mask.width() as usize;
        let columns = (bounds.left() as usize).min(width)..((bounds.right() + 1.0) as usize).min(width);
        let rows = mask.data_mut().chunks_mut(width).take((bounds.bottom() + 1.0) as usize).skip(bounds.top() as usize);
        rows.for_each(|row| row[columns.clone()].fill(0));
    }

    fn wash_mode(&self) -> BlendMode {
        if self.washes_darken { BlendMode::Multiply } else { BlendMode::SourceOver }
    }

    fn fill(&mut self, path: &Path, ink: Ink, blend_mode: BlendMode) {
        if ink.opacity > 0 {
            let paint = Paint { blend_mode, anti_alias: self.smooths_all, ..paint(ink) };
            self.pixmap.fill_path(path, &paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, stroke: &Stroke, within: Option<&Mask>) {
        let Some(path) = self.path(&stroke.lines) else { return };
        let width = stroke.width * self.zoom * self.pens;
        let dash = stroke.dashes.and_then(|dashes| StrokeDash::new(dashes.map(|it| it * self.zoom).into(), 0.0));
        let line_join = if self.smooths_all { LineJoin::Round } else { LineJoin::Bevel };
        let pen = tiny_skia::Stroke { width, dash, line_join, line_cap: LineCap::Round, ..Default::default() };
        let blend_mode = within.map_or(BlendMode::SourceOver, |_| self.wash_mode());
        let anti_alias = self.smooths_all || stroke.ink.opacity > FAINT || width < 2.5;
        let paint = Paint { blend_mode, anti_alias, ..paint(stroke.ink) };
        self.pixmap.stroke_path(&path, &paint, &pen, Transform::identity(), within);
    }

    fn path(&self, lines: &[Line]) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
            let [x, y] = self.place(*first);
            path.move_to(x, y);
            for at in rest {
                let [x, y] = self.place(*at);
                path.line_to(x, y);
            }
        }
        path.finish()
    }
}

pub fn paint(ink: Ink) -> Paint<'static> {
    let [red, green, blue] = ink.rgb;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (ink.alpha() * 255.0).round() as u8);
    paint
}

/// A picture at its full size, half of that, and so on: drawn from the nearest, it does not shimmer.
/// It is empty if the picture is damaged.
pub struct Reductions(Vec<Pixmap>);

impl Reductions {
    pub fn of(picture: &Picture) -> Self {
        let full = picture.pixels().and_then(|pixels| {
            let size = IntSize::from_wh(pixels.width(), pixels.height())?;
            Pixmap::from_vec(image::DynamicImage::from(pixels).into_rgba8().into_raw(), size)
        });
        let halved = |whole: &Pixmap| {
            let mut half = Pixmap::new(whole.width() / 2, whole.height() / 2).filter(|half| half.width() >= 200)?;
            let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            half.draw_pixmap(0, 0, whole.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
            Some(half)
        };
        Self(std::iter::successors(full, halved).collect())
    }
}
