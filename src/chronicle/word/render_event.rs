//! Puts one event on the page: a duel as a legend, a scene as a vignette, written prose as it is, and else the narrator's words.

use super::narrator::{Narrator, incidentals};
use super::page::Page;
use super::voice::Cues;
use super::{prose, vignette};
use crate::chronicle::document::Block;
use crate::chronicle::sift::tales::{duel, scene};
use crate::clio::Seat;
use crate::edition::History;
use crate::edition::duel::DuelSheet;
use crate::words::Words;
use crate::world::{Event, EventKind, Milestone};

/// Gives the markup that the templates supplied, unless somebody had written their own.
pub fn tell<'a>(narrator: &mut Narrator<'a>, history: &History, event: &'a Event, page: &mut Page) -> Option<String> {
    let written = Some(event.prose.trim()).filter(|prose| !prose.is_empty());
    if matches!(event.kind(), EventKind::Duel | EventKind::Scene) {
        let said = written.is_none().then(|| unwritten(narrator, history, event));
        let blocks = prose::paragraphs(written.or(said.as_deref())?).into_iter().map(Block::Paragraph).collect();
        let title = title(narrator, event);
        page.add(if event.kind() == EventKind::Duel {
            Block::Legend { title, blocks }
        } else {
            Block::Vignette { title, blocks }
        });
        narrator.turn_away();
        return said;
    }
    if let Some(written) = written {
        // Words written for an obituary take it as said who died.
        let is_unnamed = event.person.is_some_and(|person| !written.contains(narrator.at.name(person.into())));
        if is_unnamed
            && event.person.is_some_and(|it| !narrator.mourned.contains(&it))
            && event.milestone() == Some(Milestone::Death)
        {
            narrator.passing(event).into_iter().flatten().take(1).for_each(|line| page.say(&line));
            page.continues();
        }
        page.quote(written);
        incidentals(event).for_each(|line| page.say(&line));
        narrator.carry_on(event);
        return None;
    }
    let said = narrator.in_full(event);
    page.say(&said);
    Some(said)
}

/// A legend or vignette from its record alone.
pub fn unwritten(narrator: &mut Narrator, history: &History, event: &Event) -> String {
    let story = scene(history, event).map(|scene| vignette::told(scene, &mut narrator.voice));
    if let Some(story) = story.filter(|story| !story.is_empty()) {
        return story.join("\n\n");
    }
    let cues = cues(narrator, event);
    let Some(sheet) = duel(history, event) else { return prose::sentence(&narrator.voice.say("tale", &cues)) };
    let is_unknown =
        sheet.duel.antagonist.and_then(|id| narrator.at.person(id)).is_some_and(|it| !narrator.at.admits(&it.secrecy));
    let rival = if is_unknown { narrator.voice.word("stranger") } else { sheet.name(Seat::Antagonist).into() };
    let cues = cues.naming("person", sheet.name(Seat::Protagonist)).naming("rival", &rival);
    let cues = cues.maybe("clause", Some(sheet.duel.stakes.trim()).filter(|stakes| !stakes.is_empty()));
    // The details are what the players told, and need not say who won.
    let mut told = DuelSheet { event: Event { prose: String::new(), ..event.clone() }, ..sheet.clone() };
    for words in told.moves.iter_mut().map(|played| &mut played.detail).chain([&mut told.duel.opening]) {
        *words = prose::capitalised(words.trim());
    }
    let details = told.legend();
    let details = match details.is_empty() {
        true => prose::sentence(&narrator.first_of(&["legend.stakes", "legend"], &cues)),
        false => details,
    };
    let ending = sheet.duel.outcome.map(|outcome| narrator.voice.say(&format!("legend.{}", outcome.key()), &cues));
    format!("{details} {}", prose::sentence(&ending.unwrap_or_default()))
}

fn cues(narrator: &Narrator, event: &Event) -> Cues {
    let at = narrator.at;
    let cues = at.cues(event.society, None, Some(event)).maybe("person", event.person.map(|id| at.called(id)));
    event.person.map_or(cues.clone(), |person| at.speaking_of(cues, person.into()))
}

fn title(narrator: &mut Narrator, event: &Event) -> String {
    let title = match event.title.as_str() {
        "" => {
            let key = if event.kind() == EventKind::Duel { "label.legend" } else { "label.vignette" };
            narrator.first_of(&[key, "label.tale"], &cues(narrator, event))
        }
        title => title.into(),
    };
    let year = event.year.map(|year| format!(", {}", narrator.at.calendar().year(year)));
    prose::plain(&title) + &year.unwrap_or_default()
}
