//! Adds behaviour to another widget, so that iced's `Widget` trait is forwarded in one place only.

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, mouse, overlay, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector};

use super::pasting::Pasting;

pub type Overlay<'a, M> = overlay::Element<'a, M, Theme, Renderer>;

/// The wrapped widget, as an event finds it.
pub struct Inner<'a, M> {
    pub bounds: Rectangle,
    pub cursor: mouse::Cursor,
    pub forward: &'a mut dyn FnMut(&mut Shell<'_, M>),
    /// The wrapped widget's own state, before the event.
    pub focused: bool,
}

/// Where the wrapped widget is drawn, and in which theme.
pub struct Surface<'a> {
    pub theme: &'a Theme,
    pub bounds: Rectangle,
    pub viewport: Rectangle,
}

/// Each method does by default what the wrapped widget would do alone.
pub trait Behaviour<M> {
    type State: Default + 'static;

    /// The view was built anew.
    fn rebuilt(&self, _state: &mut Self::State) {}

    fn is_focused(_inner: &Tree) -> bool {
        false
    }

    fn update(&mut self, _state: &mut Self::State, _event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        (inner.forward)(shell);
    }

    /// Returns whether the operation goes on into the wrapped widget.
    fn operate(&mut self, _state: &mut Self::State, _bounds: Rectangle, _operation: &mut dyn Operation) -> bool {
        true
    }

    /// `inner` draws the wrapped widget.
    fn draw(&self, _state: &Self::State, renderer: &mut Renderer, _on: Surface<'_>, inner: impl FnOnce(&mut Renderer)) {
        inner(renderer);
    }

    /// Whether the whole widget is something to click.
    fn is_clickable(&self) -> bool {
        false
    }

    /// Stands in for the wrapped widget's overlay. `anchor` is in the window's coordinates.
    fn overlay<'a>(&'a mut self, _state: &'a mut Self::State, _anchor: Rectangle) -> Option<Overlay<'a, M>> {
        None
    }
}

pub fn wrap<'a, M: 'a>(content: impl Into<Element<'a, M>>, behaviour: impl Behaviour<M> + 'a) -> Element<'a, M> {
    Element::new(Wrap { content: content.into(), behaviour })
}

struct Wrap<'a, M, B> {
    content: Element<'a, M>,
    behaviour: B,
}

impl<M, B: Behaviour<M>> Widget<M, Theme, Renderer> for Wrap<'_, M, B> {
    fn tag(&self) -> tree::Tag {
        // As an array, a state of `()` differs from the tag of stateless widgets.
        tree::Tag::of::<[B::State; 1]>()
    }

    fn state(&self) -> tree::State {
        let mut state = B::State::default();
        self.behaviour.rebuilt(&mut state);
        tree::State::new(state)
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        self.behaviour.rebuilt(tree.state.downcast_mut());
        tree.diff_children(std::slice::from_ref(&self.content));
    }

    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn layout(&mut self, tree: &mut Tree, renderer: &Renderer, limits: &layout::Limits) -> layout::Node {
        self.content.as_widget_mut().layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(&mut self, tree: &mut Tree, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation) {
        if self.behaviour.operate(tree.state.downcast_mut(), layout.bounds(), operation) {
            self.content.as_widget_mut().operate(&mut tree.children[0], layout, renderer, operation);
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        viewport: &Rectangle,
    ) {
        let content = self.content.as_widget_mut();
        let child = &mut tree.children[0];
        let focused = B::is_focused(child);
        let forward = &mut |shell: &mut Shell<'_, M>| {
            content.update(child, event, layout, cursor, renderer, &mut Pasting(clipboard), shell, viewport);
        };
        let inner = Inner { bounds: layout.bounds(), cursor, forward, focused };
        self.behaviour.update(tree.state.downcast_mut(), event, inner, shell);
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let draw = |renderer: &mut Renderer| {
            self.content.as_widget().draw(&tree.children[0], renderer, theme, style, layout, cursor, viewport);
        };
        let surface = Surface { theme, bounds: layout.bounds(), viewport: *viewport };
        self.behaviour.draw(tree.state.downcast_ref(), renderer, surface, draw);
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        if self.behaviour.is_clickable() && cursor.is_over(layout.bounds()) {
            return mouse::Interaction::Pointer;
        }
        self.content.as_widget().mouse_interaction(&tree.children[0], layout, cursor, viewport, renderer)
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<Overlay<'b, M>> {
        match self.behaviour.overlay(tree.state.downcast_mut(), layout.bounds() + translation) {
            None => {
                self.content.as_widget_mut().overlay(&mut tree.children[0], layout, renderer, viewport, translation)
            }
            own => own,
        }
    }
}
