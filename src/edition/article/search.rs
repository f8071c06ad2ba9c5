//! Searching the titles, other names and texts of the articles that the audience may read.

use super::DatedText;
use crate::edition::past::{Found, Hit, excerpt};
use crate::edition::{Edition, viewpoint};
use crate::store::Result;
use crate::world::article::markup;
use crate::world::{Article, Round, Secrecy, text};

/// Where the words were found in an article.
struct Match {
    /// The round of a text that has been rewritten since.
    earlier: Option<Round>,
    excerpt: String,
    secrecy: Secrecy,
}

impl Edition<'_> {
    /// Those that hold every word typed, or part of a word. The ones with it in their title come first.
    pub fn search_articles(&self, typed: &str, limit: usize) -> Result<Vec<Hit>> {
        let folded = text::fold(typed);
        let terms: Vec<&str> = folded.split_whitespace().collect();
        let mut found = Vec::new();
        for id in self.store.article_candidates(&folded)? {
            if found.len() >= limit {
                break;
            }
            if let Some(article) = self.article(id)? {
                found.extend(self.match_in(&article, &terms)?.map(|place| (article, place)));
            }
        }
        let (articles, places): (Vec<Article>, Vec<Match>) = found.into_iter().unzip();
        let pages: Vec<_> = articles.iter().map(Article::page).collect();
        let directory = self.heads_among(&pages, articles)?;
        let hit = |(id, place): (_, Match)| {
            let head = directory.head(id)?;
            Some(Hit {
                found: Found::Article(id, place.earlier),
                round: place.earlier.unwrap_or(head.article.as_ref()?.first_round),
                title: head.title.clone(),
                excerpt: place.excerpt,
                secrecy: viewpoint::both(&head.secrecy, &place.secrecy, self.today()),
            })
        };
        Ok(pages.into_iter().zip(places).filter_map(hit).collect())
    }

    fn match_in(&self, article: &Article, terms: &[&str]) -> Result<Option<Match>> {
        let (title, other_names) = (text::fold(&article.particulars.title), article.particulars.other_names.join(", "));
        let names = format!("{title} {}", text::fold(&other_names));
        let Some(wanted) = terms.iter().find(|term| !names.contains(**term)) else {
            let excerpt = if terms.iter().all(|term| title.contains(term)) { String::new() } else { other_names };
            return Ok(Some(Match { earlier: None, excerpt, secrecy: Secrecy::PUBLIC }));
        };
        let texts = self.texts(article.id, |_, _| false)?;
        let present = texts.iter().rfind(|text| text.round <= self.today()).or(texts.first()).map(|text| text.round);
        let look_in = |text: &DatedText| {
            let plain = text.sections.iter().map(|it| markup::plain(&markup::read(&it.text, &|_| None)));
            let sections: Vec<(String, String)> = plain.map(|words| (text::fold(&words), words)).collect();
            let holds = |term: &&str| names.contains(term) || sections.iter().any(|(folded, _)| folded.contains(term));
            let at =
                sections.iter().position(|(folded, _)| folded.contains(wanted)).filter(|_| terms.iter().all(holds))?;
            let (folded, words) = &sections[at];
            Some(Match {
                earlier: Some(text.round).filter(|_| Some(text.round) != present),
                excerpt: excerpt(words, folded[..folded.find(wanted)?].chars().count()),
                secrecy: text.sections[at].secrecy.clone(),
            })
        };
        let (now, others): (Vec<_>, Vec<_>) = texts.iter().rev().partition(|text| Some(text.round) == present);
        Ok(now.into_iter().chain(others).find_map(look_in))
    }
}
