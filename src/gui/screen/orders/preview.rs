//! What the message in hand would declare, with all that the GM has made of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::campaign::orders::{Command, Earlier, overspent};
use crate::campaign::{Campaign, Result, Revision};
use crate::import::message::{self, Correction, Link, Order, Reading, Sender, Wait};
use crate::world::{EventId, PlayerId, Refusal, text};

#[derive(Default)]
pub struct Preview {
    pub choices: Choices,
    /// Kept, since a player's world takes longer to load than a message to read.
    sender: Option<(Revision, Sender)>,
    /// As it was read, and with the corrections.
    found: Option<Reading>,
    pub reading: Option<Reading>,
    pub refusal: Option<Refusal>,
    pub earlier: Earlier,
}

/// The GM's say. It is kept with the draft of the message.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Choices {
    pub sender: Option<PlayerId>,
    /// The lines of each order, once any have been split or joined.
    blocks: Option<Vec<Range<usize>>>,
    /// Each with the first line of its order.
    corrections: Vec<(usize, Correction)>,
    replaces: Option<Vec<EventId>>,
}

/// A change to where the orders start and end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    Start,
    Join,
    SetAside,
}

impl Cut {
    pub fn key(self) -> &'static str {
        match self {
            Self::Start => "n",
            Self::Join => "j",
            Self::SetAside => "Delete",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Start => "Start an order here",
            Self::Join => "Join to the order above",
            Self::SetAside => "Set aside from here",
        }
    }
}

impl Preview {
    pub fn read(&mut self, text: &str, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        let before = self.found.take();
        (self.reading, self.refusal, self.earlier) = Default::default();
        if text.trim().is_empty() {
            return Ok(());
        }
        self.choices.sender = self.choices.sender.filter(|id| world.player(*id).is_some());
        let Some(player) = self.choices.sender.or_else(|| message::guess_sender(text, &world)) else {
            self.refusal = Some(Refusal::new("Nobody plays a society yet.", "Give one a player, on its sheet."));
            return Ok(());
        };
        let sender = match self.sender.take() {
            Some((revision, sender)) if (revision, sender.player) == (campaign.revision(), player) => sender,
            _ => campaign.sender(player)?,
        };
        let mut found = message::read(text, &sender, self.choices.blocks.as_deref());
        if let Some((before, now)) =
            before.as_ref().zip(found.as_ref().ok()).filter(|(a, b)| a.lines.len() != b.lines.len())
        {
            if now.message != before.message && self.choices.blocks.take().is_some() {
                found = message::read(text, &sender, None);
            }
            found.iter().for_each(|now| self.choices.follow(before, now));
        }
        (self.found, self.refusal) = (found.clone().ok(), found.err());
        self.sender = Some((campaign.revision(), sender));
        self.apply();
        Ok(())
    }

    fn apply(&mut self) {
        let (Some(mut reading), Some((_, sender))) = (self.found.clone(), &self.sender) else { return };
        for order in &mut reading.orders {
            let start = order.lines.start;
            let own = self.choices.corrections.iter().filter(|(line, _)| *line == start);
            own.for_each(|(_, correction)| order.correct(correction.clone(), &sender.world));
        }
        self.earlier = Earlier::of(&sender.world, &reading);
        self.reading = Some(reading);
    }

    pub fn sender(&self) -> Option<&Sender> {
        self.sender.as_ref().map(|(_, sender)| sender)
    }

    pub fn orders(&self) -> &[Order] {
        self.reading.as_ref().map_or(&[], |reading| &reading.orders)
    }

    fn new_orders(&self) -> impl Iterator<Item = &Order> + Clone {
        let all = self.orders().iter().zip(&self.earlier.declared);
        all.filter(|(order, declared)| declared.is_none() && !order.is_left_out).map(|(order, _)| order)
    }

    /// Whether all its orders are in the campaign already.
    pub fn is_spent(&self) -> bool {
        !self.earlier.declared.is_empty() && self.earlier.declared.iter().all(Option::is_some)
    }

    pub fn choose_sender(&mut self, player: PlayerId) {
        self.choices.sender = Some(player);
        self.choices.replaces = None;
    }

    pub fn correct(&mut self, line: usize, correction: Correction) {
        self.choices.corrections.retain(|(other, earlier)| (*other, earlier.label()) != (line, correction.label()));
        self.choices.corrections.push((line, correction));
        self.apply();
    }

