//! From a row of the result table to effects: which attributes move, for how long, and whether a step may last.

use super::roll::holder;
use crate::chance::{Chance, shuffle};
use crate::fudge::{Level, Outcome};
use crate::world::ruleset::is_military;
use crate::world::{AttrKey, Change, Duration, Event, EventKind, Role, Ruleset, Status, Subject, World};

/// One party's share in a result.
pub(super) struct Stakes<'a> {
    pub party: Subject,
    pub row: Outcome,
    /// First choice first.
    pub attributes: Vec<AttrKey>,
    /// The least number of rounds.
    pub at_least: u32,
    pub event: &'a Event,
}

impl Stakes<'_> {
    pub fn effects(mut self, world: &World, chance: &mut impl Chance) -> Vec<Change> {
        let rules = &world.rules;
        let row = world.rules.row(self.row);
        let count = row.attributes.roll(chance) as usize;
        let rounds = row.rounds.roll(chance).max(self.at_least).saturating_mul(times_as_long(self.event));
        let by = if self.row.is_success() { 1 } else { -1 };
        let mut offer = self.earns_a_step(world);
        let scope = rules.key_of(Role::Scope);

        // A list that is too short goes on with the neighbours of its first entry on the sheet.
        let group = self.attributes.first().and_then(|key| rules.attribute(key)).map(|attribute| attribute.group);
        let neighbours = group.into_iter().flat_map(|group| rules.group(group));
        let spare = neighbours.chain(rules.sheet()).map(|attribute| &attribute.key);
        let mut keys: Vec<AttrKey> = Vec::new();
        for key in self.attributes.drain(..).chain(spare.filter(|key| Some(*key) != scope).cloned()) {
            if keys.len() == count {
                break;
            } else if !keys.contains(&key) {
                keys.push(key);
            }
        }

        let effect = |attribute: AttrKey| {
            let subject = match (self.party, holder(world, self.party, &attribute)) {
                // The event names the home that a person is known to have.
                (Subject::Person(_), Subject::Society(home)) => self.event.society.unwrap_or(home).into(),
                (_, holder) => holder,
            };
            let is_scope = Some(&attribute) == scope;
            let may_last = (offer || is_scope) && !is_military(&attribute) && has_room(world, subject, &attribute, by);
            offer &= !may_last;
            // Scope changes only permanently, so until the GM takes the step it changes nothing.
            let duration = Duration::Rounds(if is_scope { 0 } else { rounds });
            Change::Effect { subject, attribute, by, duration, may_last }
        };
        keys.into_iter().map(effect).collect()
    }

    fn earns_a_step(&self, world: &World) -> bool {
        let rolls = &world.rules.rolls;
        let event = self.event;
        let Some(verdict) = &event.verdict else { return false };
        let luck = verdict.dice.map_or(0, |dice| dice.sum() * verdict.outcome.value().signum());
        if event.actor() == Some(self.party) && super::leaves_something_lasting(world, event, self.row) {
            return rolls.permanent_steps;
        }
        rolls.permanent_steps
            && event.kind() == EventKind::Action
            && self.row.value().abs() == 4
            && luck >= rolls.permanent_dice
            && steps_taken(world, event, self.party) == 0
    }
}

/// A project's effects last as many times longer as it had rounds.
pub(super) fn times_as_long(event: &Event) -> u32 {
    event.project.map_or(1, |project| project.of.max(1))
}

/// The permanent steps that the round's other actions have given to a subject's society.
pub(super) fn steps_taken(world: &World, event: &Event, subject: Subject) -> usize {
    let others = world
        .events
        .iter()
        .filter(|other| other.id != event.id && other.kind() == EventKind::Action && other.status == Status::Accepted);
    others.map(|other| steps_in(world, other, subject)).sum()
}

pub(super) fn steps_in(world: &World, event: &Event, whose: Subject) -> usize {
    let society = |subject: Subject| world.home(subject).map_or(subject, Subject::from);
    let is_step = |change: &&Change| matches!(change, Change::Effect { subject, duration: Duration::Permanent, .. } if society(*subject) == society(whose));
    event.changes().filter(is_step).count()
}

/// Whether a permanent step stays on the ladder, counting those that start next round.
pub fn has_room(world: &World, subject: Subject, key: &AttrKey, by: i32) -> bool {
    world.values(subject).is_some_and(|values| {
        let coming = values.coming.iter().filter(|effect| effect.attribute == *key && effect.last_round.is_none());
        Level::new(values.lasting(key) + coming.map(|effect| effect.by).sum::<i32>() + by).is_some()
    })
}

/// The attributes in use that a table's list names, in its order. Among the humanities, chance decides.
pub(super) fn listed(rules: &Ruleset, entries: &[AttrKey], chance: &mut impl Chance) -> Vec<AttrKey> {
    let expand = |entry| {
        let mut keys = rules.expand(entry);
        shuffle(chance, &mut keys);
        keys
    };
    entries.iter().flat_map(expand).collect()
}

/// The same in any order, for what befalls a society and is not of its choosing.
pub(super) fn shuffled(rules: &Ruleset, entries: &[AttrKey], chance: &mut impl Chance) -> Vec<AttrKey> {
    let mut entries = entries.to_vec();
    shuffle(chance, &mut entries);
    listed(rules, &entries, chance)
}
