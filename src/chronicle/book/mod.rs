//! The book: its title page, the chapters in their ages, and the matter at the back.

pub mod cast;
pub mod closing;
pub mod gazetteer;
pub mod handouts;
pub mod letter;
pub mod outline;
pub mod people;
pub mod pictures;
pub mod plates;
pub mod rolls;
pub mod stories;
pub mod story_so_far;
mod timeline;

use std::sync::Arc;

use crate::chronicle::document::{Block, Chapter, Document, Part, TitlePage};
use crate::chronicle::sift::ages::Era;
use crate::chronicle::sift::record::Record;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::word::retelling::Reteller;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::chronicle::word::{numbers, prose, sequence};
use crate::chronicle::{Error, Templates};
use crate::progress::Progress;
use crate::world::{Audience, Round, SocietyId, World, text};
use cast::Cast;

/// An age of no more rounds than this needs no opening.
const SHORT_AGE: i32 = 4;
const MOST_ARMS: usize = 8;
/// Lists at the back with no more lines than this in all share a page.
const FEW_LINES: usize = 30;

/// What the parts of a book are made from.
pub struct Sources<'a> {
    pub record: &'a Record<'a>,
    pub world: &'a World,
    pub cast: Arc<Cast>,
    pub voice: Voice<'a>,
    /// The first round told. The record starts a little earlier, for the narrator's memory.
    pub first: Round,
    pub only: Option<SocietyId>,
}

impl<'a> Sources<'a> {
    pub fn new(record: &'a Record, templates: &'a Templates, first: Round, only: Option<SocietyId>) -> Self {
        let world = &record.history.world;
        let cast = Arc::new(Cast::of(record));
        let voice = Voice::new(templates, 0);
        Self { record, world, cast, voice, first, only }
    }

    /// The chapters that have anything in them, with their names marked.
    pub fn chapters(&self, templates: &Templates, progress: &Progress) -> Result<Vec<Chapter>, Error> {
        let mut chapters = self.unmarked_chapters(templates, progress)?;
        self.cast.mark_chapters(chapters.iter_mut());
        Ok(chapters)
    }

    fn unmarked_chapters(&self, templates: &Templates, progress: &Progress) -> Result<Vec<Chapter>, Error> {
        let first = self.first;
        let tally = progress.tally(self.rounds_told());
        let record = self.record;
        let rounds = first..=self.world.round;
        let only = self.only;
        let tell = || {
            sequence::tell(record, templates, rounds, only, |telling| {
                Ok(tally.count_one().map(|()| telling.chapter)?)
            })
        };
        let (chapters, mut shifts) = rayon::join(tell, || plates::shifts(record.history, first, only));
        let mut chapters = chapters?;
        let mut voice = Voice::new(templates, 0);
        for chapter in &mut chapters {
            let shift = chapter.round.and_then(|round| shifts.remove(&round));
            chapter.plate = shift.map(|it| plates::of_chapter(self, &mut voice, it, &chapter.title));
        }
        chapters.retain(|chapter| !chapter.blocks.is_empty() || chapter.plate.is_some());
        voice.finish().map(|()| chapters)
    }

    /// A piece of back matter, unless it would be empty.
    pub fn back_matter(&self, title: String, mut blocks: Vec<Block>) -> Option<Part> {
        self.cast.mark(&mut blocks, self.world.round);
        (!blocks.is_empty()).then(|| Part::Chapter(Chapter { title, blocks, ..Chapter::default() }))
    }

    pub fn rounds_told(&self) -> usize {
        (self.world.round.0 + 1 - self.first.0).max(0) as usize
    }

    fn years_to(&self, last: Round) -> String {
        let calendar = &self.world.calendar;
        calendar.span(calendar.first_year(self.first), calendar.last_year(last))
    }
}

/// Whose copy it is.
pub fn copy(voice: &mut Voice, world: &World) -> String {
    match world.audience {
        Audience::Gm => voice.word("copy.gm"),
        Audience::Players => String::new(),
        Audience::Player(id) => {
            voice.label("copy.player", &Cues::default().naming("name", world.player(id).map_or("", |it| &it.name)))
        }
    }
}

