//! The search index: which rows may hold some words, names first and then the newest. It knows no audience.
//!
//! A text is indexed by the letters and runs of three letters in its folded words, so any part of a word in any script
//! finds it. That gives candidates, which the caller checks against what its audience may read.

use std::collections::BTreeSet;

use rusqlite::params;

use super::{Result, Store};
use crate::world::{
    DatedDetail, Detail, Event, EventId, EventKind, Id, PersonId, Round, Thread, Topic, Trait, Treaty, text,
};

/// The words of an event that lie in other tables.
const STORY: &str = "SELECT intent || char(10) || telling FROM scene_turn WHERE event = ?1
                     UNION ALL SELECT stakes || char(10) || opening FROM duel WHERE event = ?1
                     UNION ALL SELECT detail FROM duel_move WHERE event = ?1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexed {
    Event(EventId),
    Thread(Id<Thread>),
    Trait(Id<Trait>),
    Person(PersonId),
    DatedDetail(Id<DatedDetail>),
}

/// As `schema/001_search.sql` packs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SearchKey(i64);

impl SearchKey {
    pub fn is_name(self) -> bool {
        self.0 >> 60 == 1
    }

    pub fn round(self) -> Round {
        Round((self.0 >> 36 & 0xff_ffff) as i32)
    }

    pub fn row(self) -> Indexed {
        let id = self.0 >> 3 & 0x1_ffff_ffff;
        match self.0 & 7 {
            0 => Indexed::Event(Id::new(id)),
            1 => Indexed::Thread(Id::new(id)),
            2 => Indexed::Trait(Id::new(id)),
            3 => Indexed::Person(Id::new(id)),
            _ => Indexed::DatedDetail(Id::new(id)),
        }
    }
}

fn words(folded: &str) -> impl Iterator<Item = Vec<char>> {
    text::words(folded).map(|word| word.chars().collect())
}

pub(super) fn grams(text: &str) -> String {
    let folded = text::fold(text);
    let mut grams = BTreeSet::new();
    for word in words(&folded) {
        for (at, &letter) in word.iter().enumerate() {
            grams.insert([Some(letter), None, None]);
            grams.insert([Some(letter), word.get(at + 1).copied(), word.get(at + 2).copied()]);
        }
    }
    grams.into_iter().flat_map(|gram| gram.into_iter().flatten().chain([' '])).collect()
}

pub(super) fn fts_query(folded: &str) -> String {
    let quoted = |gram: &[char]| format!("\"{}\"", String::from_iter(gram));
    let terms = words(folded).flat_map(|word| match word.len() {
        1 => vec![quoted(&word)],
        2 => vec![quoted(&word) + "*"],
        _ => word.windows(3).map(quoted).collect(),
    });
    terms.take(64).collect::<Vec<_>>().join(" AND ")
}

impl Store {
    /// Up to `limit` candidates for a folded query that come after `after`.
    pub fn candidates(&self, folded: &str, after: Option<SearchKey>, limit: u32) -> Result<Vec<SearchKey>> {
        let query = fts_query(folded);
        let below = after.map_or(i64::MAX, |key| key.0);
        let matching = if query.is_empty() { "?3 = ''" } else { "search_index MATCH ?3" };
        let sql =
            format!("SELECT rowid FROM search_index WHERE {matching} AND rowid < ?1 ORDER BY rowid DESC LIMIT ?2");
        let mut keys = self.rows(&sql, params![below, limit, query], |cells| cells.take().map(SearchKey))?;
        // What another SQLite program has written is still in the queue.
        let queued = "SELECT key FROM search_queue WHERE key < ? ORDER BY key DESC LIMIT ?";
        keys.extend(self.rows(queued, params![below, limit], |cells| cells.take().map(SearchKey))?);
        keys.sort_by(|a, b| b.cmp(a));
        keys.dedup();
        keys.truncate(limit as usize);
        Ok(keys)
    }

    /// What was said in an event's duel or scene.
    pub fn story_words(&self, event: &Event) -> Result<Vec<String>> {
        if !matches!(event.kind(), EventKind::Duel | EventKind::Scene) {
            return Ok(Vec::new());
        }
        self.rows(STORY, [event.id.number()], |cells| cells.take())
    }

    pub fn named_treaties(&self) -> Result<Vec<Treaty>> {
        self.select("WHERE name <> ''", [])
    }

    pub(super) fn index_queue(&self) -> Result<()> {
        let keys = self.rows("SELECT key FROM search_queue ORDER BY key", [], |cells| cells.take().map(SearchKey))?;
        if keys.is_empty() {
            return Ok(());
        }
        for key in &keys {
            self.db.prepare_cached("DELETE FROM search_index WHERE rowid = ?")?.execute([key.0])?;
        }
        for key in keys {
            let grams = grams(&self.indexed_text(key)?.unwrap_or_default());
            if !grams.is_empty() {
                let sql = "INSERT INTO search_index (rowid, grams) VALUES (?, ?)";
                self.db.prepare_cached(sql)?.execute(params![key.0, grams])?;
            }
        }
        self.run("DELETE FROM search_queue")
    }

    /// None if the row is gone, or has moved to another round.
    fn indexed_text(&self, key: SearchKey) -> Result<Option<String>> {
        let found = match key.row() {
            Indexed::Event(id) => match self.find(id)? {
                Some(it) => {
                    let topic = matches!(it.topic, Topic::Disaster(_) | Topic::Happening(_)).then(|| it.topic.words());
                    let story = self.story_words(&it)?;
                    let texts = [it.title, it.prose, it.order, it.reply].into_iter().chain(it.incidentals).chain(story);
                    Some((it.round, texts.chain(topic).collect::<Vec<_>>().join("\n")))
                }
                None => None,
            },
            Indexed::Thread(id) => self.find(id)?.map(|it| (it.first_round, it.text)),
            Indexed::Trait(id) => self.find(id)?.map(|it| (it.first_round, it.name)),
            Indexed::Person(id) => self.find(id)?.map(|it| (it.first_round, format!("{}\n{}", it.name, it.notes))),
            Indexed::DatedDetail(id) => self.find(id)?.and_then(|it| match it.detail {
                Detail::Name(text) | Detail::Style(text) | Detail::Agency(text) => Some((it.first_round, text)),
                _ => None,
            }),
        };
        Ok(found.filter(|(round, _)| *round == key.round()).map(|(_, text)| text))
    }
}
