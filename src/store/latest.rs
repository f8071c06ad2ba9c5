//! The latest relations and ratings, which are most of a large world, the land's past, which every map needs, and the
//! names that a text may link to. A step changes little of them. So they are kept, and only what has been written is read again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::thread::JoinHandle;

use super::file::connect;
use super::{Record, Result, Store};
use crate::world::{Claim, Holding, Id, Pair, Person, PersonId, Rating, Relation, Round, Subject};

/// After more writes than this, it is quicker to read everything again.
const MOST_WRITTEN: usize = 5_000;

#[derive(Default)]
pub struct Cache(RefCell<Kept>);

/// As of the last round that there can be.
#[derive(Default)]
struct Kept {
    /// None until they are first asked for.
    relations: Option<BTreeMap<Pair, Relation>>,
    ratings: BTreeMap<Subject, Vec<Rating>>,
    written_relations: Vec<Id<Relation>>,
    written_ratings: Vec<Id<Rating>>,
    holdings: Whole<Holding>,
    claims: Whole<Claim>,
    person_names: Option<Vec<(PersonId, String)>>,
}

/// All the rows of one table, by id, and those written since. None until they are first asked for.
type Whole<T> = Option<(Rows<T>, Vec<Id<T>>)>;

enum Rows<T> {
    Read(Vec<T>),
    /// Whichever later state of the file the thread finds, it differs only in rows that are listed as written.
    Coming(JoinHandle<Result<Vec<T>>>),
}

fn note_in<T>(whole: &mut Whole<T>, id: i64) {
    whole.take_if(|(_, written)| {
        written.push(Id::new(id));
        written.len() > MOST_WRITTEN
    });
}

impl Cache {
    pub fn clear(&self) {
        self.0.take();
    }

    /// A row has been added, changed or removed.
    pub fn note(&self, table: &str, id: i64) {
        let kept = &mut *self.0.borrow_mut();
        match table {
            Relation::TABLE if kept.relations.is_some() => kept.written_relations.push(Id::new(id)),
            Rating::TABLE if !kept.ratings.is_empty() => kept.written_ratings.push(Id::new(id)),
            Holding::TABLE => note_in(&mut kept.holdings, id),
            Claim::TABLE => note_in(&mut kept.claims, id),
            Person::TABLE => kept.person_names = None,
            _ => {}
        }
        if kept.written_relations.len() + kept.written_ratings.len() > MOST_WRITTEN {
            *kept = Kept::default();
        }
    }
}

impl Store {
    /// Each pair's latest row in a round, whoever knows it.
    pub fn relations(&self, round: Round) -> Result<Vec<Relation>> {
        let kept = &mut *self.latest.0.borrow_mut();
        // Taken out meanwhile, so that a read that fails leaves nothing stale behind.
        let mut latest = match kept.relations.take() {
            Some(latest) => latest,
            None => self.read_relations(Round::LAST)?.into_iter().map(|it| (it.pair, it)).collect(),
        };
        let written = sorted(&mut kept.written_relations);
        let were = latest.values().filter(|it| written.binary_search(&it.id).is_ok());
        let mut pairs: Vec<Pair> = were.map(|it| it.pair).collect();
        for id in written {
            pairs.extend(self.find(id)?.map(|it| it.pair));
        }
        for pair in pairs {
            latest.remove(&pair);
            latest.extend(self.relation(pair, Round::LAST)?.map(|it| (pair, it)));
        }
        let in_round = |it: &Relation| match it.first_round <= round {
            true => Ok(Some(it.clone())),
            false => self.relation(it.pair, round),
        };
        kept.relations.insert(latest).values().map(in_round).filter_map(Result::transpose).collect()
    }

    /// A subject's ratings that may hold in a round, in the order in which they take hold.
    pub fn ratings(&self, subject: Subject, round: Round) -> Result<Vec<Rating>> {
        let kept = &mut *self.latest.0.borrow_mut();
        if !kept.written_ratings.is_empty() {
            let (mut ratings, written) = (std::mem::take(&mut kept.ratings), sorted(&mut kept.written_ratings));
            ratings.retain(|_, own| own.iter().all(|it| written.binary_search(&it.id).is_err()));
            for id in written {
                self.find(id)?.and_then(|it| ratings.remove(&it.subject));
            }
            kept.ratings = ratings;
        }
        let latest = match kept.ratings.get(&subject) {
            Some(latest) => latest.clone(),
            None => kept.ratings.entry(subject).or_insert(self.read_ratings(subject, Round::LAST)?).clone(),
        };
        if latest.iter().all(|it| it.first_round <= round) { Ok(latest) } else { self.read_ratings(subject, round) }
    }

    /// Oldest row first.
    pub fn all_holdings(&self) -> Result<Vec<Holding>> {
        self.caught_up(&mut self.latest.0.borrow_mut().holdings)
    }

    /// Oldest row first.
    pub fn all_claims(&self) -> Result<Vec<Claim>> {
        self.caught_up(&mut self.latest.0.borrow_mut().claims)
    }

    /// Begins to read the land's past on other threads, so that the first map need not wait for it.
    pub fn read_land_ahead(&self) {
        let kept = &mut *self.latest.0.borrow_mut();
        (kept.holdings, kept.claims) = (self.coming(), self.coming());
    }

    fn coming<T: Record + Send + 'static>(&self) -> Whole<T> {
        let path = self.watch.as_ref().filter(|_| self.db.is_autocommit())?.path().to_owned();
        let read = std::thread::Builder::new().spawn(move || Self::new(connect(&path)?, &path)?.all());
        Some((Rows::Coming(read.ok()?), Vec::new()))
    }

    /// By the name that they were first given.
    pub fn persons_whose_name(&self, fits: impl Fn(&str) -> bool) -> Result<Vec<PersonId>> {
        let kept = &mut self.latest.0.borrow_mut().person_names;
        let names = match kept.take() {
            Some(names) => names,
            None => self.rows("SELECT id, name FROM person", [], |cells| Ok((cells.take()?, cells.take()?)))?,
        };
        Ok(kept.insert(names).iter().filter(|(_, name)| fits(name)).map(|(id, _)| *id).collect())
    }

    fn caught_up<T: Record + Clone>(&self, whole: &mut Whole<T>) -> Result<Vec<T>> {
        let kept = whole.take().and_then(|(rows, written)| match rows {
            Rows::Read(rows) => Some((rows, written)),
            // If it failed, reading them here gives the cause.
            Rows::Coming(thread) => Some((thread.join().ok()?.ok()?, written)),
        });
        let (mut rows, mut written) = match kept {
            Some(kept) => kept,
            None => (self.all()?, Vec::new()),
        };
        for id in sorted(&mut written) {
            let start = rows.partition_point(|row| row.id() < id);
            let end = rows.partition_point(|row| row.id() <= id);
            rows.splice(start..end, self.find(id)?);
        }
        *whole = Some((Rows::Read(rows.clone()), written));
        Ok(rows)
    }
}

fn sorted<T>(written: &mut Vec<Id<T>>) -> Vec<Id<T>> {
    written.sort_unstable();
    written.dedup();
    std::mem::take(written)
}
