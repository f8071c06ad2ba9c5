//! The rules of a scene, played with real cards and at random.

use super::deck::Odds;
use super::*;
use crate::chance::{Chance, Seeded, pick};
use crate::words::Words;

const NICO: Seat = Seat(0);
const TAM: Seat = Seat(1);
const YSOLDE: Seat = Seat(2);

fn cards(text: &str) -> Cards {
    text.parse().unwrap()
}

/// One character on default ranks for each count of Misfortune, all in one place. Nico is first.
fn game(misfortune: &[u8]) -> Game {
    let character = |(name, &misfortune): (&str, &u8)| Character {
        name: name.into(),
        sheet: Sheet::default(),
        points: Points { redraws: 2, misfortune, fortune: 0 },
        place: "in the ward".into(),
        present: true,
    };
    let cast = ["Nico", "Tam", "Ysolde"].into_iter().zip(misfortune).map(character).collect();
    Game::begin(cast, Some(NICO), &mut Seeded::new(1)).unwrap()
}

impl Game {
    fn attempt(&mut self, step: Step, typed: &str) -> Result<Played, Illegal> {
        self.play(&step, &cards(typed), &Tables::default(), &mut Seeded::new(2))
    }

    fn take(&mut self, step: Step, typed: &str) -> &mut Self {
        self.attempt(step, typed).unwrap();
        self
    }

    fn tell(&mut self) -> &mut Self {
        self.take(Step::Change, "2D 3D 4D").take(Step::Next, "")
    }

    fn misfortune(&self) -> Vec<u8> {
        self.cast.iter().map(|character| character.points.misfortune).collect()
    }
}

/// The lock-picker of the game's first example, past a red Destiny.
fn at_the_lock() -> Game {
    let mut game = game(&[0]);
    game[NICO].sheet = Sheet { intelligence: Rank::B, strength: Rank::E, luck: Rank::G, ..Sheet::default() };
    let check = Check { ability: Ability::Intelligence, difficulty: Rank::D };
    game.take(Step::Require(Some(check)), "").take(Step::Destiny, "KH");
    game
}

/// A deck with these cards on the pile, in order, and the rest discarded.
fn deck_of(pile: &str) -> Deck {
    let pile = cards(pile);
    let discards = Cards(Card::all().filter(|card| !pile.contains(card)).collect());
    Deck { pile, in_play: Cards::default(), discards }
}

#[test]
fn the_lock_opens_on_nine_or_under_and_a_joker_goes_by_the_next_colour() {
    for (typed, outcome) in [
        ("9S", Outcome::Success),
        ("AC", Outcome::Success),
        ("10H", Outcome::Failure),
        ("joker QD", Outcome::Success),
        ("joker 2C", Outcome::Worst),
        ("joker joker KD", Outcome::Success),
    ] {
        let mut game = at_the_lock();
        game.take(Step::Check, typed);
        assert_eq!(game.turn.draws[1].test.unwrap().reference, 9);
        assert_eq!((game.turn.outcome, game.turn.stage()), (Some(outcome), Stage::Telling), "{typed}");
    }
}

#[test]
fn the_way_to_the_library_changes_into_surprise_emotions_and_disappointment() {
    let mut game = game(&[0]);
    game.take(Step::Destiny, "4C").take(Step::Change, "A♥ 9♥ K♠");
    assert_eq!(game.turn.outcome, Some(Outcome::Change));
    assert_eq!(game.turn.keywords, ["Surprise", "Emotions", "Disappointment"]);
    assert_eq!(game.take(Step::Next, "").misfortune(), [0]);
}

#[test]
fn odds_follow_the_cards_that_are_left() {
    assert_eq!(Deck::default().odds(9), Odds { ways: 37, of: 54 });
    // Without K♥: (36 + 2 × 25/51) / 53.
    assert_eq!(at_the_lock().deck.odds(9), Odds { ways: 1886, of: 2703 });
    // The two passes, and a joker finds red once in three: (1 + 1/3) / 4.
    assert_eq!(deck_of("2S KH QC joker").odds(9), Odds { ways: 1, of: 3 });
    // A last joker takes its colour from the reshuffled discards.
    assert_eq!(deck_of("joker").odds(1), Odds { ways: 1, of: 2 });
    assert_eq!(deck_of("").odds(9), Odds { ways: 37, of: 54 });
    assert_eq!(deck_of("KS").odds(9), Odds { ways: 0, of: 1 });
}

