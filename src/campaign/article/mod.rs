//! Commands on articles of lore.

mod naming;
mod ownership;
#[cfg(test)]
mod tests;
mod texts;

use std::collections::HashSet;

use super::society::When;
use super::{Campaign, Result, Tx, refuse};
use crate::edition::article::PageHead;
use crate::world::{Article, Audience, FactId, Id, PageId, Particulars, Round, Secrecy, text};

/// Every text is a [manuscript](crate::world::article::manuscript). One section is made secret, or let out, like any
/// other fact.
#[derive(Clone, Debug)]
pub enum Command {
    /// A title that names a society, person, faith, province or war makes its own article.
    Add(Vec<NewArticle>),
    /// The own article of a page that has none, whatever else bears its name.
    Begin(PageId, NewArticle),
    /// Links follow a new title.
    Describe(PageId, Particulars),
    /// Corrects the text that holds in a round, or in the one in play. It begins an own article that is not written yet.
    Write {
        page: PageId,
        round: Option<Round>,
        text: String,
    },
    /// A new text from a round on. Before that, and for those who do not know the new one, the earlier text holds.
    Rewrite {
        page: PageId,
        text: String,
        when: When,
    },
    /// The text of this very round.
    RemoveText(PageId, Round),
    /// Makes the texts so far as secret as the article is, so that they stay so when it comes out.
    HideTexts(PageId),
    Remove(PageId),
    SetSecrecy(PageId, Secrecy),
}

#[derive(Clone, Debug)]
pub struct NewArticle {
    pub particulars: Particulars,
    pub text: String,
    pub when: When,
}

impl NewArticle {
    /// Public, and of the round in play.
    pub fn new(title: &str, text: &str) -> Self {
        Self { particulars: Particulars::titled(title), text: text.into(), when: When::NOW }
    }
}

impl From<NewArticle> for super::Command {
    fn from(new: NewArticle) -> Self {
        Command::Add(vec![new]).into()
    }
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::Add(all) => tx.add_articles(all),
            Self::Begin(page, NewArticle { particulars, text, when }) => {
                let head = tx.head(page)?;
                tx.name(format!("write {}", called(page, &head.title)));
                match head.article {
                    Some(_) => refuse(format!("There is an article on {} already.", head.title), "Edit that one."),
                    None => tx.begin_article(Some(page), particulars, &text, &when).map(drop),
                }
            }
            Self::Describe(page, particulars) => tx.describe_article(page, particulars),
            Self::Write { page, round, text } => tx.write_article(page, round, &text),
            Self::Rewrite { page, text, when } => tx.rewrite_article(page, &text, &when),
            Self::RemoveText(page, round) => tx.remove_text(page, round),
            Self::HideTexts(page) => tx.hide_texts(page),
            Self::Remove(page) => {
                let (title, article) = tx.written(page)?;
                tx.name(format!("remove {}", called(page, &title)));
                Ok(tx.store.purge([article.id])?)
            }
            Self::SetSecrecy(page, secrecy) => {
                let (title, article) = tx.written(page)?;
                tx.set_secrecy(FactId::Article(article.id), secrecy)?;
                tx.name(format!("change who knows {}", called(page, &title)));
                Ok(())
            }
        }
    }
}

/// For the name of a step.
fn called(page: PageId, title: &str) -> String {
    let on = if matches!(page, PageId::Article(_)) { "" } else { "on " };
    format!("the article {on}{}", if on.is_empty() { title.into() } else { text::running(title) })
}

impl Tx<'_> {
    fn add_articles(&mut self, all: Vec<NewArticle>) -> Result<()> {
        let directory = self.directory()?;
        let count = all.len();
        let mut titles = HashSet::new();
        for NewArticle { particulars, text, when } in all {
            let title = text::name("An article", &particulars.title)?;
            let bearer = naming::bearer_of(&directory, &title);
            if bearer.is_some_and(|head| head.article.is_some()) || !titles.insert(text::name_key(&title)) {
                return refuse(format!("There is an article on {title} already."), "Edit it, or choose another title.");
            }
            let of = bearer.map(|head| head.id);
            if let Some(own) =
                of.filter(|own| !particulars.kind.is_empty() && !text::same_name(&particulars.kind, own.noun()))
            {
                self.warn(format!("{title} is a {}, so this is its own article.", own.noun()));
            }
            let article = self.begin_article(of, particulars, &text, &when)?;
            self.name(format!("write {}", called(article.page(), &title)));
        }
        if count > 1 {
            self.name(format!("write {count} articles"));
        }
        Ok(())
    }

    fn begin_article(&mut self, of: Option<PageId>, it: Particulars, text: &str, when: &When) -> Result<Article> {
        let origin = self.decree(Some(self.round_for(when)?), when.secrecy.clone())?;
        let particulars = match of {
            Some(page) => ownership::as_own(it, page),
            None => it,
        };
        let particulars = particulars.tidied()?;
        let article = Article { id: Id::NEW, of, particulars, first_round: origin.round, secrecy: origin.secrecy };
        let article = self.add_fact(article)?;
        // It is revealed whole, so its sections need not be prepared as well.
        self.put_text(&article, article.first_round, text, &Secrecy::PUBLIC)?;
        Ok(article)
    }

    fn head(&self, page: PageId) -> Result<PageHead> {
        let head = self.campaign.edition(Audience::Gm)?.head(page)?;
        head.map_or_else(|| refuse("That page is no longer there.", "Undo may bring it back."), Ok)
    }

    /// A page's title and its article.
    fn written(&self, page: PageId) -> Result<(String, Article)> {
        match self.head(page)? {
            PageHead { title, article: Some(article), .. } => Ok((title, article)),
            PageHead { title, .. } => refuse(format!("There is no article on {title} yet."), "Write one first."),
        }
    }
}

impl Campaign {
    /// An article, society, person, faith, province or war, by any of its names.
    pub fn find_page(&self, typed: &str) -> Result<PageHead> {
        let edition = self.edition(Audience::Gm)?;
        Ok(edition.directory(edition.today())?.find(typed)?.clone())
    }
}
