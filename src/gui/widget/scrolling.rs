//! Scroll areas, and scrolling something into view.

use iced::advanced::Renderer as _;
use iced::advanced::widget::operation::scrollable::{AbsoluteOffset, Scrollable as Scrolled};
use iced::advanced::widget::operation::{Focusable, Outcome};
use iced::advanced::widget::{Id, Operation, operate};
use iced::widget::scrollable::{self, Direction, Rail, Scrollbar, Scroller, Status};
use iced::widget::{Scrollable, container, responsive};
use iced::{Border, Element, Fill, Rectangle, Renderer, Size, Task, Theme, Vector, border};

use super::wrap::{Behaviour, Surface, wrap};
use crate::gui::theme::colours;

fn bar() -> Scrollbar {
    Scrollbar::new().width(6).scroller_width(6).spacing(6)
}

/// Scrolls up and down, and fills its room. Nothing inside may have a height of `Fill`.
pub fn scroll<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Scrollable<'a, M> {
    Scrollable::with_direction(wrap(content, OneRepaint(true)), Direction::Vertical(bar()))
        .width(Fill)
        .height(Fill)
        .style(style)
}

/// Scrolls both ways, for a wide table. Nothing inside may be `Fill` either way.
pub fn scroll_both<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Scrollable<'a, M> {
    scroll(container(content).padding(iced::padding::right(10).bottom(10)))
        .direction(Direction::Both { vertical: bar(), horizontal: bar() })
}

/// Gives `content` all the room there is, or else so much, and scrolls to the rest.
pub fn at_least<'a, M: 'a>(least: Size, content: impl Fn() -> Element<'a, M> + 'a) -> Element<'a, M> {
    // The same widgets at any size, or a field would lose the focus when a notice takes some room.
    let fitted = move |room: Size| {
        let size = room.max(least);
        let content = wrap(container(content()).width(size.width).height(size.height), OneRepaint(size != room));
        let direction = Direction::Both { vertical: over(), horizontal: over() };
        Scrollable::with_direction(content, direction).width(Fill).height(Fill).style(style).into()
    };
    responsive(fitted).into()
}

/// Lies in a page's margin, and takes no room.
fn over() -> Scrollbar {
    Scrollbar::new().width(8).scroller_width(8).margin(3)
}

fn style(theme: &Theme, status: Status) -> scrollable::Style {
    let c = colours(theme);
    let colour = if matches!(status, Status::Dragged { .. }) { c.muted } else { c.edge };
    let scroller = Scroller { background: colour.into(), border: border::rounded(3) };
    let rail = Rail { background: None, border: Border::default(), scroller };
    scrollable::Style { vertical_rail: rail, horizontal_rail: rail, gap: None, ..scrollable::default(theme, status) }
}

/// The renderer repaints each moved word on its own, with all that lies beneath it, unless their layer's bounds change.
/// So the bounds change with the offset, by far less than a pixel. What cannot scroll has no need of that.
struct OneRepaint(bool);

impl<M> Behaviour<M> for OneRepaint {
    type State = ();

    fn draw(&self, _: &(), renderer: &mut Renderer, on: Surface<'_>, inner: impl FnOnce(&mut Renderer)) {
        if !self.0 {
            return inner(renderer);
        }
        let viewport = on.viewport;
        let nudge = (1.0 + (viewport.x + viewport.y).rem_euclid(97.0)) / 2000.0;
        renderer.with_layer(Rectangle { height: (viewport.height - nudge).max(0.0), ..viewport }, inner);
    }
}

/// Scrolls just far enough to show the container with this id, or with `None` the field that has the focus.
pub fn reveal<M: Send + 'static>(target: Option<Id>) -> Task<M> {
    operate(Find { target, entering: None, within: Vec::new(), found: None })
}

struct Find {
    target: Option<Id>,
    entering: Option<Rectangle>,
    /// The scroll areas around the widget being visited.
    within: Vec<Rectangle>,
    found: Option<Show>,
}

impl Find {
    fn hit(&mut self, target: Rectangle) {
        self.found = self.within.last().map(|&area| Show { area, target: target.expand(8) });
    }
}

impl<M: 'static> Operation<M> for Find {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<M>)) {
        let depth = self.within.len();
        self.within.extend(self.entering.take());
        operate(self);
        self.within.truncate(depth);
    }

    fn scrollable(&mut self, _: Option<&Id>, bounds: Rectangle, _: Rectangle, _: Vector, _: &mut dyn Scrolled) {
        self.entering = Some(bounds);
    }

    fn container(&mut self, id: Option<&Id>, bounds: Rectangle) {
        if id.is_some() && id == self.target.as_ref() {
            self.hit(bounds);
        }
    }

    fn focusable(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn Focusable) {
        if self.target.is_none() && state.is_focused() {
            self.hit(bounds);
        }
    }

    fn finish(&self) -> Outcome<M> {
        self.found.map_or(Outcome::None, |show| Outcome::Chain(Box::new(show)))
    }
}

#[derive(Clone, Copy)]
struct Show {
    area: Rectangle,
    target: Rectangle,
}

impl<M> Operation<M> for Show {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<M>)) {
        operate(self);
    }

    fn scrollable(&mut self, _: Option<&Id>, bounds: Rectangle, _: Rectangle, now: Vector, state: &mut dyn Scrolled) {
        if bounds == self.area {
            let top = self.target.y - bounds.y;
            let y = now.y.max(top + self.target.height - bounds.height).min(top).max(0.0);
            state.scroll_to(AbsoluteOffset { x: None, y: Some(y) });
        }
    }
}
