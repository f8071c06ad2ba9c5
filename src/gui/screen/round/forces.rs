//! Armies, assets and the sides of wars on the Round screen: naming who fights, and editing what comes of it.

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::{Message, run};
use crate::campaign::advice;
use crate::campaign::play::Command as Play;
use crate::edition::marks::{fact_words, with_words};
use crate::fudge::signed;
use crate::gui::theme::Tone;
use crate::gui::view::society_picker;
use crate::gui::widget::{checkbox, chip_button, flow, labelled, line, pick, pick_word, stepper};
use crate::world::{
    Benefit, Change, Check, Consequence, Duration, Event, Formation, Side, Skill, SocietyId, Strength, Task, World,
    text,
};

/// A list of armies for each side that has more than its main one.
pub fn army_pickers<'a>(world: &'a World, event: &'a Event, check: &Check) -> Vec<Element<'a, Message>> {
    let picker = |society: Option<SocietyId>,
                  named: &Option<String>,
                  verb: &str,
                  set: fn(&mut Check, Option<String>)| {
        let sheet = world.society(society?)?;
        let armies = Some(world.formations_of(sheet.id)).filter(|armies| !armies.is_empty())?;
        let option = |army: Option<&Formation>| {
            let words =
                format!("{}: {}", army.map_or("Main army", |it| &it.name), advice::army(world, sheet, army).strength());
            (army.map(|it| it.name.clone()), with_words(&words, army.and_then(|it| fact_words(it, world))))
        };
        let chosen = named.as_ref().and_then(|name| world.formation(sheet.id, name));
        let face = format!("{verb} {} ▾", chosen.map_or("the main army".into(), |it| text::running(&it.name)));
        let choose = move |name| {
            let mut event = event.clone();
            if let Some(check) = &mut event.check {
                set(check, name);
            }
            Message::Check(Box::new(event))
        };
        let options = [None].into_iter().chain(armies.into_iter().map(Some)).map(option);
        Some(pick(options, Some(chosen.map(|it| it.name.clone())), choose).words(face).into())
    };
    let own =
        picker(event.society.filter(|_| check.skill == Skill::Prowess), &check.army, "with", |it, name| it.army = name);
    let target = event.target.filter(|_| check.task == Task::Prowess);
    own.into_iter().chain(picker(target, &check.opposing_army, "against", |it, name| it.opposing_army = name)).collect()
}

/// What the rules offer to end along with an event's changes.
pub fn sequels<'a>(world: &World, event: &Event) -> Option<Element<'a, Message>> {
    let offer = |(label, change): (String, Change)| {
        let changes = event.consequences.iter().cloned().chain([Consequence::added(change)]).collect();
        chip_button(label, Tone::Warn, run(Play::SetChanges(event.id, changes))).into()
    };
    let offers: Vec<_> = advice::sequels(world, event).into_iter().map(offer).collect();
    (!offers.is_empty()).then(|| flow(offers))
}

/// What the GM can add to any event of a society's.
pub fn additions(world: &World, event: &Event, society: SocietyId) -> Vec<(String, Change)> {
    let benefit = Benefit { province: event.place, ..Benefit::named("New asset") };
    let army = Change::Formation { society, name: "New army".into(), strength: Some(Strength::default()) };
    let mut changes = vec![
        ("An asset".into(), Change::Asset { society, benefit, duration: Duration::Permanent }),
        ("A further army or fleet".into(), army),
    ];
    let mut ready = Vec::new();
    for party in [society].into_iter().chain(event.target) {
        let lost = |it: &Formation| Change::Formation { society: party, name: it.name.clone(), strength: None };
        ready.extend(world.formations_of(party).into_iter().map(|it| ("An army is lost", lost(it))));
        let deposed = world.reigns(party).into_iter().map(|(it, _)| Change::Depose { person: it.id, society: party });
        ready.extend(deposed.map(|change| ("A ruler falls", change)));
        for (war, key) in world.open_treaties().filter_map(|war| Some((war, war.war_key()?))) {
            let stance = |side| Change::Stance { war: key, society: party, side };
            match war.side_of(party) {
                Some(side) if war.side(side).len() > 1 => ready.push(("A separate peace", stance(None))),
                None if party == society => ready.extend(Side::BOTH.map(|side| ("Joining a war", stance(Some(side))))),
                _ => {}
            }
        }
    }
    ready.retain(|(_, change)| !event.changes().any(|it| it == change));
    changes.extend(ready.into_iter().map(|(sort, change)| (format!("{sort}: {}", change.describe(world)), change)));
    changes
}

/// For an asset, an army, or a part in a war.
pub fn editor<'a>(
    world: &'a World,
    change: &'a Change,
    put: impl Fn(Change) -> Message + Copy + 'a,
) -> Column<'a, Message> {
    let whose = |label: &'a str, now: SocietyId| {
        let choose = move |id: Option<SocietyId>| {
            let mut change = change.clone();
            if let Change::Asset { society, .. } | Change::Formation { society, .. } | Change::Stance { society, .. } =
                &mut change
            {
                *society = id.unwrap_or(now);
            }
            put(change)
        };
        labelled(label, society_picker(world, None, Some(now), choose).width(Fill))
    };
    match *change {
        Change::Asset { society, ref benefit, duration } => {
            let with = move |benefit| put(Change::Asset { society, benefit, duration });
            let by = stepper(signed(benefit.by), benefit.by, -8..=8, |by| with(Benefit { by, ..benefit.clone() }));
            let serves = pick_word(benefit.serves, move |serves| with(Benefit { serves, ..benefit.clone() }));
            let presets = world.rules.presets_in_use().map(|preset| {
                let mark = if benefit.helps.contains(&preset.key) { " (take off)" } else { "" };
                (preset.key.clone(), format!("{}{mark}", preset.label))
            });
            let toggle = move |key: String| {
                let mut helps = benefit.helps.clone();
                if helps.extract_if(.., |it| *it == key).count() == 0 {
                    helps.push(key);
                }
                with(Benefit { helps, ..benefit.clone() })
            };
            let spans =
                [Duration::Permanent].into_iter().chain((1..=20).map(Duration::Rounds)).map(|it| (it, it.to_string()));
            let lasts = move |duration| put(Change::Asset { society, benefit: benefit.clone(), duration });
            let placed = benefit.province.map(|id| {
                checkbox(format!("It goes with {}", world.place_name(id)), true, move |_| {
                    with(Benefit { province: None, ..benefit.clone() })
                })
            });
            column![
                whose("Whose", society),
                line(row![labelled("Bonus", by), labelled("It counts for", serves.width(Fill))]),
                pick(presets, None, toggle).placeholder("Only for some kinds of action").width(Fill),
                labelled("Lasts", pick(spans, Some(duration), lasts).placeholder(duration.to_string()).width(Fill)),
                placed,
            ]
        }
        Change::Formation { society, ref name, strength: Some(now) } => {
            let with = |strength| put(Change::Formation { society, name: name.clone(), strength: Some(strength) });
            let force = stepper(signed(now.force), now.force, -8..=8, |force| with(Strength { force, ..now }));
            let size = stepper(signed(now.size), now.size, -8..=8, |size| with(Strength { size, ..now }));
            column![whose("Whose", society), line(row![labelled("Force", force), labelled("Size", size)])]
        }
        Change::Stance { war, society, side: Some(side) } => {
            let side = pick_word(side, move |side| put(Change::Stance { war, society, side: Some(side) }));
            column![whose("Who joins", society), labelled("Which side", side.width(Fill))]
        }
        _ => column![],
    }
}
