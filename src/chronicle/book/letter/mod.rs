//! A player's letter for a round: their orders and what came of them, what befell them, the news, and how they now stand.

mod orders;
mod standing;
#[cfg(test)]
mod tests;

use super::Sources;
use super::handouts::{handout, plain};
use crate::chronicle::book::pictures::Illustrator;
use crate::chronicle::document::{Block, Chapter, Document, Span};
use crate::chronicle::sift::record::Record;
use crate::chronicle::word::prose;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::chronicle::{Error, Templates, history};
use crate::edition::{Edition, HistoryDepth};
use crate::progress::Progress;
use crate::world::{
    Audience, Detail, Event, EventId, EventKind, PlayerId, Prominence, Refusal, Round, Status, Subject, World,
};

pub fn letter(
    edition: &Edition,
    templates: &Templates,
    round: Option<Round>,
    progress: &Progress,
) -> Result<Document, Error> {
    let Audience::Player(player) = edition.audience() else {
        return Err(
            Refusal::new("A letter of results is for one player.", "Name a player, or write one for each.").into()
        );
    };
    let round = round.map_or_else(|| edition.round_to_answer(&[player]), Ok)?;
    if !(Round::FIRST..=edition.today()).contains(&round) {
        let hint = format!("Choose a round from 1 to {}.", edition.today());
        return Err(Refusal::new(format!("There is nothing to tell of round {round}."), hint).into());
    }
    let world = edition.world(round)?;
    let mut voice = Voice::new(templates, 0);
    let own: Vec<&Event> = world.orders_of(player).collect();
    let is_own = |event: &Event| own.iter().any(|order| order.id == event.id);
    let met: Vec<&Event> =
        world.events.iter().filter(|event| !is_own(event) && befalls(&world, player, event)).collect();

    let mut blocks = vec![Block::Heading(voice.word("letter.orders"))];
    blocks.extend(own.is_empty().then(|| Block::Paragraph(plain(voice.word("letter.orders.none")))));
    for (order, number) in own.iter().zip(1..) {
        blocks.extend(orders::answer(&mut voice, &world, order, number));
    }
    if !met.is_empty() {
        blocks.push(Block::Heading(voice.word("letter.met")));
        blocks.extend(met.iter().flat_map(|event| orders::suffered(&mut voice, &world, player, event)));
    }
    let told: Vec<EventId> = own.iter().chain(&met).map(|event| event.id).collect();
    let news = news(edition, templates, &world, player, &told, progress)?;
    if !news.is_empty() {
        blocks.push(Block::Heading(voice.word("letter.news")));
        blocks.extend(news);
    }
    Illustrator::new(edition, &world, templates).picture_events([(round, &mut blocks)].into(), None)?;

    let played = world.societies.iter().filter(|society| society.player == Some(player));
    let name = world.player(player).map_or("", |it| &it.name);
    let first = Chapter {
        kicker: voice.label("coming", &Cues::default().with("number", round.to_string())),
        years: world.years(),
        title: voice.label("letter", &Cues::default().naming("name", name)),
        arms: played.map(|society| society.record.arms.clone()).collect(),
        blocks,
        ..Chapter::default()
    };
    let sheets = standing::sheets(edition, &mut voice, &world, player)?;
    handout(voice, &world, [first].into_iter().chain(sheets).collect())
}

/// Whether an event that is not a player's own order was done to them, or happened to them.
fn befalls(world: &World, player: PlayerId, event: &Event) -> bool {
    let is_theirs = |subject: Subject| world.answers_for(player, subject);
    let changed = || event.changes().flat_map(|change| change.subjects());
    // These are news, which the chapter tells better.
    let is_life = event.kind() == EventKind::Milestone && event.person.is_some();
    let is_story = is_life || matches!(event.kind(), EventKind::Note | EventKind::Duel | EventKind::Scene);
    event.status == Status::Accepted
        && !is_story
        && event.prominence != Prominence::Omitted
        && event.subjects().chain(changed()).any(is_theirs)
}

/// The round's chapter, without what the letter has `told` already.
fn news(
    edition: &Edition,
    templates: &Templates,
    world: &World,
    player: PlayerId,
    told: &[EventId],
    progress: &Progress,
) -> Result<Vec<Block>, Error> {
    let mut history = history(edition, world.round..=world.round, HistoryDepth::Whole)?;
    let own = history.events.iter_mut().filter(|event| told.contains(&event.id));
    own.for_each(|event| event.prominence = Prominence::Omitted);
    // Or the chapter would say of the reader's society that there is little to tell.
    history.facts.retain(|fact| fact.detail != Detail::Player(Some(player)));
    let record = Record::new(&history);
    let chapters = Sources::new(&record, templates, world.round, None).chapters(templates, progress)?;
    let plainly = |block| if let Block::Opening(text) = block { Block::Paragraph(text) } else { block };
    Ok(chapters.into_iter().flat_map(|chapter| chapter.blocks).map(plainly).collect())
}

/// Somebody's own words, line for line, in which no mark means anything.
fn verbatim(words: &str) -> Vec<Block> {
    let paragraphs = words.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| Block::Paragraph(vec![Span::plain(paragraph)])).collect()
}

fn written(words: &str) -> Vec<Block> {
    prose::paragraphs(words).into_iter().map(Block::Paragraph).collect()
}
