//! One deck of 54 cards: drawing from it, by the app or at the table, and the exact odds of what is left.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Card, Cards, Illegal};
use crate::chance::{Chance, shuffle};
use crate::words::words;

words! {
    pub enum Purpose {
        Destiny = "destiny", "Destiny";
        Redraw = "redraw", "Redraw";
        Check = "check", "Check";
        Bounce = "bounce", "Bounce-back";
        Change = "change", "Change";
    }
}

words! {
    pub enum Verdict {
        Success = "success", "Success";
        Failure = "failure", "Failure";
        /// A joker, then a black card.
        Worst = "worst", "The worst outcome";
    }
}

/// How a check or a bounce-back went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub reference: u8,
    pub verdict: Verdict,
}

/// Every card that was turned for one purpose, in order. The last one decides, or in a change the last three.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    pub purpose: Purpose,
    pub cards: Cards,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test: Option<Test>,
}

impl Draw {
    /// The cards that count, without the jokers and whatever they spoiled.
    pub fn standing(&self) -> &[Card] {
        let count = if self.purpose == Purpose::Change { 3 } else { 1 };
        &self.cards[self.cards.len().saturating_sub(count)..]
    }

    pub fn had_joker(&self) -> bool {
        self.cards.iter().any(|card| card.is_joker())
    }

    pub fn succeeded(&self) -> bool {
        self.test.is_some_and(|test| test.verdict == Verdict::Success)
    }
}

/// An exact chance, in its lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub ways: u32,
    pub of: u32,
}

impl Odds {
    fn new(ways: u32, of: u32) -> Self {
        let mut divisor = of;
        let mut rest = ways;
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { ways: ways / divisor.max(1), of: (of / divisor.max(1)).max(1) }
    }

    pub fn chance(self) -> f64 {
        f64::from(self.ways) / f64::from(self.of)
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}%", self.chance() * 100.0)?;
        // A fraction helps only while it counts the cards of one deck.
        if self.of <= 54 { write!(f, " ({} in {})", self.ways, self.of) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    /// Face down, the top card first.
    pub pile: Cards,
    /// Face up until the turn ends, and so left out of a reshuffle.
    pub in_play: Cards,
    pub discards: Cards,
}

/// A deck as it comes out of the box.
impl Default for Deck {
    fn default() -> Self {
        Self { pile: Cards(Card::all().collect()), in_play: Cards::default(), discards: Cards::default() }
    }
}

impl Deck {
    pub fn shuffled(chance: &mut impl Chance) -> Self {
        let mut deck = Self::default();
        deck.reshuffle(chance);
        deck
    }

    /// Whether each of the 54 cards is in exactly one place.
    pub fn is_whole(&self) -> bool {
        let mut cards = [&self.pile[..], &self.in_play[..], &self.discards[..]].concat();
        cards.sort();
        cards.into_iter().eq(Card::all())
    }

    /// Shuffles the discards into the pile.
    pub fn reshuffle(&mut self, chance: &mut impl Chance) {
        self.pile.0.append(&mut self.discards.0);
        shuffle(chance, &mut self.pile.0);
    }

    pub fn discard(&mut self) {
        self.discards.0.append(&mut self.in_play.0);
    }

    /// The chance that the next draw passes `reference`, from the cards still to come.
    pub fn odds(&self, reference: u8) -> Odds {
        let count = |cards: &[Card], test: &dyn Fn(Card) -> bool| cards.iter().filter(|&&c| test(c)).count() as u32;
        let pile = if self.pile.is_empty() { &self.discards } else { &self.pile };
        let under = count(pile, &|card| card.number().is_some_and(|number| number <= reference));
        let jokers = count(pile, &Card::is_joker);
        // After a joker, every other card is as likely to give the colour; the discards do when the pile has none.
        let colours = if jokers as usize == pile.len() { &self.discards } else { pile };
        let red = count(colours, &Card::is_red);
        let plain = count(colours, &|card| !card.is_joker());
        Odds::new(under * plain + jokers * red, pile.len() as u32 * plain)
    }

    /// Turns cards until the purpose is served: from the top, or else exactly those `typed` from a real deck.
    /// A draw with a `reference` gets a verdict. A refused one leaves the deck as it was.
    pub fn draw(
        &mut self,
        purpose: Purpose,
        reference: Option<u8>,
        typed: &[Card],
        chance: &mut impl Chance,
    ) -> Result<Draw, Illegal> {
        let mut deck = self.clone();
        let at_once = if purpose == Purpose::Change { 3 } else { 1 };
        let mut draw = Draw { purpose, cards: Cards::default(), test: None };
        while draw.cards.is_empty() || draw.standing().iter().any(|card| card.is_joker()) {
            if !typed.is_empty() && typed.len() < draw.cards.len() + at_once {
                return Err(match purpose {
                    Purpose::Change if draw.had_joker() => Illegal::JokerAmongThree,
                    Purpose::Change => Illegal::TooFewCards,
                    _ => Illegal::JokerAlone,
                });
            }
            for _ in 0..at_once {
                let card = deck.turn(typed.get(draw.cards.len()).copied(), chance)?;
                draw.cards.0.push(card);
            }
        }
        if let Some(&extra) = typed.get(draw.cards.len()) {
            return Err(Illegal::ExtraCard(extra));
        }
        draw.test = reference.map(|reference| Test { reference, verdict: verdict(&draw, reference) });
        *self = deck;
        Ok(draw)
    }

    fn turn(&mut self, named: Option<Card>, chance: &mut impl Chance) -> Result<Card, Illegal> {
        if self.pile.is_empty() {
            self.reshuffle(chance);
        }
        let Some(at) = self.pile.iter().position(|card| named.is_none_or(|named| card.looks_like(named))) else {
            return Err(match named {
                Some(card) if self.discards.iter().any(|gone| gone.looks_like(card)) => Illegal::Discarded(card),
                Some(card) => Illegal::InPlay(card),
                None => Illegal::NoCardsLeft,
            });
        };
        let card = self.pile.0.remove(at);
        self.in_play.0.push(card);
        Ok(card)
    }
}

fn verdict(draw: &Draw, reference: u8) -> Verdict {
    let last = draw.standing()[0];
    match (draw.had_joker(), last.is_red()) {
        (true, true) => Verdict::Success,
        (true, false) if draw.purpose == Purpose::Check => Verdict::Worst,
        (false, _) if last.number() <= Some(reference) => Verdict::Success,
        _ => Verdict::Failure,
    }
}
