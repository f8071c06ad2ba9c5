//! Listening around a widget: for keys, for typing, and for the user turning away from the window.

use iced::advanced::Shell;
use iced::{Element, Event, keyboard, mouse, window};

use super::keyboard::{is_shortcut, pressed};
use super::wrap::{Behaviour, Inner, wrap};

/// Hears the keys that nothing inside `content` took.
pub fn keys<'a, M: 'a>(content: impl Into<Element<'a, M>>, on_key: impl Fn(&str) -> Option<M> + 'a) -> Element<'a, M> {
    wrap(content, Keys { on_key: Box::new(on_key), first: false })
}

/// Hears keys before anything inside `content` does, even a field that has the focus.
pub fn keys_first<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    on_key: impl Fn(&str) -> Option<M> + 'a,
) -> Element<'a, M> {
    wrap(content, Keys { on_key: Box::new(on_key), first: true })
}

type OnKey<'a, M> = Box<dyn Fn(&str) -> Option<M> + 'a>;

struct Keys<'a, M> {
    on_key: OnKey<'a, M>,
    first: bool,
}

impl<M> Behaviour<M> for Keys<'_, M> {
    type State = ();

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let message = pressed(event).and_then(|key| (self.on_key)(&key));
        if !self.first || message.is_none() {
            (inner.forward)(shell);
        }
        if let Some(message) = message.filter(|_| !shell.is_event_captured()) {
            shell.publish(message);
            shell.capture_event();
        }
    }
}

/// Passes the messages that come of typing in `content` through `mark`, to tell them from clicks and commands.
pub fn typing<'a, M: 'a>(content: impl Into<Element<'a, M>>, mark: fn(M) -> M) -> Element<'a, M> {
    wrap(content, Typing(mark))
}

struct Typing<M>(fn(M) -> M);

impl<M> Behaviour<M> for Typing<M> {
    type State = ();

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let typed = matches!(event, Event::InputMethod(_))
            || pressed(event).is_some_and(|key| {
                !matches!(key.as_str(), "Enter" | "Escape" | "Tab" | "Shift+Tab") && !is_shortcut(&key)
            });
        if !typed {
            return (inner.forward)(shell);
        }
        let mut messages = Vec::new();
        let mut local = Shell::new(&mut messages);
        (inner.forward)(&mut local);
        shell.merge(local, self.0);
    }
}

/// Sends a message when the command key goes down, and when the pointer or the focus leaves the window. One of these
/// comes before each way to quit on a Mac, where winit then ends the program without a word to iced.
pub fn on_turning_away<'a, M: Clone + 'a>(content: impl Into<Element<'a, M>>, message: M) -> Element<'a, M> {
    wrap(content, TurningAway(message))
}

struct TurningAway<M>(M);

impl<M: Clone> Behaviour<M> for TurningAway<M> {
    type State = ();

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        (inner.forward)(shell);
        let is_command = matches!(event, Event::Keyboard(keyboard::Event::ModifiersChanged(held)) if held.logo());
        if is_command
            || matches!(event, Event::Mouse(mouse::Event::CursorLeft) | Event::Window(window::Event::Unfocused))
        {
            shell.publish(self.0.clone());
        }
    }
}
