//! The map as iced sees it: laid out, drawn pixel for pixel, and told of events.

use std::cell::RefCell;

use iced::advanced::image::{FilterMethod, Image, Renderer as _};
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, mouse, renderer};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector};

use super::painting::Painting;
use super::pointer::{Gesture, Pointer};
use super::{Control, MapWidget, marks};
use crate::atlas::Viewport;
use crate::gui::theme::colours;
use crate::gui::widget::density;

/// At full strength, paper glares in the dark theme.
const OPACITY_IN_THE_DARK: f32 = 0.85;

#[derive(Default)]
struct State {
    pointer: Pointer,
    /// Unless a camera keeps it.
    painting: RefCell<Painting>,
}

impl<M> MapWidget<'_, M> {
    pub(super) fn viewport(&self, bounds: Rectangle) -> Viewport {
        match &self.control {
            Control::Still(framing) => framing.viewport(&self.view.ground, bounds.size().into()),
            Control::Free(camera) => camera.viewport(&self.view.ground),
        }
    }

    fn draw_picture(&self, state: &State, renderer: &mut Renderer, theme: &Theme, bounds: Rectangle) {
        let mut painting = match self.control {
            Control::Still(_) => state.painting.borrow_mut(),
            Control::Free(camera) => camera.painting.borrow_mut(),
        };
        let density = density();
        let Some(painted) = painting.of(self.view, &self.overlay, self.viewport(bounds), density) else { return };
        // The renderer rounds a picture's place down to a whole pixel, so a little is added against rounding errors.
        let corner = [bounds.x, bounds.y].map(|at| ((at * density).round() + 0.25) / density);
        let place = Rectangle::new(corner.into(), painted.size.map(|pixels| pixels as f32 / density).into());
        let opacity = if theme.extended_palette().is_dark { OPACITY_IN_THE_DARK } else { 1.0 };
        let image = Image::new(painted.image.clone()).filter_method(FilterMethod::Nearest).opacity(opacity);
        renderer.draw_image(image, place, place);
    }

    fn draw_marks(&self, pointer: &Pointer, renderer: &mut Renderer, bounds: Rectangle, cursor: Option<Point>) {
        let viewport = self.viewport(bounds);
        if let Some([x, y]) = self.pin.map(|pin| viewport.to_output(pin)) {
            marks::ring(renderer, bounds.position() + Vector::new(x, y), 11.0, marks::RED, 2.5);
        }
        let Some((brush, _)) = self.brush else { return };
        if let Some((radius, at)) = brush.tip.radius().zip(cursor) {
            marks::ring(renderer, at, radius, marks::INK, 1.0);
        }
        if let Gesture::Painting(stroke) = &pointer.gesture {
            marks::stroke(renderer, bounds, viewport, &self.view.ground.terrain.mesh, brush, stroke);
        }
    }
}

impl<M> Widget<M, Theme, Renderer> for MapWidget<'_, M> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn size(&self) -> Size<Length> {
        Size::new(self.width, self.height)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let node = layout::atomic(limits, self.width, self.height);
        if let Control::Free(camera) = self.control {
            camera.resize(&self.view.ground, node.size().max(Size::UNIT).into());
        }
        node
    }

    fn operate(&mut self, tree: &mut Tree, layout: Layout<'_>, _: &Renderer, operation: &mut dyn Operation) {
        operation.custom(None, layout.bounds(), &mut self.viewport(layout.bounds()));
        if let Some(words) = &tree.state.downcast_ref::<State>().pointer.words {
            operation.text(None, layout.bounds(), words);
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        _: &Rectangle,
    ) {
        self.follow(&mut tree.state.downcast_mut::<State>().pointer, event, layout.bounds(), cursor, shell);
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        visible: &Rectangle,
    ) {
        let state = tree.state.downcast_ref::<State>();
        let bounds = layout.bounds();
        let Some(visible) = bounds.intersection(visible) else { return };
        self.draw_picture(state, renderer, theme, bounds);
        // Within one layer, pictures are painted over shapes.
        let cursor = cursor.position_over(bounds);
        renderer.with_layer(visible, |renderer| self.draw_marks(&state.pointer, renderer, bounds, cursor));
        renderer.with_layer(visible, |renderer| {
            if let Some((words, at)) = state.pointer.words.as_ref().zip(cursor) {
                marks::caption(renderer, colours(theme), bounds, at, words);
            }
        });
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        let Some(at) = cursor.position_in(layout.bounds()) else { return mouse::Interaction::None };
        let point = self.viewport(layout.bounds()).to_map([at.x, at.y]);
        let is_link = || self.on_click.as_ref().is_some_and(|on_click| on_click(point).is_some());
        match (&tree.state.downcast_ref::<State>().pointer.gesture, &self.control) {
            (Gesture::Panning(..), _) => mouse::Interaction::Grabbing,
            _ if self.brush.is_some() => mouse::Interaction::Crosshair,
            (_, Control::Still(_)) if is_link() => mouse::Interaction::Pointer,
            _ => mouse::Interaction::None,
        }
    }
}
