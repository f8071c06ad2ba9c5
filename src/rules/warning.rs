//! Where an event's changes part from the rules. The GM is told, and decides.

use super::roll::preset_of;
use super::stakes::{steps_in, steps_taken, times_as_long};
use super::{has_room, land, reading};
use crate::fudge::{Ladder, Level};
use crate::world::ruleset::is_military;
use crate::world::{
    AttrKey, Audience, Change, Duration, Effect, Event, EventKind, Role, Secrecy, Skill, Subject, Sway, TreatyKind,
    World, following_word, text,
};

/// Sentences about the changes of an event that has not been accepted yet.
pub fn warnings(world: &World, event: &Event) -> Vec<String> {
    let rules = &world.rules;
    let rolled: &[AttrKey] = match event.check.as_ref().map(|check| &check.skill) {
        Some(Skill::Attributes(keys)) if event.kind() == EventKind::Action => keys,
        _ => &[],
    };
    let row = reading(world, event).map(|reading| reading.row);
    let mut found = land::warnings(world, event);
    found.extend(unwitting_players(world, event));
    let mut seen = Vec::new();
    for change in event.changes() {
        let &Change::Effect { subject, ref attribute, by, duration, may_last } = change else { continue };
        let name = rules.name_of(attribute);
        let whose = world.name(subject);
        let own = Some(subject) == event.actor();
        let is_scope = rules.key_of(Role::Scope) == Some(attribute);
        let mut warn =
            |holds: bool, sentence: String| found.extend((holds && !found.contains(&sentence)).then_some(sentence));

        warn(
            own && by > 0 && rolled.contains(attribute),
            format!("The gain goes to {name}, which was rolled. It usually goes elsewhere."),
        );
        warn(
            seen.contains(&(subject, attribute)),
            format!("{} {name} is changed twice. The table means different attributes.", text::possessive(whose)),
        );
        warn(event.kind() == EventKind::Disaster && by > 0, "By the rules a disaster is never a gain.".into());
        seen.push((subject, attribute));
        match duration {
            Duration::Rounds(_) if is_scope => warn(true, format!("By the rules {name} changes only permanently.")),
            Duration::Rounds(rounds) => {
                let fought = preset_of(world, event).is_some_and(|preset| preset.conflict.is_some());
                if let Some(row) = row.filter(|_| own && !fought && event.kind() == EventKind::Action) {
                    let span = rules.row(row).rounds;
                    let times = times_as_long(event);
                    let each = if times > 1 { format!(" for each of the project’s {times}") } else { String::new() };
                    let fits = rounds.is_multiple_of(times) && span.contains(rounds / times);
                    warn(!fits, format!("The rounds for {row} are {span}{each}, not {rounds}."));
                }
            }
            Duration::Permanent => {
                let off = !is_military(attribute) && !has_room(world, subject, attribute, by);
                warn(
                    off,
                    format!(
                        "This takes {} {name} past the end of the ladder.",
                        text::possessive(&text::running(whose))
                    ),
                );
                if event.kind() == EventKind::Action {
                    let steps = steps_taken(world, event, subject) + steps_in(world, event, subject);
                    warn(!may_last && !is_scope, "The rules offer no permanent step for this roll.".into());
                    let has_asset = event.changes().any(|change| matches!(change, Change::Asset { .. }));
                    warn(
                        may_last && has_asset && event.project.is_some(),
                        "The rules offer a permanent step or an asset, not both.".into(),
                    );
                    warn(steps > 1, format!("{whose} would take more than one permanent step this round."));
                }
            }
        }
    }
    found
}

/// The players who would be bound by a treaty, or would lose land, without being told.
fn unwitting_players(world: &World, event: &Event) -> Vec<String> {
    let mut found = Vec::new();
    for it in &event.consequences {
        let (societies, news) = match &it.change {
            Change::Begin { kind: TreatyKind::Alliance | TreatyKind::Pact | TreatyKind::Vassalage, .. } => {
                (Vec::from_iter(event.target), "this treaty")
            }
            Change::Land { provinces, holder, .. } => {
                let holders = provinces.iter().filter_map(|id| world.holder(world.province(*id)?));
                (holders.filter(|loser| Some(*loser) != *holder).collect(), "this loss of land")
            }
            _ => continue,
        };
        let secrecy = Secrecy { prepared: false, ..it.secrecy_in(event) };
        for society in societies {
            let player = world.player_of(society.into()).and_then(|id| world.player(id));
            let Some(player) = player.filter(|it| !secrecy.admits(Audience::Player(it.id), world.today)) else {
                continue;
            };
            let name = &player.name;
            let whom = text::running(world.name(society));
            let sentence = format!("{name} plays {whom}, and will not hear of {news} unless you let them in on it.");
            found.extend((!found.contains(&sentence)).then_some(sentence));
        }
    }
    found
}

/// What a change would lead to, in a few words: "now Terrible: a juncture next round".
pub fn outlook(world: &World, event: &Event, change: &Change) -> Option<String> {
    let table = &world.rules.junctures;
    let soon = if event.kind() == EventKind::Action { "a juncture next round" } else { "a juncture is near" };
    let said = |level: Level, critical: bool| {
        format!("now {}{}", level.word(Ladder::Level), if critical { format!(": {soon}") } else { String::new() })
    };
    match *change {
        Change::Relation { society, other, by } => {
            let level = Level::clamped(world.relation(society, other).value() + by);
            let opens_war = |change: &Change| matches!(change, Change::Begin { kind: TreatyKind::War, .. });
            let at_war =
                world.treaty(TreatyKind::War, society, Some(other)).is_some() || event.changes().any(opens_war);
            Some(said(level, level <= table.relations && !at_war))
        }
        Change::Effect { subject: subject @ Subject::Society(_), ref attribute, by, duration, .. }
            if by < 0 && duration != Duration::Rounds(0) =>
        {
            let limit = match world.rules.attribute(attribute)?.role? {
                Role::Consent | Role::Power | Role::Tolerance => table.very_low,
                Role::Economy => table.depression,
                Role::Authority | Role::Scope => return None,
            };
            let values = world.values(subject)?;
            let start = event.effects_start();
            let live = |effect: &&Effect| {
                effect.attribute == *attribute && effect.last_round.is_some_and(|last| last >= start)
            };
            let timed = values.effects.iter().chain(values.coming.iter().filter(|_| start > world.round)).filter(live);
            let level = Level::clamped(values.lasting(attribute) + timed.map(|effect| effect.by).sum::<i32>() + by);
            (level <= limit).then(|| said(level, true))
        }
        Change::Following { faith, society, sway: sway @ (Sway::By(_) | Sway::Arrives(_)) } => {
            let followers = world.followers();
            let before = followers.iter().find(|it| it.faith.id == faith && it.society == society).map(|it| it.level);
            let after = following_word(sway.after(before));
            (before.is_some() || matches!(sway, Sway::By(_))).then(|| format!("now {after}"))
        }
        _ => None,
    }
}
