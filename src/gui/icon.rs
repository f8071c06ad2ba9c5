//! The program's icon: a gold chevron on a red shield.

use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::world::{Arms, Division, Point, Tincture};

pub const ARMS: Arms = Arms { division: Division::Chevron, field: Tincture::Gules, charge: Tincture::Or, colour: None };
const SIZE: u32 = 128;

pub fn window_icon() -> Option<iced::window::Icon> {
    let mut picture = Pixmap::new(SIZE, SIZE)?;
    let height = SIZE as f32 - 12.0;
    let polygon = |points: &[Point]| {
        let mut path = PathBuilder::new();
        for [x, y] in points {
            let (x, y) = (SIZE as f32 / 2.0 + (x - 0.5) * Arms::WIDTH * height, 6.0 + y * height);
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        path.finish()
    };
    let paint = |[red, green, blue]: [u8; 3]| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        paint
    };
    for shape in ARMS.shapes() {
        picture.fill_path(&polygon(&shape.points)?, &paint(shape.fill), FillRule::Winding, Transform::identity(), None);
    }
    let edge = Stroke { width: 5.0, ..Stroke::default() };
    picture.stroke_path(&polygon(&Arms::outline())?, &paint(Tincture::Sable.rgb()), &edge, Transform::identity(), None);
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    iced::window::icon::from_rgba(bytes.collect(), SIZE, SIZE).ok()
}
