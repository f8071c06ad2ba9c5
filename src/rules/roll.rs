//! The sum before a roll, the verdict after it, and the row of the result table that follows.

use super::military::{division, undivided};
use super::{action::abilities, allies, asset_offers, forces, land, war::comrades};
use crate::fudge::{Dice, Ladder, Level, Outcome, signed};
use crate::world::ruleset::{Conflict, Group, Preset, is_military};
use crate::world::{
    AttrKey, Event, EventKind, Formation, Input, Modifier, PersonKind, PersonSheet, Role, Skill, SocietyId, Source,
    Subject, Sum, Task, Term, Verdict, World, text,
};

pub(super) fn preset_of<'a>(world: &'a World, event: &Event) -> Option<&'a Preset> {
    world.rules.preset_of(&event.topic)
}

pub fn conflict_of(world: &World, event: &Event) -> Option<Conflict> {
    preset_of(world, event)?.conflict
}

/// In a civil war, a person who does not rule rolls for the rebels.
pub(super) fn leads_rebels(world: &World, event: &Event) -> bool {
    event.person.is_some_and(|id| event.society.and_then(|society| world.person(id)?.reign_in(society)).is_none())
}

/// Whose sheet holds an attribute for an actor. Persons have the political ones, organisations a Scope too,
/// and both draw on their society for the rest.
pub(super) fn holder(world: &World, actor: Subject, key: &AttrKey) -> Subject {
    let Some(person) = actor.person().and_then(|id| world.person(id)) else { return actor };
    let own = world.rules.attribute(key).is_some_and(|attribute| {
        attribute.group == Group::Political
            || attribute.role == Some(Role::Scope) && person.record.kind == PersonKind::Organisation
    });
    person.society.filter(|_| !own).map_or(actor, Subject::from)
}

/// A society, and the army that it fights with unless that is the main one.
type Combatant<'a> = (SocietyId, Option<&'a Formation>);

/// Looks values up, and remembers which.
struct Lookup<'a> {
    world: &'a World,
    inputs: Vec<Input>,
}

impl Lookup<'_> {
    fn value(&mut self, subject: Subject, key: &AttrKey) -> i32 {
        let army = subject.society().filter(|_| is_military(key)).and_then(|id| self.world.society(id));
        let value = match army.map(|society| forces(&self.world.rules, society)) {
            Some(army) if *key == AttrKey::FORCE => army.force.value(),
            Some(army) => army.size.value(),
            None => self.world.values(subject).map_or(0, |values| values.level(key).value()),
        };
        let input = Input { subject, attribute: key.clone(), value };
        if !self.inputs.contains(&input) {
            self.inputs.push(input);
        }
        value
    }

    fn mean(&mut self, actor: Subject, keys: &[AttrKey]) -> Term {
        let (world, rules) = (self.world, &self.world.rules);
        let total: i32 = keys.iter().map(|key| self.value(holder(world, actor, key), key)).sum();
        let value = total.div_euclid(keys.len().max(1) as i32);
        let ladder = if let [key] = keys { rules.ladder_of(key) } else { Ladder::Level };
        let word = Level::new(value).map_or_else(|| signed(value), |level| level.word(ladder).into());
        let names = text::list(keys.iter().map(|key| rules.name_of(key)));
        Term { name: if keys.is_empty() { word } else { format!("{names}: {word}") }, value }
    }

    /// The Force or Size of the army that a side has named, or else of its main one, before any civil war.
    fn of_army(&mut self, (society, army): Combatant, key: &AttrKey) -> i32 {
        let Some((sheet, army)) = self.world.society(society).zip(army) else { return self.value(society.into(), key) };
        let strength = undivided(&self.world.rules, sheet, Some(army)).strength();
        if *key == AttrKey::FORCE { strength.force } else { strength.size }
    }

    fn prowess(&mut self, own: Combatant, opponent: Option<Combatant>) -> Term {
        let force = self.of_army(own, &AttrKey::FORCE);
        let mut size = |side: Combatant| self.of_army(side, &AttrKey::SIZE) + division(self.world, side.0);
        let ours = size(own);
        let lead = opponent.map_or(0, |opponent| (ours - size(opponent)).max(0));
        let numbers = if lead > 0 { format!(", {lead} more in Size") } else { String::new() };
        let whose = text::possessive(self.world.name(own.0));
        let army = own.1.map(|it| format!("{}: ", it.name));
        let name = format!("{whose} prowess ({}Force {}{numbers})", army.unwrap_or_default(), signed(force));
        Term { name, value: force + lead }
    }

    /// Each side of a civil war keeps the Force at one Size less, so that neither outnumbers the other.
    fn half(&mut self, whole: Combatant, rebels: bool) -> Term {
        let force = self.of_army(whole, &AttrKey::FORCE);
        let size = self.of_army(whole, &AttrKey::SIZE) - 1;
        let side = if rebels { "The rebels" } else { "The loyalists" };
        Term { name: format!("{side} (Force {}, Size {})", signed(force), signed(size)), value: force }
    }
}

