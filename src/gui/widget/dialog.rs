//! Dialogs, and the veil that puts one over the window.

use iced::advanced::Shell;
use iced::advanced::widget::Operation;
use iced::widget::text::IntoFragment;
use iced::widget::{Button, Row, column, container, opaque, row, space, stack};
use iced::{Color, Element, Event, Fill, Rectangle, Shrink};

use super::wrap::{Behaviour, Inner, wrap};
use super::{card, heading, keys, keys_first, line, primary, scroll, secondary};
use crate::gui::theme::PAD;

/// A title, a body that scrolls when it must, and a button that closes it, as Escape does.
pub fn dialog<'a, M: Clone + 'a>(
    title: impl IntoFragment<'a>,
    body: impl Into<Element<'a, M>>,
    close: M,
) -> Dialog<'a, M> {
    Dialog {
        title: heading(title).into(),
        body: body.into(),
        close,
        confirm: None,
        enter: None,
        aside: row![],
        width: 520.0,
    }
}

pub struct Dialog<'a, M> {
    title: Element<'a, M>,
    body: Element<'a, M>,
    close: M,
    confirm: Option<Button<'a, M>>,
    enter: Option<M>,
    aside: Row<'a, M>,
    width: f32,
}

impl<'a, M: Clone + 'a> Dialog<'a, M> {
    /// The main button, which Enter presses too; `None` disables it.
    pub fn confirm(mut self, label: impl IntoFragment<'a>, press: Option<M>) -> Self {
        self.confirm = Some(primary(label, self.close.clone()).on_press_maybe(press.clone()));
        Self { enter: press, ..self }
    }

    /// Enter closes it too.
    pub fn only_to_read(self) -> Self {
        Self { enter: Some(self.close.clone()), ..self }
    }

    /// Something at the left of the buttons, such as "Remove".
    pub fn aside(mut self, element: impl Into<Element<'a, M>>) -> Self {
        self.aside = self.aside.push(element);
        self
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }
}

impl<'a, M: Clone + 'a> From<Dialog<'a, M>> for Element<'a, M> {
    fn from(dialog: Dialog<'a, M>) -> Self {
        let (confirm, enter) = (dialog.confirm, dialog.enter);
        let close = secondary(if confirm.is_some() { "Cancel" } else { "Close" }, dialog.close.clone());
        let buttons = line(row![line(dialog.aside).width(Fill), close, confirm]);
        // A column gives its room away in order, so the buttons lie over a margin that the body leaves free.
        let body = column![dialog.title, scroll(dialog.body).height(Shrink)].spacing(12).width(Fill);
        let content =
            stack![container(body).padding(iced::padding::bottom(34.0 + PAD)), container(buttons).align_bottom(Fill)];
        let frame = keys(card(content, false).padding(20).max_width(dialog.width), move |key| {
            matches!(key, "Enter" | "Ctrl+Enter").then(|| enter.clone()).flatten()
        });
        // The first Escape closes it, even from within a field.
        keys_first(frame, move |key| (key == "Escape").then(|| dialog.close.clone()))
    }
}

/// Shows `dialog` over `base`, which then takes neither clicks, keys nor the focus.
/// A click beside the dialog does not close it, since that would lose what was typed.
pub fn modal<'a, M: 'a>(base: impl Into<Element<'a, M>>, dialog: Option<Element<'a, M>>) -> Element<'a, M> {
    let base = wrap(base, Veiled(dialog.is_some()));
    let veil = |dialog| {
        let shade = container::background(Color { a: 0.5, ..Color::from_rgb8(20, 16, 12) });
        opaque(container(dialog).padding(24).center(Fill).style(move |_| shade))
    };
    stack![base, dialog.map_or_else(|| space().into(), veil)].width(Fill).height(Fill).into()
}

struct Veiled(bool);

impl<M> Behaviour<M> for Veiled {
    type State = ();

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let held_keys = matches!(event, Event::Keyboard(iced::keyboard::Event::ModifiersChanged(_)));
        if !self.0 || held_keys || matches!(event, Event::Window(_)) {
            (inner.forward)(shell);
        }
    }

    fn operate(&mut self, _: &mut (), _: Rectangle, _: &mut dyn Operation) -> bool {
        !self.0
    }
}
