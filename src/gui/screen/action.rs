//! What a screen asks the root to do.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use iced::Task;
use iced::advanced::widget::{Id, operate, operation::focusable};
use iced::widget::operation;

use super::Place;
use crate::campaign::{Campaign, Command, Receipt};
use crate::gui::table::TableOrder;
use crate::gui::theme::Tone;
use crate::gui::widget::{self, Browse};
use crate::world::{Audience, Refusal};

/// Steps that are carried out in order. A command that is refused, or fails, ends them.
#[must_use]
pub struct Action<M>(pub Vec<Step<M>>);

pub enum Step<M> {
    Run(Box<Command>, Reply<M>),
    Write(&'static str, Box<dyn FnOnce(&mut Campaign) -> M + Send>),
    Reload,
    ReloadScreen,
    Table(TableOrder),
    Go(Place),
    ViewAs(Audience),
    Back,
    Notify(Tone, String),
    OfferUndo(String),
    Hush,
    Sent,
    Job(Box<dyn FnOnce() -> M + Send>),
    Browse(Browse, Box<dyn FnOnce(PathBuf) -> M + Send>),
    Task(Task<M>),
    Open(PathBuf),
    MoveTo(PathBuf),
    Close,
}

/// What the screen hears of its command.
pub enum Reply<M> {
    Nothing,
    Receipt(Box<dyn FnOnce(Receipt) -> M>),
    Either(Box<dyn FnOnce(Result<Receipt, Refusal>) -> M>),
}

impl<M: Send + 'static> Action<M> {
    pub fn none() -> Self {
        Self(Vec::new())
    }

    fn one(step: Step<M>) -> Self {
        Self(vec![step])
    }

    pub fn and(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }

    /// Executes a command and reloads the screen. The root shows its warnings, or its refusal.
    pub fn run(command: impl Into<Command>) -> Self {
        Self::one(Step::Run(Box::new(command.into()), Reply::Nothing))
    }

    /// As [`Self::run`], and on success sends a message, with a reload both before and after it.
    pub fn run_then(command: impl Into<Command>, done: impl FnOnce(Receipt) -> M + 'static) -> Self {
        Self::one(Step::Run(Box::new(command.into()), Reply::Receipt(Box::new(done))))
    }

    /// As [`Self::run_then`], but a refusal is the screen's to show, beside the field at fault.
    pub fn attempt(command: impl Into<Command>, done: impl FnOnce(Result<Receipt, Refusal>) -> M + 'static) -> Self {
        Self::one(Step::Run(Box::new(command.into()), Reply::Either(Box::new(done))))
    }

    /// For the few writes that are no command, such as restoring a backup. The window says what it is `doing`, and waits.
    pub fn write(doing: &'static str, write: impl FnOnce(&mut Campaign) -> M + Send + 'static) -> Self {
        Self::one(Step::Write(doing, Box::new(write)))
    }

    pub fn reload() -> Self {
        Self::one(Step::Reload)
    }

    /// Spares the table window and the sidebar, for what happens many times a second.
    pub fn reload_screen() -> Self {
        Self::one(Step::ReloadScreen)
    }

    pub fn at_table(order: TableOrder) -> Self {
        Self::one(Step::Table(order))
    }

    pub fn go(place: impl Into<Place>) -> Self {
        Self::one(Step::Go(place.into()))
    }

    /// Turns the whole window to a player, or back to the GM.
    pub fn view_as(audience: Audience) -> Self {
        Self::one(Step::ViewAs(audience))
    }

    /// To the screen that was shown before this one.
    pub fn back() -> Self {
        Self::one(Step::Back)
    }

    /// A passing word of success.
    pub fn notify(words: impl Display) -> Self {
        Self::one(Step::Notify(Tone::Good, words.to_string()))
    }

    /// Says what a command has just taken away, with Undo beside it.
    pub fn offer_undo(words: String) -> Self {
        Self::one(Step::OfferUndo(words))
    }

    pub fn warn(words: impl Display) -> Self {
        Self::one(Step::Notify(Tone::Warn, words.to_string()))
    }

    /// For files that have been written, perhaps with warnings on the screen that wrote them.
    pub fn notify_written(words: impl Display, has_warnings: bool) -> Self {
        if has_warnings { Self::warn(format!("{words} Read the warning first.")) } else { Self::notify(words) }
    }

