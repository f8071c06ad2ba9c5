//! The land in an event: where it happens, and the fields of a change that names provinces.

use iced::widget::{Column, column};
use iced::{Element, Fill};

use super::{Message, run};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::edition::marks::{with_words, words_about};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::society_picker;
use crate::gui::widget::{Pick, checkbox, chip_button, flow, labelled, pick, small};
use crate::world::land::ProvinceSheet;
use crate::world::ruleset::{Conflict, Preset};
use crate::world::{Change, Event, ProvinceId, SocietyId, World, text};

/// "At stake" for a war, and otherwise "Where".
pub fn place_label(world: &World, event: &Event) -> &'static str {
    match world.rules.preset_of(&event.topic) {
        Some(preset) if preset.conflict == Some(Conflict::War) => "At stake",
        Some(preset) if preset.settles => "To settle",
        _ => "Where",
    }
}

pub fn is_about_land(world: &World, event: &Event) -> bool {
    world.rules.preset_of(&event.topic).is_some_and(Preset::wins_land)
}

/// Each province with its holder, those of `first` foremost.
fn provinces(world: &World, first: Option<SocietyId>) -> Vec<(ProvinceId, String)> {
    let mut sheets: Vec<_> =
        world.land.iter().flat_map(|land| &land.provinces).map(|it| (it, world.holder(it))).collect();
    sheets.sort_by_cached_key(|(sheet, holder)| (*holder != first, text::sort_key(&sheet.name)));
    let entry = |(sheet, holder): (&ProvinceSheet, Option<SocietyId>)| {
        let held = sheet.holdings.last().and_then(|it| words_about("holder", &world.who_knows(it), world));
        let mark = held.or_else(|| words_about("name", &world.who_knows_place_name(sheet.id), world));
        (sheet.id, with_words(&format!("{} ({})", sheet.name, holder.map_or("free", |id| world.name(id))), mark))
    };
    sheets.into_iter().map(entry).collect()
}

/// None if there is no map.
pub fn place_picker<'a>(
    world: &World,
    event: &Event,
    on_pick: impl Fn(Option<ProvinceId>) -> Message + 'a,
) -> Option<Pick<'a, Message>> {
    world.land.as_ref()?;
    let settles = world.rules.settles(&event.topic);
    let nowhere = if is_about_land(world, event) { "As the rules suggest" } else { "Nowhere in particular" };
    let listed = provinces(world, event.target.or(event.society).filter(|_| !settles));
    let options = [(None, nowhere.to_owned())].into_iter().chain(listed.into_iter().map(|(id, name)| (Some(id), name)));
    Some(pick(options, Some(event.place), on_pick))
}

/// A few words in an event's head, which open the list of places.
pub fn place_words<'a>(world: &World, event: &Event) -> Option<Element<'a, Message>> {
    let id = event.id;
    let label = place_label(world, event).to_lowercase();
    let words = event.place.map_or(format!("{label} ▾"), |place| format!("{label}: {} ▾", world.place_name(place)));
    Some(place_picker(world, event, move |place| run(Play::Locate(id, place)))?.words(words).into())
}

/// The same change with a province more, or one fewer if it has that one. A town moves there.
pub fn toggled(change: &Change, province: ProvinceId) -> Change {
    let mut change = change.clone();
    match &mut change {
        Change::Land { provinces, .. } | Change::Split { provinces, .. } if provinces.contains(&province) => {
            provinces.retain(|other| *other != province);
        }
        Change::Land { provinces, .. } | Change::Split { provinces, .. } => provinces.push(province),
        Change::Town { province: own, .. } => *own = province,
        _ => {}
    }
    change
}

