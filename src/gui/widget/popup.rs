//! A small panel that opens under a chip, for a choice with several parts.

use iced::advanced::widget::operation::{Focusable, TextInput};
use iced::advanced::widget::{Id, Operation, Tree};
use iced::advanced::{Clipboard, Layout, Shell, layout, mouse, overlay, renderer};
use iced::widget::container;
use iced::{Element, Event, Point, Rectangle, Renderer, Size, Theme, Vector};

use super::keyboard::pressed;
use super::wrap::{Behaviour, Inner, Overlay, wrap};
use crate::gui::theme::{colours, outline};

/// A click on `face` (a chip, not a button) opens `content`, until Escape, Enter or a click elsewhere.
/// Its first text field takes the focus, and no letter typed meanwhile is a shortcut.
pub fn popover<'a, M: 'a>(face: impl Into<Element<'a, M>>, content: impl Into<Element<'a, M>>) -> Element<'a, M> {
    let content = container(content).padding(12).max_width(380).style(|theme| {
        let c = colours(theme);
        container::background(c.panel).color(c.ink).border(outline(c.muted))
    });
    wrap(face, Popover(content.into()))
}

pub(super) fn is_click(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)))
}

/// Under the anchor where there is room, else over it, and always inside the window.
pub(super) fn beside(anchor: Rectangle, size: Size, window: Size) -> Point {
    let below = anchor.y + anchor.height + 4.0;
    let y = if below + size.height <= window.height { below } else { anchor.y - 4.0 - size.height };
    Point::new(anchor.x.min(window.width - size.width - 4.0).max(0.0).round(), y.max(0.0).round())
}

struct Popover<'a, M>(Element<'a, M>);

#[derive(Default)]
struct Opened {
    /// The content's state, while it is open.
    tree: Option<Tree>,
    /// Its field has yet to be given the focus.
    fresh: bool,
}

/// A text field announces itself just before it offers to take the focus.
#[derive(Default)]
struct FocusFirstField {
    fields: usize,
    done: bool,
}

impl Operation for FocusFirstField {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _: Option<&Id>, _: Rectangle, _: &mut dyn TextInput) {
        self.fields += 1;
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        if self.fields > 0 && !std::mem::replace(&mut self.done, true) {
            state.focus();
        }
    }
}

impl<M> Behaviour<M> for Popover<'_, M> {
    type State = Opened;

    fn rebuilt(&self, state: &mut Opened) {
        if let Some(tree) = &mut state.tree {
            tree.diff(&self.0);
        }
    }

    fn is_clickable(&self) -> bool {
        true
    }

    fn update(&mut self, state: &mut Opened, event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let on_face = is_click(event) && inner.cursor.is_over(inner.bounds);
        let escaped = state.tree.is_some() && pressed(event).as_deref() == Some("Escape");
        if on_face || escaped {
            *state = Opened { tree: state.tree.is_none().then(|| Tree::new(&self.0)), fresh: true };
            shell.capture_event();
            shell.invalidate_layout();
            shell.request_redraw();
        } else {
            (inner.forward)(shell);
        }
    }

    fn overlay<'a>(&'a mut self, state: &'a mut Opened, anchor: Rectangle) -> Option<Overlay<'a, M>> {
        state.tree.is_some().then(|| Overlay::new(Box::new(Panel { content: &mut self.0, opened: state, anchor })))
    }
}

struct Panel<'a, 'b, M> {
    content: &'a mut Element<'b, M>,
    opened: &'a mut Opened,
    anchor: Rectangle,
}

impl<M> overlay::Overlay<M, Theme, Renderer> for Panel<'_, '_, M> {
    fn layout(&mut self, renderer: &Renderer, window: Size) -> layout::Node {
        let Some(tree) = &mut self.opened.tree else { return layout::Node::default() };
        let node = self.content.as_widget_mut().layout(tree, renderer, &layout::Limits::new(Size::ZERO, window));
        if std::mem::take(&mut self.opened.fresh) {
            self.content.as_widget_mut().operate(tree, Layout::new(&node), renderer, &mut FocusFirstField::default());
        }
        let corner = beside(self.anchor, node.size(), window);
        node.move_to(corner)
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        at: Layout<'_>,
        cursor: mouse::Cursor,
    ) {
        if let Some(tree) = &self.opened.tree {
            self.content.as_widget().draw(tree, renderer, theme, style, at, cursor, &at.bounds());
        }
    }

    fn operate(&mut self, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation) {
        if let Some(tree) = &mut self.opened.tree {
            self.content.as_widget_mut().operate(tree, layout, renderer, operation);
        }
    }

    fn update(
        &mut self,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
    ) {
        let Some(tree) = &mut self.opened.tree else { return };
        let bounds = layout.bounds();
        self.content.as_widget_mut().update(tree, event, layout, cursor, renderer, clipboard, shell, &bounds);
        let elsewhere = is_click(event) && !cursor.is_over(bounds) && !cursor.is_over(self.anchor);
        let key = pressed(event);
        let taken = shell.is_event_captured();
        let done = matches!(key.as_deref(), Some("Escape" | "Enter"));
        // It would be drawn on top of the dialog that these keys open.
        let covered = matches!(key.as_deref(), Some("?" | "F1" | "Ctrl+K"));
        if done || (elsewhere || covered) && !taken {
            self.opened.tree = None;
            shell.request_redraw();
        }
        let letter = !covered && key.is_some_and(|key| key.chars().count() == 1);
        if done || letter || (is_click(event) && cursor.is_over(bounds)) {
            shell.capture_event();
        }
    }

    fn mouse_interaction(&self, layout: Layout<'_>, cursor: mouse::Cursor, renderer: &Renderer) -> mouse::Interaction {
        match &self.opened.tree {
            Some(tree) if cursor.is_over(layout.bounds()) => {
                let inside =
                    self.content.as_widget().mouse_interaction(tree, layout, cursor, &layout.bounds(), renderer);
                inside.max(mouse::Interaction::Idle)
            }
            _ => mouse::Interaction::None,
        }
    }

    fn overlay<'c>(&'c mut self, layout: Layout<'c>, renderer: &Renderer) -> Option<Overlay<'c, M>> {
        self.content.as_widget_mut().overlay(
            self.opened.tree.as_mut()?,
            layout,
            renderer,
            &layout.bounds(),
            Vector::ZERO,
        )
    }
}
