//! Parts that come on at a given moment. They ask for their own frames and send no message, so the GM's window is
//! never built or painted for them.

use std::time::{Duration, Instant};

use iced::advanced::widget::Operation;
use iced::advanced::{Renderer as _, Shell, renderer};
use iced::{Event, Point, Rectangle, Renderer, Size, Theme, Vector, border, window};

use super::look::Part;
use crate::gui::theme::colours;
use crate::gui::widget::wrap::{Behaviour, Inner, Surface, wrap};
use crate::gui::widget::zoomed;

const FRAME: Duration = Duration::from_millis(33);
const RISING: Duration = Duration::from_millis(220);
/// How far below its place a part starts.
const RISE: f32 = 18.0;
/// In seconds, of a die's turn from one face to the next.
const TURN: f32 = 0.13;

/// When something comes on. The default has been there all along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cue(Option<Instant>);

impl Cue {
    pub fn now() -> Self {
        Self(Some(Instant::now()))
    }

    pub fn after(self, milliseconds: usize) -> Self {
        Self(self.0.map(|at| at + Duration::from_millis(milliseconds as u64)))
    }

    /// Not there until the cue, and then slides up into its place.
    pub fn rise<'a>(self, content: impl Into<Part<'a>>) -> Part<'a> {
        self.moving(content.into(), Way::Rise)
    }

    /// A Fudge die, which tumbles until the cue.
    pub fn land<'a>(self, die: impl Into<Part<'a>>) -> Part<'a> {
        self.moving(die.into(), Way::Land)
    }

    /// There until the cue, and then gone.
    pub fn leave<'a>(self, content: impl Into<Part<'a>>) -> Option<Part<'a>> {
        self.0.map(|_| self.moving(content.into(), Way::Leave))
    }

    fn moving(self, content: Part<'_>, way: Way) -> Part<'_> {
        match self.0 {
            Some(at) => wrap(content, Moving { at, way }),
            None => content,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Rise,
    Land,
    Leave,
}

struct Moving {
    at: Instant,
    way: Way,
}

/// The time of the frame that is being drawn.
struct Clock(Instant);

impl Default for Clock {
    fn default() -> Self {
        Self(Instant::now())
    }
}

/// A die on its way, `left` seconds before it lands: it hops ever lower, and narrows as it turns to each next face.
fn tumble(renderer: &mut Renderer, theme: &Theme, place: Rectangle, left: f32) {
    let c = colours(theme);
    let turns = left / TURN;
    let width = place.width * (0.55 + 0.45 * (turns * std::f32::consts::PI).cos().abs());
    let hop = RISE * (left * 2.0).min(1.0) * (turns * 1.3).sin().abs();
    let centre = Point::new(place.center_x(), place.center_y() - hop);
    let mut bar = |width: f32, height: f32, corner: f32, colour: iced::Color| {
        let bounds = Rectangle::new(centre - Vector::new(width, height) * 0.5, Size::new(width, height));
        renderer.fill_quad(
            renderer::Quad { bounds, border: border::rounded(zoomed(corner)), ..Default::default() },
            colour,
        );
    };
    bar(width, place.height, place.height * 0.16, c.ink);
    let face = turns.round() as u32 % 3;
    if face > 0 {
        bar(width * 0.52, place.height * 0.12, 0.0, c.panel);
    }
    if face > 1 {
        bar(width * 0.12, place.height * 0.52, 0.0, c.panel);
    }
}

impl Behaviour<()> for Moving {
    type State = Clock;

    fn operate(&mut self, _: &mut Clock, _: Rectangle, _: &mut dyn Operation) -> bool {
        self.way != Way::Leave
    }

    fn update(&mut self, clock: &mut Clock, event: &Event, inner: Inner<'_, ()>, shell: &mut Shell<'_, ()>) {
        (inner.forward)(shell);
        let Event::Window(window::Event::RedrawRequested(now)) = *event else { return };
        clock.0 = now;
        match self.way {
            Way::Land if now < self.at => shell.request_redraw_at(now + FRAME),
            _ if now < self.at => shell.request_redraw_at(self.at),
            Way::Rise if now < self.at + RISING => shell.request_redraw_at(now + FRAME),
            _ => {}
        }
    }

    fn draw(&self, clock: &Clock, renderer: &mut Renderer, on: Surface<'_>, inner: impl FnOnce(&mut Renderer)) {
        let now = clock.0;
        let to_come = (self.at + RISING).saturating_duration_since(now).div_duration_f32(RISING).min(1.0);
        let still_to_land = self.at.saturating_duration_since(now).as_secs_f32();
        // The renderer repaints each changed word on its own, unless their layer's bounds change: then it paints those once.
        let change = if self.way == Way::Land { still_to_land.min(1.0) } else { to_come };
        let room = on.bounds.expand(RISE + 2.0 + change / 4.0);
        renderer.with_layer(room, |renderer| match (self.way, now < self.at) {
            (Way::Land, true) => tumble(renderer, on.theme, on.bounds, still_to_land),
            (Way::Rise, false) => renderer.with_translation(Vector::new(0.0, RISE * to_come * to_come), inner),
            (Way::Land, false) | (Way::Leave, true) => inner(renderer),
            (Way::Rise, true) | (Way::Leave, false) => {}
        });
    }
}
