//! A duel as it stands, in words and in JSON.

use serde_json::{Value, json};

use crate::cli::Report;
use crate::clio::{Seat, Solver};
use crate::edition::duel::DuelSheet;
use crate::fudge::signed;
use crate::world::{Audience, duel::Sitter};

pub fn headline(sheet: &DuelSheet) -> String {
    let state = sheet.ending().unwrap_or_else(|| "in play".into());
    format!("Duel {}, round {}: {} ({state})", sheet.event.id, sheet.event.round, sheet.event.title)
}

pub fn summary(sheet: &DuelSheet) -> Value {
    let DuelSheet { event, duel, .. } = sheet;
    json!({"id": event.id, "round": event.round, "title": event.title, "outcome": duel.outcome})
}

/// Only the GM is told the odds.
pub fn report(sheet: &DuelSheet, audience: Audience) -> Report {
    let (duel, game) = (&sheet.duel, sheet.duel.game);
    let playing = duel.outcome.is_none();
    let legal: Vec<_> = game.moves().into_iter().filter(|_| playing).map(|play| game.spell(play)).collect();
    let odds = (playing && audience == Audience::Gm).then(|| Solver::default().odds(&game));
    let modifier = duel.modifier().filter(|_| sheet.linked.as_ref().is_some_and(|linked| linked.check.is_some()));

    let heading = headline(sheet);
    // An id betrays how many secrets came before it.
    let mut lines = vec![if audience == Audience::Gm { heading } else { sheet.event.title.clone() }];
    lines.extend((!duel.stakes.is_empty()).then(|| format!("At stake: {}", duel.stakes)));
    for played in &sheet.moves {
        lines.push(format!("{:>3}. {}. {}", played.number, sheet.line(played), played.detail).trim_end().into());
    }
    lines.push(String::new());
    for seat in duel.seats() {
        let dice = if game.stands(seat) { game.pool(seat).to_string() } else { "out".into() };
        lines.push(format!("{} ({}): {dice}", sheet.title(seat), duel.sitter(seat)));
    }
    lines.push(String::new());
    lines.push(match sheet.ending() {
        Some(ending) => format!("{ending}."),
        None => format!("{} to move: {}", sheet.title(game.to_act()), legal.join(", ")),
    });
    lines.extend(modifier.map(|by| format!("That is {} on the linked roll.", signed(by))));
    lines.extend(sheet.marks.iter().map(|mark| format!("Mark: {}", mark.name)));
    let hero = sheet.name(Seat::Protagonist);
    lines.extend(odds.map(|odds| format!("Chance for {hero}: {} ({}).", odds.figure(), odds.basis())));

    let seats = duel.seats().map(|seat| {
        let dice: Vec<_> = game.pool(seat).faces().collect();
        let played_by = match duel.sitter(seat) {
            Sitter::Gm => "gm".into(),
            Sitter::App => "app".into(),
            named => named.to_string(),
        };
        json!({"seat": seat, "name": sheet.name(seat), "played_by": played_by, "dice": dice})
    });
    let moves = sheet.moves.iter().map(|played| {
        json!({"number": played.number, "seat": played.seat, "text": sheet.line(played), "detail": played.detail})
    });
    let json = json!({
        "id": sheet.event.id,
        "round": sheet.event.round,
        "title": sheet.event.title,
        "stakes": duel.stakes,
        "seats": seats.collect::<Vec<_>>(),
        "moves": moves.collect::<Vec<_>>(),
        "to_move": playing.then(|| game.to_act()),
        "legal": legal,
        "odds": odds.map(super::odds::json),
        "outcome": duel.outcome,
        "modifier": modifier,
        "marks": sheet.marks.iter().map(|mark| &mark.name).collect::<Vec<_>>(),
        "legend": sheet.legend(),
    });
    Report::new(lines.join("\n"), json)
}
