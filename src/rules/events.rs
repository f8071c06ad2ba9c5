//! The events phase: disasters, what befalls non-player societies, and the wars that they fight out unseen.

use super::conflict::{new_agency, new_name_besides};
use super::stakes::shuffled;
use super::{action, allies, drift, equip, faith, keep_allies_out, land, peace, roll};
use crate::chance::{Chance, Seeded, pick};
use crate::fudge;
use crate::words::Words;
use crate::world::ruleset::{Conflict, Deed, Disaster, DisasterCheck, Happening, Preset};
use crate::world::{
    Change, Check, Consequence, Detail, Duration, Event, EventKind, Orientation, Phase, Role, Ruleset, Secrecy, Side,
    Skill, SocietyId, Source, Status, Task, Topic, Treaty, TreatyKind, World,
};

/// The round's events, as drafts. All come with their changes, except an attack on a played society:
/// that is an action with a check and no verdict, to be rolled at the table.
pub fn drafts(world: &World, seed: u64) -> Vec<Event> {
    let mut drafts = Vec::new();
    for society in world.living().map(|society| society.id) {
        let stream = |purpose| Seeded::keyed(seed, purpose, &[world.round.0.into(), society.number()]);
        let chance = &mut stream("disaster");
        if strikes(&world.rules, chance) {
            drafts.extend(rolled_disaster(world, society, chance));
        }
        if !world.is_played(society) {
            drafts.extend(roll_happening(world, society, &mut stream("happening")));
            let stirrings = world.land.as_ref().and_then(|_| stirring(world, society, &drafts, &mut stream("land")));
            for draft in settlements(world, society, &mut stream("settlement")).into_iter().chain(stirrings) {
                if !land::is_contested(world, &drafts, &draft) {
                    drafts.push(draft);
                }
            }
        }
        let turn_of_faith = faith::draft(world, society, &drafts, &mut stream("faith"));
        drafts.extend(turn_of_faith);
        drafts.extend(drift::drafts(world, society, &mut stream("drift")));
    }
    name_parts_apart(world, &mut drafts, seed);
    drafts
}

/// Each draft is made without knowing the others, so two parts that break away may have drawn one name. A public part
/// keeps it before a secret one, or its name would tell of the secret.
fn name_parts_apart(world: &World, drafts: &mut [Event], seed: u64) {
    let mut drafts: Vec<_> = drafts.iter_mut().collect();
    drafts.sort_by_cached_key(|draft| !world.who_knows(&**draft).is_public(world.today));
    let mut drawn = Vec::new();
    for consequence in drafts.into_iter().flat_map(|draft| &mut draft.consequences) {
        let Change::Split { society, name, .. } = &mut consequence.change else { continue };
        if drawn.contains(name) {
            let chance = &mut Seeded::keyed(seed, "name", &[world.round.0.into(), society.number()]);
            *name = new_name_besides(world, *society, &drawn, chance);
        }
        drawn.push(name.clone());
    }
}

/// What its land moves a non-player society to: an overgrown realm to civil war, and any other to settle.
fn stirring(world: &World, society: SocietyId, drafts: &[Event], chance: &mut impl Chance) -> Option<Event> {
    let rules = &world.rules;
    let holders = world.holders_for(&world.who_knows_of(&Secrecy::PUBLIC, [society.into()]))?;
    if !land::is_overgrown(rules, &holders, society) {
        return chance.happens(1, rules.land.settle_one_in).then(|| land::settlers(world, society, chance))?;
    }
    let row = rules.non_player.events.iter().find(|row| row.does == Deed::CivilWar)?;
    let is_drafted = drafts.iter().any(|draft| draft.society == Some(society) && draft.topic.key() == row.key);
    (!is_drafted && chance.happens(1, rules.land.revolt_one_in)).then(|| happening(world, society, row, chance))?
}

