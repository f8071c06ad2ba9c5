//! Commands on faiths and movements. Secrecy and removal are in [`super::society::Command`], as for any fact.

mod changes;
mod removal;
#[cfg(test)]
mod tests;

pub(super) use changes::pass_followers;

use super::society::When;
use super::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::rules::faith::Beliefs;
use crate::world::{
    Cause, Change, Event, EventId, Faith, FaithId, FaithKind, FaithTurn, Id, Secrecy, SocietyId, Sway, Topic, World,
    text,
};

#[derive(Clone, Debug)]
pub enum Command {
    Add(NewFaith),
    /// Sets a following, or with no level ends it.
    Follow {
        faith: FaithId,
        society: SocietyId,
        level: Option<Level>,
        /// It is an event, which the chronicle tells.
        told: bool,
        when: When,
    },
    /// A sect breaks away in one society, where its parent loses a step.
    Split {
        parent: FaithId,
        name: String,
        society: SocietyId,
        /// If None, one step below its parent's.
        level: Option<Level>,
        when: When,
    },
    /// Corrects its name and kind in every round.
    Edit {
        id: FaithId,
        name: String,
        kind: FaithKind,
    },
    /// Says which faith an action preaches.
    Preach(EventId, Option<FaithId>),
}

#[derive(Clone, Debug, Default)]
pub struct NewFaith {
    pub name: String,
    pub kind: FaithKind,
    /// Where it arises, with a following at `level`.
    pub cradle: Option<SocietyId>,
    pub level: Level,
    /// It has long been there, so the chronicle tells of no founding.
    pub standing: bool,
    pub when: When,
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Add(new) => tx.add_faith(new),
            Self::Follow { faith, society, level, told, when } => tx.follow(faith, society, level, told, &when),
            Self::Split { parent, name, society, level, when } => tx.split_faith(parent, &name, society, level, &when),
            Self::Edit { id, name, kind } => tx.keeping_links(|tx| tx.edit_faith(id, &name, kind)),
            Self::Preach(event, faith) => tx.preach(event, faith),
        }
    }
}

