//! Filling a directory: with everything, or with no more than a list or one page needs.

use std::collections::{BTreeSet, HashSet};

use super::{Directory, PageHead, WAR_OF};
use crate::edition::{Edition, viewpoint};
use crate::store::Result;
use crate::world::article::links;
use crate::world::{Article, Detail, Fact, PageId, Person, PersonId, ProvinceName, Round, Secrecy, Subject, Treaty};

impl Edition<'_> {
    /// It costs what all the names of the campaign do, so keep it for as many pages as you can.
    pub fn directory(&self, round: Round) -> Result<Directory> {
        let directory = self.directory_of(round, self.persons()?, self.store.wars()?, self.known_articles()?)?;
        Ok(Directory { has_everybody: true, ..directory })
    }

    /// Enough to list the articles. Call [`Self::add_names_of`] before reading a page from it.
    pub fn short_directory(&self, round: Round) -> Result<Directory> {
        let articles = self.known_articles()?;
        let written = articles.iter().filter_map(|article| article.of?.subject());
        let renamed = self.store.renamings()?.into_iter().map(|fact| fact.subject);
        let ids: BTreeSet<_> = written.chain(renamed).filter_map(Subject::person).collect();
        let persons = ids.into_iter().map(|id| self.fact(id)).filter_map(Result::transpose).collect::<Result<_>>()?;
        let named = self.store.named_wars()?;
        let pages = articles.iter().map(Article::page).chain(named.iter().filter_map(Treaty::war_key).map(PageId::War));
        self.directory_of(round, persons, self.wars_among(pages.collect())?, articles)
    }

    /// Adds the person or war whose page it is, and all that bear one of its names or a name that it links to.
    pub fn add_names_of(&self, directory: &mut Directory, page: PageId) -> Result<()> {
        if directory.has_everybody {
            return Ok(());
        }
        page.subject().and_then(Subject::person).map_or(Ok(()), |id| self.add_person(directory, id))?;
        let mut keys: HashSet<_> = directory.names_of(page).iter().map(|it| links::key(&it.name)).collect();
        if let Some(article) = self.store.article_of(page)? {
            keys.extend(article.particulars.about.iter().map(|name| links::key(name)));
            for section in self.store.sections_of(article.id)? {
                keys.extend(links::scan(&section.text).iter().map(|link| links::key(link.name)));
            }
        }
        if matches!(page, PageId::War(_)) || keys.iter().any(|key| key.starts_with(&links::key(WAR_OF))) {
            let mut wars = self.store.wars()?;
            wars.retain(|war| war.war_key().is_some_and(|key| directory.head(PageId::War(key)).is_none()));
            self.add_wars(directory, wars)?;
        }
        let bearers = self.store.persons_whose_name(|name| keys.contains(&links::key(name)))?;
        bearers.into_iter().try_for_each(|id| self.add_person(directory, id))
    }

    fn add_person(&self, directory: &mut Directory, id: PersonId) -> Result<()> {
        if let Some(it) = self.fact(id)?.filter(|_| directory.head(PageId::Person(id)).is_none()) {
            directory.title(PageId::Person(id), it.name.clone(), it.first_round, self.who_knows(&it)?);
        }
        Ok(())
    }

    fn known_articles(&self) -> Result<Vec<Article>> {
        let known = self.store.all::<Article>()?.into_iter().map(|article| self.known_article(article));
        known.filter_map(Result::transpose).collect()
    }

    /// One page's, as of today, without the cost of a whole directory.
    pub fn head(&self, id: PageId) -> Result<Option<PageHead>> {
        let article = self.store.article_of(id)?.map_or(Ok(None), |article| self.known_article(article))?;
        Ok(self.heads_among(&[id], article.into_iter().collect())?.head(id).cloned())
    }

    /// A directory that is sure to have some pages, if the audience knows them. The articles must be known.
    pub(in crate::edition::article) fn heads_among(
        &self,
        pages: &[PageId],
        articles: Vec<Article>,
    ) -> Result<Directory> {
        if pages.iter().all(|id| matches!(id, PageId::Article(_))) {
            let mut directory = self.empty_directory(self.today());
            articles.into_iter().for_each(|article| directory.add_article(article, self));
            return Ok(directory);
        }
        let persons = pages.iter().filter_map(|id| id.subject()?.person()).map(|id| self.fact(id));
        let persons = persons.filter_map(Result::transpose).collect::<Result<_>>()?;
        let wars = self.wars_among(pages.iter().copied().chain(articles.iter().map(Article::page)).collect())?;
        self.directory_of(self.today(), persons, wars, articles)
    }

    fn wars_among(&self, pages: BTreeSet<PageId>) -> Result<Vec<Treaty>> {
        let mut wars = Vec::new();
        for page in pages {
            if let PageId::War(key) = page {
                wars.extend(self.store.wars_begun(key)?);
            }
        }
        Ok(wars)
    }

    fn add_wars(&self, directory: &mut Directory, wars: Vec<Treaty>) -> Result<()> {
        let mut wars = self.filter(wars)?;
        wars.sort_by_key(|war| !war.secrecy.is_public(self.today()));
        for war in wars {
            if let Some(key) = war.war_key() {
                directory.add_war(key, war.name.clone(), self.who_knows(&war)?, self);
            }
        }
        Ok(())
    }

    fn empty_directory(&self, round: Round) -> Directory {
        let (pages, bearers, own_articles) = Default::default();
        Directory {
            round,
            today: self.today(),
            is_gm: self.is_gm(),
            pages,
            bearers,
            own_articles,
            has_everybody: false,
        }
    }

    fn directory_of(
        &self,
        round: Round,
        persons: Vec<Person>,
        wars: Vec<Treaty>,
        articles: Vec<Article>,
    ) -> Result<Directory> {
        let mut directory = self.empty_directory(round);
        directory.bearers.reserve(persons.len() + wars.len() + articles.len());
        let secret = self.known_secret_subjects()?;
        let today = self.today();
        let known = |secrecy: &Secrecy, subjects: [_; 3]| {
            viewpoint::among(&secret, secrecy, subjects.into_iter().flatten(), today)
        };
        for it in self.societies()? {
            directory.title(PageId::Society(it.id), it.name.clone(), it.first_round, known(&it.secrecy, it.subjects()));
        }
        for it in persons {
            directory.title(PageId::Person(it.id), it.name.clone(), it.first_round, known(&it.secrecy, it.subjects()));
        }
        for it in self.faiths()?.iter() {
            directory.title(PageId::Faith(it.id), it.name.clone(), it.first_round, known(&it.secrecy, it.subjects()));
        }
        for it in self.filter(self.store.renamings()?)? {
            if let (Detail::Name(name), Some(_)) = (&it.detail, directory.head(it.subject.into())) {
                directory.title(it.subject.into(), name.clone(), it.first_round, known(&it.secrecy, it.subjects()));
            }
        }
        if let Some(map) = self.map()? {
            for it in &self.store.ground(&map)?.provinces {
                directory.title(PageId::Province(it.id), it.name.clone(), map.first_round, map.secrecy.clone());
            }
            let mut later = self.filter(self.store.all::<ProvinceName>()?)?;
            later.sort_by_key(|it| it.first_round);
            for it in later {
                let secrecy = viewpoint::both(&it.secrecy, &map.secrecy, today);
                directory.title(PageId::Province(it.province), it.name, it.first_round, secrecy);
            }
        }
        self.add_wars(&mut directory, wars)?;
        articles.into_iter().for_each(|article| directory.add_article(article, self));
        Ok(directory)
    }
}
