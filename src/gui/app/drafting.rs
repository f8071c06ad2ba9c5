//! The root's part in keeping drafts: surveying the fields, and showing the GM what is kept.

use std::path::{Path, PathBuf};

use iced::widget::{column, container, row, space};
use iced::{Element, Fill};

use super::{App, Message};
use crate::gui::drafts::{Draft, Drafts, Key};
use crate::gui::theme::{GAP, PAD, Tone, colours};
use crate::gui::widget::{body, dialog, line, muted, quiet, serif, small, spread, strong};
use crate::world::text;

/// Letters of a field that the list shows.
const SHOWN: usize = 600;

impl App {
    /// Takes note of what the fields on view hold, and gives drafts back to those that have just appeared.
    pub(super) fn survey(&mut self) {
        let findings = match &mut self.open {
            // Its fields may be those of what was selected before.
            Some(open) if open.is_unread => return,
            Some(open) if open.players_view.is_some() => self.drafts.survey(None, |_| {}),
            Some(open) => {
                let screen = &mut open.screens[open.tab as usize];
                self.drafts.survey(Some(open.tab.into()), |survey| screen.surveyed(survey))
            }
            None => self.drafts.survey(None, |survey| self.welcome.survey(survey)),
        };
        self.edits += u64::from(findings.edited);
        if findings.form_closed {
            self.notices.tell("Not saved, but not lost: your words come back when you open that form again.");
        }
        if findings.set_aside {
            self.notices
                .warn("What you had typed here was for text that has changed. The sidebar lists it as a draft.");
        }
        if findings.filled {
            // A draft's choices may call for other data, or name something that is gone.
            self.read();
        }
    }

    pub(super) fn drafts_path(&self) -> PathBuf {
        let Some(open) = &self.open else { return self.folders.welcome_drafts() };
        let backups = open.campaign.backups();
        // The seed tells a campaign from an earlier one at the same path.
        let named = |folder: &Path| {
            let name = folder.file_name().unwrap_or_default();
            self.folders.drafts.join(format!("{}-{:x}.json", name.display(), open.header.seed))
        };
        // A campaign that has been moved goes on with the file that it had, for as long as that holds any.
        let (own, former) = (named(backups.folder()), backups.former_folders());
        former.iter().map(|folder| named(folder)).find(|path| !own.exists() && path.exists()).unwrap_or(own)
    }

    /// Turns to the drafts of the campaign that is now open, or of the Welcome screen.
    pub(super) fn change_drafts(&mut self) {
        self.drafts.survey(None, |_| {});
        self.drafts.write();
        self.drafts = Drafts::open(self.drafts_path());
        if self.drafts.listed().next().is_some() && self.open.is_some() {
            self.notices.tell("The sidebar lists what you had typed and not finished.");
        }
    }

    /// A band above the screen, which a dialog does not cover.
    pub(super) fn drafts_banner(&self) -> Element<'_, Message> {
        let (words, tone): (Element<'_, Message>, _) = match (&self.drafts.failure, self.drafts.restored()) {
            (Some(cause), _) => {
                let cause = format!("Cannot keep drafts in {}: {cause}", self.folders.drafts.display());
                (column![strong("What you typed is kept only in this window."), body(cause)].into(), Tone::Bad)
            }
            (None, Some(key)) => {
                let discard = quiet("Discard it", Message::DiscardDraft(key.clone()));
                let name = self
                    .drafts
                    .listed()
                    .find(|(listed, _)| *listed == key)
                    .map(|(_, it)| strong(format!("{}:", it.title)));
                (
                    line(row![name, body("This is what you typed before. It is not saved yet."), discard]).into(),
                    Tone::Warn,
                )
            }
            (None, None) => return space().into(),
        };
        let style = move |theme: &iced::Theme| {
            container::background(colours(theme).fill(tone)).color(colours(theme).on_fill(tone))
        };
        container(words).padding([4, 20]).center_x(Fill).style(style).into()
    }

    pub(super) fn drafts_dialog(&self) -> Element<'_, Message> {
        let advice = match self.drafts.listed().next() {
            Some(_) => {
                "These words are kept on this computer, are not in the campaign, and may hold secrets. Each comes back in its own form \
                        or field, unless it was set aside because the text there has changed."
            }
            None => "There are no drafts.",
        };
        let list = column![muted(advice)].extend(self.drafts.listed().map(|(key, draft)| entry(key, draft)));
        dialog("Drafts", list.spacing(PAD), Message::CloseLayer).width(640.0).only_to_read().into()
    }
}

fn entry<'a>(key: &Key, draft: &'a Draft) -> Element<'a, Message> {
    let all: Vec<_> = draft.words().map(|(_, typed)| typed).collect();
    let way: Element<'a, Message> = match draft.place() {
        Some(place) => quiet("Go there", Message::GoToDraft(place)).into(),
        None => small("set aside").into(),
    };
    let buttons =
        row![way, quiet("Copy", Message::Copy(all.join("\n\n"))), quiet("Discard", Message::DiscardDraft(key.clone()))];
    let field = |(name, typed): (&'a str, &str)| column![small(name), serif(text::shortened(typed, SHOWN))].into();
    column![spread(strong(draft.title.as_str()), line(buttons))]
        .extend(draft.words().map(field))
        .spacing(GAP / 2.0)
        .into()
}
