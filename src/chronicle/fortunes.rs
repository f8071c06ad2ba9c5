//! Each society's values in every round, worked out in one pass over the ratings and effects.

use std::collections::HashMap;

use super::record::grouped;
use crate::edition::History;
use crate::world::{AttrKey, Effect, Rating, Round, Secrecy, SocietyId};

/// A value for each round from the first. An attribute that was never touched has no entry.
pub struct Fortunes(HashMap<SocietyId, HashMap<AttrKey, Vec<i8>>>);

impl Fortunes {
    pub fn of(history: &History, counts: impl Fn(&Secrecy) -> bool) -> Self {
        let ratings = history.ratings.iter().filter(|rating| counts(&rating.secrecy));
        let ratings = grouped(ratings.filter_map(|it| Some(((it.subject.society()?, &it.attribute), it))));
        let effects = history.effects.iter().filter(|effect| counts(&effect.secrecy));
        let effects = grouped(effects.filter_map(|it| Some(((it.subject.society()?, &it.attribute), it))));
        let mut all: HashMap<SocietyId, HashMap<AttrKey, Vec<i8>>> = HashMap::new();
        for key in ratings.keys().chain(effects.keys().filter(|key| !ratings.contains_key(key))) {
            let (ratings, effects) = (ratings.get(key).map(Vec::as_slice), effects.get(key).map(Vec::as_slice));
            let series = series(ratings.unwrap_or_default(), effects.unwrap_or_default(), *history.rounds.end());
            all.entry(key.0).or_default().insert(key.1.clone(), series);
        }
        Self(all)
    }

    pub fn level(&self, society: SocietyId, key: &AttrKey, round: Round) -> i32 {
        let series = self.0.get(&society).and_then(|values| values.get(key));
        series.and_then(|series| series.get(place(round))).map_or(0, |level| (*level).into())
    }

    /// The mean of some attributes in each round from `first` to `last`.
    pub fn mean(&self, society: SocietyId, keys: &[&AttrKey], first: Round, last: Round) -> Vec<f32> {
        let mut sums = vec![0.0; (place(last) + 1).saturating_sub(place(first))];
        for series in keys.iter().filter_map(|key| self.0.get(&society)?.get(*key)) {
            sums.iter_mut().zip(series.iter().skip(place(first))).for_each(|(sum, level)| *sum += f32::from(*level));
        }
        sums.into_iter().map(|sum| sum / keys.len().max(1) as f32).collect()
    }
}

fn place(round: Round) -> usize {
    (round.0 - 1).max(0) as usize
}

fn series(ratings: &[&Rating], effects: &[&Effect], last: Round) -> Vec<i8> {
    /// What changes as a round starts.
    #[derive(Clone, Default)]
    struct Turn {
        rating: Option<i32>,
        under_rating: i32,
        lasting: i32,
        timed: i32,
    }
    let mut turns = vec![Turn::default(); place(last) + 2];
    let at = |round: Round| place(round.min(last + 1));
    ratings.iter().for_each(|rating| turns[at(rating.first_round)].rating = Some(rating.level.value()));
    for effect in effects {
        let turn = &mut turns[at(effect.first_round)];
        match effect.last_round {
            None if effect.under_rating => turn.under_rating += effect.by,
            None => turn.lasting += effect.by,
            Some(end) => {
                turn.timed += effect.by;
                turns[at(end + 1)].timed -= effect.by;
            }
        }
    }
    let (mut lasting, mut timed) = (0, 0);
    let level = |turn: &Turn| {
        lasting = turn.rating.unwrap_or(lasting + turn.under_rating) + turn.lasting;
        timed += turn.timed;
        (lasting + timed).clamp(-4, 4) as i8
    };
    turns[..=place(last)].iter().map(level).collect()
}
