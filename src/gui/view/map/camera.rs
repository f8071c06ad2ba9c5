//! Which part of a map is shown, and moving it.

use std::cell::{Cell, RefCell};

use super::painting::Painting;
use crate::atlas::Viewport;
use crate::geography::{Point, Region};
use crate::world::land::Ground;

/// Any closer, and one cell would be all that there is to see.
const FEWEST_CELLS_ACROSS: f32 = 7.0;

/// A part of a map, for an output of any size.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Framing {
    #[default]
    Whole,
    Around(Vec<Region>),
    /// The width is in the map's units.
    Across {
        centre: Point,
        width: f32,
    },
}

impl Framing {
    pub(super) fn viewport(&self, ground: &Ground, size: [f32; 2]) -> Viewport {
        let whole = Viewport::whole(ground, size);
        match *self {
            Self::Whole => whole,
            Self::Around(ref regions) => Viewport::around(ground, regions, size),
            Self::Across { centre, width } => {
                let scale = (size[0] / width).max(whole.scale);
                // It may show as wide a margin as the whole map has, or a zoom would slip from under the pointer.
                let reach = whole.centre.map(|half| half * (1.0 - whole.scale / scale));
                let within = |axis: usize| {
                    centre[axis].max(whole.centre[axis] - reach[axis]).min(whole.centre[axis] + reach[axis])
                };
                Viewport { centre: [0, 1].map(within), scale, size }
            }
        }
    }
}

/// The view of a map that can be moved. The widget moves it in place, since a message would repaint the whole window.
#[derive(Default)]
pub struct Camera {
    framing: RefCell<Framing>,
    /// Of the widget, as it was last laid out.
    size: Cell<[f32; 2]>,
    /// Here, it outlasts a visit to another screen.
    pub(super) painting: RefCell<Painting>,
}

impl Camera {
    pub fn framing(&self) -> Framing {
        self.framing.borrow().clone()
    }

    pub fn frame(&self, framing: Framing) {
        self.framing.replace(framing);
    }

    pub fn viewport(&self, ground: &Ground) -> Viewport {
        self.framing.borrow().viewport(ground, self.size.get())
    }

    pub(super) fn resize(&self, ground: &Ground, size: [f32; 2]) {
        self.size.set(size);
        // Or the view would creep while those provinces are redrawn.
        if matches!(self.framing(), Framing::Around(_)) {
            self.pan(ground, [0.0, 0.0]);
        }
    }

    /// Moves the view, by units of layout.
    pub fn pan(&self, ground: &Ground, by: [f32; 2]) {
        let now = self.viewport(ground);
        let centre = [0, 1].map(|axis| now.centre[axis] + by[axis] / now.scale);
        // The width is kept to the last bit, so that the painter can tell that the scale is the same.
        let width = match self.framing() {
            Framing::Whole => return,
            Framing::Around(_) => now.size[0] / now.scale,
            Framing::Across { width, .. } => width,
        };
        self.frame(Framing::Across { centre, width });
    }

    /// The point of the map that is at `about` in the widget stays there. With None, that is the middle.
    pub fn zoom(&self, ground: &Ground, factor: f32, about: Option<Point>) {
        let now = self.viewport(ground);
        let mesh = &ground.terrain.mesh;
        let cell = (mesh.size()[0] * mesh.size()[1] / mesh.count() as f32).sqrt();
        let scale = (now.scale * factor).min(now.size[0] / (FEWEST_CELLS_ACROSS * cell));
        if scale <= Viewport::whole(ground, now.size).scale * 1.001 {
            return self.frame(Framing::Whole);
        }
        let fixed = about.map_or(now.centre, |about| now.to_map(about));
        let centre = [0, 1].map(|axis| fixed[axis] + (now.centre[axis] - fixed[axis]) * now.scale / scale);
        self.frame(Framing::Across { centre, width: now.size[0] / scale });
    }

    /// Pans to a point, unless it is well in view.
    pub fn bring_into_view(&self, ground: &Ground, point: Point) {
        let now = self.viewport(ground);
        let at = now.to_output(point);
        let away = [0, 1].map(|axis| at[axis] - now.size[axis] / 2.0);
        if (0..2).any(|axis| away[axis].abs() > 0.4 * now.size[axis]) {
            self.pan(ground, away);
        }
    }
}
