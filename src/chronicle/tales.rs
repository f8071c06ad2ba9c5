//! Puts one event on the page: a duel as a legend, a scene as a vignette, written prose as it is, and else the narrator's words.

use super::document::Block;
use super::narrator::{Narrator, incidentals};
use super::page::Page;
use super::prose;
use super::voice::Cues;
use crate::edition::History;
use crate::world::*;

/// The event that a duel or scene bore on.
pub fn linked(_history: &History, _event: &Event) -> Option<EventId> {
    None
}

/// Gives the markup that the templates supplied, unless somebody had written their own.
pub fn tell<'a>(narrator: &mut Narrator<'a>, history: &History, event: &'a Event, page: &mut Page) -> Option<String> {
    let written = Some(event.prose.trim()).filter(|prose| !prose.is_empty());
    if matches!(event.kind, EventKind::Duel | EventKind::Scene) {
        let said = written.is_none().then(|| unwritten(narrator, history, event));
        let blocks = prose::paragraphs(written.or(said.as_deref())?).into_iter().map(Block::Paragraph).collect();
        let title = title(narrator, event);
        page.add(if event.kind == EventKind::Duel {
            Block::Legend { title, blocks }
        } else {
            Block::Vignette { title, blocks }
        });
        narrator.turn_away();
        return said;
    }
    if let Some(written) = written {
        page.quote(written);
        incidentals(event).for_each(|line| page.say(&line));
        narrator.turn_away();
        return None;
    }
    let said = narrator.in_full(event);
    page.say(&said);
    Some(said)
}

/// A legend or vignette from its record alone.
pub fn unwritten(narrator: &mut Narrator, _history: &History, event: &Event) -> String {
    prose::sentence(&narrator.voice.say("tale", &cues(narrator, event)))
}

fn cues(narrator: &Narrator, event: &Event) -> Cues {
    let at = narrator.at;
    let cues = at.cues(event.society, None, Some(event)).maybe("person", event.person.map(|id| at.called(id)));
    event.person.map_or(cues.clone(), |person| at.speaking_of(cues, person.into()))
}

fn title(narrator: &mut Narrator, event: &Event) -> String {
    let title = match event.title.as_str() {
        "" => {
            let key = if event.kind == EventKind::Duel { "label.legend" } else { "label.vignette" };
            narrator.first_of(&[key, "label.tale"], &cues(narrator, event))
        }
        title => title.into(),
    };
    let year = event.year.map(|year| format!(", {}", narrator.at.calendar().year(year)));
    prose::plain(&title) + &year.unwrap_or_default()
}
