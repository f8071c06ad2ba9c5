//! Duels played through the window.

use crate::campaign::duel::{Figure, NewDuel};
use crate::campaign::play::{self, Declaration};
use crate::campaign::testing::Trial;
use crate::clio::{Outcome, Pool, Setup};
use crate::gui::driver::Driver;
use crate::gui::screen::{Origin, Place};
use crate::world::duel::Sitter;
use crate::world::*;

/// With Varn's war on Sele declared.
fn at_war() -> (Driver, EventId, PersonId) {
    let mut trial = Trial::new();
    let varn = trial.society("Varn", Some("Ada"), &[]);
    let sele = trial.society("Sele", Some("Jun"), &[]);
    let hero = trial.person("Ysolde", varn);
    let war = Declaration { target: Some(sele), title: "War on Sele".into(), ..Declaration::new(varn, "war") };
    let war = trial.run(play::Command::Declare(war)).event().unwrap().id;
    (Driver::on(&trial), war, hero)
}

fn begun(pools: [&str; 3], sitters: [Sitter; 3]) -> (Driver, EventId) {
    let (mut app, _, hero) = at_war();
    let pools = pools.map(|faces| faces.parse::<Pool>().unwrap());
    let setup = Setup { dice: pools.map(Pool::len), ..Setup::usual(2, false) };
    let new = NewDuel::new(Figure::Person(hero), Figure::Named("Maro".into()), setup);
    let duel = app.run(NewDuel { rolled: pools.map(Some), sitters, ..new }).event().unwrap().id;
    app.go(Place::Duel(duel));
    (app, duel)
}

#[test]
fn a_three_seat_duel_is_set_up_played_across_a_restart_and_changes_its_action() {
    let (mut app, war, hero) = at_war();
    app.go(Place::NewDuel(Origin { event: Some(war), person: Some(hero) })).sees("75.6%").sees("exact");
    app.fill("What is won, or lost", "the gate by dawn").click("Ysolde at the Ford").sees("the gate by dawn");
    app.sees("the warden of the ford").pick("4d6", "2d6").sees("74.5%").pick("1d6", "2d6");
    app.pick("nobody", "Jun").pick("3d6", "2d6").sees("an estimate").shot("duel-form");
    for (seat, faces) in ["5 3 3", "5 4", "2 1"].into_iter().enumerate() {
        app.click_nth("optional", seat).type_text(faces);
    }
    app.press("Ctrl+Enter").sees("2 dice, not 3").fill("5 3 3", "5 3").press("Ctrl+Enter");
    let duel = app.campaign().latest_duels(1).unwrap()[0].event.id;

    // Ysolde has 5 3, the warden 5 4 and Nemesis 2 1.
    app.click("4").sees("takes a 4 from the warden of the ford with 5. What happened?");
    app.type_text("She crosses").press("Alt+D").type_text("6").shot("duel-play").press("Enter");
    app.click("6").sees("5 is too low to take 6").click("3").fill("real die", "1").press("Enter");
    app.click("Offer a die").click("2").press("Enter").sees("Nemesis holds out her 2");

    app.restart().go(Place::Duel(duel)).sees("She crosses").type_text("A fever").shot("duel-offer").press("Enter");
    app.press("Down").sees("takes a 1 from the warden of the ford with 2").fill("real die", "3").press("Enter");
    app.sees("Nemesis cannot capture").press("Enter").press("Down").press("Enter");
    app.sees("Ysolde wins").sees("+2 on").sees("Closing detail 1 of 2").type_text("Dawn\n").press("Enter");
    app.click("+ First across the water").press("Alt+W").press("Escape").shot("duel-over");

    let sheet = app.campaign().duel(duel).unwrap();
    assert!(sheet.legend().ends_with("She crosses. A fever. Dawn."), "{}", sheet.legend());
    assert_eq!((sheet.threads.len(), sheet.marks[0].name.as_str()), (1, "First across the water"));
    assert_eq!(sheet.linked.unwrap().check.unwrap().modifiers[0].by, 2);
    app.fill("She crosses. A fever", "My own").pause().sees("Go back to the details");
    assert_eq!(app.campaign().duel(duel).unwrap().legend(), "My own");
}

#[test]
fn words_left_for_later_are_written_in_and_a_move_is_undone() {
    let (mut app, duel) = begun(["5 2 2", "6 4", ""], Default::default());
    app.press("Down").sees("takes a 4 with 2 + 2").fill("2 real dice", "11").press("Enter");
    app.click("Add the words…").type_text("Late\n").sees("Maro to move");
    assert_eq!(app.campaign().duel(duel).unwrap().moves[0].detail, "Late");
    app.press("Alt+R").sees("Maro rerolls a 6").press("Enter").sees("Reroll spent");
    app.press("Ctrl+Z").sees("Reroll one").pick("More", "Concede for Maro").press("Enter").sees("Ysolde wins");
}

#[test]
fn the_app_plays_its_seats_a_move_at_a_time_and_the_table_sees_no_odds() {
    let (mut app, duel) = begun(["4 1", "3", ""], [Sitter::App, Sitter::App, Sitter::Gm]);
    app.sees("Maro (the app) rerolls a 3").sees("%");
    app.press("F9").at_table(true);
    assert!(!app.texts().concat().contains('%'));
    app.at_table(false).fill("real die", "2").press("Enter").sees("Ysolde (the app) takes a 2 with 4").press("Enter");
    assert_eq!(app.campaign().duel(duel).unwrap().duel.outcome, Some(Outcome::Victory));
}

#[test]
fn a_name_typed_into_the_list_becomes_the_hero() {
    let (mut app, ..) = at_war();
    app.go(Place::NewDuel(Origin::default())).type_text("Brann Oak").sees("Somebody new: Brann Oak").press("Enter");
    app.sees("Chance for Brann Oak");
}
