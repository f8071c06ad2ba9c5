//! The dated texts of an article: correcting one, writing a later one, and removing one.

use super::called;
use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::world::article::manuscript;
use crate::world::{Article, ArticleSection, Id, KnownTo, PageId, Particulars, Player, Round, Secrecy};

impl Tx<'_> {
    pub(super) fn write_article(&mut self, page: PageId, round: Option<Round>, text: &str) -> Result<()> {
        let head = self.head(page)?;
        let round = self.decree(round, Secrecy::PUBLIC)?.round;
        self.name(format!("{} {}", if head.article.is_some() { "edit" } else { "write" }, called(page, &head.title)));
        let Some(article) = head.article else {
            return self.begin_article(Some(page), Particulars::titled(""), text, &When::in_round(round)).map(drop);
        };
        let all = self.store.sections_of(article.id)?;
        let holds = all.iter().rfind(|it| it.first_round <= round).or(all.first()).map_or(round, |it| it.first_round);
        let old: Vec<_> = all.iter().filter(|it| it.first_round == holds).collect();
        let prepared = old.iter().any(|it| it.secrecy.prepared);
        let has_secrets = self.put_text(&article, holds, text, &Secrecy { prepared, ..Secrecy::PUBLIC })?;
        let today = self.today()?;
        if !has_secrets && old.iter().any(|it| it.secrecy.is_secret(today)) {
            self.warn("The text had secret sections, and now has none. Undo brings them back.");
        }
        if self.header()?.preparing && !prepared && head.secrecy.is_public(today) {
            self.warn("Players can read this change at once. To keep it back, put it in a secret section.");
        }
        Ok(())
    }

    pub(super) fn rewrite_article(&mut self, page: PageId, text: &str, when: &When) -> Result<()> {
        let (title, article) = self.written(page)?;
        let origin = self.decree(Some(self.round_for(when)?), when.secrecy.clone())?;
        let round = origin.round;
        let sections = self.store.sections_of(article.id)?;
        let is_wider = |it: &ArticleSection| it.secrecy.narrowed(&origin.secrecy) != it.secrecy;
        let is_shown = !(article.secrecy.prepared && origin.secrecy.known_to == KnownTo::All);
        if is_shown && sections.iter().any(|it| it.first_round == round && is_wider(it)) {
            return refuse(
                format!("{title} has a text of round {round} already, which its readers would lose to a hidden one."),
                "Add a secret section to it, or rewrite it from a later round.",
            );
        }
        self.put_text(&article, round, text, &origin.secrecy)?;
        self.name(format!("rewrite {} from round {round}", called(page, &title)));
        self.date_by_first_text(article)
    }

    pub(super) fn remove_text(&mut self, page: PageId, round: Round) -> Result<()> {
        let (title, article) = self.written(page)?;
        let (gone, others): (Vec<_>, Vec<_>) =
            self.store.sections_of(article.id)?.into_iter().partition(|it| it.first_round == round);
        if gone.is_empty() {
            return refuse(format!("{title} was not written or rewritten in round {round}."), "");
        }
        if others.is_empty() {
            return refuse(format!("That is the only text of {title}."), "Remove the whole article, or edit it.");
        }
        self.store.purge(gone.iter().map(|it| it.id))?;
        self.name(format!("remove a text of {}", called(page, &title)));
        self.date_by_first_text(article)
    }

    pub(super) fn hide_texts(&mut self, page: PageId) -> Result<()> {
        let (title, article) = self.written(page)?;
        self.name(format!("hide the texts of {}", called(page, &title)));
        let whole = Secrecy { prepared: false, ..article.secrecy };
        let hidden = |it: ArticleSection| ArticleSection { secrecy: it.secrecy.narrowed(&whole), ..it };
        self.store.sections_of(article.id)?.into_iter().try_for_each(|it| self.update_fact(hidden(it)))
    }

    /// Its readers see its date, so no hidden text may move that.
    fn date_by_first_text(&self, article: Article) -> Result<()> {
        let dates = |it: &ArticleSection| it.secrecy == Secrecy::PUBLIC || it.first_round == article.first_round;
        let first = self.store.sections_of(article.id)?.into_iter().find(dates);
        let first_round = first.map_or(article.first_round, |it| it.first_round);
        self.update_fact(Article { first_round, ..article })
    }

    /// Makes a manuscript the text of a round, for no more than know `whole`. Says whether any of it is secret.
    pub(super) fn put_text(&mut self, article: &Article, round: Round, typed: &str, whole: &Secrecy) -> Result<bool> {
        let sections = manuscript::read(typed, &self.store.all::<Player>()?)?;
        let has_secrets = sections.iter().any(|(secrecy, _)| secrecy.known_to != KnownTo::All);
        let has_comment = |text: &str| text.contains("%%") || text.contains("<!--");
        if sections.iter().any(|(secrecy, text)| secrecy.known_to != KnownTo::Gm && has_comment(text)) {
            self.warn("Readers see what stands between %% or after <!-- too. Only a secret section hides words.");
        }
        // Rows are used again, so that the undo log holds only the sections that changed.
        let mut old = self.store.sections_of(article.id)?.into_iter().filter(|it| it.first_round == round);
        for (position, (secrecy, text)) in (0..).zip(sections) {
            let secrecy = secrecy.narrowed(whole);
            let section =
                ArticleSection { id: Id::NEW, article: article.id, first_round: round, position, secrecy, text };
            match old.next() {
                Some(old) => self.update_fact(ArticleSection { id: old.id, ..section })?,
                None => drop(self.add_fact(section)?),
            }
        }
        self.store.purge(old.map(|it| it.id))?;
        Ok(has_secrets)
    }
}
