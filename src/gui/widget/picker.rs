//! A pick list that can be searched by typing, reached with Tab, and worked without a mouse.

use iced::advanced::widget::operation::Focusable;
use iced::advanced::widget::{Id, Operation};
use iced::advanced::{Renderer as _, Shell, renderer};
use iced::widget::text::{IntoFragment, Wrapping};
use iced::widget::{container, row};
use iced::{Center, Color, Element, Event, Length, Rectangle, Renderer, Shrink, Theme};

use super::keyboard::pressed;
use super::menu::{Menu, Search};
use super::popup::is_click;
use super::wrap::{Behaviour, Inner, Overlay, Surface, wrap};
use super::{body, chip, muted};
use crate::gui::theme::{Tone, colours, outline};
use crate::words::Words;

/// Offers `options`, each a value and its label. Fit for three options or three thousand.
pub fn pick<'a, T: Clone + PartialEq + 'a, M: 'a>(
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
    chosen: Option<T>,
    on_pick: impl Fn(T) -> M + 'a,
) -> Pick<'a, M> {
    let (values, labels): (Vec<T>, Vec<String>) =
        options.into_iter().map(|(value, label)| (value, label.into())).unzip();
    let chosen = chosen.and_then(|chosen| values.iter().position(|value| *value == chosen));
    let on_pick = Box::new(move |index: usize| on_pick(values[index].clone()));
    let options = Options { labels, chosen, on_pick, id: None, typed: None, once: false, leaves_digits: false };
    Pick { options, placeholder: "Choose…".into(), width: Shrink, tone: None, face: None }
}

/// Offers every variant of an enum.
pub fn pick_word<'a, T: Words, M: 'a>(chosen: T, on_pick: impl Fn(T) -> M + 'a) -> Pick<'a, M> {
    pick(T::ALL.iter().map(|&word| (word, word.label())), Some(chosen), on_pick)
}

pub struct Pick<'a, M> {
    options: Options<'a, M>,
    placeholder: String,
    width: Length,
    tone: Option<Tone>,
    face: Option<Element<'a, M>>,
}

impl<'a, M> Pick<'a, M> {
    /// What it says while nothing is chosen.
    pub fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Looks like a chip instead of a field.
    pub fn chip(self, tone: Tone) -> Self {
        Self { tone: Some(tone), ..self }
    }

    /// Looks like a few muted words, with room around them for the focus ring.
    pub fn words(self, words: impl IntoFragment<'a>) -> Self
    where
        M: 'a,
    {
        self.face(container(muted(words)).padding([2, 5]))
    }

    /// Whatever is typed can be taken too, in a last row that starts with `label`.
    pub fn or_typed(mut self, label: &'a str, on_typed: impl Fn(String) -> M + 'a) -> Self {
        self.options.typed = Some((label, Box::new(on_typed)));
        self
    }

    /// Looks like anything that is not itself a button.
    pub fn face(self, face: impl Into<Element<'a, M>>) -> Self {
        Self { face: Some(face.into()), ..self }
    }

    /// The name by which `Action::focus` finds it. With the focus, typing opens and searches it.
    pub fn id(mut self, id: impl Into<Id>) -> Self {
        self.options.id = Some(id.into());
        self
    }

    /// For one that a shortcut leads to: it gives up the focus as its list closes, so that the next key is a shortcut too.
    pub fn once(mut self) -> Self {
        self.options.once = true;
        self
    }

    /// While its list is closed, a digit is the screen's shortcut, and starts no search.
    pub fn leaving_digits(mut self) -> Self {
        self.options.leaves_digits = true;
        self
    }
}

impl<'a, M: 'a> From<Pick<'a, M>> for Element<'a, M> {
    fn from(pick: Pick<'a, M>) -> Self {
        let label = pick.options.chosen.map(|index| pick.options.labels[index].clone());
        let face = match (pick.face, pick.tone) {
            (Some(face), _) => face,
            (None, Some(tone)) => chip(label.unwrap_or(pick.placeholder), tone).into(),
            (None, None) => {
                let words = label.map_or_else(|| muted(pick.placeholder), body).wrapping(Wrapping::None);
                let room = if pick.width == Shrink { Shrink } else { Length::Fill };
                let line = row![container(words).width(room).clip(true), muted("▾")].spacing(8).align_y(Center);
                let style =
                    |theme: &Theme| container::background(colours(theme).field).border(outline(colours(theme).edge));
                container(line).padding([7, 10]).width(pick.width).style(style).into()
            }
        };
        wrap(face, pick.options)
    }
}

type OnTyped<'a, M> = Box<dyn Fn(String) -> M + 'a>;

pub(super) struct Options<'a, M> {
    pub labels: Vec<String>,
    pub chosen: Option<usize>,
    pub on_pick: Box<dyn Fn(usize) -> M + 'a>,
    pub typed: Option<(&'a str, OnTyped<'a, M>)>,
    pub once: bool,
    leaves_digits: bool,
    id: Option<Id>,
}

#[derive(Default)]
pub(super) struct State {
    focused: bool,
    /// Present while the menu is open.
    search: Option<Search>,
}

impl Focusable for State {
    fn is_focused(&self) -> bool {
        self.focused
    }

    fn focus(&mut self) {
        self.focused = true;
    }

    fn unfocus(&mut self) {
        *self = Self::default();
    }
}

impl<M> Behaviour<M> for Options<'_, M> {
    type State = State;

    fn rebuilt(&self, state: &mut State) {
        if let Some(search) = &mut state.search {
            search.refresh(self);
        }
    }

    fn is_clickable(&self) -> bool {
        true
    }

    fn update(&mut self, state: &mut State, event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let query = match pressed(event).filter(|_| state.focused).as_deref() {
            Some("Space" | "Down") => String::new(),
            Some(typed) if self.leaves_digits && typed.parse::<u8>().is_ok() => return,
            Some(typed) if typed.chars().count() == 1 => typed.into(),
            Some("Escape") => {
                state.unfocus();
                shell.request_redraw();
                return shell.capture_event();
            }
            _ if is_click(event) => {
                state.unfocus();
                if !inner.cursor.is_over(inner.bounds) {
                    return;
                }
                String::new()
            }
            _ => return (inner.forward)(shell),
        };
        state.search = Some(Search::new(query, self, self.chosen));
        shell.capture_event();
        shell.invalidate_layout();
        shell.request_redraw();
    }

    fn operate(&mut self, state: &mut State, bounds: Rectangle, operation: &mut dyn Operation) -> bool {
        operation.focusable(self.id.as_ref(), bounds, state);
        true
    }

    fn draw(&self, state: &State, renderer: &mut Renderer, on: Surface<'_>, inner: impl FnOnce(&mut Renderer)) {
        inner(renderer);
        if state.focused || state.search.is_some() {
            let border = outline(colours(on.theme).accent_ink);
            let ring = renderer::Quad { bounds: on.bounds, border, ..Default::default() };
            renderer.fill_quad(ring, Color::TRANSPARENT);
        }
    }

    fn overlay<'a>(&'a mut self, state: &'a mut State, anchor: Rectangle) -> Option<Overlay<'a, M>> {
        let State { focused, search } = state;
        search.is_some().then(|| Overlay::new(Box::new(Menu { options: self, search, focused, anchor })))
    }
}
