//! The ages of a history, and what marked each. They are the GM's, or until there are any of those, ours.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::reckoning::GREAT;
use super::record::At;
use super::remarks::RemarkKind;
use super::setting::Setting;
use super::wars::{War, fallen_in};
use crate::world::{Milestone, PersonId, Round, SocietyId};

/// The rounds that the first age lasts at least. Each later one needs two more, so that a long history has few.
const SHORTEST: i32 = 10;
/// An age that has only begun has nothing to be named after.
const YOUNGEST: i32 = 4;
/// A gain or loss of this many provinces marks an age.
const MARKED: usize = 3;

pub struct Era<'r> {
    pub first: Round,
    pub last: Round,
    pub naming: Naming<'r>,
    /// How many began in it.
    pub wars: usize,
    pub greatest_war: Option<&'r War<'r>>,
    /// Who gained most land and who lost most, with their provinces before and after.
    pub risen: Option<(SocietyId, [usize; 2])>,
    pub sunk: Option<(SocietyId, [usize; 2])>,
    /// Each with the round of its fall, its founding or its revival.
    pub fallen: Vec<(SocietyId, Round)>,
    pub founded: Vec<(SocietyId, Round)>,
    pub revived: Vec<(SocietyId, Round)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming<'r> {
    Given(&'r str),
    Rise(SocietyId),
    Victories(SocietyId),
    Falls,
    Foundings,
    War,
    Peace,
    Reign(PersonId, Round),
    /// Its place among the ages, from 1.
    Number(usize),
}

