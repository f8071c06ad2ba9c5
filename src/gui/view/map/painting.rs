//! The map's pixels, kept until what they show changes.

use std::sync::Arc;

use iced::advanced::image::Handle;

use crate::atlas::{Overlay, Viewport};
use crate::edition::map::MapView;
use crate::press::{MapPainter, Pixels};

/// That of a panel.
const CORNER: f32 = 8.0;

#[derive(Default)]
pub struct Painting {
    painter: MapPainter,
    last: Option<Painted>,
}

pub struct Painted {
    view: MapView,
    overlay: Overlay,
    viewport: Viewport,
    density: f32,
    pub image: Handle,
    /// In pixels.
    pub size: [u32; 2],
}

impl Painting {
    pub fn of(&mut self, view: &MapView, overlay: &Overlay, viewport: Viewport, density: f32) -> Option<&Painted> {
        let is_current = |old: &Painted| {
            (old.viewport, old.density) == (viewport, density)
                && old.overlay == *overlay
                && looks_alike(&old.view, view)
        };
        if !self.last.as_ref().is_some_and(is_current) {
            let mut painted = self.painter.paint(view, overlay, viewport, density)?;
            trim(&mut painted, density);
            self.last = Some(Painted {
                view: view.clone(),
                overlay: overlay.clone(),
                viewport,
                density,
                size: [painted.width, painted.height],
                image: Handle::from_rgba(painted.width, painted.height, painted.pixels),
            });
        }
        self.last.as_ref()
    }
}

fn looks_alike(a: &MapView, b: &MapView) -> bool {
    Arc::ptr_eq(&a.ground, &b.ground)
        && a.picture.as_ref().map(Arc::as_ptr) == b.picture.as_ref().map(Arc::as_ptr)
        && (&a.realms, &a.provinces, &a.landmarks) == (&b.realms, &b.provinces, &b.landmarks)
}

/// Gives it a panel's corners and a darker rim, since the renderer clips a picture only to a rectangle.
fn trim(picture: &mut Pixels, density: f32) {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let radius = CORNER * density;
    let margin = radius.ceil() as usize;
    for (y, row) in picture.pixels.chunks_exact_mut(4 * width.max(1)).enumerate() {
        let from_top = y.min(height - 1 - y);
        // Away from the corners, the rim is thinner than they are wide.
        let is_rim = (from_top as f32) < density + 1.0;
        let untouched = if is_rim || width < 2 * margin { 0..0 } else { margin..width - margin };
        for x in (0..untouched.start).chain(untouched.end..width) {
            let [across, down] = [x.min(width - 1 - x), from_top].map(|inset| (radius - inset as f32 - 0.5).max(0.0));
            let depth = radius - across.hypot(down);
            let shade = 1.0 - 0.16 * (density + 0.5 - depth).clamp(0.0, 1.0);
            let factors = [shade, shade, shade, (depth + 0.5).clamp(0.0, 1.0)];
            for (channel, factor) in row[4 * x..].iter_mut().zip(factors) {
                *channel = (f32::from(*channel) * factor) as u8;
            }
        }
    }
}