    /// Until the GM says, a message that looks like a correction replaces, and any other adds.
    pub fn replaces(&self) -> Vec<EventId> {
        match &self.choices.replaces {
            Some(chosen) => chosen.iter().copied().filter(|id| self.earlier.open.contains(id)).collect(),
            None if self.earlier.is_correction => self.earlier.replaceable.clone(),
            None => Vec::new(),
        }
    }

    pub fn set_replaced(&mut self, ids: &[EventId], replace: bool) {
        let mut replaces = self.replaces();
        replaces.retain(|id| !ids.contains(id));
        replaces.extend(ids.iter().filter(|_| replace));
        self.choices.replaces = Some(replaces);
    }

    pub fn warnings(&self) -> Vec<String> {
        let Some((reading, sender)) = self.reading.as_ref().zip(self.sender()) else { return Vec::new() };
        reading.warnings.iter().cloned().chain(overspent(&sender.world, self.new_orders(), &self.replaces())).collect()
    }

    /// "Declare 3 orders, in place of 2". None if nothing would change.
    pub fn offer(&self) -> Option<String> {
        match (self.new_orders().count(), self.replaces().len()) {
            (0, 0) => None,
            (0, old) => Some(format!("Withdraw {}", text::count(old, "order"))),
            (new, 0) => Some(format!("Declare {}", text::count(new, "order"))),
            (new, old) => Some(format!("Declare {}, in place of {old}", text::count(new, "order"))),
        }
    }

    /// With what to say when it is done.
    pub fn command(&self) -> Option<(Command, String)> {
        let sender = self.offer().and(self.sender())?;
        let count = text::count(self.new_orders().count(), "order");
        let take = Command::Take { sender: sender.player, orders: self.orders().to_vec(), replaces: self.replaces() };
        Some((take, format!("{count} from {} declared.", sender.name())))
    }

    pub fn cuts_at(&self, line: usize) -> Vec<Cut> {
        let within = self.orders().iter().find(|order| order.lines.contains(&line));
        let is_inner = within.is_some_and(|order| order.lines.start < line);
        let has_order_above = self.orders().first().is_some_and(|first| first.lines.start < line);
        let cuts = [
            (Cut::Start, within.is_none() || is_inner),
            (Cut::Join, has_order_above && !is_inner),
            (Cut::SetAside, is_inner),
        ];
        cuts.into_iter().filter(|(_, fits)| *fits).map(|(cut, _)| cut).collect()
    }

    pub fn cut(&mut self, cut: Cut, line: usize) {
        let Some(reading) = &self.reading else { return };
        let is_empty = |at: usize| reading.lines.get(at).is_none_or(|line| reading.text_of(line).trim().is_empty());
        let mut blocks: Vec<_> = reading.orders.iter().map(|order| order.lines.clone()).collect();
        let next = blocks.iter().map(|block| block.start).find(|start| *start > line).unwrap_or(reading.lines.len());
        let within = blocks.iter().position(|block| block.contains(&line));
        // What was set aside comes in as far as its paragraph goes.
        let end = within.map_or_else(|| (line..next).find(|at| is_empty(*at)).unwrap_or(next), |at| blocks[at].end);
        if let Some(at) = within {
            blocks[at].end =
                (blocks[at].start..line).rfind(|at| !is_empty(*at)).map_or(blocks[at].start, |last| last + 1);
        }
        blocks.retain(|block| !block.is_empty());
        match (cut, blocks.iter_mut().rfind(|block| block.start < line)) {
            (Cut::Join, Some(above)) => above.end = end,
            (Cut::SetAside, _) => {}
            _ => blocks.push(line..end),
        }
        self.choices.blocks = Some(blocks);
    }
}

impl Choices {
    /// Keeps the corrections with their orders when lines are added or removed.
    fn follow(&mut self, before: &Reading, now: &Reading) {
        let moved = |line: usize| {
            let at = before.orders.iter().position(|order| order.lines.start == line)?;
            let same = now.orders.iter().find(|order| order.text == before.orders[at].text);
            same.or(now.orders.get(at).filter(|_| now.orders.len() >= before.orders.len()))
                .map(|order| order.lines.start)
        };
        self.corrections.retain_mut(|(line, correction)| {
            let linked = match correction {
                Correction::Supports(Some(Link::Order(other)))
                | Correction::Condition(Some(Wait::Succeeds(Link::Order(other)) | Wait::Fails(Link::Order(other)))) => {
                    Some(other)
                }
                _ => None,
            };
            [Some(line), linked].into_iter().flatten().all(|line| moved(*line).map(|to| *line = to).is_some())
        });
    }
}
