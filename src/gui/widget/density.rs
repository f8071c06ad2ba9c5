//! How many of the display's pixels make one unit of layout, which iced does not tell a widget that paints its own.

use std::cell::Cell;

use iced::{Element, Renderer};

use super::wrap::{Behaviour, Surface, wrap};

thread_local! {
    static DRAWING_AT: Cell<f32> = const { Cell::new(1.0) };
    static MAGNIFIED: Cell<f32> = const { Cell::new(1.0) };
}

/// Goes around all that a window shows.
pub fn with_density<'a, M: 'a>(content: impl Into<Element<'a, M>>, pixels_per_unit: f32) -> Element<'a, M> {
    wrap(content, Density(pixels_per_unit))
}

/// That of the window that is being drawn.
pub fn density() -> f32 {
    DRAWING_AT.get()
}

/// For what is drawn through a transformation that scales it.
pub fn magnified(scale: f32, draw: impl FnOnce()) {
    let outer = (DRAWING_AT.replace(density() * scale), MAGNIFIED.replace(zoomed(scale)));
    draw();
    DRAWING_AT.set(outer.0);
    MAGNIFIED.set(outer.1);
}

/// For corners and edges, which such a transformation leaves as they are. Only a style or a `draw` may ask.
pub fn zoomed(length: f32) -> f32 {
    length * MAGNIFIED.get()
}

struct Density(f32);

impl<M> Behaviour<M> for Density {
    type State = ();

    fn draw(&self, _: &(), renderer: &mut Renderer, _: Surface<'_>, inner: impl FnOnce(&mut Renderer)) {
        DRAWING_AT.set(self.0);
        inner(renderer);
    }
}