/// Another draft of the same sort in place of one that the GM rerolls. None if the table has nothing else to give.
pub fn redraft(world: &World, old: &Event, chance: &mut impl Chance) -> Option<Event> {
    let society = old.society?;
    let new = match old.kind() {
        EventKind::Disaster => rolled_disaster(world, society, chance),
        EventKind::Drift => drift::again(world, old, chance),
        EventKind::Faith => faith::again(world, old, chance),
        EventKind::Action if world.rules.settles(&old.topic) => {
            (0..50).find_map(|_| land::settlers(world, society, chance))
        }
        EventKind::Action if old.verdict.is_some() => settlement(world, society, old.target, chance),
        // A quiet round would leave nothing to look at, and the GM has the veto for that.
        _ => (0..50).find_map(|_| roll_happening(world, society, chance)),
    }?;
    let Event { id, position, attempt, secrecy, title, prose, consequences, .. } = old.clone();
    let proposal = new.changes().cloned().collect();
    let mut event = Event { id, position, attempt: attempt + 1, secrecy, title, prose, consequences, ..new };
    event.propose(proposal);
    Some(event)
}

pub(super) fn strikes(rules: &Ruleset, chance: &mut impl Chance) -> bool {
    match rules.disasters.check {
        DisasterCheck::Dice => fudge::face(chance) + fudge::face(chance) == -2,
        DisasterCheck::Flat => chance.happens(1, 10),
        DisasterCheck::Never => false,
    }
}

/// A disaster, yet to be rolled: of the kind given, or else of one drawn by weight.
pub fn disaster(world: &World, society: SocietyId, kind: Option<&Disaster>, chance: &mut impl Chance) -> Event {
    let table = &world.rules.disasters;
    let kind = kind.or_else(|| by_weight(&table.kinds, |kind| kind.weight, chance));
    let scope = Skill::Attributes(world.rules.key_of(Role::Scope).cloned().into_iter().collect());
    let mut event = Event {
        society: Some(society),
        check: Some(Check { forced: true, ..Check::new(scope, Task::Level(table.task)) }.into()),
        ..Event::new(Topic::Disaster(kind.map_or("disaster", |kind| &kind.key).into()), world.round, Phase::Events)
    };
    event.place = world.holders_in(&event).and_then(|it| pick(chance, &it.ids(&it.held_by(society))).copied());
    event
}

fn rolled_disaster(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
    let mut event = disaster(world, society, None, chance);
    roll(world, &mut event, None, chance).then_some(event)
}

fn roll_happening(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
    happening(world, society, by_weight(&world.rules.non_player.events, |row| row.weight, chance)?, chance)
}

/// A non-player event that does what it says. None for a quiet round, or if it cannot happen to this society now.
pub fn happening(world: &World, society: SocietyId, row: &Happening, chance: &mut impl Chance) -> Option<Event> {
    let mut event = Event::new(Topic::Happening(row.key.clone()), world.round, Phase::Events);
    event.society = Some(society);
    if let Some(conflict) = match row.does {
        Deed::Raid => Some(Conflict::Raid),
        Deed::War => Some(Conflict::War),
        _ => None,
    } {
        let target = foe(world, society, conflict == Conflict::War, chance)?;
        event.target = Some(target);
        event.place = land::claimed_stake(world, &event).filter(|_| conflict == Conflict::War);
        if world.is_played(target) {
            let attack = action(world, society.into(), preset_for(&world.rules, conflict)?, Some(target));
            return Some(Event { status: Status::Draft, slots: 0, place: event.place, ..attack });
        }
    }
    let change = match row.does {
        Deed::Nothing => return None,
        Deed::Regression | Deed::Improvement | Deed::Raid => {
            let attribute = shuffled(&world.rules, &row.attributes, chance).into_iter().next();
            let by = if row.does == Deed::Improvement { 1 } else { -1 };
            let duration = Duration::Rounds(row.rounds.roll(chance));
            attribute.map(|attribute| Change::effect(event.target.unwrap_or(society), attribute, by, duration))
        }
        Deed::War => Some(Change::Begin { kind: TreatyKind::War, society, other: event.target }),
        Deed::CivilWar if world.treaty(TreatyKind::CivilWar, society, None).is_some() => return None,
        Deed::CivilWar => Some(Change::Begin { kind: TreatyKind::CivilWar, society, other: None }),
        Deed::Revolution => new_agency(world, society, chance),
        Deed::Orientation => {
            let present = world.society(society)?.orientation;
            let others: Vec<_> = Orientation::ALL.iter().filter(|other| **other != present).collect();
            let detail = Detail::Orientation(**pick(chance, &others)?);
            Some(Change::Detail { subject: society.into(), detail })
        }
    };
    event.add_changes(change);
    Some(event)
}

