//! Every page that the audience knows of, and every name that leads to one. A link is kept as it was typed, and each
//! reader looks it up here: that is how it outlasts a change of name, and why a secret name leads nowhere.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::DatedText;
use crate::edition::{Edition, viewpoint};
use crate::store::Result;
use crate::world::article::links;
use crate::world::article::markup::Link;
use crate::world::{
    Article, ArticleId, Detail, Fact, PageId, Person, PersonId, ProvinceName, Refusal, Round, Secrecy, Subject, Treaty,
    WarKey, reading, text,
};

/// How the title begins that every war has.
const WAR_OF: &str = "The war of";

/// What a list shows of a page.
#[derive(Clone, Debug)]
pub struct PageHead {
    pub id: PageId,
    /// In the directory's round.
    pub title: String,
    pub first_round: Round,
    /// Who knows it under this title, with its article if it has one.
    pub secrecy: Secrecy,
    pub article: Option<Article>,
}

impl PageHead {
    /// The article's, or else its subject's noun, or "other".
    pub fn kind(&self) -> &str {
        match self.article.as_ref().map(|article| article.particulars.kind.as_str()) {
            Some(kind) if !kind.is_empty() => kind,
            _ if matches!(self.id, PageId::Article(_)) => "other",
            _ => self.id.noun(),
        }
    }

    pub fn other_names(&self) -> &[String] {
        self.article.as_ref().map_or(&[], |article| &article.particulars.other_names)
    }

    pub fn in_gazetteer(&self) -> bool {
        self.article.as_ref().is_some_and(|article| article.particulars.in_gazetteer)
    }

    /// By title, with no regard to a leading "The".
    pub fn order(&self) -> (String, String) {
        let folded = text::fold(&self.title);
        (folded.strip_prefix("the ").unwrap_or(&folded).into(), self.title.clone())
    }
}

/// A name that leads to a page.
#[derive(Clone, Debug)]
pub struct PageName {
    pub name: String,
    pub since: Round,
    /// It is never the page's title.
    pub is_other: bool,
    pub secrecy: Secrecy,
}

#[derive(Clone, Debug)]
struct Listed {
    head: PageHead,
    /// Its titles, oldest first, and then its other names.
    names: Vec<PageName>,
}

impl Listed {
    fn titles(&self) -> impl DoubleEndedIterator<Item = &PageName> {
        self.names.iter().filter(|name| !name.is_other)
    }

    fn title_in(&self, round: Round) -> Option<&PageName> {
        self.titles().rfind(|name| name.since <= round).or(self.names.first())
    }
}

#[derive(Clone, Debug)]
pub struct Directory {
    pub round: Round,
    today: Round,
    is_gm: bool,
    pages: BTreeMap<PageId, Listed>,
    /// By [`links::key`]: each page that bears the name, and which of its names that is.
    bearers: HashMap<String, Vec<(PageId, usize)>>,
    own_articles: HashMap<ArticleId, PageId>,
    /// Otherwise it lacks the persons and wars that have neither an article nor a later name, of which a long campaign
    /// has thousands.
    pub has_everybody: bool,
}

impl Directory {
    pub fn head(&self, id: PageId) -> Option<&PageHead> {
        self.pages.get(&id).map(|page| &page.head)
    }

    /// The same, unless it begins after this round.
    pub fn present(&self, id: PageId) -> Option<&PageHead> {
        self.head(id).filter(|head| self.has_reached(head.first_round))
    }

    /// Those that there are in this round, in an order that is not to be shown.
    pub fn all(&self) -> impl Iterator<Item = &PageHead> {
        self.pages.values().map(|page| &page.head).filter(|head| self.has_reached(head.first_round))
    }

    /// Those that have an article in this round, by title.
    pub fn written(&self) -> Vec<&PageHead> {
        let is_written = |head: &&PageHead| head.article.as_ref().is_some_and(|it| self.has_reached(it.first_round));
        let mut heads: Vec<_> = self.all().filter(is_written).collect();
        heads.sort_by_cached_key(|head| head.order());
        heads
    }

    pub fn of_article(&self, id: ArticleId) -> Option<&PageHead> {
        self.head(self.own_articles.get(&id).copied().unwrap_or(PageId::Article(id)))
    }

    /// Of any round.
    pub fn names_of(&self, id: PageId) -> &[PageName] {
        self.pages.get(&id).map_or(&[], |page| &page.names)
    }

    pub fn title_in(&self, id: PageId, round: Round) -> Option<&PageName> {
        self.pages.get(&id)?.title_in(round)
    }

    /// What a name means in a text of some round: whatever bore it then, before what has borne it at another time.
    pub fn resolve(&self, typed: &str, round: Round) -> Option<PageId> {
        let fit = |&(id, at): &(PageId, usize)| {
            let page = self.pages.get(&id)?;
            let name = page.names.get(at)?;
            let is_title = name.since <= round && page.title_in(round).is_some_and(|title| std::ptr::eq(title, name));
            let rank = ["article", "society", "person", "province"].iter().rev().position(|it| *it == id.noun());
            Some((text::same_name(&name.name, typed), is_title, rank, Reverse(name.since.0.abs_diff(round.0)), id))
        };
        self.bearers.get(&links::key(typed))?.iter().filter_map(fit).max().map(|(.., id)| id)
    }

