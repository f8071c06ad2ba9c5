//! A scene in words and in JSON.

use serde_json::{Value, json};

use super::{Report, Result, play, sheet};
use crate::campaign::Campaign;
use crate::campaign::scene::Sitting;
use crate::chronicle;
use crate::clamp::{Card, Turn};
use crate::edition::Edition;
use crate::world::scene::Scene;
use crate::world::{Audience, Event, EventId, Status, text};

/// With what only the GM is told: numbers betray how many secrets there are, and legal steps how many secret points.
pub fn for_gm(campaign: &Campaign, id: EventId) -> Result<Report> {
    let mut report = report(&campaign.edition(Audience::Gm)?, id)?;
    let sitting = campaign.sitting(id)?;
    let mut lines = vec![format!("Scene {id}: {}", report.text)];
    let steps = if sitting.scene.is_in_play() { steps(&sitting, &mut lines) } else { Vec::new() };
    report.json["id"] = json!(id);
    report.json["steps"] = json!(steps);
    Ok(Report { text: lines.join("\n"), ..report })
}

pub fn report(edition: &Edition, id: EventId) -> Result<Report> {
    let scene = edition.scene(id)?;
    let scene = scene.ok_or_else(|| format!("There is no scene {id}. See “annals scene list”."))?;
    let mut lines = vec![format!("{} ({})", title(&scene.event), state(&scene.event))];
    let mut cast = Vec::new();
    for who in &scene.cast {
        let character = &who.character;
        let place = if character.present { character.place.as_str() } else { "gone" };
        lines.push(format!("  {}{}{place}", sheet::line(character), if place.is_empty() { "" } else { "; " }));
        let mut json = sheet::json(character);
        (json["place"], json["aim"], json["present"]) =
            (json!(character.place), json!(who.aim), json!(character.present));
        cast.push(json);
    }
    let story = chronicle::vignette(&scene);
    lines.extend(story.iter().map(|paragraph| format!("\n{paragraph}")));
    let json = json!({ "title": scene.event.title,
        "round": scene.event.round,
        "state": state(&scene.event),
        "cast": cast,
        "story": story,
        "turns": scene.turns.iter().map(|turn| turn_json(&scene, turn)).collect::<Vec<_>>(),
        "turn": scene.is_in_play().then(|| turn_json(&scene, &scene.turn)),
        "cards_left": scene.cards_left,
    });
    if scene.is_in_play() {
        lines.extend(turn_lines(&scene));
    }
    Ok(Report::new(lines.join("\n"), json))
}

pub fn list(campaign: &Campaign) -> Result<Report> {
    let scenes = campaign.edition(Audience::Gm)?.scene_events(None)?;
    let line = |scene: &Event| format!("{:>5}  round {}  {} ({})", scene.id, scene.round, title(scene), state(scene));
    let json =
        |scene: &Event| json!({"id": scene.id, "round": scene.round, "title": scene.title, "state": state(scene)});
    let text = if scenes.is_empty() {
        "There are no scenes.".into()
    } else {
        scenes.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    Ok(Report::new(text, json!({"scenes": scenes.iter().map(json).collect::<Vec<_>>()})))
}

pub fn faces(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

fn title(scene: &Event) -> &str {
    if scene.title.is_empty() { "Untitled" } else { &scene.title }
}

fn state(scene: &Event) -> &'static str {
    match scene.status {
        Status::Accepted => "ended",
        Status::Void => "abandoned",
        _ => "playing",
    }
}

fn turn_lines(scene: &Scene) -> Vec<String> {
    let turn = &scene.turn;
    let name = scene.name(scene.turn.seat);
    let intent = if turn.intent.is_empty() { String::new() } else { format!(": {}", turn.intent) };
    let mut lines = vec![format!("\nTurn {}, {name}{intent}", scene.turns.len() + 1)];
    lines.extend(turn.draws.iter().map(|draw| format!("  {}: {}", draw.purpose, faces(&draw.cards))));
    lines.extend(scene.account().map(|account| format!("  {}. {}", account.headline, account.detail)));
    lines.extend((!turn.keywords.is_empty()).then(|| format!("  Keywords: {}", turn.keywords.join(", "))));
    lines
}

fn turn_json(scene: &Scene, turn: &Turn) -> Value {
    let draws = turn.draws.iter().map(|draw| {
        json!({
            "purpose": draw.purpose,
            "cards": draw.cards.0,
            "reference": draw.test.map(|test| test.reference),
            "result": draw.test.map(|test| test.verdict),
        })
    });
    json!({
        "character": scene.name(turn.seat),
        "stage": turn.stage(),
        "together": turn.together,
        "intent": turn.intent,
        "check": turn.check,
        "draws": draws.collect::<Vec<_>>(),
        "outcome": turn.outcome,
        "victim": turn.victim.map(|seat| scene.name(seat)),
        "keywords": turn.keywords,
        "telling": turn.telling,
    })
}

fn steps(sitting: &Sitting, lines: &mut Vec<String>) -> Vec<Value> {
    lines.push(format!("\nSteps, with {} left:", text::count(sitting.scene.cards_left, "card")));
    let offers = sitting.game.offers(&sitting.tables).into_iter().map(|offer| {
        let (step, who) = play::spelt(&offer.step, sitting);
        let note = match &offer.barred {
            Some(reason) => reason.to_string(),
            None => sitting.game.prospect(&offer.step, &sitting.tables).unwrap_or_default(),
        };
        let words = format!("{step} {}", who.join(", "));
        let line = format!("  {words:<10} {}{note}", if offer.barred.is_some() { "Not now. " } else { "" });
        lines.push(line.trim_end().into());
        json!({"step": step, "who": who, "legal": offer.barred.is_none(), "note": note})
    });
    offers.collect()
}
