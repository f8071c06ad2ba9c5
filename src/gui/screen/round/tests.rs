//! Playing a round, through the widgets.

use super::*;
use crate::campaign::play::{Command as Play, Declaration};
use crate::campaign::testing::Trial;
use crate::fudge::Outcome;
use crate::gui::driver::Driver;
use crate::gui::screen::Tab;
use crate::world::{Change, Duration, EventKind};

pub(super) fn coast() -> Trial {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[("power", 2), ("scope", 1), ("authority", 1)]);
    trial.society("Sele", Some("Ben"), &[("wealth", 2), ("scope", -1)]);
    for name in ["Dorn", "Fen", "Isk", "Kharg", "Ombry"] {
        trial.society(name, None, &[]);
    }
    trial
}

pub(super) fn open(trial: &Trial) -> Driver {
    let mut driver = Driver::on(trial);
    driver.go(Tab::Round);
    driver
}

pub(super) fn events(driver: &Driver) -> Vec<Event> {
    driver.campaign().world().unwrap().events.clone()
}

#[test]
fn drafts_are_rerolled_vetoed_and_accepted() {
    let mut driver = open(&coast());
    driver.shot("round-start").click("Roll the events ↵").shot("round-drafts");
    driver.click_nth("reroll", 0);
    assert_eq!(events(&driver).iter().map(|event| event.attempt).sum::<u32>(), 1);
    driver.click_nth("veto", 0).press("Enter");
    let statuses: Vec<_> = events(&driver).iter().map(|event| event.status).collect();
    assert_eq!(statuses.iter().filter(|status| **status == Status::Void).count(), 1);
    assert!(statuses.len() > 1 && !statuses.contains(&Status::Draft));
}

#[test]
fn a_preset_action_takes_at_most_ten_keys_besides_its_title() {
    let mut trial = coast();
    trial.run(Play::GoTo(Phase::External));
    let mut driver = open(&trial);
    let declare = ["n", "i", "n", "Enter", "k", "Enter"];
    let resolve = ["Enter", "Ctrl+N", "Enter", "Enter"];
    declare.into_iter().fold(&mut driver, Driver::press);
    driver.type_text("Demand the salt toll").shot("round-declare");
    resolve.into_iter().fold(&mut driver, Driver::press);
    let action = events(&driver).remove(0);
    assert_eq!((action.topic.key(), action.title.as_str()), ("intimidation", "Demand the salt toll"));
    assert_eq!((action.target, action.status), (trial.find_society("Kharg").ok(), Status::Accepted));
}

#[test]
fn real_dice_show_their_sum_and_the_gm_edits_and_overrides() {
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    let sele = trial.find_society("Sele").unwrap();
    let title = "Demand the salt toll".into();
    trial.run(Play::Declare(Declaration { target: Some(sele), title, ..Declaration::new(varn, "intimidation") }));
    trial.run(Play::Declare(Declaration::new(sele, "develop")));
    trial.run(Play::GoTo(Phase::Resolution));
    let mut driver = open(&trial);
    driver.click("Demand the salt toll").press("t").type_text("very h").press("Enter");
    driver.click("add a modifier").fill("What helps or hinders?", "A marshal’s name").click("+1").press("Escape");
    driver.sees("81% to succeed").fill("real dice", "+ + - 0").press("Enter");
    driver
        .sees("Great success")
        .sees("Dice +1, skill\u{a0}+2, task\u{a0}−2, modifiers\u{a0}+1: +2")
        .press("i")
        .shot("round-rolled");
    driver.resize(1024.0, 700.0).shot("round-small").resize(1280.0, 800.0);
    driver.pick("Great success", "Failure −2").sees("Your ruling. Dice +1, skill");
    driver.pick("1 round", "permanent").press("w").type_text("Sele would not pay.").press("Ctrl+Enter");
    driver.restart();
    let action = events(&driver).remove(0);
    assert_eq!((action.status, action.prose.as_str()), (Status::Accepted, "Sele would not pay."));
    assert_eq!(action.verdict.unwrap().outcome, Outcome::Failure);
    assert!(matches!(action.consequences[0].change, Change::Effect { by: -1, duration: Duration::Permanent, .. }));
}

