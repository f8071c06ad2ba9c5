//! A map as pixels, frame after frame, for the window.

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::Pixels;
use crate::atlas::{Overlay, Viewport, colours};
use crate::edition::map::MapView;

/// Keep one for each map on view: it holds on to what the next frame can use again.
#[derive(Default)]
pub struct MapPainter {}

impl MapPainter {
    /// None if the viewport has no area.
    pub fn paint(
        &mut self,
        view: &MapView,
        overlay: &Overlay,
        viewport: Viewport,
        pixels_per_unit: f32,
    ) -> Option<Pixels> {
        let [width, height] = viewport.size.map(|side| (side * pixels_per_unit).round() as u32);
        let mut pixmap = Pixmap::new(width, height)?;
        pixmap.fill(Color::from_rgba8(0xdc, 0xe8, 0xe6, 0xff));
        let (mesh, colours) = (&view.ground.terrain.mesh, overlay.tints.clone().unwrap_or_else(|| colours(view)));
        for (province, seen) in view.ground.provinces.iter().zip(&view.provinces) {
            let mut path = PathBuilder::new();
            for cell in &province.cells {
                for (index, edge) in mesh.edges(*cell).iter().enumerate() {
                    let [x, y] = viewport.to_output(mesh.corner(edge.from)).map(|it| it * pixels_per_unit);
                    if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
                }
            }
            let [red, green, blue] = seen.holder.and_then(|it| colours.get(&it).copied()).unwrap_or([0xf6, 0xef, 0xdc]);
            let mut paint = Paint { anti_alias: false, ..Paint::default() };
            paint.set_color_rgba8(red, green, blue, 0xff);
            if let Some(path) = path.finish() {
                pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            }
        }
        Some(Pixels { width, height, pixels: pixmap.take() })
    }
}