    /// Shows bad input or an error as a refusal is shown.
    pub fn refuse(cause: impl Display) -> Self {
        Self::one(Step::Notify(Tone::Bad, cause.to_string()))
    }

    /// Takes away the notices, such as warnings that a dialog has given already.
    pub fn hush() -> Self {
        Self::one(Step::Hush)
    }

    /// A form that closes now has done its work by other means than a command, so its draft goes.
    pub fn sent() -> Self {
        Self::one(Step::Sent)
    }

    /// Works on another thread. The message reaches this screen even if another is shown by then.
    pub fn job(work: impl FnOnce() -> M + Send + 'static) -> Self {
        Self::one(Step::Job(Box::new(work)))
    }

    /// Opens the desktop's file chooser. Cancelling it sends nothing.
    pub fn browse(browse: Browse, chosen: impl FnOnce(PathBuf) -> M + Send + 'static) -> Self {
        Self::one(Step::Browse(browse, Box::new(chosen)))
    }

    /// Puts the cursor in the field, editor or pick that was given this id.
    pub fn focus(id: impl Into<Id>) -> Self {
        Self::task(operation::focus(id).chain(widget::reveal(None)))
    }

    /// Takes the cursor out of every field, so that plain keys are shortcuts again.
    pub fn unfocus() -> Self {
        Self::task(operate(focusable::unfocus()))
    }

    /// Scrolls to the container that was given this id, such as a list's selected row.
    pub fn reveal(id: impl Into<Id>) -> Self {
        Self::task(widget::reveal(Some(id.into())))
    }

    /// Hands a file or folder to whichever program the system has for it.
    pub fn open_outside(path: &Path) -> Self {
        let failure = |cause| Self::refuse(format!("Cannot open {}: {cause}.", path.display()));
        open::that_detached(path).map_or_else(failure, |()| Self::none())
    }

    /// Any task of iced's own, such as reading the clipboard.
    pub fn task(task: Task<M>) -> Self {
        Self::one(Step::Task(task))
    }

    /// Closes this campaign and opens another.
    pub fn open(path: PathBuf) -> Self {
        Self::one(Step::Open(path))
    }

    /// Carries on in a copy of this campaign, or in its file opened anew, and saves there the text that could not be saved.
    pub fn move_to(path: PathBuf) -> Self {
        Self::one(Step::MoveTo(path))
    }

    /// Closes the campaign, for the Welcome screen.
    pub fn close() -> Self {
        Self::one(Step::Close)
    }

    /// For a part of a screen that has messages of its own.
    pub fn map<N: Send + 'static>(self, wrap: impl Fn(M) -> N + Clone + Send + 'static) -> Action<N> {
        Action(self.0.into_iter().map(|step| step.map(wrap.clone())).collect())
    }
}

impl<M: Send + 'static> Step<M> {
    fn map<N: Send + 'static>(self, wrap: impl Fn(M) -> N + Send + 'static) -> Step<N> {
        match self {
            Self::Run(command, reply) => {
                let reply = match reply {
                    Reply::Nothing => Reply::Nothing,
                    Reply::Receipt(done) => Reply::Receipt(Box::new(move |receipt| wrap(done(receipt)))),
                    Reply::Either(done) => Reply::Either(Box::new(move |result| wrap(done(result)))),
                };
                Step::Run(command, reply)
            }
            Self::Write(doing, write) => Step::Write(doing, Box::new(move |campaign| wrap(write(campaign)))),
            Self::Job(work) => Step::Job(Box::new(move || wrap(work()))),
            Self::Browse(browse, chosen) => Step::Browse(browse, Box::new(move |path| wrap(chosen(path)))),
            Self::Task(task) => Step::Task(task.map(wrap)),
            Self::Reload => Step::Reload,
            Self::ReloadScreen => Step::ReloadScreen,
            Self::Table(order) => Step::Table(order),
            Self::Go(place) => Step::Go(place),
            Self::ViewAs(audience) => Step::ViewAs(audience),
            Self::Hush => Step::Hush,
            Self::Sent => Step::Sent,
            Self::Back => Step::Back,
            Self::Close => Step::Close,
            Self::Notify(tone, words) => Step::Notify(tone, words),
            Self::OfferUndo(words) => Step::OfferUndo(words),
            Self::Open(path) => Step::Open(path),
            Self::MoveTo(path) => Step::MoveTo(path),
        }
    }
}