#[test]
fn a_joker_as_destiny_is_drawn_again_and_one_among_three_spoils_them_all() {
    let mut game = game(&[0]);
    assert_eq!(game.attempt(Step::Destiny, "joker"), Err(Illegal::JokerAlone));
    game.take(Step::Destiny, "joker 4C");
    assert_eq!(game.attempt(Step::Change, "2H joker 3H"), Err(Illegal::JokerAmongThree));
    game.take(Step::Change, "2H joker 3H AH 9H KS");
    assert_eq!(game.turn.keywords, ["Surprise", "Emotions", "Disappointment"]);
}

#[test]
fn impossible_cards_are_refused_and_change_nothing() {
    let mut game = game(&[0]);
    game.take(Step::Destiny, "5H").take(Step::Next, "").take(Step::Destiny, "4C");
    let before = game.clone();
    let card = |text: &str| text.parse::<Card>().unwrap();
    for (typed, reason) in [
        ("AH 5H 2H", Illegal::Discarded(card("5H"))),
        ("AH 4C 2H", Illegal::InPlay(card("4C"))),
        ("AH AH 2H", Illegal::InPlay(card("AH"))),
        ("joker joker joker", Illegal::InPlay(card("joker"))),
        ("AH 2H", Illegal::TooFewCards),
        ("AH 2H 3H 4H", Illegal::ExtraCard(card("4H"))),
    ] {
        assert_eq!(game.attempt(Step::Change, typed), Err(reason));
        assert_eq!(game, before);
    }
    assert!(game.take(Step::Shuffle, "").attempt(Step::Change, "AH 5H 2H").is_ok());
}

#[test]
fn a_bounce_is_allowed_with_nine_points_and_not_with_ten() {
    assert!(game(&[9, 0]).take(Step::Destiny, "5S").attempt(Step::Bounce, "2H").is_ok());
    assert_eq!(
        game(&[10, 0]).take(Step::Destiny, "5S").attempt(Step::Bounce, "2H"),
        Err(Illegal::TooUnfortunate { name: "Nico".into(), points: 10, limit: 9 })
    );
}

#[test]
fn fourteen_points_stay_and_fifteen_turn_into_three_fortune() {
    let after_a_spade = |points| game(&[points]).take(Step::Destiny, "5S").tell()[NICO].points;
    assert_eq!(after_a_spade(13), Points { redraws: 2, misfortune: 14, fortune: 0 });
    assert_eq!(after_a_spade(14), Points { redraws: 2, misfortune: 0, fortune: 3 });
}

#[test]
fn a_bounce_hits_the_other_with_most_points_and_ties_go_to_the_next_in_turn() {
    for (before, typed, after) in [
        (&[8, 2, 4][..], "7C", &[8, 2, 5][..]),
        (&[0, 3, 3], "7C", &[0, 4, 3]),
        (&[0, 3, 3], "8H", &[1, 3, 3]),
        (&[0, 3, 3], "joker KH", &[0, 4, 3]),
        (&[0, 3, 3], "joker AC", &[1, 3, 3]),
        (&[2], "7C", &[2]),
    ] {
        let mut game = game(before);
        game.take(Step::Destiny, "5S").take(Step::Bounce, typed);
        assert_eq!(game.attempt(Step::Next, ""), Err(Illegal::NotNow(Stage::Changing)), "keywords either way");
        assert_eq!(game.tell().misfortune(), after, "{before:?} {typed}");
    }
    assert_eq!(game(&[3, 0, 3]).take(Step::Wait, "").take(Step::Destiny, "5S").bounce_target(), Some(YSOLDE));
}

