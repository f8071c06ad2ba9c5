//! Playing cards, and the ways in which people type them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Hearts,
    Diamonds,
    Clubs,
    Spades,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Hearts, Self::Diamonds, Self::Clubs, Self::Spades];

    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }

    pub fn symbol(self) -> char {
        ['♥', '♦', '♣', '♠'][self as usize]
    }

    fn letter(self) -> char {
        ['H', 'D', 'C', 'S'][self as usize]
    }

    /// The thirteen cards, ace first.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        (0..13).map(move |number| Card(self as u8 * 13 + number))
    }
}

/// One of the 54 cards: suit by suit from the ace, then the two jokers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(u8);

impl Card {
    const JOKERS: [Self; 2] = [Self(52), Self(53)];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..54).map(Self)
    }

    /// None for a joker.
    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(usize::from(self.0 / 13)).copied()
    }

    /// From 1 for an ace to 13 for a king; None for a joker.
    pub fn number(self) -> Option<u8> {
        self.suit().map(|_| self.0 % 13 + 1)
    }

    pub fn is_joker(self) -> bool {
        self.suit().is_none()
    }

    pub fn is_red(self) -> bool {
        self.suit().is_some_and(Suit::is_red)
    }

    /// Nobody at a table tells one joker from the other.
    pub fn looks_like(self, other: Self) -> bool {
        self == other || self.is_joker() && other.is_joker()
    }

    /// What the corner of the card shows.
    pub fn index(self) -> &'static str {
        const INDEXES: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
        self.number().map_or("Joker", |number| INDEXES[usize::from(number - 1)])
    }

    /// The form kept in files: `10S`, `QH`, `joker`, `joker2`.
    pub fn code(self) -> String {
        match self.suit() {
            Some(suit) => format!("{}{}", self.index(), suit.letter()),
            None if self == Self::JOKERS[0] => "joker".into(),
            None => "joker2".into(),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.suit().map_or("joker".into(), |suit| format!("{}{}", self.index(), suit.symbol())))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code())
    }
}

impl FromStr for Card {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        match text.parse::<Cards>()?.0[..] {
            [card] => Ok(card),
            _ => Err(Unreadable::of(text)),
        }
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.code()
    }
}

impl TryFrom<String> for Card {
    type Error = Unreadable;

    fn try_from(text: String) -> Result<Self, Unreadable> {
        text.parse()
    }
}

/// Cards in order, written in one line: `10S, Q♥ joker` or `ace of spades`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cards(pub Vec<Card>);

impl std::ops::Deref for Cards {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|card| card.code()).collect::<Vec<_>>().join(" "))
    }
}

impl From<Cards> for String {
    fn from(cards: Cards) -> Self {
        cards.to_string()
    }
}

impl TryFrom<String> for Cards {
    type Error = Unreadable;

    fn try_from(text: String) -> Result<Self, Unreadable> {
        text.parse()
    }
}

impl FromStr for Cards {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let mut parts = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || ",;/+.-".contains(c)) {
            let read = Part::read(&word.to_lowercase()).ok_or_else(|| Unreadable::of(word))?;
            parts.extend(read.into_iter().map(|part| (part, word)));
        }
        let mut parts = parts.into_iter();
        let mut cards = Vec::new();
        while let Some((first, word)) = parts.next() {
            if let Part::Joker(joker) = first {
                cards.push(joker);
                continue;
            }
            match (first, parts.next().map(|(part, _)| part)) {
                (Part::Number(number), Some(Part::Suit(suit))) | (Part::Suit(suit), Some(Part::Number(number))) => {
                    cards.push(Card(suit as u8 * 13 + number - 1));
                }
                _ => return Err(Unreadable::of(word)),
            }
        }
        Ok(Self(cards))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not a card. Type its number and suit, such as 10S, Q♥ or ace of clubs, or else joker.")]
pub struct Unreadable(String);

