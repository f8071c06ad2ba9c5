//! Four Fudge dice: rolled, typed in from the table, or counted.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Outcome, signed};
use crate::chance::Chance;

/// A roll of 4dF. Real dice may be given as just their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    faces: Option<[i8; 4]>,
    sum: i8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not a roll of four Fudge dice. Give four faces, such as “+ + - 0”, or their sum, from -4 to +4.")]
pub struct BadDice(String);

/// One Fudge die: −1, 0 or +1.
pub fn face(chance: &mut (impl Chance + ?Sized)) -> i8 {
    chance.below(3) as i8 - 1
}

impl Dice {
    pub fn roll(chance: &mut (impl Chance + ?Sized)) -> Self {
        Self::of_faces([(); 4].map(|()| face(chance)))
    }

    fn of_faces(faces: [i8; 4]) -> Self {
        Self { faces: Some(faces), sum: faces.iter().sum() }
    }

    pub fn of_sum(sum: i32) -> Option<Self> {
        (-4..=4).contains(&sum).then_some(Self { faces: None, sum: sum as i8 })
    }

    pub fn faces(self) -> Option<[i8; 4]> {
        self.faces
    }

    pub fn sum(self) -> i32 {
        self.sum.into()
    }
}

impl FromStr for Dice {
    type Err = BadDice;

    fn from_str(typed: &str) -> Result<Self, BadDice> {
        let text = typed.replace(['−', '–', '—'], "-");
        let read = |word: &str| match word {
            "+" | "+1" | "1" => Some(1),
            "-" | "-1" => Some(-1),
            "0" | "o" | "O" | "_" | "." => Some(0),
            _ => None,
        };
        let four = |words: Vec<&str>| words.into_iter().map(read).collect::<Option<Vec<i8>>>()?.try_into().ok();
        let words: Vec<_> = text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()).collect();
        let joined = words.concat();
        four(words)
            // Run together, "-1" could be one face or two, so only signs and blanks are read that way.
            .or_else(|| four(joined.split_inclusive(|_| true).collect()).filter(|_| !joined.contains('1')))
            .map(Self::of_faces)
            .or_else(|| Self::of_sum(text.trim().parse().ok()?))
            .ok_or_else(|| BadDice(typed.into()))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.faces {
            Some(faces) => f.pad(&faces.map(|face| ["−", "0", "+"][(face + 1) as usize]).join(" ")),
            None => f.pad(&signed(self.sum())),
        }
    }
}

impl TryFrom<String> for Dice {
    type Error = BadDice;

    fn try_from(text: String) -> Result<Self, BadDice> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string().replace('−', "-")
    }
}

/// For each row of the result table, from Catastrophe up, how many of the 81 rolls reach it at this edge.
pub fn spread(edge: i32) -> [u32; 9] {
    let mut ways = [0; 9];
    for roll in 0..81 {
        let sum: i32 = [1, 3, 9, 27].iter().map(|place| roll / place % 3 - 1).sum();
        ways[Outcome::of(edge.saturating_add(sum)) as usize] += 1;
    }
    ways
}

/// The chance of a total of zero or more, where `edge` is skill − task + modifiers.
pub fn success(edge: i32) -> f64 {
    f64::from(spread(edge)[Outcome::PartialSuccess as usize..].iter().sum::<u32>()) / 81.0
}
