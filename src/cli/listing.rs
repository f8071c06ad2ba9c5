//! Events in words and in JSON.

use serde_json::{Value, json};

use super::report::{Report, effect_json};
use crate::campaign::advice;
use crate::words::Words;
use crate::world::*;

pub fn listing(world: &World, events: &[Event], effects: &[Effect]) -> Report {
    let text: Vec<_> = events.iter().map(|event| event_text(world, event)).collect();
    let json: Vec<_> = events.iter().map(|event| event_json(world, event, effects)).collect();
    let text = if text.is_empty() { format!("Nothing happens in round {}.", world.round) } else { text.join("\n") };
    Report::new(text, json!({"round": world.round, "events": json}))
}

fn event_text(world: &World, event: &Event) -> String {
    let who = event.parties(|subject| world.name(subject));
    let id = if world.audience == Audience::Gm { format!("{}. ", event.id) } else { String::new() };
    let secret = if event.secrecy.is_secret(world.today) { ", secret" } else { "" };
    let place = event.place.map(|place| format!(", in {}", world.place_name(place))).unwrap_or_default();
    let colon = if who.is_empty() { "" } else { ": " };
    let mut lines = vec![format!(
        "{id}{who}{colon}{}{place} ({}{secret})",
        world.headline(event),
        event.status.to_string().to_lowercase()
    )];
    match (&event.verdict, advice::sum(world, event)) {
        (Some(verdict), _) => {
            let working = verdict.working().or(verdict.dice.map(|dice| format!("dice {dice}")));
            lines
                .push(working.map_or(verdict.outcome.to_string(), |working| format!("{}: {working}", verdict.outcome)));
        }
        (None, Some(sum)) => {
            let odds = crate::fudge::success(sum.edge()) * 100.0;
            lines.push(format!("{} against {}: {odds:.0}% to succeed", sum.skill.name, sum.task.name));
        }
        (None, None) => {}
    }
    lines.extend(event.changes().map(|change| match change {
        Change::Effect { duration, .. } => format!("{}, {duration}", change.describe(world)),
        _ => change.describe(world),
    }));
    lines.join("\n   ")
}

fn event_json(world: &World, event: &Event, effects: &[Effect]) -> Value {
    let verdict = event.verdict.as_ref();
    let sum = advice::sum(world, event);
    let effects = effects.iter().filter(|effect| effect.cause.is(event.id));
    let modifiers = sum.iter().flat_map(|sum| &sum.modifiers).map(|it| json!({"name": it.name, "by": it.by}));
    json!({
        "id": event.id,
        "kind": event.kind(),
        "type": event.topic.words(),
        "status": event.status,
        "actor": event.actor().map(|actor| world.name(actor)),
        "target": event.target.map(|target| world.name(target)),
        "place": event.place.map(|place| world.place_name(place)),
    "title": world.headline(event),
        "prose": event.prose,
        "causes": (event.kind() == EventKind::Juncture).then(|| event.topic.causes()),
        "secret": event.secrecy.is_secret(world.today),
        "skill": sum.as_ref().map(|sum| sum.skill.value),
        "task": sum.as_ref().map(|sum| sum.task.value),
        "modifiers": modifiers.collect::<Vec<_>>(),
        "dice": verdict.and_then(|verdict| verdict.dice).map(|dice| dice.sum()),
        "faces": verdict.and_then(|verdict| verdict.dice?.faces()),
        "total": verdict.and_then(Verdict::total),
        "result": verdict.map(|verdict| verdict.outcome.to_string()),
        "outcome": verdict.map(|verdict| verdict.outcome.key()),
        "effects": effects.map(|effect| effect_json(world, effect)).collect::<Vec<_>>(),
        "changes": event.changes().map(|change| change.describe(world)).collect::<Vec<_>>(),
    })
}
