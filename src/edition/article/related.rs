//! What the rest of the campaign has to say of a page: the articles that mention it, and the events that touched it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{ArticlePage, Directory, PageHead};
use crate::edition::Edition;
use crate::store::{EventFilter, Indexed, Result, SearchKey};
use crate::world::article::links;
use crate::world::{Bearer, Event, Holding, Mentions, PageId, Round, Status, World, text};

/// How many keys of the search index are read at a time.
const BATCH: u32 = 128;

impl Edition<'_> {
    /// The first articles, by title, that link to a page or are about it in the directory's round.
    pub fn mentions(&self, directory: &Directory, id: PageId, most: usize) -> Result<Vec<PageHead>> {
        let mut candidates = BTreeSet::new();
        for name in directory.names_of(id) {
            candidates.extend(self.store.articles_linking(&name.name)?);
        }
        let mut heads: Vec<_> = candidates.into_iter().filter_map(|it| directory.of_article(it)).collect();
        heads.sort_by_cached_key(|head| head.order());
        let mut found = Vec::new();
        for head in heads.into_iter().filter(|head| head.id != id) {
            let Some(article) = head.article.as_ref().filter(|_| found.len() < most) else { break };
            let texts = self.texts(article.id, |name, round| directory.resolve(name, round).is_some())?;
            let Some(text) = directory.holding(texts) else { continue };
            let mut links = text.sections.iter().flat_map(|section| links::scan(&section.text));
            if links.any(|link| directory.resolve(link.name, text.round) == Some(id))
                || self.about(directory, article)?.contains(&id)
            {
                found.push(head.clone());
            }
        }
        Ok(found)
    }

    /// The latest events, newest first, that touched a page's subject or what it is about, or that name its article.
    /// `world` is this audience's, of the page's round.
    pub fn page_events(&self, page: &ArticlePage, world: &World, most: usize) -> Result<Vec<Event>> {
        let mut events = self.events_naming(&page.head, world.round, most)?;
        for head in [&page.head].into_iter().chain(&page.about) {
            events.extend(self.events_touching(head.id, world, most)?);
        }
        events.retain(|event| event.status == Status::Accepted && event.round <= world.round);
        events.sort_by_key(|event| Reverse((event.round, event.year, event.position, event.id)));
        events.dedup_by_key(|event| event.id);
        events.truncate(most);
        Ok(events)
    }

    fn events_touching(&self, id: PageId, world: &World, most: usize) -> Result<Vec<Event>> {
        let until_now = EventFilter { rounds: Round::FIRST..=world.round, ..EventFilter::default() };
        match id {
            PageId::Article(_) => Ok(Vec::new()),
            PageId::Society(id) => self.filtered_events(&EventFilter { society: Some(id), ..until_now }, 0, most),
            PageId::Person(id) => self.filtered_events(&EventFilter { person: Some(id), ..until_now }, 0, most),
            PageId::Faith(id) => {
                let mut events = self.filter_events(self.store.events_of_faith(id)?)?;
                let listed: BTreeSet<_> = events.iter().map(|event| event.id).collect();
                let causes: BTreeSet<_> = self.followings_of(id)?.iter().filter_map(|it| it.cause.event).collect();
                for cause in causes.difference(&listed) {
                    events.extend(self.event(*cause)?);
                }
                Ok(events)
            }
            PageId::Province(id) => {
                let mut events = self.filter_events(self.store.events_placed(id)?)?;
                for holding in self.filter(self.store.of_province::<Holding>(id)?)? {
                    events.extend(holding.cause.event.map_or(Ok(None), |cause| self.event(cause))?);
                }
                Ok(events)
            }
            PageId::War(key) => {
                let course = self.war(key)?.map(|war| self.war_course(war, world)).transpose()?;
                Ok(course.into_iter().flat_map(|course| course.steps).map(|step| step.event).collect())
            }
        }
    }

    /// At least the `most` latest up to a round that call an article by one of its names.
    fn events_naming(&self, head: &PageHead, last: Round, most: usize) -> Result<Vec<Event>> {
        let title = matches!(head.id, PageId::Article(_) | PageId::Faith(_)).then_some(&head.title);
        let mut events = Vec::new();
        for name in title.into_iter().chain(head.other_names()) {
            let name = name.strip_prefix("The ").or(name.strip_prefix("the ")).unwrap_or(name);
            events.extend(self.events_saying(Bearer { subject: head.id, name: name.into(), since: last }, most)?);
        }
        Ok(events)
    }

    fn events_saying(&self, bearer: Bearer<PageId>, most: usize) -> Result<Vec<Event>> {
        let folded = text::fold(&bearer.name);
        let last = bearer.since;
        let finder = Mentions::new([bearer]);
        let says_it = |event: &Event| {
            let mut texts = [&event.title, &event.prose].into_iter().chain(&event.incidentals);
            event.status == Status::Accepted && texts.any(|text| !finder.find(text, last).is_empty())
        };
        let mut found: Vec<Event> = Vec::new();
        let mut after: Option<SearchKey> = None;
        loop {
            let keys = self.store.candidates(&folded, after, BATCH)?;
            for key in keys.iter().filter(|key| key.round() <= last) {
                let Indexed::Event(id) = key.row() else { continue };
                // A round is read to its end, so that no id decides which of its events are shown.
                if found.len() >= most && found.last().is_none_or(|event| event.round != key.round()) {
                    return Ok(found);
                }
                found.extend(self.event(id)?.filter(says_it));
            }
            after = keys.last().copied();
            if keys.len() < BATCH as usize {
                return Ok(found);
            }
        }
    }
}
