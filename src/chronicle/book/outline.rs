//! A chapter before it is flattened into paragraphs, for the GM to edit, and the passages that still want writing.

use std::ops::RangeInclusive;

use crate::chronicle::plan::{Tier, plan};
use crate::chronicle::sift::record::{At, Record};
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::chronicle::word::narrator::Narrator;
use crate::chronicle::word::{prose, render_event, secrets, sequence};
use crate::chronicle::{Error, Templates, history};
use crate::edition::marks::past_words;
use crate::edition::{Edition, History, HistoryDepth};
use crate::world::{Event, EventId, Prominence, Round, headline};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// What the templates give when the GM has written no title or opening.
    pub title: String,
    pub opening: String,
    /// The public ones in the order of telling, then the secrets.
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub event: EventId,
    pub label: String,
    /// What the templates say, as plain text.
    pub wording: String,
    /// What somebody wrote, which wins. May be empty.
    pub prose: String,
    /// Where it stands in the chapter. Never `Auto`.
    pub placed: Prominence,
    /// The GM's choice.
    pub chosen: Prominence,
    pub secret: bool,
    pub mark: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unwritten {
    pub round: Round,
    pub event: EventId,
    pub label: String,
}

pub fn outline(edition: &Edition, templates: &Templates, round: Round) -> Result<Outline, Error> {
    if round > edition.today() {
        return Ok(Outline::default());
    }
    of_last_round(&history(edition, round..=round, HistoryDepth::NoSheets)?, templates)
}

pub fn of_last_round(history: &History, templates: &Templates) -> Result<Outline, Error> {
    let record = Record::new(history);
    let round = *history.rounds.end();
    let at = record.private(round);
    let Some(telling) = sequence::tell(&record, templates, round..=round, None, Ok)?.pop() else {
        return Ok(Outline::default());
    };
    let public = telling.slots.iter().map(|slot| match slot.tier {
        Tier::Full | Tier::Brief => (slot.event, Prominence::Leading, false),
        Tier::Elsewhere | Tier::Obituary => (slot.event, Prominence::Elsewhere, false),
        Tier::Omitted => (slot.event, Prominence::Omitted, false),
    });
    let kept = secrets::kept(&at, history.world.today).into_iter().map(|event| match event.prominence {
        Prominence::Omitted => (event, Prominence::Omitted, true),
        _ => (event, Prominence::Leading, true),
    });
    let passage = |(event, placed, secret): (&Event, _, bool)| {
        let wording = telling.wording.get(&event.id).filter(|_| !secret).cloned().unwrap_or_else(|| {
            let known = record.around(event);
            let mut narrator = Narrator::new(templates, &known, round.0 as usize + 1);
            match StoryKind::of(&history.world.rules, event) {
                StoryKind::Tale => render_event::unwritten(&mut narrator, history, event),
                _ => narrator.in_full(event),
            }
        });
        let label = label(&at, event);
        let wording = prose::plain(&wording);
        let prose = event.prose.clone();
        let chosen = event.prominence;
        let mark = past_words(event, &history.world);
        Passage { event: event.id, label, wording, prose, placed, chosen, secret, mark }
    };
    // An attempt and its secret result are one event, with one passage to write.
    let kept: Vec<_> = kept.collect();
    let public = public.filter(|(event, ..)| kept.iter().all(|(secret, ..)| secret.id != event.id));
    let passages = public.chain(kept.clone()).map(passage).collect();
    Ok(Outline { title: telling.title, opening: telling.opening, passages })
}

/// The events that open a passage or are told in full, with nobody's own words, oldest first.
pub fn unwritten(edition: &Edition, rounds: RangeInclusive<Round>) -> Result<Vec<Unwritten>, Error> {
    let first = *rounds.start();
    let history = history(edition, rounds, HistoryDepth::Whole)?;
    let record = Record::new(&history);
    let mut found = Vec::new();
    for round in (first.0.max(1)..=history.rounds.end().0).map(Round) {
        let at = record.public(round);
        let slots = plan(&at, &at.played(), None);
        let chief = slots.chunk_by(|a, b| a.storyline == b.storyline).flat_map(|passage| {
            passage.iter().enumerate().filter(|(place, it)| it.tier == Tier::Full || *place == 0 && it.leads())
        });
        let bare = chief.map(|(_, it)| it).filter(|it| it.story != StoryKind::Tale && it.event.prose.trim().is_empty());
        found.extend(bare.filter(|slot| !slot.event.hides_result()).map(|slot| Unwritten {
            round,
            event: slot.event.id,
            label: label(&at, slot.event),
        }));
    }
    Ok(found)
}

/// "Ash: Raid → Elm".
fn label(at: &At, event: &Event) -> String {
    let actor = event.actor().map(|actor| format!("{}: ", at.name(actor)));
    let target = event.target.map(|target| format!(" → {}", at.name(target.into())));
    format!("{}{}{}", actor.unwrap_or_default(), headline(&at.world().rules, event), target.unwrap_or_default())
}