    /// Which of a page's names that is.
    pub fn name_borne(&self, typed: &str, round: Round) -> Option<&PageName> {
        self.names_of(self.resolve(typed, round)?).iter().find(|it| links::key(&it.name) == links::key(typed))
    }

    /// Where a link in a text of some round leads.
    pub fn link(&self, name: &str, round: Round) -> Option<Link> {
        match self.resolve(name, round) {
            Some(id) => self.present(id).map(|head| Link::Page(head.id)),
            None => self.is_gm.then(|| Link::Missing(name.into())),
        }
    }

    /// By any of its names, or by its title but for accents. The refusal suggests the nearest title.
    pub fn find(&self, typed: &str) -> std::result::Result<&PageHead, Refusal> {
        let folded = text::fold(typed.trim());
        let named = self.resolve(typed, self.round).and_then(|id| self.head(id));
        named.or_else(|| self.all().find(|head| text::fold(&head.title) == folded)).ok_or_else(|| {
            let mut titles: Vec<_> = self.all().map(|head| head.title.as_str()).collect();
            titles.sort_unstable();
            // A slip in a title that was typed without its "The" is nearest to the title without it.
            let has_the = folded.starts_with("the ");
            let titles =
                titles.into_iter().map(|title| title.strip_prefix("The ").filter(|_| !has_the).unwrap_or(title));
            reading::unknown("an article, society, person, faith, province or war in this campaign", typed, titles)
        })
    }

    /// Heads a page with another title. Links lead where they did.
    pub fn retitle(&mut self, id: PageId, title: String) {
        if let Some(page) = self.pages.get_mut(&id) {
            page.head.title = title;
        }
    }

    /// Today the GM sees what is prepared for later too.
    fn has_reached(&self, round: Round) -> bool {
        round <= self.round || self.is_gm && self.round == self.today
    }

    /// The one of an article's texts that holds in this round.
    pub(super) fn holding(&self, mut texts: Vec<DatedText>) -> Option<DatedText> {
        texts.truncate(texts.iter().filter(|text| text.round <= self.round).count().max(1));
        texts.pop().filter(|text| self.has_reached(text.round))
    }

    /// Titles must come oldest first. The first one makes the page.
    fn name(&mut self, id: PageId, name: PageName) {
        let page = self.pages.entry(id).or_insert_with(|| {
            let (title, secrecy) = (name.name.clone(), name.secrecy.clone());
            Listed { head: PageHead { id, title, first_round: name.since, secrecy, article: None }, names: Vec::new() }
        });
        if !name.is_other && name.since <= self.round && !page.names.is_empty() {
            page.head.title.clone_from(&name.name);
            page.head.secrecy.clone_from(&name.secrecy);
        }
        self.bearers.entry(links::key(&name.name)).or_default().push((id, page.names.len()));
        page.names.push(name);
    }

    fn title(&mut self, id: PageId, name: String, since: Round, secrecy: Secrecy) {
        self.name(id, PageName { name, since, is_other: false, secrecy });
    }

    /// "The war of Varn and Sele (421)", by the names that everybody has for them.
    fn war_title(&self, war: WarKey, edition: &Edition) -> String {
        let [attacker, defender] = [war.attacker, war.defender].map(|id| {
            let titles = self.names_of(PageId::Society(id));
            let is_public = |it: &&PageName| !it.is_other && it.since <= war.round && it.secrecy.is_public(self.today);
            titles.iter().rfind(is_public).or(titles.first()).map_or(String::new(), |it| text::running(&it.name))
        });
        let calendar = edition.calendar();
        format!("{WAR_OF} {attacker} and {defender} ({})", calendar.year(calendar.first_year(war.round)))
    }

    fn add_war(&mut self, key: WarKey, name: String, secrecy: Secrecy, edition: &Edition) {
        for name in [name, self.war_title(key, edition)].into_iter().filter(|name| !name.is_empty()) {
            let is_other = self.pages.contains_key(&PageId::War(key));
            self.name(PageId::War(key), PageName { name, since: key.round, is_other, secrecy: secrecy.clone() });
        }
    }

    fn add_article(&mut self, article: Article, edition: &Edition) {
        let (id, since) = (article.page(), article.first_round);
        match id {
            PageId::Article(_) => self.title(id, article.particulars.title.clone(), since, article.secrecy.clone()),
            // Its war has been taken back, and may be begun again.
            PageId::War(key) if !self.pages.contains_key(&id) => self.add_war(key, String::new(), Secrecy::GM, edition),
            _ => {}
        }
        let Some(page) = self.pages.get_mut(&id) else { return };
        if article.of.is_some() {
            page.head.secrecy = viewpoint::both(&page.head.secrecy, &article.secrecy, self.today);
            page.head.first_round = page.head.first_round.min(since);
            self.own_articles.insert(article.id, id);
        }
        let (secrecy, other_names) = (page.head.secrecy.clone(), article.particulars.other_names.clone());
        page.head.article = Some(article);
        for name in other_names {
            self.name(id, PageName { name, since, is_other: true, secrecy: secrecy.clone() });
        }
    }
}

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
    pub(super) fn heads_among(&self, pages: &[PageId], articles: Vec<Article>) -> Result<Directory> {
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
        let (mut directory, secret, today) = (self.empty_directory(round), self.known_secret_subjects()?, self.today());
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
