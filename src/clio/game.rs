//! A duel's position, and the rules that lead from one to the next.

use serde::{Deserialize, Serialize};

use super::{Face, Illegal, Move, Pool, Sides};
use crate::chance::Chance;
use crate::words::words;

words! {
    /// In the order of play.
    pub enum Seat {
        Protagonist = "protagonist", "Protagonist";
        Antagonist = "antagonist", "Antagonist";
        Nemesis = "nemesis", "Nemesis";
    }
}

impl Seat {
    pub const ORDER: [Self; 3] = [Self::Protagonist, Self::Antagonist, Self::Nemesis];

    /// The seat's name within a sentence.
    pub fn noun(self) -> &'static str {
        ["the protagonist", "the antagonist", "Nemesis"][self as usize]
    }

    pub fn fewest_dice(self) -> u8 {
        [2, 1, 0][self as usize]
    }

    /// The other two, in the order that they play after this one.
    pub fn rivals(self) -> [Self; 2] {
        [1, 2].map(|later| Self::ORDER[(self as usize + later) % 3])
    }
}

words! {
    pub enum Outcome {
        Victory = "victory", "Victory";
        Defeat = "defeat", "Defeat";
        /// Nemesis stands last, and the antagonist fell before the protagonist.
        VictoryAtAPrice = "victory-at-a-price", "Victory at a price";
        /// Nemesis stands last, and the protagonist fell first.
        Ruin = "ruin", "Ruin for both";
    }
}

impl Outcome {
    pub fn winner(self) -> Seat {
        match self {
            Self::Victory => Seat::Protagonist,
            Self::Defeat => Seat::Antagonist,
            Self::VictoryAtAPrice | Self::Ruin => Seat::Nemesis,
        }
    }

    /// What the duel adds to a roll on the protagonist's side.
    pub fn modifier(self) -> i8 {
        match self {
            Self::Victory => 2,
            Self::Defeat => -2,
            Self::VictoryAtAPrice | Self::Ruin => 0,
        }
    }
}

/// How many dice each seat starts with, and of what size. A Nemesis of no dice is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// By [`Seat`].
    pub dice: [u8; 3],
    pub sides: Sides,
}

impl Setup {
    pub const MOST_DICE: u8 = 12;
    pub const NEMESIS_DICE: u8 = 3;

    /// The game's own pools: one die fewer for the antagonist, and three for Nemesis.
    pub fn usual(protagonist: u8, nemesis: bool) -> Self {
        let nemesis = if nemesis { Self::NEMESIS_DICE } else { 0 };
        Self { dice: [protagonist, protagonist.saturating_sub(1), nemesis], sides: Sides::SIX }
    }

    pub fn of(self, seat: Seat) -> u8 {
        self.dice[seat as usize]
    }

    pub fn check(self) -> Result<(), Illegal> {
        let unfit = |seat: &Seat| !(seat.fewest_dice()..=Self::MOST_DICE).contains(&self.of(*seat));
        Seat::ORDER.into_iter().find(unfit).map_or(Ok(()), |seat| Err(Illegal::PoolSize { seat, dice: self.of(seat) }))
    }

    pub fn roll(self, chance: &mut (impl Chance + ?Sized)) -> [Pool; 3] {
        self.dice.map(|dice| self.sides.roll(dice, chance))
    }

    /// The position after this opening roll.
    pub fn open(self, pools: [Pool; 3]) -> Result<Game, Illegal> {
        self.check()?;
        pools.into_iter().zip(self.dice).try_for_each(|(pool, dice)| self.sides.check(pool, dice))?;
        Ok(Game {
            sides: self.sides,
            pools,
            turn: Seat::Protagonist,
            reroll: true,
            offer: None,
            declined: false,
            first_fallen: None,
        })
    }
}

impl std::fmt::Display for Setup {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ([protagonist, antagonist, nemesis], sides) = (self.dice, self.sides);
        write!(f, "{protagonist}{sides} against {antagonist}{sides}")?;
        if nemesis > 0 { write!(f, ", with {nemesis}{sides} for Nemesis") } else { Ok(()) }
    }
}

