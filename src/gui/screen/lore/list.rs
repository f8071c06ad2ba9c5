//! The list of articles, by kind or by a search, a page at a time.

use std::collections::BTreeMap;

use iced::widget::{column, container};
use iced::{Element, padding};

use super::{Message, Own, SEARCH, completion, own};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::article::Directory;
use crate::edition::past::Found;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::secret_mark;
use crate::gui::widget::{body, caps, input, list_row, muted, pager, pick, scroll, small};
use crate::world::{ARTICLE_KINDS, PageId, Round, Secrecy, World, text};

pub const CHOSEN: &str = "chosen article";
const PER_PAGE: usize = 40;
/// Of the pages that a search finds by name alone.
const MOST_NAMED: usize = 8;

struct Line {
    id: PageId,
    /// Its place among the kinds. None among the hits of a search.
    kind: Option<usize>,
    excerpt: String,
    /// The round of the text that has the excerpt, if that is not the present one.
    round: Option<Round>,
    secrecy: Secrecy,
}

#[derive(Default)]
pub struct List {
    pub query: String,
    pub kind: Option<String>,
    pub page: usize,
    /// Each with how many articles are of it.
    kinds: Vec<(String, usize)>,
    /// A search reads up to the page in view, and one more.
    lines: Vec<Line>,
}

/// Ours in their order, then the GM's own, and then those of the own articles.
fn kind_order(kind: &str) -> (usize, String) {
    let last = ["society", "person", "province", "war", "other"].iter().position(|it| *it == kind);
    let rank = ARTICLE_KINDS.iter().position(|it| *it == kind).or(last.map(|at| ARTICLE_KINDS.len() + 1 + at));
    (rank.unwrap_or(ARTICLE_KINDS.len()), kind.to_lowercase())
}

impl List {
    pub fn load(&mut self, edition: &Edition, directory: &Directory) -> Result<()> {
        let mut by_spelling: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        directory.all_written().for_each(|head| by_spelling.entry(head.kind()).or_default().push(head));
        let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
        by_spelling.into_iter().for_each(|(kind, heads)| by_kind.entry(kind_order(kind)).or_default().extend(heads));
        by_kind.values_mut().for_each(|heads| heads.sort_by_cached_key(|&head| head.order()));
        self.kinds = by_kind.values().map(|heads| (text::capitalised(heads[0].kind()), heads.len())).collect();
        self.kind = self.kind.take().filter(|chosen| self.kinds.iter().any(|(kind, _)| kind == chosen));
        self.lines.clear();
        if self.query.trim().is_empty() {
            let is_chosen = |at: usize| self.kind.as_ref().is_none_or(|chosen| *chosen == self.kinds[at].0);
            for (at, heads) in by_kind.values().enumerate().filter(|(at, _)| is_chosen(*at)) {
                self.lines.extend(heads.iter().map(|it| Line { kind: Some(at), ..Line::of(it.id, &it.secrecy) }));
            }
        } else {
            self.search(edition, directory)?;
        }
        self.page = self.page.min(self.lines.len().saturating_sub(1) / PER_PAGE);
        Ok(())
    }

    fn search(&mut self, edition: &Edition, directory: &Directory) -> Result<()> {
        let named = completion::suggestions(directory, &self.query, MOST_NAMED);
        self.lines.extend(named.iter().filter_map(|it| directory.head(it.page)).map(|it| Line::of(it.id, &it.secrecy)));
        let limit = (self.page + 1) * PER_PAGE + 1;
        let mut hits = edition.search_article_names(&self.query, limit)?;
        hits.extend(edition.search_article_texts(&self.query, limit - hits.len())?);
        for hit in hits {
            let Found::Article(id, round) = hit.found else { continue };
            if named.iter().all(|it| it.page != id) {
                self.lines.push(Line { excerpt: hit.excerpt, round, ..Line::of(id, &hit.secrecy) });
            }
        }
        Ok(())
    }

    pub fn first(&self) -> Option<PageId> {
        self.lines.first().map(|line| line.id)
    }

    /// The line so many below another, whose page is turned to.
    pub fn step(&mut self, from: Option<PageId>, by: isize) -> Option<PageId> {
        let at =
            self.lines.iter().position(|line| Some(line.id) == from).map_or(Some(0), |at| at.checked_add_signed(by))?;
        let id = self.lines.get(at)?.id;
        self.page = at / PER_PAGE;
        Some(id)
    }

    pub fn view<'a>(&'a self, chosen: Option<PageId>, world: &World, directory: &'a Directory) -> Element<'a, Message> {
        let is_searching = !self.query.trim().is_empty();
        let search = input("Search the lore", &self.query, |typed| own(Own::Search(typed))).id(SEARCH);
        let search = search.on_submit(own(self.lines.first().map_or(Own::Find, |it| Own::Choose(it.id, it.round))));
        let kinds = self.kinds.iter().map(|(kind, count)| (Some(kind.clone()), format!("{kind} · {count}")));
        let kinds = pick([(None, "Every kind".into())].into_iter().chain(kinds), Some(self.kind.clone()), |kind| {
            own(Own::Kind(kind))
        });
        let kinds = kinds.chip(if self.kind.is_some() { Tone::Accent } else { Tone::Plain });

        let mut lines = column![];
        let mut kind = None;
        for line in self.lines.iter().skip(self.page * PER_PAGE).take(PER_PAGE) {
            if let Some(at) = line.kind.filter(|at| kind.replace(*at) != Some(*at)) {
                lines = lines.push(container(caps(&self.kinds[at].0)).padding(padding::all(GAP).top(10).bottom(2)));
            }
            lines = lines.push(line.view(chosen == Some(line.id), world, directory));
        }
        let nothing = (is_searching && self.lines.is_empty()).then(|| container(muted("Nothing found.")).padding(GAP));
        let pages = pager(self.page, PER_PAGE, self.lines.len(), |page| own(Own::Turn(page)));
        let kinds = (!is_searching && self.kinds.len() > 1).then_some(kinds);
        column![search, kinds, scroll(lines.push(nothing)), pages].spacing(6).into()
    }
}

impl Line {
    fn of(id: PageId, secrecy: &Secrecy) -> Self {
        Self { id, kind: None, excerpt: String::new(), round: None, secrecy: secrecy.clone() }
    }

    fn view<'a>(&self, is_chosen: bool, world: &World, directory: &'a Directory) -> Option<Element<'a, Message>> {
        let head = directory.head(self.id)?;
        let aside = match self.excerpt.as_str() {
            _ if self.kind.is_some() => None,
            "" => Some(text::capitalised(head.kind())),
            excerpt => Some(text::shortened(excerpt, 130)),
        };
        let title = body(text::shortened(&head.title, 80));
        let words = column![title, aside.map(small), secret_mark(&self.secrecy, world)];
        let line = container(list_row(words, is_chosen, own(Own::Choose(self.id, self.round))).padding([4, 8]));
        Some(if is_chosen { line.id(CHOSEN) } else { line }.into())
    }
}
