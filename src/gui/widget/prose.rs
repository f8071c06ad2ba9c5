//! An editor for paragraphs, with its own undo.

use std::hash::Hash;

use iced::advanced::widget::{Id, Operation, Tree};
use iced::advanced::{Shell, text::highlighter::PlainText};
use iced::widget::text::Wrapping;
use iced::widget::text_editor::{self, Action, Content, Cursor, Motion, Position, Status, Style, TextEditor};
use iced::{Element, Event, Length, Pixels, Rectangle};

use super::draft::{Stored, fingerprint};
use super::history::History;
use super::keyboard::{is_shortcut, pressed};
use super::wrap::{Behaviour, Inner, wrap};
use crate::gui::theme;
use crate::world::text::with_plain_breaks;

/// Hold one in the screen and pass it its [`Edit`]s. To have it saved, [`Self::load`] it in `Screen::load` and offer its
/// [`Self::draft`] in `Screen::drafts`; in a form, just read [`Self::text`].
#[derive(Clone, Debug, Default)]
pub struct Prose {
    content: Content,
    text: String,
    history: History<(String, Cursor)>,
    stored: Stored,
    subject: u64,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Act(Action),
    Step { back: bool },
}

impl Prose {
    pub fn new(text: &str) -> Self {
        let mut prose = Self::default();
        prose.load((), text);
        prose
    }

    /// Shows the stored text of `subject` (an id, say), but keeps unsaved typing while the subject is the same.
    pub fn load(&mut self, subject: impl Hash, stored: &str) {
        let subject = fingerprint(subject);
        if let Some(text) = self.stored.load(subject, stored, &self.text, true)
            && (subject != self.subject || text != self.text)
        {
            self.show(text);
            self.history = History::default();
        }
        self.subject = subject;
    }

    /// Replaces the text as the user might have: Ctrl+Z brings the old one back.
    pub fn set(&mut self, text: &str) {
        self.history.record((self.text.clone(), self.content.cursor()), &self.text, text);
        self.show(text.into());
        self.content.perform(Action::Move(Motion::DocumentEnd));
    }

    fn show(&mut self, text: String) {
        self.content = Content::with_text(&with_plain_breaks(&text));
        self.text = text;
    }

    pub fn update(&mut self, edit: Edit) {
        let cursor = self.content.cursor();
        match edit {
            Edit::Act(action) if action.is_edit() => {
                self.content.perform(action);
                let old = std::mem::replace(&mut self.text, self.content.text());
                if old != self.text {
                    self.history.record((old.clone(), cursor), &old, &self.text);
                }
            }
            Edit::Act(action) => self.content.perform(action),
            Edit::Step { back } => {
                if let Some((text, cursor)) = self.history.step(back, (self.text.clone(), cursor)) {
                    self.show(text);
                    self.content.move_to(Cursor { selection: None, ..cursor });
                }
            }
        }
    }

    /// What its line has before the cursor and after it. A selection counts as part of the cursor.
    pub fn around_cursor(&self) -> (String, String) {
        let Cursor { position, selection } = self.content.cursor();
        let mut ends = [position, selection.unwrap_or(position)];
        ends.sort_by_key(|end| (end.line, end.column));
        let [(before, _), (_, after)] = ends.map(|end| {
            let line = self.content.line(end.line).map(|line| line.text).unwrap_or_default();
            let (before, after) = line.split_at(line.floor_char_boundary(end.column));
            (before.to_owned(), after.to_owned())
        });
        (before, after)
    }

