//! What the pointer does on a map: clicks, drags, strokes and the wheel.

use iced::advanced::Shell;
use iced::keyboard::{self, Key, key::Named};
use iced::mouse::{self, Button, ScrollDelta};
use iced::{Event, Rectangle, window};

use super::{Control, MapWidget, Stroke};
use crate::geography::{Point, distance};

/// A press that strays no further is a click.
const SLIP: f32 = 4.0;
/// For one notch of the wheel.
const ZOOM_STEP: f32 = 1.25;
/// Of a touchpad, in one notch.
const PIXELS_PER_NOTCH: f32 = 50.0;

/// Points are in the widget, from its top left.
#[derive(Default)]
pub enum Gesture {
    #[default]
    None,
    /// A click, unless it moves.
    Pressed(Button, Point),
    Panning(Button, Point),
    Painting(Stroke),
}

#[derive(Default)]
pub struct Pointer {
    pub gesture: Gesture,
    /// What is under it.
    pub words: Option<String>,
}

impl<M> MapWidget<'_, M> {
    pub(super) fn follow(
        &self,
        pointer: &mut Pointer,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
        shell: &mut Shell<'_, M>,
    ) {
        let inside = cursor.position_in(bounds).map(|at| [at.x, at.y]);
        let anywhere = cursor.land().position().map(|at| [at.x - bounds.x, at.y - bounds.y]);
        let was_idle = matches!(pointer.gesture, Gesture::None);
        match (event, inside, anywhere) {
            (Event::Mouse(mouse::Event::ButtonPressed(button)), Some(at), _) if was_idle && self.takes_presses() => {
                pointer.gesture = self.press(*button, at, bounds);
                shell.capture_event();
            }
            (Event::Mouse(mouse::Event::CursorMoved { .. }), _, Some(at)) => {
                self.drag(&mut pointer.gesture, at, bounds)
            }
            (Event::Mouse(mouse::Event::ButtonReleased(button)), ..) if pointer.gesture.button() == Some(*button) => {
                let ended = self.release(std::mem::take(&mut pointer.gesture), bounds);
                ended.into_iter().for_each(|message| shell.publish(message));
            }
            (Event::Mouse(mouse::Event::WheelScrolled { delta }), Some(at), _) => {
                let Control::Free(camera) = self.control else { return };
                let notches = match *delta {
                    ScrollDelta::Lines { y, .. } => y,
                    ScrollDelta::Pixels { y, .. } => y / PIXELS_PER_NOTCH,
                };
                camera.zoom(&self.view.ground, ZOOM_STEP.powf(notches.clamp(-4.0, 4.0)), Some(at));
                shell.capture_event();
            }
            (Event::Keyboard(keyboard::Event::KeyPressed { key: Key::Named(Named::Escape), .. }), ..) if !was_idle => {
                pointer.gesture = Gesture::None;
                shell.capture_event();
            }
            // The button may come up where this window does not hear of it.
            (Event::Window(window::Event::Unfocused), ..) => pointer.gesture = Gesture::None,
            (Event::Mouse(mouse::Event::CursorLeft) | Event::Window(window::Event::RedrawRequested(_)), ..) => {}
            _ => return,
        }
        let described = self.on_hover.as_ref().zip(inside).filter(|_| !matches!(pointer.gesture, Gesture::Panning(..)));
        let words = described.and_then(|(describe, at)| describe(self.viewport(bounds).to_map(at)));
        let has_ring = self.brush.as_ref().is_some_and(|(brush, _)| brush.tip.radius().is_some());
        let has_changed = words != pointer.words || has_ring || !was_idle || shell.is_event_captured();
        pointer.words = words;
        if has_changed && !matches!(event, Event::Window(window::Event::RedrawRequested(_))) {
            shell.request_redraw();
        }
    }

    fn takes_presses(&self) -> bool {
        matches!(self.control, Control::Free(_)) || self.on_click.is_some()
    }

    fn press(&self, button: Button, at: Point, bounds: Rectangle) -> Gesture {
        let Some((brush, _)) = self.brush.as_ref().filter(|_| button == Button::Left) else {
            return Gesture::Pressed(button, at);
        };
        let mut stroke = Stroke::default();
        let viewport = self.viewport(bounds);
        stroke.extend(&self.view.ground, brush.tip, viewport.to_map(at), viewport.scale);
        Gesture::Painting(stroke)
    }

    fn drag(&self, gesture: &mut Gesture, to: Point, bounds: Rectangle) {
        match (&mut *gesture, &self.control, &self.brush) {
            (Gesture::Pressed(_, from), ..) if distance(*from, to) <= SLIP => {}
            (Gesture::Pressed(button, from) | Gesture::Panning(button, from), Control::Free(camera), _) => {
                camera.pan(&self.view.ground, [from[0] - to[0], from[1] - to[1]]);
                *gesture = Gesture::Panning(*button, to);
            }
            (Gesture::Painting(stroke), _, Some((brush, _))) => {
                // What is out of view is not painted.
                let viewport = self.viewport(bounds);
                let to = viewport.to_map([to[0].clamp(0.0, bounds.width), to[1].clamp(0.0, bounds.height)]);
                if stroke.points.last().is_none_or(|last| distance(*last, to) * viewport.scale > SLIP) {
                    stroke.extend(&self.view.ground, brush.tip, to, viewport.scale);
                }
            }
            _ => {}
        }
    }

    fn release(&self, gesture: Gesture, bounds: Rectangle) -> Option<M> {
        let viewport = self.viewport(bounds);
        match gesture {
            Gesture::Pressed(Button::Left, at) => self.on_click.as_ref()?(viewport.to_map(at)),
            Gesture::Pressed(Button::Right, at) => self.on_right_click.as_ref()?(viewport.to_map(at)),
            Gesture::Painting(mut stroke) => {
                let (brush, on_stroke) = self.brush.as_ref()?;
                stroke.finish(&self.view.ground, brush.tip, viewport.scale);
                Some(on_stroke(stroke))
            }
            Gesture::Pressed(..) | Gesture::Panning(..) | Gesture::None => None,
        }
    }
}

impl Gesture {
    fn button(&self) -> Option<Button> {
        match self {
            Self::None => None,
            Self::Pressed(button, _) | Self::Panning(button, _) => Some(*button),
            Self::Painting(_) => Some(Button::Left),
        }
    }
}
