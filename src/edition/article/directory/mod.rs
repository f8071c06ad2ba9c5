//! Every page that the audience knows of, and every name that leads to one. A link is kept as it was typed, and each
//! reader looks it up here: that is how it outlasts a change of name, and why a secret name leads nowhere.

mod reading;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::DatedText;
use crate::edition::{Edition, viewpoint};
use crate::world::article::links;
use crate::world::article::markup::Link;
use crate::world::{Article, ArticleId, PageId, Refusal, Round, Secrecy, WarKey, text};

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
    pub fn order(&self) -> (String, &str) {
        let mut folded = text::fold(&self.title);
        if folded.starts_with("the ") {
            folded.drain(.."the ".len());
        }
        (folded, &self.title)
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
    pages: BTreeMap<PageId, Box<Listed>>,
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

    /// Those of them that have an article.
    pub fn all_written(&self) -> impl Iterator<Item = &PageHead> {
        self.all().filter(|head| head.article.as_ref().is_some_and(|it| self.has_reached(it.first_round)))
    }

    /// The same, by title.
    pub fn written(&self) -> Vec<&PageHead> {
        let mut heads: Vec<_> = self.all_written().collect();
        heads.sort_by_cached_key(|&head| head.order());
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
    fn name_borne(&self, typed: &str, round: Round) -> Option<&PageName> {
        self.names_of(self.resolve(typed, round)?).iter().find(|it| links::key(&it.name) == links::key(typed))
    }

    /// The names that a text's links show as they are, and not under other words.
    pub fn names_shown<'a>(&'a self, text: &'a str, round: Round) -> impl Iterator<Item = &'a PageName> {
        let bare = links::scan(text).into_iter().filter(|link| links::key(link.shown()) == links::key(link.name));
        bare.filter_map(move |link| self.name_borne(link.name, round))
    }

    /// Every name of every page, of any round.
    pub fn names(&self) -> impl Iterator<Item = (PageId, &PageName)> {
        self.pages.iter().flat_map(|(id, page)| page.names.iter().map(|name| (*id, name)))
    }

    /// Where a link in a text of some round leads.
    pub fn link(&self, name: &str, round: Round) -> Option<Link> {
        match self.resolve(name, round) {
            Some(id) => self.present(id).map(|head| Link::Page(head.id)),
            None => self.is_gm.then(|| Link::Missing(name.into())),
        }
    }

    /// By any of its names, or by its title but for accents. The refusal suggests the nearest title.
    pub fn find(&self, typed: &str) -> Result<&PageHead, Refusal> {
        let folded = text::fold(typed.trim());
        let named = self.resolve(typed, self.round).and_then(|id| self.head(id));
        named.or_else(|| self.all().find(|head| text::fold(&head.title) == folded)).ok_or_else(|| {
            let mut titles: Vec<_> = self.all().map(|head| head.title.as_str()).collect();
            titles.sort_unstable();
            // A slip in a title that was typed without its "The" is nearest to the title without it.
            let has_the = folded.starts_with("the ");
            let titles =
                titles.into_iter().map(|title| title.strip_prefix("The ").filter(|_| !has_the).unwrap_or(title));
            crate::world::reading::unknown(
                "an article, society, person, faith, province or war in this campaign",
                typed,
                titles,
            )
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
            let head = PageHead { id, title, first_round: name.since, secrecy, article: None };
            Box::new(Listed { head, names: Vec::with_capacity(1) })
        });
        if !name.is_other && name.since <= self.round && !page.names.is_empty() {
            page.head.title.clone_from(&name.name);
            page.head.secrecy.clone_from(&name.secrecy);
        }
        self.bearers
            .entry(links::key(&name.name))
            .or_insert_with(|| Vec::with_capacity(1))
            .push((id, page.names.len()));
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
        let id = article.page();
        let since = article.first_round;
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
        let other =
            |name: &String| PageName { name: name.clone(), since, is_other: true, secrecy: page.head.secrecy.clone() };
        let other_names: Vec<_> = article.particulars.other_names.iter().map(other).collect();
        page.head.article = Some(article);
        other_names.into_iter().for_each(|name| self.name(id, name));
    }
}
