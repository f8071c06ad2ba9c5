//! An article becomes the own article of what takes its title, and stands alone again when that goes.

use super::naming::is_title_of;
use crate::campaign::{Result, Tx};
use crate::edition::article::PageHead;
use crate::world::article::links;
use crate::world::{
    Article, FieldOwner, Illustration, OwnField, PageId, Particulars, Pictured, Round, Secrecy, Subject, text,
};

/// Without what its subject says for it.
pub(super) fn as_own(particulars: Particulars, page: PageId) -> Particulars {
    let kind = if text::same_name(&particulars.kind, page.noun()) { String::new() } else { particulars.kind };
    Particulars { title: String::new(), kind, ..particulars }
}

impl Tx<'_> {
    /// Gives a new society, person or faith the article that was written under its name, unless a reader would lose it.
    pub(in crate::campaign) fn adopt_article(&mut self, page: PageId, name: &str) -> Result<()> {
        if !self.store.has_articles()? {
            return Ok(());
        }
        let named = self.store.articles_named(&links::key(name))?;
        let named = named.into_iter().map(|id| self.store.get(id)).collect::<std::result::Result<Vec<Article>, _>>()?;
        let Some(article) = named.into_iter().find(|it| is_title_of(page, name, &it.particulars.title)) else {
            return Ok(());
        };
        let head = self.head(page)?;
        if !head.secrecy.is_public(self.today()?) && article.secrecy.narrowed(&head.secrecy) != article.secrecy {
            self.warn(format!("The article {} stays apart, since more players know it.", article.particulars.title));
            return Ok(());
        }
        page.subject().map_or(Ok(()), |subject| self.move_to_sheet(&article, subject, head.first_round))?;
        self.update_fact(Article { of: Some(page), particulars: as_own(article.particulars, page), ..article })
    }

    /// A society's or a person's page has the fields and the picture of their sheet, where no article hides them.
    fn move_to_sheet(&self, article: &Article, subject: Subject, since: Round) -> Result<()> {
        for it in self.store.fields_of(FieldOwner::Article(article.id))? {
            let first_round = it.first_round.max(since);
            let secrecy = it.secrecy.narrowed(&article.secrecy);
            self.update_fact(OwnField { owner: subject.into(), first_round, secrecy, ..it })?;
        }
        for it in
            self.store.illustrations_of(Pictured::Article(article.id))?.into_iter().filter(|it| it.name.is_empty())
        {
            let first_round = it.first_round.max(since);
            let secrecy = it.secrecy.narrowed(&article.secrecy);
            self.update_fact(Illustration { of: subject.into(), first_round, secrecy, ..it })?;
        }
        Ok(())
    }

    /// Before a society, person, faith or province is removed, makes the own articles that rest on it stand alone. Each keeps
    /// its title, and whoever did not know it still does not.
    pub(in crate::campaign) fn release_articles(&self, gone: &[PageId]) -> Result<()> {
        let rests_on_it = |article: &Article| {
            let parties = article.page().parties().into_iter().flatten().map(PageId::from);
            parties.chain([article.page()]).any(|page| gone.contains(&page))
        };
        let articles: Vec<_> = self.store.own_articles()?.into_iter().filter(rests_on_it).collect();
        let heads = articles.iter().map(|article| self.head(article.page())).collect::<Result<Vec<_>>>()?;
        let today = self.today()?;
        for (article, PageHead { title, secrecy, .. }) in articles.into_iter().zip(heads) {
            let is_read = self.store.bare_sections_of(article.id)?.iter().any(|it| it.secrecy.is_public(today));
            let secrecy = if is_read { secrecy } else { Secrecy::GM };
            let particulars =
                Particulars { title: text::shortened(&title, text::LONGEST_NAME - 1), ..article.particulars };
            self.update_fact(Article { of: None, particulars, secrecy, ..article })?;
        }
        Ok(())
    }
}
