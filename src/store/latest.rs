//! The latest relations and ratings, which are most of a large world, and the land's past, which every map needs. A step
//! changes little of them. So they are kept, and only the rows that have been written are read again.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Record, Result, Store};
use crate::world::{Claim, Holding, Id, Pair, Rating, Relation, Round, Subject};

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
}

/// All the rows of one table, by id, and those written since. None until they are first asked for.
type Whole<T> = Option<(Vec<T>, Vec<Id<T>>)>;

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

    fn caught_up<T: Record + Clone>(&self, whole: &mut Whole<T>) -> Result<Vec<T>> {
        let (mut rows, mut written) = match whole.take() {
            Some(kept) => kept,
            None => (self.all()?, Vec::new()),
        };
        for id in sorted(&mut written) {
            let start = rows.partition_point(|row| row.id() < id);
            let end = rows.partition_point(|row| row.id() <= id);
            rows.splice(start..end, self.find(id)?);
        }
        Ok(whole.insert((rows, written)).0.clone())
    }
}

fn sorted<T>(written: &mut Vec<Id<T>>) -> Vec<Id<T>> {
    written.sort_unstable();
    written.dedup();
    std::mem::take(written)
}
