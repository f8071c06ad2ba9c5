//! Articles as the audience knows them: which there are, and the page of each as of any round.

mod directory;
mod facts;
mod pictures;
mod related;
mod search;

pub use directory::{Directory, PageHead};
pub use facts::PageLine;

use super::disclose::Disclose;
use super::{Edition, viewpoint};
use crate::store::Result;
use crate::world::article::footnotes::{self, Footnotes};
use crate::world::article::markup::{self, Block};
use crate::world::article::{links, manuscript};
use crate::world::{
    Article, ArticleId, ArticleSection, Id, PageId, Particulars, Player, Round, Secrecy, Treaty, WarKey,
};

#[derive(Clone, Debug)]
pub struct ArticlePage {
    pub head: PageHead,
    pub about: Vec<PageHead>,
    /// The round of each text that the audience knows, later ones too.
    pub dates: Vec<Round>,
    /// The round of this text. None if there is none yet.
    pub written: Option<Round>,
    pub parts: Vec<PagePart>,
}

/// A section. For a player, all that runs on with the same secrecy is one, so that no seam shows where a secret lies.
#[derive(Clone, Debug)]
pub struct PagePart {
    pub section: Id<ArticleSection>,
    /// Its own, whoever knows the article.
    pub secrecy: Secrecy,
    /// Markdown. For a player, a link to what they do not know is no more than its words.
    pub text: String,
    pub blocks: Vec<Block>,
}

impl ArticlePage {
    /// Markdown, with no sign of which parts are secret.
    pub fn text(&self) -> String {
        self.parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join("\n\n")
    }

    /// As the GM would type it.
    pub fn manuscript(&self, players: &[Player]) -> String {
        manuscript::write(self.parts.iter().map(|part| (&part.secrecy, part.text.as_str())), players)
    }
}

/// The sections of one round.
struct DatedText {
    round: Round,
    sections: Vec<ArticleSection>,
}

impl Disclose for Article {
    /// What it is about may be secret, so only its page tells that.
    fn disclose(self, to: &Edition) -> Result<Self> {
        let Particulars { title, other_names, kind, in_gazetteer, .. } = self.particulars;
        let particulars = Particulars { title, other_names, kind, about: Vec::new(), in_gazetteer };
        let secrecy = to.secrecy(&self.secrecy)?;
        Ok(Self { id: self.id, of: self.of, particulars, first_round: self.first_round, secrecy })
    }
}

