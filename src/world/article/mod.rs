//! Articles of lore: a people's gods, customs, cities and heroes. They are no part of a [`World`](super::World), and
//! are read a page at a time.

pub mod footnotes;
pub mod links;
pub mod manuscript;
pub mod markup;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::law::{Lawful, Scrutiny};
use super::{FaithId, Id, Named, PersonId, ProvinceId, Refusal, Round, Secrecy, SocietyId, Subject, WarKey, text};

pub type ArticleId = Id<Article>;

/// Those on offer. The GM may type any other.
pub const ARTICLE_KINDS: [&str; 6] = ["faith", "people", "place", "custom", "language", "artefact"];

/// Whatever has a page, and can be linked to. Every society, person, faith, province and war has one, written or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PageId {
    /// One that is nobody's own.
    Article(ArticleId),
    Society(SocietyId),
    Person(PersonId),
    Faith(FaithId),
    Province(ProvinceId),
    War(WarKey),
}

impl PageId {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Article(_) => "article",
            Self::Society(_) => "society",
            Self::Person(_) => "person",
            Self::Faith(_) => "faith",
            Self::Province(_) => "province",
            Self::War(_) => "war",
        }
    }

    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Society(id) => Some(id.into()),
            Self::Person(id) => Some(id.into()),
            _ => None,
        }
    }

    /// Whoever has not heard of these does not know the page.
    pub fn parties(self) -> [Option<Subject>; 2] {
        match self {
            Self::War(war) => [Some(war.attacker.into()), Some(war.defender.into())],
            _ => [self.subject(), None],
        }
    }
}

impl From<Subject> for PageId {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Society(id) => Self::Society(id),
            Subject::Person(id) => Self::Person(id),
        }
    }
}

impl Named for PageId {
    fn is_person(self) -> bool {
        matches!(self, Self::Person(_))
    }
}

/// All that the GM says of an article besides its text. It holds in every round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Particulars {
    /// Empty in an own article.
    pub title: String,
    pub other_names: Vec<String>,
    /// May be empty.
    pub kind: String,
    /// Names, which each reader looks up among those that they know, as they do links.
    pub about: Vec<String>,
    pub in_gazetteer: bool,
}

impl Particulars {
    /// Of other names, and of things that an article is about.
    pub const MOST_NAMES: usize = 100;

    pub fn titled(title: &str) -> Self {
        Self {
            title: title.into(),
            other_names: Vec::new(),
            kind: String::new(),
            about: Vec::new(),
            in_gazetteer: true,
        }
    }

    /// As they are kept: each name on one line and there once, and a kind of ours in our spelling.
    pub fn tidied(self) -> Result<Self, Refusal> {
        let (title, kind) = (text::line(&self.title)?, text::line(&self.kind)?);
        let spelt = kind.to_lowercase().replace("artifact", "artefact");
        let kind = if ARTICLE_KINDS.contains(&spelt.as_str()) { spelt } else { kind };
        let mut other_names = distinct(&self.other_names, "other names")?;
        other_names.retain(|name| !text::same_name(name, &title));
        Ok(Self { title, other_names, kind, about: distinct(&self.about, "things that it is about")?, ..self })
    }
}

fn distinct(typed: &[String], what: &str) -> Result<Vec<String>, Refusal> {
    if typed.len() > Particulars::MOST_NAMES {
        let cause = format!("An article may have {} {what}, and this has {}.", Particulars::MOST_NAMES, typed.len());
        return Err(Refusal::new(cause, "Leave some out."));
    }
    let mut names: Vec<String> = Vec::new();
    for name in typed {
        let name = text::line(name)?;
        if text::shows(&name) && !names.iter().any(|earlier| text::same_name(earlier, &name)) {
            names.push(name);
        }
    }
    Ok(names)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Article {
    pub id: ArticleId,
    /// The society, person, faith, province or war whose own article it is.
    pub of: Option<PageId>,
    pub particulars: Particulars,
    /// That of its first text.
    pub first_round: Round,
    pub secrecy: Secrecy,
}

impl Article {
    pub fn page(&self) -> PageId {
        self.of.unwrap_or(PageId::Article(self.id))
    }
}

/// A stretch of an article that the same people know. The sections of one round are one text, and the latest text that
/// a reader knows any of holds.
#[derive(Clone, Debug, PartialEq)]
pub struct ArticleSection {
    pub id: Id<ArticleSection>,
    pub article: ArticleId,
    pub first_round: Round,
    pub position: u32,
    pub secrecy: Secrecy,
    /// Markdown. Empty only where it is the whole of a text.
    pub text: String,
}

impl Lawful for Article {
    fn submit_to(&self, scrutiny: &mut Scrutiny) {
        let Particulars { title, other_names, kind, about, .. } = &self.particulars;
        match self.of {
            None => scrutiny.name("title", title),
            Some(PageId::Article(_)) => scrutiny.require(false, "it is the own article of an article"),
            Some(_) => scrutiny.require(title.is_empty(), "it is an own article, and has a title besides"),
        }
        scrutiny.line("kind", kind);
        for names in [other_names, about] {
            scrutiny.number("count of names", names.len(), 0..=Particulars::MOST_NAMES);
            names.iter().for_each(|name| scrutiny.name("name", name));
        }
        if let Some(PageId::War(war)) = self.of {
            scrutiny.round(war.round);
        }
        scrutiny.round(self.first_round);
    }
}

impl Lawful for ArticleSection {
    fn submit_to(&self, scrutiny: &mut Scrutiny) {
        scrutiny.round(self.first_round);
        scrutiny.number("position", self.position as usize, 0..=manuscript::MOST_SECTIONS);
        scrutiny.prose("text", &self.text);
    }
}
