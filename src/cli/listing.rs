//! Events in words and in JSON.

use serde_json::{Value, json};

use super::report::{Report, effect_json};
use crate::campaign::advice;
use crate::edition::marks::result_words;
use crate::fudge::signed;
use crate::words::Words;
use crate::world::{
    Audience, Change, Condition, Effect, Event, EventId, EventKind, Modifier, ResultSecrecy, Status, Verdict, World,
    text,
};

pub fn listing(world: &World, events: &[Event], effects: &[Effect]) -> Report {
    let text: Vec<_> = events.iter().map(|event| event_text(world, event)).collect();
    let json: Vec<_> = events.iter().map(|event| event_json(world, event, effects)).collect();
    let text = if text.is_empty() { format!("Nothing happens in round {}.", world.round) } else { text.join("\n") };
    Report::new(text, json!({"round": world.round, "events": json}))
}

fn event_text(world: &World, event: &Event) -> String {
    let who = event.parties(|subject| world.name(subject));
    let id = if world.audience == Audience::Gm { format!("{}. ", event.id) } else { String::new() };
    let secret = if world.who_knows_with_faith(event.secrecy.clone(), event.faith).is_secret(world.today) {
        ", secret"
    } else {
        ""
    };
    let place = event.place.map(|place| format!(", in {}", world.place_name(place))).unwrap_or_default();
    let colon = if who.is_empty() { "" } else { ": " };
    let mut lines = vec![format!(
        "{id}{who}{colon}{}{place} ({}{secret})",
        world.headline(event),
        if event.is_giving_up() && event.stands() {
            "given up".into()
        } else {
            event.status.to_string().to_lowercase()
        }
    )];
    lines.extend(terms(world, event));
    match (&event.verdict, advice::sum(world, event)) {
        (Some(verdict), _) => {
            let working = event.working().or(verdict.dice.map(|dice| format!("dice {dice}")));
            lines
                .push(working.map_or(verdict.outcome.to_string(), |working| format!("{}: {working}", verdict.outcome)));
        }
        (None, Some(sum)) if event.status != Status::Lapsed => {
            let odds = advice::odds(world, event, &sum).in_words();
            let whole = if event.project.is_some() { " as a whole" } else { "" };
            lines.push(format!("{} against {}: {odds}{whole}", sum.skill.name, sum.task.name));
            let aid = world.awaited_by(event).filter(|other| other.supports == Some(event.id));
            lines.extend(aid.map(|aid| format!("Aid still to come: {}", world.mention(aid.id))));
        }
        (None, _) => {}
    }
    let offers = text::list(assets_on_offer(world, event).iter().map(|it| format!("{} {}", it.name, signed(it.by))));
    lines.extend((!offers.is_empty()).then(|| format!("On offer, to take with --with: {offers}")));
    lines.extend(event.changes().map(|change| match change {
        Change::Effect { duration, .. } => format!("{}, {duration}", change.describe(world)),
        _ => change.describe(world),
    }));
    let texts = [("Order", &event.order), ("Reply", &event.reply)].into_iter().filter(|(_, text)| !text.is_empty());
    lines.extend(texts.map(|(label, text)| format!("{label}: {}", text.trim().replace('\n', "\n      "))));
    let lasting = advice::asset_instead(world, event);
    lines.extend(lasting.map(|_| "On offer: reopen it, and resolve it with --permanent or with --asset NAME".into()));
    lines.join("\n   ")
}

/// What sets an action apart from a plain one: its project, its aid, its condition, and a secret result.
fn terms(world: &World, event: &Event) -> impl Iterator<Item = String> {
    let part = event.project.filter(|_| !event.is_giving_up()).map(|project| {
        let sum = event.project_sum().map(|sum| format!(", {} so far", signed(sum)));
        format!("Part {} of {}{}", project.part, project.of, sum.unwrap_or_default())
    });
    let aid = event.supports.map(|id| {
        let given = advice::aid_given(world, event).map(|by| format!(": {}", signed(by)));
        format!("Supports {}{}", world.mention(id), given.unwrap_or_default())
    });
    let condition = event.condition.as_ref().map(|condition| format!("Only if {}", condition.describe(world)));
    let result = match world.audience {
        Audience::Gm => result_words(event, world),
        _ => result_words(event, world).map(|_| "The result is secret".into()),
    };
    let faith = event.faith.filter(|_| event.kind() == EventKind::Action);
    let faith = faith.map(|id| format!("For {}", text::running(world.faith_name(id))));
    let reason = event.reason.map(|reason| format!("Chosen for: {}", reason.to_string().to_lowercase()));
    [faith, reason, part, aid, condition, result].into_iter().flatten()
}

fn has_secret_result(world: &World, event: &Event) -> bool {
    event.result_secrecy.as_ref().unwrap_or(&ResultSecrecy(event.secrecy.clone())).0.is_secret(world.today)
}

/// Only the GM is given ids, which betray how many secrets came before.
fn id_for(world: &World, id: Option<EventId>) -> Option<EventId> {
    id.filter(|_| world.audience == Audience::Gm)
}

fn condition_json(world: &World, condition: &Condition) -> Value {
    let kind = match condition {
        Condition::Succeeds(_) => "succeeds",
        Condition::Fails(_) => "fails",
        Condition::Words(_) => "words",
    };
    json!({"kind": kind, "event": id_for(world, condition.event()), "text": condition.describe(world)})
}

fn assets_on_offer(world: &World, event: &Event) -> Vec<Modifier> {
    if event.is_pending() && event.verdict.is_none() { advice::asset_offers(world, event) } else { Vec::new() }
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
        "faith": event.faith.map(|faith| world.faith_name(faith)),
        "reason": event.reason,
        "title": world.headline(event),
        "prose": event.prose,
        "order": event.order,
        "reply": event.reply,
        "supports": id_for(world, event.supports),
        "condition": event.condition.as_ref().map(|condition| condition_json(world, condition)),
        "project": event.project.map(|it| json!({"part": it.part, "of": it.of, "sum": event.project_sum()})),
        "given_up": event.is_giving_up(),
        "secret_result": has_secret_result(world, event),
        "causes": (event.kind() == EventKind::Juncture).then(|| event.topic.causes()),
        "secret": event.secrecy.is_secret(world.today),
        "skill": sum.as_ref().map(|sum| sum.skill.value),
        "task": sum.as_ref().map(|sum| sum.task.value),
        "modifiers": modifiers.collect::<Vec<_>>(),
        "offers": Value::from_iter(assets_on_offer(world, event).iter().map(|it| json!({"name": it.name, "by": it.by}))),
        "army": event.check.as_ref().and_then(|check| check.army.as_ref()),
        "against_army": event.check.as_ref().and_then(|check| check.opposing_army.as_ref()),
        "dice": verdict.and_then(|verdict| verdict.dice).map(|dice| dice.sum()),
        "faces": verdict.and_then(|verdict| verdict.dice?.faces()),
        "total": verdict.and_then(Verdict::total),
        "result": verdict.map(|verdict| verdict.outcome.to_string()),
        "outcome": verdict.map(|verdict| verdict.outcome.key()),
        "effects": effects.map(|effect| effect_json(world, effect)).collect::<Vec<_>>(),
        "changes": event.changes().map(|change| change.describe(world)).collect::<Vec<_>>(),
    })
}
