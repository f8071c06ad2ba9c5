//! Searching the titles, other names and texts of the articles that the audience may read.

use super::DatedText;
use crate::edition::past::{Found, Hit, excerpt};
use crate::edition::{Edition, viewpoint};
use crate::store::Result;
use crate::world::article::markup;
use crate::world::{Article, ArticleId, Round, Secrecy, text};

/// Where the words were found in an article.
struct Match {
    round: Round,
    /// False for a text that has been rewritten since.
    is_present: bool,
    excerpt: String,
    secrecy: Secrecy,
}

impl Edition<'_> {
    /// Those that have every word typed, or part of a word, in their title and other names.
    pub fn search_article_names(&self, typed: &str, limit: usize) -> Result<Vec<Hit>> {
        let folded = text::fold(typed);
        self.article_hits(self.store.articles_named(&folded)?, limit, |article| {
            let whole = Match {
                round: article.first_round,
                is_present: true,
                excerpt: String::new(),
                secrecy: Secrecy::PUBLIC,
            };
            Ok(beyond_names(article, &folded).is_empty().then_some(whole))
        })
    }

    /// Those that need their text too, to hold them all.
    pub fn search_article_texts(&self, typed: &str, limit: usize) -> Result<Vec<Hit>> {
        let folded = text::fold(typed);
        let candidates = if limit == 0 { Vec::new() } else { self.store.articles_saying(&folded)? };
        self.article_hits(candidates, limit, |article| self.match_in_texts(article, &beyond_names(article, &folded)))
    }

    fn article_hits(
        &self,
        candidates: Vec<ArticleId>,
        limit: usize,
        look_in: impl Fn(&Article) -> Result<Option<Match>>,
    ) -> Result<Vec<Hit>> {
        let mut found = Vec::new();
        for id in candidates {
            if found.len() >= limit {
                break;
            }
            if let Some(article) = self.article(id)? {
                found.extend(look_in(&article)?.map(|place| (article, place)));
            }
        }
        let (articles, places): (Vec<Article>, Vec<Match>) = found.into_iter().unzip();
        let pages: Vec<_> = articles.iter().map(Article::page).collect();
        let directory = self.heads_among(&pages, articles)?;
        let hit = |(id, place): (_, Match)| {
            let head = directory.head(id)?;
            Some(Hit {
                found: Found::Article(id, (!place.is_present).then_some(place.round)),
                round: place.round,
                title: head.title.clone(),
                excerpt: place.excerpt,
                secrecy: viewpoint::both(&head.secrecy, &place.secrecy, self.today()),
            })
        };
        Ok(pages.into_iter().zip(places).filter_map(hit).collect())
    }

    /// In the present text, or else in the latest that holds all the terms.
    fn match_in_texts(&self, article: &Article, terms: &[&str]) -> Result<Option<Match>> {
        let Some(first) = terms.first() else { return Ok(None) };
        let texts = self.texts(article.id, |_, _| false)?;
        let present = texts.iter().rfind(|text| text.round <= self.today()).or(texts.first()).map(|text| text.round);
        let look_in = |text: &DatedText| {
            let plain = text.sections.iter().map(|it| markup::plain(&markup::read(&it.text, &|_| None)));
            let sections: Vec<(String, String)> = plain.map(|words| (text::fold(&words), words)).collect();
            let place_of = |term: &str| sections.iter().position(|(folded, _)| folded.contains(term));
            let at = place_of(first).filter(|_| terms.iter().all(|term| place_of(term).is_some()))?;
            let (folded, words) = &sections[at];
            Some(Match {
                round: text.round,
                is_present: Some(text.round) == present,
                excerpt: excerpt(words, folded[..folded.find(first)?].chars().count()),
                secrecy: text.sections[at].secrecy.clone(),
            })
        };
        let (now, others): (Vec<_>, Vec<_>) = texts.iter().rev().partition(|text| Some(text.round) == present);
        Ok(now.into_iter().chain(others).find_map(look_in))
    }
}

/// The terms of a folded query that are in none of an article's names.
fn beyond_names<'a>(article: &Article, folded: &'a str) -> Vec<&'a str> {
    let names = text::fold(&format!("{} {}", article.particulars.title, article.particulars.other_names.join(" ")));
    folded.split_whitespace().filter(|term| !names.contains(term)).collect()
}
