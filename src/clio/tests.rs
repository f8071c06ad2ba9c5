//! The rules of a duel, its odds, and the app's play.

use super::Seat::{Antagonist, Nemesis, Protagonist};
use super::*;
use crate::chance::{Chance, Seeded, pick};

fn pool(faces: &str) -> Pool {
    faces.parse().unwrap()
}

/// A position of d6 on this seat's turn, with the antagonist's reroll in hand.
fn game(turn: Seat, pools: [&str; 3]) -> Game {
    let opening = Setup::usual(2, false).open([pool("1 1"), pool("1"), Pool::EMPTY]).unwrap();
    Game { turn, pools: pools.map(pool), ..opening }
}

fn take(with: &str, from: Seat, face: Face) -> Move {
    Move::Take { with: pool(with), from, face }
}

fn played(game: Game, moves: &[(Move, &str)]) -> Game {
    moves.iter().fold(game, |game, &(play, rolled)| game.play(play, pool(rolled)).unwrap())
}

#[test]
fn real_dice_are_read_in_any_common_spelling() {
    for typed in ["3 5", "5,3", " 3, 5 ", "35", "3+5"] {
        assert_eq!(Sides::SIX.read(typed, 2), Ok(pool("5 3")), "{typed}");
    }
    let d12: Sides = "d12".parse().unwrap();
    assert_eq!(d12.read("12", 1), Ok(pool("12")));
    assert_eq!(Sides::SIX.read("7", 1), Err(Illegal::NoSuchFace { face: 7, sides: Sides::SIX }));
    assert_eq!(Sides::SIX.read("3", 2), Err(Illegal::WrongCount { needed: 2, given: 1 }));
    for typed in ["0", "-1", "six", "2.5", &"1 ".repeat(99)] {
        assert_eq!(Sides::SIX.read(typed, 1), Err(Illegal::NotDice(typed.trim().into())));
    }
    assert!("1".parse::<Sides>().is_err() && "d21".parse::<Sides>().is_err());
}

#[test]
fn pools_have_limits() {
    let refusal = |dice| Setup { dice, sides: Sides::SIX }.check().err();
    assert_eq!(refusal([2, 1, 0]), None);
    assert_eq!(refusal([12, 12, 12]), None);
    assert_eq!(refusal([1, 1, 0]), Some(Illegal::PoolSize { seat: Protagonist, dice: 1 }));
    assert_eq!(refusal([2, 0, 3]), Some(Illegal::PoolSize { seat: Antagonist, dice: 0 }));
    assert_eq!(refusal([2, 1, 13]), Some(Illegal::PoolSize { seat: Nemesis, dice: 13 }));
}

#[test]
fn the_protagonist_captures_with_a_higher_die_or_an_exact_sum() {
    let captures = game(Protagonist, ["5 2 2 1", "6 4", "3"]).captures();
    let expected = [
        take("5 1", Antagonist, 6),
        take("2 2", Antagonist, 4),
        take("5", Antagonist, 4),
        // 2 + 1 makes 3, but a sum cannot take from Nemesis.
        take("5", Nemesis, 3),
    ];
    assert_eq!(captures, expected);
}

#[test]
fn a_capture_rerolls_every_die_used_and_ends_the_turn() {
    let after = played(game(Protagonist, ["5 2 2 1", "6 4", ""]), &[(take("2 2", Antagonist, 4), "6 3")]);
    assert_eq!((after.pools, after.turn), (["6 5 3 1", "6", ""].map(pool), Antagonist));
}

