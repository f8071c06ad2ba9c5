//! The gazetteer that follows a book's chapters, and the primer that follows a society's sheet.

mod choice;
mod particulars;
mod setting;
#[cfg(test)]
mod tests;
mod wars;

use std::collections::BTreeMap;

pub use choice::{Articles, LoreChoice};
use setting::Setter;
pub use wars::coined_war_names;

use super::cast::Cast;
use super::pictures::Illustrator;
use crate::chronicle::Error;
use crate::chronicle::document::{Block, Chapter, Document, Part};
use crate::chronicle::word::prose::{capitalised, curled};
use crate::chronicle::word::voice::Cues;
use crate::edition::article::{ArticlePage, Directory};
use crate::progress::Progress;
use crate::world::text::{fold, running};
use crate::world::{ARTICLE_KINDS, PageId, SocietyId};

/// With more articles than this, each kind has a chapter of its own.
const MOST_IN_ONE: usize = 24;
/// The kinds of those that are a thing's own article, which come before the rest.
const OWN_KINDS: [&str; 4] = ["society", "person", "province", "war"];

impl Illustrator<'_> {
    /// With `only`, it has one society's articles.
    pub fn add_gazetteer(
        &mut self,
        book: &mut Document,
        cast: &Cast,
        choice: &LoreChoice,
        only: Option<SocietyId>,
        progress: &Progress,
    ) -> Result<(), Error> {
        if choice.articles == Articles::None || !self.edition.may_have_articles()? {
            return Ok(());
        }
        let directory = self.directory()?;
        let mut pages = choice.pages(self.edition, &directory)?;
        pages.retain(|page| only.is_none_or(|society| choice::nearness(page, society, self.world).is_some()));
        if pages.is_empty() {
            return Ok(());
        }
        let round = self.world.round;
        let mut setter = Setter { illustrator: self, directory: &directory, cast: Some(cast) };
        let titles = Cast::of_titles(pages.iter().flat_map(|page| setter.titles(&page.head)));
        // The chapters' mentions of a faith or a relic belong in the index too.
        book.chapters_mut().for_each(|chapter| titles.mark(&mut chapter.blocks, round));

        let mut by_kind: BTreeMap<_, Vec<Block>> = BTreeMap::new();
        for page in &pages {
            // The bar is full by now, but the GM may still cancel.
            progress.report(1, 1)?;
            let mut article = [setter.article(page)?];
            [cast, &titles].iter().for_each(|names| names.mark(&mut article, round));
            by_kind.entry((pages.len() > MOST_IN_ONE).then(|| rank(page))).or_default().extend(article);
        }
        let title = self.voice.word("gazetteer");
        let chapter = |(kind, blocks): (Option<(usize, String)>, _)| match kind {
            Some((_, kind)) => Chapter { title: self.kind_title(&kind), blocks, ..Chapter::default() },
            None => Chapter { title: title.clone(), blocks, ..Chapter::default() },
        };
        let mut chapters: Vec<_> = by_kind.into_iter().map(chapter).collect();
        let gazetteer = match chapters.len() {
            1 => Part::Chapter(Chapter { title, ..chapters.remove(0) }),
            _ => Part::Age { kicker: String::new(), title, blocks: Vec::new(), chapters },
        };
        book.parts.insert(end_of_the_story(book), gazetteer);
        Ok(())
    }

    /// After each society's sheet, which bears its name.
    pub fn add_primers(&mut self, sheets: &mut Document, choice: &LoreChoice) -> Result<(), Error> {
        if !choice.primer {
            return Ok(());
        }
        let world = self.world;
        let directory = self.directory()?;
        let pages = choice.pages(self.edition, &directory)?;
        for sheet in std::mem::take(&mut sheets.parts) {
            let society =
                world.societies.iter().find(|it| sheet.chapters().iter().any(|of| of.title == curled(&it.name)));
            sheets.parts.push(sheet);
            let Some(society) = society else { continue };
            let near = |page| Some((choice::nearness(page, society.id, world)?, page));
            let mut own: Vec<_> = pages.iter().filter_map(near).collect();
            own.sort_by_key(|(nearness, _)| *nearness);
            let mut setter = Setter { illustrator: self, directory: &directory, cast: None };
            let blocks = own.iter().map(|(_, page)| setter.article(page)).collect::<Result<Vec<_>, _>>()?;
            if !blocks.is_empty() {
                let title = self.voice.label("primer", &Cues::default().naming("name", &running(&society.name)));
                sheets.parts.push(Part::Chapter(Chapter { title, blocks, ..Chapter::default() }));
            }
        }
        Ok(())
    }

    /// In which a war's article is headed as the chapters call that war.
    fn directory(&self) -> Result<Directory, Error> {
        let mut directory = self.edition.directory(self.world.round)?;
        let written = directory.written().into_iter().map(|head| head.id);
        let wars: Vec<_> = written.filter(|id| matches!(id, PageId::War(_))).collect();
        if !wars.is_empty() {
            for (id, name) in coined_war_names(self.edition, self.templates, |id| wars.contains(&id))? {
                directory.retitle(id, name);
            }
        }
        Ok(directory)
    }

    fn kind_title(&mut self, kind: &str) -> String {
        let key = format!("gazetteer.{kind}");
        if self.voice.knows(&format!("label.{key}")) { self.voice.word(&key) } else { curled(&capitalised(kind)) }
    }
}

/// Our kinds in their usual order, then the GM's own by name, and last those of no kind.
fn rank(page: &ArticlePage) -> (usize, String) {
    let kind = page.head.kind();
    let place = OWN_KINDS.iter().chain(&ARTICLE_KINDS).position(|known| *known == fold(kind));
    (place.unwrap_or(usize::MAX - usize::from(kind != "other")), kind.to_lowercase())
}

/// Past the rounds' chapters and the state of the world, and before the lists.
fn end_of_the_story(book: &Document) -> usize {
    let tells = |it: &Chapter| it.round.is_some() || it.blocks.iter().any(|block| matches!(block, Block::Roll(_)));
    let last =
        book.parts.iter().rposition(|part| matches!(part, Part::Contents { .. }) || part.chapters().iter().any(tells));
    last.map_or(0, |last| last + 1)
}
