//! A one-line text field with its own undo.

use std::rc::Rc;

use iced::advanced::Shell;
use iced::advanced::text::Renderer as TextRenderer;
use iced::advanced::widget::operation::{self, Focusable, Outcome};
use iced::advanced::widget::{Id, Operation, Tree, operate};
use iced::widget::text_input::{self, Status, Style, TextInput};
use iced::{Element, Event, Length, Pixels, Rectangle, Renderer, Task, Theme};

use super::history::History;
use super::keyboard::{is_shortcut, pressed};
use super::wrap::{Behaviour, Inner, wrap};
use crate::gui::theme::{self, colours, mix, outline};
use crate::world::text::with_plain_breaks;

/// A field over a plain `String`, as wide as there is room. Its undo lasts while nothing else changes the text.
pub fn input<'a, M: Clone + 'a>(placeholder: &str, value: &str, on_input: impl Fn(String) -> M + 'a) -> Input<'a, M> {
    let on_input: Rc<dyn Fn(String) -> M + 'a> = Rc::new(on_input);
    let typed = Rc::clone(&on_input);
    let field = TextInput::new(placeholder, &with_plain_breaks(value))
        .on_input(move |text| typed(text))
        .font(theme::SANS)
        .size(theme::BODY)
        .line_height(Pixels(20.0))
        .padding([7, 10])
        .style(|theme, status| style(theme, matches!(status, Status::Focused { .. })));
    Input { field, undoing: Undoing { placeholder: placeholder.into(), value: value.into(), on_input } }
}

pub(super) fn style(theme: &Theme, focused: bool) -> Style {
    let c = colours(theme);
    Style {
        background: c.field.into(),
        border: outline(if focused { c.accent_ink } else { c.edge }),
        icon: c.muted,
        placeholder: c.muted,
        value: c.ink,
        selection: mix(c.accent_ink, c.field, 0.72),
    }
}

/// Selects the text of the one-line field that has the focus, so that typing replaces it.
pub fn select_focused<M: Send + 'static>() -> Task<M> {
    operate(SelectFocused { seen: 0, focused: None, selecting: false })
}

/// Goes round twice, because a field shows its text before it says whether it has the focus.
struct SelectFocused {
    seen: usize,
    /// How many things that take the focus come before the one that has it.
    focused: Option<usize>,
    selecting: bool,
}

impl<M: 'static> Operation<M> for SelectFocused {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<M>)) {
        operate(self);
    }

    fn text_input(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn operation::TextInput) {
        if self.selecting && self.focused == Some(self.seen) {
            state.select_all();
        }
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        if state.is_focused() {
            self.focused = Some(self.seen);
        }
        self.seen += 1;
    }

    fn finish(&self) -> Outcome<M> {
        if self.selecting {
            Outcome::None
        } else {
            Outcome::Chain(Box::new(Self { seen: 0, selecting: true, ..*self }))
        }
    }
}

pub struct Input<'a, M> {
    field: TextInput<'a, M>,
    undoing: Undoing<'a, M>,
}

impl<M: Clone> Input<'_, M> {
    /// Sent on Enter. Without it, Enter goes on to the dialog or the screen.
    pub fn on_submit(self, message: M) -> Self {
        Self { field: self.field.on_submit(message), ..self }
    }

    /// The name by which `Action::focus` finds it.
    pub fn id(self, id: impl Into<Id>) -> Self {
        Self { field: self.field.id(id), ..self }
    }

    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { field: self.field.width(width), ..self }
    }

    /// For words of the story.
    pub fn serif(self) -> Self {
        Self { field: self.field.font(theme::SERIF).size(theme::PROSE), ..self }
    }

    /// As high as a chip.
    pub fn compact(self) -> Self {
        Self { field: self.field.padding([2, 8]), ..self }
    }
}

impl<'a, M: Clone + 'a> From<Input<'a, M>> for Element<'a, M> {
    fn from(input: Input<'a, M>) -> Self {
        wrap(input.field, input.undoing)
    }
}

struct Undoing<'a, M> {
    placeholder: String,
    value: String,
    on_input: Rc<dyn Fn(String) -> M + 'a>,
}

#[derive(Default)]
struct State {
    history: History<String>,
    value: String,
    /// Tells the user's next change of the value from the screen's.
    typed: bool,
}

impl<M> Behaviour<M> for Undoing<'_, M> {
    type State = State;

    fn rebuilt(&self, state: &mut State) {
        if state.value != self.value {
            let old = std::mem::replace(&mut state.value, self.value.clone());
            if state.typed {
                state.history.record(old.clone(), &old, &self.value);
            } else {
                state.history = History::default();
            }
        }
        state.typed = false;
    }

    fn is_focused(inner: &Tree) -> bool {
        inner.state.downcast_ref::<text_input::State<<Renderer as TextRenderer>::Paragraph>>().is_focused()
    }

    fn update(&mut self, state: &mut State, event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let key = pressed(event).filter(|_| inner.focused);
        if let Some(back) = key.as_deref().and_then(|key| state.history.direction(key)) {
            if let Some(text) = state.history.step(back, state.value.clone()) {
                state.value.clone_from(&text);
                shell.publish((self.on_input)(text));
            }
            shell.capture_event();
        } else if !key.as_deref().is_some_and(is_shortcut) {
            let editing = key.is_some_and(|key| key != "Enter") || matches!(event, Event::InputMethod(_));
            let mut messages = Vec::new();
            let mut local = Shell::new(&mut messages);
            (inner.forward)(&mut local);
            state.typed |= editing && !local.is_empty();
            shell.merge(local, |message| message);
        }
    }

    fn operate(&mut self, _: &mut State, bounds: Rectangle, operation: &mut dyn Operation) -> bool {
        operation.text(None, bounds, &self.placeholder);
        true
    }
}