/// All that decides what may happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub sides: Sides,
    /// By [`Seat`].
    pub pools: [Pool; 3],
    pub turn: Seat,
    /// The antagonist holds her reroll.
    pub reroll: bool,
    /// The die that Nemesis is holding out. It is hers until it is accepted.
    pub offer: Option<Face>,
    /// Nemesis has been turned down this turn.
    pub declined: bool,
    /// Which of the protagonist and the antagonist was out first.
    pub first_fallen: Option<Seat>,
}

impl Game {
    pub fn pool(&self, seat: Seat) -> Pool {
        self.pools[seat as usize]
    }

    pub fn stands(&self, seat: Seat) -> bool {
        !self.pool(seat).is_empty()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match Seat::ORDER.map(|seat| self.stands(seat)) {
            [true, false, false] => Some(Outcome::Victory),
            [false, true, false] => Some(Outcome::Defeat),
            [false, false, _] if self.first_fallen == Some(Seat::Antagonist) => Some(Outcome::VictoryAtAPrice),
            [false, false, _] => Some(Outcome::Ruin),
            _ => None,
        }
    }

    /// The seat that the duel is waiting for.
    pub fn to_act(self) -> Seat {
        if self.offer.is_some() { Seat::Protagonist } else { self.turn }
    }

    /// The seat that would be making this move.
    pub fn mover(&self, play: Move) -> Seat {
        match play {
            Move::Take { .. } | Move::Pass => self.turn,
            Move::Reroll(_) => Seat::Antagonist,
            Move::Offer(_) => Seat::Nemesis,
            Move::Accept(_) | Move::Decline(_) => Seat::Protagonist,
            Move::Concede(seat) => seat,
        }
    }

    pub fn may_reroll(&self) -> bool {
        self.reroll && self.stands(Seat::Antagonist) && self.outcome().is_none()
    }

    pub fn may_offer(&self) -> bool {
        self.turn == Seat::Nemesis && !self.declined && self.offer.is_none() && self.stands(Seat::Protagonist)
    }

    /// The captures open to the seat whose turn it is: highest prize first, and for each the lowest die first.
    pub fn captures(&self) -> Vec<Move> {
        let own = self.pool(self.turn);
        let mut captures = Vec::new();
        for from in self.turn.rivals() {
            for face in self.pool(from).distinct() {
                let first = captures.len();
                let singles = own.distinct().take_while(|&die| die >= face).map(|die| Pool::EMPTY.with(die));
                captures.extend(singles.map(|with| Move::Take { with, from, face }));
                if (self.turn, from) == (Seat::Protagonist, Seat::Antagonist) {
                    captures.extend(own.sums(face).into_iter().map(|with| Move::Take { with, from, face }));
                }
                captures[first..].reverse();
            }
        }
        captures
    }