#[test]
fn each_illegal_move_is_refused_with_its_reason() {
    let on = |turn| game(turn, ["5 2 2 1", "6 3 1", "4 2"]);
    let offered = played(on(Nemesis), &[(Move::Offer(2), "")]);
    let not_held = |seat, wanted: &str, held| Illegal::NotHeld { seat, wanted: wanted.into(), pool: pool(held) };
    let cases = [
        (on(Protagonist), take("5", Antagonist, 6), Illegal::TooLow { with: 5, face: 6 }),
        (on(Protagonist), take("5 2", Antagonist, 6), Illegal::InexactSum { total: 7, face: 6 }),
        (on(Protagonist), take("2 2", Nemesis, 4), Illegal::SumAgainstNemesis),
        (on(Protagonist), take("5", Protagonist, 1), Illegal::OwnDie),
        (on(Protagonist), take("", Antagonist, 1), Illegal::NothingChosen),
        (on(Protagonist), take("2 2 2", Antagonist, 6), not_held(Protagonist, "2 + 2 + 2", "5 2 2 1")),
        (on(Protagonist), take("5", Antagonist, 4), not_held(Antagonist, "4", "6 3 1")),
        (on(Protagonist), Move::Pass, Illegal::MustCapture),
        (on(Protagonist), Move::Offer(2), Illegal::NotNemesis),
        (on(Protagonist), Move::Accept(2), Illegal::NoOffer),
        (on(Antagonist), take("3 1", Nemesis, 4), Illegal::SumNotAllowed),
        (Game { reroll: false, ..on(Antagonist) }, Move::Reroll(1), Illegal::RerollSpent),
        (offered, take("4", Antagonist, 3), Illegal::OfferOpen),
        (offered, Move::Accept(4), Illegal::NoOffer),
        (played(offered, &[(Move::Decline(2), "")]), Move::Offer(4), Illegal::AlreadyDeclined),
        (game(Nemesis, ["", "6", "2"]), Move::Offer(2), Illegal::Fallen(Protagonist)),
        (game(Protagonist, ["4", "6", ""]), Move::Concede(Nemesis), Illegal::Fallen(Nemesis)),
        (game(Protagonist, ["4", "", ""]), Move::Pass, Illegal::Over),
    ];
    for (game, play, reason) in cases {
        assert_eq!(game.check(play), Err(reason), "{play:?}");
    }
}

#[test]
fn the_reroll_is_renewed_on_the_antagonists_turn_and_never_added_up() {
    let spent = played(game(Protagonist, ["6 1 1", "2 2 2", ""]), &[(Move::Reroll(2), "1")]);
    assert_eq!((spent.turn, spent.reroll, spent.pool(Antagonist)), (Protagonist, false, pool("2 2 1")));
    let her_turn = played(spent, &[(take("6", Antagonist, 2), "6")]);
    assert!(her_turn.reroll);
    let kept = played(her_turn, &[(take("1", Protagonist, 1), "3"), (take("6", Antagonist, 3), "6")]);
    assert_eq!(played(kept, &[(Move::Reroll(2), "4")]).check(Move::Reroll(4)), Err(Illegal::RerollSpent));
}

#[test]
fn a_gift_keeps_its_face_and_a_refusal_leaves_nemesis_her_turn() {
    let offered = played(game(Nemesis, ["1", "6", "4"]), &[(Move::Offer(4), "")]);
    assert_eq!(offered.to_act(), Protagonist);
    let accepted = played(offered, &[(Move::Accept(4), "")]);
    assert_eq!((accepted.pools, accepted.turn), (["4 1", "6", ""].map(pool), Protagonist));
    let declined = played(offered, &[(Move::Decline(4), "")]);
    assert_eq!(declined.moves(), [take("4", Protagonist, 1), Move::Reroll(6)]);
}

#[test]
fn the_order_of_falling_decides_what_a_win_for_nemesis_means() {
    let end = |first, second| {
        let moves = [(Move::Concede(first), ""), (Move::Concede(second), "")];
        played(game(Protagonist, ["3 3", "3", "3"]), &moves).outcome().map(|outcome| (outcome, outcome.modifier()))
    };
    assert_eq!(end(Antagonist, Protagonist), Some((Outcome::VictoryAtAPrice, 0)));
    assert_eq!(end(Protagonist, Antagonist), Some((Outcome::Ruin, 0)));
    assert_eq!(end(Nemesis, Antagonist), Some((Outcome::Victory, 2)));
    assert_eq!(end(Protagonist, Nemesis), Some((Outcome::Defeat, -2)));
}

