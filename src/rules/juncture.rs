//! Critical junctures: which are due, and why.

use std::collections::BTreeMap;

use crate::fudge::Level;
use crate::words::{Words, words};
use crate::world::*;

words! {
    pub enum Cause {
        Suppression = "suppression", "Suppression";
        Scandal = "scandal", "A scandal";
        Consent = "consent", "Very low consent";
        Power = "power", "Very low power";
        Tolerance = "tolerance", "Very low tolerance";
        Depression = "depression", "A severe depression";
        Meddling = "meddling", "Severe meddling";
        Relations = "relations", "Ruinous relations";
    }
}

/// The causes that a juncture's topic lists.
pub fn causes(juncture: &Event) -> Vec<Cause> {
    juncture.topic.split_whitespace().filter_map(Cause::from_word).collect()
}

/// Drafts of the junctures that are due and not yet taken up or dismissed: at most one for each society, then one
/// for each pair. On the world of the next round, it gives those that threaten.
pub fn junctures_due(world: &World) -> Vec<Event> {
    let table = &world.rules.junctures;
    let flags = || world.flags.iter().filter(|flag| flag.round == world.round);
    let mut due = Vec::new();

    for society in world.living().filter(|society| !is_spared(world, society.id, None)) {
        let mut found = Grounds::default();
        for flag in flags().filter(|flag| flag.society == society.id) {
            match flag.kind {
                FlagKind::Suppression => found.add(Cause::Suppression, &flag.secrecy),
                FlagKind::Scandal => found.add(Cause::Scandal, &flag.secrecy),
                FlagKind::Meddling => {}
            }
        }
        for (cause, role, limit) in [
            (Cause::Consent, Role::Consent, table.very_low),
            (Cause::Power, Role::Power, table.very_low),
            (Cause::Tolerance, Role::Tolerance, table.very_low),
            (Cause::Depression, Role::Economy, table.depression),
        ] {
            if world.rules.keys_of(role).any(|key| before_resolution(world, &society.values, key) <= limit) {
                found.add(cause, &Secrecy::PUBLIC);
            }
        }
        due.extend(found.juncture(world, society.id, None));
    }

    let mut pairs: BTreeMap<Pair, Grounds> = BTreeMap::new();
    for flag in flags().filter(|flag| flag.kind == FlagKind::Meddling) {
        if let Some(other) = flag.other {
            pairs.entry(Pair::new(flag.society, other)).or_default().add(Cause::Meddling, &flag.secrecy);
        }
    }
    for (pair, relation) in world.relations.iter().filter(|(_, relation)| relation.level <= table.relations) {
        if relation.first_round < world.round || relation.phase != Phase::Resolution {
            pairs.entry(*pair).or_default().add(Cause::Relations, &relation.secrecy);
        }
    }
    // By name, since the order of ids would betray hidden societies.
    let place = |id| world.living().position(|society| society.id == id);
    let mut external = Vec::new();
    for (pair, found) in pairs {
        let mut sides = pair.both();
        sides.sort_by_key(|id| place(*id));
        let [a, b] = sides;
        if place(a).is_some() && !is_spared(world, a, Some(b)) && world.treaty(TreatyKind::War, a, Some(b)).is_none() {
            external.extend(found.juncture(world, a, Some(b)).map(|event| (sides.map(place), event)));
        }
    }
    external.sort_by_key(|(places, _)| *places);
    due.extend(external.into_iter().map(|(_, event)| event));
    due
}

/// A juncture, yet to be rolled. With `other` it is this society's side of an external one.
pub fn juncture(world: &World, society: SocietyId, other: Option<SocietyId>, causes: &[Cause]) -> Event {
    let (role, phase) =
        if other.is_some() { (Role::Power, Phase::External) } else { (Role::Authority, Phase::Internal) };
    let skill = Skill::Attributes(world.rules.key_of(role).cloned().into_iter().collect());
    let topic = causes.iter().map(|cause| cause.key()).collect::<Vec<_>>().join(" ");
    Event {
        society: Some(society),
        target: other,
        check: Some(Check { forced: true, ..Check::new(skill, Task::Level(world.rules.junctures.task)) }),
        ..Event::new(EventKind::Juncture, &topic, world.round, phase)
    }
}

/// Each side of an external juncture rolls, so taking one up makes two events. This is the second.
pub fn other_side(world: &World, first: &Event) -> Option<Event> {
    let (society, target) = first.society.zip(first.target).filter(|_| first.kind == EventKind::Juncture)?;
    let second = juncture(world, target, Some(society), &causes(first));
    Some(Event { status: first.status, secrecy: first.secrecy.clone(), ..second })
}

/// Whether the society or pair has had its juncture this round, dismissed or not, or is in its respite.
fn is_spared(world: &World, society: SocietyId, other: Option<SocietyId>) -> bool {
    let same = |event: &Event| {
        event.kind == EventKind::Juncture
            && (event.society == Some(society) && event.target == other
                || event.society == other && event.target == Some(society))
    };
    let recent = |event: &Event| event.round + world.rules.respite().min(10_000) as i32 >= world.round;
    world.events.iter().any(same)
        || world.earlier_junctures.iter().any(|event| same(event) && event.status == Status::Accepted && recent(event))
}

/// A value without what this round's resolution phase added, which waits for the next round.
fn before_resolution(world: &World, values: &Values, key: &AttrKey) -> Level {
    let late = |effect: &&Effect| {
        effect.cause.and_then(|cause| world.event(cause)).is_some_and(|cause| cause.phase == Phase::Resolution)
    };
    Level::clamped(values.total(key) - values.effects_on(key).filter(late).map(|effect| effect.by).sum::<i32>())
}

/// The causes found so far, and who may know of them all.
#[derive(Default)]
struct Grounds {
    causes: Vec<Cause>,
    secrecy: Secrecy,
}

impl Grounds {
    fn add(&mut self, cause: Cause, secrecy: &Secrecy) {
        self.causes.push(cause);
        self.secrecy = self.secrecy.narrowed(secrecy);
    }

    fn juncture(mut self, world: &World, society: SocietyId, other: Option<SocietyId>) -> Option<Event> {
        self.causes.sort();
        self.causes.dedup();
        (!self.causes.is_empty())
            .then(|| Event { secrecy: self.secrecy, ..juncture(world, society, other, &self.causes) })
    }
}
