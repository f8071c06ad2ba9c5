//! Saving typed text in the campaign, trying again when the file will not take it, and asking before leaving it unsaved.

use std::time::Duration;

use iced::Task;

use super::{App, Layer, Message};
use crate::campaign::{Command, Error};
use crate::gui::drafts::Key;

/// The commands that would save what some groups of fields held. They outlive the fields, should the write fail.
pub struct Waiting {
    keys: Vec<Key>,
    commands: Vec<Command>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Saved,
    Saving,
    NotSaved,
}

impl App {
    /// Runs on a pause, and before anything that might take a field away.
    pub(super) fn save(&mut self) -> Task<Message> {
        self.edits = 0;
        let has_text = self.open.as_ref().and_then(|open| open.shown()).is_some_and(|it| !it.unsaved().is_empty());
        if has_text || self.has_unsaved() { self.retry() } else { Task::none() }
    }

    /// Catches up with the file, writes what is waiting, and reads what could not be read.
    pub(super) fn retry(&mut self) -> Task<Message> {
        self.notices.failure = None;
        // After another program's write, a reload sets its words beside ours.
        let caught_up = self.look();
        self.survey();
        self.queue();
        let wrote = self.has_unsaved() && self.write_unsaved();
        let is_unread = self.open.as_ref().is_some_and(|open| open.is_unread);
        let reloaded = if wrote || is_unread { self.reload() } else { Task::none() };
        self.survey();
        Task::batch([caught_up, reloaded])
    }

    /// What the fields on view hold now takes the place of what they held at the last try.
    fn queue(&mut self) {
        let Some(open) = &mut self.open else { return };
        let Some(commands) = open.shown().map(|screen| screen.unsaved()) else { return };
        let is_out_of_view = |keys: &[Key]| !keys.is_empty() && !keys.iter().any(|key| self.drafts.is_on_view(key));
        open.waiting.retain(|waiting| is_out_of_view(&waiting.keys));
        if !commands.is_empty() {
            open.waiting.push(Waiting { keys: self.drafts.unsaved().cloned().collect(), commands });
        }
    }

    pub(super) fn has_unsaved(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.waiting.is_empty())
    }

    /// Returns whether no text is left waiting. What is refused stays a draft.
    pub(super) fn write_unsaved(&mut self) -> bool {
        let Some(open) = &mut self.open else { return true };
        while let Some(waiting) = open.waiting.first_mut() {
            while let Some(command) = waiting.commands.first() {
                match open.campaign.execute(command.clone()) {
                    Ok(receipt) => receipt.warnings.iter().for_each(|warning| self.notices.warn(warning)),
                    Err(Error::Refused(refusal)) => {
                        self.notices.refuse(refusal);
                        waiting.keys.clear();
                    }
                    Err(error) => {
                        self.notices.failure = Some(error);
                        return false;
                    }
                }
                waiting.commands.remove(0);
            }
            self.drafts.mark_saved(&open.waiting.remove(0).keys);
        }
        true
    }

    /// For when the campaign has changed beneath text that was waiting, which could then undo newer work. It stays a
    /// draft, and goes back only to a field that still has the text that it was typed over.
    pub(super) fn stop_waiting(&mut self) {
        let Some(open) = &mut self.open else { return };
        if open.waiting.drain(..).flat_map(|waiting| waiting.keys).any(|key| !self.drafts.is_on_view(&key)) {
            self.notices.warn("The campaign changed before your text could be saved. The sidebar lists it as a draft.");
        }
    }

    /// Catches up with other programs' writes.
    pub(super) fn look(&mut self) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        let changed = open.campaign.refresh();
        open.is_behind = changed.is_err();
        match changed {
            Ok(true) => {
                self.repaint = self.repaint.wrapping_add(1);
                // Whatever is still unsaved on view is tried anew.
                self.edits += 1;
                self.stop_waiting();
                return self.reload();
            }
            Ok(false) => {}
            Err(error) => self.notices.report(error),
        }
        Task::none()
    }

    /// The window stands still while it waits for a lock, and takes in no typing. So it waits long only for its own jobs.
    pub(super) fn set_patience(&self) {
        let milliseconds = match (&self.notices.failure, self.jobs) {
            (Some(_), _) => 20,
            (None, 0) => 500,
            (None, _) => 3000,
        };
        self.open.iter().for_each(|open| open.campaign.set_patience(Duration::from_millis(milliseconds)));
    }

    /// Of all text but the listed drafts.
    pub(super) fn state(&self) -> State {
        let unsaved = self.drafts.unsaved().next().is_some();
        if self.has_unsaved() || self.drafts.failure.is_some() || unsaved && self.edits == 0 {
            State::NotSaved
        } else if unsaved || !self.drafts.is_on_disk() {
            State::Saving
        } else {
            State::Saved
        }
    }

    /// Closes the campaign or the program, unless the GM should know something first.
    pub(super) fn leave(&mut self, how: Message) -> Task<Message> {
        self.drafts.write();
        if self.at_risk().is_none() {
            return self.abandon(&how);
        }
        self.hidden = false;
        self.layer = Some(Layer::Leave(Box::new(how)));
        Task::none()
    }

    pub(super) fn at_risk(&self) -> Option<&'static str> {
        if self.drafts.failure.is_some() {
            Some("Some of what you typed could not be written anywhere, and is lost if you leave.")
        } else if self.has_unsaved() {
            Some(
                "Some of what you typed could not be saved in the campaign. If you leave, it is kept as a draft on this \
                 computer. Stay to try again, or to save a copy of the campaign.",
            )
        } else {
            None
        }
    }

    pub(super) fn abandon(&mut self, how: &Message) -> Task<Message> {
        self.layer = None;
        match how {
            Message::CloseWindow(_) => iced::exit(),
            Message::Open(path) => self.open_campaign(path),
            _ => {
                self.open = None;
                self.notices = Default::default();
                self.change_drafts();
                self.close_table()
            }
        }
    }
}
