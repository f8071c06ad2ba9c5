//! Orders in: a player's message, declared as one undo step, perhaps in place of their earlier orders.

mod earlier;
mod take;
#[cfg(test)]
mod tests;

pub use earlier::{Earlier, overspent};

use super::{Campaign, Result, Tx, house};
use crate::import::message::{self, Order, Sender};
use crate::rules;
use crate::world::land::LandmarkKind;
use crate::world::ruleset::Edit;
use crate::world::{Audience, Event, EventId, Label, Player, PlayerId, World, text};

#[derive(Clone, Debug)]
pub enum Command {
    /// Declares those of the orders that are not declared already. The receipt has an event for each order.
    Take { sender: PlayerId, orders: Vec<Order>, replaces: Vec<EventId> },
    /// Adds a word to those that mean a label.
    Teach { word: String, label: Label },
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Take { sender, orders, replaces } => tx.take_orders(sender, orders, &replaces),
            Self::Teach { word, label } => {
                let word = text::name("A label", word.trim().trim_end_matches([':', '=']))?;
                // It can mean one thing only.
                for other in message::teachable_labels() {
                    let known = tx.world()?.rules.words(&other.list_key())?;
                    let mut words: Vec<_> =
                        known.lines().filter(|it| other == label || !text::same_name(it, &word)).collect();
                    words.extend(
                        (other == label && !words.iter().any(|it| text::same_name(it, &word))).then_some(word.as_str()),
                    );
                    if words.len() != known.lines().count() {
                        house::Command::Edit(Edit::Set { key: other.list_key(), value: words.join("\n") }).run(tx)?;
                    }
                }
                tx.name(format!("read {} as {label}", text::quoted(&word)));
                Ok(())
            }
        }
    }
}

impl Campaign {
    /// All that a player's message is read against.
    pub fn sender(&self, player: PlayerId) -> Result<Sender> {
        let edition = self.edition(Audience::Player(player))?;
        let mut towns = Vec::new();
        if let Some(land) = edition.land_history()? {
            for town in land.landmarks.iter().filter(|it| it.kind == LandmarkKind::Town) {
                towns.extend(land.ground.region_at(town.at).map(|region| (town.name.clone(), land.ground.id(region))));
            }
        }
        Ok(Sender { player, world: self.world()?, known: edition.world_of(None)?, towns })
    }

    /// A blank order form, from what that player knows alone.
    pub fn order_form(&self, player: PlayerId) -> Result<String> {
        let known = self.world_for(Audience::Player(player), None)?;
        Ok(message::blank_form(&known, player, |actor| rules::allowance(&known, actor).total)?)
    }
}

/// Those who play anybody in this round, each with the orders that they have sent.
pub fn roll_call(world: &World) -> Vec<(&Player, Vec<&Event>)> {
    let all = world.players.iter().map(|player| (player, world.orders_sent_by(player.id).collect::<Vec<_>>()));
    all.filter(|(player, sent)| !sent.is_empty() || !message::played_by(world, player.id).is_empty()).collect()
}
