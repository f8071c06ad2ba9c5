//! The Backups screen: look through earlier states of the campaign, go back to one, or save a copy.

mod copy;
mod offer;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;

pub use offer::{Offer, OfferMessage};

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::safety::{self, Backup, Glance, Occasion, PendingBackup, Restored};
use crate::campaign::{Campaign, Result};
use crate::chronicle;
use crate::gui::view::secret_words;
use crate::world::{Audience, EventKind, Round, Status, World, text};

/// How many of a backup's last events are shown.
const LATEST_EVENTS: usize = 12;

#[derive(Default)]
pub struct Backups {
    folder: PathBuf,
    today: Option<Round>,
    /// The newest first.
    list: Vec<(Backup, Option<Glance>)>,
    selected: Option<Backup>,
    /// What the selected backup holds, or why it cannot be read. None while it is being read.
    inside: Option<std::result::Result<Arc<Inside>, String>>,
    copy: Option<copy::Form>,
}

#[derive(Debug)]
pub struct Inside {
    world: Arc<World>,
    /// The years and a line for each, the latest first.
    events: Vec<(String, String, Option<String>)>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Select(usize),
    Looked(Backup, std::result::Result<Arc<Inside>, String>),
    Take,
    Taken(Occasion, std::result::Result<(), String>),
    Check,
    Checked(std::result::Result<Vec<String>, String>),
    Restore,
    Restored(std::result::Result<Restored, String>),
    /// Of a backup, or of the campaign.
    OpenCopy(Option<Backup>),
    Copy(copy::Message),
}

impl Screen for Backups {
    type Message = Message;

    fn go(&mut self, place: &Place, campaign: &Campaign) -> Action<Message> {
        if *place == Place::SaveCopy { self.update(Message::OpenCopy(None), campaign) } else { Action::none() }
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let backups = campaign.backups();
        let known = std::mem::take(&mut self.list);
        let glance = |backup: &Backup| {
            known.iter().find(|(it, _)| it == backup).map_or_else(|| backup.glance(), |(_, it)| it.clone())
        };
        self.list = backups.list().into_iter().map(|backup| (backup.clone(), glance(&backup))).collect();
        // This screen must work when the campaign's own file does not.
        self.folder = backups.folder().into();
        self.today = campaign.header().ok().map(|header| header.round);
        Ok(())
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        if self.place().is_some() { Action::none() } else { self.update(Message::Select(0), campaign) }
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Select(at) => {
                self.selected = self.list.get(at).map(|(backup, _)| backup.clone());
                self.inside = None;
                let Some(backup) = self.selected.clone() else { return Action::none() };
                let look = move || {
                    Message::Looked(
                        backup.clone(),
                        look_inside(&backup).map(Arc::new).map_err(|error| error.to_string()),
                    )
                };
                Action::job(look).and(Action::reveal(view::SELECTED))
            }
            Message::Looked(backup, inside) => {
                if self.selected == Some(backup) {
                    self.inside = Some(inside);
                }
                Action::none()
            }
            Message::Take => take(campaign.backup(Occasion::Request)),
            Message::Taken(_, Err(cause)) => Action::warn(cause),
            Message::Taken(Occasion::Request, Ok(())) => {
                self.selected = None;
                Action::notify("Backed up.").and(Action::reload())
            }
            // Reloading whatever is on view could disturb the GM, and this screen reads the list when it is shown.
            Message::Taken(_, Ok(())) => self.load(campaign).map_or_else(Action::refuse, |()| Action::none()),
            Message::Check => {
                let path = campaign.path().to_owned();
                let check = move || Campaign::peek(&path)?.damage();
                Action::job(move || Message::Checked(check().map_err(|error| error.to_string())))
            }
            Message::Checked(Ok(found)) if found.is_empty() => Action::notify("The campaign file is sound."),
            Message::Checked(Ok(found)) => Action::refuse(format!(
                "The campaign file is damaged: {}. Restore a backup.",
                text::list(found.iter().take(3))
            )),
            Message::Restore => match self.selected.clone() {
                Some(backup) => Action::write("Restoring the backup", move |campaign| {
                    let restored = safety::or_beside(campaign.restore(&backup), campaign.path(), &backup);
                    Message::Restored(restored.map_err(|error| error.to_string()))
                }),
                None => Action::none(),
            },
            Message::Restored(Ok(Restored::Already)) => {
                Action::notify("That backup is the same as the campaign. Nothing changed.")
            }
            Message::Restored(Ok(Restored::InPlace)) => {
                Action::notify("Restored. What you had is now the newest backup, and undo brings it back too.")
            }
            Message::Restored(Ok(Restored::Beside(path))) => {
                let said = format!("Restored in {}, which is now open.", path.display());
                Action::open(path).and(Action::notify(said))
            }
            Message::Checked(Err(cause)) | Message::Restored(Err(cause)) => Action::refuse(cause),
            Message::OpenCopy(backup) => {
                self.copy = Some(copy::Form::new(campaign, backup));
                Action::none()
            }
            Message::Copy(message) => copy::update(&mut self.copy, message, campaign).map(Message::Copy),
        }
    }

    fn view(&self) -> Element<'_, Message> {
        view::screen(self)
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        Some(self.copy.as_ref()?.view().map(Message::Copy))
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.copy.iter_mut().for_each(|form| form.survey(survey));
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let at = self.place().unwrap_or(0);
        let mut shortcuts = vec![
            Shortcut::new("b", "Back up now", Message::Take),
            Shortcut::verb("Check the campaign file", Message::Check),
        ];
        shortcuts.extend(at.checked_sub(1).map(|newer| Shortcut::new("Up", "A newer backup", Message::Select(newer))));
        shortcuts.extend(
            (at + 1 < self.list.len()).then(|| Shortcut::new("Down", "An older backup", Message::Select(at + 1))),
        );
        shortcuts.extend(self.place().map(|_| Shortcut::verb("Restore this backup", Message::Restore)));
        shortcuts
    }
}

impl Backups {
    /// Of the selected backup, in the list.
    fn place(&self) -> Option<usize> {
        self.list.iter().position(|(backup, _)| Some(backup) == self.selected.as_ref())
    }
}

/// Backs up in the background.
pub fn take(backup: PendingBackup) -> Action<Message> {
    Action::job(move || Message::Taken(backup.occasion, backup.take().map(drop).map_err(|error| error.to_string())))
}

fn look_inside(backup: &Backup) -> Result<Inside> {
    let campaign = Campaign::peek(&backup.path)?;
    let world = campaign.world()?;
    let events = campaign.edition(Audience::Gm)?.events(world.round - 2..=world.round)?;
    let told = events.iter().rev().filter(|event| event.status == Status::Accepted && event.kind() != EventKind::Drift);
    let told: Vec<_> = told.take(LATEST_EVENTS).collect();
    let mut lines = Vec::new();
    for of_round in told.chunk_by(|a, b| a.round == b.round) {
        // The world as it was then has the names of the time, and those who have since died.
        let then = campaign.world_for(Audience::Gm, Some(of_round[0].round))?;
        for &event in of_round {
            let sentence = chronicle::sentence(&then, event);
            let line: String = sentence.lines().next().unwrap_or_default().chars().take(300).collect();
            let mark = secret_words(&then.who_knows(event), &then);
            lines.push((then.years(), line, mark));
        }
    }
    Ok(Inside { events: lines, world })
}
