//! The player's order and the GM's reply, side by side with the roll. Both save themselves.

use iced::Element;
use iced::widget::column;

use super::Message;
use crate::campaign::Command;
use crate::campaign::telling::{Command as Telling, Text};
use crate::gui::screen::sheet::event_fields;
use crate::gui::screen::{Action, Survey};
use crate::gui::widget::{self, Prose, caps, small, spread};
use crate::world::{Audience, Event, EventId, EventKind, Player, World, text};

pub const ORDER: &str = "round-order";
pub const REPLY: &str = "round-reply";

/// More than these scroll within the reply's editor.
const REPLY_LINES: usize = 5;

#[derive(Default)]
pub struct Letter {
    event: Option<EventId>,
    order: Prose,
    reply: Prose,
    /// It shows for an action that has an order or a reply, and for any other once the GM asks.
    is_open: bool,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// Shows it, with the focus in this field.
    Open(&'static str),
    Order(widget::Edit),
    Reply(widget::Edit),
}

/// The player who reads an action's order and reply.
pub fn reader<'a>(world: &'a World, event: &Event) -> Option<&'a Player> {
    let sender = event.sender.or_else(|| world.sender_for(event.actor()?));
    world.player(sender.filter(|_| event.kind() == EventKind::Action)?)
}

impl Letter {
    pub fn load(&mut self, event: Option<&Event>) {
        let Some(event) = event else { return *self = Self::default() };
        let was_open = self.event.replace(event.id) == Some(event.id) && self.is_open;
        self.is_open = was_open || !event.order.is_empty() || !event.reply.is_empty();
        self.order.load(event.id, &event.order);
        self.reply.load(event.id, &event.reply);
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn update(&mut self, edit: Edit) -> Action<Message> {
        match edit {
            Edit::Open(field) => {
                self.is_open = true;
                return Action::focus(field);
            }
            Edit::Order(edit) => self.order.update(edit),
            Edit::Reply(edit) => self.reply.update(edit),
        }
        Action::none()
    }

    pub fn drafts(&self) -> Vec<Command> {
        let Some(id) = self.event else { return Vec::new() };
        let texts = [(Text::Order(id), self.order.draft()), (Text::Reply(id), self.reply.draft())];
        texts.into_iter().filter_map(|(text, typed)| Some(Telling::Write(text, typed?).into())).collect()
    }

    pub fn survey(&mut self, survey: &mut Survey, world: &World) {
        let Some(event) = self.event.and_then(|id| world.event(id)) else { return };
        event_fields(survey, "letter", world, event)
            .saving_prose("Order", &mut self.order)
            .saving_prose("Reply", &mut self.reply);
        self.is_open |= !self.order.text().is_empty() || !self.reply.text().is_empty();
    }

    /// An order of more than `lines` scrolls within its editor.
    pub fn view<'a>(&'a self, world: &World, event: &Event, lines: usize) -> Option<Element<'a, Message>> {
        let reader = reader(world, event);
        let order = self.order.view("In the player’s own words", |edit| Message::Letter(Edit::Order(edit)));
        let reply = self.reply.view("Your answer", |edit| Message::Letter(Edit::Reply(edit)));
        let whose = reader.map_or("The order".into(), |it| format!("{} order", text::possessive(&it.name)));
        let audience = match reader {
            Some(Player { id, name }) if !world.who_knows(event).admits(Audience::Player(*id), world.today) => {
                format!("{name} does not know of this action, and reads neither.")
            }
            Some(Player { name, .. }) if event.is_pending() => format!("Only {name} reads it, once this is settled."),
            Some(Player { name, .. }) => format!("Only {name} reads it."),
            None => "Nobody plays this actor, so only you read it.".into(),
        };
        let parts = column![
            spread(caps(whose), small("Shift A")),
            order.id(ORDER).lines(1).at_most(lines),
            spread(caps("Your reply"), small("A")),
            reply.id(REPLY).lines(2).at_most(REPLY_LINES),
            small(audience),
        ];
        self.is_open.then(|| parts.spacing(6).into())
    }
}
