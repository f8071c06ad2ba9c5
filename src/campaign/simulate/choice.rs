//! What a society does when nobody is there to say: presets that suit its orientation and its troubles.

use crate::chance::{Chance, pick, shuffle};
use crate::rules::{self, by_weight};
use crate::world::ruleset::{Conflict, Preset, Reach};
use crate::world::{
    AttrKey, Event, Modifier, Secrecy, Side, SocietyId, SocietySheet, Source, Treaty, TreatyKind, World,
};

/// A society seeks no more treaties than this.
const ENOUGH_TREATIES: usize = 2;

pub(super) fn action(world: &World, society: SocietyId, chance: &mut impl Chance) -> Option<Event> {
    let sheet = world.society(society).filter(|sheet| !sheet.fallen)?;
    // A secret war is left to the GM: fighting it in public would tell of it.
    let is_known_war = |it: &&Treaty| it.kind == TreatyKind::War && it.secrecy.is_public(world.today);
    let enemy = world
        .open_treaties()
        .filter(is_known_war)
        .find_map(|war| war.known_with(&Secrecy::PUBLIC, world.today).partner(society));
    let presets: Vec<_> = world.rules.presets_in_use().collect();
    let mut weights: Vec<_> = presets.iter().map(|preset| appeal(world, sheet, preset, enemy)).collect();
    loop {
        let at = chance.weighted(&weights)?;
        let preset = presets[at];
        let target = if preset.phase == Reach::Internal || preset.settles {
            None
        } else {
            target(world, society, preset, enemy, chance)
        };
        // Left to preach at home, every people would soon be of one mind.
        if target.is_some() || preset.phase != Reach::External && !preset.converts {
            let mut action = rules::action(world, society.into(), preset, target);
            action.place =
                rules::land::claimed_stake(world, &action).filter(|_| preset.conflict == Some(Conflict::War));
            let check = action.check.as_mut()?;
            check.improves = neediest(world, sheet, preset, chance).into_iter().collect();
            check.risks = pick(chance, &preset.risks)
                .and_then(|key| pick(chance, &world.rules.expand(key)).cloned())
                .into_iter()
                .collect();
            let taken = |offer: &Modifier| matches!(offer.source, Source::Ally(_) | Source::Rule);
            let offers = rules::offers(world, &action);
            action.check.as_mut()?.modifiers.extend(offers.into_iter().filter(taken));
            return Some(action);
        }
        weights[at] = 0;
    }
}

fn appeal(world: &World, sheet: &SocietySheet, preset: &Preset, enemy: Option<SocietyId>) -> u32 {
    let done_already = |event: &Event| event.society == Some(sheet.id) && event.topic.preset() == Some(&preset.key);
    let bonds = || world.open_treaties().filter(|it| it.involves(sheet.id) && Some(it.kind) == preset.treaty).count();
    let holders = || world.holders_for(&world.who_knows_of(&Secrecy::PUBLIC, [sheet.id.into()]));
    let has_room = || {
        holders().is_some_and(|it| it.capital(sheet.id).is_some() && !rules::land::free_land(&it, sheet.id).is_empty())
    };
    let is_sated =
        || enemy.is_none() && holders().is_some_and(|it| rules::land::is_overgrown(&world.rules, &it, sheet.id));
    if preset.conflict == Some(Conflict::CivilWar)
        || preset.conflict == Some(Conflict::War) && is_sated()
        || preset.settles && !has_room()
        || preset.converts && rules::faith::own_faith(world, sheet.id).is_none()
        || world.events.iter().any(done_already)
        || bonds() >= ENOUGH_TREATIES
    {
        return 0;
    }
    let suits = preset.suits.contains(&sheet.orientation);
    let lowest = preset.improves.iter().map(|key| sheet.values.level(key).value()).min().unwrap_or(0);
    let usual = if suits { 9 } else { 3 } + 3 * lowest.min(0).unsigned_abs();
    let appeal = match (preset.conflict, preset.ends, enemy) {
        (_, Some(TreatyKind::War), None) => 0,
        (Some(Conflict::War), _, Some(_)) | (_, Some(TreatyKind::War), Some(_)) => 3 * usual,
        (Some(_), ..) if sheet.passive => u32::from(suits),
        (Some(_), ..) => {
            if suits {
                6
            } else {
                1
            }
        }
        _ => usual,
    };
    appeal.saturating_mul(preset.weight)
}

fn target(
    world: &World,
    society: SocietyId,
    preset: &Preset,
    enemy: Option<SocietyId>,
    chance: &mut impl Chance,
) -> Option<SocietyId> {
    if preset.converts {
        return rules::faith::mission(world, society, chance);
    } else if enemy.is_some() && (preset.conflict.is_some() || preset.ends == Some(TreatyKind::War)) {
        return enemy;
    } else if preset.conflict.is_some() || preset.relations.success < 0 || preset.secret {
        return rules::foe(world, society, preset.conflict == Some(Conflict::War), chance);
    } else if preset.phase == Reach::Either && chance.happens(1, 2) {
        return None;
    }
    let parties = world.open_treaties().filter(|it| it.has_involved(society));
    let parties: Vec<_> = parties.flat_map(|it| Side::BOTH.map(|side| it.ever_on(side))).flatten().collect();
    let open =
        |kind, other| parties.contains(&other) && world.is_known_open(kind, society, Some(other), &Secrecy::PUBLIC);
    let wanted = |other: &SocietyId| match preset.ends {
        Some(kind) => open(kind, *other),
        None => {
            *other != society && !open(TreatyKind::War, *other) && !preset.treaty.is_some_and(|kind| open(kind, *other))
        }
    };
    let others: Vec<_> = world.living().map(|other| other.id).filter(wanted).collect();
    // Friends are courted most, but there is little to gain with the best of them.
    by_weight(
        &others,
        |other| [1, 1, 1, 2, 4, 8, 8, 4, 1][(world.relation(society, *other).value() + 4) as usize],
        chance,
    )
    .copied()
}

/// The lowest of the attributes that a preset improves.
fn neediest(world: &World, sheet: &SocietySheet, preset: &Preset, chance: &mut impl Chance) -> Option<AttrKey> {
    let entries = preset.improves.iter().filter(|key| !preset.skill.contains(key));
    let mut keys: Vec<_> = entries.filter_map(|key| pick(chance, &world.rules.expand(key)).cloned()).collect();
    shuffle(chance, &mut keys);
    let coming =
        |key: &AttrKey| sheet.values.coming.iter().filter(|it| it.attribute == *key).map(|it| it.by).sum::<i32>();
    keys.into_iter().min_by_key(|key| sheet.values.lasting(key) + coming(key))
}
