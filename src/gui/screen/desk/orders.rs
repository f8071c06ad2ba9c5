//! The Desk's lines for who has sent orders in this round, and for the letters that answer them.

use super::agenda::Line;
use crate::campaign::orders::roll_call;
use crate::gui::screen::Tab;
use crate::gui::screen::orders::sent_chip;
use crate::world::{Status, World, text};

/// None if nobody plays.
pub fn sent(world: &World) -> Option<Line> {
    let players = roll_call(world);
    let awaited = players.iter().filter(|(_, sent)| sent.is_empty()).map(|(player, _)| &player.name);
    let words = match awaited.clone().count() {
        0 => "Everybody has sent orders".into(),
        all if all == players.len() => "No orders have come yet".into(),
        _ => format!("Waiting for {}", text::first_of(awaited, 4)),
    };
    let line = Line::new(world, None, words, "Paste a player’s message: Ctrl G".into(), Tab::Orders.into());
    let chips = players.iter().map(|(player, sent)| sent_chip(player, sent.len())).collect();
    (!players.is_empty()).then_some(Line { chips, ..line })
}

/// None until some player's order is settled.
pub fn to_answer(world: &World) -> Option<Line> {
    let orders = world.players.iter().flat_map(|player| world.orders_of(player.id));
    let settled = orders.filter(|order| matches!(order.status, Status::Accepted | Status::Lapsed)).count();
    let detail = format!("{} settled. Send each player the results: Ctrl L", text::count(settled, "order"));
    (settled > 0).then(|| Line::new(world, None, "Letters".into(), detail, Tab::Letters.into()))
}
