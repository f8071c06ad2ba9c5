//! What lies over the painted map for a moment: a stroke in the making, rings, and the words for what is pointed at.

use iced::advanced::graphics::geometry::Renderer as _;
use iced::advanced::text::{self, Paragraph as _, Renderer as _};
use iced::advanced::{Renderer as _, renderer};
use iced::widget::canvas::{self, Frame, LineCap, LineJoin, Path};
use iced::{Border, Color, Pixels, Point, Rectangle, Renderer, Size, Vector, alignment, color};

use super::{Brush, Stroke, Tip};
use crate::atlas::Viewport;
use crate::geography::{self, Mesh};
use crate::gui::theme::{self, Colours, outline};

/// The map is on paper in either theme.
pub const INK: Color = color!(0x26211c);
pub const RED: Color = color!(0x8a2f27);

pub fn stroke(renderer: &mut Renderer, bounds: Rectangle, viewport: Viewport, mesh: &Mesh, brush: Brush, it: &Stroke) {
    let mut frame = Frame::new(renderer, bounds.size());
    let trace = |path: &mut canvas::path::Builder, points: &mut dyn Iterator<Item = geography::Point>| {
        let mut points = points.map(|at| Point::from(viewport.to_output(at)));
        points.next().into_iter().for_each(|first| path.move_to(first));
        points.for_each(|next| path.line_to(next));
    };
    let pen = |colour: Color, width: f32| {
        let round = canvas::Stroke::default().with_line_cap(LineCap::Round).with_line_join(LineJoin::Round);
        round.with_color(colour).with_width(width)
    };
    let [red, green, blue] = brush.colour;
    if !it.cells.is_empty() {
        let cells = Path::new(|path| {
            for cell in &it.cells {
                trace(path, &mut mesh.edges(*cell).iter().map(|edge| mesh.corner(edge.from)));
                path.close();
            }
        });
        frame.fill(&cells, Color::from_rgba8(red, green, blue, 0.6));
    }
    if let [first, .., last] = it.points[..] {
        let line = Path::new(|path| match brush.tip {
            Tip::Pointer => trace(path, &mut [first, last].into_iter()),
            _ => trace(path, &mut it.points.iter().copied()),
        });
        let is_all_there_is = matches!(brush.tip, Tip::Line | Tip::Pointer);
        frame.stroke(&line, if is_all_there_is { pen(RED, 2.5) } else { pen(Color { a: 0.4, ..INK }, 1.0) });
    }
    renderer
        .with_translation(Vector::new(bounds.x, bounds.y), |renderer| renderer.draw_geometry(frame.into_geometry()));
}

pub fn ring(renderer: &mut Renderer, centre: Point, radius: f32, color: Color, width: f32) {
    let bounds = Rectangle::new(centre - Vector::new(radius, radius), Size::new(2.0 * radius, 2.0 * radius));
    let border = Border { color, width, radius: radius.into() };
    renderer.fill_quad(renderer::Quad { bounds, border, ..Default::default() }, Color::TRANSPARENT);
}

/// In the upper left corner, since notices take the lower, unless the pointer is up there.
pub fn caption(renderer: &mut Renderer, c: &Colours, map: Rectangle, pointer: Point, words: &str) {
    const MARGIN: f32 = 8.0;
    let text = text::Text {
        content: words,
        bounds: Size::new(map.width - 4.0 * MARGIN, map.height),
        size: Pixels(13.0),
        line_height: Pixels(18.0).into(),
        font: theme::SANS,
        align_x: text::Alignment::Left,
        align_y: alignment::Vertical::Top,
        shaping: text::Shaping::Auto,
        wrapping: text::Wrapping::WordOrGlyph,
    };
    let taken = <Renderer as text::Renderer>::Paragraph::with_text(text).min_bounds();
    let size = Size::new(taken.width.ceil() + 2.0 * MARGIN, taken.height.ceil() + MARGIN);
    let high = Rectangle::new(map.position() + Vector::new(MARGIN, MARGIN), size);
    let low = Rectangle { y: map.y + map.height - MARGIN - size.height, ..high };
    let bounds = if high.expand(2.0 * MARGIN).contains(pointer) { low } else { high };
    let plate = renderer::Quad { bounds, border: outline(c.sidebar_selected), ..Default::default() };
    renderer.fill_quad(plate, c.sidebar);
    let at = bounds.position() + Vector::new(MARGIN, MARGIN / 2.0);
    renderer.fill_text(text.with_content(words.to_owned()), at, Color::WHITE, map);
}
