//! Searching all the names and prose that the audience may read, whatever the letter case and accents.

use std::cmp::Reverse;

use crate::edition::Edition;
use crate::store::{Indexed, Result};
use crate::words::Words;
use crate::world::land::LandmarkKind;
use crate::world::{
    Age, Chapter, Detail, Event, EventId, EventKind, FaithId, FaithKind, FieldOwner, HeldField, Id, Landmark, OwnField,
    PageId, PersonId, ProvinceId, Round, Secrecy, SocietyId, Status, Subject, headline, text,
};

/// Letters of an excerpt before the first word found, and in all.
const EXCERPT: (usize, usize) = (60, 220);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// By a name, a style or the GM's notes.
    Subject(Subject),
    /// By any name that it has borne.
    Province(ProvinceId),
    Landmark(LandmarkKind, Id<Landmark>),
    /// With the round of the text, if that is not the present one.
    Article(PageId, Option<Round>),
    Faith(FaithKind, FaithId),
    Event(EventId),
    Thread(Option<Subject>),
    Trait(PersonId),
    Treaty(SocietyId, Option<SocietyId>),
    /// A chapter's title or opening, or the name of an age.
    Chapter,
    Session,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub found: Found,
    pub round: Round,
    pub title: String,
    /// The words around what was found. Empty if they would repeat the title.
    pub excerpt: String,
    /// Who knows the words that were found.
    pub secrecy: Secrecy,
}

impl Found {
    pub fn key(self) -> &'static str {
        match self {
            Self::Subject(Subject::Society(_)) => "society",
            Self::Subject(Subject::Person(_)) => "person",
            Self::Province(_) => "province",
            Self::Landmark(kind, _) => kind.key(),
            Self::Article(..) => "article",
            Self::Faith(kind, _) => kind.key(),
            Self::Event(_) => "event",
            Self::Thread(_) => "thread",
            Self::Trait(_) => "trait",
            Self::Treaty(..) => "treaty",
            Self::Chapter => "chapter",
            Self::Session => "session",
        }
    }
}

struct Search {
    terms: Vec<String>,
    hits: Vec<Hit>,
}

impl Search {
    /// Takes a hit if the texts hold every term between them.
    fn offer(&mut self, found: Found, round: Round, title: &str, texts: &[&str], secrecy: Secrecy) {
        let folded: Vec<_> = texts.iter().map(|text| text::fold(text)).collect();
        let again = matches!(found, Found::Subject(_)) && self.hits.iter().any(|hit| hit.found == found);
        if again || !self.terms.iter().all(|term| folded.iter().any(|text| text.contains(term))) {
            return;
        }
        let place = |(text, folded): (&&str, &String)| {
            let at = self.terms.iter().find_map(|term| folded.find(term)).filter(|_| !title.ends_with(*text))?;
            Some(excerpt(text, folded[..at].chars().count()))
        };
        let excerpt = texts.iter().zip(&folded).find_map(place).unwrap_or_default();
        self.hits.push(Hit { found, round, title: title.into(), excerpt, secrecy });
    }
}

pub fn excerpt(text: &str, at: usize) -> String {
    let skipped = at.saturating_sub(EXCERPT.0);
    let part: String = text.chars().skip(skipped).take(EXCERPT.1).collect();
    let head = skipped > 0;
    let tail = text.chars().count() > skipped + EXCERPT.1;
    let part = part.split_once(' ').filter(|_| head).map_or(&*part, |(_, rest)| rest);
    let part = part.rsplit_once(' ').filter(|_| tail).map_or(part, |(rest, _)| rest);
    let dots = |cut| if cut { "…" } else { "" };
    format!("{}{}{}", dots(head), part.split_whitespace().collect::<Vec<_>>().join(" "), dots(tail))
}

