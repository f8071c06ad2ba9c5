//! Best play for two seats with up to six d6 each, by expectiminimax over every position.
//!
//! The recursion ends: a seat passes only when the other holds the highest die, and the one reroll that can change
//! that is spent by doing so.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Face, Game, Move, Pool, Seat, Setup, Sides};

const MOST_DICE: u8 = 6;

/// An index into [`Hands`]. The empty pool is 0.
type Hand = usize;

/// The 924 pools of up to six d6, and the ways between them.
struct Hands {
    index: HashMap<Pool, Hand>,
    /// By face − 1. A full hand has no further die, and leads to the empty one.
    with: Vec<[Hand; 6]>,
    /// Each face that shows, and the hand without one such die.
    singles: Vec<Vec<(Face, Hand)>>,
    /// By total − 1: how many dice each sum uses, and the hand without them.
    sums: Vec<[Vec<(u8, Hand)>; 6]>,
}

static HANDS: LazyLock<Hands> = LazyLock::new(|| {
    let mut pools = vec![Pool::EMPTY];
    let mut next = 0;
    while let Some(pool) = pools.get(next).copied().filter(|pool| pool.len() < MOST_DICE) {
        pools.extend((1..=pool.lowest().unwrap_or(6)).map(|face| pool.with(face)));
        next += 1;
    }
    let index: HashMap<Pool, Hand> = pools.iter().copied().zip(0..).collect();
    let hand = |pool: Pool| index.get(&pool).copied().unwrap_or(0);
    let faces: [Face; 6] = [1, 2, 3, 4, 5, 6];
    let sums = |pool: Pool, total| {
        pool.sums(total).into_iter().map(|sum| (sum.len(), hand(pool.rerolled(sum, Pool::EMPTY)))).collect()
    };
    Hands {
        with: pools.iter().map(|pool| faces.map(|face| hand(pool.with(face)))).collect(),
        singles: pools.iter().map(|pool| pool.distinct().map(|f| (f, hand(pool.without(f)))).collect()).collect(),
        sums: pools.iter().map(|&pool| faces.map(|total| sums(pool, total))).collect(),
        index,
    }
});

/// Whose turn it is, and whether the antagonist still holds her reroll.
#[derive(Clone, Copy)]
enum Turn {
    Hero,
    HeroUnderReroll,
    Foe,
    FoeWithReroll,
}

/// A point in play, to go with the two hands.
#[derive(Clone, Copy)]
enum Stage {
    Choice(Turn),
    /// One of the antagonist's dice is in the air, and then comes this turn.
    FoeRolls(Turn),
    /// So many of the protagonist's dice are in the air after a capture.
    HeroRolls(u8),
}

impl Stage {
    const COUNT: usize = 8 + MOST_DICE as usize;

    fn index(self) -> usize {
        match self {
            Self::Choice(turn) => turn as usize,
            Self::FoeRolls(turn) => 4 + turn as usize,
            Self::HeroRolls(dice) => 7 + usize::from(dice),
        }
    }
}

/// Remembers every position that it has valued, so that the odds after a move cost nothing more.
#[derive(Default)]
pub struct Solver {
    /// A chance in fixed point, plus one; zero where it is not known yet. Pages that stay zero take no memory.
    known: Vec<u32>,
}

impl Solver {
    const SCALE: f64 = (u32::MAX - 1) as f64;

    pub(super) fn covers(dice: [u8; 3], sides: Sides) -> bool {
        matches!(dice, [..=MOST_DICE, ..=MOST_DICE, 0]) && sides == Sides::SIX
    }

    /// The protagonist's chance before the opening roll.
    pub(super) fn opening(&mut self, setup: Setup) -> Option<f64> {
        Self::covers(setup.dice, setup.sides).then(|| {
            let (heroes, foes) = (rolls(setup.of(Seat::Protagonist)), rolls(setup.of(Seat::Antagonist)));
            let mut chance = 0.0;
            for &(hero, hero_share) in &heroes {
                for &(foe, foe_share) in &foes {
                    chance += hero_share * foe_share * self.value(Stage::Choice(Turn::HeroUnderReroll), hero, foe);
                }
            }
            chance
        })
    }

    /// The protagonist's chance from here.
    pub(super) fn chance(&mut self, game: &Game) -> Option<f64> {
        let (hero, foe) = hands(game)?;
        Some(self.value(Stage::Choice(turn(game)), hero, foe))
    }

    /// The protagonist's chance once this legal move is chosen, and before its dice fall.
    pub(super) fn chance_after(&mut self, game: &Game, play: Move) -> Option<f64> {
        hands(game)?;
        let unrolled = game.after(play, Pool::EMPTY);
        let (hero, foe) = hands(&unrolled)?;
        // The antagonist's only die may be in the air, so the turn is not read from who has dice.
        let stage = match (play, game.turn) {
            (Move::Take { with, .. }, Seat::Protagonist) => Stage::HeroRolls(with.len()),
            (Move::Take { .. }, _) => Stage::FoeRolls(if game.reroll { Turn::HeroUnderReroll } else { Turn::Hero }),
            (Move::Reroll(_), _) => Stage::FoeRolls(turn(&unrolled)),
            _ => Stage::Choice(turn(&unrolled)),
        };
        Some(self.value(stage, hero, foe))
    }

