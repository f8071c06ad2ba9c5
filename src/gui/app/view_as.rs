//! View as: the whole window turned to a player, until the GM turns it back.
//!
//! The GM's screens are put aside whole, and the player gets new ones, so nothing that the GM typed or chose is left on
//! view. Whatever would be said to the GM meanwhile waits.

use iced::Task;

use super::{App, Message};
use crate::gui::screen::{Slot, Tab};
use crate::words::Words;
use crate::world::Audience;

pub struct PlayersView {
    pub audience: Audience,
    gms_screens: Vec<Box<dyn Slot>>,
    /// The last words of the GM's jobs.
    pub held: Vec<Message>,
}

pub const READ_ONLY: &str = "Nothing can be changed in a player’s view. Choose “View as: GM” first.";

impl App {
    pub(super) fn is_shown_to_player(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.players_view.is_some())
    }

    pub(super) fn audience(&self) -> Audience {
        self.open.as_ref().and_then(|open| open.players_view.as_ref()).map_or(Audience::Gm, |view| view.audience)
    }

    pub(super) fn view_as(&mut self, audience: Audience) -> Task<Message> {
        let Some(open) = &mut self.open else { return Task::none() };
        let bookmark = open.screens[open.tab as usize].marked();
        let mut held = Vec::new();
        if let Some(left) = open.players_view.take() {
            open.screens = left.gms_screens;
            held = left.held;
        }
        if audience != Audience::Gm {
            let screens = Tab::ALL.iter().map(|tab| tab.screen(audience)).collect();
            let gms_screens = std::mem::replace(&mut open.screens, screens);
            open.players_view = Some(PlayersView { audience, gms_screens, held: std::mem::take(&mut held) });
        }
        open.screens[open.tab as usize].turned_to(bookmark);
        self.layer = None;
        self.notices.set_watched(audience != Audience::Gm);
        let mut tasks = vec![self.reload()];
        tasks.extend(held.into_iter().map(|message| self.handle(message)));
        Task::batch(tasks)
    }
}
