//! Critical junctures: which are due, and why.

use std::collections::BTreeMap;

use crate::fudge::Level;

use crate::world::{
    AttrKey, Check, Effect, Event, EventKind, FlagKind, JunctureCause, Pair, Phase, Role, Secrecy, Skill, SocietyId,
    Status, Task, Topic, TreatyKind, Values, World,
};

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
                FlagKind::Suppression => found.add(JunctureCause::Suppression, &flag.secrecy),
                FlagKind::Scandal => found.add(JunctureCause::Scandal, &flag.secrecy),
                FlagKind::Meddling => {}
            }
        }
        for (cause, role, limit) in [
            (JunctureCause::Consent, Role::Consent, table.very_low),
            (JunctureCause::Power, Role::Power, table.very_low),
            (JunctureCause::Tolerance, Role::Tolerance, table.very_low),
            (JunctureCause::Depression, Role::Economy, table.depression),
        ] {
            let low = world.rules.keys_of(role).filter(|key| before_resolution(world, &society.values, key) <= limit);
            let known = low.map(|key| who_knows_it_low(world, &society.values, key, limit));
            if let Some(secrecy) = known.min_by_key(|secrecy| !secrecy.is_public(world.today)) {
                found.add(cause, &secrecy);
            }
        }
        due.extend(found.juncture(world, society.id, None));
    }

    let mut pairs: BTreeMap<Pair, Grounds> = BTreeMap::new();
    for flag in flags().filter(|flag| flag.kind == FlagKind::Meddling) {
        if let Some(other) = flag.other {
            pairs.entry(Pair::new(flag.society, other)).or_default().add(JunctureCause::Meddling, &flag.secrecy);
        }
    }
    for (pair, relation) in world.relations.iter().filter(|(_, relation)| relation.level <= table.relations) {
        if relation.first_round < world.round || relation.phase != Phase::Resolution {
            pairs.entry(*pair).or_default().add(JunctureCause::Relations, &relation.secrecy);
        }
    }
    // By name, since the order of ids would betray hidden societies.
    let place = |id: SocietyId| world.societies.place(id.number()).filter(|place| !world.societies[*place].fallen);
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
pub fn juncture(world: &World, society: SocietyId, other: Option<SocietyId>, causes: &[JunctureCause]) -> Event {
    let (role, phase) =
        if other.is_some() { (Role::Power, Phase::External) } else { (Role::Authority, Phase::Internal) };
    let skill = Skill::Attributes(world.rules.key_of(role).cloned().into_iter().collect());

    Event {
        society: Some(society),
        target: other,
        check: Some(Check { forced: true, ..Check::new(skill, Task::Level(world.rules.junctures.task)) }.into()),
        ..Event::new(Topic::Juncture(causes.into()), world.round, phase)
    }
}

/// Each side of an external juncture rolls, so taking one up makes two events. This is the second.
pub fn other_side(world: &World, first: &Event) -> Option<Event> {
    let (society, target) = first.society.zip(first.target).filter(|_| first.kind() == EventKind::Juncture)?;
    let second = juncture(world, target, Some(society), first.topic.causes());
    Some(Event { status: first.status, secrecy: first.secrecy.clone(), ..second })
}

/// Whether the society or pair has had its juncture this round, dismissed or not, or is in its respite.
fn is_spared(world: &World, society: SocietyId, other: Option<SocietyId>) -> bool {
    let same = |event: &Event| {
        event.kind() == EventKind::Juncture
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
        effect.cause.event.and_then(|cause| world.event(cause)).is_some_and(|cause| cause.phase == Phase::Resolution)
    };
    Level::clamped(values.total(key) - values.effects_on(key).filter(late).map(|effect| effect.by).sum::<i32>())
}

/// Everybody, if the value is that low without its secrets.
fn who_knows_it_low(world: &World, values: &Values, key: &AttrKey, limit: Level) -> Secrecy {
    let secret = values.effects_on(key).filter(|effect| !effect.secrecy.is_public(world.today));
    let seeming = Level::clamped(values.total(key) - secret.map(|effect| effect.by).sum::<i32>());
    values.secrecy_of(key, world.today, |_| seeming > limit)
}

/// The causes found so far, and who knows of each.
#[derive(Default)]
struct Grounds(Vec<(JunctureCause, Secrecy)>);

impl Grounds {
    fn add(&mut self, cause: JunctureCause, secrecy: &Secrecy) {
        self.0.push((cause, secrecy.clone()));
    }

    /// A juncture with any public cause is public, and so leaves out the secret ones.
    fn juncture(self, world: &World, society: SocietyId, other: Option<SocietyId>) -> Option<Event> {
        let (public, secret): (Vec<_>, Vec<_>) = self.0.into_iter().partition(|(_, it)| it.is_public(world.today));
        let hidden = secret.iter().filter(|_| public.is_empty());
        let secrecy = hidden.fold(Secrecy::PUBLIC, |all, (_, one)| all.narrowed(one));
        let mut causes: Vec<_> =
            if public.is_empty() { secret } else { public }.into_iter().map(|(cause, _)| cause).collect();
        causes.sort();
        causes.dedup();
        (!causes.is_empty()).then(|| Event { secrecy, ..juncture(world, society, other, &causes) })
    }
}
