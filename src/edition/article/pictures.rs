//! The pictures of a page: its own, and those in its text.

use super::{ArticlePage, PageHead};
use crate::edition::Edition;
use crate::store::Result;
use crate::world::article::markup::Block;
use crate::world::text::same_name;
use crate::world::{Illustration, Pictured, Round};

impl PageHead {
    /// Whose picture the page shows. None for a province or a war that has no article.
    pub fn pictured(&self) -> Option<Pictured> {
        self.id.subject().map(Pictured::from).or(self.text_pictured())
    }

    /// What the pictures in its text belong to.
    pub fn text_pictured(&self) -> Option<Pictured> {
        self.article.as_ref().map(|article| Pictured::Article(article.id))
    }
}

impl Edition<'_> {
    pub fn page_picture(&self, head: &PageHead, round: Round) -> Result<Option<Illustration>> {
        head.pictured().map_or(Ok(None), |of| self.picture(of, round))
    }

    /// The latest of each name, by name. A player is given only those that the text as they read it names.
    pub fn text_pictures(&self, page: &ArticlePage, round: Round) -> Result<Vec<Illustration>> {
        let Some(of) = page.head.text_pictured() else { return Ok(Vec::new()) };
        let mut latest: Vec<Illustration> = Vec::new();
        for picture in self.filter(self.store.illustrations_of(of)?)?.into_iter().rev() {
            let is_named = self.is_gm() || page.parts.iter().any(|part| names(&part.blocks, &picture.name));
            let is_old = latest.iter().any(|later| same_name(&later.name, &picture.name));
            latest.extend(
                (is_named && !is_old && !picture.name.is_empty() && picture.first_round <= round).then_some(picture),
            );
        }
        latest.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(latest)
    }
}

fn names(blocks: &[Block], sought: &str) -> bool {
    blocks.iter().any(|block| match block {
        Block::Picture { name, .. } => same_name(name, sought),
        Block::Quotation(inner) => names(inner, sought),
        Block::List { items, .. } => items.iter().any(|item| names(item, sought)),
        _ => false,
    })
}
