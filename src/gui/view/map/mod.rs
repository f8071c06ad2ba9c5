//! A map of any size: still and framed on some provinces, or free to be panned, zoomed and painted on.
//!
//! ```ignore
//! view::map(&shown).around(&regions).overlay(overlay).on_click(|at| Some(Message::Clicked(at))).size(Fill, 200)
//! ```
//!
//! Panning, zooming, hovering and a stroke in the making send no message, so nothing but the map is painted again.

mod brush;
mod camera;
mod layer;
mod marks;
mod painting;
mod pointer;
mod widget;

use iced::{Element, Fill, Length};

pub use brush::{Brush, Stroke, Tip};
pub use camera::{Camera, Framing};
pub use layer::{Layer, Ranked};

use crate::atlas::Overlay;
use crate::edition::map::MapView;
use crate::geography::{Point, Region};

/// The whole map, still, in all the room that there is. Inside a scroll area it needs a height.
pub fn map<'a, M>(view: &'a MapView) -> MapWidget<'a, M> {
    MapWidget {
        view,
        overlay: Overlay::default(),
        control: Control::Still(Framing::Whole),
        pin: None,
        brush: None,
        on_click: None,
        on_right_click: None,
        on_hover: None,
        width: Fill,
        height: Fill,
    }
}

type AtPoint<'a, T> = Box<dyn Fn(Point) -> Option<T> + 'a>;
type OnStroke<'a, M> = Box<dyn Fn(Stroke) -> M + 'a>;

pub struct MapWidget<'a, M> {
    view: &'a MapView,
    overlay: Overlay,
    control: Control<'a>,
    pin: Option<Point>,
    brush: Option<(Brush, OnStroke<'a, M>)>,
    on_click: Option<AtPoint<'a, M>>,
    on_right_click: Option<AtPoint<'a, M>>,
    on_hover: Option<AtPoint<'a, String>>,
    width: Length,
    height: Length,
}

/// What decides which part is shown.
enum Control<'a> {
    Still(Framing),
    Free(&'a Camera),
}

impl<'a, M> MapWidget<'a, M> {
    pub fn overlay(self, overlay: Overlay) -> Self {
        Self { overlay, ..self }
    }

    /// Shows some provinces with the country around them. With none, the whole map.
    pub fn around(self, regions: &[Region]) -> Self {
        self.framed(Framing::Around(regions.into()))
    }

    pub fn framed(self, framing: Framing) -> Self {
        Self { control: Control::Still(framing), ..self }
    }

    /// Lets a drag pan it and the wheel zoom it. The screen keeps the camera, and may move it too.
    pub fn camera(self, camera: &'a Camera) -> Self {
        Self { control: Control::Free(camera), ..self }
    }

    /// Rings a point.
    pub fn pin(self, pin: Option<Point>) -> Self {
        Self { pin, ..self }
    }

    pub fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        Self { width: width.into(), height: height.into(), ..self }
    }

    /// What a click at a point of the map means. On a still map, the pointer becomes a hand where there is something.
    pub fn on_click(self, on_click: impl Fn(Point) -> Option<M> + 'a) -> Self {
        Self { on_click: Some(Box::new(on_click)), ..self }
    }

    pub fn on_right_click(self, on_click: impl Fn(Point) -> Option<M> + 'a) -> Self {
        Self { on_right_click: Some(Box::new(on_click)), ..self }
    }

    /// A line about the point under the pointer, which is shown in a corner.
    pub fn on_hover(self, describe: impl Fn(Point) -> Option<String> + 'a) -> Self {
        Self { on_hover: Some(Box::new(describe)), ..self }
    }

    /// The left button paints, and the others pan. A stroke is sent as the button comes up, unless Escape drops it.
    pub fn brush(self, brush: Brush, on_stroke: impl Fn(Stroke) -> M + 'a) -> Self {
        Self { brush: Some((brush, Box::new(on_stroke))), ..self }
    }
}

impl<'a, M: 'a> From<MapWidget<'a, M>> for Element<'a, M> {
    fn from(map: MapWidget<'a, M>) -> Self {
        Element::new(map)
    }
}
