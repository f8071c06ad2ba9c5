//! Never losing typed text: saving drafts, keeping those that fail, and asking before they would be left behind.

use iced::Task;

use super::{App, Layer, Message};
use crate::campaign::Error;

impl App {
    /// Runs before anything that might take a draft's field away.
    pub(super) fn save_drafts(&mut self) -> Task<Message> {
        self.typed = 0;
        let Some(open) = &mut self.open else { return Task::none() };
        let mut drafts = open.screen().unsaved();
        if drafts.is_empty() {
            return Task::none();
        }
        if !open.unsaved.is_empty() {
            // A locked file would hold up every click, so the next try waits for a command or the GM's word.
            let (kept, new) = (format!("{:?}", open.unsaved), format!("{drafts:?}"));
            if !kept.ends_with(&new[1..]) {
                open.unsaved.append(&mut drafts);
            }
            return Task::none();
        }
        // After another program's write, a reload sets its words beside ours.
        let caught_up = self.look();
        if let Some(open) = &mut self.open {
            open.unsaved = open.screen().unsaved();
        }
        Task::batch([caught_up, if self.write_unsaved() { self.reload() } else { Task::none() }])
    }

    pub(super) fn has_unsaved(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.unsaved.is_empty())
    }

    /// Returns whether no text is left waiting.
    pub(super) fn write_unsaved(&mut self) -> bool {
        let Some(open) = &mut self.open else { return true };
        while let Some(command) = open.unsaved.first() {
            match open.campaign.execute(command.clone()) {
                Ok(receipt) => {
                    self.notices.failure = None;
                    receipt.warnings.iter().for_each(|warning| self.notices.warn(warning));
                }
                Err(Error::Refused(refusal)) => self.notices.refuse(refusal),
                Err(error) => {
                    self.notices.failure = Some(error);
                    return false;
                }
            }
            open.unsaved.remove(0);
        }
        true
    }

    pub(super) fn retry(&mut self) -> Task<Message> {
        self.notices.failure = None;
        if let Some(Err(error)) = self.open.as_ref().map(|open| open.campaign.refresh()) {
            self.notices.report(error);
        }
        if self.write_unsaved() { self.reload() } else { Task::none() }
    }

    /// Catches up with other programs' writes.
    pub(super) fn look(&mut self) -> Task<Message> {
        match self.open.as_ref().map(|open| open.campaign.refresh()) {
            Some(Ok(true)) => {
                self.repaint = self.repaint.wrapping_add(1);
                return self.reload();
            }
            Some(Err(error)) => self.notices.report(error),
            _ => {}
        }
        Task::none()
    }

    /// Closes the campaign or the program, unless that would lose something.
    pub(super) fn leave(&mut self, how: Message) -> Task<Message> {
        let retried = if self.has_unsaved() { self.retry() } else { Task::none() };
        if self.at_risk().is_none() {
            return self.abandon(&how);
        }
        (self.hidden, self.layer) = (false, Some(Layer::Leave(Box::new(how))));
        retried
    }

    /// What leaving now would lose.
    pub(super) fn at_risk(&self) -> Option<&'static str> {
        let open = self.open.as_ref()?;
        if !open.unsaved.is_empty() || open.screens.iter().any(|screen| !screen.unsaved().is_empty()) {
            Some("Some of what you typed could not be saved. Stay to try again, or to save a copy of the campaign.")
        } else if open.screens.iter().any(|screen| screen.has_open_form()) {
            Some("A form is still open, or was closed with words in it, and they have not been saved.")
        } else if open.shelf.holds_prose() {
            Some("A form was closed with a passage in it that has not been saved. Open it again to keep or discard it.")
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
                (self.open, self.notices) = (None, Default::default());
                self.close_table()
            }
        }
    }
}
