//! Which articles are printed, and which of them are a society's.

use crate::chronicle::Error;
use crate::edition::Edition;
use crate::edition::article::{ArticlePage, Directory, PageHead};
use crate::words::words;
use crate::world::text::same_name;
use crate::world::{PageId, SocietyId, World};

words! {
    #[derive(Default)]
    pub enum Articles {
        /// Those that the GM has not left out on the Lore screen.
        #[default]
        Marked = "marked", "Those marked for it";
        All = "all", "Every article";
        None = "none", "None";
    }
}

/// The lore that goes into a book, or after a society's sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoreChoice {
    pub articles: Articles,
    /// With none, every kind.
    pub kinds: Vec<String>,
    /// Whether a sheet has any.
    pub primer: bool,
}

impl LoreChoice {
    pub const NONE: Self = Self { articles: Articles::None, kinds: Vec::new(), primer: false };

    pub fn takes(&self, head: &PageHead) -> bool {
        (self.articles == Articles::All || self.articles == Articles::Marked && head.in_gazetteer())
            && (self.kinds.is_empty() || self.kinds.iter().any(|kind| same_name(kind, head.kind())))
    }

    /// By title. One of which the reader knows neither a word nor a picture is left out.
    pub(super) fn pages(&self, edition: &Edition, directory: &Directory) -> Result<Vec<ArticlePage>, Error> {
        let mut pages = Vec::new();
        for head in directory.written().into_iter().filter(|head| self.takes(head)) {
            let Some(page) = edition.page(directory, head.id)? else { continue };
            let is_pictured = || Ok::<_, Error>(edition.page_picture(head, directory.round)?.is_some());
            if !page.parts.is_empty() || head.id.subject().is_none() && is_pictured()? {
                pages.push(page);
            }
        }
        Ok(pages)
    }
}

/// How a page bears on a society, in the order in which a newcomer should read them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    Own,
    About,
    /// Of its people, its faiths, its land or its wars, or about them.
    Within,
}

pub fn nearness(page: &ArticlePage, society: SocietyId, world: &World) -> Option<Nearness> {
    let lies_within = |head: &PageHead| match head.id {
        PageId::Person(id) => world.person(id).is_some_and(|person| person.society == Some(society)),
        PageId::Province(id) => world.province(id).and_then(|province| world.holder(province)) == Some(society),
        PageId::War(key) => [key.attacker, key.defender].contains(&society),
        PageId::Faith(id) => world.followers().iter().any(|it| (it.faith.id, it.society) == (id, society)),
        PageId::Article(_) | PageId::Society(_) => false,
    };
    if page.head.id == PageId::Society(society) {
        Some(Nearness::Own)
    } else if page.about.iter().any(|head| head.id == PageId::Society(society)) {
        Some(Nearness::About)
    } else {
        page.about.iter().chain([&page.head]).any(lies_within).then_some(Nearness::Within)
    }
}
