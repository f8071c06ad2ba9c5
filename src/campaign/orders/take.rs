//! Declaring a message's orders, withdrawing those that it replaces, and mending the ties between them.

use super::earlier::{declared_as, has_title};
use crate::campaign::play::{Command as Play, Declaration};
use crate::campaign::{Error, Result, Tx, refuse};
use crate::import::message::{self, Link, Order, Wait};
use crate::rules;
use crate::world::{Condition, Event, EventId, PlayerId, Status, World, text};

impl Tx<'_> {
    pub(super) fn take_orders(&mut self, sender: PlayerId, mut orders: Vec<Order>, replaces: &[EventId]) -> Result<()> {
        let world = self.world()?;
        let name = self.store.get(sender)?.name;
        orders.retain(|order| !order.is_left_out);
        let mut ids = declared_as(&world, sender, &orders);
        let is_replaced = |event: &&Event| replaces.contains(&event.id) && !ids.contains(&Some(event.id));
        let replaced: Vec<_> = world.orders_sent_by(sender).filter(is_replaced).collect();
        let is_gone = |id: Option<EventId>| replaced.iter().any(|event| Some(event.id) == id);
        let tied = world.events.iter().filter(|it| it.stands() && !is_gone(Some(it.id)));
        let tied: Vec<_> = tied.filter(|it| is_gone(it.supports) || is_gone(it.awaited())).collect();
        for event in &tied {
            let condition = event.condition.clone().filter(|_| !is_gone(event.awaited()));
            Play::Link { id: event.id, supports: event.supports.filter(|id| !is_gone(Some(*id))), condition }
                .run(self)?;
        }
        // The latest first, since it may wait on the others.
        replaced.iter().rev().try_for_each(|event| self.withdraw_order(&world, event))?;

        let is_new: Vec<_> = ids.iter().map(Option::is_none).collect();
        for at in (0..orders.len()).filter(|at| is_new[*at]) {
            let links = Links { world: &world, orders: &orders, ids: &ids, replaced: &replaced };
            ids[at] = Some(self.declare_order(sender, &orders[at], &links)?);
        }
        let links = Links { world: &world, orders: &orders, ids: &ids, replaced: &replaced };
        for ((order, id), _) in orders.iter().zip(ids.iter().flatten()).zip(&is_new).filter(|(_, is_new)| **is_new) {
            let event = self.store.get(*id)?;
            let supports = links.supports(order);
            let condition = links.condition(order).or(event.condition.clone());
            if (supports, &condition) != (event.supports, &event.condition) {
                Play::Link { id: *id, supports, condition }.run(self)?;
            }
        }
        tied.into_iter().try_for_each(|event| self.tie_again(event, &links))?;
        let ids: Vec<_> = ids.into_iter().flatten().collect();
        let added: Vec<_> = ids.iter().zip(&is_new).filter(|(_, is_new)| **is_new).map(|(id, _)| *id).collect();
        self.link_waiting_aid(&world, sender, &added)?;

        self.receipt.events = ids.iter().map(|id| self.store.get(*id)).collect::<std::result::Result<_, _>>()?;
        let new = orders.iter().zip(&is_new).filter(|(_, is_new)| **is_new).map(|(order, _)| order);
        super::overspent(&world, new, replaces).into_iter().for_each(|warning| self.warn(warning));
        self.name(format!("take {} orders", text::possessive(&name)));
        Ok(())
    }

    fn declare_order(&mut self, sender: PlayerId, order: &Order, links: &Links) -> Result<EventId> {
        let is_new_project = order.continues.is_none() && order.over > 1;
        let declaration = Declaration {
            target: order.target,
            place: order.place,
            army: order.army.clone(),
            faith: order.faith,
            title: order.title.clone(),
            skill: order.skill.clone(),
            task: order.task.clone(),
            improves: order.improves.clone(),
            risks: order.risks.clone(),
            modifiers: order.modifiers.clone(),
            slots: order.slots,
            secret: order.secret,
            secret_result: order.secret_result,
            order: order.text.clone(),
            sender: Some(sender),
            supports: links.supports(order),
            condition: links.condition(order),
            over: is_new_project.then_some(order.over),
            part: is_new_project.then_some(order.part),
            continues: order.continues,
            ..Declaration::new(order.actor, &order.preset)
        };
        let world = self.world()?;
        let said = self.receipt.warnings.len();
        let event = match self.declare(declaration) {
            Err(Error::Refused(why)) => {
                return refuse(format!("{} cannot be declared. {}", text::quoted(&order.text), why.cause), why.hint);
            }
            declared => declared?,
        };
        // A message is for the whole round, whatever the phase, and its allowance is judged once.
        let mut idle = rules::over_allowance(&world, &event);
        idle.extend(rules::out_of_phase(&world, &event));
        for warning in self.receipt.warnings.split_off(said).into_iter().filter(|it| !idle.contains(it)) {
            self.warn(format!("{}: {warning}", text::quoted(&world.headline(&event))));
        }
        Ok(event.id)
    }

    /// One that the GM has written on stays in the list, as void. A project's part goes back to how it was carried in.
    fn withdraw_order(&mut self, world: &World, event: &Event) -> Result<()> {
        let mut event = self.store.get(event.id)?;
        if event.status != Status::Declared {
            let cause = format!("{} has been rolled, so it is not replaced.", text::quoted(&world.headline(&event)));
            return refuse(cause, "Void it on the Round screen.");
        }
        let parts = self.project_parts(&event)?;
        match parts.iter().rfind(|part| part.round < event.round && part.stands()) {
            Some(previous) => {
                let carried = rules::next_part(world, previous);
                let check = carried.check;
                let slots = carried.slots;
                let place = carried.place;
                self.save(&Event { order: String::new(), condition: None, check, slots, place, ..event })
            }
            None if event.prose.is_empty() && event.reply.is_empty() && !self.store.is_referred_to(event.id)? => {
                self.strike_out(event.id)
            }
            None => self.retract(&mut event, Status::Void),
        }
    }

    /// Ties an action to whatever has taken the place of the one that it supported or waited on.
    fn tie_again(&mut self, event: &Event, links: &Links) -> Result<()> {
        let successor = |id: EventId| links.id(Link::Event(id));
        let supports = event.supports.and_then(successor);
        let condition = match event.condition.clone() {
            Some(Condition::Succeeds(id)) => successor(id).map(Condition::Succeeds),
            Some(Condition::Fails(id)) => successor(id).map(Condition::Fails),
            other => other,
        };
        if (supports.is_some(), condition.is_some()) != (event.supports.is_some(), event.condition.is_some()) {
            let title = text::quoted(&links.world.headline(event));
            self.warn(format!("{title} was tied to an order that is replaced, and now stands by itself."));
        }
        Play::Link { id: event.id, supports, condition }.run(self)
    }

    /// Messages come in any order, so another player may have offered aid to one of these already.
    fn link_waiting_aid(&mut self, before: &World, sender: PlayerId, added: &[EventId]) -> Result<()> {
        let is_waiting = |it: &&Event| it.status == Status::Declared && it.supports.is_none() && it.project.is_none();
        for event in before.events.iter().filter(is_waiting).filter(|it| message::speaks_of_aid(&it.order)) {
            let Some(helper) = event.sender.filter(|helper| *helper != sender) else { continue };
            let reading = message::read(&event.order, &self.campaign.sender(helper)?, None).ok();
            if let Some(Link::Event(id)) = reading.and_then(|it| it.orders.first()?.supports)
                && added.contains(&id)
            {
                Play::Link { id: event.id, supports: Some(id), condition: self.store.get(event.id)?.condition }
                    .run(self)?;
                let world = self.world()?;
                self.warn(format!(
                    "{} now supports {}, as its order asks.",
                    world.mention(event.id),
                    world.mention(id)
                ));
            }
        }
        Ok(())
    }
}

/// From the links of orders to the ids of actions, as far as those are declared.
struct Links<'a> {
    /// As it was before the message.
    world: &'a World,
    orders: &'a [Order],
    ids: &'a [Option<EventId>],
    replaced: &'a [&'a Event],
}

impl Links<'_> {
    fn id(&self, link: Link) -> Option<EventId> {
        let of = |is_it: &dyn Fn(&Order) -> bool| self.ids[self.orders.iter().position(is_it)?];
        match link {
            Link::Order(line) => of(&|order| order.lines.start == line),
            Link::Event(id) => match self.replaced.iter().find(|event| event.id == id) {
                Some(old) => of(&|order| has_title(old, order)),
                None => self.world.event(id).map(|event| event.id),
            },
        }
    }

    fn supports(&self, order: &Order) -> Option<EventId> {
        self.id(order.supports?)
    }

    fn condition(&self, order: &Order) -> Option<Condition> {
        match order.condition.as_ref()? {
            Wait::Succeeds(link) => self.id(*link).map(Condition::Succeeds),
            Wait::Fails(link) => self.id(*link).map(Condition::Fails),
            Wait::Words(words) => Some(Condition::Words(words.clone())),
        }
    }
}