impl Unreadable {
    fn of(text: &str) -> Self {
        Self(text.chars().take(30).collect())
    }
}

/// Half of a card's name, or a whole joker.
#[derive(Clone, Copy)]
enum Part {
    Number(u8),
    Suit(Suit),
    Joker(Card),
}

impl Part {
    /// The parts in one lower-case word: none in `of`, one in `queen`, two in `10s`.
    fn read(word: &str) -> Option<Vec<Self>> {
        // Phones follow a suit with a selector that asks for the emoji.
        let word = word.replace(['\u{fe0e}', '\u{fe0f}'], "");
        if matches!(word.as_str(), "" | "of" | "and" | "then") {
            return Some(Vec::new());
        }
        Self::named(&word).map(|part| vec![part]).or_else(|| {
            let halves = |(at, _): (usize, char)| Some(vec![Self::named(&word[..at])?, Self::named(&word[at..])?]);
            word.char_indices().take(10).find_map(halves)
        })
    }

    fn named(name: &str) -> Option<Self> {
        const NUMBERS: [&str; 13] =
            ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
        Some(match name {
            "joker" | "joker1" | "jkr" | "jk" | "🃏" => Self::Joker(Card::JOKERS[0]),
            "joker2" => Self::Joker(Card::JOKERS[1]),
            "h" | "heart" | "hearts" | "♥" | "♡" | "❤" => Self::Suit(Suit::Hearts),
            "d" | "diamond" | "diamonds" | "♦" | "♢" => Self::Suit(Suit::Diamonds),
            "c" | "club" | "clubs" | "♣" | "♧" => Self::Suit(Suit::Clubs),
            "s" | "spade" | "spades" | "♠" | "♤" => Self::Suit(Suit::Spades),
            "a" => Self::Number(1),
            "t" => Self::Number(10),
            "j" | "knave" => Self::Number(11),
            "q" => Self::Number(12),
            "k" => Self::Number(13),
            _ => {
                let spelt = NUMBERS.iter().position(|&number| number == name).map(|at| at as u8 + 1);
                Self::Number(spelt.or(name.parse().ok()).filter(|number| (1..=13).contains(number))?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Chance, Seeded, pick};

    #[test]
    fn cards_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("10S", "10S"),
            ("Q♥", "QH"),
            ("♥\u{fe0f}q", "QH"),
            ("Joker", "joker"),
            ("ts, 1d; 13 C", "10S AD KC"),
            ("Ace of Hearts and nine of clubs", "AH 9C"),
            ("jk  7♤", "joker 7S"),
            (" ", ""),
        ] {
            assert_eq!(typed.parse::<Cards>().unwrap().to_string(), meant, "{typed}");
        }
    }

    #[test]
    fn what_is_no_card_is_named() {
        for (typed, fault) in [("AH 14S", "14S"), ("0H", "0H"), ("10", "10"), ("7 8 H", "7"), ("QX", "QX")] {
            assert_eq!(typed.parse::<Cards>(), Err(Unreadable(fault.into())), "{typed}");
        }
    }

    #[test]
    fn every_card_comes_back_from_its_code() {
        for card in Card::all() {
            assert_eq!(card.code().parse(), Ok(card));
            assert!(card.to_string().parse::<Card>().unwrap().looks_like(card));
        }
    }

    #[test]
    fn arbitrary_text_is_refused_or_read_as_cards_that_can_be_written_again() {
        let pieces = ["1", "0", "3", "q", "K", "s", "H", "♥", " ", ",", "joker", "İ", "\0", "大", "\u{fe0f}", "-"];
        let mut chance = Seeded::new(5);
        for _ in 0..5000 {
            let text: String = (0..chance.below(7)).map(|_| *pick(&mut chance, &pieces).unwrap()).collect();
            if let Ok(cards) = text.parse::<Cards>() {
                assert_eq!(cards.to_string().parse(), Ok(cards), "{text}");
            }
        }
    }
}
