//! A double click on a panel's next step counts once. Its second half would press whatever has come under the pointer,
//! which is often the step after.

use std::cell::Cell;
use std::time::{Duration, Instant};

use iced::advanced::Shell;
use iced::{Element, Event, Padding, Point, mouse};

use super::wrap::{Behaviour, Inner, wrap};

const WITHIN: Duration = Duration::from_millis(350);
const NEAR: f32 = 6.0;

thread_local! {
    /// Set while the press on such a button is being handled.
    static IS_STEP: Cell<bool> = const { Cell::new(false) };
    static LAST_STEP: Cell<Option<Press>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct Press {
    when: Instant,
    at: Point,
}

impl Press {
    fn completes(self, first: Self) -> bool {
        self.when - first.when < WITHIN && self.at.distance(first.at) < NEAR
    }
}

fn is_press(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)))
}

/// Marks the caption of such a button, whose edge lies `padding` further out.
pub(super) fn step<'a, M: 'a>(caption: impl Into<Element<'a, M>>, padding: Padding) -> Element<'a, M> {
    wrap(caption, Step(padding))
}

struct Step(Padding);

impl<M> Behaviour<M> for Step {
    type State = ();

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, _: &mut Shell<'_, M>) {
        if is_press(event) && inner.cursor.is_over(inner.bounds.expand(self.0)) {
            IS_STEP.set(true);
        }
    }
}

/// Keeps the second halves from all that is in a window.
pub fn single_steps<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Element<'a, M> {
    wrap(content, SingleSteps)
}

struct SingleSteps;

impl<M> Behaviour<M> for SingleSteps {
    type State = ();

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let Some(at) = inner.cursor.position().filter(|_| is_press(event)) else { return (inner.forward)(shell) };
        let press = Press { when: Instant::now(), at };
        if !LAST_STEP.take().is_some_and(|first| press.completes(first)) {
            IS_STEP.set(false);
            (inner.forward)(shell);
            LAST_STEP.set(IS_STEP.get().then_some(press));
        }
    }
}

/// For the driver, whose clicks follow one another faster than a hand's.
#[cfg(any(test, feature = "bench"))]
pub fn forget_last_click() {
    LAST_STEP.take();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quick_click_in_the_same_place_is_the_half_of_a_double_one() {
        let first = Press { when: Instant::now(), at: Point::new(100.0, 40.0) };
        let second = |millis, x| Press { when: first.when + Duration::from_millis(millis), at: Point::new(x, 41.0) };
        assert!(second(180, 102.0).completes(first));
        assert!(!second(600, 102.0).completes(first));
        assert!(!second(180, 130.0).completes(first));
    }
}
