//! What a character brings to a scene: ranks, special abilities and points.

use serde::{Deserialize, Serialize};

use super::Tables;
use crate::words::words;

words! {
    /// An ability's rank or a check's difficulty. A is the ablest, and the hardest.
    #[derive(Default)]
    pub enum Rank {
        A = "A", "A";
        B = "B", "B";
        C = "C", "C";
        #[default]
        D = "D", "D";
        E = "E", "E";
        F = "F", "F";
        G = "G", "G";
    }
}

impl Rank {
    /// From 10 for A down to 4 for G.
    pub fn value(self) -> u8 {
        10 - self as u8
    }
}

words! {
    pub enum Ability {
        Intelligence = "intelligence", "Intelligence";
        Strength = "strength", "Strength";
        Luck = "luck", "Luck";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub intelligence: Rank,
    pub strength: Rank,
    pub luck: Rank,
    /// The character rank, such as "Professional". Like special abilities, it guides the table's choice of checks.
    pub standing: String,
    pub specials: Vec<String>,
}

impl Sheet {
    pub fn rank(&self, ability: Ability) -> Rank {
        match ability {
            Ability::Intelligence => self.intelligence,
            Ability::Strength => self.strength,
            Ability::Luck => self.luck,
        }
    }

    pub fn set_rank(&mut self, ability: Ability, rank: Rank) {
        match ability {
            Ability::Intelligence => self.intelligence = rank,
            Ability::Strength => self.strength = rank,
            Ability::Luck => self.luck = rank,
        }
    }

    /// "Int B · Str E · Luck G".
    pub fn ranks(&self) -> String {
        format!("Int {} · Str {} · Luck {}", self.intelligence, self.strength, self.luck)
    }
}

/// These last from scene to scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    pub redraws: u8,
    pub misfortune: u8,
    pub fortune: u8,
}

impl Points {
    /// Turns Misfortune that is over the limit into Fortune, and says so of the character called `name`.
    pub fn overflow(&mut self, name: &str, tables: &Tables) -> Option<String> {
        if self.misfortune <= tables.misfortune_limit {
            return None;
        }
        let had = self.misfortune;
        let gained = self.misfortune / tables.fortune_price;
        self.misfortune %= tables.fortune_price;
        self.fortune = self.fortune.saturating_add(gained);
        (gained > 0).then(|| format!("{name}’s {had} Misfortune points turn into {gained} Fortune."))
    }
}
