//! The keyword chart, the reference table and the limits on points: all that a GM may change about the game.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Card, Rank};
use crate::words::Words;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tables {
    /// No bounce-back with more Misfortune than this.
    pub bounce_limit: u8,
    /// More Misfortune than this turns to Fortune at once.
    pub misfortune_limit: u8,
    /// The Misfortune that makes one Fortune.
    pub fortune_price: NonZeroU8,
    /// Redraw points for a game session, by Luck.
    pub redraws: ByRank<u8>,
    /// The highest card that passes a check, as `reference[ability][difficulty]`.
    pub reference: ByRank<ByRank<u8>>,
    pub keywords: Chart,
}

impl Tables {
    pub const STANDARD_TEXT: &str = include_str!("../../data/scenes.toml");
}

impl Default for Tables {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Tables> =
            LazyLock::new(|| toml::from_str(Tables::STANDARD_TEXT).expect("the built-in scene tables are sound"));
        BUILT_IN.clone()
    }
}

/// One value for each rank from A to G.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Rank, T>")]
pub struct ByRank<T>(BTreeMap<Rank, T>);

impl<T> TryFrom<BTreeMap<Rank, T>> for ByRank<T> {
    type Error = String;

    fn try_from(values: BTreeMap<Rank, T>) -> Result<Self, String> {
        match Rank::ALL.iter().find(|&rank| !values.contains_key(rank)) {
            Some(rank) => Err(format!("rank {rank} is missing: give a value for each of A to G")),
            None => Ok(Self(values)),
        }
    }
}

impl<T> Index<Rank> for ByRank<T> {
    type Output = T;

    fn index(&self, rank: Rank) -> &T {
        &self.0[&rank]
    }
}

impl<T> IndexMut<Rank> for ByRank<T> {
    fn index_mut(&mut self, rank: Rank) -> &mut T {
        self.0.get_mut(&rank).expect("every rank has a value")
    }
}

/// A keyword for each of the 52 cards that are not jokers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Card, String>")]
pub struct Chart(BTreeMap<Card, String>);

impl Chart {
    /// Empty for a joker.
    pub fn of(&self, card: Card) -> &str {
        self.0.get(&card).map_or("", String::as_str)
    }

    /// An empty keyword changes nothing.
    pub fn set(&mut self, card: Card, keyword: &str) {
        if let Some(old) = self.0.get_mut(&card).filter(|_| !keyword.trim().is_empty()) {
            *old = keyword.trim().into();
        }
    }
}

impl TryFrom<BTreeMap<Card, String>> for Chart {
    type Error = String;

    fn try_from(keywords: BTreeMap<Card, String>) -> Result<Self, String> {
        let chart = Self(keywords.into_iter().map(|(card, keyword)| (card, keyword.trim().to_owned())).collect());
        match Card::all().find(|&card| chart.of(card).is_empty() != card.is_joker()) {
            Some(card) if card.is_joker() => Err("a joker has no keyword: remove that entry".into()),
            Some(card) => Err(format!("{} has no keyword: each of the 52 cards needs one", card.code())),
            None => Ok(chart),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_reference_table_is_seven_plus_ability_less_difficulty() {
        let tables = Tables::default();
        for &ability in Rank::ALL {
            for &difficulty in Rank::ALL {
                assert_eq!(tables.reference[ability][difficulty], 7 + ability.value() - difficulty.value());
            }
        }
        assert_eq!(Rank::ALL.iter().map(|&luck| tables.redraws[luck]).collect::<Vec<_>>(), [3, 3, 2, 2, 1, 1, 1]);
    }

    #[test]
    fn the_chart_has_52_different_keywords() {
        assert_eq!(Tables::default().keywords.0.values().collect::<BTreeSet<_>>().len(), 52);
    }

    #[test]
    fn tables_come_back_from_toml_and_json() {
        let tables = Tables::default();
        assert_eq!(toml::from_str::<Tables>(&toml::to_string(&tables).unwrap()).unwrap(), tables);
        assert_eq!(serde_json::from_str::<Tables>(&serde_json::to_string(&tables).unwrap()).unwrap(), tables);
    }

    #[test]
    fn faulty_tables_are_refused_with_the_cause() {
        for (sound, faulty, cause) in [
            ("7C = \"A disguise\"", "7C = \" \"", "7C has no keyword"),
            ("7C = ", "17C = ", "“17C” is not a card"),
            ("G = 1\n", "", "rank G is missing"),
            ("fortune-price = 5", "fortune-price = 0", "nonzero"),
        ] {
            let text = include_str!("../../data/scenes.toml").replace(sound, faulty);
            let fault = toml::from_str::<Tables>(&text).unwrap_err().to_string();
            assert!(fault.contains(cause), "{fault}");
        }
    }
}