/// Somebody to attack: the worse the relations the likelier, and never a partner, a foe already at war, or anybody
/// beyond reach.
pub fn foe(world: &World, society: SocietyId, is_war: bool, chance: &mut impl Chance) -> Option<SocietyId> {
    let mut spared = world.bound_to(society, |it| matches!(it.kind, TreatyKind::War | TreatyKind::Pact));
    spared.extend(allies(world, society).into_iter().chain([society]));
    let others: Vec<_> = world.living().map(|other| other.id).filter(|id| !spared.contains(id)).collect();
    // Each step down the ladder doubles the chance.
    let mut weights: Vec<u32> = others.iter().map(|other| 1 << (4 - world.relation(society, *other).value())).collect();
    if let Some(holders) = world.holders_for(&world.who_knows_of(&Secrecy::PUBLIC, [society.into()])) {
        let temptations = land::temptations(&world.rules, &holders, society, &others, is_war);
        weights
            .iter_mut()
            .zip(temptations)
            .for_each(|(weight, temptation)| *weight = weight.saturating_mul(temptation));
    }
    Some(others[chance.weighted(&weights)?])
}

/// The society's own wars that no player has a part in, fought out now and then so that none stays open for ever.
fn settlements(world: &World, society: SocietyId, chance: &mut impl Chance) -> Vec<Event> {
    let unattended = |war: &&Treaty| {
        matches!(war.kind, TreatyKind::War | TreatyKind::CivilWar)
            && war.involves(society)
            && war.leaders(world.today).0 == society
            && Side::BOTH.iter().flat_map(|side| war.side(*side)).all(|party| !world.is_played(party))
    };
    let fight = |war: &Treaty| {
        let due = chance.happens(1, world.rules.military.settle_one_in);
        due.then(|| settlement(world, society, war.leaders(world.today).1, chance))?
    };
    world.open_treaties().filter(unattended).filter_map(fight).collect()
}

/// A rolled draft that fights out a war, or with no `other` a civil war. Only a stalemate leaves it open.
pub fn settlement(
    world: &World,
    society: SocietyId,
    other: Option<SocietyId>,
    chance: &mut impl Chance,
) -> Option<Event> {
    let preset = preset_for(&world.rules, if other.is_some() { Conflict::War } else { Conflict::CivilWar })?;
    let mut event =
        Event { status: Status::Draft, slots: 0, phase: Phase::Events, ..action(world, society.into(), preset, other) };
    let war = world.treaty(if other.is_some() { TreatyKind::War } else { TreatyKind::CivilWar }, society, other);
    if let Some(secret) = war.filter(|war| !war.secrecy.is_public(world.today)) {
        event.secrecy = secret.secrecy.clone();
    }
    event.place = land::claimed_stake(world, &event);
    let joining =
        super::offers(world, &event).into_iter().filter(|offer| matches!(offer.source, Source::Ally(_) | Source::Rule));
    event.check.as_mut()?.modifiers.extend(joining);
    equip(world, &mut event);
    roll(world, &mut event, None, chance);
    keep_allies_out(world, &mut event);
    if let Some(other) = other
        && event.verdict.as_ref()?.outcome != fudge::Outcome::PartialSuccess
    {
        end_war(&mut event, peace(world, society, other));
    }
    Some(event)
}

/// Adds a peace to a battle that lacks it. It comes before any fall, which would leave no war to end.
pub fn end_war(battle: &mut Event, peace: Change) {
    if battle.changes().any(|change| *change == peace) {
        return;
    }
    let is_fall = |it: &Consequence| matches!(it.change, Change::Detail { detail: Detail::Fallen(true), .. });
    let at = battle.consequences.iter().position(is_fall).unwrap_or(battle.consequences.len());
    battle.consequences.insert(at, peace.into());
}

/// The first preset in use for a kind of fight.
pub fn preset_for(rules: &Ruleset, conflict: Conflict) -> Option<&Preset> {
    rules.presets_in_use().find(|preset| preset.conflict == Some(conflict))
}

/// One of some items, as likely as its weight.
pub fn by_weight<'a, T>(items: &'a [T], weight: impl Fn(&T) -> u32, chance: &mut impl Chance) -> Option<&'a T> {
    items.get(chance.weighted(&items.iter().map(weight).collect::<Vec<_>>())?)
}
