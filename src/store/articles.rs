//! The tables and queries of articles, and the index of their words and links, which knows no audience.

use std::collections::BTreeSet;

use rusqlite::{params, types::Value};

use super::field::{Cells, Field};
use super::record::table;
use super::search::{fts_query, grams};
use super::{Error, Result, Store};
use crate::world::article::links;
use crate::world::{Article, ArticleId, ArticleSection, PageId, Particulars, Subject, WarKey};

table!(Article, "article", [of, particulars, first_round, secrecy]);
table!(ArticleSection, "article_section", [article, first_round, position, secrecy, text]);

/// What another SQLite program has written, or this transaction, is not indexed yet.
const QUEUED: &str = "SELECT article FROM search_article_queue";

/// An article is indexed whole under its id, and its names alone under its id and this.
const NAMES: i64 = 1 << 40;

impl Field for PageId {
    const COLUMNS: &'static [&'static str] =
        &["society", "person", "faith", "province", "attacker", "defender", "war_round"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.subject().write(row)?;
        if let Self::Faith(id) = *self { Some(id) } else { None }.write(row)?;
        if let Self::Province(id) = *self { Some(id) } else { None }.write(row)?;
        if let Self::War(war) = *self { Some(war) } else { None }.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        match (cells.take::<Option<Subject>>()?, cells.take()?, cells.take()?, cells.take::<Option<WarKey>>()?) {
            (Some(subject), None, None, None) => Ok(subject.into()),
            (None, Some(faith), None, None) => Ok(Self::Faith(faith)),
            (None, None, Some(province), None) => Ok(Self::Province(province)),
            (None, None, None, Some(war)) => Ok(Self::War(war)),
            _ => Err(Error::Damaged("an own article must be that of one thing".into())),
        }
    }
}

impl Field for Particulars {
    const COLUMNS: &'static [&'static str] = &["title", "other_names", "kind", "about", "in_gazetteer"];

    fn write(&self, row: &mut Vec<Value>) -> Result<()> {
        self.title.write(row)?;
        self.other_names.write(row)?;
        self.kind.write(row)?;
        self.about.write(row)?;
        self.in_gazetteer.write(row)
    }

    fn read(cells: &mut Cells<'_, '_>) -> Result<Self> {
        Ok(Self {
            title: cells.take()?,
            other_names: cells.take()?,
            kind: cells.take()?,
            about: cells.take()?,
            in_gazetteer: cells.take()?,
        })
    }
}

impl Store {
    pub fn has_articles(&self) -> Result<bool> {
        Ok(!self.rows("SELECT 1 FROM article LIMIT 1", [], |_| Ok(()))?.is_empty())
    }

    pub fn article_of(&self, page: PageId) -> Result<Option<Article>> {
        if let PageId::Article(id) = page {
            return Ok(self.find(id)?.filter(|article| article.of.is_none()));
        }
        let mut key = Vec::new();
        page.write(&mut key)?;
        let clause = "WHERE title = '' AND (society, person, faith, province, attacker, defender, war_round) IS (?, ?, ?, ?, ?, ?, ?)";
        Ok(self.select(clause, rusqlite::params_from_iter(key))?.pop())
    }

    /// Those of societies, persons, faiths, provinces and wars.
    pub fn own_articles(&self) -> Result<Vec<Article>> {
        self.select("WHERE title = '' ORDER BY id", [])
    }

    /// Of every round, in the order in which they are read.
    pub fn sections_of(&self, article: ArticleId) -> Result<Vec<ArticleSection>> {
        self.select("WHERE article = ? ORDER BY first_round, position", [article.number()])
    }

    /// The date and secrecy of each section that has any words, earliest first, without the words.
    pub fn bare_sections_of(&self, article: ArticleId) -> Result<Vec<ArticleSection>> {
        let sql = "SELECT id, article, first_round, position, known_to, revealed, prepared, '' FROM article_section
                   WHERE article = ? AND octet_length(text) > 0 ORDER BY first_round";
        self.rows(sql, [article.number()], super::Record::from_cells)
    }

    pub fn sections_saying(&self, words: &str) -> Result<Vec<ArticleSection>> {
        self.select("WHERE instr(text, ?)", [words])
    }

    /// Those that may link to a name, or be about it.
    pub fn articles_linking(&self, name: &str) -> Result<Vec<ArticleId>> {
        let sql = format!("SELECT article FROM search_link WHERE name = ? UNION {QUEUED}");
        self.rows(&sql, [links::key(name)], |cells| cells.take())
    }

    /// Those that may have the words of a folded query in their names, by title.
    pub fn articles_named(&self, folded: &str) -> Result<Vec<ArticleId>> {
        self.article_candidates(folded, NAMES)
    }

    /// The same for their names and texts together.
    pub fn articles_saying(&self, folded: &str) -> Result<Vec<ArticleId>> {
        self.article_candidates(folded, 0)
    }

    fn article_candidates(&self, folded: &str, offset: i64) -> Result<Vec<ArticleId>> {
        let query = fts_query(folded);
        let matching = if query.is_empty() { "?1 = ''" } else { "search_article MATCH ?1" };
        let sql = format!(
            "SELECT id FROM article WHERE id IN (
                SELECT rowid - ?2 FROM search_article WHERE {matching} AND rowid > ?2 AND rowid < ?2 + {NAMES}
                UNION ALL {QUEUED}
             ) ORDER BY title, society, person, faith, province, war_round, attacker, defender"
        );
        self.rows(&sql, params![query, offset], |cells| cells.take())
    }

    pub(super) fn index_articles(&self) -> Result<()> {
        let queued: Vec<ArticleId> = self.rows(QUEUED, [], |cells| cells.take())?;
        if queued.is_empty() {
            return Ok(());
        }
        for id in &queued {
            for key in [id.number(), id.number() + NAMES] {
                self.db.prepare_cached("DELETE FROM search_article WHERE rowid = ?")?.execute([key])?;
            }
            self.db.prepare_cached("DELETE FROM search_link WHERE article = ?")?.execute([id.number()])?;
        }
        for id in queued {
            self.find(id)?.map_or(Ok(()), |article| self.index_article(&article))?;
        }
        self.run("DELETE FROM search_article_queue")
    }

    fn index_article(&self, article: &Article) -> Result<()> {
        let sections = self.sections_of(article.id)?;
        let id = article.id.number();
        let Particulars { title, other_names, about, .. } = &article.particulars;
        let names = format!("{title}\n{}", other_names.join("\n"));
        // With the brackets of a link gone, as a reader has it: "[[Varn]]ish" is one word.
        let texts = sections.iter().map(|section| links::rewrite(&section.text, |link| Some(link.shown().into())));
        let all = texts.fold(names.clone(), |all, text| all + "\n" + &text);
        for (key, words) in [(id, all), (id + NAMES, names)] {
            let sql = "INSERT INTO search_article (rowid, grams) VALUES (?, ?)";
            self.db.prepare_cached(sql)?.execute(params![key, grams(&words)])?;
        }
        let linked = sections.iter().flat_map(|section| links::scan(&section.text)).map(|link| link.name);
        for name in linked.chain(about.iter().map(String::as_str)).map(links::key).collect::<BTreeSet<_>>() {
            self.db.prepare_cached("INSERT INTO search_link VALUES (?, ?)")?.execute(params![name, id])?;
        }
        Ok(())
    }
}
