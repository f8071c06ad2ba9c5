//! The changes that the GM can add to an event, under the words that one would search for.

use super::land;
use crate::campaign::advice;
use crate::gui::view::does;
use crate::world::{Change, Detail, Duration, Event, FlagKind, Role, Status, Subject, TreatyKind, World, text};

/// What can be added, filled in with the event's own parties.
pub fn additions(world: &World, event: &Event) -> Vec<(String, Change)> {
    let home = event.society.or_else(|| world.home(event.actor()?));
    let Some(sheet) = home.and_then(|id| world.society(id)).or_else(|| world.living().next()) else {
        return Vec::new();
    };
    let society = sheet.id;
    let subject = Subject::from(sheet.id);
    let mut choices: Vec<(String, Change)> = Vec::new();
    let mut offer = |label: &str, change| choices.push((label.into(), change));
    if let Some(key) = world.rules.key_of(Role::Economy).or(world.rules.keys().next()) {
        offer("An improvement", Change::effect(society, key.clone(), 1, Duration::Rounds(1)));
        offer("A regression", Change::effect(society, key.clone(), -1, Duration::Rounds(1)));
    }
    if let Some(other) = event.target.or_else(|| world.living().map(|other| other.id).find(|id| *id != society)) {
        offer("A change in relations", Change::Relation { society, other, by: -1 });
        offer("A treaty or alliance", Change::Begin { kind: TreatyKind::Alliance, society, other: Some(other) });
        offer("A war", Change::Begin { kind: TreatyKind::War, society, other: Some(other) });
    }
    offer("A civil war", Change::Begin { kind: TreatyKind::CivilWar, society, other: None });
    let name = format!("New {}", world.society_in_public(sheet).name);
    let provinces =
        world.holders_in(event).map_or_else(Vec::new, |it| it.ids(&advice::breakaway(&world.rules, &it, society)));
    offer("A split", Change::Split { society, name, provinces, colony: false });
    land::additions(world, event, society).into_iter().for_each(|(label, change)| offer(label, change));
    offer(
        "A new government, or ruling agency",
        Change::Detail { subject, detail: Detail::Agency("a new government".into()) },
    );
    offer("A new orientation", Change::Detail { subject, detail: Detail::Orientation(sheet.orientation) });
    offer(
        if sheet.passive { "Turning active" } else { "Turning passive" },
        Change::Detail { subject, detail: Detail::Passive(!sheet.passive) },
    );
    offer("A new army", Change::Detail { subject, detail: Detail::Army(sheet.army) });
    offer("New troops", Change::Detail { subject, detail: Detail::Troops(sheet.troops) });
    offer("Suppression: a juncture follows", Change::Flag { kind: FlagKind::Suppression, society, other: None });
    offer("A scandal: a juncture follows", Change::Flag { kind: FlagKind::Scandal, society, other: None });
    if let Some(target) = event.target {
        offer(
            "Meddling: a juncture follows",
            Change::Flag { kind: FlagKind::Meddling, society: target, other: Some(society) },
        );
    }
    super::forces::additions(world, event, society).into_iter().for_each(|(label, change)| offer(&label, change));
    super::faiths::additions(world, event, society).into_iter().for_each(|(label, change)| offer(label, change));
    let opened = event.changes().filter_map(|change| match *change {
        Change::Begin { kind, society, other } => Some(Change::End { kind, society, other }),
        _ => None,
    });
    let open = world.open_treaties().filter(|treaty| treaty.involves(society));
    let ends = open.map(|treaty| {
        let (society, other) = treaty.leaders(world.today);
        Change::End { kind: treaty.kind, society, other }
    });
    // The target first, since a deed kills there more often than at home.
    let parties = || event.target.into_iter().chain(home);
    let deaths = parties().flat_map(|party| world.members(party)).map(|person| Change::Death { person: person.id });
    let falls = parties().map(|party| Change::Detail { subject: party.into(), detail: Detail::Fallen(true) });
    let secrets = world
        .events
        .iter()
        .filter(|it| it.secrecy.is_secret(world.today) && it.society != Some(society) && it.status != Status::Void);
    let secrets =
        secrets.filter(|_| sheet.player.is_some()).map(|secret| Change::Discover { event: secret.id, society });
    for change in opened.chain(ends).chain(deaths).chain(falls).chain(secrets) {
        if !event.changes().any(|it| *it == change) && !choices.iter().any(|(_, listed)| *listed == change) {
            choices.push((label(world, &change), change));
        }
    }
    choices
}

/// Of a change that needs no editing.
fn label(world: &World, change: &Change) -> String {
    match *change {
        Change::End { kind, society, other } => {
            let sort = if matches!(kind, TreatyKind::War | TreatyKind::CivilWar) { "A peace" } else { "A treaty ends" };
            let open = world.treaty(kind, society, other).map(|treaty| treaty.describe(world));
            format!("{sort}: {}", open.unwrap_or_else(|| Change::Begin { kind, society, other }.describe(world)))
        }
        Change::Death { person } => {
            let home = world.home(person.into()).map(|home| format!(" in {}", text::running(world.name(home))));
            format!("A death{}: {}", home.unwrap_or_default(), change.describe(world))
        }
        Change::Detail { subject, .. } => format!("A fall: {}", does(world.name(subject), "falls", "fall")),
        _ => format!("A secret discovered: {}", change.describe(world)),
    }
}