    #[inline]
    fn value(&mut self, stage: Stage, hero: Hand, foe: Hand) -> f64 {
        const SIDE: usize = 924;
        let slot = (stage.index() * SIDE + hero) * SIDE + foe;
        if self.known.is_empty() {
            self.known = vec![0; Stage::COUNT * SIDE * SIDE];
        }
        if self.known[slot] == 0 {
            self.known[slot] = (self.work_out(stage, hero, foe) * Self::SCALE + 0.5) as u32 + 1;
        }
        f64::from(self.known[slot] - 1) / Self::SCALE
    }

    fn work_out(&mut self, stage: Stage, hero: Hand, foe: Hand) -> f64 {
        let hands = &*HANDS;
        match stage {
            Stage::Choice(_) | Stage::HeroRolls(_) if foe == 0 => 1.0,
            Stage::Choice(_) | Stage::FoeRolls(_) if hero == 0 => 0.0,
            Stage::HeroRolls(dice) => {
                let next = if dice > 1 { Stage::HeroRolls(dice - 1) } else { Stage::Choice(Turn::FoeWithReroll) };
                hands.with[hero].iter().map(|&hero| self.value(next, hero, foe)).sum::<f64>() / 6.0
            }
            Stage::FoeRolls(next) => {
                hands.with[foe].iter().map(|&foe| self.value(Stage::Choice(next), hero, foe)).sum::<f64>() / 6.0
            }
            Stage::Choice(Turn::Hero) => self.hero_captures(hero, foe),
            Stage::Choice(Turn::Foe) => self.foe_captures(Turn::Hero, hero, foe),
            Stage::Choice(Turn::HeroUnderReroll) => {
                self.value(Stage::Choice(Turn::Hero), hero, foe).min(self.foe_rerolls(Turn::Hero, hero, foe))
            }
            Stage::Choice(Turn::FoeWithReroll) => {
                self.foe_captures(Turn::HeroUnderReroll, hero, foe).min(self.foe_rerolls(Turn::Foe, hero, foe))
            }
        }
    }

    fn hero_captures(&mut self, hero: Hand, foe: Hand) -> f64 {
        let hands = &*HANDS;
        let mut best = -1.0_f64;
        for &(face, foe) in &hands.singles[foe] {
            for &(_, hero) in hands.singles[hero].iter().take_while(|(die, _)| *die >= face) {
                best = best.max(self.value(Stage::HeroRolls(1), hero, foe));
            }
            for &(dice, hero) in &hands.sums[hero][usize::from(face) - 1] {
                best = best.max(self.value(Stage::HeroRolls(dice), hero, foe));
            }
        }
        if best < 0.0 { self.value(Stage::Choice(Turn::FoeWithReroll), hero, foe) } else { best }
    }

    fn foe_captures(&mut self, next: Turn, hero: Hand, foe: Hand) -> f64 {
        let hands = &*HANDS;
        let mut best = 2.0_f64;
        for &(face, hero) in &hands.singles[hero] {
            for &(_, foe) in hands.singles[foe].iter().take_while(|(die, _)| *die >= face) {
                best = best.min(self.value(Stage::FoeRolls(next), hero, foe));
            }
        }
        if best > 1.0 { self.value(Stage::Choice(next), hero, foe) } else { best }
    }

    fn foe_rerolls(&mut self, next: Turn, hero: Hand, foe: Hand) -> f64 {
        HANDS.singles[foe].iter().map(|&(_, foe)| self.value(Stage::FoeRolls(next), hero, foe)).fold(1.0, f64::min)
    }
}

fn hands(game: &Game) -> Option<(Hand, Hand)> {
    let hand = |seat| HANDS.index.get(&game.pool(seat)).copied();
    Solver::covers(game.pools.map(Pool::len), game.sides)
        .then(|| hand(Seat::Protagonist).zip(hand(Seat::Antagonist)))?
}

fn turn(game: &Game) -> Turn {
    match (game.turn, game.reroll) {
        (Seat::Protagonist, false) => Turn::Hero,
        (Seat::Protagonist, true) => Turn::HeroUnderReroll,
        (_, false) => Turn::Foe,
        (_, true) => Turn::FoeWithReroll,
    }
}

/// Each hand that so many dice can show, with its chance.
fn rolls(dice: u8) -> Vec<(Hand, f64)> {
    (0..dice).fold(vec![(0, 1.0)], |before, _| {
        let mut shares = vec![0.0; HANDS.with.len()];
        for (hand, share) in before {
            HANDS.with[hand].iter().for_each(|&next| shares[next] += share / 6.0);
        }
        shares.into_iter().enumerate().filter(|(_, share)| *share > 0.0).collect()
    })
}