impl Edition<'_> {
    /// What holds every word typed, or part of a word: societies, persons, places and titles first, then the history,
    /// newest first, and last the texts of articles.
    pub fn search(&self, typed: &str, limit: usize) -> Result<Vec<Hit>> {
        let folded = text::fold(typed);
        let mut search = Search { terms: folded.split_whitespace().map(Into::into).collect(), hits: Vec::new() };
        if search.terms.is_empty() {
            return Ok(Vec::new());
        }
        let mut after: Option<crate::store::SearchKey> = None;
        'index: loop {
            let keys = self.store.candidates(&folded, after, 128)?;
            for &key in &keys {
                // A round is read to its end, so that no id decides which of its hits are shown.
                let same_round =
                    after.is_some_and(|last| (last.is_name(), last.round()) == (key.is_name(), key.round()));
                if search.hits.len() >= limit && !same_round {
                    break 'index;
                }
                self.search_row(&mut search, key.row(), key.round())?;
                after = Some(key);
            }
            if keys.len() < 128 {
                break;
            }
        }
        self.search_short_tables(&mut search)?;
        self.search_places(&mut search)?;
        search.hits.extend(self.search_article_names(typed, limit)?);
        self.search_fields(&mut search)?;
        let rank = |hit: &Hit| match hit.found {
            Found::Subject(subject) => u8::from(subject.person().is_some()),
            Found::Faith(..) | Found::Province(_) => 2,
            Found::Landmark(..) => 3,
            Found::Article(..) => 4,
            _ => 5,
        };
        let mut hits = search.hits;
        hits.sort_by_cached_key(|hit| (rank(hit), Reverse(hit.round), hit.title.clone(), hit.excerpt.clone()));
        hits.dedup();
        hits.truncate(limit);
        hits.extend(self.search_article_texts(typed, limit - hits.len())?);
        Ok(hits)
    }

    fn search_row(&self, search: &mut Search, row: Indexed, round: Round) -> Result<()> {
        let name = |subject: Subject| self.name_in(subject, self.today()).map(Option::unwrap_or_default);
        match row {
            Indexed::Event(id) => {
                self.search_event(search, self.store.find(id)?.filter(|event| event.round == round))?;
            }
            Indexed::Thread(id) => {
                if let Some(thread) = self.fact(id)? {
                    let title = thread.about.map_or(Ok("A thread".into()), name)?;
                    search.offer(
                        Found::Thread(thread.about),
                        thread.first_round,
                        &title,
                        &[&thread.text],
                        self.who_knows(&thread)?,
                    );
                }
            }
            Indexed::Trait(id) => {
                if let Some(held) = self.fact(id)? {
                    search.offer(
                        Found::Trait(held.person),
                        held.first_round,
                        &name(held.person.into())?,
                        &[&held.name],
                        self.who_knows(&held)?,
                    );
                }
            }
            Indexed::Person(id) => {
                if let Some(person) = self.fact(id)? {
                    let (found, title) = (Found::Subject(id.into()), name(id.into())?);
                    search.offer(found, person.first_round, &title, &[&person.name], self.who_knows(&person)?);
                    search.offer(found, person.first_round, &title, &[&person.name, &person.notes], Secrecy::GM);
                }
            }
            Indexed::DatedDetail(id) => {
                if let Some(fact) = self.fact(id)?
                    && let Detail::Name(words) | Detail::Style(words) | Detail::Agency(words) = &fact.detail
                {
                    search.offer(
                        Found::Subject(fact.subject),
                        fact.first_round,
                        &name(fact.subject)?,
                        &[words],
                        self.who_knows(&fact)?,
                    );
                }
            }
        }
        Ok(())
    }

    fn search_event(&self, search: &mut Search, event: Option<Event>) -> Result<()> {
        let Some(event) = event.filter(|event| event.status != Status::Void) else { return Ok(()) };
        let accepted = event.status == Status::Accepted;
        let Some(event) = self.filter_events(vec![event])?.pop() else { return Ok(()) };
        let rules = self.store.rules(event.round)?;
        let mut title = if event.covers.is_some() { "A cover story".into() } else { headline(&rules, &event) };
        // One that waits for its secret is edited with that.
        let found = Found::Event(event.covers.filter(|_| !accepted).unwrap_or(event.id));
        let story = if accepted || self.is_gm() { self.store.story_words(&event)? } else { Vec::new() };
        let topic = matches!(event.kind(), EventKind::Disaster | EventKind::Happening);
        let topic = if topic { event.topic.key().replace('-', " ") } else { String::new() };
        let texts = [&event.prose].into_iter().chain(&event.incidentals).chain(&story).chain([&event.title, &topic]);
        if let Some(actor) = event.actor().map(|actor| self.name_in(actor, event.round)).transpose()?.flatten() {
            title = format!("{actor} · {title}");
        }
        let tells_result = !event.prose.is_empty() || !event.incidentals.is_empty();
        let secrecy = if tells_result { self.who_knows_result(&event)? } else { self.who_knows(&event)? };
        search.offer(found, event.round, &title, &texts.map(String::as_str).collect::<Vec<_>>(), secrecy);
        let private = self.who_knows(&event)?.narrowed(&Secrecy::among(event.sender));
        search.offer(found, event.round, &title, &[&event.order, &event.reply], private);
        Ok(())
    }

    /// By their present values.
    fn search_fields(&self, search: &mut Search) -> Result<()> {
        let words = |it: &OwnField| format!("{}: {}", it.name, it.value);
        let fits = |it: &OwnField| {
            let folded = text::fold(&words(it));
            !it.value.is_empty() && search.terms.iter().all(|term| folded.contains(term))
        };
        for HeldField { latest: it, .. } in self.fields_of_all(self.today(), fits)? {
            let (found, title) = match it.owner {
                FieldOwner::Subject(subject) => (Found::Subject(subject), self.name_in(subject, self.today())?),
                FieldOwner::Article(id) => {
                    let Some(page) = self.article(id)?.map(|article| article.page()) else { continue };
                    (Found::Article(page, None), self.head(page)?.map(|head| head.title))
                }
            };
            search.offer(found, it.first_round, &title.unwrap_or_default(), &[&words(&it)], self.who_knows_field(&it)?);
        }
        Ok(())
    }

    fn search_places(&self, search: &mut Search) -> Result<()> {
        let mut places = self.places()?;
        places.retain(|place| {
            let name = text::fold(if place.excerpt.is_empty() { &place.title } else { &place.excerpt });
            search.terms.iter().all(|term| name.contains(term))
        });
        places.dedup_by_key(|place| place.found);
        search.hits.extend(places);
        Ok(())
    }

    fn search_short_tables(&self, search: &mut Search) -> Result<()> {
        let mut found = Search { terms: search.terms.clone(), hits: Vec::new() };
        for society in self.societies()? {
            let subject = Found::Subject(society.id.into());
            let round = society.first_round;
            found.offer(subject, round, "", &[&society.name], self.who_knows(&society)?);
            found.offer(subject, round, "", &[&society.name, &society.notes], Secrecy::GM);
        }
        for mut hit in found.hits {
            if let Found::Subject(subject) = hit.found {
                hit.title = self.name_in(subject, self.today())?.unwrap_or_default();
            }
            if hit.excerpt == hit.title {
                hit.excerpt.clear();
            }
            search.hits.retain(|other| other.found != hit.found);
            search.hits.push(hit);
        }
        for it in self.filter(self.store.named_treaties()?)? {
            search.offer(
                Found::Treaty(it.society, it.other),
                it.first_round,
                &it.name,
                &[&it.name],
                self.who_knows(&it)?,
            );
        }
        for it in self.faiths()?.iter() {
            search.offer(Found::Faith(it.kind, it.id), it.first_round, &it.name, &[&it.name], self.who_knows(it)?);
        }
        let reached = |round: Round| self.is_gm() || round <= self.today();
        for it in self.disclose(self.store.all::<Chapter>()?)?.into_iter().filter(|it| reached(it.round)) {
            let title = if it.title.is_empty() { format!("Chapter {}", it.round) } else { it.title.clone() };
            search.offer(Found::Chapter, it.round, &title, &[&it.title, &it.opening], Secrecy::PUBLIC);
        }
        for it in self.disclose(self.store.all::<Age>()?)?.into_iter().filter(|it| reached(it.first_round)) {
            search.offer(Found::Chapter, it.first_round, &it.name, &[&it.name], Secrecy::PUBLIC);
        }
        for it in self.sessions()? {
            search.offer(Found::Session, it.round, &format!("The session of {}", it.date), &[&it.notes], Secrecy::GM);
        }
        Ok(())
    }
}
