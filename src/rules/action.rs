//! Declaring actions: how many an actor has, what a preset fills in, and what the rules would say against one.

use super::{conflict_of, faith, land, sum};
use crate::world::ruleset::{Conflict, Preset, Reach};
use crate::world::{
    AttrKey, Check, Event, EventKind, Modifier, PersonId, PersonKind, PersonSheet, Role, Ruleset, Secrecy, Skill,
    SocietyId, Source, Status, Subject, Task, Topic, TraitKind, World, text,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    pub total: u32,
    /// It may be more than `total`.
    pub spent: u32,
}

impl Allowance {
    pub fn left(self) -> u32 {
        self.total.saturating_sub(self.spent)
    }
}

/// The actions of a society, person or organisation in the round shown.
pub fn allowance(world: &World, actor: Subject) -> Allowance {
    let spent = world.events.iter().map(|event| slots_taken(event, actor)).fold(0, u32::saturating_add);
    Allowance { total: actions(world, actor), spent }
}

fn actions(world: &World, actor: Subject) -> u32 {
    let table = &world.rules.allowance;
    let scope = world.level(actor, Role::Scope);
    match actor {
        Subject::Society(id) => world.society(id).filter(|society| !society.fallen).map_or(0, |society| {
            let active = table.base + (scope.value() + 4).unsigned_abs().div_ceil(2);
            active.saturating_sub(if society.passive { table.passive } else { 0 })
        }),
        Subject::Person(id) => match world.person(id).filter(|person| person.alive).map(|person| person.record.kind) {
            None => 0,
            Some(PersonKind::Organisation) if scope >= table.large_from => table.large_organisation,
            Some(PersonKind::Organisation) => table.organisation,
            Some(_) => table.person,
        },
    }
}

/// Lending an ability to somebody else takes a slot too.
fn slots_taken(event: &Event, actor: Subject) -> u32 {
    if event.status == Status::Void {
        0
    } else if event.actor() == Some(actor) {
        if event.kind() == EventKind::Action { event.slots } else { 0 }
    } else {
        lenders(event).any(|person| Subject::from(person) == actor).into()
    }
}

fn lenders(event: &Event) -> impl Iterator<Item = PersonId> + '_ {
    let modifiers = event.check.iter().flat_map(|check| &check.modifiers);
    modifiers.filter_map(|modifier| if let Source::Ability(person) = modifier.source { Some(person) } else { None })
}

/// A declared action as a preset fills it in. A person's own abilities cost nothing, so they are counted in.
pub fn action(world: &World, actor: Subject, preset: &Preset, target: Option<SocietyId>) -> Event {
    let in_use = |key: &AttrKey| world.rules.expand(key);
    let mut check = match (preset.conflict, preset.against.iter().flat_map(in_use).next()) {
        (Some(_), _) => Check::new(Skill::Prowess, Task::Prowess),
        (None, theirs) => Check::new(
            Skill::Attributes(preset.skill.iter().flat_map(in_use).collect()),
            theirs.filter(|_| target.is_some()).map_or(Task::Level(preset.task), Task::Theirs),
        ),
    };
    let person = actor.person().and_then(|id| world.person(id));
    check.modifiers = person.map_or_else(Vec::new, |person| abilities(&world.rules, person, preset));
    Event {
        society: world.home(actor),
        person: actor.person(),
        target,
        faith: world.home(actor).filter(|_| preset.converts).and_then(|home| faith::own_faith(world, home)),
        status: Status::Declared,
        slots: 1,
        check: Some(check.into()),
        secrecy: if preset.secret { world.secret_of(actor) } else { Secrecy::PUBLIC },
        ..Event::new(Topic::Action(preset.key.clone()), world.round, preset.phase.phase(target.is_some()))
    }
}

/// The modifiers that a person's abilities give to a preset.
pub(super) fn abilities(rules: &Ruleset, person: &PersonSheet, preset: &Preset) -> Vec<Modifier> {
    let known = person.traits_of(TraitKind::Ability).filter_map(|held| rules.find_ability(&held.name).ok());
    known
        .filter(|ability| text::same_name(&ability.class, &preset.class))
        .map(|ability| Modifier {
            name: format!("{}: {}", person.name, ability.name),
            by: ability.bonus,
            source: Source::Ability(person.id),
        })
        .collect()
}

/// What the rules would say against declaring an action, whether or not the world holds it already.
pub fn objections(world: &World, event: &Event) -> Vec<String> {
    let Some(actor) = event.actor() else { return Vec::new() };
    let name = world.name(actor);
    let mut found = Vec::new();
    found.extend(out_of_phase(world, event));
    found.extend(over_allowance(world, event));
    found.extend(super::circle(world, event));
    let needs_target = world.rules.preset_of(&event.topic).is_some_and(|preset| preset.phase == Reach::External);
    let attacks = matches!(conflict_of(world, event), Some(Conflict::Raid | Conflict::War));
    let bound = |target: SocietyId| event.society.is_some_and(|own| super::allies(world, own).contains(&target));
    match event.target.and_then(|id| world.society(id)) {
        None if needs_target && event.supports.is_none() => {
            found.push("This action has no target, so nobody opposes or feels it.".into())
        }
        Some(target) if target.fallen => found.push(format!("{} has fallen.", target.name)),
        Some(target) if attacks && bound(target.id) => {
            found.push(format!("{name} is attacking {}, to whom it is bound by treaty.", target.name));
        }
        _ => {}
    }
    let ends = world.rules.preset_of(&event.topic).and_then(|preset| preset.ends);
    if let Some((kind, (own, target))) = ends.zip(event.society.zip(event.target))
        && world.treaty(kind, own, Some(target)).is_none()
    {
        let kind = kind.to_string().to_lowercase();
        let [own, target] = [own, target].map(|it| text::running(world.name(it)));
        found.push(format!("There is no {kind} between {own} and {target} for this to end."));
    }
    found.extend(land::objections(world, event));
    found.extend(faith::objections(world, event));
    if sum(world, event).is_some_and(|sum| super::odds(world, event, &sum).success() == 0.0) {
        found.push("No roll of the dice can make this succeed.".into());
    }
    found
}

/// A project's part that is on the agenda already is in no phase's way.
pub fn out_of_phase(world: &World, event: &Event) -> Option<String> {
    let is_listed = event.project.is_some() && world.event(event.id).is_some();
    let own = event.phase.to_string().to_lowercase();
    let now = world.phase.to_string().to_lowercase();
    (event.round == world.today && event.phase != world.phase && !is_listed)
        .then(|| format!("This action belongs to the {own} phase, and play is in the {now} phase."))
}

/// Whoever an action takes past their allowance.
pub fn over_allowance(world: &World, event: &Event) -> Vec<String> {
    let mut found = Vec::new();
    let mut spenders: Vec<Subject> = lenders(event).map(Subject::from).chain(event.actor()).collect();
    spenders.sort();
    spenders.dedup();
    for spender in spenders {
        let Allowance { total, spent } = allowance(world, spender);
        let before = spent.saturating_sub(world.event(event.id).map_or(0, |old| slots_taken(old, spender)));
        let after = before.saturating_add(slots_taken(event, spender));
        if after > total && after > before {
            let who = world.name(spender);
            let has = text::count(total as usize, "action");
            found.push(format!("{who} is over the allowance: {has} this round, and this makes {after}."));
        }
    }
    found
}
