//! An edition told as a document, through `templates/`.
//!
//! It goes through four stages: `sift` finds the long stories, `plan` shapes a chapter, `word` makes its sentences, and
//! `book` adds what goes before and after. Choices of wording follow from the public events alone.

mod book;
pub mod document;
mod plan;
mod search;
mod sift;
#[cfg(test)]
mod tests;
mod word;

use std::{io, ops::RangeInclusive, path::PathBuf};

pub use book::gazetteer::{Articles, LoreChoice, coined_war_names};
pub use book::outline::{Outline, Passage, Unwritten, outline, unwritten};
use book::pictures::Illustrator;
pub use book::plates::Focus;
pub use book::stories::{Account, Theme, accounts};
use book::{Sources, handouts, letter, plates, story_so_far};
use document::{Block, Chapter, Document};
pub use search::{Sentences, search};
use sift::record::{self, Record};
use word::narrator::Narrator;
pub use word::templates::Templates;
pub use word::vignette::{story, vignette};
use word::{prose, sequence};

use crate::edition::{self, Edition, History, HistoryDepth};
use crate::progress::{Cancelled, Progress};
use crate::world::{Event, Refusal, Round, SocietyId, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// All rounds and all societies, unless some are given.
    Book {
        rounds: Option<RangeInclusive<Round>>,
        society: Option<SocietyId>,
    },
    /// The chapters from the start of the last game session, as a handout.
    SinceLastSession,
    /// A page or two for a player who joins late.
    StorySoFar,
    /// A page for each played society, or for the one given.
    Sheets {
        society: Option<SocietyId>,
    },
    Crib,
    /// One player's orders of a round and what came of them: of the latest that has any settled, unless one is given.
    Letter {
        round: Option<Round>,
    },
    /// The map now and as it was, with who holds each province.
    Atlas,
    /// One map by itself: today's, unless a round is given.
    Map {
        round: Option<Round>,
        focus: Focus,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}, line {line}: {cause}. Mend that line, or take it out.", file.display())]
    Template { file: PathBuf, line: usize, cause: String },
    #[error("Cannot use {} for templates: {cause}. Choose another folder, or none.", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Failed(#[from] edition::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// With the articles that are marked for the gazetteer.
#[cfg(any(test, feature = "bench"))]
pub fn tell(
    edition: &Edition,
    templates: &Templates,
    request: &Request,
    progress: &Progress,
) -> Result<Document, Error> {
    tell_with(edition, templates, request, &LoreChoice::default(), progress)
}

pub fn tell_with(
    edition: &Edition,
    templates: &Templates,
    request: &Request,
    lore: &LoreChoice,
    progress: &Progress,
) -> Result<Document, Error> {
    match request {
        Request::Book { rounds, society } => {
            let rounds = rounds.clone().unwrap_or(Round::FIRST..=Round::LAST);
            let first = (*rounds.start()).max(Round::FIRST);
            if first > edition.today().min(*rounds.end()) {
                let hint = format!("Choose rounds from 1 to {}, the earlier first.", edition.today());
                return Err(Refusal::new(format!("There is nothing to tell from round {first}."), hint).into());
            }
            let history = history(edition, rounds, HistoryDepth::Whole)?;
            if society.is_some_and(|id| history.world.society(id).is_none()) {
                return Err(Refusal::new("That society is not known in those rounds.", "Choose another.").into());
            }
            let record = Record::new(&history);
            let sources = Sources::new(&record, templates, first, *society);
            let cast = sources.cast.clone();
            let mut book = book::book(sources, templates, progress)?;
            drop(record);
            let world = history.into_world();
            cast.mark_chapters(book.chapters_mut());
            let mut illustrator = Illustrator::new(edition, &world, templates);
            illustrator.picture_chapters(&mut book, *society)?;
            illustrator.add_gazetteer(&mut book, &cast, lore, *society, progress)?;
            illustrator.portray(&mut book, &cast)?;
            illustrator.voice.finish().map(|()| book)
        }
        Request::SinceLastSession => since_last_session(edition, templates, progress),
        Request::Sheets { society } => {
            let briefing = edition.briefing()?;
            let mut sheets = handouts::sheets(&briefing, templates, *society)?;
            let mut illustrator = Illustrator::new(edition, &briefing.world, templates);
            illustrator.add_primers(&mut sheets, lore)?;
            illustrator.voice.finish().map(|()| sheets)
        }
        Request::StorySoFar => story_so_far::story_so_far(edition, templates, progress),
        Request::Crib => handouts::crib(&edition.briefing()?, &edition.pending_events()?, templates),
        Request::Letter { round } => letter::letter(edition, templates, *round, progress),
        Request::Atlas => plates::atlas(edition, templates),
        Request::Map { round, focus } => plates::single_map(edition, templates, *round, *focus),
    }
}

/// One event as plain text: its prose if anybody wrote some, and otherwise a sentence or two from our templates.
/// They hold only what all who know the event know, and leave out what only the earlier rounds could tell.
pub fn sentence(world: &World, event: &Event) -> String {
    if !event.prose.trim().is_empty() {
        return prose::plain(&event.prose);
    }
    let (world, event) = world.as_known_with(event);
    let names = event.subjects().flat_map(|subject| world.name(subject).bytes());
    let start =
        names.chain(event.title.bytes()).map(usize::from).sum::<usize>() + event.round.0.unsigned_abs() as usize;
    prose::plain(&Narrator::new(&Templates::ours(), &world, start).in_short(&event))
}

/// With the rounds before, which the narrator goes through and looks back on.
fn history(edition: &Edition, rounds: RangeInclusive<Round>, depth: HistoryDepth) -> Result<History, Error> {
    Ok(edition.history(sequence::start_of_spell(*rounds.start()) - record::MEMORY..=*rounds.end(), depth)?)
}

fn since_last_session(edition: &Edition, templates: &Templates, progress: &Progress) -> Result<Document, Error> {
    // A session that has only just started has nothing to tell yet. Without sessions, the last round stands for one.
    let (sessions, today) = (edition.sessions()?, edition.today());
    let first = sessions.iter().map(|session| session.round).rfind(|round| *round < today);
    let first = first.unwrap_or(if sessions.is_empty() { today - 1 } else { today }).max(Round::FIRST);
    let history = history(edition, first..=today, HistoryDepth::Whole)?;
    let record = Record::new(&history);
    let mut sources = Sources::new(&record, templates, first, None);
    let mut chapters = sources.chapters(templates, progress)?;
    if chapters.is_empty() {
        let blocks = vec![Block::Motto(prose::spans(&sources.voice.word("nothing")))];
        chapters.push(Chapter { title: sources.voice.word("since.session"), blocks, ..Chapter::default() });
    }
    let mut news = handouts::handout(sources.voice, &history.world, chapters)?;
    Illustrator::new(edition, &history.world, templates).picture_chapters(&mut news, None).map(|()| news)
}
