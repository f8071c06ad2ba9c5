//! Game time: rounds, their phases, and the years that they span.

use std::{fmt, ops};

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::words::{Words, words};

/// Rounds count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Round(pub i32);

impl Round {
    pub const FIRST: Self = Self(1);
    /// Later than any round played, for ranges with no end.
    pub const LAST: Self = Self(1_000_000);
}

impl ops::Add<i32> for Round {
    type Output = Self;

    fn add(self, rounds: i32) -> Self {
        Self(self.0.saturating_add(rounds))
    }
}

impl ops::Sub<i32> for Round {
    type Output = Self;

    fn sub(self, rounds: i32) -> Self {
        Self(self.0.saturating_sub(rounds))
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

words! {
    pub enum Phase {
        Events = "events", "Events";
        Internal = "internal", "Internal";
        External = "external", "External";
        Resolution = "resolution", "Resolution";
    }
}

impl Phase {
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn previous(self) -> Option<Self> {
        Self::ALL.get((self as usize).checked_sub(1)?).copied()
    }
}

/// A year as its calendar numbers it: 63 BC is −63 with no year zero, and −62 with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Year(pub i32);

impl Year {
    pub const LIMIT: i32 = 100_000_000;
}

/// How many years each round spans, from one round until the next entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    pub first_round: Round,
    pub years: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    pub start: Year,
    pub year_zero: bool,
    /// The era label of years before 1, such as "BC". When empty they print with a minus sign.
    pub before: String,
    /// The era label of later years. May be empty.
    pub after: String,
    /// In order, the first from round 1.
    pub paces: Vec<Pace>,
}

impl Default for Calendar {
    fn default() -> Self {
        Self::new(Year(1), 10, true)
    }
}

impl Calendar {
    pub const LONGEST_ROUND: u32 = 100_000;

    /// Without a year zero the calendar is taken to be ours, and early years are labelled BC.
    pub fn new(start: Year, years: u32, year_zero: bool) -> Self {
        let before = if year_zero { "" } else { "BC" }.into();
        Self { start, year_zero, before, after: String::new(), paces: vec![Pace { first_round: Round::FIRST, years }] }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        self.check_year(self.start)?;
        let ordered = self.paces.first().is_some_and(|pace| pace.first_round == Round::FIRST)
            && self.paces.is_sorted_by(|a, b| a.first_round < b.first_round);
        if !ordered {
            return Err(Refusal::because("The calendar's round lengths must start at round 1 and be in order."));
        }
        match self.paces.iter().find(|pace| !(1..=Self::LONGEST_ROUND).contains(&pace.years)) {
            Some(pace) => Err(Refusal::new(
                format!("A round cannot last {} years.", pace.years),
                format!("Give a length from 1 to {}.", Self::LONGEST_ROUND),
            )),
            None => Ok(()),
        }
    }

    pub fn check_year(&self, year: Year) -> Result<Year, Refusal> {
        if year.0 == 0 && !self.year_zero {
            Err(Refusal::new("This calendar has no year zero.", "Give -1 or 1."))
        } else if year.0.unsigned_abs() > Year::LIMIT.unsigned_abs() {
            Err(Refusal::new(format!("The year {} is too far off.", year.0), format!("Stay within ±{}.", Year::LIMIT)))
        } else {
            Ok(year)
        }
    }

    /// Changes the length of this round and later ones. Earlier rounds keep their years.
    pub fn set_pace(&mut self, first_round: Round, years: u32) {
        self.paces.retain(|pace| pace.first_round < first_round);
        if self.paces.last().is_none_or(|pace| pace.years != years) {
            self.paces.push(Pace { first_round, years });
        }
    }

    pub fn years_in(&self, round: Round) -> u32 {
        self.paces.iter().rfind(|pace| pace.first_round <= round).or(self.paces.first()).map_or(1, |pace| pace.years)
    }

    pub fn first_year(&self, round: Round) -> Year {
        let ends = self.paces.iter().skip(1).map(|pace| pace.first_round.min(round)).chain([round]);
        let spans = self.paces.iter().zip(ends);
        let elapsed = spans.map(|(pace, end)| i64::from((end.0 - pace.first_round.0).max(0)) * i64::from(pace.years));
        self.year_at(self.count(self.start) + elapsed.sum::<i64>())
    }

    pub fn last_year(&self, round: Round) -> Year {
        self.add(self.first_year(round + 1), -1)
    }

