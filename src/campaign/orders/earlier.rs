//! How a message stands to the orders that its sender has given already in this round.

use crate::import::message::{Order, Reading, numbers_of, same_words};
use crate::rules;
use crate::world::{Event, EventId, PlayerId, Status, Subject, World, text};

#[derive(Clone, Debug, Default)]
pub struct Earlier {
    /// For each order of the message, the action that it has become already.
    pub declared: Vec<Option<EventId>>,
    /// The sender's other orders that are not rolled yet.
    pub open: Vec<EventId>,
    /// Those of them that the message would replace: all, unless it names only some, by starting at a later number or
    /// by speaking of the first.
    pub replaceable: Vec<EventId>,
    /// Their other orders that have been rolled, and stand whatever the message says.
    pub rolled: Vec<EventId>,
    /// The message says that it is a correction, or repeats one of the earlier orders.
    pub is_correction: bool,
}

impl Earlier {
    pub fn of(world: &World, reading: &Reading) -> Self {
        let declared = declared_as(world, reading.sender, &reading.orders);
        let others = world.orders_sent_by(reading.sender).filter(|event| !declared.contains(&Some(event.id)));
        let (open, rolled): (Vec<_>, Vec<_>) = others.partition(|event| event.status == Status::Declared);
        let numbers: Vec<_> = reading.orders.iter().map(|order| order.number).collect();
        let mut words = reading.set_aside().flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
        let is_of_first =
            numbers == [Some(1)] && words.any(|word| ["first", "1", "1st"].contains(&text::fold(word).as_str()));
        let is_partial = is_of_first || numbers.first().is_some_and(|first| first.is_some_and(|first| first > 1));
        let theirs = numbers_of(open.iter().map(|event| event.order.as_str()), world);
        // Orders under bullets go by their places.
        let theirs = theirs.into_iter().zip(1..).map(|(number, place)| number.or(Some(place)));
        let is_retold = |event: &Event| reading.orders.iter().any(|order| has_title(event, order));
        let named =
            open.iter().zip(theirs).filter(|(it, number)| !is_partial || numbers.contains(number) || is_retold(it));
        let replaceable: Vec<_> = named.map(|(event, _)| event.id).collect();
        let repeats = declared.iter().any(Option::is_some) || open.iter().any(|event| is_retold(event));
        let has_news = declared.iter().any(Option::is_none);
        let is_correction = !replaceable.is_empty() && (reading.is_correction || has_news && (repeats || is_partial));
        let ids = |events: Vec<&Event>| events.iter().map(|event| event.id).collect();
        Self { declared, open: ids(open), replaceable, rolled: ids(rolled), is_correction }
    }
}

pub(super) fn has_title(event: &Event, order: &Order) -> bool {
    !event.title.is_empty() && text::same_name(&event.title, &order.title)
}

/// An order is declared already if an action has its words, or has its title and has been rolled.
pub(super) fn declared_as(world: &World, sender: PlayerId, orders: &[Order]) -> Vec<Option<EventId>> {
    let mut unmatched: Vec<_> = world.orders_sent_by(sender).collect();
    let find = |order: &Order| {
        // The same words under another's heading are another order.
        let is_rivalled = orders.iter().any(|other| other.actor != order.actor && same_words(&other.text, &order.text));
        let is_same = |event: &&Event| {
            same_words(&event.order, &order.text) && (!is_rivalled || event.actor() == Some(order.actor))
        };
        let is_rolled = |event: &&Event| event.status != Status::Declared && has_title(event, order);
        let at = unmatched.iter().position(is_same).or_else(|| unmatched.iter().position(is_rolled))?;
        Some(unmatched.remove(at).id)
    };
    orders.iter().map(find).collect()
}

/// A warning for each actor whom the new orders would take past their allowance.
pub fn overspent<'a>(world: &World, new: impl Iterator<Item = &'a Order> + Clone, replaces: &[EventId]) -> Vec<String> {
    let mut actors: Vec<Subject> = new.clone().map(|order| order.actor).collect();
    actors.sort();
    actors.dedup();
    let warning = |actor: Subject| {
        let is_freed = |event: &&Event| {
            let is_refilled =
                new.clone().any(|order| order.continues.is_some() && order.continues == event.project.map(|it| it.id));
            event.actor() == Some(actor)
                && event.status != Status::Void
                && (replaces.contains(&event.id) || is_refilled)
        };
        let freed: u32 = world.events.iter().filter(is_freed).map(|event| event.slots).sum();
        let asked: u32 = new.clone().filter(|order| order.actor == actor).map(|order| order.slots).sum();
        let allowance = rules::allowance(world, actor);
        let spent = allowance.spent.saturating_sub(freed) + asked;
        let has = text::count(allowance.total as usize, "action");
        let name = world.name(actor);
        (spent > allowance.total)
            .then(|| format!("{name} is over the allowance: {has} this round, and these orders make {spent}."))
    };
    actors.into_iter().filter_map(warning).collect()
}