impl Edition<'_> {
    /// One article, if the audience knows it and whatever it is the own article of.
    pub fn article(&self, id: ArticleId) -> Result<Option<Article>> {
        self.store.find(id)?.map_or(Ok(None), |article| self.known_article(article))
    }

    /// It counts secret ones too, so it is only for sparing work.
    pub fn may_have_articles(&self) -> Result<bool> {
        self.store.has_articles()
    }

    pub fn has_article(&self, page: PageId) -> Result<bool> {
        Ok(self.store.article_of(page)?.map_or(Ok(None), |article| self.known_article(article))?.is_some())
    }

    /// Those who know both an article and whatever it is the own article of.
    pub fn who_knows_article(&self, article: &Article) -> Result<Secrecy> {
        let rests_on = match article.of {
            Some(PageId::Faith(id)) => self.fact(id)?.map_or(Ok(Secrecy::GM), |faith| self.who_knows(&faith))?,
            Some(PageId::Province(_)) => self.map()?.map_or(Secrecy::GM, |map| map.secrecy),
            Some(PageId::War(key)) => self.war(key)?.map_or(Secrecy::GM, |war| war.secrecy),
            _ => Secrecy::PUBLIC,
        };
        Ok(viewpoint::both(&self.who_knows(article)?, &rests_on, self.today()))
    }

    /// As of the directory's round. None if the audience knows of no such page.
    pub fn page(&self, directory: &Directory, id: PageId) -> Result<Option<ArticlePage>> {
        let Some(head) = directory.head(id).cloned() else { return Ok(None) };
        let Some(article) = &head.article else {
            return Ok(Some(ArticlePage {
                head,
                about: Vec::new(),
                dates: Vec::new(),
                written: None,
                parts: Vec::new(),
            }));
        };
        let about =
            self.about(directory, article)?.into_iter().filter_map(|id| directory.present(id).cloned()).collect();
        let texts = self.texts(article.id, |name, round| directory.resolve(name, round).is_some())?;
        let dates = texts.iter().map(|text| text.round).collect();
        let (written, sections) = directory.holding(texts).map(|text| (text.round, text.sections)).unzip();
        let mut footnotes = Footnotes::among(sections.iter().flatten().map(|it| it.text.as_str()));
        let part = |it: ArticleSection| PagePart {
            blocks: markup::read_section(&it.text, &mut footnotes, &|name| directory.link(name, it.first_round)),
            section: it.id,
            secrecy: it.secrecy,
            text: it.text,
        };
        let parts = sections.into_iter().flatten().map(part).collect();
        Ok(Some(ArticlePage { head, about, dates, written, parts }))
    }

    /// An own article has no title to show that it is there, so for a player it begins with the first words they know.
    fn known_article(&self, mut article: Article) -> Result<Option<Article>> {
        if self.is_gm() {
            return Ok(Some(article));
        }
        let knows_owner = match article.of {
            Some(PageId::Faith(id)) => self.has_heard_of_faith(id),
            Some(PageId::Province(_)) => self.knows_map()?,
            Some(PageId::War(key)) => self.war(key)?.is_some(),
            _ => true,
        };
        if !knows_owner || !self.knows(&article) {
            return Ok(None);
        }
        if article.of.is_some() {
            let first = self.store.bare_sections_of(article.id)?.into_iter().find(|section| self.knows(section));
            let Some(first) = first else { return Ok(None) };
            article.first_round = first.first_round;
        }
        article.disclose(self).map(Some)
    }

    /// Of a public and a secret war that began alike, the public one.
    pub fn war(&self, key: WarKey) -> Result<Option<Treaty>> {
        Ok(self.filter(self.store.wars_begun(key)?)?.into_iter().min_by_key(|war| !war.secrecy.is_public(self.today())))
    }

    fn about(&self, directory: &Directory, article: &Article) -> Result<Vec<PageId>> {
        let mut pages = Vec::new();
        for name in self.store.get(article.id)?.particulars.about {
            let page = directory.resolve(&name, article.first_round);
            pages.extend(page.filter(|page| *page != article.page() && !pages.contains(page)));
        }
        Ok(pages)
    }

    /// Those of a known article, oldest first. `is_known` says which links a player keeps.
    fn texts(&self, article: ArticleId, is_known: impl Fn(&str, Round) -> bool) -> Result<Vec<DatedText>> {
        let mut texts: Vec<DatedText> = Vec::new();
        for section in self.store.sections_of(article)?.into_iter().filter(|section| self.knows(section)) {
            let section = if self.is_gm() { section } else { self.section_for_player(section, &is_known)? };
            let Some(text) = texts.last_mut().filter(|text| text.round == section.first_round) else {
                texts.push(DatedText { round: section.first_round, sections: vec![section] });
                continue;
            };
            match text.sections.last_mut().filter(|last| !self.is_gm() && last.secrecy == section.secrecy) {
                Some(last) => last.text.extend(["\n\n", &section.text]),
                None => text.sections.push(section),
            }
        }
        for text in &mut texts {
            if !self.is_gm() {
                footnotes::drop_unmarked(&mut Vec::from_iter(text.sections.iter_mut().map(|it| &mut it.text)));
            }
            text.sections.retain(|section| !section.text.is_empty());
        }
        if !self.is_gm() {
            // A rewriting that changed nothing but secrets must not show as one.
            let words = |text: &DatedText| text.sections.iter().map(|it| it.text.clone()).collect::<Vec<_>>();
            texts.dedup_by_key(|text| words(text));
            texts.drain(..texts.iter().take_while(|text| text.sections.is_empty()).count());
        }
        Ok(texts)
    }

    fn section_for_player(&self, it: ArticleSection, is_known: impl Fn(&str, Round) -> bool) -> Result<ArticleSection> {
        let ArticleSection { id, article, first_round, .. } = it;
        let text = links::rewrite(&it.text, |link| (!is_known(link.name, first_round)).then(|| link.shown().into()));
        let secrecy = if it.secrecy.is_public(self.today()) { Secrecy::PUBLIC } else { self.secrecy(&it.secrecy)? };
        Ok(ArticleSection { id, article, first_round, position: 0, secrecy, text })
    }
}