/// Everything in an event's total but the dice. None if it has nothing to roll.
pub fn sum(world: &World, event: &Event) -> Option<Sum> {
    let check = event.check.as_ref()?;
    let actor = event.actor()?;
    let rules = &world.rules;
    let mut lookup = Lookup { world, inputs: Vec::new() };
    let level = |level: Level, ladder| Term { name: level.word(ladder).into(), value: level.value() };
    let civil = event.society.filter(|_| conflict_of(world, event) == Some(Conflict::CivilWar));
    let rebel = leads_rebels(world, event);
    let with =
        |society, army: &Option<String>| (society, army.as_ref().and_then(|name| world.formation(society, name)));
    let own = |society| with(society, &check.army);
    let theirs = |target| with(target, &check.opposing_army);

    let mut skill = match (&check.skill, civil, event.society) {
        (Skill::Level(skill), ..) => level(*skill, Ladder::Level),
        (Skill::Attributes(keys), ..) => lookup.mean(actor, keys),
        (Skill::Prowess, Some(society), _) => lookup.half(own(society), rebel),
        (Skill::Prowess, None, Some(society)) => lookup.prowess(own(society), event.target.map(theirs)),
        (Skill::Prowess, None, None) => level(Level::FAIR, Ladder::Level),
    };
    if event.kind() == EventKind::Disaster && matches!(check.skill, Skill::Attributes(_)) {
        skill.name += &format!(" ({} in a disaster)", signed(rules.disasters.skill));
        skill.value += rules.disasters.skill;
    }
    let task = match (&check.task, civil, event.target) {
        (Task::Level(task), ..) => level(*task, Ladder::Task),
        (Task::Prowess, Some(society), _) => lookup.half(own(society), !rebel),
        (Task::Prowess, None, Some(target)) => lookup.prowess(theirs(target), event.society.map(own)),
        (Task::Theirs(key), _, Some(target)) => {
            let theirs = lookup.mean(target.into(), std::slice::from_ref(key));
            Term { name: format!("{} {}", text::possessive(world.name(target)), theirs.name), ..theirs }
        }
        (_, _, None) => level(Level::FAIR, Ladder::Task),
    };

    let mut modifiers = check.modifiers.clone();
    let is_ally = |modifier: &Modifier| matches!(modifier.source, Source::Ally(_));
    cap(&mut modifiers, rules.military.ally_cap, |modifier| is_ally(modifier) && modifier.by > 0);
    cap(&mut modifiers, rules.military.ally_cap, |modifier| is_ally(modifier) && modifier.by < 0);
    let told = |modifier: &Modifier| matches!(modifier.source, Source::Duel(_) | Source::Scene(_));
    cap(&mut modifiers, rules.rolls.story_cap, told);
    cap(&mut modifiers, rules.aid.cap, |modifier| matches!(modifier.source, Source::Aid(_)));
    if event.kind() == EventKind::Action && event.slots > 1 {
        let extra = (event.slots - 1).min(1_000);
        let by = extra as i32 * rules.allowance.extra_slot;
        modifiers.push(Modifier { name: text::count(extra as usize, "extra slot"), by, source: Source::Rule });
    }
    if let (Some(society), Some(consent)) = (civil, rules.key_of(Role::Consent)) {
        let Term { name, value } = lookup.mean(society.into(), std::slice::from_ref(consent));
        modifiers.push(Modifier { name, by: if rebel { -value } else { value }, source: Source::Rule });
    }
    Some(Sum { skill, task, modifiers, inputs: lookup.inputs })
}

