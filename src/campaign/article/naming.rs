//! The titles of articles, and keeping links when what they name is corrected.

use super::called;
use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::edition::article::{Directory, PageHead};
use crate::world::article::links::{self, WikiLink};
use crate::world::{Article, Audience, PageId, Particulars, Round, Secrecy, text};

/// The page that has this very title today.
pub(super) fn bearer_of<'a>(directory: &'a Directory, title: &str) -> Option<&'a PageHead> {
    directory
        .resolve(title, directory.round)
        .and_then(|id| directory.head(id))
        .filter(|head| is_title_of(head.id, &head.title, title))
}

/// A faith is called by its name with or without “The”.
pub(super) fn is_title_of(page: PageId, name: &str, title: &str) -> bool {
    text::same_name(name, title)
        || matches!(page, PageId::Faith(_)) && links::accented_key(name) == links::accented_key(title)
}

impl Tx<'_> {
    pub(super) fn directory(&self) -> Result<Directory> {
        Ok(self.campaign.edition(Audience::Gm)?.directory(self.today()?)?)
    }

    pub(super) fn describe_article(&mut self, page: PageId, particulars: Particulars) -> Result<()> {
        let head = self.head(page)?;
        let mut particulars = particulars.tidied()?;
        self.name(format!("edit {}", called(page, &head.title)));
        if let PageId::Article(_) = page {
            text::name("An article", &particulars.title)?;
        } else if particulars.title.is_empty() || particulars.title == head.title {
            particulars.title.clear();
        } else {
            let noun = page.noun();
            return refuse(format!("This article has the name of its {noun}."), format!("Rename the {noun} instead."));
        }
        let Some(article) = head.article else {
            return self.begin_article(Some(page), particulars, "", &When::NOW).map(drop);
        };
        let old = &article.particulars;
        if (&old.title, &old.other_names) == (&particulars.title, &particulars.other_names) {
            return self.update_fact(Article { particulars, ..article });
        }
        if old.title != particulars.title
            && let Some(other) = bearer_of(&self.directory()?, &particulars.title).filter(|other| other.id != page)
        {
            return refuse(
                format!("{} is the name of another {}.", other.title, other.id.noun()),
                "Choose another title.",
            );
        }
        self.keeping_links(|tx| tx.update_fact(Article { particulars, ..article }))
    }

    /// Runs a change that may do away with names, and points each link that used one at its page again.
    pub(in crate::campaign) fn keeping_links(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if !self.store.has_articles()? {
            return change(self);
        }
        let before = self.directory()?;
        change(self)?;
        let after = self.directory()?;
        let mut linking = std::collections::BTreeSet::new();
        for head in before.all() {
            let stays = |name: &str| after.names_of(head.id).iter().any(|it| it.name == name);
            for lost in before.names_of(head.id).iter().filter(|it| !stays(&it.name)) {
                linking.extend(self.store.articles_linking(&lost.name)?);
            }
        }
        let names = Renaming { before: &before, after: &after };
        let today = self.today()?;
        for id in linking {
            let Some(mut article) = self.store.find(id)? else { continue };
            let known = after.of_article(id).map_or(Secrecy::GM, |head| head.secrecy.clone());
            for mut section in self.store.sections_of(id)? {
                let readers = known.narrowed(&section.secrecy);
                section.text =
                    links::rewrite(&section.text, |it| names.relink(it, section.first_round, &readers, today));
                self.update_fact(section)?;
            }
            for name in &mut article.particulars.about {
                names.new_name(name, article.first_round).into_iter().for_each(|new| *name = new.name.into());
            }
            self.update_fact(article)?;
        }
        Ok(())
    }
}

/// The directories on either side of a change.
struct Renaming<'a> {
    before: &'a Directory,
    after: &'a Directory,
}

struct NewName<'a> {
    name: &'a str,
    secrecy: &'a Secrecy,
    /// It takes the place of a title, and not of one of the page's other names.
    is_correction: bool,
}

impl<'a> Renaming<'a> {
    /// None if the name still leads where it did.
    fn new_name(&self, typed: &str, round: Round) -> Option<NewName<'a>> {
        let page = self.before.resolve(typed, round).filter(|page| self.after.resolve(typed, round) != Some(*page))?;
        let old = self.before.names_of(page).iter().find(|it| links::key(&it.name) == links::key(typed))?;
        let new = self.after.title_in(page, if old.is_other { round } else { old.since })?;
        Some(NewName { name: &new.name, secrecy: &new.secrecy, is_correction: !old.is_other })
    }

    /// The words of a link change only if all who read them know the new name.
    fn relink(&self, link: &WikiLink, round: Round, readers: &Secrecy, today: Round) -> Option<String> {
        let new = self.new_name(link.name, round)?;
        let follows = link.words.is_none() && new.is_correction && new.secrecy.covers(readers, today);
        let is_mid_sentence = link.name.starts_with("the ") && new.name.starts_with("The ");
        let name = if is_mid_sentence { text::running(new.name) } else { new.name.into() };
        Some(links::typed(&name, (!follows).then(|| link.shown())))
    }
}