#[test]
fn a_redraw_cancels_the_spade_and_rules_out_a_second_rejection() {
    let mut game = game(&[0, 0]);
    game.take(Step::Destiny, "5S").take(Step::Redraw, "5H").take(Step::Next, "");
    assert_eq!(game[NICO].points, Points { redraws: 1, misfortune: 0, fortune: 0 });
    game.take(Step::Destiny, "6C").take(Step::Redraw, "6S");
    assert_eq!(game.attempt(Step::Redraw, ""), Err(Illegal::Redrawn));
    assert_eq!(game.attempt(Step::Bounce, ""), Err(Illegal::Redrawn));
    game.tell().take(Step::Destiny, "7S").take(Step::Bounce, "KH");
    assert_eq!(game.attempt(Step::Redraw, ""), Err(Illegal::Bounced));
    assert_eq!(game.misfortune(), [0, 1]);
}

#[test]
fn a_misfortune_can_be_rejected_until_the_turn_ends_by_whoever_it_threatens() {
    let mut game = game(&[1, 0, 0]);
    game[TAM].points.redraws = 0;
    game.take(Step::Destiny, "5S").take(Step::Change, "AH 9H KS").take(Step::Name(Some(TAM)), "");
    assert_eq!(game.attempt(Step::Redraw, ""), Err(Illegal::NoRedraws("Tam".into())));
    assert_eq!(game.take(Step::Bounce, "2C").tell().misfortune(), [2, 0, 0]);
}

#[test]
fn fortune_is_bought_between_turns_and_passes_a_check_or_rewrites() {
    let mut game = game(&[11, 4]);
    let short = Illegal::TooLittleMisfortune { name: "Tam".into(), points: 4, price: 5 };
    assert_eq!(game.attempt(Step::Convert(TAM), ""), Err(short));
    game.take(Step::Convert(NICO), "").take(Step::Convert(NICO), "").take(Step::Destiny, "5H");
    assert_eq!(game.attempt(Step::Convert(NICO), ""), Err(Illegal::MidTurn));
    game.take(Step::Require(Some(Check { ability: Ability::Luck, difficulty: Rank::A })), "");
    assert_eq!(game.take(Step::Check, "5C").turn.outcome, Some(Outcome::Failure));
    assert_eq!(game.take(Step::PassCheck, "").turn.outcome, Some(Outcome::Success));
    game.take(Step::Next, "").take(Step::Destiny, "5S");
    assert_eq!(game.attempt(Step::Rewrite(TAM), ""), Err(Illegal::NoFortune("Tam".into())));
    game.take(Step::Rewrite(NICO), "").take(Step::Next, "");
    assert_eq!((game.misfortune(), game[NICO].points.fortune), (vec![1, 4], 0));
}

#[test]
fn a_collective_action_keeps_its_own_order_until_a_change_or_a_departure() {
    let begun = || {
        let mut game = game(&[0, 0, 0]);
        game.take(Step::Together(vec![YSOLDE, NICO]), "");
        assert_eq!((game.turn.seat, game.turn.together), (YSOLDE, true));
        game
    };
    let whose = |game: &mut Game| (game.turn.seat, game.turn.together);
    let mut game = begun();
    assert_eq!(whose(game.take(Step::Destiny, "5H").take(Step::Next, "")), (NICO, true));
    assert_eq!(whose(game.take(Step::Destiny, "6H").take(Step::Next, "")), (TAM, false));
    assert_eq!(whose(begun().take(Step::Destiny, "5C").tell()), (NICO, false));
    assert_eq!(whose(begun().take(Step::Move(NICO, "at the gate".into()), "")), (NICO, false));
    assert_eq!(whose(begun().take(Step::Move(NICO, "The Ward".into()), "")), (YSOLDE, true));
    assert_eq!(whose(begun().take(Step::Leave(NICO), "")), (TAM, false));

    game.take(Step::Move(TAM, "at the gate".into()), "");
    assert_eq!(game.attempt(Step::Together(vec![TAM, NICO]), ""), Err(Illegal::Apart("Tam".into(), "Nico".into())));
}

