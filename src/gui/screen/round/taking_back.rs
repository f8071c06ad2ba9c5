//! The keys that take accepted history away: each says what went, and asks first if later events rest on it.

use iced::Element;
use iced::widget::column;

use super::{Layer, Message, RoundScreen, event::parties, run};
use crate::campaign::Campaign;
use crate::campaign::play::Command as Play;
use crate::gui::screen::Action;
use crate::gui::theme::GAP;
use crate::gui::widget::{body, dialog, muted};
use crate::world::{Event, EventId, Status, World, text};

const LISTED: usize = 6;

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Void,
    Reroll,
    Lapse,
}

impl Way {
    /// What is not history yet goes at once.
    pub fn of(self, event: &Event) -> Message {
        if event.status == Status::Accepted { Message::TakeBack(self, event.id) } else { run(self.command(event.id)) }
    }

    fn command(self, id: EventId) -> Play {
        match self {
            Self::Void => Play::Void(id),
            Self::Reroll => Play::Reroll(id),
            Self::Lapse => Play::Lapse(id),
        }
    }

    /// To ask for it, and to say that it is done.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Void => ["Void it", "is void"],
            Self::Reroll => ["Reroll it", "is rolled again"],
            Self::Lapse => ["Let it lapse", "has lapsed"],
        }
    }
}

impl RoundScreen {
    pub(super) fn take_back(&mut self, way: Way, id: EventId, world: &World, campaign: &Campaign) -> Action<Message> {
        let is_confirmed = matches!(self.layer.take(), Some(Layer::Resting(..)));
        let Some(event) = world.event(id) else { return Action::none() };
        match campaign.resting_on(id) {
            Err(error) => Action::refuse(error),
            Ok(later) if later.is_empty() || is_confirmed => {
                let gone = text::first_of(event.changes().map(|change| change.describe(world)), LISTED);
                let gone = if gone.is_empty() { gone } else { format!(" Taken back: {gone}.") };
                let words = format!("{} {}.{gone}", text::quoted(&world.headline(event)), way.words()[1]);
                Action::run(way.command(id)).and(Action::offer_undo(words))
            }
            Ok(later) => {
                self.layer = Some(Layer::Resting(way, id, later));
                Action::none()
            }
        }
    }
}

pub fn question<'a>(world: &World, way: Way, id: EventId, later: &[Event]) -> Element<'a, Message> {
    let line = |event: &Event| {
        let who = parties(world, event).map_or(String::new(), |who| who + ": ");
        body(format!("Round {} · {who}{}", event.round, world.headline(event))).into()
    };
    let lines = column(later.iter().take(LISTED).map(line))
        .push((later.len() > LISTED).then(|| muted(format!("and {} more", later.len() - LISTED))));
    let words =
        column![lines.spacing(4), muted("They were played with this in the history, and will stay as they are.")];
    dialog("Later events rest on this", words.spacing(GAP), Message::Layer(None))
        .confirm(way.words()[0], Some(Message::TakeBack(way, id)))
        .into()
}