#[test]
fn a_typed_capture_is_from_whoever_has_the_die() {
    let game = game(Protagonist, ["5 2 2", "4 1", "4 3"]);
    assert_eq!(game.read_move("Take 4 with 2 + 2"), Ok(take("2 2", Antagonist, 4)));
    assert_eq!(game.read_move("take 3 with 5"), Ok(take("5", Nemesis, 3)));
    assert_eq!(game.read_move("take 4 with 5 from Nemesis"), Ok(take("5", Nemesis, 4)));
    for typed in ["", "take 4", "reroll six", "take 999 with 5", "concede everybody"] {
        assert_eq!(game.read_move(typed), Err(Illegal::NotAMove(typed.into())));
    }
}

/// Any move at all, legal or not.
fn wild_move(game: &Game, chance: &mut Seeded) -> Move {
    let face = chance.between(1, game.sides.get().into()) as Face;
    let seat = Seat::ORDER[chance.below(3) as usize];
    let with = game.sides.roll(chance.below(3) as u8, chance);
    let take = Move::Take { with, from: seat, face };
    let moves = [take, take, take, Move::Reroll(face), Move::Offer(face), Move::Accept(face), Move::Decline(face)];
    moves.get(chance.below(8) as usize).copied().unwrap_or(Move::Pass)
}

#[test]
fn random_legal_play_always_ends_with_no_die_lost_or_made() {
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..400 {
        let chance = &mut Seeded::new(seed);
        let dice = Seat::ORDER.map(|seat| chance.between(seat.fewest_dice().into(), 4 + 8 * (seed % 2) as u32) as u8);
        let setup = Setup { dice, sides: (chance.between(2, 20) as u8).try_into().unwrap() };
        let mut game = setup.open(setup.roll(chance)).unwrap();
        let (mut out, mut idle) = (0, 0);
        while game.outcome().is_none() {
            let legal = game.moves();
            let wild = wild_move(&game, chance);
            assert_eq!(game.check(wild).is_ok(), legal.contains(&wild), "{wild:?} in {game:?}");
            assert!(legal.iter().take(3).all(|&play| game.read_move(&game.spell(play)) == Ok(play)), "{game:?}");
            let concedes = chance.happens(1, 60);
            let play = if concedes { Move::Concede(game.to_act()) } else { *pick(chance, &legal).unwrap() };
            out += match play {
                Move::Take { .. } => 1,
                Move::Concede(seat) => game.pool(seat).len(),
                _ => 0,
            };
            // Dice only leave play or leave Nemesis, so a bound on the moves between those bounds the duel.
            idle = if play.earns_detail() { 0 } else { idle + 1 };
            assert!(idle <= 16, "seed {seed} is stuck at {game:?}");
            game = game.play(play, setup.sides.roll(play.rolls(), chance)).unwrap();
            let in_play = game.pools.iter().flat_map(|pool| pool.faces()).count() as u8;
            assert_eq!(in_play + out, dice.iter().sum::<u8>(), "seed {seed}");
        }
        let outcome = game.outcome().unwrap();
        assert!(game.stands(outcome.winner()) && game.moves().is_empty());
        outcomes.insert(outcome);
    }
    assert_eq!(outcomes.len(), 4);
}

#[test]
fn exact_odds_match_the_rules_to_six_places() {
    let mut solver = Solver::default();
    let table = [
        (2, 1, "0.744792"),
        (3, 2, "0.736763"),
        (4, 3, "0.755891"),
        (2, 2, "0.406446"),
        (3, 3, "0.421677"),
        (2, 3, "0.150710"),
    ];
    for (protagonist, antagonist, wins) in table {
        let odds = solver.odds_of(Setup { dice: [protagonist, antagonist, 0], sides: Sides::SIX });
        assert_eq!((format!("{:.6}", odds.protagonist).as_str(), odds.margin), (wins, None));
    }
}