    /// The round that holds a year. None before the campaign starts.
    pub fn round_of(&self, year: Year) -> Option<Round> {
        let pace = self.paces.iter().rfind(|pace| self.first_year(pace.first_round) <= year)?;
        Some(pace.first_round + self.between(self.first_year(pace.first_round), year) / pace.years.max(1) as i32)
    }

    pub fn add(&self, year: Year, years: i32) -> Year {
        self.year_at(self.count(year) + i64::from(years))
    }

    /// The years from one to the other, such as an age.
    pub fn between(&self, from: Year, to: Year) -> i32 {
        (self.count(to) - self.count(from)).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// "421", "63 BC", "AD 14" or "−63".
    pub fn year(&self, year: Year) -> String {
        match (self.number(year), self.era(year)) {
            (number, "") => number,
            (number, "AD") => format!("AD {number}"),
            (number, era) => format!("{number} {era}"),
        }
    }

    /// "421–430", "70–61 BC" or "3 BC – AD 7".
    pub fn span(&self, first: Year, last: Year) -> String {
        let era = self.era(first);
        if first == last {
            self.year(first)
        } else if first.0 < 0 && era.is_empty() {
            format!("{} to {}", self.year(first), self.year(last))
        } else if (first.0 < 1) != (last.0 < 1) && !(era.is_empty() && self.after.is_empty()) {
            // A bare number after BC could be taken for another year BC.
            let era = if era == "BC" && self.after.is_empty() { "AD " } else { "" };
            format!("{} – {era}{}", self.year(first), self.year(last))
        } else if era == "AD" {
            format!("{}–{}", self.year(first), self.number(last))
        } else {
            format!("{}–{}", self.number(first), self.year(last))
        }
    }

    /// The years of a round, as [`Self::span`] prints them.
    pub fn years(&self, round: Round) -> String {
        self.span(self.first_year(round), self.last_year(round))
    }

    fn era(&self, year: Year) -> &str {
        if year.0 < 1 { &self.before } else { &self.after }
    }

    fn number(&self, year: Year) -> String {
        match year.0 {
            1.. => year.0.to_string(),
            _ if !self.before.is_empty() => (1 - self.count(year)).to_string(),
            number => crate::fudge::signed(number),
        }
    }

    /// The year on an unbroken count, on which 0 comes just before 1.
    fn count(&self, year: Year) -> i64 {
        i64::from(year.0) + i64::from(!self.year_zero && year.0 < 0)
    }

    fn year_at(&self, count: i64) -> Year {
        Year((count - i64::from(!self.year_zero && count < 1)).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(calendar: &Calendar, round: i32) -> (i32, i32) {
        (calendar.first_year(Round(round)).0, calendar.last_year(Round(round)).0)
    }

    #[test]
    fn rounds_cross_into_our_era_without_a_year_zero() {
        let mut calendar = Calendar::new(Year(-15), 10, false);
        assert_eq!(calendar.years(Round(2)), "5 BC – AD 5");
        calendar.after = "AD".into();
        assert_eq!([1, 2, 3].map(|round| bounds(&calendar, round)), [(-15, -6), (-5, 5), (6, 15)]);
        assert_eq!([1, 2, 3].map(|round| calendar.years(Round(round))), ["15–6 BC", "5 BC – AD 5", "AD 6–15"]);
        assert_eq!(calendar.between(Year(-63), Year(14)), 76);
        assert!(calendar.check_year(Year(0)).is_err());
    }

    #[test]
    fn rounds_cross_into_our_era_through_a_year_zero() {
        let mut calendar = Calendar::new(Year(-15), 10, true);
        assert_eq!([1, 2, 3].map(|round| bounds(&calendar, round)), [(-15, -6), (-5, 4), (5, 14)]);
        assert_eq!(calendar.years(Round(2)), "−5 to 4");
        calendar.before = "BC".into();
        assert_eq!([-62, 0].map(|year| calendar.year(Year(year))), ["63 BC", "1 BC"]);
    }

    #[test]
    fn a_new_round_length_leaves_the_past_as_it_was() {
        let mut calendar = Calendar::new(Year(401), 10, true);
        calendar.set_pace(Round(3), 1);
        assert_eq!(
            [1, 2, 3, 4].map(|round| bounds(&calendar, round)),
            [(401, 410), (411, 420), (421, 421), (422, 422)]
        );
        let rounds = [400, 410, 411, 422].map(|year| calendar.round_of(Year(year)).map(|round| round.0));
        assert_eq!(rounds, [None, Some(1), Some(2), Some(4)]);
    }
}
