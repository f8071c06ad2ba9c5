//! A scene in play: its characters, its deck, and what each step does to them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{
    Card, Check, Deck, Illegal, Outcome, Points, Purpose, Seat, Sheet, Stage, Step, Suit, Tables, Turn, Verdict,
};
use crate::chance::Chance;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub name: String,
    pub sheet: Sheet,
    pub points: Points,
    pub place: String,
    /// False after leaving the scene.
    pub present: bool,
}

impl Character {
    /// "At the gate" and "the Gate" are one place.
    pub fn is_with(&self, other: &Self) -> bool {
        fn gist(place: &str) -> Vec<String> {
            let words = place.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
            words.filter(|word| !["", "in", "at", "on", "the", "a", "an"].contains(&word.as_str())).collect()
        }
        gist(&self.place) == gist(&other.place)
    }
}

/// A collective action under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Together {
    pub order: Vec<Seat>,
    /// Whose turn it was when they began.
    pub interrupted: Seat,
    /// What that character had declared, and the check that it needs, until their turn comes back.
    pub declared: String,
    pub check: Option<Check>,
}

/// `cast` is in the order of play, and every [`Seat`] in the other fields is an index into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub cast: Vec<Character>,
    pub deck: Deck,
    pub turn: Turn,
    pub together: Option<Together>,
}

/// What a step left behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Played {
    /// The turn that it closed.
    pub closed: Option<Turn>,
    /// What happened unasked, and the table should hear.
    pub notices: Vec<String>,
}

impl Index<Seat> for Game {
    type Output = Character;

    fn index(&self, seat: Seat) -> &Character {
        &self.cast[seat.0]
    }
}

impl IndexMut<Seat> for Game {
    fn index_mut(&mut self, seat: Seat) -> &mut Character {
        &mut self.cast[seat.0]
    }
}

impl Game {
    /// Shuffles, and draws lots for the first player unless one is given. None without such a character.
    pub fn begin(cast: Vec<Character>, first: Option<Seat>, chance: &mut impl Chance) -> Option<Self> {
        let deck = Deck::shuffled(chance);
        let seat = first.unwrap_or_else(|| Seat(chance.below(cast.len().max(1) as u32) as usize));
        let turn = Turn { seat, place: cast.get(seat.0)?.place.clone(), ..Turn::default() };
        Some(Self { cast, deck, turn, together: None })
    }

