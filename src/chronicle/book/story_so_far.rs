//! A page or two for a player who joins late: the ages, the greatest stories, the latest chapters, and how things stand.

use std::cmp::Reverse;

use super::Sources;
use super::closing::summary;
use super::handouts::handout;
use crate::chronicle::document::{Block, Chapter, Document, Span, Standing};
use crate::chronicle::sift::catalogue::Plot;
use crate::chronicle::sift::record::Record;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::chronicle::sift::wars::War;
use crate::chronicle::word::prose::{self, curled, sentence};
use crate::chronicle::word::retelling::Reteller;
use crate::chronicle::word::sequence;
use crate::chronicle::{Error, Templates, history};
use crate::edition::{Edition, HistoryDepth};
use crate::progress::Progress;
use crate::world::{Round, SocietySheet, text};

const PAGES: usize = 2;
// About as much as they hold.
const AGES: usize = 5;
const STORIES: usize = 6;
const CHAPTERS: i32 = 6;
const SOCIETIES: usize = 10;
const THREADS: usize = 4;
/// In characters, of a chapter's chief passage.
const EXCERPT: usize = 300;

pub fn story_so_far(edition: &Edition, templates: &Templates, progress: &Progress) -> Result<Document, Error> {
    let today = edition.today();
    let first = (today - CHAPTERS).max(Round::FIRST);
    let history = history(edition, first..=today, HistoryDepth::Whole)?;
    let record = Record::new(&history);
    let world = &history.world;
    let now = record.public(today);
    let mut sources = Sources::new(&record, templates, first, None);
    let mut teller = Reteller::new(now, templates);
    let passage = |title: &str, years: String, words: &str| Block::Passage {
        head: format!("{}, {years}.", prose::plain(title)),
        text: prose::spans(words),
    };

    let ages = now.ages();
    let ages = ages[ages.len().saturating_sub(AGES)..].iter().map(|age| {
        let told = teller.age(age);
        passage(&told.title, teller.years(age.first, age.last), &told.summary)
    });
    let ages: Vec<Block> = ages.collect();

    // A newcomer must know of the wars that are still being fought, however small.
    let mut stories = now.catalogue();
    stories.retain(|story| !matches!(story.plot, Plot::Dynasty(_) | Plot::Moment(..)));
    stories.sort_by_cached_key(|it| !matches!(it.plot, Plot::War(war) if war.reckon(&now).last_round.is_none()));
    stories.truncate(STORIES);
    stories.sort_by_key(|story| story.first);
    let is_listed =
        |war: &War| stories.iter().any(|it| matches!(it.plot, Plot::War(told) if told.treaty.id == war.treaty.id));
    let remembered = stories.iter().map(|story| {
        let told = teller.story(story);
        passage(&told.title, teller.years(story.first, story.last), &told.summary)
    });
    let remembered: Vec<Block> = remembered.collect();

    let mut chapters = Vec::new();
    for telling in sequence::tell(&record, templates, first..=today, None, Ok)? {
        progress.report(chapters.len(), CHAPTERS as usize + 1)?;
        let told = telling.slots.iter().filter(|slot| slot.leads() && slot.story != StoryKind::Tale);
        let words = told.min_by_key(|slot| Reverse(slot.weight)).and_then(|chief| {
            let own = Some(&chief.event.prose).filter(|prose| !prose.trim().is_empty());
            // The beginning of a war's last passage would not say who won it.
            let ended = record.stories.wars.closed_by(&now, chief.event).into_iter().find(|war| !is_listed(war));
            match ended.filter(|_| own.is_none()) {
                Some(war) => Some(prose::plain(&teller.war(war).summary)),
                None => Some(beginning(&prose::plain(own.or(telling.wording.get(&chief.event.id))?))),
            }
        });
        let title = prose::escaped(&telling.chapter.title);
        let years = telling.chapter.years;
        chapters.extend(words.map(|words| passage(&title, years, &prose::escaped(&words))));
    }
    teller.finish()?;

    let mut living: Vec<&SocietySheet> = world.living().collect();
    living.sort_by_key(|it| (!world.is_played(it.id), Reverse(record.stories.realms.size(it.id, today))));
    let roll = living.iter().take(SOCIETIES).map(|society| Standing {
        arms: society.record.arms.clone(),
        name: Span::plain(curled(&society.name)),
        summary: prose::spans(&summary(&mut sources, society)),
        fortunes: Vec::new(),
    });
    let roll: Vec<Standing> = roll.collect();
    let open = world.threads.iter().rev().filter(|thread| world.who_knows(*thread).is_public(today)).take(THREADS);
    let threads: Vec<_> = open.map(|thread| prose::spans(&sentence(&text::shortened(&thread.text, EXCERPT)))).collect();

    let parts = [
        ("so-far.ages", ages),
        ("so-far.stories", remembered),
        ("so-far.chapters", chapters),
        ("so-far.societies", Vec::from_iter((!roll.is_empty()).then_some(Block::Roll(roll)))),
        ("threads", Vec::from_iter((!threads.is_empty()).then_some(Block::List(threads)))),
    ];
    let mut voice = sources.voice;
    let mut blocks = Vec::new();
    for (heading, own) in parts.into_iter().filter(|(_, own)| !own.is_empty()) {
        blocks.push(Block::Subheading(vec![Span::plain(voice.word(heading))]));
        blocks.extend(own);
    }
    let years = world.calendar.span(world.calendar.first_year(Round::FIRST), world.calendar.first_year(today));
    let chapter = Chapter { title: voice.word("so-far"), years, blocks, fitted_to: Some(PAGES), ..Chapter::default() };
    handout(voice, world, vec![chapter])
}

/// The whole sentences that fit, or else the start of the first.
fn beginning(text: &str) -> String {
    let stops = text.match_indices(". ").map(|(at, _)| at + 1).chain([text.len()]);
    let end = stops.take_while(|end| text[..*end].chars().count() <= EXCERPT).last();
    end.map_or_else(|| text::shortened(text, EXCERPT), |end| text[..end].into())
}
