//! The backups of a file that will not open, as the Welcome screen offers them.

use std::path::{Path, PathBuf};

use iced::Element;
use iced::widget::column;

use super::view::summary;
use crate::campaign::safety::{self, Backup, Backups, Glance};
use crate::gui::screen::Action;
use crate::gui::theme::GAP;
use crate::gui::widget::{muted, pager, primary, secondary, spread};

const PER_PAGE: usize = 4;

pub struct Offer {
    file: PathBuf,
    /// Those that can be read, the newest first.
    backups: Vec<(Backup, Glance)>,
    page: usize,
}

#[derive(Clone, Debug)]
pub enum OfferMessage {
    Restore(Backup),
    Page(usize),
}

impl Offer {
    pub fn new(path: &Path) -> Self {
        let backups =
            Backups::of(path).list().into_iter().filter_map(|backup| Some((backup.clone(), backup.glance()?)));
        Self { file: path.into(), backups: backups.collect(), page: 0 }
    }

    /// Ends in `Action::open`. There is no campaign to run commands on.
    pub fn update(&mut self, message: OfferMessage) -> Action<OfferMessage> {
        match message {
            OfferMessage::Restore(backup) => {
                safety::restore_beside(&self.file, &backup).map_or_else(Action::refuse, |path| {
                    let said = format!("The backup of {} is restored in {}", backup.when(), path.display());
                    Action::open(path).and(Action::notify(said))
                })
            }
            OfferMessage::Page(page) => {
                self.page = page;
                Action::none()
            }
        }
    }

    /// Shown under the cause, within a scroll area.
    pub fn view(&self) -> Element<'_, OfferMessage> {
        if self.backups.is_empty() {
            return muted("It has no backups on this computer.").into();
        }
        let shown = self.backups.iter().enumerate().skip(self.page * PER_PAGE).take(PER_PAGE);
        let rows = shown.map(|(at, (backup, glance))| {
            let restore = OfferMessage::Restore(backup.clone());
            let button = if at == 0 { primary("Restore", restore) } else { secondary("Restore", restore) };
            spread(summary(backup, Some(glance)), button).into()
        });
        let advice = muted("It has these backups. Restoring one makes a new file, and writes over nothing.");
        column![advice]
            .extend(rows)
            .push(pager(self.page, PER_PAGE, self.backups.len(), OfferMessage::Page))
            .spacing(GAP)
            .into()
    }
}