/// The fields of a change that names provinces. `put` gives the message that replaces it.
pub fn editor<'a>(
    world: &'a World,
    event: &'a Event,
    change: &'a Change,
    put: impl Fn(Change) -> Message + Copy + 'a,
) -> Column<'a, Message> {
    let toggle = move |province| put(toggled(change, province));
    let listed = provinces(world, event.target.or(event.society));
    let chosen = change
        .provinces()
        .iter()
        .map(|id| chip_button(format!("{} ×", world.place_name(*id)), Tone::Plain, toggle(*id)).into());
    let add = |listed: Vec<(ProvinceId, String)>| {
        let others = listed.into_iter().filter(|(id, _)| !change.provinces().contains(id));
        let add = pick(others, None, toggle).placeholder("Add a province").width(Fill);
        world.land.is_some().then(|| column![flow(chosen), add].spacing(GAP))
    };
    match change.clone() {
        Change::Land { provinces, holder, claims } => {
            let keeps = provinces.clone();
            let to = society_picker(world, Some("Nobody"), holder, move |holder| {
                put(Change::Land { provinces: provinces.clone(), holder, claims })
            });
            let claim = checkbox("Whoever loses it keeps a claim", claims, move |claims| {
                put(Change::Land { provinces: keeps.clone(), holder, claims })
            });
            column![labelled("Passes to", to.width(Fill)), add(listed), claim]
        }
        Change::Split { society, name, provinces, colony } => {
            let is_colony = checkbox("A colony, which stays a vassal", colony, move |colony| {
                put(Change::Split { society, name: name.clone(), provinces: provinces.clone(), colony })
            });
            column![add(listed), is_colony, small("The name of the new society")]
        }
        _ => column![
            labelled("In", pick(listed, change.provinces().first().copied(), toggle).width(Fill)),
            small("The name of the town")
        ],
    }
}

/// What the rules offer in place of a change: a colony for settled land, and a vassalage for a fall or the reverse.
pub fn alternative(world: &World, event: &Event, change: &Change) -> Option<(&'static str, Change)> {
    if let Change::Land { provinces, holder: Some(society), .. } = change {
        let settles = world.rules.preset_of(&event.topic)?.settles;
        return settles.then(|| ("Make it a colony", colony(world, *society, provinces.clone())));
    }
    let winner = event.changes().find_map(|it| if let Change::Land { holder, .. } = it { *holder } else { None })?;
    let loser = [event.society, event.target].into_iter().flatten().find(|party| *party != winner)?;
    let [fall, vassalage] = advice::last_province_lost(winner, loser);
    if *change == fall {
        Some(("A vassal instead", vassalage))
    } else {
        (*change == vassalage).then_some(("Let it fall instead", fall))
    }
}

fn colony(world: &World, society: SocietyId, provinces: Vec<ProvinceId>) -> Change {
    let name = world.society(society).map(|sheet| world.society_in_public(sheet).name).unwrap_or_default();
    Change::Split { society, name: format!("New {name}"), provinces, colony: true }
}

/// The changes of land that can be added to an event, filled in as the rules would.
pub fn additions(world: &World, event: &Event, society: SocietyId) -> Vec<(&'static str, Change)> {
    let Some(holders) = world.holders_in(event) else { return Vec::new() };
    let stake = event.place.and_then(|place| holders.region(place));
    let free = Vec::from_iter(
        stake.filter(|it| holders.holder(*it).is_none()).or(advice::free_land(&holders, society).first().copied()),
    );
    let won = event.target.map(|loser| advice::spoils(&holders, society, loser, stake, 1));
    let gained = holders.ids(&won.filter(|won| !won.is_empty()).or(stake.map(|it| vec![it])).unwrap_or(free.clone()));
    let mut changes = vec![
        (
            "Land changes hands",
            Change::Land { provinces: gained, holder: Some(society), claims: event.target.is_some() },
        ),
        ("A colony", colony(world, society, holders.ids(&free))),
    ];
    let site = stake.or(holders.capital(society)).map(|region| holders.land.ground.id(region));
    changes.extend(site.map(|province| ("A town is founded", Change::Town { province, name: "Newtown".into() })));
    changes
}
