//! The slider through the rounds, with a tick wherever borders changed. It also keeps time while they are played.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, mouse, renderer};
use iced::{Color, Element, Event, Fill, Length, Rectangle, Renderer, Size, Theme, border, window};

use super::{Message, Own, own};
use crate::gui::theme::colours;
use crate::world::Round;

pub const SLIDER: &str = "round slider";
const HEIGHT: f32 = 34.0;
/// The radius of the handle, which stays within the widget.
const HANDLE: f32 = 8.0;
/// A whole history plays in about this long, within the bounds for one round.
const WHOLE_PLAY: Duration = Duration::from_secs(24);
const ONE_ROUND: [Duration; 2] = [Duration::from_millis(70), Duration::from_millis(900)];

pub struct Tick {
    pub round: Round,
    /// Nothing that everybody knows of changed hands.
    pub is_secret: bool,
}

pub struct Slider<'a> {
    pub rounds: RangeInclusive<Round>,
    pub round: Round,
    pub ticks: &'a [Tick],
    pub is_playing: bool,
}

#[derive(Default)]
struct State {
    is_dragged: bool,
    next_round_at: Option<Instant>,
}

impl Slider<'_> {
    fn steps(&self) -> i32 {
        self.rounds.end().0 - self.rounds.start().0
    }

    fn x_of(&self, round: Round, bounds: Rectangle) -> f32 {
        let to_go = (self.rounds.end().0 - round.0) as f32 / self.steps().max(1) as f32;
        (bounds.x + HANDLE + (1.0 - to_go) * (bounds.width - 2.0 * HANDLE)).round()
    }

    fn round_at(&self, x: f32, bounds: Rectangle) -> Round {
        let share = ((x - bounds.x - HANDLE) / (bounds.width - 2.0 * HANDLE)).clamp(0.0, 1.0);
        *self.rounds.start() + (share * self.steps() as f32).round() as i32
    }

    fn keep_time(&self, state: &mut State, now: Instant, shell: &mut Shell<'_, Message>) {
        if !self.is_playing {
            state.next_round_at = None;
            return;
        }
        let period = (WHOLE_PLAY / self.steps().max(1) as u32).clamp(ONE_ROUND[0], ONE_ROUND[1]);
        if state.next_round_at.take_if(|due| *due <= now).is_some() {
            shell.publish(own(Own::PlayOn));
        }
        shell.request_redraw_at(*state.next_round_at.get_or_insert(now + period));
    }
}

impl Widget<Message, Theme, Renderer> for Slider<'_> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn size(&self) -> Size<Length> {
        Size::new(Fill, HEIGHT.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, HEIGHT)
    }

    fn operate(&mut self, _: &mut Tree, layout: Layout<'_>, _: &Renderer, operation: &mut dyn Operation) {
        operation.container(Some(&SLIDER.into()), layout.bounds());
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let state = tree.state.downcast_mut::<State>();
        let bounds = layout.bounds();
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) if cursor.is_over(bounds) => {
                state.is_dragged = true;
            }
            Event::Mouse(mouse::Event::CursorMoved { .. }) if state.is_dragged => {}
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left)) if state.is_dragged => {
                state.is_dragged = false;
                return shell.publish(own(Own::Stop));
            }
            Event::Window(window::Event::RedrawRequested(now)) => return self.keep_time(state, *now, shell),
            _ => return,
        }
        let reached = cursor.land().position().map(|at| self.round_at(at.x, bounds));
        if let Some(round) = reached.filter(|round| *round != self.round || self.is_playing) {
            self.round = round;
            shell.publish(own(Own::Slide(round)));
        }
        shell.capture_event();
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let c = colours(theme);
        let bounds = layout.bounds();
        let middle = bounds.center_y().round();
        let handle = self.x_of(self.round, bounds);
        let mut fill = |[x, y, width, height]: [f32; 4], radius: f32, colour: Color| {
            let bounds = Rectangle { x, y, width, height };
            renderer
                .fill_quad(renderer::Quad { bounds, border: border::rounded(radius), ..Default::default() }, colour);
        };
        let start = bounds.x + HANDLE;
        fill([start, middle - 2.0, bounds.width - 2.0 * HANDLE, 4.0], 2.0, c.edge);
        fill([start, middle - 2.0, (handle - start).max(1.0), 4.0], 2.0, c.accent);
        let mut last = f32::MIN;
        for tick in self.ticks {
            let x = self.x_of(tick.round, bounds);
            if x - last >= 3.0 {
                fill([x - 1.0, middle - 15.0, 2.0, 6.0], 0.0, if tick.is_secret { c.secret } else { c.muted });
                last = x;
            }
        }
        fill([handle - HANDLE, middle - HANDLE, 2.0 * HANDLE, 2.0 * HANDLE], HANDLE, c.accent);
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        match tree.state.downcast_ref::<State>().is_dragged {
            true => mouse::Interaction::Grabbing,
            false if cursor.is_over(layout.bounds()) => mouse::Interaction::Pointer,
            false => mouse::Interaction::None,
        }
    }
}

impl<'a> From<Slider<'a>> for Element<'a, Message> {
    fn from(slider: Slider<'a>) -> Self {
        Element::new(slider)
    }
}
