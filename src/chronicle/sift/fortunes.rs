//! Each society's values in every round that a history tells of.

use std::collections::HashMap;

use super::record::grouped;
use crate::edition::History;
use crate::fudge::Level;
use crate::world::{AttrKey, Round, Secrecy, SocietyId, levels};

pub struct Fortunes {
    first: Round,
    /// A value for each round from the first. An attribute that was never touched has no entry.
    series: HashMap<SocietyId, HashMap<AttrKey, Vec<Level>>>,
}

impl Fortunes {
    pub fn of(history: &History, counts: impl Fn(&Secrecy) -> bool) -> Self {
        let ratings = history.ratings.iter().filter(|rating| counts(&rating.secrecy));
        let ratings = grouped(ratings.filter_map(|it| Some(((it.subject.society()?, &it.attribute), it))));
        let effects = history.effects.iter().filter(|effect| counts(&effect.secrecy));
        let effects = grouped(effects.filter_map(|it| Some(((it.subject.society()?, &it.attribute), it))));
        let first = (history.earliest() - 1).max(Round::FIRST);
        let last = *history.rounds.end();
        let mut series: HashMap<SocietyId, HashMap<AttrKey, Vec<Level>>> = HashMap::new();
        for key in ratings.keys().chain(effects.keys().filter(|key| !ratings.contains_key(key))) {
            let ratings = ratings.get(key).map(Vec::as_slice);
            let effects = effects.get(key).map(Vec::as_slice);
            let levels = levels(ratings.unwrap_or_default(), effects.unwrap_or_default(), first..=last);
            series.entry(key.0).or_default().insert(key.1.clone(), levels);
        }
        Self { first, series }
    }

    pub fn level(&self, society: SocietyId, key: &AttrKey, round: Round) -> i32 {
        let series = self.series.get(&society).and_then(|values| values.get(key));
        series.and_then(|series| series.get(self.place(round))).map_or(0, |level| level.value())
    }

    /// The mean of some attributes in each round from `first` to `last`.
    pub fn mean(&self, society: SocietyId, keys: &[&AttrKey], first: Round, last: Round) -> Vec<f32> {
        let mut sums = vec![0; (self.place(last) + 1).saturating_sub(self.place(first))];
        for series in keys.iter().filter_map(|key| self.series.get(&society)?.get(*key)) {
            sums.iter_mut().zip(series.iter().skip(self.place(first))).for_each(|(sum, level)| *sum += level.value());
        }
        sums.into_iter().map(|sum| sum as f32 / keys.len().max(1) as f32).collect()
    }

    fn place(&self, round: Round) -> usize {
        (round.0 - self.first.0).max(0) as usize
    }
}