impl Tx<'_> {
    fn add_faith(&mut self, NewFaith { name, kind, cradle, level, standing, when }: NewFaith) -> Result<()> {
        let name = self.free_faith_name(Id::NEW, &name)?;
        self.name(format!("add {}", text::running(&name)));
        if let Some(society) = cradle.filter(|_| !standing) {
            let mut event = self.turn_of_faith(FaithTurn::Founding, society, None, &when)?;
            event.add_changes([Change::Faith { name, kind, society, level, parent: None }]);
            return self.record(event).map(drop);
        }
        let origin = match cradle {
            Some(society) => self.origin_for(society.into(), &when)?,
            None => self.decree(Some(self.round_for(&when)?), when.secrecy)?,
        };
        let first_round = origin.round;
        let secrecy = origin.secrecy.clone();
        let faith = Faith { id: Id::NEW, name, kind, cradle, parent: None, first_round, cause: Cause::NONE, secrecy };
        let id = self.store_faith(faith)?;
        // The faith keeps the secret, so that its first following comes out with it.
        let origin = self.decree(Some(first_round), Secrecy::PUBLIC)?;
        cradle.map_or(Ok(()), |society| self.sway(id, society, Sway::To(Some(level)), &origin))
    }

    fn follow(&mut self, id: FaithId, society: SocietyId, level: Option<Level>, told: bool, when: &When) -> Result<()> {
        let faith = self.store.get(id)?;
        let origin = self.origin_for(society.into(), when)?;
        let world = self.world_at(origin.round)?;
        check_founded(&faith, &world)?;
        if world.society(society).is_some_and(|sheet| sheet.fallen) {
            self.warn(format!(
                "{} fallen, so this counts only after a revival.",
                text::does(world.name(society), "has", "have")
            ));
        }
        self.name(format!(
            "set the following of {} in {}",
            text::running(&faith.name),
            text::running(world.name(society))
        ));
        if !told {
            return self.sway(id, society, Sway::To(level), &origin);
        }
        let mut event = self.turn_of_faith(FaithTurn::Spread, society, Some(id), when)?;
        let beliefs = Beliefs::of(&world, &world.who_knows(&event));
        let before = beliefs.level(id, society);
        if level == before {
            return refuse("The following stands at that level already, so there is nothing to tell.", "");
        } else if level < before {
            let is_end = level.is_none() && beliefs.extent(id) == 1;
            event.topic = Topic::Faith(if is_end { FaithTurn::End } else { FaithTurn::Decline });
        }
        event.add_changes([Change::Following { faith: id, society, sway: Sway::To(level) }]);
        self.record(event).map(drop)
    }

    fn split_faith(
        &mut self,
        parent: FaithId,
        name: &str,
        society: SocietyId,
        level: Option<Level>,
        when: &When,
    ) -> Result<()> {
        let whole = self.store.get(parent)?;
        let name = self.free_faith_name(Id::NEW, name)?;
        let mut event = self.turn_of_faith(FaithTurn::Schism, society, Some(parent), when)?;
        let world = self.world_at(event.round)?;
        check_founded(&whole, &world)?;
        let beliefs = Beliefs::of(&world, &world.who_knows(&event));
        let old = text::running(&whole.name);
        let before = beliefs.level(parent, society);
        if before.is_none() {
            self.warn(format!("Nobody in {} is known to follow {old}.", text::running(world.name(society))));
        }
        let level = level.or(Sway::By(-1).after(before)).unwrap_or(world.rules.faiths.foothold);
        self.name(format!("split {} from {old}", text::running(&name)));
        event.add_changes([Change::Faith { name, kind: whole.kind, society, level, parent: Some(parent) }]);
        event.add_changes(beliefs.loss(parent, society));
        self.record(event).map(drop)
    }

    /// An event that is not stored yet.
    fn turn_of_faith(&self, turn: FaithTurn, society: SocietyId, faith: Option<FaithId>, when: &When) -> Result<Event> {
        let origin = self.origin_for(society.into(), when)?;
        let event = Event::new(Topic::Faith(turn), origin.round, self.phase_in(origin.round)?);
        Ok(Event { society: Some(society), faith, year: when.year, secrecy: origin.secrecy, ..event })
    }

    fn edit_faith(&mut self, id: FaithId, typed: &str, kind: FaithKind) -> Result<()> {
        let old = self.store.get(id)?;
        let new = Faith { name: self.free_faith_name(id, typed)?, kind, ..old.clone() };
        // The change that founded it follows, so that the edit outlasts a reopening of its event.
        if let Some(mut founding) = self.change_behind(&new)? {
            if let Change::Faith { name, kind, .. } = &mut founding.change {
                name.clone_from(&new.name);
                *kind = new.kind;
            }
            self.store.update(&founding)?;
        }
        self.name(format!("change {}", text::running(&old.name)));
        self.update_fact(new)
    }

    /// Dice that have fallen stand, and the table proposes anew.
    fn preach(&mut self, id: EventId, faith: Option<FaithId>) -> Result<()> {
        let mut event = self.store.get(id)?;
        if event.topic.preset().is_none() {
            return refuse(format!("Event {id} is no action, so it preaches nothing."), "Edit its changes instead.");
        }
        let world = self.world_at(event.round)?;
        self.name_faith(&world, &mut event, faith)?;
        if event.stands() {
            self.rejudge(&mut event, true)?
        } else {
            self.save(&event)?
        }
        self.name_after("change the faith of", &event)
    }

    /// What is done for a secret faith is as secret, or its effects would show.
    pub(in crate::campaign) fn name_faith(
        &mut self,
        world: &World,
        event: &mut Event,
        id: Option<FaithId>,
    ) -> Result<()> {
        event.faith = id;
        let Some(faith) = id.map(|id| self.store.get(id)).transpose()? else { return Ok(()) };
        check_founded(&faith, world)?;
        let known = world.who_knows(&faith);
        if known.is_secret(world.today) && !event.secrecy.is_secret(world.today) {
            self.warn(format!("{} a secret, so this action is one too.", text::does(&faith.name, "is", "are")));
            let secrecy = Secrecy { prepared: event.secrecy.prepared, ..known };
            if event.id == Id::NEW { event.secrecy = secrecy } else { self.set_event_secrecy(event, secrecy)? }
        }
        Ok(())
    }
}

fn check_founded(faith: &Faith, world: &World) -> Result<()> {
    if world.round < faith.first_round {
        let cause =
            format!("{} the history only in round {}.", text::does(&faith.name, "enters", "enter"), faith.first_round);
        return refuse(cause, "Choose that round or a later one.");
    }
    Ok(())
}
