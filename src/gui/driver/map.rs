//! Driving a map, by points of the map itself, and looking at what has no text.

use std::time::{Duration, Instant};

use iced::advanced::renderer::{self, Headless};
use iced::advanced::widget::operation::{Outcome, black_box};
use iced::advanced::widget::{Id, Operation};
use iced::{Event, Rectangle, Size, Vector, mouse, window};
use iced_selector::{Candidate, Selector};

use super::Driver;
use crate::atlas::Viewport;
use crate::geography::Point;
use crate::gui::screen::map::SLIDER;
use crate::gui::theme;

impl Driver {
    /// Where the first map in the window lies, and what it shows.
    pub fn map(&mut self) -> Option<(Rectangle, Viewport)> {
        fn map(candidate: Candidate<'_>) -> Option<(Rectangle, Viewport)> {
            let Candidate::Custom { state, bounds, visible_bounds, .. } = candidate else { return None };
            Some((visible_bounds.unwrap_or(bounds), *state.downcast_ref()?))
        }
        let mut finder = map.find();
        self.with_interface(|interface, renderer, _| interface.operate(renderer, &mut black_box(&mut finder)));
        if let Outcome::Some(found) = finder.finish() { found } else { None }
    }

    #[track_caller]
    pub fn point_at(&mut self, point: Point) -> &mut Self {
        let (bounds, viewport) = self.map().expect("a map is shown");
        self.move_to(bounds.position() + Vector::from(viewport.to_output(point)))
    }

    #[track_caller]
    pub fn click_map(&mut self, point: Point) -> &mut Self {
        self.drag_map(mouse::Button::Left, &[point])
    }

    #[track_caller]
    pub fn drag_map(&mut self, button: mouse::Button, points: &[Point]) -> &mut Self {
        self.point_at(points[0]).mouse(mouse::Event::ButtonPressed(button));
        points[1..].iter().for_each(|point| _ = self.point_at(*point));
        self.mouse(mouse::Event::ButtonReleased(button))
    }

    /// The point at a share of the way along the slider of rounds.
    #[track_caller]
    pub fn along_slider(&mut self, share: f32) -> iced::Point {
        let mut finder = Id::from(SLIDER).find();
        self.with_interface(|interface, renderer, _| interface.operate(renderer, &mut black_box(&mut finder)));
        let Outcome::Some(Some(slider)) = finder.finish() else { panic!("no slider is shown") };
        slider.bounds().position() + Vector::new(slider.bounds().width * share, slider.bounds().height / 2.0)
    }

    pub fn move_to(&mut self, position: iced::Point) -> &mut Self {
        self.cursor = mouse::Cursor::Available(position);
        self.mouse(mouse::Event::CursorMoved { position })
    }

    pub fn mouse(&mut self, event: mouse::Event) -> &mut Self {
        self.event(Event::Mouse(event));
        self
    }

    /// A frame, as it would come some time from now.
    pub fn frame_after(&mut self, wait: Duration) -> &mut Self {
        self.event(Event::Window(window::Event::RedrawRequested(Instant::now() + wait)));
        self
    }

    /// The window's red, green, blue and alpha, row by row.
    pub fn pixels(&mut self) -> Vec<u8> {
        self.draw(&[]);
        let size = Size::new(self.size.width as u32, self.size.height as u32);
        let scale = self.app.scale(self.window);
        self.renderer.screenshot(size, scale, theme::colours(&self.app.theme()).page)
    }

    /// Hands the renderer a frame that follows some events, whose messages are dropped.
    pub(super) fn draw(&mut self, events: &[Event]) {
        let look = self.app.theme();
        let cursor = self.cursor;
        let events = [events, &[Event::Window(window::Event::RedrawRequested(Instant::now()))]].concat();
        self.with_interface(|interface, renderer, clipboard| {
            let _ = interface.update(&events, cursor, renderer, clipboard, &mut Vec::new());
            interface.draw(renderer, &look, &renderer::Style { text_color: theme::colours(&look).ink }, cursor);
        });
    }
}