#[test]
fn a_juncture_is_put_forward_in_its_phase_and_closing_asks_about_what_is_left() {
    let mut trial = Trial::new();
    trial.society("Varn", Some("Ada"), &[("consent", -3)]);
    let mut driver = open(&trial);
    driver.never_sees("A critical juncture is due").press("Ctrl+N").sees("Very low consent").shot("round-juncture");
    driver.press("Enter").press("Enter").press("Enter");
    assert_eq!((events(&driver)[0].kind(), events(&driver)[0].status), (EventKind::Juncture, Status::Accepted));
    driver.click("Resolution").click("Close the round").sees("This round’s events have not been rolled.");
    driver.click("Close it anyway").sees("Round 2");
}

#[test]
fn actions_are_reordered_voided_and_added_late() {
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    for preset in ["taxation", "exile"] {
        trial.run(Play::Declare(Declaration::new(varn, preset)));
    }
    trial.run(Play::CloseRound);
    let mut driver = open(&trial);
    driver.click("‹").click("Exile").press("Alt+Up").press("x");
    driver.press("n").type_text("elec").press("Enter").press("Enter");
    let past = driver.campaign().world_for(Audience::Gm, Some(Round(1))).unwrap();
    let listed: Vec<_> = past.events.iter().map(|event| (event.topic.key(), event.status)).collect();
    assert_eq!(listed, [("exile", Status::Void), ("taxation", Status::Declared), ("elections", Status::Declared)]);
}

#[test]
fn a_roll_shows_the_duel_that_it_waits_for_and_can_still_be_made() {
    use crate::campaign::duel::{Figure, NewDuel};
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    let sele = trial.find_society("Sele").unwrap();
    let hero = trial.person("Ysolde", varn);
    let war = Declaration { target: Some(sele), title: "War on Sele".into(), ..Declaration::new(varn, "war") };
    let war = trial.run(Play::Declare(war)).event().unwrap().id;
    let new = NewDuel::new(Figure::Person(hero), Figure::Named("Maro".into()), crate::clio::Setup::usual(3, false));
    trial.run(NewDuel { linked: Some(war), ..new });
    let mut driver = open(&trial);
    driver.go(Place::Event(war)).sees("is still in play, and may change this roll").shot("round-awaits");
    driver.press("Enter").sees("Reroll one");
    assert_eq!(events(&driver)[0].verdict, None);
    driver.go(Place::Event(war)).pick("or choose the result", "Partial success 0").sees("A stalemate");
    driver.click("Start from these words").pause().shot("round-stalemate");
    assert!(events(&driver)[0].prose.contains("Varn"));
    driver.click("Go to the duel").pick("More", "Concede for Maro").press("Enter").sees("Ysolde wins");
    driver.go(Place::Event(war)).never_sees("still in play").click_nth("Ysolde against Maro", 0).sees("Ysolde wins.");
}

#[test]
fn both_sides_of_an_external_juncture_are_rolled_before_any_action() {
    let mut trial = coast();
    let varn = trial.find_society("Varn").unwrap();
    let sele = trial.find_society("Sele").unwrap();
    for society in [varn, sele] {
        trial.run(Play::Declare(Declaration::new(society, "taxation")));
    }
    trial.run(Play::GoTo(Phase::Resolution));
    let first = trial.run(Play::Strike(varn, Blow::Juncture(Some(sele)))).event().unwrap().id;
    let mut driver = open(&trial);
    driver.go(Place::Event(first)).press("Enter").press("Enter").press("Enter").press("Enter");
    let statuses: Vec<_> = events(&driver).iter().map(|event| event.status).collect();
    assert_eq!(statuses, [Status::Declared, Status::Declared, Status::Accepted, Status::Accepted]);
}