impl<'r> At<'r> {
    /// Up to this round. A short history has none of ours.
    pub fn ages(&self) -> Vec<Era<'r>> {
        let given = &self.record.history.ages;
        let starts: Vec<Round> =
            if given.is_empty() { self.turns() } else { given.iter().map(|it| it.first_round).collect() };
        let wars: Vec<&War> = self.known_wars().collect();
        let mut ages: Vec<Era> = Vec::new();
        for (place, &first) in starts.iter().enumerate() {
            let last = starts.get(place + 1).map_or(self.round, |next| *next - 1);
            let earlier = wars.partition_point(|war| war.first_round() < first);
            let own = &wars[earlier..wars.partition_point(|war| war.first_round() <= last).max(earlier)];
            let mut age = self.era(first, last, own);
            let is_free = |naming: &Naming| ages.iter().all(|it| it.naming != *naming);
            age.naming = match given.get(place) {
                Some(given) => Naming::Given(&given.name),
                None => self.namings(&age, own, earlier).into_iter().find(is_free).unwrap_or(Naming::Number(place + 1)),
            };
            ages.push(age);
        }
        ages
    }

    /// An age ends with a great war, a fall or a new first power, once it has lasted long enough.
    fn turns(&self) -> Vec<Round> {
        let stories = &self.record.stories;
        let sums = self.known_wars().map(|war| war.reckon(self));
        let mut turns: BTreeSet<Round> = sums.filter(|it| it.weight >= GREAT).filter_map(|it| it.last_round).collect();
        for event in stories.events.iter().filter(|event| event.secrecy.is_public(event.round)) {
            let is_turn = stories.remarks(event).iter().any(|it| it.kind == RemarkKind::Greatest);
            turns.extend((is_turn || fallen_in(event).is_some()).then_some(event.round));
        }
        let mut starts = vec![Round::FIRST];
        loop {
            let least = SHORTEST + 2 * (starts.len() as i32 - 1);
            let first = starts[starts.len() - 1];
            let ends = first + (least - 1)..first + 2 * least;
            let next = turns.range(ends.clone()).next().map_or(ends.end, |turn| *turn + 1);
            if next + YOUNGEST > self.round {
                return if starts.len() > 1 { starts } else { Vec::new() };
            }
            starts.push(next);
        }
    }

    fn era(&self, first: Round, last: Round, wars: &[&'r War<'r>]) -> Era<'r> {
        let stories = &self.record.stories;
        let end = self.in_round(last);
        let societies = self.record.history.societies.iter().filter(|it| self.admits(&it.secrecy));
        let sizes = |id| [(first - 1).max(Round::FIRST), last].map(|round| stories.realms.size(id, round));
        let courses: Vec<(SocietyId, [usize; 2])> = societies.clone().map(|it| (it.id, sizes(it.id))).collect();
        let most = |gain: fn([usize; 2]) -> usize| {
            let marked = courses.iter().filter(|(_, sizes)| gain(*sizes) >= MARKED && sizes[0] > 0 && sizes[1] > 0);
            marked.min_by_key(|(_, sizes)| Reverse(gain(*sizes))).copied()
        };
        let since = &stories.events[stories.events.partition_point(|event| event.round < first)..];
        let events = since.iter().take_while(|event| event.round <= last).filter(|it| self.admits(&it.secrecy));
        let founded = societies.filter(|it| it.first_round > Round::FIRST && (first..=last).contains(&it.first_round));
        let weights = wars.iter().map(|war| (war.reckon(&end).weight, *war)).filter(|(weight, _)| *weight > 0);
        Era {
            first,
            last,
            naming: Naming::Number(0),
            wars: wars.len(),
            greatest_war: weights.min_by_key(|(weight, _)| Reverse(*weight)).map(|(_, war)| war),
            risen: most(|[before, after]| after.saturating_sub(before)),
            sunk: most(|[before, after]| before.saturating_sub(after)),
            revived: (events.clone().filter(|event| event.milestone() == Some(Milestone::Revival)))
                .filter_map(|event| Some((event.society?, event.round)))
                .collect(),
            fallen: events.filter_map(|event| Some((fallen_in(event)?, event.round))).collect(),
            founded: founded.map(|it| (it.id, it.first_round)).collect(),
        }
    }

    /// What an age might be called after, the aptest first. `earlier` counts the wars before it.
    fn namings(&self, age: &Era, wars: &[&War], earlier: usize) -> Vec<Naming<'r>> {
        let end = self.in_round(age.last);
        let rounds = (age.last.0 - age.first.0 + 1) as usize;
        let victors: Vec<SocietyId> = wars.iter().filter_map(|war| war.reckon(&end).leading_victor()).collect();
        let wins = |society: &SocietyId| victors.iter().filter(|it| *it == society).count();
        let champion = victors.iter().copied().min_by_key(|it| Reverse(wins(it)));
        // Both are in wars for as many rounds as this age and all before it have between them.
        let own = wars.len() * (age.first.0 - 1) as usize;
        let usual = earlier * rounds;
        let hero = age.risen.map(|(society, _)| society).or(champion);
        let societies = self.record.history.societies.iter().filter(|it| self.admits(&it.secrecy)).map(|it| it.id);
        let reigns = societies.filter(|it| hero.is_none_or(|hero| hero == *it)).flat_map(|it| self.record.reigns(it));
        let within = reigns.filter(|it| self.admits(&it.secrecy)).map(|it| {
            let first = it.first_round.max(age.first);
            let last = it.last_round.unwrap_or(age.last).min(age.last);
            (last.0 - first.0, Naming::Reign(it.person, first))
        });
        [
            age.risen.filter(|(_, [before, after])| 2 * after >= 3 * before).map(|(society, _)| Naming::Rise(society)),
            (age.fallen.len() >= MARKED).then_some(Naming::Falls),
            champion.filter(|it| wins(it) >= MARKED && 3 * wins(it) >= wars.len()).map(Naming::Victories),
            (wars.len() >= 2 * MARKED && 2 * own > 3 * usual).then_some(Naming::War),
            (wars.is_empty() || 2 * own < usual).then_some(Naming::Peace),
            (age.founded.len() >= MARKED).then_some(Naming::Foundings),
            within.filter(|(rounds, _)| *rounds > 0).min_by_key(|(rounds, _)| Reverse(*rounds)).map(|(_, it)| it),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
