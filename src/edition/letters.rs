//! Whose orders are whose, for the letters that answer them.

use super::Edition;
use crate::rules;
use crate::store::Result;
use crate::world::{Audience, Event, EventKind, PlayerId, Round, SocietySheet, Status, Strength, Subject, World};

impl World {
    /// Whether a player plays a society or person, or the society of a person whom nobody else plays.
    pub fn answers_for(&self, player: PlayerId, subject: Subject) -> bool {
        self.player_of(subject).or_else(|| self.player_of(self.home(subject)?.into())) == Some(player)
    }

    /// What an action adds to the one that it supports, once it is rolled.
    pub fn aid_given(&self, aid: &Event) -> Option<i32> {
        rules::aid_given(self, aid)
    }

    pub fn main_army(&self, society: &SocietySheet) -> Strength {
        rules::forces(&self.rules, society).strength()
    }

    /// A player's actions of this round, in the order of play.
    pub fn orders_of(&self, player: PlayerId) -> impl Iterator<Item = &Event> {
        let is_theirs = move |event: &&Event| match event.sender {
            Some(sender) => sender == player,
            None => event.actor().is_some_and(|actor| self.answers_for(player, actor)),
        };
        self.events
            .iter()
            .filter(|event| event.kind() == EventKind::Action && event.status != Status::Draft)
            .filter(is_theirs)
    }
}

impl Edition<'_> {
    /// The latest round in which an order of any of these players was settled. Failing that, the one in play.
    pub fn round_to_answer(&self, players: &[PlayerId]) -> Result<Round> {
        let mut world = World::clone(&*self.world_of(None)?);
        for round in (1..=self.today().0).rev().map(Round) {
            world.events = self.events(round..=round)?;
            let is_settled = |order: &Event| matches!(order.status, Status::Accepted | Status::Lapsed);
            if players.iter().any(|player| world.orders_of(*player).any(is_settled)) {
                return Ok(round);
            }
        }
        Ok(self.today())
    }
}

/// What the GM may want to see to before a player's letter goes. From the GM's own world.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LooseEnds {
    pub orders: usize,
    pub unresolved: Vec<Event>,
    /// Settled or lapsed, with no reply.
    pub unanswered: Vec<Event>,
    /// Void or prepared, so that the letter leaves them out.
    pub unseen: Vec<Event>,
}

impl LooseEnds {
    pub fn of(world: &World, player: PlayerId) -> Self {
        let mut ends = Self::default();
        for order in world.orders_of(player) {
            ends.orders += 1;
            if order.status == Status::Void || !world.who_knows(order).admits(Audience::Player(player), world.today) {
                ends.unseen.push(order.clone());
            } else if order.is_pending() {
                ends.unresolved.push(order.clone());
            } else if order.reply.trim().is_empty() {
                ends.unanswered.push(order.clone());
            }
        }
        ends
    }

    /// Each list that is not empty, with the words for it.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[Event])> {
        let lists = [
            ("unresolved", &self.unresolved),
            ("unanswered", &self.unanswered),
            ("void or hidden, and left out", &self.unseen),
        ];
        lists.into_iter().filter(|(_, orders)| !orders.is_empty()).map(|(words, orders)| (words, orders.as_slice()))
    }
}
