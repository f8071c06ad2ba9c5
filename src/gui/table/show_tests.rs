//! The run of the show: what takes the table and when, its motion, and what the GM can put on it.

use std::time::{Duration, Instant};

use super::tests::{play, seated, table, toll};
use crate::campaign::play::{self, Declaration};
use crate::campaign::setup;
use crate::campaign::society::{self, NewSociety};
use crate::campaign::testing::Trial;
use crate::gui::driver::Driver;
use crate::gui::screen::Place;
use crate::world::{Phase, Secrecy, SocietyId};

fn plot(actor: SocietyId, target: SocietyId) -> Declaration {
    Declaration { title: "Arm the duke".into(), target: Some(target), ..Declaration::new(actor, "espionage") }
}

fn has(app: &mut Driver, words: &str) -> bool {
    table(app).iter().any(|text| text.contains(words))
}

#[test]
fn actions_left_and_the_turn_count_only_what_is_public() {
    let (mut app, varn, sele) = seated();
    app.run(play::Command::GoTo(Phase::External));
    // Sele comes first by name, and each has the four actions of a society of Medium scope.
    assert!(has(&mut app, "Ben’s turn") && has(&mut app, "4 actions left"));
    let before = table(&mut app);
    app.run(play::Command::Declare(plot(varn, sele)));
    assert_eq!(table(&mut app), before);

    app.run(play::Command::Declare(toll(varn, sele)));
    assert!(has(&mut app, "The dice have yet to fall"));
    assert!(has(app.let_table_rest(), "Ada’s turn") && has(&mut app, "3 actions left"));
    assert!(has(app.press("F4"), "Ben’s turn"));
    app.run(play::Command::Declare(plot(sele, varn)));
    assert!(has(&mut app, "Ben’s turn"));

    app.run(play::Command::GoTo(Phase::Resolution));
    assert!(has(&mut app, "Ada’s turn") && has(&mut app, "1 action to roll") && has(&mut app, "Nothing to roll"));
}

#[test]
fn motion_is_brief_and_no_secret_starts_it_again() {
    let (mut app, varn, sele) = seated();
    app.resize(480.0, 270.0);
    let thrown = Instant::now();
    play(&mut app, toll(varn, sele), "+ + - 0");
    let accepted = Instant::now();
    let moments = [thrown, accepted + Duration::from_millis(500), accepted + Duration::from_millis(2500)];
    let frames = moments.map(|moment| app.table_at(moment));
    assert!(frames[0] != frames[2]);
    assert!(frames[2] == app.table_at(accepted + Duration::from_secs(60)));

    play(&mut app, plot(sele, varn), "- - - -");
    app.run(society::Command::Add(NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("The Drowned") }));
    app.press("Ctrl+Z").press("Ctrl+2");
    assert!(moments.map(|moment| app.table_at(moment)) == frames);

    app.resize(1280.0, 800.0).click("Appearance").click("Motion in the table window").press("Escape");
    assert!(app.resize(480.0, 270.0).table_at(thrown) == frames[2]);
}

#[test]
fn a_roll_waits_for_the_gm_and_a_result_gives_way_to_the_overview() {
    let (mut app, varn, sele) = seated();
    let id = app.run(play::Command::Declare(toll(varn, sele))).event().unwrap().id;
    app.run(play::Command::Roll(id, "+ + - 0".parse().ok()));
    assert!(!has(app.let_table_rest(), "THE POWERS") && !has(&mut app, "Relations"));
    app.run(play::Command::Accept(id));
    assert!(has(&mut app, "Relations −1"));
    assert!(has(app.let_table_rest(), "THE POWERS") && has(&mut app, "Varn → Sele: Demand the salt toll"));
}

#[test]
fn a_held_table_catches_up_when_it_is_let_go() {
    let (mut app, varn, sele) = seated();
    let before = table(app.press("F8").sees("Held"));
    play(&mut app, toll(varn, sele), "+ + - 0");
    assert_eq!(table(&mut app), before);
    assert!(has(app.click("Held"), "Superb success"));
}

#[test]
fn a_round_closes_with_what_changed_and_a_session_opens_with_last_time() {
    let (mut app, varn, sele) = seated();
    play(&mut app, toll(varn, sele), "+ + - 0");
    play(&mut app, plot(sele, varn), "- - - -");
    app.run(play::Command::CloseRound);
    assert!(has(&mut app, "What changed") && has(&mut app, "Authority ↑ Good") && !has(&mut app, "Arm the duke"));
    app.run(setup::Command::StartSession("2031-12-24".parse().unwrap()));
    assert!(has(&mut app, "Last time") && has(&mut app, "Demand the salt toll") && !has(&mut app, "Arm the duke"));
}

#[test]
fn the_gm_shows_a_public_sheet_and_is_refused_a_secret_one() {
    let (mut app, varn, _) = seated();
    let hidden = NewSociety { secrecy: Secrecy::GM, ..NewSociety::named("The Drowned") };
    let hidden = app.run(society::Command::Add(hidden)).subject().unwrap();
    let sheet = table(app.go(Place::Society(varn)).press("F6"));
    assert!(["Varn", "RATINGS", "Great"].iter().all(|words| sheet.contains(&words.to_string())), "{sheet:?}");
    assert_eq!(table(app.go(hidden).press("F6").sees("Not all the players know of this")), sheet);
    app.resize(960.0, 540.0).press("F10").pick("A sheet, article or picture", "Sheet: Sele").sees("It shows a sheet");
    assert!(has(&mut app, "Sele") && !has(&mut app, "Varn"));
}

#[test]
fn a_long_article_is_turned_page_by_page_without_its_secrets() {
    let trial = Trial::new();
    let mut app = Driver::on(&trial);
    let sentences: String = (1..=30).map(|number| format!("The bell rang for the tide of day {number}. ")).collect();
    let text = format!("{sentences}\n\n:::secret\nThe bell is cracked.\n:::\n\nNobody minded.");
    let file = app.campaign().path().display().to_string();
    crate::cli::answer(&["article", "add", &file, "The Bell", "--text", &text].map(String::from)).unwrap();
    app.pause().press("Ctrl+E").click("The Bell");
    let pages = [(); 3].map(|()| table(app.press("F6")).concat());
    assert!(pages[0].contains("PAGE 1 OF 2") && pages[0].contains("day 1.") && !pages[0].contains("day 30."));
    assert!(pages[1].contains("day 30.") && pages[1].contains("Nobody minded") && !pages[1].contains("cracked"));
    assert_eq!(pages[2], pages[0]);
}
