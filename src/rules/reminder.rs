//! What a GM tends to forget: treaties, wars, an army's upkeep, old age, and subjects who outgrow their rulers.

use super::roll::preset_of;
use crate::fudge::Ladder;
use crate::world::{
    Army, AttrKey, Event, PersonKind, PersonSheet, Role, SocietyId, Subject, Treaty, TreatyKind, Troops, World, text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Treaty(TreatyKind),
    Upkeep,
    OldAge,
    /// A person or organisation has passed the ruling agency.
    Overmighty,
    /// Something that an action's result allows, and that only the GM can fill in.
    Choice,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reminder {
    pub concern: Concern,
    pub about: Subject,
    pub text: String,
    /// The treaty that it tells of.
    pub treaty: Option<Treaty>,
}

/// All that should be kept in mind about a society and its people.
pub fn reminders(world: &World, society: SocietyId) -> Vec<Reminder> {
    let Some(sheet) = world.society(society).filter(|sheet| !sheet.fallen) else { return Vec::new() };
    let mut found: Vec<_> = world.open_treaties().filter_map(|treaty| bond(world, treaty, society)).collect();
    let wealth = world.level(society, Role::Economy);
    let paid = if sheet.troops == Troops::Mercenary { Some("mercenaries") } else { None };
    if let Some(army) = paid.or((sheet.army == Army::Standing).then_some("a standing army"))
        && let Some(economy) = world.rules.key_of(Role::Economy)
        && wealth <= world.rules.military.upkeep_wealth
    {
        let level = wealth.word(Ladder::Level);
        let economy = world.rules.name_of(economy);
        let keeps = text::does(&sheet.name, "keeps", "keep");
        let text = format!("{keeps} {army} on {level} {economy}. Who pays?");
        found.push(Reminder { concern: Concern::Upkeep, about: society.into(), text, treaty: None });
    }
    found.extend(world.members(society).flat_map(|person| reminders_of(world, person)));
    found
}

pub fn reminders_of(world: &World, person: &PersonSheet) -> Vec<Reminder> {
    let mut found = Vec::new();
    let mut remind = |concern, text| found.push(Reminder { concern, about: person.id.into(), text, treaty: None });
    if let Some(age) = old_age(world, person) {
        remind(Concern::OldAge, format!("{} is {age}. Is it time to think of death and an heir?", person.name));
    }
    if let Some(home) = person.society.filter(|home| person.reign_in(*home).is_none()) {
        // An unrated person is Fair only by default, which is no challenge to a weak government.
        let passed = |key: &&AttrKey| {
            let rated = person.values.ratings.contains_key(*key) || person.values.total(key) != 0;
            rated && world.values(home).is_some_and(|rulers| person.values.level(key) > rulers.level(key))
        };
        let keys = [Role::Power, Role::Authority].into_iter().filter_map(|role| world.rules.key_of(role));
        let names = text::list(keys.filter(passed).map(|key| world.rules.name_of(key)));
        if !names.is_empty() {
            let (home, rival) = (text::running(world.name(home)), text::running(&person.name));
            let text = format!("The ruling agency of {home} has less {names} than {rival}.");
            remind(Concern::Overmighty, text);
        }
    }
    found
}

/// The age of a living person who is old enough for the app to ask.
pub fn old_age(world: &World, person: &PersonSheet) -> Option<i32> {
    let age = person.record.age(&world.calendar, world.round)?;
    let mortal = person.alive && person.record.kind != PersonKind::Organisation;
    (mortal && age.unsigned_abs() >= world.rules.lives.old_age).then_some(age)
}

/// What bears on one event: its society's reminders, the target's treaties, and what a success lets the GM add.
pub fn reminders_for(world: &World, event: &Event) -> Vec<Reminder> {
    let mut found = Vec::new();
    let success = event.verdict.as_ref().is_some_and(|verdict| verdict.outcome.is_success());
    if let (true, Some(preset), Some(about)) = (success, preset_of(world, event), event.actor()) {
        let choices = [
            (preset.reforms, "This success may change the orientation or the army."),
            (preset.reveals, "This success may bring a secret to light."),
        ];
        let open = choices.into_iter().filter(|(open, _)| *open);
        found.extend(open.map(|(_, text)| Reminder {
            concern: Concern::Choice,
            about,
            text: text.into(),
            treaty: None,
        }));
    }
    if let (Some(check), None) = (&event.check, &event.verdict) {
        for (society, army) in [(event.society, &check.army), (event.target, &check.opposing_army)] {
            if let Some((society, name)) = society.zip(army.as_ref()).filter(|it| world.formation(it.0, it.1).is_none())
            {
                let text = format!(
                    "{} no {name} now, so the main army fights.",
                    text::does(world.name(society), "has", "have")
                );
                found.push(Reminder { concern: Concern::Choice, about: society.into(), text, treaty: None });
            }
        }
    }
    if let Some(target) = event.target {
        let with_others = world.open_treaties().filter(|treaty| event.society.is_none_or(|own| !treaty.involves(own)));
        found.extend(with_others.filter_map(|treaty| bond(world, treaty, target)));
    }
    found.extend(event.society.into_iter().flat_map(|society| reminders(world, society)));
    found
}

/// A treaty as one of its parties sees it.
fn bond(world: &World, treaty: &Treaty, society: SocietyId) -> Option<Reminder> {
    let name = world.name(society);
    let other = treaty.side_names(treaty.side_of(society)?.opposite(), world);
    let state = match (treaty.kind, treaty.society == society) {
        (TreatyKind::Alliance, _) => format!("been allied with {other}"),
        (TreatyKind::Pact, _) => format!("had a treaty with {other}"),
        (TreatyKind::Vassalage, true) => format!("been a vassal of {other}"),
        (TreatyKind::Vassalage, false) => format!("been overlord of {other}"),
        (TreatyKind::Sanctions, true) => format!("kept sanctions on {other}"),
        (TreatyKind::Sanctions, false) => format!("been under sanctions from {other}"),
        (TreatyKind::War, _) if treaty.hides(society, world.today) => format!("been at war in secret with {other}"),
        (TreatyKind::War, _) => format!("been at war with {other}"),
        (TreatyKind::CivilWar, _) => "been in civil war".into(),
    };
    let first_round = treaty.stance_of(society).map_or(treaty.first_round, |stance| stance.first_round);
    let since = world.calendar.year(world.calendar.first_year(first_round));
    let text = format!("{} {state} since {since}.", text::does(name, "has", "have"));
    Some(Reminder { concern: Concern::Treaty(treaty.kind), about: society.into(), text, treaty: Some(treaty.clone()) })
}