#[test]
fn a_declaration_waits_for_its_character_through_a_collective_action() {
    let begun = |order: &[Seat]| {
        let mut game = game(&[0, 0, 0]);
        game.turn.intent = "run".into();
        game.take(Step::Together(order.to_vec()), "");
        game
    };
    let holds = |game: &mut Game, seat, intent: &str| assert_eq!((game.turn.seat, &*game.turn.intent), (seat, intent));
    holds(&mut begun(&[NICO, TAM]), NICO, "run");
    holds(&mut begun(&[TAM, NICO]), TAM, "");
    holds(begun(&[TAM, NICO]).take(Step::Wait, ""), NICO, "run");
    holds(begun(&[TAM, YSOLDE]).take(Step::Destiny, "5C").tell(), NICO, "run");
    holds(begun(&[TAM, NICO]).take(Step::Leave(TAM), ""), NICO, "run");
}

#[test]
fn the_lot_can_fall_on_anyone() {
    let cast = game(&[0, 0, 0]).cast;
    let first = |seed| Game::begin(cast.clone(), None, &mut Seeded::new(seed)).unwrap().turn.seat;
    assert_eq!((0..30).map(first).collect::<std::collections::BTreeSet<_>>().len(), 3);
    assert_eq!(Game::begin(Vec::new(), None, &mut Seeded::new(0)), None);
}

#[test]
fn a_deck_that_runs_out_within_three_cards_is_reshuffled_without_those_in_play() {
    for seed in 0..200 {
        let mut game = game(&[0]);
        game.deck = deck_of("4C AH");
        game.take(Step::Destiny, "");
        let played = game.play(&Step::Change, &[], &Tables::default(), &mut Seeded::new(seed)).unwrap();
        assert_eq!(played.notices, ["The deck ran out, and the discards were shuffled."]);
        assert_eq!(game.deck.in_play[..2], cards("4C AH")[..]);
        assert!(game.deck.is_whole() && game.deck.discards.is_empty());
    }
}

#[test]
fn random_play_keeps_54_distinct_cards_and_refuses_without_a_trace() {
    let tables = Tables::default();
    let mut ran_out_within_three = 0;
    for seed in 0..20 {
        let chance = &mut Seeded::new(seed);
        let mut game = game(&[0, 7, 13][..=seed as usize % 3]);
        for _ in 0..500 {
            let seat = Seat(chance.below(4) as usize);
            let offers = game.offers(&tables);
            assert_eq!(offers[0].barred, None, "the usual step is always legal");
            let step = match chance.below(30) {
                0 => Step::Require(Some(Check { ability: Ability::Luck, difficulty: Rank::C })),
                1 => Step::Overrule(*pick(chance, Outcome::ALL).unwrap()),
                2 => Step::Move(seat, ["in the ward", "at the gate"][chance.below(2) as usize].into()),
                3 => Step::Name(Some(seat)),
                4 if seed > 15 => Step::Leave(seat),
                5 => pick(chance, &[Step::Check, Step::Bounce, Step::Next, Step::PassCheck]).unwrap().clone(),
                _ => pick(chance, &offers).unwrap().step.clone(),
            };
            let before = game.clone();
            if game.play(&step, &[], &tables, chance).is_err() {
                assert_eq!(game, before);
                assert!(before.allows(&step, &tables).is_err());
            } else if step == Step::Change && (1..3).contains(&before.deck.pile.len()) {
                ran_out_within_three += 1;
            }
            assert!(game.deck.is_whole() && game[game.turn.seat].present, "seed {seed}, {step:?}");
            let turned: Vec<Card> = game.turn.draws.iter().flat_map(|draw| draw.cards.to_vec()).collect();
            assert_eq!(turned, game.deck.in_play.0);
            assert!(game.cast.iter().all(|character| character.points.misfortune < 15));
        }
    }
    assert!(ran_out_within_three > 5, "only {ran_out_within_three} such draws were tried");
}

#[test]
fn a_collective_action_keeps_the_check_that_was_chosen_before_it() {
    let mut game = game(&[0, 0]);
    let check = Check { ability: Ability::Strength, difficulty: Rank::B };
    game.take(Step::Require(Some(check)), "").take(Step::Together(vec![TAM, NICO]), "");
    assert_eq!((game.turn.seat, game.turn.check), (TAM, None));
    game.take(Step::Destiny, "KH").take(Step::Next, "");
    assert_eq!((game.turn.seat, game.turn.check), (NICO, Some(check)));
}