/// Trims the latest of some modifiers until together they lie within the limit, either way.
fn cap(modifiers: &mut [Modifier], limit: i32, among: impl Fn(&Modifier) -> bool) {
    let total: i32 = modifiers.iter().filter(|modifier| among(modifier)).map(|modifier| modifier.by).sum();
    let mut excess = total - total.clamp(-limit.abs(), limit.abs());
    for modifier in modifiers.iter_mut().rev().filter(|modifier| among(modifier)) {
        let trimmed = excess.clamp(modifier.by.min(0), modifier.by.max(0));
        modifier.by -= trimmed;
        excess -= trimmed;
    }
}

/// Modifiers that fit an event and are not on it yet: abilities, allies on either side, diminishing returns
/// and stupidity.
pub fn offers(world: &World, event: &Event) -> Vec<Modifier> {
    let (Some(check), Some(preset)) = (&event.check, preset_of(world, event)) else { return Vec::new() };
    let rules = &world.rules;
    let at_hand = |person: &&PersonSheet| {
        person.alive && (Some(person.id) == event.person || person.society.is_some() && person.society == event.society)
    };
    let mut offers: Vec<_> =
        world.persons.iter().filter(at_hand).flat_map(|one| abilities(rules, one, preset)).collect();
    if let (Some(Conflict::Raid | Conflict::War), Some(own), Some(foe)) = (preset.conflict, event.society, event.target)
    {
        for (side, against, by) in [(own, foe, rules.military.ally), (foe, own, -rules.military.ally)] {
            let mut friends = allies(world, side);
            friends.extend(comrades(world, side, against).into_iter().filter(|it| !allies(world, side).contains(it)));
            friends.retain(|it| !comrades(world, against, side).contains(it));
            offers.extend(friends.into_iter().filter(|ally| *ally != against).map(|ally| Modifier {
                name: format!("{} {}", text::does(world.name(ally), "joins", "join"), text::running(world.name(side))),
                by,
                source: Source::Ally(ally),
            }));
        }
    }
    let weighed = check.modifiers.iter().any(|held| held.source == Source::Rule);
    offers.extend(returns(world, event, preset).filter(|_| !weighed));
    offers.extend(land::offer(world, event));
    let hopeless = || sum(world, event).is_some_and(|sum| sum.edge() <= -rules.rolls.expected_edge);
    if rules.expected_result && !check.forced && hopeless() {
        offers.push(Modifier { name: "Stupidity".into(), by: rules.rolls.stupidity, source: Source::Gm });
    }
    offers.retain(|offer| !check.modifiers.iter().any(|held| held.name == offer.name && held.source == offer.source));
    offers.extend(asset_offers(world, event));
    offers
}

