//! How many of the display's pixels make one unit of layout, which iced does not tell a widget that paints its own.

use std::cell::Cell;

use iced::Element;

use super::wrap::{Behaviour, wrap};

thread_local! {
    static DRAWING_AT: Cell<f32> = const { Cell::new(1.0) };
}

/// Goes around all that a window shows.
pub fn with_density<'a, M: 'a>(content: impl Into<Element<'a, M>>, pixels_per_unit: f32) -> Element<'a, M> {
    wrap(content, Density(pixels_per_unit))
}

/// That of the window that is being drawn.
pub fn density() -> f32 {
    DRAWING_AT.get()
}

struct Density(f32);

impl<M> Behaviour<M> for Density {
    type State = ();

    fn before_draw(&self) {
        DRAWING_AT.set(self.0);
    }
}
