//! The society or person that the event in hand concerns: values, live effects, and what to keep in mind.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::Message;
use crate::campaign::advice;
use crate::edition::marks::{fact_words, subject_words};
use crate::fudge::{Ladder, signed};
use crate::gui::view::{
    arms, dignity, effect_chip, effect_end, fact_mark, mark, office_words, reminder_words, ruler, secret_frame,
    sheet_mark, value_mark,
};
use crate::gui::widget::{body, explained, flow, heading, ladder, line, list_row, muted, scroll, section, small, tip};
use crate::world::ruleset::{Attribute, Group};
use crate::world::{
    AttrKey, Change, Effect, Event, PersonSheet, Role, Skill, SocietySheet, Subject, Thread, Values, World,
};

/// More than these are on the sheet.
const EFFECTS_SHOWN: usize = 12;

pub fn view<'a>(world: &'a World, actor: Subject, event: Option<&Event>) -> Element<'a, Message> {
    let society = world.home(actor).and_then(|id| world.society(id));
    let about = match actor.person().and_then(|id| world.person(id)) {
        Some(PersonSheet { offices, record, .. }) => dignity(world, offices).unwrap_or_else(|| {
            society.map_or(record.kind.to_string(), |home| format!("{} of {}", record.kind, home.name))
        }),
        None => society.map_or(String::new(), |it| {
            let scope = world.level(it.id, Role::Scope).word(Ladder::Scope);
            format!("{scope} · {} · {}", it.orientation, if it.passive { "passive" } else { "active" })
        }),
    };
    let office = actor.person().and_then(|id| office_words(&world.person(id)?.offices, world));
    let secret = match actor.society().and_then(|id| world.society(id)) {
        Some(society) => sheet_mark(society, world),
        None => mark(subject_words(actor, world)),
    };
    let ruled = actor.society().and_then(|id| ruler(world, id)).map(|ruler| muted(format!("Ruled by {ruler}")));
    let name = column![heading(world.name(actor)), ruled, muted(about), secret, mark(office)].width(Fill);
    let name = line(row![society.map(|society| arms(&society.record.arms, 34.0)), name]);
    let mut parts = column![list_row(name, false, Message::Go(actor.into())).padding(0)].spacing(14);
    if let Some(values) = world.values(actor) {
        parts = parts.push(section("In play", in_play(world, actor, values, event)));
        let timed = values.effects.iter().filter(|effect| effect.last_round.is_some());
        parts = parts.push(effects(world, "Live effects", timed.collect())).push(effects(
            world,
            "From next round",
            values.coming.iter().collect(),
        ));
    }
    if let Some(society) = society
        .filter(|_| event.and_then(|event| event.check.as_ref()).is_some_and(|check| check.skill == Skill::Prowess))
    {
        let sides = [Some(society), event.and_then(|event| world.society(event.target?))].into_iter().flatten();
        parts = parts.push(section("Armies", column(sides.map(|side| army(world, side))).spacing(8)));
    }
    scroll(parts.push(reminders(world, actor, event))).into()
}

/// The political attributes, the economy, and whatever the event rolls or changes.
fn in_play<'a>(world: &World, actor: Subject, values: &Values, event: Option<&Event>) -> Element<'a, Message> {
    let rolled = |key: &AttrKey| {
        event.is_some_and(|event| {
            let changed = |change: &Change| matches!(change, Change::Effect { attribute, subject, .. } if attribute == key && *subject == actor);
            let used = matches!(event.check.as_ref().map(|check| &check.skill), Some(Skill::Attributes(keys)) if keys.contains(key));
            used || event.changes().any(changed)
        })
    };
    let shown = world.rules.sheet().filter(|it| {
        it.group == Group::Political || actor.society().is_some() && (it.role == Some(Role::Economy) || rolled(&it.key))
    });
    // Narrower than the sheet's own rows: a long name goes over its ladder.
    let entry = |attribute: &Attribute| {
        let rating = values.lasting(&attribute.key).clamp(-4, 4);
        let value = values.level(&attribute.key);
        let word = body(value.word(world.rules.ladder_of(&attribute.key))).width(72);
        let name = container(explained(body(attribute.name.clone()), &attribute.name)).width(Fill);
        let dots = line(row![ladder(rating, value.value(), None), word]).spacing(5);
        match attribute.name.chars().count() {
            ..=9 => column![line(row![name, dots]).spacing(2)],
            _ => column![name, dots].align_x(iced::Right),
        }
        .push(value_mark(values, &attribute.key, world))
        .into()
    };
    column(shown.map(entry)).spacing(6).into()
}

fn effects<'a>(world: &World, label: &str, effects: Vec<&Effect>) -> Option<Element<'a, Message>> {
    let lines = effects.iter().take(EFFECTS_SHOWN).map(|effect| {
        let chip = effect_chip(&world.rules, &effect.attribute, effect.by);
        let entry = flow([chip.into(), muted(effect_end(effect, world.round)).into()]);
        let entry: Element<'a, Message> = match fact_mark(*effect, world) {
            // Framed, since the mark seldom fits on the effect's own line.
            Some(mark) => secret_frame(column![entry, mark].spacing(3)).padding(4).width(Fill).into(),
            None => entry,
        };
        if effect.label.is_empty() { entry } else { tip(entry, effect.label.clone()) }
    });
    let more = (effects.len() > EFFECTS_SHOWN).then(|| muted(format!("and {} more", effects.len() - EFFECTS_SHOWN)));
    (!effects.is_empty()).then(|| section(label, column(lines).push(more).spacing(6)).into())
}

fn army<'a>(world: &World, society: &SocietySheet) -> Element<'a, Message> {
    let forces = advice::army(world, society, None);
    let further = world.formations_of(society.id).into_iter().map(|it| {
        let words = format!("{}: {}", it.name, advice::army(world, society, Some(it)).strength());
        column![muted(words), fact_mark(it, world)].into()
    });
    let totals =
        format!("{}: Force {}, Size {}", society.name, signed(forces.force.value()), signed(forces.size.value()));
    // A line breaks between terms, never within one.
    let sum =
        |name: &str, terms: String| small(format!("{name}: {}", terms.replace(' ', "\u{a0}").replace(",\u{a0}", ", ")));
    column![body(totals), sum("Force", forces.force.working()), sum("Size", forces.size.working())]
        .extend(further)
        .into()
}

pub fn reminders<'a>(world: &World, actor: Subject, event: Option<&Event>) -> Option<Element<'a, Message>> {
    let home = world.home(actor);
    let reminders = match (event, home) {
        (Some(event), _) => advice::reminders_for(world, event),
        (None, Some(society)) => advice::reminders(world, society),
        (None, None) => Vec::new(),
    };
    let bears = |thread: &&Thread| {
        thread.about.is_some_and(|about| about == actor || home.is_some() && world.home(about) == home)
    };
    let threads = world.threads.iter().filter(bears).map(|thread| (fact_words(thread, world), thread.text.clone()));
    let lines: Vec<_> = reminders
        .into_iter()
        .map(|it| (reminder_words(&it, world), it.text))
        .chain(threads)
        .map(|(secret, line)| column![body(line), mark(secret)].into())
        .collect();
    (!lines.is_empty()).then(|| section("Remember", column(lines).spacing(6)).into())
}