/// What stands high is hard to better, and what stands low is easy. This keeps success from feeding on itself.
fn returns(world: &World, event: &Event, preset: &Preset) -> Option<Modifier> {
    let rules = &world.rules;
    let from = world.rules.rolls.returns_from;
    let listed = preset.improves.iter().map(|entry| rules.expand(entry)).take_while(|keys| keys.len() < 2).flatten();
    let key = super::proposal::chosen(event, Outcome::Success, listed.collect()).into_iter().next()?;
    let level = world.values(holder(world, event.actor()?, &key))?.level(&key);
    let steps = (level.value().unsigned_abs() + 1).saturating_sub(from) as i32;
    let (name, word) = (rules.name_of(&key), level.word(rules.ladder_of(&key)));
    (from > 0 && steps > 0 && preset.conflict.is_none() && event.supports.is_none()).then(|| Modifier {
        name: format!("{name} is {} {word}", if level > Level::FAIR { "already" } else { "only" }),
        by: -steps * level.value().signum(),
        source: Source::Rule,
    })
}

/// A disaster is never a gain.
pub(super) fn best_outcome(event: &Event) -> Outcome {
    if event.kind() == EventKind::Disaster { Outcome::PartialFailure } else { Outcome::ExtraordinarySuccess }
}

/// What the dice are added to.
pub(super) fn lead(event: &Event, sum: &Sum) -> i32 {
    event.project.filter(|project| project.is_last()).and_then(|project| project.before).unwrap_or(0) + sum.edge()
}

/// How dice come out for an event. A project ends on the sum of its parts.
pub fn verdict(world: &World, event: &Event, dice: Dice) -> Option<Verdict> {
    let sum = sum(world, event)?;
    let outcome = Outcome::of(lead(event, &sum) + dice.sum()).min(best_outcome(event));
    Some(Verdict { dice: Some(dice), outcome, overridden: false, sum: Some(sum.into()) })
}

/// The outcome that the GM chose. Dice that have fallen already stay on record.
pub fn decree(world: &World, event: &Event, outcome: Outcome) -> Verdict {
    let rolled = event.verdict.as_ref();
    let sum = rolled.and_then(|rolled| rolled.sum.clone()).or_else(|| sum(world, event).map(Box::new));
    Verdict { dice: rolled.and_then(|rolled| rolled.dice), outcome, overridden: true, sum }
}

/// The row of the result table from which an event takes its effects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultRow {
    pub row: Outcome,
    /// Why it is not the verdict's own row, as a sentence.
    pub reason: Option<String>,
}

/// None before the roll.
pub fn reading(world: &World, event: &Event) -> Option<ResultRow> {
    let verdict = event.verdict.as_ref()?;
    let rules = &world.rules;
    let total = verdict.outcome.value();
    let conflict = conflict_of(world, event);
    let mut row = total;
    let mut why = "A disaster is never a gain";
    if event.kind() == EventKind::Disaster {
        row = row.min(-1);
    }
    if event.is_contribution() {
        return Some(ResultRow { row: verdict.outcome, reason: None });
    }
    let exempt = event.kind() != EventKind::Action
        || event.project.is_some()
        || matches!(conflict, Some(Conflict::War | Conflict::CivilWar));
    if let (true, Some(sum), Some(dice)) =
        (rules.expected_result && !exempt && !verdict.overridden, &verdict.sum, verdict.dice)
    {
        let forced = event.check.as_ref().is_some_and(|check| check.forced);
        why = "Everybody expected it";
        if total >= 0 && sum.edge() >= rules.rolls.expected_edge {
            row = total.min(dice.sum()).max(0);
        } else if total < 0 && forced && sum.edge() <= -rules.rolls.expected_edge {
            row = total.max(dice.sum()).min(-1);
        }
    }
    let limit = rules.military.raid_cap.max(1);
    if conflict == Some(Conflict::Raid) && row.abs() > limit {
        row = row.clamp(-limit, limit);
        why = "A raid or block can do only so much";
    }
    let row = Outcome::of(row);
    let reason = (row != verdict.outcome).then(|| format!("{why}, so the effects are read from the row for {row}."));
    let stalemate = conflict == Some(Conflict::War) && total == 0;
    let reason = reason.or_else(|| stalemate.then(|| "A stalemate: neither side gains or loses.".into()));
    Some(ResultRow { row, reason })
}