    /// How far through the text the cursor's line is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let line = self.content.cursor().position.line;
        let last = self.content.line_count().saturating_sub(1);
        let before: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
        if line >= last { 1.0 } else { before as f32 / self.text.len().max(1) as f32 }
    }

    pub fn selection(&self) -> String {
        self.content.selection().unwrap_or_default()
    }

    /// Types a text over the selection, or over so many bytes of the line before the cursor.
    pub fn type_over(&mut self, bytes: usize, text: &str) {
        let position = self.content.cursor().position;
        if bytes > 0 {
            let start = Position { column: position.column.saturating_sub(bytes), ..position };
            self.content.move_to(Cursor { position, selection: Some(start) });
        }
        self.update(Edit::Act(Action::Edit(text_editor::Edit::Paste(text.to_owned().into()))));
    }

    /// Puts two texts around the selection. With none, the cursor is left between them.
    pub fn surround(&mut self, opening: &str, closing: &str) {
        let chosen = self.selection();
        self.type_over(0, &[opening, &chosen, closing].concat());
        closing.chars().filter(|_| chosen.is_empty()).for_each(|_| self.content.perform(Action::Move(Motion::Left)));
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The campaign's text, as it was last loaded.
    pub fn stored(&self) -> &str {
        &self.stored.text
    }

    /// The text, if it has not been saved.
    pub fn draft(&self) -> Option<String> {
        self.stored.differs_from(&self.text).then(|| self.text.clone())
    }

    /// Three lines high at first, and growing with its text. Enter starts a new line; Ctrl+Enter goes to the screen.
    pub fn view<'a, M: Clone + 'a>(&'a self, placeholder: &'a str, on_edit: impl Fn(Edit) -> M + 'a) -> Editor<'a, M> {
        let steps = [false, true].map(|back| on_edit(Edit::Step { back }));
        let editor = TextEditor::new(&self.content)
            .placeholder(placeholder)
            .on_action(move |action| on_edit(Edit::Act(action)))
            .font(theme::SERIF)
            .size(theme::PROSE)
            .line_height(Pixels(22.0))
            .wrapping(Wrapping::WordOrGlyph)
            .padding([8, 10])
            .min_height(66)
            .style(|theme, status| {
                let line = super::input::style(theme, matches!(status, Status::Focused { .. }));
                let background = line.background;
                let border = line.border;
                let placeholder = line.placeholder;
                Style { background, border, placeholder, value: line.value, selection: line.selection }
            });
        Editor { editor, undoing: Undoing { prose: self, placeholder, steps } }
    }
}

pub struct Editor<'a, M> {
    editor: TextEditor<'a, PlainText, M>,
    undoing: Undoing<'a, M>,
}

impl<M> Editor<'_, M> {
    /// The name by which `Action::focus` finds it.
    pub fn id(self, id: impl Into<Id>) -> Self {
        Self { editor: self.editor.id(id), ..self }
    }

    /// At least this many lines high, since a placeholder does not make it grow.
    pub fn lines(self, lines: usize) -> Self {
        Self { editor: self.editor.min_height(22.0 * lines as f32), ..self }
    }

    /// It grows to this many lines, and then scrolls.
    pub fn at_most(self, lines: usize) -> Self {
        Self { editor: self.editor.max_height(22.0 * lines as f32), ..self }
    }

    /// A fixed height, or `Fill` outside a scroll area.
    pub fn height(self, height: impl Into<Length>) -> Self {
        Self { editor: self.editor.min_height(0).height(height), ..self }
    }
}

impl<'a, M: Clone + 'a> From<Editor<'a, M>> for Element<'a, M> {
    fn from(editor: Editor<'a, M>) -> Self {
        wrap(editor.editor, editor.undoing)
    }
}

struct Undoing<'a, M> {
    prose: &'a Prose,
    placeholder: &'a str,
    /// The messages for redo and undo.
    steps: [M; 2],
}

impl<M: Clone> Behaviour<M> for Undoing<'_, M> {
    type State = ();

    fn is_focused(inner: &Tree) -> bool {
        inner.state.downcast_ref::<text_editor::State<PlainText>>().is_focused()
    }

    fn update(&mut self, _: &mut (), event: &Event, inner: Inner<'_, M>, shell: &mut Shell<'_, M>) {
        let key = pressed(event).filter(|_| inner.focused);
        if let Some(back) = key.as_deref().and_then(|key| self.prose.history.direction(key)) {
            shell.publish(self.steps[usize::from(back)].clone());
            shell.capture_event();
        } else if !key.as_deref().is_some_and(is_shortcut) {
            (inner.forward)(shell);
            // Escape only leaves the editor, as it leaves a one-line field.
            if key.as_deref() == Some("Escape") {
                shell.capture_event();
            }
        }
    }

    fn operate(&mut self, _: &mut (), bounds: Rectangle, operation: &mut dyn Operation) -> bool {
        operation.text(None, bounds, self.placeholder);
        operation.text(None, bounds, &self.prose.text);
        true
    }
}
