//! Rolling an event, editing what comes of it, and accepting it.

use std::collections::HashSet;

use crate::campaign::{Result, Tx, advice, refuse};
use crate::chance::Seeded;
use crate::fudge::{Dice, Outcome};
use crate::rules;
use crate::words::Words;
use crate::world::ruleset::Preset;
use crate::world::{
    Change, Consequence, Duration, Event, EventId, EventKind, Phase, ProvinceId, Status, Subject, Verdict, World, text,
};

/// How far back a suggestion looks, so as not to repeat itself.
const FRESH_FOR_ROUNDS: i32 = 40;

/// The GM's say in an event that is rolled and accepted in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settlement {
    pub dice: Option<Dice>,
    pub outcome: Option<Outcome>,
    /// For every timed effect, in place of the table's.
    pub rounds: Option<u32>,
    /// Takes the permanent step that the rules offer, or else makes the first effect permanent.
    pub permanent: bool,
}

impl Tx<'_> {
    pub(super) fn roll(&mut self, id: EventId, dice: Option<Dice>) -> Result<()> {
        let mut event = self.playable(id)?;
        self.revise(&mut event, |tx, world, event| {
            tx.warn_of_order(world, event);
            if rules::roll(world, event, dice, &mut tx.dice_for(event)?) {
                Ok(())
            } else {
                refuse(format!("{} has nothing to roll.", world.headline(event)), "Accept it, or veto it.")
            }
        })?;
        self.name_after("roll", &event)
    }

    pub(super) fn reroll(&mut self, id: EventId) -> Result<()> {
        let mut event = self.playable(id)?;
        self.revise(&mut event, |tx, world, event| {
            let next = Event { attempt: event.attempt + 1, ..event.clone() };
            let chance = &mut tx.dice_for(&next)?;
            if event.status != Status::Draft && event.check.is_some() {
                *event = next;
                rules::roll(world, event, None, chance);
            } else if let Some(other) = rules::redraft(world, event, chance) {
                *event = Event { status: event.status, ..other };
                tx.give_reason(world, event)?;
            } else {
                return refuse("The tables have nothing else to put in its place.", "Edit it, or veto it.");
            }
            Ok(())
        })?;
        self.name_after("reroll", &event)
    }

    pub(super) fn overrule(&mut self, id: EventId, outcome: Outcome) -> Result<()> {
        let mut event = self.playable(id)?;
        self.revise(&mut event, |tx, world, event| {
            tx.warn_of_order(world, event);
            event.verdict = Some(rules::decree(world, event, outcome));
            event.propose(rules::propose(world, event, &mut tx.dice_for(event)?));
            Ok(())
        })?;
        self.name_after("override", &event)
    }

    fn warn_of_order(&mut self, world: &World, event: &Event) {
        if event.verdict.is_none() {
            rules::out_of_order(world, event).into_iter().for_each(|warning| self.warn(warning));
        }
    }

    /// Saves an event whose check has changed, and reads its dice anew.
    pub(in crate::campaign) fn rejudge(&mut self, event: &mut Event, propose_anew: bool) -> Result<()> {
        let Some(old) = event.verdict.clone() else { return self.save(event) };
        self.revise(event, |tx, world, event| {
            let verdict = match old.dice.filter(|_| !old.overridden).and_then(|dice| rules::verdict(world, event, dice))
            {
                Some(verdict) => verdict,
                None => Verdict { sum: rules::sum(world, event).map(Box::new), ..old.clone() },
            };
            let outcome = verdict.outcome;
            event.verdict = Some(verdict);
            if outcome != old.outcome || propose_anew {
                event.propose(rules::propose(world, event, &mut tx.dice_for(event)?));
            }
            if outcome != old.outcome {
                let name = world.headline(event);
                tx.warn(format!(
                    "With the same dice, {name} goes from {} to {outcome}. The table proposes its changes anew.",
                    old.outcome
                ));
            }
            Ok(())
        })
    }

    /// A war or a settlement that has been rolled wins other land for it.
    pub(super) fn locate(&mut self, id: EventId, place: Option<ProvinceId>) -> Result<()> {
        let mut event = Event { place, ..self.store.get(id)? };
        let world = self.world_at(event.round)?;
        self.check_place(&world, place)?;

        if event.status != Status::Void && world.rules.preset_of(&event.topic).is_some_and(Preset::wins_land) {
            self.rejudge(&mut event, true)?;
        } else {
            self.save(&event)?;
        }
        self.name_after("change the place of", &event)
    }

    pub(super) fn set_changes(&mut self, id: EventId, edited: Vec<Consequence>) -> Result<()> {
        let mut event = self.playable(id)?;
        self.revise(&mut event, |tx, _, event| {
            let mut old = std::mem::take(&mut event.consequences);
            for Consequence { id, change, secrecy, .. } in edited {
                let kept = old.extract_if(.., |it| it.id == id).next();
                let kept = kept.unwrap_or_else(|| Consequence::added(change.clone()));
                let edits = kept.edits.clone().filter(|_| kept.change.is_like(&change));
                event.consequences.push(Consequence { secrecy, edits, ..kept.edited(change) });
            }
            Ok(old.into_iter().filter(|it| !it.added).try_for_each(|it| tx.store.update(&it.struck_out()))?)
        })?;
        self.name_after("edit what comes of", &event)
    }

    pub(super) fn suggest(&mut self, id: EventId, instead: Option<usize>) -> Result<()> {
        let mut event = self.store.get(id)?;
        let world = self.world_at(event.round)?;
        let recent = self.store.events(event.round - FRESH_FOR_ROUNDS..=event.round)?;
        let used: HashSet<_> = recent.iter().flat_map(|event| &event.incidentals).map(String::as_str).collect();
        let chance = &mut Seeded::of_text(&format!("{} {id} {:?}", self.header()?.seed, event.incidentals));
        let Some(line) =
            world.rules.lore.suggest(&world.in_public(&event), &event, 1, |line| used.contains(line), chance).pop()
        else {
            return refuse(
                "The tables have no more incidentals for this.",
                "Write your own, or add some on the Rules screen.",
            );
        };
        match instead.and_then(|index| event.incidentals.get_mut(index)) {
            Some(old) => *old = line,
            None => event.incidentals.push(line),
        }
        self.save(&event)?;
        self.name_after("suggest an incidental for", &event)
    }

    pub(in crate::campaign) fn approve(&mut self, id: EventId) -> Result<()> {
        let event = self.playable(id)?;
        let world = self.world_at(event.round)?;
        match event.status {
            Status::Accepted => return refuse(format!("{} is settled already.", world.headline(&event)), REOPEN),
            Status::Declared if event.check.is_some() && event.verdict.is_none() => {
                return refuse(
                    format!("{} has not been rolled.", world.headline(&event)),
                    "Roll it, or choose its result.",
                );
            }
            Status::Rolled => advice::warnings(&world, &event).into_iter().for_each(|warning| self.warn(warning)),
            _ => {}
        }
        self.name_after("accept", &event)?;
        self.admit(&world, event)
    }

    /// Accepts an event, or puts a draft that has yet to be rolled on the table.
    pub(super) fn admit(&mut self, world: &World, mut event: Event) -> Result<()> {
        event.secrecy = self.stamp(event.secrecy, event.round)?;
        if event.check.is_some() && event.verdict.is_none() {
            if let Some(target) = event.target {
                let what = world.headline(&event);
                let who = event.actor().map_or("", |actor| world.name(actor));
                let (who, whom) = (text::running(who), text::running(world.name(target)));
                self.warn(format!("{what}, by {who} against {whom}, is still to be resolved."));
            }
            return self.retract(&mut event, Status::Declared);
        }
        self.accept(&mut event)
    }

    pub(super) fn settle(&mut self, id: EventId, say: Settlement) -> Result<()> {
        let event = self.store.get(id)?;
        if event.status == Status::Lapsed && say.outcome.is_none() {
            self.report(&event);
            self.warn("It has lapsed, so nothing is rolled. To roll it all the same, reopen it first.");
            return self.name_after("resolve", &event);
        } else if event.status == Status::Lapsed {
            self.reopen(id)?;
        }
        let event = self.playable(id)?;
        if event.status == Status::Accepted {
            return self.approve(id);
        }
        let header = self.header()?;
        if event.kind() == EventKind::Action && event.round == header.round && header.phase != Phase::Resolution {
            self.warn(format!(
                "Actions are resolved in the resolution phase, and play is in the {} phase.",
                header.phase.key()
            ));
        }
        if say.dice.is_some() || event.check.is_some() && event.verdict.is_none() && say.outcome.is_none() {
            self.roll(id, say.dice)?;
        }
        if let Some(outcome) = say.outcome {
            self.overrule(id, outcome)?;
        }
        let mut changes = self.store.get(id)?.consequences;
        let offered = changes.iter().any(|it| matches!(it.change, Change::Effect { may_last: true, .. }));
        let mut step = say.permanent;
        for change in changes.iter_mut().map(|it| &mut it.change) {
            if let Change::Effect { duration, may_last, .. } = change {
                if say.permanent && *may_last || !offered && std::mem::take(&mut step) {
                    *duration = Duration::Permanent;
                } else if let (Some(rounds), Duration::Rounds(_)) = (say.rounds, *duration) {
                    *duration = Duration::Rounds(rounds);
                }
            }
        }
        if say.permanent || say.rounds.is_some() {
            self.set_changes(id, changes)?;
        }
        self.approve(id)?;
        self.name_after("resolve", &event)
    }

    pub(super) fn reopen(&mut self, id: EventId) -> Result<()> {
        let mut event = self.store.get(id)?;
        let status = match event.kind() {
            EventKind::Duel => return self.restore_duel(id),
            EventKind::Milestone | EventKind::Scene => {
                return refuse(format!("A {} cannot be reopened.", event.kind().key()), "Undo, or enter it again.");
            }
            _ if event.is_giving_up() && event.status == Status::Accepted => {
                return refuse("This gave a project up, and has no roll.", "Resume the project.");
            }
            _ if event.is_giving_up() => {
                return self.accept(&mut event).and_then(|()| self.name_after("restore", &event));
            }
            EventKind::Note => return self.accept(&mut event).and_then(|()| self.name_after("restore", &event)),
            EventKind::Action | EventKind::Juncture if event.verdict.is_some() => Status::Rolled,
            EventKind::Action | EventKind::Juncture => Status::Declared,
            EventKind::Disaster | EventKind::Happening | EventKind::Drift | EventKind::Faith => Status::Draft,
        };
        let verb = if event.status == Status::Void { "restore" } else { "reopen" };
        self.retract(&mut event, status)?;
        self.name_after(verb, &event)
    }

    /// An event that is settled with dice and changes, and is not void.
    fn playable(&self, id: EventId) -> Result<Event> {
        let event = self.store.get(id)?;
        match (event.kind(), event.status) {
            (EventKind::Milestone | EventKind::Duel | EventKind::Scene, _) => {
                refuse(format!("Event {id} is a {}, which is not settled by a roll.", event.kind().key()), "")
            }
            (_, Status::Void) => refuse(format!("Event {id} is void."), REOPEN),
            (_, Status::Lapsed) => refuse(format!("Event {id} has lapsed."), REOPEN),
            _ if event.is_giving_up() => refuse("This gave a project up, and has no roll.", "Resume the project."),
            _ => Ok(event),
        }
    }

    /// Changes a verdict or what follows from it, in a world without the event's own consequences.
    fn revise(
        &mut self,
        event: &mut Event,
        change: impl FnOnce(&mut Self, &World, &mut Event) -> Result<()>,
    ) -> Result<()> {
        let settled = event.status == Status::Accepted;
        if settled {
            self.retract(event, Status::Rolled)?;
        }
        let world = self.world_at(event.round)?;
        let earlier = event.clone();
        change(self, &world, event)?;
        self.offer_scope(&world, event)?;
        let is_proposed_anew = (&event.verdict, event.attempt) != (&earlier.verdict, earlier.attempt);
        let added: Vec<_> =
            event.consequences.iter().filter(|it| it.added).map(|it| it.change.describe(&world)).collect();
        if is_proposed_anew && !added.is_empty() {
            self.warn(format!("What you added stays: {}.", text::list(added)));
        }
        if settled {
            return self.accept(event);
        }
        if event.status == Status::Declared && event.verdict.is_some() {
            event.status = Status::Rolled;
        }
        event.secrecy = self.stamp(event.secrecy.clone(), event.round)?;
        self.save_with_changes(event)
    }

    /// Keyed so that no other actor's roll, and no other kind of roll, shifts this one.
    fn dice_for(&self, event: &Event) -> Result<Seeded> {
        let actor = event.actor().map_or(0, Subject::dice_key);
        self.chance(
            event.kind().key(),
            &[event.round.0.into(), actor, self.store.ordinal(event)?, event.attempt.into()],
        )
    }
}

const REOPEN: &str = "Reopen it first.";