    /// Those in the scene, in the order of play from the one whose turn it is.
    pub fn present(&self) -> impl Iterator<Item = Seat> + '_ {
        self.round_from(self.turn.seat.0)
    }

    fn round_from(&self, start: usize) -> impl Iterator<Item = Seat> + '_ {
        let seats = self.cast.len();
        (start..start + seats).map(move |at| Seat(at % seats)).filter(|&seat| self[seat].present)
    }

    /// The first two or more who share a place, and so could act together.
    pub fn company(&self) -> Vec<Seat> {
        let with = |seat: Seat| self.present().filter(|&other| self[seat].is_with(&self[other])).collect::<Vec<_>>();
        self.present().map(with).find(|company| company.len() > 1).unwrap_or_default()
    }

    /// Whom a bounce-back would hit: the other character with the most Misfortune, ties going to the next in turn.
    /// None is a bystander.
    pub fn bounce_target(&self) -> Option<Seat> {
        let defender = self.turn.defender();
        let others = self.round_from(defender.0).filter(|&seat| seat != defender);
        others.min_by_key(|&seat| std::cmp::Reverse(self[seat].points.misfortune))
    }

    /// The highest card that passes this check for the one whose turn it is.
    pub fn reference(&self, check: Check, tables: &Tables) -> u8 {
        tables.reference[self[self.turn.seat].sheet.rank(check.ability)][check.difficulty]
    }

    /// Whose turn follows this one, as it stands.
    pub fn next_seat(&self) -> Seat {
        self.successor().0
    }

    /// Takes a step, with the cards `typed` from a real deck, if any. An illegal one changes nothing.
    pub fn play(
        &mut self,
        step: &Step,
        typed: &[Card],
        tables: &Tables,
        chance: &mut impl Chance,
    ) -> Result<Played, Illegal> {
        self.allows(step, tables)?;
        if let Some(&card) = typed.first().filter(|_| !step.draws_cards()) {
            return Err(Illegal::ExtraCard(card));
        }
        let mut played = Played::default();
        match step {
            Step::Destiny | Step::Redraw | Step::Check | Step::Bounce | Step::Change => {
                let discarded = self.deck.discards.len();
                self.draw(step, typed, tables, chance)?;
                if self.deck.discards.len() < discarded {
                    played.notices.push("The deck ran out, and the discards were shuffled.".into());
                }
            }
            Step::Require(check) => {
                self.turn.check = *check;
                if self.turn.drawn(Purpose::Destiny).is_some() {
                    self.turn.settle(check.is_none().then_some(Outcome::AsDeclared));
                    self.turn.overruled = false;
                }
            }
            Step::Name(victim) => self.turn.victim = *victim,
            Step::PassCheck => self.spend_fortune(self.turn.seat, Outcome::Success),
            Step::Rewrite(seat) => self.spend_fortune(*seat, Outcome::Rewritten),
            Step::Overrule(outcome) => {
                // Keywords that are on the table serve for a change of either kind.
                let keywords = std::mem::take(&mut self.turn.keywords);
                self.turn.settle(Some(*outcome));
                self.turn.keywords = if outcome.is_change() { keywords } else { Vec::new() };
                self.turn.overruled = true;
            }
            Step::Wait => {
                self.turn.settle(Some(Outcome::Waited));
                played = self.close(tables);
            }
            Step::Next => played = self.close(tables),
            Step::Convert(seat) => {
                let points = &mut self[*seat].points;
                points.misfortune -= tables.fortune_price.get();
                points.fortune = points.fortune.saturating_add(1);
            }
            Step::Together(order) => {
                let declared = std::mem::take(&mut self.turn.intent);
                let check = self.turn.check.take();
                self.together = Some(Together { order: order.clone(), interrupted: self.turn.seat, declared, check });
                self.hand_to(order[0], true);
            }
            Step::Move(seat, place) => {
                self[*seat].place = place.trim().to_owned();
                self.after_departure(&mut played);
            }
            Step::Leave(seat) => {
                self[*seat].present = false;
                self.after_departure(&mut played);
            }
            Step::Shuffle => self.deck.reshuffle(chance),
        }
        Ok(played)
    }

    /// Closes the turn at whatever stage. Only now is a Misfortune counted, since it may be rejected until then.
    pub fn close(&mut self, tables: &Tables) -> Played {
        let mut notices = Vec::new();
        if let Some(victim) = self.turn.victim {
            let who = &mut self[victim];
            who.points.misfortune = who.points.misfortune.saturating_add(1);
            notices.extend(who.points.overflow(&who.name, tables));
        }
        let (seat, still_together) = self.successor();
        self.deck.discard();
        let closed = std::mem::take(&mut self.turn);
        self.hand_to(seat, still_together);
        Played { closed: Some(closed), notices }
    }

    fn draw(&mut self, step: &Step, typed: &[Card], tables: &Tables, chance: &mut impl Chance) -> Result<(), Illegal> {
        let defender = self.turn.defender();
        let (purpose, reference) = match step {
            Step::Redraw => (Purpose::Redraw, None),
            Step::Check => (Purpose::Check, Some(self.reference(self.turn.check.ok_or(Illegal::NoCheck)?, tables))),
            Step::Bounce => (Purpose::Bounce, Some(self[defender].sheet.luck.value())),
            Step::Change => (Purpose::Change, None),
            _ => (Purpose::Destiny, None),
        };
        let draw = self.deck.draw(purpose, reference, typed, chance)?;
        match purpose {
            Purpose::Destiny | Purpose::Redraw => self.turn.settle(match draw.standing()[0].suit() {
                Some(Suit::Spades) => Some(Outcome::Misfortune),
                Some(Suit::Clubs) => Some(Outcome::Change),
                _ => self.turn.check.is_none().then_some(Outcome::AsDeclared),
            }),
            Purpose::Check => self.turn.settle(draw.test.map(|test| match test.verdict {
                Verdict::Success => Outcome::Success,
                Verdict::Failure => Outcome::Failure,
                Verdict::Worst => Outcome::Worst,
            })),
            Purpose::Bounce => {
                // Three new cards are drawn either way.
                self.turn.keywords.clear();
                if draw.succeeded() {
                    self.turn.victim = self.bounce_target();
                }
            }
            Purpose::Change => {
                self.turn.keywords = draw.standing().iter().map(|&card| tables.keywords.of(card).to_owned()).collect();
            }
        }
        if matches!(purpose, Purpose::Redraw | Purpose::Bounce) {
            self.turn.resisted_by = Some(defender);
            self.turn.overruled = false;
            self[defender].points.redraws -= u8::from(purpose == Purpose::Redraw);
        }
        self.turn.draws.push(draw);
        Ok(())
    }

    fn spend_fortune(&mut self, seat: Seat, outcome: Outcome) {
        self[seat].points.fortune -= 1;
        self.turn.settle(Some(outcome));
        self.turn.favoured_by = Some(seat);
        self.turn.overruled = false;
    }

    /// Gives a turn that has not begun to this character. A declaration does not pass from one to another.
    fn hand_to(&mut self, seat: Seat, still_together: bool) {
        if seat != self.turn.seat {
            self.turn = Turn { seat, ..Turn::default() };
        }
        if let Some(together) = self.together.as_mut().filter(|it| it.interrupted == seat) {
            if !together.declared.is_empty() {
                self.turn.intent = std::mem::take(&mut together.declared);
            }
            self.turn.check = together.check.take().or(self.turn.check);
        }
        if !still_together {
            self.together = None;
        }
        self.turn.place = self[seat].place.clone();
        self.turn.together = self.together.is_some();
    }

    /// Who plays next, and whether that is still within a collective action.
    fn successor(&self) -> (Seat, bool) {
        let seat = self.turn.seat;
        let Some(together) = &self.together else {
            return (self.round_from(seat.0 + 1).next().unwrap_or(seat), false);
        };
        let acted = together.order.iter().position(|&member| member == seat).map_or(0, |at| at + 1);
        let changed = self.turn.outcome.is_some_and(Outcome::is_change);
        match together.order.get(acted) {
            Some(&next) if !changed && !self.has_parted(together) => (next, true),
            _ => (self.resumed(together, acted), false),
        }
    }

    /// After a collective action, the order resumes with the first who has not acted in it.
    fn resumed(&self, together: &Together, acted: usize) -> Seat {
        let waiting = || self.round_from(together.interrupted.0);
        let rested = waiting().find(|seat| !together.order[..acted].contains(seat));
        rested.or_else(|| waiting().next()).unwrap_or(self.turn.seat)
    }

    fn has_parted(&self, together: &Together) -> bool {
        together.order.iter().any(|&seat| !self[seat].present || !self[seat].is_with(&self[self.turn.seat]))
    }

    /// Between turns a departure takes effect at once; within one, when it closes.
    fn after_departure(&mut self, played: &mut Played) {
        if self.turn.stage() != Stage::Declaring {
            return;
        }
        let mut seat = self.present().next().unwrap_or(self.turn.seat);
        let mut still_together = true;
        if let Some(together) = self.together.as_ref().filter(|together| self.has_parted(together)) {
            let acted = together.order.iter().position(|&member| member == self.turn.seat).unwrap_or(0);
            seat = self.resumed(together, acted);
            still_together = false;
            played.notices.push("They are no longer in one place, which ends the collective action.".into());
        }
        self.hand_to(seat, still_together);
    }
}