/// Its chapters are left for [`Cast::mark_chapters`], which takes much memory and so is best done without the history.
pub fn book(mut sources: Sources, templates: &Templates, progress: &Progress) -> Result<Document, Error> {
    let world = sources.world;
    let mut parts = vec![Part::Contents { title: sources.voice.word("contents") }];
    let mut back = Sources { cast: sources.cast.clone(), voice: sources.voice.apart(0), ..sources };
    let word_lists = || [people::rulers(&mut back), closing::wars(&mut back, templates), people::whos_who(&mut back)];
    let (lists, chapters) = rayon::join(word_lists, || sources.unmarked_chapters(templates, progress));
    let mut chapters = chapters?;
    sources.voice.adopt(back.voice);
    let last_told = chapters.last().and_then(|chapter| chapter.round).unwrap_or(world.round);
    plates::open(&mut sources, &mut chapters);
    parts.extend(in_ages(&mut sources, templates, chapters)?);
    parts.extend(stories::great_wars(&mut sources, templates)?);
    parts.extend(timeline::realms(&mut sources));
    let mut closing = closing::state_of_the_world(&mut sources);
    if let Some(Part::Chapter(chapter)) = &mut closing {
        chapter.plate = plates::closing(&mut sources);
    }
    parts.extend(closing);
    parts.extend(gathered(&mut sources.voice, lists.into_iter().flatten().collect()));
    if world.audience == Audience::Gm {
        parts.extend(rolls::appendix(&mut sources));
    }
    parts.push(Part::Index { title: sources.voice.word("index") });
    let title = match sources.only {
        Some(society) => sources.voice.label("history", &(world as &dyn Setting).cues(Some(society), None, None)),
        None => prose::curled(&world.title),
    };
    let title_page = Some(title_page(&mut sources, last_told));
    let copy = copy(&mut sources.voice, world);
    sources.voice.finish()?;
    Ok(Document { title, copy, title_page, parts, ..Document::default() })
}

/// The lists as they are, or as one part with a heading for each if they are short.
fn gathered(voice: &mut Voice, lists: Vec<Part>) -> Vec<Part> {
    let chapters = || lists.iter().filter_map(|part| if let Part::Chapter(list) = part { Some(list) } else { None });
    let lines = |block: &Block| if let Block::Table(table) = block { table.rows.len() + 1 } else { 1 };
    if lists.len() < 2 || chapters().flat_map(|list| &list.blocks).map(lines).sum::<usize>() > FEW_LINES {
        return lists;
    }
    let blocks =
        chapters().flat_map(|list| [Block::Heading(list.title.clone())].into_iter().chain(list.blocks.clone()));
    vec![Part::Chapter(Chapter { title: voice.word("lists"), blocks: blocks.collect(), ..Chapter::default() })]
}

fn title_page(sources: &mut Sources, last_told: Round) -> TitlePage {
    let (world, history) = (sources.world, sources.record.history);
    let mut shown = sources.only.map_or_else(|| sources.record.public(world.round).played(), |society| vec![society]);
    if shown.is_empty() {
        shown.extend(world.living().filter(|it| it.record.secrecy.is_public(world.round)).map(|society| society.id));
    }
    let arms = shown.iter().take(MOST_ARMS).filter_map(|id| Some(world.society(*id)?.record.arms.clone())).collect();
    let players = text::list(world.players.iter().map(|player| &player.name));
    let dates = history.sessions.iter().map(|session| session.date.format("%B %Y").to_string());
    let (first, last) = (dates.clone().next(), dates.clone().next_back());
    let played = Cues::default()
        .maybe("first", first.as_ref())
        .maybe("second", last.filter(|last| Some(last) != first.as_ref()));
    let credits = [
        Some(sources.years_to(last_told)),
        sources.voice.attempt(&["label.players"], &Cues::default().naming("names", &players)),
        sources.voice.attempt(&["label.sessions", "label.session"], &played),
    ];
    let subtitle = if sources.only.is_some() { &world.title } else { &history.subtitle };
    let credits = credits.into_iter().flatten().map(|line| prose::plain(&line)).collect();
    TitlePage { subtitle: prose::curled(subtitle), arms, credits }
}

fn in_ages(sources: &mut Sources, templates: &Templates, chapters: Vec<Chapter>) -> Result<Vec<Part>, Error> {
    let now = sources.record.public(sources.world.round);
    let ages = now.ages();
    let mut teller = Reteller::new(now, templates);
    let mut parts = Vec::new();
    let mut open = None;
    for chapter in chapters {
        let age = ages.iter().rposition(|age| Some(age.first) <= chapter.round);
        if let Some(place) = age.filter(|_| age != open) {
            let (Era { first, last, .. }, told) = (&ages[place], teller.age(&ages[place]));
            let kicker =
                sources.voice.label("age", &Cues::default().with("number", numbers::ordinal(place as i32 + 1)));
            let mut blocks = vec![Block::Motto(prose::spans(&teller.years(*first, *last)))];
            if sources.only.is_none() && *first >= sources.first && *first + SHORT_AGE <= *last {
                blocks.push(Block::Paragraph(prose::spans(&told.summary)));
                sources.cast.mark(&mut blocks, *last);
            }
            parts.push(Part::Age { kicker, title: prose::plain(&told.title), blocks, chapters: Vec::new() });
            open = age;
        }
        match parts.last_mut() {
            Some(Part::Age { chapters, .. }) => chapters.push(chapter),
            _ => parts.push(Part::Chapter(chapter)),
        }
    }
    teller.finish().map(|()| parts)
}
