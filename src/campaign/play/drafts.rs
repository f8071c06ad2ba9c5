//! What the app puts forward: the round's events and its junctures.

use crate::campaign::{Campaign, Result, Tx, refuse};
use crate::fudge::Level;
use crate::rules;
use crate::world::{Audience, Event, EventId, FaithTurn, Header, Pair, Refusal, SocietyId, Status, World, text};

/// What the GM can send on a society. Kinds are keys or labels from the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blow {
    /// Of a kind, or of one drawn by weight.
    Disaster(Option<String>),
    Happening(String),
    Faith(FaithTurn),
    /// External, with another society. It has the causes that are due, if any.
    Juncture(Option<SocietyId>),
}

impl Tx<'_> {
    pub(super) fn draft(&mut self) -> Result<()> {
        let (header, world) = (self.header()?, self.world()?);
        self.name(format!("roll the events of round {}", header.round));
        if header.drafted >= Some(header.round) {
            self.warn(format!("The events of round {} have been rolled already.", header.round));
            return Ok(());
        }
        for mut draft in rules::drafts(&world, header.seed) {
            self.offer_scope(&world, &mut draft)?;
            self.give_reason(&world, &mut draft)?;
            self.add_event(draft)?;
        }
        Ok(self.store.update(&Header { drafted: Some(header.round), ..header })?)
    }

    /// Records why the app chose an event.
    pub(in crate::campaign) fn give_reason(&self, world: &World, event: &mut Event) -> Result<()> {
        let Some(conflict) = rules::quarrel(world, event) else { return Ok(()) };
        let relation = match event.society.zip(event.target) {
            Some((one, other)) => {
                self.campaign.edition(Audience::Gm)?.public_relation(Pair::new(one, other), event.round)?
            }
            None => Level::FAIR,
        };
        event.reason = rules::reason(world, event, conflict, relation);
        Ok(())
    }

    pub(super) fn accept_drafts(&mut self) -> Result<()> {
        let world = self.world()?;
        for draft in world.events.iter().filter(|event| event.status == Status::Draft) {
            self.admit(&world, draft.clone())?;
        }
        self.name(format!("accept the events of round {}", world.round));
        Ok(())
    }

    /// Gives the events that it made: two for an external juncture.
    pub(super) fn strike(&mut self, society: SocietyId, blow: Blow) -> Result<Vec<EventId>> {
        let world = self.world()?;
        let Some(sheet) = world.society(society) else { return refuse("That society is not founded yet.", "") };
        if sheet.fallen {
            self.warn(format!("{} has fallen.", sheet.name));
        }
        let earlier = world.events.iter().filter(|event| event.society == Some(society)).count() as i64;
        let chance = &mut self.chance("strike", &[world.round.0.into(), society.number(), earlier])?;
        let mut event = match blow {
            Blow::Disaster(kind) => {
                let kind = kind.map(|kind| world.rules.find_disaster(&kind)).transpose()?;
                rules::disaster(&world, society, kind, chance)
            }
            Blow::Happening(kind) => {
                let row = world.rules.find_happening(&kind)?;
                match rules::happening(&world, society, row, chance) {
                    Some(event) => event,
                    None => {
                        return refuse(
                            format!("{} would change nothing for {} now.", row.label, sheet.name),
                            "Add a note instead.",
                        );
                    }
                }
            }
            Blow::Faith(turn) => {
                let lacking = || {
                    Refusal::new(
                        format!("The table has no such turn for {} now.", sheet.name),
                        "Record it on the faith itself.",
                    )
                };
                rules::faith::turn(&world, society, turn, chance).ok_or_else(lacking)?
            }
            Blow::Juncture(other) if other == Some(society) => {
                return refuse("An external juncture needs two different societies.", "");
            }
            Blow::Juncture(other) => {
                let due = self.campaign.juncture_due(society, other)?;
                let juncture = due.unwrap_or_else(|| rules::juncture(&world, society, other, &[]));
                return self.take_up(juncture, Status::Declared);
            }
        };
        self.give_reason(&world, &mut event)?;
        let event = self.add_event(event)?;
        self.name(format!("send {} on {}", world.headline(&event), sheet.name));
        Ok(vec![event.id])
    }

    pub(super) fn take_up(&mut self, juncture: Event, status: Status) -> Result<Vec<EventId>> {
        let world = self.world_at(juncture.round)?;
        let first = Event { status, ..juncture };
        let whose = text::list(first.subjects().map(|subject| world.name(subject)));
        let second = rules::other_side(&world, &first).filter(|_| status != Status::Void);
        self.name(format!("{} the juncture of {whose}", if status == Status::Void { "dismiss" } else { "take up" }));
        [first].into_iter().chain(second).map(|side| Ok(self.add_event(side)?.id)).collect()
    }
}

impl Campaign {
    /// The juncture that is due within a society, or between it and another.
    pub fn juncture_due(&self, society: SocietyId, other: Option<SocietyId>) -> Result<Option<Event>> {
        let fits =
            |due: &Event| [(due.society, due.target), (due.target, due.society)].contains(&(Some(society), other));
        Ok(rules::junctures_due(&*self.world()?).into_iter().find(fits))
    }
}
