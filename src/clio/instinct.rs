//! Rules of thumb, for the positions that are too large to solve.

use super::{Game, Move, Pool, Seat};

/// The move of the seat to act.
pub(super) fn choose(game: &Game) -> Move {
    let ahead = game.pool(Seat::Protagonist).len() > game.pool(Seat::Antagonist).len();
    if let Some(face) = game.offer {
        // A gift always costs the hero something in the story, so it is taken only in need.
        let safe = ahead && game.pool(Seat::Protagonist).len() > game.pool(Seat::Nemesis).len();
        return if safe { Move::Decline(face) } else { Move::Accept(face) };
    }
    let own = game.pool(game.turn);
    if let Some(face) = own.lowest().filter(|_| game.may_offer() && !ahead && own.len() > 1) {
        return Move::Offer(face);
    }
    let leader = if ahead { Seat::Protagonist } else { Seat::Antagonist };
    let worth = |play: &Move| match *play {
        Move::Take { with, from, face } => {
            let threat = match game.turn {
                Seat::Nemesis => u8::from(from == leader),
                _ => 2 * game.pool(from).len() + u8::from(from != Seat::Nemesis),
            };
            let top = |pool: Pool| i32::from(pool.highest().unwrap_or(0));
            let spent = top(own) - top(own.rerolled(with, Pool::EMPTY));
            // A high die taken and a low die rolled again count alike. The hero, whose sums would roll many again, does
            // better to mind the highest die on each side.
            let heroes = if game.turn == Seat::Protagonist { i32::from(face) - 2 * spent } else { 0 };
            (threat, 2 * i32::from(face) + gain(game, with) + heroes)
        }
        _ => (0, 0),
    };
    game.captures().into_iter().max_by_key(worth).unwrap_or(Move::Pass)
}

/// The antagonist's reroll, if this is the moment for it.
pub(super) fn reroll(game: &Game) -> Option<Move> {
    let lowest = game.pool(Seat::Antagonist).lowest().filter(|_| game.may_reroll())?;
    let wanted = if game.turn == Seat::Antagonist {
        game.captures().is_empty()
    } else {
        let exposed = game.pool(game.turn).highest() >= Some(lowest);
        exposed && (game.pool(Seat::Antagonist).len() == 1 || gain(game, Pool::EMPTY.with(lowest)) > 0)
    };
    wanted.then_some(Move::Reroll(lowest))
}

/// Twice the pips that these dice can expect to gain by being rolled again.
fn gain(game: &Game, dice: Pool) -> i32 {
    i32::from(dice.len()) * (i32::from(game.sides.get()) + 1) - 2 * i32::from(dice.total())
}