    /// Every legal move short of conceding: those of the seat to act, then the antagonist's rerolls.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = match self.offer {
            _ if self.outcome().is_some() => return Vec::new(),
            Some(face) => vec![Move::Accept(face), Move::Decline(face)],
            None => self.captures(),
        };
        if moves.is_empty() {
            moves.push(Move::Pass);
        }
        if self.may_offer() {
            moves.extend(self.pool(Seat::Nemesis).distinct().map(Move::Offer));
        }
        if self.may_reroll() {
            moves.extend(self.pool(Seat::Antagonist).distinct().map(Move::Reroll));
        }
        moves
    }

    pub fn check(&self, play: Move) -> Result<(), Illegal> {
        match play {
            _ if self.outcome().is_some() => Err(Illegal::Over),
            Move::Concede(seat) => self.must_hold(seat, Pool::EMPTY),
            Move::Reroll(_) if !self.reroll && self.stands(Seat::Antagonist) => Err(Illegal::RerollSpent),
            Move::Reroll(face) => self.must_show(Seat::Antagonist, face),
            Move::Accept(face) | Move::Decline(face) if self.offer == Some(face) => Ok(()),
            Move::Accept(_) | Move::Decline(_) => Err(Illegal::NoOffer),
            _ if self.offer.is_some() => Err(Illegal::OfferOpen),
            Move::Offer(_) if self.turn != Seat::Nemesis => Err(Illegal::NotNemesis),
            Move::Offer(_) if self.declined => Err(Illegal::AlreadyDeclined),
            Move::Offer(face) => self.must_hold(Seat::Protagonist, Pool::EMPTY).and(self.must_show(self.turn, face)),
            Move::Pass if self.captures().is_empty() => Ok(()),
            Move::Pass => Err(Illegal::MustCapture),
            Move::Take { with, from, face } => self.check_capture(with, from, face),
        }
    }

    fn check_capture(&self, with: Pool, from: Seat, face: Face) -> Result<(), Illegal> {
        if from == self.turn {
            return Err(Illegal::OwnDie);
        }
        self.must_hold(self.turn, with)?;
        self.must_show(from, face)?;
        match (with.len(), with.highest()) {
            (_, None) => Err(Illegal::NothingChosen),
            (1, Some(die)) if die < face => Err(Illegal::TooLow { with: die, face }),
            (1, _) => Ok(()),
            _ if self.turn != Seat::Protagonist => Err(Illegal::SumNotAllowed),
            _ if from != Seat::Antagonist => Err(Illegal::SumAgainstNemesis),
            _ if with.total() != u16::from(face) => Err(Illegal::InexactSum { total: with.total(), face }),
            _ => Ok(()),
        }
    }

    fn must_hold(&self, seat: Seat, dice: Pool) -> Result<(), Illegal> {
        match self.pool(seat) {
            pool if pool.is_empty() => Err(Illegal::Fallen(seat)),
            pool if pool.holds(dice) => Ok(()),
            pool => Err(Illegal::NotHeld { seat, wanted: dice.joined(" + "), pool }),
        }
    }

    fn must_show(&self, seat: Seat, face: Face) -> Result<(), Illegal> {
        self.must_hold(seat, Pool::one(face).ok_or(Illegal::NoSuchFace { face, sides: self.sides })?)
    }

    /// The position after a move, whose dice came up as `rolled`.
    pub fn play(&self, play: Move, rolled: Pool) -> Result<Self, Illegal> {
        self.check(play)?;
        self.sides.check(rolled, play.rolls())?;
        Ok(self.after(play, rolled))
    }

    /// As [`Self::play`], for a move and a roll that are known to be legal.
    pub(super) fn after(mut self, play: Move, rolled: Pool) -> Self {
        let [protagonist, antagonist, nemesis] = &mut self.pools;
        let mut ends_turn = false;
        match play {
            Move::Take { with, from, face } => {
                self.pools[self.turn as usize] = self.pool(self.turn).rerolled(with, rolled);
                self.pools[from as usize] = self.pool(from).without(face);
                ends_turn = true;
            }
            Move::Reroll(face) => {
                *antagonist = antagonist.rerolled(Pool::EMPTY.with(face), rolled);
                self.reroll = false;
            }
            Move::Offer(face) => self.offer = Some(face),
            Move::Accept(face) => {
                (*protagonist, *nemesis) = (protagonist.with(face), nemesis.without(face));
                ends_turn = true;
            }
            Move::Decline(_) => {
                self.offer = None;
                self.declined = true;
            }
            Move::Pass => ends_turn = true,
            Move::Concede(seat) => {
                self.pools[seat as usize] = Pool::EMPTY;
                self.offer = self.offer.filter(|_| seat == Seat::Antagonist);
                ends_turn = seat == self.turn;
            }
        }
        let fallen = [Seat::Protagonist, Seat::Antagonist].into_iter().find(|&seat| !self.stands(seat));
        self.first_fallen = self.first_fallen.or(fallen);
        if ends_turn {
            self.turn = self.turn.rivals().into_iter().find(|&seat| self.stands(seat)).unwrap_or(self.turn);
            self.reroll |= self.turn == Seat::Antagonist;
            self.offer = None;
            self.declined = false;
        }
        self
    }
}