#[test]
fn odds_in_play_count_the_reroll() {
    let mut chance = {
        let mut solver = Solver::default();
        move |game: Game| solver.odds(&game).protagonist
    };
    // A 4 takes a 3 at once, unless it is rerolled to a 5 or a 6, which then takes the 4.
    let last_dice = game(Protagonist, ["4", "3", ""]);
    assert!((chance(last_dice) - 4.0 / 6.0).abs() < 1e-8);
    assert_eq!(chance(Game { reroll: false, ..last_dice }), 1.0);
    assert_eq!(chance(game(Antagonist, ["", "3", "5"])), 0.0);
}

#[test]
fn the_apps_best_play_wins_as_often_as_the_odds_say() {
    let setup = Setup::usual(3, false);
    let solver = &mut Solver::default();
    let chance = &mut Seeded::new(1);
    let mut wins = 0;
    for _ in 0..2_000 {
        let mut game = setup.open(setup.roll(chance)).unwrap();
        while let Some(play) = solver.next_move(&game, |_| true) {
            game = game.play(play, setup.sides.roll(play.rolls(), chance)).unwrap();
        }
        wins += u32::from(game.outcome() == Some(Outcome::Victory));
    }
    // 0.736763 of 2,000 is 1,474, and three standard deviations are 59.
    assert!((1_415..=1_533).contains(&wins), "{wins}");
}

#[test]
fn an_estimate_is_labelled_repeatable_and_within_its_margin() {
    // On d4, a 2 survives the antagonist's reroll of her 1 half the time.
    let game = Game { sides: "4".parse().unwrap(), ..game(Protagonist, ["2", "1", ""]) };
    let odds = Solver::within(0).odds(&game);
    assert_eq!(odds, Solver::within(0).odds(&game));
    let margin = odds.margin.unwrap();
    assert!((margin - 0.0098).abs() < 0.0001 && (odds.protagonist - 0.5).abs() < 1.5 * margin, "{odds:?}");
    assert!(odds.figure().starts_with("about ") && odds.basis().starts_with("an estimate, ±1.0 points"));
    let exact = Solver::default().odds(&game);
    assert!(exact.margin.is_none() && (exact.protagonist - 0.5).abs() < 1e-8);
}

#[test]
fn an_estimate_is_within_two_points_of_best_play() {
    // The solver is held to one die fewer than the hero has: 84 hands have up to three d6, and 210 up to four.
    for (hands, protagonist, antagonist, best) in [(84, 4, 3, 0.755891), (210, 5, 4, 0.776279)] {
        let odds = Solver::within(hands).odds_of(Setup { dice: [protagonist, antagonist, 0], sides: Sides::SIX });
        assert!(odds.margin.is_some() && (odds.protagonist - best).abs() < 0.02, "{protagonist}: {odds:?}");
    }
}

#[test]
fn the_apps_nemesis_checks_the_leader_and_tempts_a_losing_hero() {
    let choice = |pools| Solver::default().next_move(&game(Nemesis, pools), |seat| seat == Nemesis);
    assert_eq!(choice(["3 3 3", "5 4", "6 2"]), Some(take("6", Protagonist, 3)));
    assert_eq!(choice(["3 2", "5 4 4", "6 2"]), Some(Move::Offer(2)));
    assert_eq!(choice(["3 2", "5 4 4", "6"]), Some(take("6", Antagonist, 5)));
}

#[test]
fn the_app_moves_only_for_its_own_seats() {
    let mut solver = Solver::default();
    let threatened = game(Protagonist, ["4", "3", ""]);
    assert_eq!(solver.next_move(&threatened, |seat| seat == Antagonist), Some(Move::Reroll(3)));
    assert_eq!(solver.next_move(&threatened, |seat| seat == Protagonist), Some(take("4", Antagonist, 3)));
    assert_eq!(solver.next_move(&game(Protagonist, ["4", "6", ""]), |seat| seat == Antagonist), None);
}
